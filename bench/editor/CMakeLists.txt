# How long the editor's window is held up. It stands on the window test's desktop, so tests/editor adds this folder.
add_executable(segue_editor_bench stalls.c)
segue_compile(segue_editor_bench)
set_target_properties(segue_editor_bench PROPERTIES OUTPUT_NAME segue-editor-bench)
target_link_libraries(segue_editor_bench PRIVATE segue_test_desktop segue_editor_views)

# What the live link costs a game, and how soon an edit is heard there.
add_executable(segue_live_bench live.c live_cost.c live_delay.c ../content.c ../contestant.c ../scene.c ../segue.c)
segue_compile(segue_live_bench)
set_target_properties(segue_live_bench PROPERTIES OUTPUT_NAME segue-live-bench)
target_link_libraries(segue_live_bench PRIVATE segue_editor_model segue_live segue_test_support)
