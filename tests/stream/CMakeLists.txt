segue_add_test(streams SOURCES streams.c)
