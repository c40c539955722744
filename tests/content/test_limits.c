/* The largest documents, what lies just past them, and running out of memory. */
#include "content/catalog.h"
#include "content/folder.h"
#include "content/validate/survey.h"
#include "segue/packages.h"

#include <errno.h>
#include <jansson.h>
#include <stdio.h>

enum { MIB = 1 << 20 };

static findings check_and_free(sg_kind kind, sg_text *text) {
    assert_false(text->failed);
    findings found = check_text(kind, text->bytes, text->length);
    sg_text_free(text);
    return found;
}

static void assert_too_large(findings found, const char *words) {
    assert_status(found.status, SEGUE_TOO_LARGE);
    assert_findings(&found, 1, words);
    assert_string_equal(found.kept->code, "too-large");
    assert_contains(found.kept->message, words);
}

static findings check_padded(example_name name, size_t length) {
    char *text = example_text(name);
    char *padded = memset(must_allocate(length), ' ', length);
    for (size_t i = 0; text[i]; i++) {
        padded[i] = text[i];
    }
    findings found = check_text(example_kind(name), padded, length);
    free(padded);
    free(text);
    return found;
}

TEST(a_document_has_a_largest_size) {
    assert_ok(check_padded(EXAMPLE_CUE, MIB).status);
    assert_too_large(check_padded(EXAMPLE_CUE, MIB + 1), "at most 1 MiB");
    assert_ok(check_padded(EXAMPLE_CATALOG, MIB + 1).status);
    assert_too_large(check_padded(EXAMPLE_CATALOG, 128 * MIB + 1), "at most 128 MiB");
}

static sg_text catalog_of(sg_heap *heap, uint32_t count) {
    sg_heap_init(heap, NULL);
    sg_text text = {.heap = heap};
    sg_text_print(&text, "{\"version\": 1, \"resources\": [");
    for (uint32_t i = 0; i < count; i++) {
        sg_text_print(&text, "%s{\"id\": \"audio/%u-step\", \"kind\": \"audio-source\", \"path\": \"a\"}", i ? "," : "",
                      count - i);
    }
    sg_text_print(&text, "]}");
    return text;
}

TEST(a_catalog_has_half_a_million_entries_at_most) {
    sg_heap heap;
    sg_text text = catalog_of(&heap, SG_MAX_RESOURCES + 1);
    assert_too_large(check_and_free(SG_KIND_CATALOG, &text), "500000 entries");

    text = catalog_of(&heap, 100001);
    sg_document *largest = must_parse(&heap, SG_KIND_CATALOG, text.bytes);
    const sg_catalog *catalog = &largest->catalog;
    assert_non_null(sg_catalog_find(catalog, "audio/100000-step"));
    assert_null(sg_catalog_find(catalog, "audio/0-step"));
    assert_string_equal(sg_catalog_nearest(catalog, SG_KIND_AUDIO_SOURCE, "adio/54321-step"), "audio/54321-step");
    assert_null(sg_catalog_nearest(catalog, SG_KIND_SOUND, "adio/54321-step"));
    assert_string_equal(sg_catalog_suggest(catalog, SG_KIND_AUDIO_SOURCE, "audio/54321-stp", 99999),
                        "audio/54321-step");
    sg_document_free(largest);
    sg_text_free(&text);
}

static findings check_repeated(const char *piece, size_t count) {
    sg_heap heap;
    sg_heap_init(&heap, NULL);
    sg_text text = {.heap = &heap};
    sg_text_print(&text, "[");
    for (size_t i = 0; i < count; i++) {
        sg_text_append(&text, piece, strlen(piece));
    }
    return check_and_free(SG_KIND_CATALOG, &text);
}

TEST(values_that_are_too_many_too_deep_or_too_long_are_never_parsed) {
    assert_too_large(check_repeated("{},", 1100000), "values");
    assert_too_large(check_repeated("[", 32), "33 deep");
    assert_too_large(check_repeated("1", MIB + 1), "a value of more than the 1048576 bytes");
}

/* The example with one of its lists at that length, made of copies of its last item under new names. */
static findings check_stretched(example_name name, const char *const *path, size_t length) {
    char *text = example_text(name);
    json_t *root = json_loads(text, 0, NULL);
    json_t *list = root;
    /* Without its own states, each new section has one. */
    if (strcmp(path[0], "sections") == 0) {
        json_object_del(root, "states");
        json_object_del(root, "initial");
    }
    for (; *path; path++) {
        list = json_object_get(json_is_array(list) ? json_array_get(list, 0) : list, *path);
    }
    while (json_array_size(list) < length) {
        json_t *copy = json_deep_copy(json_array_get(list, json_array_size(list) - 1));
        json_t *fresh = json_sprintf("copy-%u", (unsigned)json_array_size(list));
        json_string_set(json_is_string(copy) ? copy : json_object_get(copy, "name"), json_string_value(fresh));
        json_real_set(json_object_get(copy, "intensity"), (double)json_array_size(list) / 16);
        json_array_append_new(list, copy);
        json_decref(fresh);
    }
    free(text);
    text = json_dumps(root, 0);
    findings found = check_text(example_kind(name), text, strlen(text));
    free(text);
    json_decref(root);
    return found;
}

TEST(each_list_has_a_greatest_length) {
    static const struct {
        example_name name;
        const char *path[4];
        size_t most;
    } lists[] = {{EXAMPLE_PROFILE, {"buses"}, 256},
                 {EXAMPLE_PROFILE, {"groups"}, 256},
                 {EXAMPLE_SOUND, {"variations"}, 256},
                 {EXAMPLE_CUE, {"sections"}, 64},
                 {EXAMPLE_CUE, {"sections", "layers"}, 16},
                 {EXAMPLE_CUE, {"sections", "layers", "curve"}, 16},
                 {EXAMPLE_CUE, {"states"}, 64},
                 {EXAMPLE_CUE, {"stingers"}, 64},
                 {EXAMPLE_TABLE, {"layouts"}, 256}};
    for (size_t i = 0; i < SG_COUNT(lists); i++) {
        findings found = check_stretched(lists[i].name, lists[i].path, lists[i].most);
        assert_findings(&found, 0, *lists[i].path);
        found = check_stretched(lists[i].name, lists[i].path, lists[i].most + 1);
        assert_findings(&found, 1, *lists[i].path);
        assert_string_equal(found.kept->code, "wrong-count");
    }
}

static void fail_if_written(void *user, const char *text, size_t length) {
    (void)user;
    fail_msg("%.*s", (int)SG_MIN(length, 80U), text);
}

TEST(formatting_never_makes_a_document_too_large_to_read) {
    const char *entry = "{\"file\":\"a\",\"bus\":\"b\",\"gain\":1,\"loop\":\"none\"},";
    sg_heap heap;
    sg_heap_init(&heap, NULL);
    sg_text entries = {.heap = &heap};
    while (entries.length < MIB - 1024) {
        sg_text_print(&entries, "%s", entry);
    }
    char *text = replaced(example_text(EXAMPLE_TABLE), "null,", entries.bytes);
    segue_document document = {sizeof document, "track-table", "t.json", text, strlen(text)};
    assert_ok(segue_check_document(&document, NULL, NULL, NULL));
    assert_status(segue_format_document(&document, fail_if_written, NULL, NULL), SEGUE_TOO_LARGE);
    sg_text_free(&entries);
    free(text);
}

/* Fails the allocation that `*countdown` reaches 0 on. */
static void *allocate_or_fail(void *countdown, size_t bytes) {
    return --*(long *)countdown == 0 ? NULL : malloc(bytes);
}

static void release(void *countdown, void *memory) {
    (void)countdown;
    free(memory);
}

TEST(any_allocation_of_a_validation_may_fail) {
    memory_files *folder = example_folder();
    const segue_validation request = {sizeof request, .files = &folder->files};
    long failing = 1;
    for (;; failing++) {
        long countdown = failing;
        sg_heap heap;
        sg_heap_init(&heap, &(segue_allocator){sizeof(segue_allocator), &countdown, allocate_or_fail, release});
        segue_error error = SEGUE_INIT(segue_error);
        segue_status status = sg_validate(&heap, &request, &error);
        assert_int_equal(heap.bytes.now, 0);
        assert_int_equal(folder->open_count, 0);
        if (countdown > 0) {
            assert_ok(status);
            break;
        }
        assert_status(status, SEGUE_NO_MEMORY);
        assert_contains(error.message, "out of memory");
    }
    assert_true(failing > 40);
    memory_files_destroy(folder);
}

static long json_countdown;

static void *allocate_for_json(size_t bytes) {
    void *memory = allocate_or_fail(&json_countdown, bytes);
    errno = memory ? errno : ENOMEM;
    return memory;
}

static void digest_text(void *digest, const char *text, size_t length) {
    *(uint64_t *)digest = sg_digest(*(uint64_t *)digest, text, length);
}

/* Merges a profile with itself, and writes that with its defaults and without. */
static segue_status merge_and_write(const memory_files *folder, uint64_t *digest) {
    char text[2048];
    segue_document merged = {sizeof merged, "profile", .text = text};
    segue_packages *packages = NULL;
    segue_files files = SEGUE_INIT(segue_files);
    segue_error error = SEGUE_INIT(segue_error);
    void *file = NULL;
    segue_status status = segue_create_packages(NULL, &packages, &error);
    for (int count = 0; count < 2 && status == SEGUE_OK; count++) {
        status = segue_add_package(packages, &folder->files, "", &error);
    }
    segue_packaged_files(packages, &files);
    if (status == SEGUE_OK &&
        (status = files.open(files.user, "profile.json", &file, &(uint64_t){0}, &error)) == SEGUE_OK) {
        assert_ok(files.read(files.user, file, text, sizeof text, &merged.length, &error));
        files.close(files.user, file);
    }
    segue_destroy_packages(packages);
    SG_TRY(status);
    SG_TRY(segue_format_document(&merged, digest_text, digest, NULL));
    return segue_fill_defaults(&merged, NULL, digest_text, digest, NULL);
}

/* It takes them from malloc, and not from the game's allocator. Its buffer for a token has to grow at 16, 32 and 64
 * bytes: there end a name, a number and a label. */
TEST(any_allocation_of_the_json_library_may_fail) {
    memory_files *folder = memory_files_create();
    char *profile =
        with_double_quotes("{'version': 1, 'buses': [{'name': 'master'}, {'name': 'sfx', "
                           "'sends': {'master': 1}}], 'groups': [], 'parameters': [{'name': 'fourteen-bytes'}, "
                           "{'name': 'n', 'max': 1.00000000000000000000000000000}, {'name': 'p', 'labels': "
                           "['a-label-of-sixty-two-bytes-a-label-of-sixty-two-bytes-a-label1']}]}");
    memory_files_put_text(folder, "catalog.json", "{\"version\": 1}");
    memory_files_put_text(folder, "profile.json", profile);
    uint64_t expected = 0;
    assert_ok(merge_and_write(folder, &expected));
    json_set_alloc_funcs(allocate_for_json, free);
    long failing = 0;
    do {
        uint64_t digest = 0;
        json_countdown = ++failing;
        segue_status status = merge_and_write(folder, &digest);
        assert_that(status == SEGUE_OK ? digest == expected : status == SEGUE_NO_MEMORY, "fault %ld gives %s", failing,
                    segue_status_name(status));
    } while (json_countdown <= 0);
    json_set_alloc_funcs(malloc, free);
    printf("%ld faults injected\n", failing - 1);
    memory_files_destroy(folder);
    free(profile);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_document_has_a_largest_size),
        cmocka_unit_test(a_catalog_has_half_a_million_entries_at_most),
        cmocka_unit_test(values_that_are_too_many_too_deep_or_too_long_are_never_parsed),
        cmocka_unit_test(each_list_has_a_greatest_length),
        cmocka_unit_test(formatting_never_makes_a_document_too_large_to_read),
        cmocka_unit_test(any_allocation_of_a_validation_may_fail),
        cmocka_unit_test(any_allocation_of_the_json_library_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
