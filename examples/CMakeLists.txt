# The demo is Ogg Vorbis, and the other examples play it.
if(NOT SEGUE_VORBIS)
    return()
endif()

add_subdirectory(demo)
add_subdirectory(hello)

find_package(SDL2 QUIET)
if(SDL2_FOUND)
    add_subdirectory(game)
else()
    message(NOTICE "The example game is left out of this build: it needs SDL2.")
endif()
