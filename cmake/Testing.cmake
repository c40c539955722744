# segue_add_test(NAME SOURCES file... [LIBRARIES target...] [LABELS label...]) adds one cmocka program.
# It can include the runtime's internal headers, and those of tests/support.
function(segue_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 TEST "" "" "SOURCES;LIBRARIES;LABELS")
    add_executable(test_${name} ${TEST_SOURCES})
    segue_compile(test_${name})
    set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_link_libraries(test_${name} PRIVATE segue_test_support ${TEST_LIBRARIES})
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES LABELS "${TEST_LABELS}" TIMEOUT 600)
endfunction()
