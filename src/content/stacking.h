/* What several packages come to when later ones are laid over earlier ones. */
#ifndef SG_CONTENT_STACKING_H
#define SG_CONTENT_STACKING_H

#include "base/numbers.h"
#include "base/text.h"
#include "segue/files.h"

typedef struct sg_package {
    segue_files files;
    const char *name; /* for messages */
} sg_package;

/* The earliest comes first. */
typedef struct sg_stack {
    const sg_package *const *packages;
    uint32_t count;
} sg_stack;

/* Appends one catalog, with the latest resource of each ID. Packages may use one path for different things, so the
 * paths of the second begin with "@2/", and so on. Those of the first stay as they are. */
segue_status sg_stack_catalogs(sg_stack stack, sg_text *merged, segue_error *error);

/* The package that a path of that catalog leads to, or null if there are none. `*path` becomes the package's own. */
const sg_package *sg_stack_locate(sg_stack stack, const char **path);

/* Appends one profile, with all that any of them declares. Where two give the same field, the later one holds. */
segue_status sg_stack_profiles(sg_stack stack, sg_text *merged, segue_error *error);

/* Checks the last package's catalog, and the profile that it leads to. `checked` keeps that from one call to the next,
 * so that many packages need not each merge all those beneath. It starts empty, with a heap. */
segue_status sg_stack_check_top(sg_stack stack, sg_text *checked, segue_error *error);

#endif
