add_subdirectory(support)
foreach(folder base dsp source content stream mixer loader music game engine disc device authoring cli scenario editor
               examples install fuzz)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        add_subdirectory(${folder})
    endif()
endforeach()
