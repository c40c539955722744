add_library(segue_test_stage STATIC stage.c)
segue_compile(segue_test_stage)
target_link_libraries(segue_test_stage PUBLIC segue_test_cli)

segue_add_test(scenario_parser SOURCES test_parser.c LIBRARIES segue_scenario)
segue_add_test(scenario_wav SOURCES test_wav.c LIBRARIES segue_scenario segue_test_cli)
segue_add_test(scenario_render SOURCES test_render.c LIBRARIES segue_test_stage LABELS offline)
segue_add_test(scenario_overwrites SOURCES test_overwrites.c LIBRARIES segue_test_stage)
segue_add_test(scenario_plot SOURCES test_plot.c LIBRARIES segue_scenario segue_test_stage LABELS offline)
segue_add_test(scenario_play SOURCES test_play.c LIBRARIES segue_test_stage segue_test_sound_server LABELS sound)
segue_add_test(scenario_replay SOURCES test_replay.c LIBRARIES segue_test_cli)
segue_add_test(scenario_mix SOURCES test_mix.c LIBRARIES segue_scenario segue_test_stage LABELS offline)
# It is long, so it starts early and leaves no core idle at the end.
set_tests_properties(scenario_replay PROPERTIES COST 60)
