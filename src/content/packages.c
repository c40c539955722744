/* A stack of packages as one segue_files. With several, the catalog and the profile are merged each time that they are
 * opened, so a reload sees what was added or replaced. */
#include "segue/packages.h"

#include "base/sized.h"
#include "content/stacking.h"
#include "source/archive.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_PACKAGES = 1024, LONGEST_PATH = 4096 };

typedef struct span {
    const char *bytes;
    size_t length;
} span;

typedef struct added_package {
    sg_package package;
    segue_files host; /* what holds it, unless `package` reads the system's files itself */
    sg_archive archive;
    span memory;
    char path[];
} added_package;

struct segue_packages {
    sg_heap heap;
    sg_text checked_profile;
    atomic_uint count; /* the packages below it never change, so any thread may read them */
    const sg_package *packages[MOST_PACKAGES];
};

/* A file of one package, or else bytes in memory. */
typedef struct open_file {
    sg_heap *heap;
    const segue_files *owner;
    void *handle;
    span memory;
    size_t position;
    sg_text merged;
} open_file;

static segue_status read_file(void *user, void *file, void *buffer, size_t bytes, size_t *got, segue_error *error) {
    (void)user;
    open_file *opened = file;
    if (opened->owner) {
        return opened->owner->read(opened->owner->user, opened->handle, buffer, bytes, got, error);
    }
    *got = SG_MIN(bytes, opened->memory.length - opened->position);
    memcpy(buffer, opened->memory.bytes + opened->position, *got);
    opened->position += *got;
    return SEGUE_OK;
}

static segue_status seek_file(void *user, void *file, uint64_t offset, segue_error *error) {
    (void)user;
    open_file *opened = file;
    if (opened->owner) {
        return opened->owner->seek(opened->owner->user, opened->handle, offset, error);
    }
    opened->position = (size_t)SG_MIN(offset, opened->memory.length);
    return SEGUE_OK;
}

static bool is_ready(void *user, void *file) {
    (void)user;
    const open_file *opened = file;
    return !opened->owner || !opened->owner->ready || opened->owner->ready(opened->owner->user, opened->handle);
}

static void close_file(void *user, void *file) {
    (void)user;
    open_file *opened = file;
    if (opened->owner) {
        opened->owner->close(opened->owner->user, opened->handle);
    }
    sg_text_free(&opened->merged);
    sg_free(opened->heap, opened);
}

static const segue_files OPEN_FILES = {
    .size = sizeof(segue_files), .read = read_file, .seek = seek_file, .close = close_file, .ready = is_ready};

/* Closes what it is given if there is no memory for it. */
static segue_status hand_over(open_file opened, void **file, segue_error *error) {
    open_file *kept = SG_NEW(opened.heap, open_file, 1);
    if (!kept) {
        if (opened.owner) {
            opened.owner->close(opened.owner->user, opened.handle);
        }
        sg_text_free(&opened.merged);
        return sg_no_memory(error);
    }
    *kept = opened;
    *file = kept;
    return SEGUE_OK;
}

static segue_status open_through(sg_heap *heap, const segue_files *owner, const char *path, void **file,
                                 uint64_t *length, segue_error *error) {
    open_file opened = {.heap = heap, .owner = owner, .merged.heap = heap};
    SG_TRY(owner->open(owner->user, path, &opened.handle, length, error));
    return hand_over(opened, file, error);
}

static segue_status open_memory(void *user, const char *path, void **file, uint64_t *length, segue_error *error) {
    (void)path;
    const added_package *one = user;
    *length = one->memory.length;
    sg_heap *heap = one->archive.heap;
    return hand_over((open_file){.heap = heap, .memory = one->memory, .merged.heap = heap}, file, error);
}

static segue_status open_in_archive(void *user, const char *path, void **file, uint64_t *length, segue_error *error) {
    return sg_archive_open(&((added_package *)user)->archive, path, file, length, error);
}

static segue_status open_in_folder(void *user, const char *path, void **file, uint64_t *length, segue_error *error) {
    const added_package *one = user;
    char whole[LONGEST_PATH];
    const char *joint = *one->path && one->path[strlen(one->path) - 1] != '/' ? "/" : "";
    if ((size_t)snprintf(whole, sizeof whole, "%s%s%s", one->path, joint, path) >= sizeof whole) {
        return sg_fail(error, SEGUE_TOO_LARGE, "the path is longer than %d bytes", LONGEST_PATH - 1);
    }
    return open_through(one->archive.heap, &one->host, whole, file, length, error);
}

static segue_status open_merged(segue_packages *packages, sg_stack stack, bool is_catalog, void **file,
                                uint64_t *length, segue_error *error) {
    open_file opened = {.heap = &packages->heap, .merged.heap = &packages->heap};
    segue_status status = (is_catalog ? sg_stack_catalogs : sg_stack_profiles)(stack, &opened.merged, error);
    if (status != SEGUE_OK) {
        sg_text_free(&opened.merged);
        return status;
    }
    opened.memory = (span){opened.merged.bytes, opened.merged.length};
    *length = opened.merged.length;
    return hand_over(opened, file, error);
}

static segue_status open_path(void *user, const char *path, void **file, uint64_t *length, segue_error *error) {
    segue_packages *packages = user;
    sg_stack stack = {packages->packages, atomic_load(&packages->count)};
    bool is_catalog = strcmp(path, "catalog.json") == 0;
    if (stack.count > 1 && (is_catalog || strcmp(path, "profile.json") == 0)) {
        return open_merged(packages, stack, is_catalog, file, length, error);
    }
    const sg_package *package = sg_stack_locate(stack, &path);
    if (!package) {
        return sg_fail(error, SEGUE_NOT_FOUND, "no package has been added");
    }
    return open_through(&packages->heap, &package->files, path, file, length, error);
}

segue_status segue_create_packages(const segue_allocator *allocator, segue_packages **packages, segue_error *error) {
    if (!packages ||
        (allocator && (allocator->size < sizeof *allocator || !allocator->allocate || !allocator->release))) {
        return sg_fail(error, SEGUE_BAD_ARGUMENT,
                       "packages need somewhere to be put, and an allocator its size and both functions");
    }
    sg_heap heap;
    sg_heap_init(&heap, allocator);
    *packages = SG_NEW(&heap, segue_packages, 1);
    if (!*packages) {
        return sg_no_memory(error);
    }
    sg_heap_init(&(*packages)->heap, allocator);
    (*packages)->checked_profile.heap = &(*packages)->heap;
    return SEGUE_OK;
}

static segue_status make_package(segue_packages *packages, const char *path, added_package **made, segue_error *error) {
    if (atomic_load(&packages->count) == MOST_PACKAGES) {
        return sg_fail(error, SEGUE_TOO_LARGE, "%s: at most %d packages can be added", path, MOST_PACKAGES);
    }
    added_package *one = *made = sg_alloc(&packages->heap, 1, sizeof *one + strlen(path) + 1);
    if (!one) {
        return sg_no_memory(error);
    }
    memcpy(one->path, path, strlen(path) + 1);
    one->package.name = *path ? one->path : "the package";
    one->archive = (sg_archive){&one->host, one->path, &packages->heap};
    return SEGUE_OK;
}

static void read_as(added_package *one, bool is_archive) {
    one->package.files = is_archive ? sg_archive_files : OPEN_FILES;
    one->package.files.user = one;
    one->package.files.open = is_archive ? open_in_archive : open_in_folder;
}

static segue_status try_to_open(const segue_files *files, const char *path, segue_error *cause) {
    void *file = NULL;
    uint64_t length = 0;
    *cause = SEGUE_INIT(segue_error);
    SG_TRY(files->open(files->user, path, &file, &length, cause));
    files->close(files->user, file);
    return SEGUE_OK;
}

static bool is_missing(const char *path) {
    segue_files system = SEGUE_INIT(segue_files);
    segue_error cause;
    segue_folder_files(NULL, &system);
    return try_to_open(&system, path, &cause) == SEGUE_NOT_FOUND;
}

/* A package that would spoil the others is turned away here, so that a game can go on without one bad mod. */
static segue_status push(segue_packages *packages, added_package *one, segue_error *error) {
    unsigned count = atomic_load(&packages->count);
    packages->packages[count] = &one->package;
    segue_status status =
        sg_stack_check_top((sg_stack){packages->packages, count + 1}, &packages->checked_profile, error);
    if (status != SEGUE_OK) {
        sg_free(&packages->heap, one);
        return status;
    }
    atomic_store(&packages->count, count + 1);
    return SEGUE_OK;
}

segue_status segue_add_package(segue_packages *packages, const segue_files *files, const char *path,
                               segue_error *error) {
    segue_files host = SEGUE_INIT(segue_files);
    SG_TAKE_SIZED(&host, files);
    if (!packages || !path || (files && !(host.open && host.read && host.seek && host.close))) {
        return sg_fail(error, SEGUE_BAD_ARGUMENT,
                       "adding a package needs packages and a path, and files their size, open, read, seek and close");
    }
    if (!files && *path && is_missing(path)) {
        return sg_fail(error, SEGUE_NOT_FOUND, "%s: no such package or folder", path);
    }
    added_package *one = NULL;
    SG_TRY(make_package(packages, path, &one, error));
    one->host = host;
    if (files) {
        /* Some archives can open a folder, so it is the catalog that tells one from a file. */
        segue_error cause;
        read_as(one, false);
        read_as(one, *path && try_to_open(&one->package.files, "catalog.json", &cause) != SEGUE_OK &&
                         try_to_open(&host, path, &cause) == SEGUE_OK);
    } else {
        one->package.files = SEGUE_INIT(segue_files);
        segue_folder_files(one->path, &one->package.files);
    }
    return push(packages, one, error);
}

segue_status segue_add_package_memory(segue_packages *packages, const void *data, size_t bytes, segue_error *error) {
    if (!packages || !data) {
        return sg_fail(error, SEGUE_BAD_ARGUMENT, "adding a package needs packages and its bytes");
    }
    added_package *one = NULL;
    SG_TRY(make_package(packages, "the package in memory", &one, error));
    one->memory = (span){data, bytes};
    one->host = OPEN_FILES;
    one->host.user = one;
    one->host.open = open_memory;
    read_as(one, true);
    return push(packages, one, error);
}

void segue_packaged_files(segue_packages *packages, segue_files *files) {
    segue_files ours = packages ? OPEN_FILES : SEGUE_INIT(segue_files);
    ours.user = packages;
    ours.open = packages ? open_path : NULL;
    SG_GIVE_SIZED(files, &ours);
}

void segue_destroy_packages(segue_packages *packages) {
    if (!packages) {
        return;
    }
    for (unsigned i = 0; i < atomic_load(&packages->count); i++) {
        sg_free(&packages->heap, packages->packages[i]); /* the first member of its package */
    }
    sg_text_free(&packages->checked_profile);
    sg_heap outside;
    sg_heap_init(&outside, &packages->heap.allocator);
    sg_free(&outside, packages);
}
