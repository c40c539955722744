segue_add_test(loading SOURCES loading.c)
