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
