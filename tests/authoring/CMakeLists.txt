add_library(segue_test_authoring STATIC fixtures.c)
segue_compile(segue_test_authoring)
target_link_libraries(segue_test_authoring PUBLIC segue_test_cli)

foreach(name faults file_systems folder jobs names)
    segue_add_test(authoring_${name} SOURCES test_${name}.c LIBRARIES segue_test_authoring)
endforeach()

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    segue_add_test(authoring_pack_faults SOURCES test_pack_faults.c LIBRARIES segue_test_authoring)
    target_link_options(test_authoring_pack_faults PRIVATE LINKER:--wrap=sg_system_read LINKER:--wrap=g_thread_try_new)
endif()
