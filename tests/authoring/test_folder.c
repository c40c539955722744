#include "authoring/disk.h"
#include "authoring/fixtures.h"
#include "authoring/lock.h"
#include "authoring/names.h"
#include "authoring/overlay.h"

#include <glib/gstdio.h>
#include <unistd.h>

#define DOOR "sound/door.json"

static void import_door(void) {
    write_noise("door.wav", 1000, 1, 48000, 1);
    authoring_import_request request = {.paths = STRINGS("door.wav"), .as = AUTHORING_AS_SOUND};
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) results = authoring_import("content", &request, NULL, &error);
    assert_done(results);
}

static json_t *draft_door(char **digest) {
    import_door();
    json_t *draft = authoring_read("content", "sound", DOOR, digest, NULL);
    assert_int_equal(json_object_set_new(draft, "gain", json_real(0.5)), 0);
    return draft;
}

TEST(init_overwrites_nothing) {
    g_autoptr(GError) error = NULL;
    assert_validates("content");
    assert_false(authoring_init("content", &error));
    assert_refused(&error, AUTHORING_ERROR_TAKEN, "content folder already");

    write_text("other/profile.json", "mine");
    assert_done(authoring_init("other", &error));
    g_autofree char *profile = read_text("other/profile.json");
    assert_string_equal(profile, "mine");
}

TEST(a_save_gives_the_digest_for_the_next) {
    g_autofree char *first = NULL;
    g_autoptr(json_t) draft = draft_door(&first);
    assert_int_equal(g_chmod("content/" DOOR, 0600), 0);
    g_autoptr(GError) error = NULL;
    g_autofree char *second = authoring_save("content", "sound", DOOR, draft, first, &error);
    assert_done(second);
    g_autofree char *third = authoring_save("content", "sound", DOOR, draft, second, &error);
    assert_done(third);
    assert_field("content/" DOOR, "gain", "0.5");
    GStatBuf facts;
    assert_int_equal(g_stat("content/" DOOR, &facts), 0);
    assert_int_equal(facts.st_mode & 0777, 0600);
}

TEST(a_file_changed_or_removed_behind_the_draft_is_a_conflict) {
    g_autofree char *digest = NULL;
    g_autoptr(json_t) draft = draft_door(&digest);
    g_autoptr(GError) error = NULL;
    edit_text("content/" DOOR, "{", "{\"priority\": 5,");
    assert_null(authoring_save("content", "sound", DOOR, draft, digest, &error));
    assert_refused(&error, AUTHORING_ERROR_CONFLICT, DOOR);
    assert_field("content/" DOOR, "priority", "5");

    assert_int_equal(g_unlink("content/" DOOR), 0);
    assert_null(authoring_save("content", "sound", DOOR, draft, digest, &error));
    assert_refused(&error, AUTHORING_ERROR_CONFLICT, "removed");
    g_autofree char *overwritten = authoring_save("content", "sound", DOOR, draft, NULL, &error);
    assert_done(overwritten);
    assert_field("content/" DOOR, "gain", "0.5");
}

TEST(a_wrong_draft_is_not_saved) {
    g_autofree char *digest = NULL;
    g_autoptr(json_t) draft = draft_door(&digest);
    g_autofree char *before = snapshot("content");
    json_object_set_new(draft, "priority", json_integer(8));
    g_autoptr(GError) error = NULL;
    assert_null(authoring_save("content", "sound", DOOR, draft, digest, &error));
    assert_refused(&error, AUTHORING_ERROR_INVALID, "priority");
    assert_unchanged("content", before);
}

TEST(a_save_goes_through_a_link_but_never_out_of_the_folder) {
    g_autoptr(GBytes) text = g_bytes_new_static("new", 3);
    write_text("content/real.json", "old");
    write_text("outside/theirs.json", "theirs");
    assert_int_equal(symlink("real.json", "content/link.json") | symlink("../outside", "content/out"), 0);
    g_autoptr(GError) error = NULL;
    assert_done(authoring_save_text("content", "link.json", text, NULL, &error));
    g_autofree char *real = read_text("content/real.json");
    assert_string_equal(real, "new");

    g_autofree char *before = snapshot("outside");
    for (const char *const *path =
             STRINGS("out/theirs.json", "out/new/a.json", "../outside/a.json", "new/../../outside/a.json");
         *path; path++) {
        assert_false(authoring_save_text("content", *path, text, NULL, &error));
        assert_refused(&error, AUTHORING_ERROR_INVALID, "leads out");
    }
    assert_unchanged("outside", before);
}

TEST(a_document_may_have_a_bom_but_not_any_size) {
    write_text("content/a.json", "\xef\xbb\xbf{\r\n\"a\": 1 }  \r\n");
    assert_field("content/a.json", "a", "1");
    assert_int_equal(truncate("content/a.json", (1 << 20) + 1), 0);
    g_autoptr(GError) error = NULL;
    assert_null(authoring_read_text("content", "sound", "a.json", &error));
    assert_refused(&error, AUTHORING_ERROR_INVALID, "1 MiB");
}

TEST(a_removal_names_the_users) {
    import_door();
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) second =
        json_pack("{si ss s[s]}", "version", 1, "id", "sound/door-2", "variations", "audio/door");
    g_autofree char *path = authoring_add("content", "sound", second, &error);
    assert_done(path);
    assert_string_equal(path, "sound/door-2.json");
    assert_validates("content");
    json_object_set_new(second, "id", json_string("audio/door"));
    assert_null(authoring_add("content", "sound", second, &error));
    assert_refused(&error, AUTHORING_ERROR_TAKEN, "audio/door");
    json_object_set_new(second, "id", json_string("../Door"));
    assert_null(authoring_add("content", "sound", second, &error));
    assert_refused(&error, AUTHORING_ERROR_INVALID, "id");

    assert_false(authoring_remove("content", STRINGS("audio/door"), &error));
    assert_refused(&error, AUTHORING_ERROR_IN_USE, "sound/door, sound/door-2");
    assert_false(authoring_remove("content", STRINGS("sound/door", "sound/none"), &error));
    assert_refused(&error, AUTHORING_ERROR_NOT_FOUND, "sound/none");
    assert_done(authoring_remove("content", STRINGS("audio/door", "sound/door", "sound/door-2"), &error));
    assert_ids("content", "");
    assert_same_file("content/audio/door.wav", "door.wav");
}

static void *add_tables(void *name) {
    for (int i = 0; i < 10; i++) {
        g_autofree char *id = g_strdup_printf("tracks/%s-%d", (const char *)name, i);
        g_autoptr(json_t) table = authoring_default_track_table(id, NULL);
        g_free(authoring_add("content", "track-table", table, NULL));
    }
    return NULL;
}

TEST(two_threads_lose_no_entry) {
    GThread *other = g_thread_new("writer", add_tables, "a");
    add_tables("b");
    g_thread_join(other);
    g_autoptr(authoring_catalog) catalog = authoring_catalog_read("content", NULL);
    assert_int_equal(catalog->resources->len, 20);
    assert_validates("content");
}

TEST(waiting_for_the_lock_can_be_cancelled) {
    g_autoptr(authoring_lock) held = authoring_try_lock_folder("content");
    assert_non_null(held);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_cancellable_cancel(cancellable);
    g_autoptr(GError) error = NULL;
    assert_null(authoring_lock_folder("content", &(authoring_job){.cancellable = cancellable}, &error));
    assert_true(g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
}

static void *open_in(const segue_files *files, const char *path) {
    void *file = NULL;
    assert_ok(files->open(files->user, path, &file, &(uint64_t){0}, &SEGUE_INIT(segue_error)));
    return file;
}

static void assert_rest(const segue_files *files, void *file, uint64_t offset, const char *expected) {
    char text[32] = {0};
    assert_ok(files->seek(files->user, file, offset, &SEGUE_INIT(segue_error)));
    assert_ok(files->read(files->user, file, text, sizeof text - 1, &(size_t){0}, &SEGUE_INIT(segue_error)));
    files->close(files->user, file);
    assert_string_equal(text, expected);
}

TEST(an_open_file_of_an_overlay_outlives_its_cover) {
    write_text("content/a", "saved");
    write_text("elsewhere", "stand-in");
    g_autoptr(authoring_overlay) overlay = authoring_overlay_new("content");
    const segue_files *files = authoring_overlay_files(overlay);
    g_autoptr(json_t) draft = json_string("draft");
    authoring_overlay_put_json(overlay, "a", draft);
    void *drafted = open_in(files, "a");
    void *past_the_end = open_in(files, "a");
    authoring_overlay_put_file(overlay, "a", "elsewhere");
    void *stand_in = open_in(files, "a");
    authoring_overlay_remove(overlay, "a");
    assert_rest(files, open_in(files, "a"), 0, "saved");
    assert_rest(files, stand_in, 6, "in");
    assert_rest(files, drafted, 1, "draft\"");
    assert_rest(files, past_the_end, 99, "");
}

static void *keep_drafting(void *overlay) {
    for (int i = 0; i < 2000; i++) {
        g_autoptr(json_t) draft = json_string("same");
        authoring_overlay_put_json(overlay, "a", draft);
        authoring_overlay_remove(overlay, "a");
    }
    return NULL;
}

TEST(an_overlay_can_be_read_while_it_changes) {
    write_text("content/a", "\"same\"");
    g_autoptr(authoring_overlay) overlay = authoring_overlay_new("content");
    const segue_files *files = authoring_overlay_files(overlay);
    GThread *editor = g_thread_new("editor", keep_drafting, overlay);
    for (int i = 0; i < 2000; i++) {
        assert_rest(files, open_in(files, "a"), 0, "\"same\"");
    }
    g_thread_join(editor);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        content_test(init_overwrites_nothing),
        content_test(a_save_gives_the_digest_for_the_next),
        content_test(a_file_changed_or_removed_behind_the_draft_is_a_conflict),
        content_test(a_wrong_draft_is_not_saved),
        content_test(a_save_goes_through_a_link_but_never_out_of_the_folder),
        content_test(a_document_may_have_a_bom_but_not_any_size),
        content_test(a_removal_names_the_users),
        content_test(two_threads_lose_no_entry),
        content_test(waiting_for_the_lock_can_be_cancelled),
        content_test(an_open_file_of_an_overlay_outlives_its_cover),
        content_test(an_overlay_can_be_read_while_it_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
