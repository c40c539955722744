/* The forms' descriptions, against an example of each document: no field may need a text editor. */
#include "support/examples.h"
#include "support/test.h"
#include "views/forms/fields.h"

/* Takes out of `tree` all that the fields edit, and checks that only those that may be absent find nothing there. */
static void strike_out(json_t *tree, const ed_field *fields) {
    for (const ed_field *field = fields; field->type != ED_FIELD_END; field++) {
        json_t *value = ed_tree_get(tree, field->key);
        assert_that(value || field->optional || field->has_default, "no document has the field \"%s\"", field->key);
        if (field->type == ED_FIELD_GROUP) {
            strike_out(value, field->fields);
        } else if (field->is_map) {
            assert_string_equal(field->fields->key, ED_ENTRY_KEY);
            json_object_clear(value);
        } else if (*field->key == '[') {
            assert_true(field->type == ED_FIELD_NUMBER && json_is_number(value));
        } else if (field->fields) {
            for (size_t i = 0; i < json_array_size(value); i++) {
                strike_out(json_array_get(value, i), field->fields);
                strike_out(json_array_get(value, i), field->more ? field->more : &(ed_field){0});
            }
        } else if (*field->key) {
            ed_tree_set(tree, field->key, NULL);
        }
    }
}

static void assert_nothing_left(json_t *tree) {
    for (size_t i = 0; i < json_array_size(tree); i++) {
        assert_nothing_left(json_array_get(tree, i));
    }
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(tree, key, value) {
        assert_that(json_is_object(value) || json_is_array(value), "no form has the field \"%s\"", key);
        assert_nothing_left(value);
    }
}

static json_t *full_variations(void) {
    char *text = with_double_quotes(
        "[{'source': 'audio/door-1', 'when': {'a': 'x', 'b': [1, 2]}, 'weight': 2, 'gain': 2, 'semitones': 1,"
        " 'delay_ms': 1, 'begin_frame': 1, 'end_frame': 2, 'markers': [{'name': 'm', 'frame': 1}],"
        " 'curves': [{'parameter': 'b', 'target': 'pan', 'shape': 'smooth', 'points': [[0, 1]]}]}]");
    json_t *variations = json_loads(text, 0, NULL);
    free(text);
    return variations;
}

TEST(every_field_has_a_form) {
    static const struct {
        example_name example;
        ed_kind kind;
    } cases[] = {{EXAMPLE_PROFILE, ED_PROFILE},
                 {EXAMPLE_SOUND, ED_SOUND},
                 {EXAMPLE_TRACK, ED_MUSIC},
                 {EXAMPLE_CUE, ED_MUSIC},
                 {EXAMPLE_TABLE, ED_TRACKS}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        char *text = example_text(cases[i].example);
        g_autoptr(json_t) tree = json_loads(text, 0, NULL);
        if (cases[i].kind == ED_MUSIC) {
            json_object_del(tree, "priority"); /* which has no effect, and so no form */
        }
        if (cases[i].kind == ED_SOUND) {
            json_object_set_new(tree, "variations", full_variations());
        }
        free(text);
        for (const ed_page *page = ed_pages_of(&(ed_document){.kind = cases[i].kind, .draft = tree}); page->title;
             page++) {
            strike_out(tree, page->fields);
        }
        for (const char *const *key = ED_ROUTING_FIELDS; *key; key++) {
            json_object_del(tree, *key);
        }
        json_object_del(tree, "version");
        json_object_del(tree, "id");
        assert_nothing_left(tree);
    }
}

TEST(a_new_field_gets_its_control_from_the_schema_alone) {
    /* Pages are made once and never freed, so these keep them in the leak checker's sight. */
    static json_t *volatile schema;
    static const ed_page *volatile pages;
    schema = json_loads("{\"title\": \"Sound\", \"properties\": {"
                        "\"version\": {\"title\": \"Version\", \"const\": 1},"
                        "\"old\": {\"title\": \"Old\", \"type\": \"integer\", \"deprecated\": true},"
                        "\"lowpass_hz\": {\"title\": \"Low-pass\", \"description\": \"Dulls it\", \"type\": \"number\","
                        "\"minimum\": 10, \"maximum\": 20000, \"default\": 20000, \"x-unit\": \"Hz\"},"
                        "\"pick\": {\"title\": \"Pick\", \"enum\": [\"all\"], \"x-labels\": [\"All\"]}}}",
                        0, NULL);
    pages = ed_pages_from(schema);
    const ed_field *fields = pages->fields->fields;
    assert_true(fields[0].type == ED_FIELD_NUMBER && fields[0].has_default);
    assert_string_equal(fields[0].unit, "Hz");
    assert_string_equal(fields[0].help, "Dulls it (10 to 20000)");
    assert_string_equal(fields[1].options->json, "\"all\"");
    assert_int_equal(fields[0].span + fields[1].span, ED_COLUMNS);
    assert_int_equal(fields[2].type, ED_FIELD_END);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_field_has_a_form),
                                       cmocka_unit_test(a_new_field_gets_its_control_from_the_schema_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
