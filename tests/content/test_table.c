/* The table of fields itself, and what is made from it: the manual's page and JSON Schema. */
#include "content/folder.h"
#include "content/json.h"
#include "content/reference.h"
#include "content/schema.h"

#include <stdio.h>

static void assert_described(const sg_field *whole) {
    size_t count = 0;
    for (const sg_field *field = whole->fields; field && field->type; field++, count++) {
        assert_that(field->label && (field->help || whole->type != SG_FIELD_RECORD), "%s is not described", field->key);
        json_t *value = field->default_json ? sg_json_load(field->default_json, strlen(field->default_json)) : NULL;
        assert_that(value || !field->default_json, "the default of %s is no JSON", field->key);
        json_decref(value);
        assert_described(field);
    }
    assert_in_range(count, 0, 64); /* the reader has a bit for each */
}

TEST(every_field_has_a_label_and_help) {
    for (sg_kind kind = SG_KIND_SOUND; kind <= SG_KIND_PROFILE; kind++) {
        for (const sg_field *version = sg_versions_of(kind); version->type; version++) {
            assert_described(version);
        }
    }
}

static sg_text reference_text(sg_heap *heap) {
    sg_heap_init(heap, NULL);
    sg_text text = {.heap = heap};
    write_field_reference(&text);
    return text;
}

TEST(the_manual_is_current) {
    sg_heap heap;
    sg_text text = reference_text(&heap);
    char *stored = must_allocate(text.length + 1);
    FILE *file = fopen(SEGUE_FIELD_REFERENCE, "r");
    assert_non_null(file);
    size_t length = fread(stored, 1, text.length + 1, file);
    fclose(file);
    assert_that(length == text.length && memcmp(stored, text.bytes, length) == 0,
                "%s is out of date: build the target segue_field_reference", SEGUE_FIELD_REFERENCE);
    free(stored);
    sg_text_free(&text);
}

static void parse(void *tree, const char *text, size_t length) {
    *(json_t **)tree = sg_json_load(text, length);
}

static json_t *property(const json_t *schema, const char *key) {
    return json_object_get(json_object_get(schema, "properties"), key);
}

TEST(the_schema_has_ranges_defaults_and_required_fields) {
    json_t *schema = NULL;
    assert_ok(segue_write_schema("sound", parse, &schema, NULL));
    json_t *sound = json_array_get(json_object_get(schema, "anyOf"), 0);
    double least = 0;
    double most = 0;
    double usual = 0;
    const char *required[3] = {NULL};
    assert_int_equal(
        json_unpack(property(sound, "rate"), "{sF sF sF}", "minimum", &least, "maximum", &most, "default", &usual), 0);
    assert_true(least == 0.0625 && most == 16 && usual == 1);
    assert_int_equal(json_unpack(sound, "{s[sss!]}", "required", &required[0], &required[1], &required[2]), 0);
    assert_string_equal(required[2], "variations");
    assert_true(json_is_false(json_object_get(property(sound, "loop"), "additionalProperties")));
    assert_string_equal(
        json_string_value(json_object_get(property(property(sound, "policy"), "cooldown_ms"), "x-unit")), "ms");
    json_decref(schema);
}

TEST(with_no_kind_the_schema_has_every_version_of_each) {
    json_t *schema = NULL;
    assert_ok(segue_write_schema(NULL, parse, &schema, NULL));
    assert_int_equal(json_array_size(json_object_get(schema, "anyOf")), 6);
    json_decref(schema);
    assert_status(segue_write_schema("audio-source", parse, &schema, NULL), SEGUE_BAD_ARGUMENT);
    assert_status(segue_write_schema("sound", NULL, NULL, NULL), SEGUE_BAD_ARGUMENT);
}

static int write_reference(void) {
    sg_heap heap;
    sg_text text = reference_text(&heap);
    FILE *file = fopen(SEGUE_FIELD_REFERENCE, "wb");
    bool written = file && fwrite(text.bytes, 1, text.length, file) == text.length;
    written &= file && fclose(file) == 0;
    sg_text_free(&text);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--write") == 0) {
        return write_reference();
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_has_a_label_and_help),
        cmocka_unit_test(the_manual_is_current),
        cmocka_unit_test(the_schema_has_ranges_defaults_and_required_fields),
        cmocka_unit_test(with_no_kind_the_schema_has_every_version_of_each),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
