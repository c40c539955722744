#include "folder.h"

#include "names.h"

#include <stdio.h>
#include <string.h>

/* Links can make a folder hold itself under several spellings, which would multiply the listings without end. */
enum { MOST_LISTINGS = 64, NAME_LIMIT = 1024 };

typedef struct folder_walk {
    const segue_files *files;
    sg_disc_hit *hit; /* its path grows and shrinks with the search */
    int listings;
    segue_error *error;
} folder_walk;

typedef struct match {
    const char *wanted;
    size_t length;
    bool is_folder;
    char after[NAME_LIMIT];
    char best[NAME_LIMIT];
} match;

/* Cuts the path to `length`, and adds a name to it. */
static bool extend(char *path, size_t length, const char *name, size_t name_length) {
    size_t room = SG_DISC_PATH_LIMIT - length;
    const char *slash = length > 0 && path[length - 1] != '/' ? "/" : "";
    return (size_t)snprintf(path + length, room, "%s%.*s", slash, (int)name_length, name) < room;
}

static segue_status open_hit(folder_walk *walk) {
    segue_status status = sg_view_open(&walk->hit->view, walk->files, walk->hit->path, walk->error);
    return status == SEGUE_OK ? status
                              : sg_disc_fail(walk->error, status, "%s: %s", walk->hit->path, walk->error->message);
}

static void consider(void *user, const char *name, bool is_folder) {
    match *search = user;
    if (is_folder == search->is_folder && strlen(name) < NAME_LIMIT && strcmp(name, search->after) > 0 &&
        (!search->best[0] || strcmp(name, search->best) < 0) &&
        sg_disc_same_name(name, search->wanted, search->length)) {
        memcpy(search->best, name, strlen(name) + 1);
    }
}

/* Replaces what follows the folder in the path with the next entry that matches the first name in `rest`. */
static segue_status next_match(folder_walk *walk, size_t folder_length, const char *rest) {
    char *path = walk->hit->path;
    match search = {.wanted = rest, .length = strcspn(rest, SG_DISC_SLASHES)};
    search.is_folder = rest[search.length] != '\0';
    const char *last = path + folder_length + (path[folder_length] == '/');
    memcpy(search.after, last, (size_t)sg_disc_least(strcspn(last, "/"), NAME_LIMIT - 1));
    path[folder_length] = '\0';
    if (walk->listings++ >= MOST_LISTINGS) {
        return SEGUE_NOT_FOUND;
    }
    segue_status status = walk->files->list(walk->files->user, path, consider, &search, walk->error);
    if (status != SEGUE_OK) {
        return sg_disc_fail(walk->error, status, "%s: %s", path, walk->error->message);
    }
    return search.best[0] && extend(path, folder_length, search.best, strlen(search.best)) ? SEGUE_OK : SEGUE_NOT_FOUND;
}

static segue_status descend(folder_walk *walk, const char *rest) {
    size_t folder_length = strlen(walk->hit->path);
    rest += strspn(rest, SG_DISC_SLASHES);
    const char *deeper = rest + strcspn(rest, SG_DISC_SLASHES);
    segue_status status = SEGUE_NOT_FOUND;
    while (status == SEGUE_NOT_FOUND) {
        SG_DISC_TRY(next_match(walk, folder_length, rest));
        status = *deeper ? descend(walk, deeper) : open_hit(walk);
    }
    return status;
}

/* No listing holds "." or "..", so a path that begins with them has them moved to its folder. */
static const char *take_dots(char *folder, const char *path) {
    for (size_t dots = strspn(path, "."); dots >= 1 && dots <= 2 && strspn(path + dots, SG_DISC_SLASHES) > 0;
         dots = strspn(path, ".")) {
        if (dots == 2) {
            extend(folder, strlen(folder), path, dots);
        }
        path += dots + 1;
    }
    return path;
}

segue_status sg_disc_open_in_folder(const segue_files *files, const char *folder, size_t folder_length,
                                    const char *path, sg_disc_hit *hit, segue_error *error) {
    folder_walk walk = {.files = files, .hit = hit, .error = error};
    extend(hit->path, 0, folder, folder_length);
    path = take_dots(hit->path, path);
    folder_length = strlen(hit->path);
    if (!extend(hit->path, folder_length, path, strlen(path))) {
        return sg_disc_fail(error, SEGUE_TOO_LARGE, "a path is longer than %d bytes", SG_DISC_PATH_LIMIT - 1);
    }
    for (char *slash = strchr(hit->path + folder_length, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    segue_status status = open_hit(&walk);
    if (status != SEGUE_NOT_FOUND || !files->list) {
        return status;
    }
    hit->path[folder_length] = '\0';
    return descend(&walk, path);
}
