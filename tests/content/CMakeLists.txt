add_library(segue_test_content STATIC folder.c)
segue_compile(segue_test_content)
target_link_libraries(segue_test_content PUBLIC segue_test_support segue_jansson)

foreach(topic cue_grammar)
    segue_add_test(content_${topic} SOURCES test_${topic}.c LIBRARIES segue_test_content)
endforeach()

