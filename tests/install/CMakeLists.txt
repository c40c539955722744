# Segue as a game's build meets it: installed, packaged, or as part of that build.
set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)

function(segue_add_install_test name)
    add_test(NAME install_${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh)
    set(environment SOURCE=${PROJECT_SOURCE_DIR} BUILD=${PROJECT_BINARY_DIR} PREFIX=${prefix}
                    LIBRARIES=${prefix}/${CMAKE_INSTALL_LIBDIR})
    set_tests_properties(install_${name} PROPERTIES LABELS install TIMEOUT 1200 ENVIRONMENT "${environment}" ${ARGN})
endfunction()

segue_add_install_test(prefix FIXTURES_SETUP installed RESOURCE_LOCK manifest)
foreach(name exports headers pkg_config find_package encoded_content old_programs)
    segue_add_install_test(${name} FIXTURES_REQUIRED installed)
endforeach()
segue_add_install_test(deb RESOURCE_LOCK manifest)
segue_add_install_test(subdirectory PROCESSORS 2)
if(TARGET lantern)
    segue_add_install_test(game_installed FIXTURES_REQUIRED installed)
    segue_add_install_test(game_fetched PROCESSORS 2)
endif()

# old_programs.sh builds it with its own release's headers. It must also compile with today's.
add_executable(old_game old_game.c)
segue_compile(old_game)
target_compile_definitions(old_game PRIVATE _DEFAULT_SOURCE)
target_link_libraries(old_game PRIVATE segue segue_disc)
set_target_properties(old_game PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME old_game COMMAND old_game WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tests/fixtures/0.1)
