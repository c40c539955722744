#include "content/nearest.h"

#include "base/numbers.h"
#include "content/definitions.h"
#include "content/spelling.h"

#include <string.h>

enum { MOST_EDITS = 4, LETTERS_PER_EDIT = 4 };

sg_nearest sg_nearest_to(const char *misspelt) {
    size_t length = strlen(misspelt);
    size_t allowed = SG_MIN(1 + length / LETTERS_PER_EDIT, (size_t)MOST_EDITS);
    return (sg_nearest){.misspelt = misspelt, .length = length, .to_beat = allowed + 1};
}

static bool alike(char a, char b) {
    return sg_lower(a) == sg_lower(b);
}

/* The letters to insert, drop, change or swap to turn `a` into `b`, which is no longer than a name.
 * Gives up with `limit` as soon as it cannot be fewer. */
static size_t count_edits(const char *a, size_t a_length, const char *b, size_t b_length, size_t limit) {
    unsigned char rows[3][SG_MAX_NAME + 1];
    for (size_t j = 0; j <= b_length; j++) {
        rows[0][j] = (unsigned char)j;
    }
    for (size_t i = 1; i <= a_length; i++) {
        unsigned char *row = rows[i % 3];
        const unsigned char *above = rows[(i + 2) % 3];
        const unsigned char *two_above = rows[(i + 1) % 3];
        unsigned char least = row[0] = (unsigned char)i;
        for (size_t j = 1; j <= b_length; j++) {
            int edits = SG_MIN(above[j], row[j - 1]) + 1;
            int changing = above[j - 1] + !alike(a[i - 1], b[j - 1]);
            edits = SG_MIN(edits, changing);
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1])) {
                edits = SG_MIN(edits, two_above[j - 2] + 1);
            }
            row[j] = (unsigned char)edits;
            least = SG_MIN(least, row[j]);
        }
        if (least >= limit) {
            return limit;
        }
    }
    return rows[a_length % 3][b_length];
}

void sg_nearest_offer(sg_nearest *nearest, const char *name) {
    size_t length = strlen(name);
    size_t shorter = SG_MIN(length, nearest->length);
    if (shorter == 0 || length > SG_MAX_NAME || SG_MAX(length, nearest->length) - shorter >= nearest->to_beat) {
        return;
    }
    size_t shared = 0;
    while (shared < shorter && name[shared] == nearest->misspelt[shared]) {
        shared++;
    }
    size_t edits = count_edits(nearest->misspelt + shared, nearest->length - shared, name + shared, length - shared,
                               nearest->to_beat);
    if (edits < nearest->to_beat) {
        nearest->best = name;
        nearest->to_beat = edits;
    }
}
