cmake_minimum_required(VERSION 3.22)
project(Segue VERSION 0.1.0 DESCRIPTION "Open game audio middleware" LANGUAGES C)

include(cmake/Options.cmake)
include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# What is installed, without the tests and the examples.
add_custom_target(segue_products)

if(SEGUE_TESTS)
    enable_testing()
    include(cmake/Testing.cmake)
endif()

# Inside a game's build, only what the game links or runs is built.
if(NOT PROJECT_IS_TOP_LEVEL)
    set(on_demand EXCLUDE_FROM_ALL)
endif()
add_subdirectory(src ${on_demand})
add_subdirectory(tools ${on_demand})
include(cmake/SeguePack.cmake)
if(SEGUE_INSTALL)
    include(cmake/Install.cmake)
endif()

if(SEGUE_EXAMPLES)
    add_subdirectory(examples)
endif()
if(SEGUE_BENCH)
    add_subdirectory(bench)
endif()
if(SEGUE_TESTS)
    add_subdirectory(tests)
endif()
if(EMSCRIPTEN AND PROJECT_IS_TOP_LEVEL)
    add_subdirectory(web)
endif()
