/* How the table of fields is written. A row is an sg_field, made of these parts:
 *
 *     {WHOLE("cooldown_ms", policy.cooldown_ms, 0, 600000), DEFAULT(0), .unit = "ms",
 *         ABOUT("Cooldown", "How long one owner must wait to play it again")},
 *
 * The first gives the type, the key, the member of the struct that OF stands for at that point, and the range. A row
 * with no kind of default is required. Rows are written to files, and shown, in their order. */
#ifndef SG_CONTENT_FIELDS_ROWS_H
#define SG_CONTENT_FIELDS_ROWS_H

#include "content/schema.h"

/* Types. */
#define FIELD(key_, type_, member) .key = (key_), .type = SG_FIELD_##type_, .offset = offsetof(OF, member)
#define RANGE(least_, most_) .least = (least_), .most = (most_)
#define FLAG(key, member) FIELD(key, FLAG, member)
#define WHOLE(key, member, least, most) FIELD(key, WHOLE, member), RANGE(least, most)
#define FRAME(key, member) FIELD(key, FRAME, member), RANGE(0, (double)SG_LAST_FRAME), .unit = "frames"
#define REAL(key, member, least, most) FIELD(key, REAL, member), RANGE(least, most)
#define CHOICE(key, member, ...) FIELD(key, CHOICE, member), CHOICES(__VA_ARGS__)
#define TEXT(key, member, rule) FIELD(key, TEXT, member), .spelling = SG_SPELL_##rule
#define GROUP(key_, ...) .key = (key_), .type = SG_FIELD_RECORD, FIELDS(__VA_ARGS__)
#define MANY(key, type, member, count, least, most)                                                                    \
    FIELD(key, type, member), .count_offset = offsetof(OF, count), .item_size = sizeof *((OF *)0)->member,             \
                              RANGE(least, most)
#define LIST(key, member, count, least, most) MANY(key, LIST, member, count, least, most)

/* `rows` are two, of the items' struct: the text that is the key, and the value. */
#define MAP(key, member, count, most, rows) MANY(key, MAP, member, count, 0, most), .fields = (rows), DEFAULT({})
#define PAIR(...) .type = SG_FIELD_PAIR, FIELDS(__VA_ARGS__)
#define EITHER(...) .type = SG_FIELD_EITHER, FIELDS(__VA_ARGS__)

/* A bare text may stand for a list of that one text, or for a record with that as its first field. */
#define OR_ONE(is_bare) .bare_offset = offsetof(OF, is_bare)

#define FIELDS(...) .fields = ((const sg_field[]){__VA_ARGS__, {0}})
#define CHOICES(...) .choices = ((const sg_choice[]){__VA_ARGS__, {0}})
#define ITEMS(label_, rows) FIELDS({.type = SG_FIELD_RECORD, .fields = (rows), .label = (label_)})

/* One version of a document. `key` tells it from the others where "version" itself is missing. */
#define DOCUMENT(key, number, ...) GROUP(key, {VERSION(number)}, __VA_ARGS__), .offset = offsetof(sg_document, catalog)
#define VERSION(number)                                                                                                \
    .key = "version", .type = SG_FIELD_VERSION, RANGE(number, number), ABOUT("Version", "Its format")

/* What a text names. */
#define NAMING(what, index) .names = SG_NAMES_##what, .index_offset = offsetof(OF, index)
#define RESOURCE(kind_) .names = SG_NAMES_RESOURCE, .kind = SG_KIND_##kind_

/* Defaults: a JSON value; one that follows from the rest of the document; no value, which the struct holds as `unset`;
 * and the name of a bus or group, which holds where the profile has it. `words` are for the manual and the editor. */
#define DEFAULT(...) .default_json = #__VA_ARGS__
#define DERIVED(function, words) .derive = (function), .default_words = (words)
#define UNSET(value, words) .unset = (double)(value), .default_words = (words)
#define PREFER(name, other) .preferred = (name), .default_words = name ", or else " other

/* For people. */
#define ABOUT(label_, help_) .label = (label_), .help = (help_)
#define OR_NULL(label) .null_label = (label)
#define PAGES(...) .pages = ((const char *const[]){__VA_ARGS__, NULL})

/* Rows that several kinds of document have. */
#define OWN_ID TEXT("id", id, ID), .names = SG_NAMES_ITSELF, ABOUT("ID", "Its ID in the catalog")
#define GAIN(help) REAL("gain", gain, 0, SG_MAX_GAIN), DEFAULT(1), .view = "gain", ABOUT("Gain", help)
#define OWN_GAIN GAIN("0 is silence, and 1 the file’s own level")
#define BUS(name)                                                                                                      \
    TEXT("bus", bus, LABEL), NAMING(BUS, bus_index), PREFER(name, "the root"), ABOUT("Bus", "The bus that it plays on")
#define CURVES(rows, help)                                                                                             \
    LIST("curves", curves, curve_count, 0, SG_MAX_CURVES), ITEMS("Curve", rows), DEFAULT([]), ABOUT("Curves", help)

/* clang-format off */
#define PACKED_QUALITY                                                                                                 \
    CHOICE("quality", quality, {"standard", SG_QUALITY_STANDARD, "Standard"}, {"high", SG_QUALITY_HIGH, "High"},       \
           {"lossless", SG_QUALITY_LOSSLESS, "Lossless"}), DEFAULT("standard"),                                        \
    ABOUT("Quality when packed", "How much of its audio an encoded package keeps")
#define LOOP LOOP_OF(LOOP_ROWS)
#define LOOP_OF(...)                                                                                                   \
    GROUP("loop", __VA_ARGS__), .indivisible = true, DEFAULT({}),                                                      \
    ABOUT("Loop", "The part that repeats. What comes before it is heard once")
#define LOOP_ROWS                                                                                                      \
        {FLAG("enabled", loop.enabled), DEFAULT(false),                                                                \
            ABOUT("On", "Whether it repeats")},                                                                        \
        {FRAME("begin_frame", loop.begin_frame), DEFAULT(0),                                                           \
            ABOUT("Begin", "The loop’s first frame")},                                                                 \
        {FRAME("end_frame", loop.end_frame), UNSET(SG_NO_END_FRAME, "the source’s end"),                               \
            ABOUT("End", "The first frame after the loop")}
/* clang-format on */

/* For a derived default: a new reference to a member, or JSON's null where there is none. */
static inline json_t *member_or_null(const json_t *object, const char *key) {
    json_t *member = json_object_get(object, key);
    return member ? json_incref(member) : json_null();
}

static inline json_t *first_name(const json_t *list) {
    return member_or_null(json_array_get(list, 0), "name");
}

#endif
