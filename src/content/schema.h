/* The table of fields: the one description of the documents. Its rows are in fields/, a file for each kind.
 *
 * Five walks go over it, and each has a case for every type: read.c (to a struct), write.c (canonical text), defaults.c
 * (absent fields filled in), references.c (what texts name) and json_schema.c, whose output gives the editor its forms.
 * A new field needs none of them changed. A new shape of value is a type with those five cases; a value
 * with several shapes is an SG_FIELD_EITHER, and sg_variant_of alone tells them apart. */
#ifndef SG_CONTENT_SCHEMA_H
#define SG_CONTENT_SCHEMA_H

#include "content/spelling.h"

#include <jansson.h>
#include <string.h>

/* A value that is missing or wrong is reported once and then left *unread*, which every later check passes over. */
typedef enum sg_field_type {
    SG_FIELD_END,     /* closes an array of fields */
    SG_FIELD_VERSION, /* `least`, kept in the document */
    SG_FIELD_FLAG,    /* bool */
    SG_FIELD_WHOLE,   /* uint32_t, and one of `choices` if it has any; null and unread are SG_NONE */
    SG_FIELD_FRAME,   /* uint64_t; unread is SG_NEVER */
    SG_FIELD_REAL,    /* double; unread is NaN */
    SG_FIELD_CHOICE,  /* an enum, written as the name of one of `choices`; unread is SG_NONE */
    SG_FIELD_TEXT,    /* const char *; unread is empty */
    SG_FIELD_RECORD,  /* a struct with these `fields` */
    SG_FIELD_PAIR,    /* a struct of the two numbers in `fields`, written as a list */
    SG_FIELD_LIST,    /* a pointer to items, each of which is `fields[0]`; one that is incomplete has an unread item */
    SG_FIELD_MAP,     /* the same, written as an object: an item has its key as `fields[0]`, its value as `fields[1]` */

    /* One of the *variants* in `fields`. Records are known by having their `key`, and null is all zero; or
     * they are *tagged*: each begins with a choice of its own `key` alone. Any other
     * variants are two, known by their shapes: a number or a pair, and then a text or a list of texts. */
    SG_FIELD_EITHER
} sg_field_type;

/* What a text names. */
typedef enum sg_name_kind {
    SG_NAMES_NOTHING,
    SG_NAMES_PARENT, /* a bus of the same profile */
    SG_NAMES_SECTION,
    SG_NAMES_STATE,
    SG_NAMES_STINGER,
    SG_NAMES_LAYOUT,
    SG_NAMES_BUS,
    SG_NAMES_GROUP,
    SG_NAMES_PARAMETER,
    SG_NAMES_CONDITION,    /* a parameter too, as the key of an sg_condition_def */
    SG_NAMES_CURVE_TARGET, /* what an sg_curve_def changes: one of `offers` */
    SG_NAMES_ITSELF,
    SG_NAMES_RESOURCE
} sg_name_kind;

/* Whether what is named lies in the same document, and not in the profile or the catalog. */
static inline bool sg_is_named_within(sg_name_kind kind) {
    return kind == SG_NAMES_PARENT || kind == SG_NAMES_SECTION || kind == SG_NAMES_STATE || kind == SG_NAMES_STINGER ||
           kind == SG_NAMES_LAYOUT;
}

typedef struct sg_choice {
    const char *name; /* null closes an array of choices */
    uint32_t value;
    const char *label;
} sg_choice;

/* Works out a default from a document and the object that lacks the field, both as they were written, so either may be
 * wrong in any way. Returns a new reference, or null when there is no memory. */
typedef json_t *(*sg_derive_fn)(const json_t *document, const json_t *record);

typedef struct sg_field {
    const char *key;

    /* Where it is kept, from the start of the record or item that holds it. */
    size_t offset;
    size_t index_offset; /* of where the named item's index goes; 0 for nowhere */
    size_t count_offset;
    size_t item_size;
    size_t
        bare_offset; /* of a bool: a list was written as its one item, or a record as its first field; 0 forbids that */

    /* What it may be. */
    sg_field_type type;
    sg_spelling spelling;
    sg_name_kind names;
    sg_kind kind; /* of the resource that it names */
    double least; /* a number's range, or a list's length */
    double most;
    const sg_choice *choices;
    const sg_choice *offers;
    const struct sg_field *fields;
    const char *null_label; /* what null means, where it is allowed */

    /* What it is when absent; see fields/rows.h. */
    const char *default_json;
    sg_derive_fn derive;
    const char *preferred;
    double unset;
    const char *default_words;

    /* How it is shown. */
    const char *label;
    const char *help;
    const char *unit;
    const char *view;         /* what an editor can show it as, where its type does not say; see docs/content.md */
    const char *const *pages; /* of a document's form, up to a null; without them it has one page */
    uint32_t page;            /* which of them a field of the document is on */

    bool or_sound;    /* a text that may name a sound too, beside its `kind` */
    bool unique;      /* a list whose items begin with a text that no two share */
    bool indivisible; /* a record that is unread altogether if any of its fields is */
    bool ignored;     /* accepted, but it has no effect and is not shown */
} sg_field;

/* A record for each version of that kind of document, in order, with offsets into sg_document. */
const sg_field *sg_versions_of(sg_kind kind);

/* The record for this document's version. */
const sg_field *sg_schema_of(const sg_document *document);

/* The record of the version that an object states, or else of the one that it looks like; null for an unknown one. */
const sg_field *sg_version_of(sg_kind kind, json_t *object);

/* Null if none of the fields has that key. */
const sg_field *sg_field_named(const sg_field *fields, const char *key);

/* The field whose key `key` is most likely a misspelling of, or null. */
const sg_field *sg_field_nearest(const sg_field *fields, const char *key);

/* The variant whose shape the value has, or whose key it has or else nearly has; or null. */
const sg_field *sg_variant_of(const sg_field *variants, json_t *value);

static inline bool sg_are_tagged(const sg_field *variants) {
    return variants->type == SG_FIELD_RECORD && variants->fields->type == SG_FIELD_CHOICE;
}

/* The variant that the struct of an SG_FIELD_EITHER holds, or null. */
const sg_field *sg_variant_held(const sg_field *either, const void *value);

/* Null if no choice of the field has that value. */
const sg_choice *sg_choice_of(const sg_field *field, double value);

/* Whether the value is written in the field's short form; see `bare_offset`. */
static inline bool sg_is_bare(const sg_field *field, const json_t *value) {
    return field->bare_offset && json_is_string(value);
}

static inline bool sg_is_optional(const sg_field *field) {
    return field->default_json || field->default_words;
}

#define SG_UNREAD ""

/* False for null too. */
static inline bool sg_is_read(const char *text) {
    return text && *text;
}

/* The value of that type which lies at `offset`. */
#define SG_MEMBER(type, base, offset) (*(type *)(void *)((char *)(base) + (offset)))

/* Copied as bytes, since each list's pointer has a type of its own. */
static inline char *sg_items_of(const sg_field *list, const void *base) {
    char *items = NULL;
    memcpy(&items, (const char *)base + list->offset, sizeof items);
    return items;
}

#endif
