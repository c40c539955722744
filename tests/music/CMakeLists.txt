foreach(name drift player tracks)
    segue_add_test(music_${name} SOURCES ${name}.c LABELS offline)
endforeach()
foreach(name cues model reexports storm)
    segue_add_test(music_${name} SOURCES ${name}.c)
endforeach()
foreach(name between joins)
    segue_add_test(music_${name} SOURCES ${name}.c score.c LABELS offline)
endforeach()

segue_add_test(music_timeline SOURCES timeline/timeline.c timeline/prediction.c timeline/score.c LABELS offline)

# Ten hours take about half a minute as built for release, and far longer under a sanitizer or an emulator.
if(CMAKE_CROSSCOMPILING OR NOT CMAKE_BUILD_TYPE STREQUAL Release)
    set_tests_properties(music_drift PROPERTIES ENVIRONMENT SEGUE_DRIFT_MINUTES=2)
    set_tests_properties(music_timeline PROPERTIES ENVIRONMENT "SEGUE_DRIFT_MINUTES=2;SEGUE_TIMELINE_CUES=8")
endif()
