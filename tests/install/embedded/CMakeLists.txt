cmake_minimum_required(VERSION 3.22)
project(Consumer C)

add_subdirectory(../../.. segue)
add_executable(consumer ../consumer.c)
target_compile_definitions(consumer PRIVATE CORE_ONLY)
target_link_libraries(consumer PRIVATE Segue::segue)
