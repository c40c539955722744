/* Forms from the documents' JSON Schema, so that a new field needs no code here. A document's plain fields share a
 * card, and each of its objects and lists has its own. What is made lasts as long as the program, as the schema does.
 */
#include "views/forms/fields.h"

const char *const ED_ROUTING_FIELDS[] = {"bus", "sends", "lowpass_hz", "highpass_hz", NULL};

static const char *text_of(const json_t *schema, const char *keyword) {
    return json_string_value(json_object_get(schema, keyword));
}

static bool is(const json_t *schema, const char *keyword, const char *text) {
    return g_strcmp0(text_of(schema, keyword), text) == 0;
}

static GArray *new_fields(void) {
    return g_array_new(TRUE, TRUE, sizeof(ed_field));
}

static ed_field_type type_of(const json_t *schema) {
    static const struct {
        const char *keyword, *text; /* a null text stands for any value */
        ed_field_type type;
    } signs[] = {{"x-view", "words", ED_FIELD_WORDS},    {"x-view", "condition", ED_FIELD_CONDITION},
                 {"propertyNames", NULL, ED_FIELD_LIST}, {"x-labels", NULL, ED_FIELD_CHOICE},
                 {"x-view", "gain", ED_FIELD_GAIN},      {"x-view", "rate", ED_FIELD_RATE},
                 {"x-view", "fraction", ED_FIELD_TEMPO}, {"x-view", "curve", ED_FIELD_CURVE},
                 {"x-view", "tabs", ED_FIELD_SHOWN},     {"x-unit", "frames", ED_FIELD_FRAMES},
                 {"x-names", NULL, ED_FIELD_CHOICE},     {"x-resource", NULL, ED_FIELD_CHOICE},
                 {"pattern", NULL, ED_FIELD_TEXT},       {"properties", NULL, ED_FIELD_GROUP},
                 {"items", NULL, ED_FIELD_LIST},         {"type", "boolean", ED_FIELD_SWITCH}};
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
        if (signs[i].text ? is(schema, signs[i].keyword, signs[i].text) : !!json_object_get(schema, signs[i].keyword)) {
            return signs[i].type;
        }
    }
    bool is_share = is(schema, "type", "number") && ed_tree_number(schema, "minimum") == 0 &&
                    ed_tree_number(schema, "maximum") == 1;
    return is_share ? ED_FIELD_SHARE : ED_FIELD_NUMBER;
}

/* The fewest columns in which it can be read. */
static int least_span(const ed_field *field) {
    static const int spans[] = {
        [ED_FIELD_TEXT] = 3,   [ED_FIELD_NUMBER] = 2, [ED_FIELD_SHARE] = 6,     [ED_FIELD_GAIN] = 6,
        [ED_FIELD_RATE] = 6,   [ED_FIELD_FRAMES] = 5, [ED_FIELD_TEMPO] = 3,     [ED_FIELD_SWITCH] = 2,
        [ED_FIELD_CHOICE] = 3, [ED_FIELD_WORDS] = 4,  [ED_FIELD_CONDITION] = 6, [ED_FIELD_CURVE] = 4};
    return ed_field_is_card(field->type) ? ED_COLUMNS : spans[field->type] + (field->resources != 0);
}

/* Breaks the fields into lines, and shares each line's spare columns out among its fields, from the last. */
static const ed_field *fill_lines(GArray *array) {
    ed_field *fields = (ed_field *)(void *)g_array_free(array, FALSE);
    for (ed_field *first = fields, *end = fields; first->type != ED_FIELD_END; first = end) {
        int spare = ED_COLUMNS;
        for (; end->type != ED_FIELD_END && end->span <= spare; end++) {
            spare -= end->span;
        }
        for (ed_field *field = end; spare > 0;) {
            field = field > first ? field - 1 : end - 1;
            spare -= field->span > 0;
            field->span += field->span > 0;
        }
    }
    return fields;
}

/* Takes the value. */
static void add_option(GArray *options, const char *label, json_t *value) {
    if (label) {
        g_array_append_vals(options, &(ed_option){label, json_dumps(value, JSON_ENCODE_ANY)}, 1);
    }
    json_decref(value);
}

/* An object with the least that its variant needs. */
static json_t *seed_of(const json_t *variant) {
    json_t *seed = json_object();
    for (size_t i = 0; i < ed_tree_count(variant, "required"); i++) {
        const char *key = json_string_value(json_array_get(json_object_get(variant, "required"), i));
        const json_t *property = json_object_get(json_object_get(variant, "properties"), key);
        json_t *value = ed_tree_get(property, json_object_get(property, "enum") ? "enum[0]" : "examples[0]");
        value = value ? value : json_object_get(property, "minimum");
        json_object_set_new(seed, key, value ? json_incref(value) : json_string(""));
    }
    return seed;
}

static const ed_option *options_of(const json_t *schema) {
    GArray *options = g_array_new(TRUE, TRUE, sizeof(ed_option));
    add_option(options, text_of(schema, "x-null"), json_null());
    add_option(options, text_of(schema, "x-any") ? "Any" : NULL, json_incref(json_object_get(schema, "x-any")));
    const json_t *values = json_object_get(schema, json_object_get(schema, "enum") ? "enum" : "examples");
    for (size_t i = 0; i < ed_tree_count(schema, "x-labels"); i++) {
        add_option(options, json_string_value(json_array_get(json_object_get(schema, "x-labels"), i)),
                   json_incref(json_array_get(values, i)));
    }
    for (size_t i = 0; i < ed_tree_count(schema, "anyOf"); i++) {
        const json_t *variant = json_array_get(json_object_get(schema, "anyOf"), i);
        add_option(options, text_of(variant, "title"), seed_of(variant));
    }
    return (const ed_option *)(void *)g_array_free(options, FALSE);
}

/* Names are of a few letters only; other texts take whatever their pattern does not rule out. */
static bool is_prose(const json_t *schema) {
    return g_str_has_prefix(ed_tree_text(schema, "pattern"), "^[^");
}

static const char *help_of(const json_t *schema, ed_field_type type) {
    enum { WORTH_STATING = 10000000 };
    const char *help = text_of(schema, "description");
    double most = ed_tree_number(schema, "maximum");
    if (help && most > 0 && most < WORTH_STATING) {
        return g_strdup_printf("%s (%.7g to %.7g)", help, ed_tree_number(schema, "minimum"), most);
    }
    if (help && type == ED_FIELD_TEXT && !is_prose(schema)) {
        return g_strconcat(help, " (lower-case letters, digits and hyphens)", NULL);
    }
    return help;
}

static const ed_field *cards_of(json_t *object, int page);
static GArray *cells_of(json_t *schema);

static const char *singular(const char *plural) {
    return g_strndup(plural, strlen(plural) - (g_str_has_suffix(plural, "s") ? 1 : 0));
}

static unsigned mask_of(const char *kind) {
    return kind ? 1U << ed_kind_named(kind) : 0;
}

/* A row would be very tall with lists of its own that it may not need, so it is folded from the first of those. */
static void describe_rows(ed_field *list, json_t *schema) {
    GArray *cells = cells_of(list->is_map ? schema : json_object_get(schema, "items"));
    const ed_field *cell = (ed_field *)(void *)cells->data;
    guint shown = 0;
    while (shown < cells->len && !(shown > 0 && cell[shown].type == ED_FIELD_LIST && cell[shown].has_default)) {
        shown++;
    }
    if (shown < cells->len) {
        list->more = fill_lines(g_array_append_vals(new_fields(), cell + shown, cells->len - shown));
    }
    list->fields = fill_lines(g_array_set_size(cells, shown));
}

static ed_field field_of(json_t *schema, const char *key) {
    json_t *keys = json_object_get(schema, "propertyNames");
    json_t *items = json_object_get(schema, "items");
    ed_field field = {.type = type_of(schema),
                      .key = key,
                      .label = text_of(schema, "title"),
                      .help = help_of(schema, type_of(schema)),
                      .unit = text_of(schema, "x-unit"),
                      .otherwise = text_of(schema, "x-default"),
                      .has_default = json_object_get(schema, "default") || text_of(schema, "x-default"),
                      .resources = mask_of(text_of(schema, "x-resource")) | mask_of(text_of(schema, "x-or-resource")),
                      .is_map = keys != NULL,
                      .prose = is_prose(schema) || is(schema, "x-view", "words") || is(schema, "x-view", "condition"),
                      .playable = is(schema, "x-view", "tracks"),
                      .options = options_of(schema),
                      .names = text_of(schema, "x-names"),
                      .item = keys ? singular(ed_tree_text(schema, "title")) : text_of(items, "title"),
                      .least = (size_t)ed_tree_number(schema, "minItems"),
                      .most = (size_t)ed_tree_number(schema, keys ? "maxProperties" : "maxItems")};
    if (field.type == ED_FIELD_SHOWN) {
        field.fields = cards_of(items, -1);
    } else if (field.type == ED_FIELD_LIST) {
        describe_rows(&field, schema);
    } else if (field.type == ED_FIELD_GROUP) {
        field.fields = fill_lines(cells_of(schema));
    }
    field.span = least_span(&field);
    return field;
}

static bool is_shown(const char *key, const json_t *schema) {
    return strcmp(key, "version") != 0 && strcmp(key, "id") != 0 && !json_object_get(schema, "deprecated");
}

/* The fields of an object take their places among those around it. */
static void add_cells(GArray *cells, json_t *schema, const char *path) {
    if (type_of(schema) != ED_FIELD_GROUP) {
        ed_field field = field_of(schema, path);
        g_array_append_val(cells, field);
        return;
    }
    const char *key = NULL;
    json_t *property = NULL;
    guint first = cells->len;
    json_object_foreach(json_object_get(schema, "properties"), key, property) {
        if (is_shown(key, property)) {
            add_cells(cells, property, *path ? ed_path_join(path, key) : key);
        }
    }
    /* An object that may be absent altogether says what holds then. */
    for (guint i = first; i < cells->len && *path && text_of(schema, "x-default"); i++) {
        g_array_index(cells, ed_field, i).has_default = true;
        g_array_index(cells, ed_field, i).otherwise = text_of(schema, "x-default");
    }
}

static void add_optional_cell(GArray *cells, json_t *schema, const char *key, int span) {
    for (guint i = 0; i < cells->len; i++) {
        if (strcmp(g_array_index(cells, ed_field, i).key, key) == 0) {
            return;
        }
    }
    ed_field field = field_of(schema, key);
    field.optional = true;
    field.span = span < 0 ? field.span : span;
    g_array_append_val(cells, field);
}

/* Variants that are told by their "type" share little, so each has a form of its own. */
static void add_typed_variant(GArray *cells, json_t *variant) {
    GArray *own = new_fields();
    const char *key = NULL;
    json_t *property = NULL;
    json_object_foreach(json_object_get(variant, "properties"), key, property) {
        if (strcmp(key, "type") != 0 && is_shown(key, property)) {
            add_cells(own, property, key);
        }
    }
    ed_field field = {.type = ED_FIELD_VARIANT,
                      .span = ED_COLUMNS,
                      .key = "",
                      .item = ed_tree_text(variant, "properties.type.enum[0]"),
                      .fields = fill_lines(own)};
    g_array_append_val(cells, field);
}

/* A value with several variants: a choice of variant, beside it the field by which each is known, and then their
 * others. */
static void add_variants(GArray *cells, json_t *schema) {
    enum { CHOICE_SPAN = 3 };
    const json_t *variants = json_object_get(schema, "anyOf");
    ed_field choice = {
        .type = ED_FIELD_CHOICE, .span = CHOICE_SPAN, .key = "", .label = "Kind", .options = options_of(schema)};
    g_array_append_val(cells, choice);
    if (ed_tree_get(variants, "[0].properties.type")) {
        for (size_t i = 0; i < json_array_size(variants); i++) {
            add_typed_variant(cells, json_array_get(variants, i));
        }
        return;
    }
    for (size_t i = 0; i < json_array_size(variants); i++) {
        const char *key = ed_tree_text(json_array_get(variants, i), "required[0]");
        json_t *property = json_object_get(json_object_get(json_array_get(variants, i), "properties"), key);
        if (property) {
            add_optional_cell(cells, property, key, i == 0 ? ED_COLUMNS - CHOICE_SPAN : 0);
        }
    }
    for (size_t i = 0; i < json_array_size(variants); i++) {
        const char *key = NULL;
        json_t *property = NULL;
        json_object_foreach(json_object_get(json_array_get(variants, i), "properties"), key, property) {
            add_optional_cell(cells, property, key, -1);
        }
    }
}

static GArray *cells_of(json_t *schema) {
    GArray *cells = new_fields();
    if (json_object_get(schema, "propertyNames")) {
        add_cells(cells, json_object_get(schema, "propertyNames"), ED_ENTRY_KEY);
        add_cells(cells, json_object_get(schema, "additionalProperties"), "");
    } else if (ed_tree_count(schema, "items") == 2) {
        add_cells(cells, ed_tree_get(schema, "items[0]"), "[0]");
        add_cells(cells, ed_tree_get(schema, "items[1]"), "[1]");
    } else if (json_object_get(schema, "anyOf")) {
        add_variants(cells, schema);
    } else {
        add_cells(cells, schema, "");
    }
    /* A switch named "enabled" governs the fields after it. */
    for (guint i = 1; i < cells->len && strcmp(g_array_index(cells, ed_field, 0).key, "enabled") == 0; i++) {
        g_array_index(cells, ed_field, i).enabled_by = "enabled";
    }
    return cells;
}

/* The cards of one page of a document; or with `page` -1 those of an item, whose objects count as plain fields. */
static const ed_field *cards_of(json_t *object, int page) {
    GArray *cards = new_fields();
    GArray *plain = new_fields();
    guint plain_index = 0;
    const char *key = NULL;
    json_t *property = NULL;
    json_object_foreach(json_object_get(object, "properties"), key, property) {
        ed_field_type type = type_of(property);
        if (!is_shown(key, property) || (int)ed_tree_number(property, "x-page") != MAX(page, 0)) {
            continue;
        }
        if (!ed_field_is_card(type) || (type == ED_FIELD_GROUP && page < 0)) {
            plain_index = plain->len == 0 ? cards->len : plain_index;
            add_cells(plain, property, key);
        } else {
            ed_field card = field_of(property, key);
            g_array_append_val(cards, card);
        }
    }
    if (plain->len > 0) {
        ed_field card = {.type = ED_FIELD_GROUP, .span = ED_COLUMNS, .key = "", .fields = fill_lines(plain)};
        g_array_insert_val(cards, plain_index, card);
    } else {
        g_array_unref(plain);
    }
    return fill_lines(cards);
}

const ed_page *ed_pages_from(json_t *schema) {
    const json_t *titles = json_object_get(schema, "x-pages");
    size_t count = MAX(json_array_size(titles), 1);
    ed_page *pages = g_new0(ed_page, count + 1);
    for (size_t i = 0; i < count; i++) {
        const char *title = titles ? json_string_value(json_array_get(titles, i)) : text_of(schema, "title");
        pages[i] = (ed_page){title, cards_of(schema, (int)i)};
    }
    return pages;
}

static void parse_schema(void *schema, const char *text, size_t length) {
    *(json_t **)schema = json_loadb(text, length, JSON_DECODE_INT_AS_REAL, NULL);
}

const ed_page *ed_pages_of(const ed_document *document) {
    static json_t *schemas[ED_KIND_COUNT];
    static const ed_page *pages[ED_KIND_COUNT][2];
    if (!document || !document->draft) {
        return NULL;
    }
    ed_kind kind = document->kind;
    size_t version = ed_document_is_cue(document);
    if (!schemas[kind]) {
        segue_write_schema(ed_kind_name(kind), parse_schema, &schemas[kind], NULL);
    }
    if (schemas[kind] && !pages[kind][version]) {
        json_t *schema = json_array_get(json_object_get(schemas[kind], "anyOf"), version);
        for (const char *const *key = ED_ROUTING_FIELDS; *key; key++) {
            json_object_del(json_object_get(schema, "properties"), *key);
        }
        pages[kind][version] = ed_pages_from(schema);
    }
    return pages[kind][version];
}
