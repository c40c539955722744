add_library(segue_test_support STATIC memory_files.c signals.c tones.c)
segue_compile(segue_test_support)
target_include_directories(segue_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(segue_test_support PUBLIC segue segue_cmocka m)
