# Reading and running scenarios. A library, so that tests and the fuzzer can reach the parser.
pkg_check_modules(segue_cairo REQUIRED IMPORTED_TARGET GLOBAL cairo)

add_library(segue_scenario STATIC
    # Reading
    command.c engine_verbs.c scenario.c values.c verbs.c words.c
    # Running
    checks.c cue_names.c game_actions.c live.c music_actions.c offline.c parameters.c prepare.c session.c slow_disk.c
    # Writing
    files.c loudness.c mount_lines.c overwrites.c results.c stems.c wav.c
    plot/canvas.c plot/cue.c plot/music.c plot/plot.c plot/timeline.c
)
segue_compile(segue_scenario)
target_link_libraries(segue_scenario PUBLIC segue_authoring segue_disc PRIVATE segue_live PkgConfig::segue_cairo Threads::Threads m)
