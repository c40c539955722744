segue_sources(error.c heap.c numbers.c text.c)
