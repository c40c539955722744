# The editor. Includes run from views/ to model/ to preview/, and only views/ knows GTK.
pkg_check_modules(segue_adwaita REQUIRED IMPORTED_TARGET GLOBAL libadwaita-1>=1.2 gtk4>=4.8)
pkg_check_modules(segue_editor_ebur128 REQUIRED IMPORTED_TARGET GLOBAL libebur128)

add_library(segue_editor_model STATIC
    model/analysis.c model/audition.c model/bands.c model/catalog.c model/catches.c model/checks.c model/comparing.c
    model/controls.c model/create.c model/cue_points.c model/curves.c model/decoding.c model/desk.c model/document.c
    model/dropped_names.c model/editing.c model/former_names.c model/game.c model/history.c model/import.c
    model/items.c model/jobs.c model/journal.c model/library.c model/live.c model/live_drafts.c model/marks.c
    model/mixing.c model/model.c model/new_cue.c model/new_curves.c model/new_items.c model/origins.c
    model/peaks.c model/problems.c model/reading.c model/recipes.c model/relabelling.c model/reorganising.c
    model/reshaping.c model/retelling.c model/routes.c model/rules.c model/sandbox.c model/saving.c model/selection.c
    model/session.c model/settings.c model/snapshot.c model/snapshots.c model/spreading.c model/stems.c model/task.c
    model/timeline.c model/transitions.c model/tree.c model/units.c model/waiting.c model/watch.c model/wording.c
    preview/command.c preview/loudness.c preview/player.c preview/preview.c preview/replay.c preview/sandbox.c
    preview/scene.c preview/stage.c preview/status.c preview/structure.c)
segue_compile(segue_editor_model)
target_include_directories(segue_editor_model PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(segue_editor_model PUBLIC segue_authoring segue_disc segue_link segue_scenario PkgConfig::segue_editor_ebur128 m)

find_program(SEGUE_RESOURCE_COMPILER glib-compile-resources REQUIRED)
add_custom_command(OUTPUT resources.c
    COMMAND ${SEGUE_RESOURCE_COMPILER} --generate-source --target=${CMAKE_CURRENT_BINARY_DIR}/resources.c --c-name=ed
            --sourcedir=${CMAKE_CURRENT_SOURCE_DIR}/resources --dependency-file=resources.d
            ${CMAKE_CURRENT_SOURCE_DIR}/resources/resources.xml
    DEPENDS resources/resources.xml
    DEPFILE resources.d)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/resources.c PROPERTIES COMPILE_OPTIONS -w)

# An object library, since nothing refers to the resources: they register themselves.
add_library(segue_editor_views OBJECT ${CMAKE_CURRENT_BINARY_DIR}/resources.c
    views/banner.c views/chooser.c views/commands.c views/console.c views/cue_controls.c
    views/diagnostics.c views/dialogs.c views/header.c views/layers.c views/meters.c views/page.c views/paint.c
    views/picture.c views/placer.c views/prompts.c views/sections.c views/sources.c views/task_bar.c
    views/transport.c views/waveform.c views/welcome.c views/widgets.c views/window.c
    views/amount.c views/menu.c views/parameters.c views/recipes.c views/shown.c views/text.c
    views/boards.c views/condition.c views/lanes.c views/marks.c views/presets.c views/routing.c views/variations.c
    views/cue/ending.c views/cue/landing.c views/cue/map.c views/cue/stingers.c views/cue/transitions.c views/cue/words.c
    views/curves/board.c views/curves/graph.c views/mixer/card.c
    views/mixer/effects.c views/mixer/mixer.c views/mixer/plots.c views/mixer/sandbox.c views/mixer/strip.c
    views/drop.c views/exports.c views/pages.c views/problems.c views/stem_dialog.c
    views/browser/browser.c views/browser/handling.c views/browser/outline.c views/browser/rows.c
    views/live/bar.c views/live/map.c views/live/profiler.c views/live/table.c views/live/timeline.c
    views/forms/control.c views/forms/curve.c views/forms/descriptions.c views/forms/form.c views/forms/inputs.c
    views/forms/fold.c views/forms/layout.c views/forms/picker.c)
segue_compile(segue_editor_views)
target_link_libraries(segue_editor_views PUBLIC segue_editor_model PkgConfig::segue_adwaita)
# Later versions of GTK then compile this without warning of what they have deprecated since.
target_compile_definitions(segue_editor_views PUBLIC GDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8
                                                     ADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2)

add_executable(segue_editor main.c)
segue_compile(segue_editor)
set_target_properties(segue_editor PROPERTIES OUTPUT_NAME segue-editor WIN32_EXECUTABLE ON)
target_link_libraries(segue_editor PRIVATE segue_editor_views segue_device)

if(SEGUE_INSTALL)
    include(GNUInstallDirs)
    install(FILES resources/audio.segue.Editor.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES resources/icons/audio.segue.Editor.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()
