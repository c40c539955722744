if(NOT TARGET segue_cli)
    return()
endif()

add_library(segue_test_cli STATIC run.c)
segue_compile(segue_test_cli)
target_compile_definitions(segue_test_cli PRIVATE SEGUE_PROGRAM="$<TARGET_FILE:segue_cli>")
target_link_libraries(segue_test_cli PUBLIC segue_test_support segue_authoring)
add_dependencies(segue_test_cli segue_cli)
