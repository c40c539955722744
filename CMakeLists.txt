cmake_minimum_required(VERSION 3.22)
project(Segue VERSION 0.1.0 DESCRIPTION "Open game audio middleware" LANGUAGES C)

option(SEGUE_WERROR "Treat warnings as errors" ${PROJECT_IS_TOP_LEVEL})
option(SEGUE_FLAC "Decode FLAC" ON)
option(SEGUE_VORBIS "Decode Ogg Vorbis" ON)
option(SEGUE_OPUS "Decode Opus" ON)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(src)
enable_testing()
include(cmake/Testing.cmake)
foreach(folder tools/authoring tools/cli tools/editor examples bench tests)
    if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        add_subdirectory(${folder})
    endif()
endforeach()
