# The editor hands work between threads through GLib, whose own locks the thread sanitizer cannot see.
if(NOT TARGET segue_editor OR CMAKE_C_FLAGS MATCHES "sanitize=thread")
    return()
endif()

add_library(segue_test_workshop STATIC workshop.c)
segue_compile(segue_test_workshop)
target_link_libraries(segue_test_workshop PUBLIC segue_test_support segue_editor_model)

foreach(name conflicts defaults editing history imports_and_drafts items library preview problems renaming session
             sources values)
    segue_add_test(editor_${name} SOURCES test_${name}.c LIBRARIES segue_test_workshop)
endforeach()
segue_add_test(editor_forms SOURCES test_forms.c ${PROJECT_SOURCE_DIR}/tools/editor/views/forms/descriptions.c
               LIBRARIES segue_editor_model)

add_library(segue_test_desktop STATIC desktop.c)
segue_compile(segue_test_desktop)
target_link_libraries(segue_test_desktop PUBLIC segue_test_workshop segue_editor_views)

segue_add_test(editor_window SOURCES test_window.c LABELS window sound
               LIBRARIES segue_test_desktop segue_editor_views segue_device segue_test_sound_server)
target_compile_definitions(test_editor_window PRIVATE SEGUE_EDITOR_PROGRAM="$<TARGET_FILE:segue_editor>")
add_dependencies(test_editor_window segue_editor)

add_library(segue_test_tape STATIC tape.c)
segue_compile(segue_test_tape)
target_link_libraries(segue_test_tape PUBLIC segue_test_workshop)
foreach(name lanes mixing transitions)
    segue_add_test(editor_${name} SOURCES test_${name}.c LIBRARIES segue_test_tape)
endforeach()
foreach(name cue mixer sound)
    segue_add_test(editor_${name}_window SOURCES test_${name}_window.c LABELS window
                   LIBRARIES segue_test_desktop segue_editor_views segue_test_tape)
endforeach()

segue_add_test(editor_browser_window SOURCES test_browser_window.c LABELS window
               LIBRARIES segue_test_desktop segue_editor_views)
segue_add_test(editor_live SOURCES test_live.c LIBRARIES segue_test_tape segue_live)
if(TARGET lantern)
    segue_add_test(editor_live_window SOURCES test_live_window.c LABELS window sound
                   LIBRARIES segue_test_desktop segue_editor_views segue_device segue_test_sound_server segue_test_tape)
    target_compile_definitions(test_editor_live_window PRIVATE LANTERN="$<TARGET_FILE:lantern>"
                                                               DEMO="${PROJECT_BINARY_DIR}/demo")
    add_dependencies(test_editor_live_window lantern)

    add_executable(segue_editor_pictures EXCLUDE_FROM_ALL pictures.c)
    segue_compile(segue_editor_pictures)
    set_target_properties(segue_editor_pictures PROPERTIES OUTPUT_NAME segue-editor-pictures)
    target_link_libraries(segue_editor_pictures PRIVATE segue_test_desktop segue_editor_views)
    target_compile_definitions(segue_editor_pictures PRIVATE LANTERN="$<TARGET_FILE:lantern>"
                                                             DEMO="${PROJECT_BINARY_DIR}/demo")
    add_dependencies(segue_editor_pictures lantern)
endif()

add_subdirectory(${PROJECT_SOURCE_DIR}/bench/editor bench EXCLUDE_FROM_ALL)
