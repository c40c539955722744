/* The description that a form is built from. descriptions.c makes it from the runtime's table of fields. */
#ifndef EDITOR_VIEWS_FORMS_FIELDS_H
#define EDITOR_VIEWS_FORMS_FIELDS_H

#include "model/document.h"

enum { ED_COLUMNS = 12 };

typedef enum ed_field_type {
    ED_FIELD_END,     /* ends an array of fields */
    ED_FIELD_GROUP,   /* a card of `fields` */
    ED_FIELD_SHOWN,   /* the `fields` of a list's item that the tabs show: a section or layout */
    ED_FIELD_VARIANT, /* the `fields` of an item whose "type" is `item` */
    ED_FIELD_LIST,    /* a card with a row of `fields` for each item, or for each entry of a map */
    ED_FIELD_TEXT,
    ED_FIELD_NUMBER,
    ED_FIELD_SHARE,  /* 0 to 1 */
    ED_FIELD_GAIN,   /* also in decibels */
    ED_FIELD_RATE,   /* also in semitones */
    ED_FIELD_FRAMES, /* also in seconds */
    ED_FIELD_TEMPO,
    ED_FIELD_WORDS,
    ED_FIELD_CONDITION,
    ED_FIELD_SWITCH,
    ED_FIELD_CHOICE, /* of `options`, then of `names` or `resources` */
    ED_FIELD_CURVE   /* a list of points to drag */
} ed_field_type;

/* Whether it holds other fields, and so takes a whole line. */
static inline bool ed_field_is_card(ed_field_type type) {
    return type == ED_FIELD_GROUP || type == ED_FIELD_SHOWN || type == ED_FIELD_VARIANT || type == ED_FIELD_LIST;
}

typedef struct ed_option {
    const char *label; /* null ends an array of options */
    const char *json;  /* the value; an object stands for every object that has its first key, or its "type" */
} ed_option;

typedef struct ed_field {
    ed_field_type type;
    int span; /* of ED_COLUMNS; 0 takes the place of the field before, for documents that have only one of them */
    const char *key; /* its path within the group or item; "" is that itself */
    const char *label;
    const char *help;
    const char *unit;
    const char *otherwise;  /* what holds while it is absent, in words */
    const char *enabled_by; /* the key of a switch beside it */
    unsigned resources;     /* a mask of the kinds whose IDs can be chosen */
    bool has_default;       /* so it can be cleared */
    bool optional;          /* hidden where the document lacks it */
    bool prose;             /* takes spaces, so the space bar does not play */
    bool playable;          /* its items are tracks, each with a button */
    bool is_map;
    const ed_option *options;
    const char *names; /* a list, of the document or else of the profile, whose names can be chosen */
    const struct ed_field *fields;
    const struct ed_field *more; /* of a list's row: those that are folded away until they are asked for */
    const char *item;            /* what a list's button adds */
    size_t least, most;
} ed_field;

typedef struct ed_page {
    const char *title; /* null ends an array of pages */
    const ed_field *fields;
} ed_page;

/* The form for the JSON Schema of one version of a document. It points into the schema, and is never freed. */
const ed_page *ed_pages_from(json_t *schema);

/* Those of sounds and music that the board of routing has, in place of the form. It ends with null. */
extern const char *const ED_ROUTING_FIELDS[];

/* Null for a document that has no form. */
const ed_page *ed_pages_of(const ed_document *document);

#endif
