/* Reorganising a project in the real window, with the mouse and the keyboard alone. */
#include "authoring/import.h"
#include "editor/desktop.h"

#include <glib/gstdio.h>

enum { STEPS = 20 };

static char *list_content(void) {
    char *listing = NULL;
    assert_true(
        g_spawn_command_line_sync("sh -c 'find content -type f | sort | xargs sha256sum'", &listing, NULL, NULL, NULL));
    return listing;
}

static void make_project(void) {
    make_folder("content", RATE);
    for (int i = 1; i <= STEPS; i++) {
        g_autofree char *path = g_strdup_printf("exports/steps/Step %d.wav", i);
        write_level(path, 100, 0.5F);
    }
    authoring_import_request request = {
        .paths = (const char *[]){"exports/steps", NULL}, .as = AUTHORING_AS_SOUND, .folder_names = true};
    g_autoptr(GPtrArray) imported = authoring_import("content", &request, NULL, NULL);
    assert_non_null(imported);
}

static bool has(const char *id) {
    return ed_model_find(model, id) && ed_model_is_idle(model);
}

static void save(void) {
    press("ctrl+s");
    WAIT_UNTIL(ed_model_count_dirty(model) == 0 && ed_model_is_idle(model));
}

static void rename_the_bus(void) {
    click(ED_PROFILE_ID);
    click("Mixer page");
    click("Bus sfx");
    fill_in("Bus name", "effects");
    press("Return");
    WAIT_UNTIL(ed_model_count_dirty(model) == STEPS + 3);
    screenshot("bus-renamed");
    click("Edit page");
}

static void rename_the_folder(void) {
    right_click("sound/steps/");
    screenshot("menu");
    click_item("Rename…");
    WAIT_UNTIL(find("Folder"));
    type("feet");
    screenshot("rename");
    press("Return");
    WAIT_UNTIL(has("sound/feet/step-20"));
}

static void lower_the_gains(void) {
    click("sound/feet/step-1");
    fill_in("Gain dB", "-12");
    click("sound/feet/step-2");
    click_holding("sound/feet/step-20", "shift");
    click_holding("sound/feet/step-1", "ctrl");
    WAIT_UNTIL(model->selection->len == STEPS && g_hash_table_contains(model->mixed, "gain") &&
               ed_model_is_idle(model));
    assert_string_equal(text_of("Gain dB"), "");
    screenshot("many");
    /* What is typed and erased again leaves each as it was. */
    fill_in("Gain dB", "-");
    press("BackSpace");
    WAIT_UNTIL(g_hash_table_contains(model->mixed, "gain") && ed_model_is_idle(model));
    assert_string_equal(text_of("Gain dB"), "");
    fill_in("Gain dB", "-6");
}

TEST(a_bus_and_a_folder_are_renamed_twenty_gains_changed_and_all_undone) {
    make_project();
    g_autofree char *before = list_content();
    open_window(segue_silent_output());
    choose("ctrl+o", "content");
    rename_the_bus();
    rename_the_folder();
    lower_the_gains();
    save();
    for (int i = 1; i <= STEPS; i++) {
        g_autofree char *path = g_strdup_printf("content/sound/feet/step-%d.json", i);
        g_autoptr(json_t) sound = json_load_file(path, 0, NULL);
        assert_near(ed_tree_number(sound, "gain"), 0.501, 0.001);
        assert_string_equal(ed_tree_text(sound, "bus"), "effects");
    }
    press("ctrl+z ctrl+z ctrl+z ctrl+z");
    WAIT_UNTIL(!ed_model_next_step(model, ED_UNDO) && has("sound/steps/step-1"));
    screenshot("undone");
    save();
    g_autofree char *after = list_content();
    assert_string_equal(after, before);
}

TEST(rows_are_dragged_into_folders_fields_and_lists) {
    click("sound/steps/");
    press("Left");
    WAIT_UNTIL(!find("sound/steps/step-1"));
    double_click("audio/steps/");
    WAIT_UNTIL(!find("audio/steps/step-1"));
    click("music/ruins");
    drag_onto("audio/door", "List of Layers");
    WAIT_UNTIL(strcmp(draft_text("sections[0].layers[2].source"), "audio/door") == 0);
    press("ctrl+z");
    drag_onto("sound/bell", "sound/steps/");
    WAIT_UNTIL(has("sound/steps/bell"));
    click("sound/steps/bell");
    press("Delete");
    WAIT_UNTIL(!ed_model_find(model, "sound/steps/bell") && ed_model_is_idle(model));
    press("ctrl+z ctrl+z");
    WAIT_UNTIL(has("sound/bell"));
    click("sound/steps/");
    press("Left");
}

/* A label stands in for a file manager. */
static void drop_file(const char *path, const char *target) {
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GdkContentProvider) files = gdk_content_provider_new_typed(GDK_TYPE_FILE_LIST, &(GSList){file, NULL});
    GtkEventController *source =
        g_object_new(GTK_TYPE_DRAG_SOURCE, "content", files, "propagation-phase", GTK_PHASE_CAPTURE, NULL);
    write_level(path, 100, 0.5F);
    gtk_widget_add_controller(find("Loading"), source);
    drag_onto("Loading", target);
    gtk_widget_remove_controller(find("Loading"), source);
}

TEST(audio_is_dropped_on_sounds_and_files_on_folders_and_lists) {
    drag_onto("audio/ruins/calm/", "sound/bell");
    WAIT_UNTIL(current_is("sound/bell") && strcmp(draft_text("variations[2].source"), "audio/ruins/calm/pads") == 0);
    press("ctrl+z");
    drop_file("exports/ring.wav", "sound/bell");
    WAIT_UNTIL(current_is("sound/bell") && strcmp(draft_text("variations[1].source"), "audio/ring") == 0);
    press("ctrl+z ctrl+z");
    drop_file("exports/horn.wav", "audio/ruins/fight/");
    WAIT_UNTIL(current_is("audio/ruins/fight/horn"));
    click("music/ruins");
    drop_file("exports/harp.wav", "List of Layers");
    WAIT_UNTIL(current_is("music/ruins") && strcmp(draft_text("sections[0].layers[2].source"), "audio/harp") == 0);
    press("ctrl+z ctrl+z ctrl+z");
    WAIT_UNTIL(!ed_model_next_step(model, ED_UNDO) && ed_model_is_idle(model));
}

TEST(add_layer_asks_and_a_warning_is_shown_once_with_its_cure) {
    click("music/ruins");
    click("Add Layer");
    click("audio/ruins/fight/band");
    screenshot("add-layer");
    press("alt+a");
    WAIT_UNTIL(strcmp(draft_text("sections[0].layers[2].name"), "band") == 0);
    press("ctrl+z");
    set_field("sections[0].loop.bars", "1");
    click("sound/door");
    WAIT_UNTIL(current_is("sound/door") && find("Loop 2 Bars") && find("Go to music/ruins"));
    screenshot("warning");
    assert_true(gtk_widget_is_ancestor(find("Loop 2 Bars"), find("Problems")));
    click("Loop 2 Bars");
    WAIT_UNTIL(ed_model_count_dirty(model) == 0);
}

TEST(twenty_files_become_the_variations_of_one_sound) {
    SELECT("audio/steps/");
    press("ctrl+n");
    submit_text("ID", "sound/walk");
    WAIT_UNTIL(current_is("sound/walk"));
    assert_int_equal(ed_tree_count(model->current->draft, "variations"), STEPS);
}

TEST(the_game_is_run_without_saving) {
    set_field("gain", "0.5");
    DO(ED_SET_GAME, .text = "true");
    press("F5");
    WAIT_UNTIL(ADW_IS_MESSAGE_DIALOG(front_window()));
    screenshot("run-unsaved");
    press("alt+r");
    WAIT_UNTIL(model->game.calls > 0);
    assert_true(ed_document_is_dirty(model->current));
    save();
}

TEST(a_new_export_and_a_missing_file_take_one_click_each) {
    write_level("exports/creak.wav", 100, 0.5F);
    choose("ctrl+i", "exports/creak.wav");
    WAIT_UNTIL(current_is("audio/creak"));
    write_level("exports/creak.wav", 200, 0.5F);
    WAIT_UNTIL(find("Reimport new exports"));
    screenshot("export");
    click("Reimport new exports");
    WAIT_UNTIL(model->current->audio.frames == 200);

    assert_int_equal(g_rename("content/audio/door.wav", "door.wav"), 0);
    click("sound/door");
    WAIT_UNTIL(find("Locate…"));
    screenshot("missing");
    click("Locate…");
    choose("shift", "door.wav");
    WAIT_UNTIL(ed_model_is_idle(model) && !ed_problems_error(model->problems));
    close_window();
}

static int set_up(void **state) {
    enter_private_home(state);
    start_desktop();
    return 0;
}

static int tear_down(void **state) {
    stop_desktop();
    return leave_private_home(state);
}

/* Each test goes on from where the one before left the window. */
int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bus_and_a_folder_are_renamed_twenty_gains_changed_and_all_undone),
        cmocka_unit_test(rows_are_dragged_into_folders_fields_and_lists),
        cmocka_unit_test(audio_is_dropped_on_sounds_and_files_on_folders_and_lists),
        cmocka_unit_test(add_layer_asks_and_a_warning_is_shown_once_with_its_cure),
        cmocka_unit_test(twenty_files_become_the_variations_of_one_sound),
        cmocka_unit_test(the_game_is_run_without_saving),
        cmocka_unit_test(a_new_export_and_a_missing_file_take_one_click_each),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
