#include "mounts.h"

#include "iso.h"
#include "names.h"

#include <string.h>

enum { MOST_MOUNTS = 256 };

/* Copies the fields that both of two structs have, each of which begins with its size. */
static void copy_shared(void *to, const void *from) {
    size_t shared = (size_t)sg_disc_least(*(size_t *)to, *(const size_t *)from);
    if (shared > sizeof(size_t)) {
        memcpy((size_t *)to + 1, (const size_t *)from + 1, shared - sizeof(size_t));
    }
}

segue_status segue_create_mounts(const segue_files *files, const segue_allocator *allocator, segue_mounts **mounts,
                                 segue_error *error) {
    sg_disc_host host = {SEGUE_INIT(segue_files), SEGUE_INIT(segue_allocator)};
    if (files) {
        copy_shared(&host.files, files);
    } else {
        segue_folder_files(NULL, &host.files);
    }
    if (allocator) {
        copy_shared(&host.allocator, allocator);
    }
    bool has_files = host.files.open && host.files.read && host.files.seek && host.files.close;
    if (!mounts || !has_files || (allocator && !(host.allocator.allocate && host.allocator.release))) {
        return sg_disc_fail(error, SEGUE_BAD_ARGUMENT, "the place for the mounts, or a function to call, is null");
    }
    *mounts = sg_disc_allocate(&host, sizeof **mounts);
    if (!*mounts) {
        return sg_disc_no_memory(error);
    }
    (*mounts)->host = host;
    (*mounts)->uses_system = !files;
    atomic_init(&(*mounts)->first, NULL);
    return SEGUE_OK;
}

static void ignore_entry(void *user, const char *name, bool is_folder) {
    (void)user;
    (void)name;
    (void)is_folder;
}

/* Files that cannot list show no difference between a folder and nothing. */
static bool is_folder(const segue_files *files, const char *path, segue_status opening) {
    segue_error ignored = SEGUE_INIT(segue_error);
    return files->list ? files->list(files->user, path, ignore_entry, NULL, &ignored) == SEGUE_OK
                       : opening == SEGUE_NOT_FOUND;
}

/* The content decides, since shops give both kinds of file endings of their own. The name only picks the message. */
static segue_status examine_file(const sg_disc_host *host, sg_view *view, sg_mount *mount) {
    sg_iso iso;
    segue_status status = sg_iso_open(&iso, view, 0, &mount->cause);
    mount->kind = status == SEGUE_NOT_FOUND ? SG_SHEET_MOUNT : SG_IMAGE_MOUNT;
    if (mount->kind == SG_IMAGE_MOUNT) {
        return status;
    }
    sg_view_widen(view);
    status = sg_sheet_read(host, view, &mount->sheet, &mount->cause);
    bool is_unsupported = status == SEGUE_BAD_CONTENT || status == SEGUE_TOO_LARGE;
    if (is_unsupported && !sg_disc_same_name(sg_disc_ending(mount->path), ".cue", 4)) {
        return sg_disc_fail(&mount->cause, SEGUE_BAD_CONTENT, "not a folder, an ISO 9660 image or a cue sheet");
    }
    return status;
}

static segue_status examine(const sg_disc_host *host, sg_mount *mount) {
    sg_view view;
    segue_status status = sg_view_open(&view, &mount->files, mount->path, &mount->cause);
    if (status == SEGUE_OK) {
        status = examine_file(host, &view, mount);
        sg_view_close(&view);
    } else if (is_folder(&mount->files, mount->path, status)) {
        mount->kind = SG_FOLDER_MOUNT;
        status = SEGUE_OK;
    }
    if (status == SEGUE_OK) {
        mount->cause.message[0] = '\0';
    } else {
        mount->kind = SG_BROKEN_MOUNT;
    }
    return status;
}

static void release_mount(const sg_disc_host *host, sg_mount *mount) {
    sg_disc_release(host, mount->sheet);
    sg_disc_release(host, mount);
}

/* Takes the mount over. One that is in the list already is not added again. False if the list is full. */
static bool append(segue_mounts *mounts, sg_mount *mount) {
    _Atomic(sg_mount *) *link = &mounts->first;
    int count = 0;
    bool is_known = false;
    for (sg_mount *old = atomic_load(link); old; old = atomic_load(link), count++) {
        if (strcmp(old->path, mount->path) == 0 && old->files.user == mount->files.user) {
            is_known = old->kind != SG_BROKEN_MOUNT || strcmp(old->cause.message, mount->cause.message) == 0;
        }
        link = &old->next;
    }
    if (is_known || count == MOST_MOUNTS) {
        release_mount(&mounts->host, mount);
        return is_known;
    }
    atomic_store(link, mount);
    return true;
}

segue_status segue_mount(segue_mounts *mounts, const char *path, segue_error *error) {
    if (!mounts || !path) {
        return sg_disc_fail(error, SEGUE_BAD_ARGUMENT, "the mounts or the path is null");
    }
    sg_mount *mount = sg_disc_allocate(&mounts->host, sizeof *mount + strlen(path) + 1);
    if (!mount) {
        return sg_disc_no_memory(error);
    }
    atomic_init(&mount->next, NULL);
    mount->files = mounts->host.files;
    if (mounts->uses_system) {
        segue_folder_files(NULL, &mount->files);
    }
    mount->cause.size = sizeof mount->cause;
    memcpy(mount->path, path, strlen(path) + 1);
    segue_status status = examine(&mounts->host, mount);
    if (status != SEGUE_OK) {
        sg_disc_say(error, "%s: %s", path, mount->cause.message);
    }
    if (!append(mounts, mount) && status == SEGUE_OK) {
        return sg_disc_fail(error, SEGUE_TOO_LARGE, "%s: too many mounts; the limit is %d", path, MOST_MOUNTS);
    }
    return status;
}

static segue_status open_file(void *mounts, const char *path, void **file, uint64_t *length, segue_error *error) {
    sg_mounted_file *found = NULL;
    SG_DISC_TRY(sg_mounts_search(mounts, path, &found, error));
    *file = found;
    *length = sg_view_length(&found->view);
    return SEGUE_OK;
}

static sg_view *view_of(void *file) {
    return &((sg_mounted_file *)file)->view;
}

static segue_status read_file(void *mounts, void *file, void *buffer, size_t bytes, size_t *got, segue_error *error) {
    (void)mounts;
    return sg_view_read(view_of(file), buffer, bytes, got, error);
}

static segue_status seek_file(void *mounts, void *file, uint64_t offset, segue_error *error) {
    (void)mounts;
    return sg_view_seek(view_of(file), offset, error);
}

static void close_file(void *mounts, void *file) {
    sg_view_close(view_of(file));
    sg_disc_release(&((segue_mounts *)mounts)->host, file);
}

static bool file_ready(void *mounts, void *file) {
    const segue_files *files = &((segue_mounts *)mounts)->host.files;
    return !files->ready || files->ready(files->user, view_of(file)->handle);
}

static const char *file_origin(void *mounts, void *file) {
    (void)mounts;
    return ((sg_mounted_file *)file)->origin;
}

static void file_excerpt(void *mounts, void *file, uint32_t rate, uint64_t *begin, uint64_t *end) {
    (void)mounts;
    const sg_view *view = view_of(file);
    *begin = (uint64_t)view->first_sector * rate / SG_SECTORS_A_SECOND;
    *end = view->end_sector ? (uint64_t)view->end_sector * rate / SG_SECTORS_A_SECOND : *end;
}

void segue_mounted_files(segue_mounts *mounts, segue_files *files) {
    segue_files ours = {.size = sizeof ours,
                        .user = mounts,
                        .open = open_file,
                        .read = read_file,
                        .seek = seek_file,
                        .close = close_file,
                        .ready = file_ready,
                        .origin = file_origin,
                        .excerpt = file_excerpt};
    if (mounts && files) {
        copy_shared(files, &ours);
    }
}

void segue_destroy_mounts(segue_mounts *mounts) {
    if (!mounts) {
        return;
    }
    sg_disc_host host = mounts->host;
    for (sg_mount *mount = atomic_load(&mounts->first), *next = NULL; mount; mount = next) {
        next = atomic_load(&mount->next);
        release_mount(&host, mount);
    }
    sg_disc_release(&host, mounts);
}
