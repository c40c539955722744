segue_sources(build.c draft.c index.c intake.c loader.c names.c store.c worker.c)
