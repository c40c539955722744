segue_add_test(pinned_run SOURCES pinned_run.c)
