/* Files that change behind the editor. */
#include "authoring/folder.h"
#include "editor/workshop.h"

#include <glib/gstdio.h>

#define DOOR "content/sound/door.json"

static void make_conflict(void) {
    set_field("gain", "0.5");
    change_file(DOOR, "priority", 1);
    WAIT_UNTIL(model->current->conflict == ED_FILE_CHANGED);
}

TEST(a_clean_document_reloads) {
    change_file(DOOR, "gain", 0.25);
    WAIT_UNTIL(draft_number("gain") == 0.25);
    assert_false(ed_document_is_dirty(model->current));
}

TEST(a_conflict_is_saved_only_when_the_user_keeps_the_draft) {
    make_conflict();
    DO(ED_SAVE);
    assert_contains(failures->str, "another program");
    assert_near(number_in_file(DOOR, "priority"), 1, 0);
    DO(ED_OVERWRITE);
    assert_near(number_in_file(DOOR, "gain"), 0.5, 0);
    assert_near(number_in_file(DOOR, "priority"), 4, 0);
    assert_false(ed_document_is_dirty(model->current));
}

TEST(taking_the_file_s_side_can_be_undone) {
    make_conflict();
    DO(ED_REVERT);
    assert_near(draft_number("priority"), 1, 0);
    assert_false(ed_document_is_dirty(model->current));
    DO(ED_UNDO);
    assert_near(draft_number("gain"), 0.5, 0);
}

TEST(a_conflict_is_settled_for_its_own_document_alone) {
    SELECT("sound/door", "sound/bell");
    make_conflict();
    DO(ED_DROP_DRAFT);
    assert_near(draft_number("priority"), 1, 0);
    assert_false(ed_document_is_dirty(model->current));
    assert_near(ed_tree_number(ed_model_find(model, "sound/bell")->draft, "gain"), 0.5, 0);
}

TEST(dropping_an_unlisted_draft_removes_nothing_else) {
    set_field("gain", "0.5");
    assert_true(authoring_remove("content", (const char *[]){"sound/door", NULL}, NULL));
    WAIT_UNTIL(!model->current->listed);
    SELECT("sound/door", "sound/bell");
    DO(ED_DROP_DRAFT);
    assert_null(ed_model_find(model, "sound/door"));
    assert_true(ed_model_find(model, "sound/bell")->listed);
}

TEST(a_save_finds_a_change_that_has_not_been_noticed_yet) {
    set_field("gain", "0.5");
    change_file(DOOR, "priority", 1);
    DO(ED_SAVE);
    assert_int_equal(model->current->conflict, ED_FILE_CHANGED);
    assert_near(number_in_file(DOOR, "gain"), 1, 0);
}

TEST(a_failed_reload_keeps_the_draft) {
    make_conflict();
    write_text(DOOR, "{ \"version\": 1, <<<<<<<");
    DO(ED_REVERT);
    assert_contains(failures->str, "sound/door.json");
    assert_near(draft_number("gain"), 0.5, 0);
    assert_true(ed_document_is_dirty(model->current));
}

TEST(a_document_that_was_never_edited_follows_its_file_through_a_merge_and_out_of_the_catalog) {
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(DOOR, &text, NULL, NULL));
    write_text(DOOR, "<<<<<<< HEAD\n");
    WAIT_UNTIL(model->current->conflict == ED_FILE_CHANGED);
    write_text(DOOR, text);
    change_file(DOOR, "gain", 0.25);
    WAIT_UNTIL(draft_number("gain") == 0.25);
    assert_int_equal(ed_model_count_dirty(model), 0);
    assert_int_equal(remove(DOOR), 0);
    WAIT_UNTIL(model->current->conflict == ED_FILE_GONE);
    assert_true(authoring_remove("content", (const char *[]){"sound/door", NULL}, NULL));
    WAIT_UNTIL(!ed_model_find(model, "sound/door"));
}

TEST(a_deleted_file_can_be_written_back) {
    g_unlink(DOOR);
    WAIT_UNTIL(model->current->conflict == ED_FILE_GONE);
    DO(ED_OVERWRITE);
    assert_near(number_in_file(DOOR, "gain"), 1, 0);
    assert_int_equal(model->current->conflict, ED_NO_CONFLICT);
}

TEST(an_unknown_version_is_never_rewritten) {
    set_field("gain", "0.5");
    change_file(DOOR, "version", 9);
    WAIT_UNTIL(model->current->conflict == ED_FILE_NEWER);
    DO(ED_OVERWRITE);
    DO(ED_SAVE);
    DO(ED_REVERT);
    assert_int_equal(model->current->condition, ED_UNKNOWN_VERSION);
    set_field("gain", "0.5");
    DO(ED_UNDO);
    DO(ED_SAVE);
    assert_int_equal(ed_model_count_dirty(model), 0);
    assert_near(number_in_file(DOOR, "version"), 9, 0);
    g_autoptr(json_t) file = json_load_file(DOOR, 0, NULL);
    assert_null(json_object_get(file, "gain"));
}

TEST(a_draft_outlives_its_catalog_entry) {
    set_field("gain", "0.5");
    assert_true(authoring_remove("content", (const char *[]){"sound/door", "sound/bell", NULL}, NULL));
    WAIT_UNTIL(!ed_model_find(model, "sound/bell"));
    assert_false(model->current->listed);
    DO(ED_SAVE);
    assert_true(model->current->listed);
    g_autofree char *path = g_build_filename("content", model->current->path, NULL);
    assert_near(number_in_file(path, "gain"), 0.5, 0);
    assert_int_equal(ed_model_count_dirty(model), 0);
}

TEST(new_audio_is_drawn_and_checked_again) {
    set_field("loop", "{\"enabled\": true, \"end_frame\": 1000}");
    write_level("content/audio/door.wav", 100, 0.5F);
    const ed_document *source = ed_model_find(model, "audio/door");
    WAIT_UNTIL(source->peaks && source->peaks->frames == 100 && ed_document_is_invalid(model->current));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(a_clean_document_reloads),
        WORKSHOP_TEST(a_conflict_is_saved_only_when_the_user_keeps_the_draft),
        WORKSHOP_TEST(taking_the_file_s_side_can_be_undone),
        WORKSHOP_TEST(a_conflict_is_settled_for_its_own_document_alone),
        WORKSHOP_TEST(dropping_an_unlisted_draft_removes_nothing_else),
        WORKSHOP_TEST(a_save_finds_a_change_that_has_not_been_noticed_yet),
        WORKSHOP_TEST(a_failed_reload_keeps_the_draft),
        WORKSHOP_TEST(a_document_that_was_never_edited_follows_its_file_through_a_merge_and_out_of_the_catalog),
        WORKSHOP_TEST(a_deleted_file_can_be_written_back),
        WORKSHOP_TEST(an_unknown_version_is_never_rewritten),
        WORKSHOP_TEST(a_draft_outlives_its_catalog_entry),
        WORKSHOP_TEST(new_audio_is_drawn_and_checked_again),
    };
    return cmocka_run_group_tests(tests, enter_private_home, leave_private_home);
}
