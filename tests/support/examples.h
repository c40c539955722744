/* A canonical example of each kind of document. Those that a content folder holds refer to one another. */
#ifndef TESTS_SUPPORT_EXAMPLES_H
#define TESTS_SUPPORT_EXAMPLES_H

#include "content/definitions.h"
#include "support/memory_files.h"

typedef enum example_name {
    EXAMPLE_CATALOG,
    EXAMPLE_PROFILE,
    EXAMPLE_SOUND,
    EXAMPLE_STINGER,
    EXAMPLE_TRACK,
    EXAMPLE_CUE,
    EXAMPLE_TABLE,
    EXAMPLE_SAVE, /* from here on, not in the folder */
    EXAMPLE_VOLUMES,
    EXAMPLE_COUNT
} example_name;

const char *example_path(example_name name);
sg_kind example_kind(example_name name);

/* Every source is mono noise of this size: two bars of the cue. */
enum { SOURCE_RATE = 8000, SOURCE_FRAMES = 8000 };

/* It validates with no error and no warning. */
memory_files *example_folder(void);

/* From malloc, as is the next. */
char *example_text(example_name name);

/* Turns each ' into ", so that JSON can be written in C without escapes. */
char *with_double_quotes(const char *text);

#endif
