/* The texts in a document that name something else. */
#ifndef SG_CONTENT_REFERENCES_H
#define SG_CONTENT_REFERENCES_H

#include "content/schema.h"

typedef struct sg_reference {
    const sg_field *field;
    const sg_location *location;
    const char **name; /* which may be null or unread */
    uint32_t *index;   /* null where none is kept */
    void *holder;      /* the struct that it is a member of */
} sg_reference;

typedef void (*sg_reference_fn)(void *user, const sg_reference *reference);

/* In the order of the document. `report` is for the locations. */
void sg_each_reference(sg_document *document, sg_report *report, sg_reference_fn each, void *user);

/* A list whose items begin with their names. */
typedef struct sg_name_list {
    const char *noun;
    const char *owner;
    const void *items;
    uint32_t count;
    size_t item_size;
} sg_name_list;

#define SG_NAME_LIST(noun, owner, items, count) ((sg_name_list){noun, owner, items, count, sizeof *(items)})

/* Says that the list lacks that name, and which it has. */
void sg_report_unknown_name(const sg_location *location, const char *unknown, sg_name_list names);

/* Fills in the indexes of what a document names within itself, which for a profile is all. A name that is unknown is
 * left unread. */
void sg_resolve_within(sg_document *document, sg_report *report);

#endif
