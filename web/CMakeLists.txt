# The browser's build. The target segue_web fills site/segue with all that a page needs.
add_executable(segue_wasm native/decoder.c native/engine.c native/host.c)
segue_compile(segue_wasm)
target_include_directories(segue_wasm PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(segue_wasm PRIVATE Segue::segue)

set(exports malloc free segue_status_name segue_last_error segue_update segue_render segue_suspend segue_wake
    segue_load segue_poll_lease segue_release_lease segue_set_voice_gain segue_set_voice_rate segue_set_voice_pan
    segue_set_voice_position segue_stop_voice segue_stop_all_voices segue_set_listener segue_set_volume
    segue_stop_music segue_pause_music segue_resume_music segue_set_music_state segue_set_music_intensity
    segue_play_music_stinger)
list(JOIN exports ,_ exports)

# Emscripten's own JavaScript cannot run in a worklet without shared memory, so the module stands alone.
set(library ${PROJECT_BINARY_DIR}/site/segue)
set_target_properties(segue_wasm PROPERTIES OUTPUT_NAME segue SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${library})
target_link_options(segue_wasm PRIVATE --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=512KB
                    -sINITIAL_MEMORY=16MB -sEXPORTED_FUNCTIONS=_${exports})

add_custom_target(segue_web ALL
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/segue ${library}
    DEPENDS segue_wasm)

# The run whose hash is pinned for every platform, as an ordinary Emscripten program.
set(tests ${PROJECT_SOURCE_DIR}/tests)
add_executable(segue_pinned_run EXCLUDE_FROM_ALL ${tests}/engine/pinned_run.c ${tests}/support/memory_files.c
               ${tests}/support/project.c ${tests}/support/signals.c)
segue_compile(segue_pinned_run)
target_include_directories(segue_pinned_run PRIVATE ${tests} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(segue_pinned_run PRIVATE Segue::segue)
target_link_options(segue_pinned_run PRIVATE -sALLOW_MEMORY_GROWTH)
