/* What imports, new resources and their undoing do to work that is not saved, or was saved after them. */
#include "editor/workshop.h"
#include "support/bytes.h"
#include "support/signals.h"

static void assert_files_are_right(void) {
    segue_files files = SEGUE_INIT(segue_files);
    segue_validation validation = SEGUE_INIT(segue_validation);
    segue_folder_files("content", &files);
    validation.files = &files;
    assert_ok(segue_validate(&validation, NULL));
}

TEST(dialogue_and_its_undoing_join_what_is_not_saved) {
    write_level("en/Hello.wav", 100, 0.5F);
    write_level("de/Hello.wav", 100, 0.25F);
    SELECT(ED_PROFILE_ID);
    set_field("buses[2].gain", "0.5");
    set_field("parameters", "[{\"name\": \"rpm\"}]");
    DO(ED_IMPORT_DIALOGUE, .dialogue = {(const char *[]){"en", NULL}, "en"});
    SELECT("sound/hello");
    set_field("variations[0].gain", "0.25");
    DO(ED_IMPORT_DIALOGUE, .dialogue = {(const char *[]){"de", NULL}, "de"});
    assert_int_equal(model->profile->conflict, ED_NO_CONFLICT);
    assert_string_equal(ed_tree_text(model->profile->draft, "parameters[0].name"), "rpm");
    assert_string_equal(ed_tree_text(model->profile->draft, "parameters[1].labels[1]"), "de");
    assert_near(number_in_file("content/profile.json", "buses[2].gain"), 1, 0);
    DO(ED_UNDO);
    assert_int_equal(ed_tree_count(model->profile->draft, "parameters[1].labels"), 1);
    assert_int_equal(ed_tree_count(ed_model_find(model, "sound/hello")->draft, "variations"), 1);
    DO(ED_REDO);
    DO(ED_SAVE);
    assert_string_equal(failures->str, "");
    assert_near(number_in_file("content/profile.json", "buses[2].gain"), 0.5, 0);
    assert_near(number_in_file("content/sound/hello.json", "variations[0].gain"), 0.25, 0);
    SELECT("sound/hello");
    assert_string_equal(draft_text("variations[1].when.language"), "de");
}

TEST(undoing_imports_keeps_the_earlier_edits_that_were_saved_after_them) {
    write_level("en/Hello.wav", 100, 0.5F);
    write_level("de/Hello.wav", 100, 0.25F);
    SELECT(ED_PROFILE_ID);
    set_field("buses[2].gain", "0.5");
    DO(ED_IMPORT_DIALOGUE, .dialogue = {(const char *[]){"en", NULL}, "en"});
    DO(ED_IMPORT_DIALOGUE, .dialogue = {(const char *[]){"de", NULL}, "de"});
    DO(ED_SAVE);
    for (size_t languages = 2; languages-- > 0;) {
        DO(ED_UNDO);
        assert_int_equal(ed_tree_count(model->profile->saved, "parameters[0].labels"), languages);
        assert_near(number_in_file("content/profile.json", "buses[2].gain"), 0.5, 0);
        assert_int_equal(ed_model_count_dirty(model), 0);
    }
    DO(ED_REDO);
    DO(ED_REDO);
    assert_string_equal(ed_tree_text(model->profile->saved, "parameters[0].labels[1]"), "de");
    assert_near(number_in_file("content/profile.json", "buses[2].gain"), 0.5, 0);
    assert_string_equal(failures->str, "");
}

TEST(undoing_an_import_keeps_a_sound_s_saved_edit_and_waits_for_one_in_its_way) {
    write_level("en/Hello.wav", 100, 0.5F);
    write_level("de/Hello.wav", 100, 0.25F);
    DO(ED_IMPORT_DIALOGUE, .dialogue = {(const char *[]){"en", NULL}, "en"});
    SELECT("sound/hello");
    set_field("variations[0].gain", "0.25");
    DO(ED_IMPORT_DIALOGUE, .dialogue = {(const char *[]){"de", NULL}, "de"});
    SELECT("sound/hello");
    set_field("variations[1].gain", "0.5");
    DO(ED_SAVE);
    DO(ED_UNDO);
    DO(ED_UNDO);
    assert_contains(failures->str, "sound/hello has a later change in the same place");
    DO(ED_SAVE);
    DO(ED_UNDO);
    assert_null(ed_model_find(model, "audio/de/hello"));
    assert_int_equal(ed_tree_count(ed_model_find(model, "sound/hello")->saved, "variations"), 1);
    assert_near(number_in_file("content/sound/hello.json", "variations[0].gain"), 0.25, 0);
}

TEST(dialogue_waits_for_a_renamed_bus_to_be_saved) {
    write_level("en/Hello.wav", 100, 0.5F);
    SELECT(ED_PROFILE_ID);
    set_field("buses[4].name", "\"speech\"");
    settle();
    DO(ED_IMPORT_DIALOGUE, .dialogue = {(const char *[]){"en", NULL}, "en"});
    assert_contains(failures->str, "Save, and import them again");
    assert_null(ed_model_find(model, "sound/hello"));
}

TEST(what_relies_on_an_unsaved_bus_stays_out_of_new_files) {
    SELECT(ED_PROFILE_ID);
    set_field("buses[5]", "{\"name\": \"cave\", \"parent\": \"master\"}");
    SELECT("audio/bell");
    DO(ED_NEW, .definition = {.kind = ED_SOUND, .id = "sound/drip", .settings.bus = "cave"});
    assert_string_equal(draft_text("bus"), "cave");
    set_field("sends", "{\"cave\": 0.5}");
    DO(ED_DUPLICATE, .text = "sound/drop");
    DO(ED_UNDO);
    DO(ED_REDO);
    SELECT("sound/drop");
    assert_string_equal(draft_text("bus"), "cave");
    assert_files_are_right();
    DO(ED_SAVE);
    assert_string_equal(failures->str, "");
    assert_near(number_in_file("content/sound/drop.json", "sends.cave"), 0.5, 0);
    assert_files_are_right();
}

static void write_cue_point(const char *path, uint32_t frame) {
    static const float silence[100];
    size_t length = 0;
    char *wav = float_wav(silence, G_N_ELEMENTS(silence), 1, RATE, &length);
    bytes file = {0};
    bytes_add(&file, wav, length);
    free(wav);
    bytes_add_text(&file, "cue ");
    const uint32_t fields[] = {28, 1, 1, 0, 0, 0, 0, frame};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        bytes_add_number(&file, fields[i], 4);
    }
    bytes_set_number(&file, 4, file.length - 8, 4);
    write_bytes(path, (const char *)file.data, file.length);
    free(file.data);
}

TEST(an_item_has_the_cue_points_of_the_source_that_it_is_given) {
    write_cue_point("exports/knock.wav", 30);
    write_cue_point("exports/tap.wav", 70);
    IMPORT(ED_IMPORT, "exports/knock.wav", "exports/tap.wav");
    SELECT("sound/door");
    DO(ED_PUT, .put = {"", (const char *[]){"audio/knock", "audio/bell", NULL}});
    assert_near(draft_number("variations[1].markers[0].frame"), 30, 0);
    assert_true(json_is_string(ed_tree_get(model->current->draft, "variations[2]")));
    set_field("variations[1].source", "\"audio/tap\"");
    settle();
    assert_int_equal(ed_tree_count(model->current->draft, "variations[1].markers"), 1);
    assert_near(draft_number("variations[1].markers[0].frame"), 70, 0);
    set_field("variations[1].markers", NULL);
    set_field("variations[0]", NULL);
    settle();
    assert_int_equal(ed_tree_count(model->current->draft, "variations[0].markers"), 0);
    for (int i = 0; i < 4; i++) {
        DO(ED_UNDO);
    }
    assert_int_equal(ed_model_count_dirty(model), 0);
    assert_non_null(ed_model_find(model, "audio/tap"));
}

TEST(an_unsaved_item_s_markers_follow_a_reimport_and_its_undoing) {
    write_cue_point("exports/knock.wav", 30);
    IMPORT(ED_IMPORT, "exports/knock.wav");
    SELECT("sound/door");
    DO(ED_PUT, .put = {"", (const char *[]){"audio/knock", NULL}});
    const ed_document *door = model->current;
    write_cue_point("exports/knock.wav", 70);
    SELECT("audio/knock");
    IMPORT(ED_REIMPORT, "exports/knock.wav");
    assert_near(ed_tree_number(door->draft, "variations[1].markers[0].frame"), 70, 0);
    DO(ED_SAVE);
    DO(ED_UNDO);
    assert_near(ed_tree_number(door->draft, "variations[1].markers[0].frame"), 30, 0);
    assert_near(number_in_file("content/sound/door.json", "variations[1].markers[0].frame"), 30, 0);
    DO(ED_REDO);
    assert_int_equal(ed_model_count_dirty(model), 0);
    SELECT("sound/door");
    set_field("variations[1].gain", "0.5");
    write_cue_point("exports/knock.wav", 90);
    SELECT("audio/knock");
    IMPORT(ED_REIMPORT, "exports/knock.wav");
    assert_int_equal(ed_tree_count(door->draft, "variations[1].markers"), 1);
    assert_near(ed_tree_number(door->draft, "variations[1].markers[0].frame"), 90, 0);
    DO(ED_UNDO);
    assert_int_equal(door->conflict, ED_NO_CONFLICT);
    assert_near(ed_tree_number(door->draft, "variations[1].markers[0].frame"), 70, 0);
    assert_near(ed_tree_number(door->draft, "variations[1].gain"), 0.5, 0);
    assert_string_equal(failures->str, "");
}

TEST(a_draft_with_two_slices_of_a_source_follows_its_reimport) {
    write_cue_point("exports/knock.wav", 30);
    IMPORT(ED_IMPORT, "exports/knock.wav");
    DO(ED_NEW, .definition = {.kind = ED_SOUND, .id = "sound/knock"});
    const ed_document *sound = model->current;
    set_field("variations[1]", "{\"source\": \"audio/knock\", \"begin_frame\": 10}");
    write_cue_point("exports/knock.wav", 70);
    SELECT("audio/knock");
    IMPORT(ED_REIMPORT, "exports/knock.wav");
    assert_int_equal(sound->conflict, ED_NO_CONFLICT);
    assert_near(ed_tree_number(sound->draft, "variations[0].markers[0].frame"), 70, 0);
    DO(ED_UNDO);
    assert_int_equal(sound->conflict, ED_NO_CONFLICT);
    assert_near(ed_tree_number(sound->draft, "variations[0].markers[0].frame"), 30, 0);
    assert_near(ed_tree_number(sound->draft, "variations[1].begin_frame"), 10, 0);
}

TEST(undo_keeps_a_language_that_another_saved_sound_has_taken_up) {
    write_level("de/Hello.wav", 100, 0.25F);
    DO(ED_IMPORT_DIALOGUE, .dialogue = {(const char *[]){"de", NULL}, "de"});
    SELECT("sound/door");
    set_field("variations[0].when", "{\"language\": \"de\"}");
    DO(ED_SAVE);
    DO(ED_UNDO);
    DO(ED_UNDO);
    assert_contains(failures->str, "sound/door.json uses a name that would leave the profile");
    assert_files_are_right();
    DO(ED_SAVE);
    DO(ED_UNDO);
    assert_null(ed_model_find(model, "sound/hello"));
    assert_files_are_right();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(dialogue_and_its_undoing_join_what_is_not_saved),
        WORKSHOP_TEST(undoing_imports_keeps_the_earlier_edits_that_were_saved_after_them),
        WORKSHOP_TEST(undoing_an_import_keeps_a_sound_s_saved_edit_and_waits_for_one_in_its_way),
        WORKSHOP_TEST(dialogue_waits_for_a_renamed_bus_to_be_saved),
        WORKSHOP_TEST(what_relies_on_an_unsaved_bus_stays_out_of_new_files),
        WORKSHOP_TEST(an_item_has_the_cue_points_of_the_source_that_it_is_given),
        WORKSHOP_TEST(an_unsaved_item_s_markers_follow_a_reimport_and_its_undoing),
        WORKSHOP_TEST(a_draft_with_two_slices_of_a_source_follows_its_reimport),
        WORKSHOP_TEST(undo_keeps_a_language_that_another_saved_sound_has_taken_up),
    };
    return cmocka_run_group_tests(tests, enter_private_home, leave_private_home);
}
