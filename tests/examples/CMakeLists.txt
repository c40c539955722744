if(NOT TARGET segue_demo_content)
    return()
endif()

# segue_add_example_test(NAME PROGRAM [LABELS label...]) adds test_NAME.c, which runs PROGRAM on the demo's content.
function(segue_add_example_test name program)
    segue_add_test(example_${name} SOURCES test_${name}.c LIBRARIES segue_test_cli segue_test_sound_server ${ARGN})
    target_compile_definitions(test_example_${name} PRIVATE PROGRAM="$<TARGET_FILE:${program}>"
                               DEMO="${PROJECT_BINARY_DIR}/demo" EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
    add_dependencies(test_example_${name} ${program} segue_demo_content)
endfunction()

segue_add_example_test(demo segue_cli LABELS offline)
segue_add_example_test(hello hello LABELS sound)
if(TARGET lantern)
    segue_add_example_test(lantern lantern LABELS window)
endif()
