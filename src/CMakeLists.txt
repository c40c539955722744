# The core library. Each folder adds its own files, and includes only the folders before it in this list.
add_library(segue STATIC)
add_library(Segue::segue ALIAS segue)
segue_compile(segue)
target_include_directories(segue PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(segue PRIVATE segue_jansson segue_flac segue_vorbis segue_opus Threads::Threads m)
target_compile_definitions(segue PRIVATE SEGUE_WITH_FLAC=$<BOOL:${SEGUE_FLAC}> SEGUE_WITH_VORBIS=$<BOOL:${SEGUE_VORBIS}>
                                         SEGUE_WITH_OPUS=$<BOOL:${SEGUE_OPUS}>)

# segue_sources(file...) adds files of the current folder to the core library.
function(segue_sources)
    target_sources(segue PRIVATE ${ARGN})
endfunction()

foreach(folder base dsp source content stream mixer loader music game engine disc device)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        add_subdirectory(${folder})
    endif()
endforeach()
