/* Finds the known name that a misspelt one was meant to be. */
#ifndef SG_CONTENT_NEAREST_H
#define SG_CONTENT_NEAREST_H

#include <stddef.h>

typedef struct sg_nearest {
    const char *misspelt;
    size_t length;
    const char *best; /* null until a name that is near enough has been offered */
    size_t to_beat;   /* the edits that lead to `best`, or one more than are allowed */
} sg_nearest;

sg_nearest sg_nearest_to(const char *misspelt);

/* Of equally near names, the first that was offered stays. */
void sg_nearest_offer(sg_nearest *nearest, const char *name);

#endif
