# The Windows device library on a real sound server. The player is a Windows program and the listener a Linux one, so
# they come from two builds, and scripts/test-cross.sh brings them together.
if(WIN32 AND TARGET segue_device_shared)
    add_executable(cross_player player.c)
    segue_compile(cross_player)
    target_link_libraries(cross_player PRIVATE segue_device_shared)
elseif(TARGET segue_test_stage)
    add_executable(cross_listener EXCLUDE_FROM_ALL listener.c)
    segue_compile(cross_listener)
    target_link_libraries(cross_listener PRIVATE segue_test_stage segue_test_sound_server)
endif()
