/* The operating system's files. Each function but the first two is the member of segue_files that has its name. */
#ifndef SG_SOURCE_SYSTEM_H
#define SG_SOURCE_SYSTEM_H

#include "base/error.h"
#include "segue/files.h"

/* In bytes, with the folder in front and a zero byte after. */
enum { SG_PATH_LIMIT = 4096 };

#define sg_leads_out(error) sg_fail(error, SEGUE_FILE_ERROR, "the path leads out of its folder")
#define sg_not_regular(error) sg_fail(error, SEGUE_FILE_ERROR, "not a regular file")

/* Both refuse a `path` that, with its links followed, is not within `folder`, unless that is null. */
segue_status sg_system_open(const char *folder, const char *path, void **file, uint64_t *length, segue_error *error);
segue_status sg_system_list(const char *folder, const char *path, segue_entry_fn each, void *user, segue_error *error);

segue_status sg_system_read(void *user, void *file, void *buffer, size_t bytes, size_t *got, segue_error *error);
segue_status sg_system_seek(void *user, void *file, uint64_t offset, segue_error *error);
void sg_system_close(void *user, void *file);

#endif
