if(SEGUE_TOOLS)
    segue_add_test(device SOURCES test_device.c LIBRARIES segue_device segue_test_stage segue_test_sound_server LABELS sound)
endif()
