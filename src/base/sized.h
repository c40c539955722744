/* Copies the structs that begin with their size, which an older or newer program may know as shorter or longer. */
#ifndef SG_BASE_SIZED_H
#define SG_BASE_SIZED_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* Copies the fields that both structs have. False if either has no size: it came from no defaults function. */
static inline bool sg_copy_sized(void *to, const void *from) {
    size_t to_size = *(const size_t *)to;
    size_t from_size = *(const size_t *)from;
    size_t shared = to_size < from_size ? to_size : from_size;
    if (shared <= sizeof(size_t)) {
        return false;
    }
    memcpy((size_t *)to + 1, (const size_t *)from + 1, shared - sizeof(size_t));
    return true;
}

/* Lays the caller's struct, if there is one, over our defaults. */
#define SG_TAKE_SIZED(ours, theirs) ((void)sizeof((ours) == (theirs)), sg_take_sized(ours, theirs))

static inline bool sg_take_sized(void *ours, const void *theirs) {
    return !theirs || sg_copy_sized(ours, theirs);
}

/* Hands our result to the caller's struct. */
#define SG_GIVE_SIZED(theirs, ours) ((void)sizeof((ours) == (theirs)), sg_give_sized(theirs, ours))

static inline bool sg_give_sized(void *theirs, const void *ours) {
    return theirs && sg_copy_sized(theirs, ours);
}

#endif
