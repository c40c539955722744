/* Opens a file in a folder, ignoring letter case. */
#ifndef SG_DISC_FOLDER_H
#define SG_DISC_FOLDER_H

#include "view.h"

/* A file that was opened, and its path as it is really spelt. */
typedef struct sg_disc_hit {
    sg_view view;
    char path[SG_DISC_PATH_LIMIT];
} sg_disc_hit;

/* Looks for `path` under the first `folder_length` bytes of `folder`. Of several that match, the exact spelling wins,
 * then the first in byte order. A failure other than SEGUE_NOT_FOUND names the file. */
segue_status sg_disc_open_in_folder(const segue_files *files, const char *folder, size_t folder_length,
                                    const char *path, sg_disc_hit *hit, segue_error *error);

#endif
