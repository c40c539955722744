/* The default files: the system's, under one folder. */
#include "base/sized.h"
#include "source/system.h"

#include <stdio.h>

static bool climbs(const char *path) {
    for (const char *dots = strstr(path, ".."); dots; dots = strstr(dots + 1, "..")) {
        if ((dots == path || dots[-1] == '/') && (dots[2] == '\0' || dots[2] == '/')) {
            return true;
        }
    }
    return false;
}

static segue_status locate(const char *folder, const char *path, char whole[SG_PATH_LIMIT], segue_error *error) {
    if (folder && (path[0] == '/' || climbs(path))) {
        return sg_leads_out(error);
    }
    int length = folder ? snprintf(whole, SG_PATH_LIMIT, "%s/%s", folder, path)
                        : snprintf(whole, SG_PATH_LIMIT, "%s", path[0] ? path : ".");
    if (length < 0 || length >= SG_PATH_LIMIT) {
        return sg_fail(error, SEGUE_TOO_LARGE, "the path is longer than %d bytes", SG_PATH_LIMIT - 1);
    }
    return SEGUE_OK;
}

static segue_status open_file(void *folder, const char *path, void **file, uint64_t *length, segue_error *error) {
    char whole[SG_PATH_LIMIT];
    SG_TRY(locate(folder, path, whole, error));
    return sg_system_open(folder, whole, file, length, error);
}

static segue_status list_folder(void *folder, const char *path, segue_entry_fn each, void *user, segue_error *error) {
    char whole[SG_PATH_LIMIT];
    SG_TRY(locate(folder, path, whole, error));
    return sg_system_list(folder, whole, each, user, error);
}

void segue_folder_files(const char *folder, segue_files *files) {
    segue_files ours = {.size = sizeof ours,
                        .user = (void *)(folder && !folder[0] ? "." : folder),
                        .open = open_file,
                        .read = sg_system_read,
                        .seek = sg_system_seek,
                        .close = sg_system_close,
                        .list = list_folder};
    SG_GIVE_SIZED(files, &ours);
}
