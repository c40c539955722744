add_executable(hello hello.c)
segue_compile(hello)
target_link_libraries(hello PRIVATE Segue::segue Segue::device)
add_dependencies(hello segue_demo_content)
