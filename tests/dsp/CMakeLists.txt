foreach(topic converter kernels limiter playhead quality)
    segue_add_test(dsp_${topic} SOURCES test_${topic}.c rig.c)
endforeach()
