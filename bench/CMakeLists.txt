pkg_check_modules(segue_peers REQUIRED IMPORTED_TARGET openal FAudio)
pkg_check_modules(segue_bench_encoders REQUIRED IMPORTED_TARGET flac ogg opus vorbis vorbisenc vorbisfile)

# The tests' signals and encoders, without their need for cmocka.
set(support acoustics.c bytes.c encoders.c memory_files.c signals.c tones.c)
list(TRANSFORM support PREPEND ../tests/support/)

add_executable(segue_bench
    burst.c chart.c content.c contestant.c costs.c curves.c faudio.c loading.c main.c openal.c quality.c report.c
    reverb.c reverb_chart.c scene.c segue.c sounds.c space.c speed.c streams.c table.c targets.c
    game/audio.c game/faudio.c game/fit.c game/openal.c game/peer.c game/race.c game/script.c game/segue.c
    ${support}
)
segue_compile(segue_bench)
target_include_directories(segue_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
string(JOIN ", " versions "${CMAKE_C_COMPILER_ID} C ${CMAKE_C_COMPILER_VERSION}" "FAudio ${segue_peers_FAudio_VERSION}")
target_compile_definitions(segue_bench PRIVATE SEGUE_COMMAND="$<TARGET_FILE:segue_cli>" VERSIONS="${versions}")
target_link_libraries(segue_bench PRIVATE segue PkgConfig::segue_peers PkgConfig::segue_bench_encoders
                                          PkgConfig::segue_gio m)
add_dependencies(segue_bench segue_cli)
add_subdirectory(bindings)
