#include "authoring/fixtures.h"

#include "authoring/disk.h"

int enter_content(void **state) {
    return enter_scratch(state) || !authoring_init("content", NULL);
}

void assert_refused(GError **error, authoring_error code, const char *part) {
    assert_that(*error, "nothing was refused");
    assert_contains((*error)->message, part);
    assert_true(g_error_matches(*error, AUTHORING_ERROR, (int)code));
    g_clear_error(error);
}

char *snapshot(const char *folder) {
    g_autoptr(GPtrArray) paths = authoring_list_tree(folder, NULL);
    assert_that(paths, "cannot list %s", folder);
    GString *lines = g_string_new(NULL);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *digest = authoring_file_digest(folder, paths->pdata[i], &(authoring_phase){0}, NULL);
        g_string_append_printf(lines, "%s %.12s\n", (char *)paths->pdata[i], digest ? digest : "unreadable");
    }
    return g_string_free(lines, FALSE);
}

void assert_unchanged(const char *folder, const char *before) {
    g_autofree char *now = snapshot(folder);
    assert_string_equal(now, before);
}

void assert_same_file(const char *left, const char *right) {
    g_autofree char *left_digest = authoring_file_digest(NULL, left, &(authoring_phase){0}, NULL);
    g_autofree char *right_digest = authoring_file_digest(NULL, right, &(authoring_phase){0}, NULL);
    assert_that(left_digest && g_strcmp0(left_digest, right_digest) == 0, "%s is not %s", left, right);
}

void assert_validates(const char *folder) {
    segue_files files = authoring_files(folder);
    segue_validation validation = SEGUE_INIT(segue_validation);
    validation.files = &files;
    segue_error error = SEGUE_INIT(segue_error);
    assert_that(segue_validate(&validation, &error) == SEGUE_OK, "%s", error.message);
}

void assert_ids(const char *folder, const char *expected) {
    g_autoptr(GError) error = NULL;
    g_autoptr(authoring_catalog) catalog = authoring_catalog_read(folder, &error);
    assert_done(catalog);
    g_autoptr(GString) ids = g_string_new(NULL);
    for (guint i = 0; i < catalog->resources->len; i++) {
        g_string_append_printf(ids, "%s%s", i ? " " : "", ((authoring_resource *)catalog->resources->pdata[i])->id);
    }
    assert_string_equal(ids->str, expected);
}

void assert_field(const char *file, const char *field, const char *expected) {
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) document = authoring_read(NULL, "sound", file, NULL, &error);
    assert_done(document);
    g_autofree char *text = json_dumps(json_object_get(document, field), JSON_COMPACT | JSON_ENCODE_ANY);
    assert_that(text, "%s has no %s", file, field);
    assert_string_equal(g_strdelimit(text, "\"", '\''), expected);
}

void edit_text(const char *file, const char *old, const char *replacement) {
    g_autofree char *before = read_text(file);
    g_autoptr(GString) text = g_string_new(before);
    assert_that(g_string_replace(text, old, replacement, 1) == 1, "%s is not in %s", old, before);
    write_text(file, text->str);
}

void add_loop(const char *file, uint32_t first, uint32_t last) {
    g_autofree char *bytes = NULL;
    gsize length = 0;
    assert_true(g_file_get_contents(file, &bytes, &length, NULL));
    const uint32_t words[16] = {
        [0] = GUINT32_TO_LE(60), [8] = GUINT32_TO_LE(1), [12] = GUINT32_TO_LE(first), [13] = GUINT32_TO_LE(last)};
    g_autoptr(GString) wav = g_string_new_len(bytes, (gssize)length);
    g_string_append_len(g_string_append(wav, "smpl"), (const char *)words, sizeof words);
    write_bytes(file, wav->str, wav->len);
}
