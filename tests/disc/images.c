#include "disc/images.h"

#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DIRECTORY_SECTORS = 2, IS_FOLDER = 2 };

static void pad(bytes *data, size_t multiple) {
    bytes_add(data, NULL, (multiple - data->length % multiple) % multiple);
}

static bytes wide(const uint16_t *name) {
    bytes text = {0};
    for (; *name; name++) {
        bytes_add_number(&text, (uint16_t)(*name >> 8 | *name << 8), 2);
    }
    return text;
}

static void add_record(bytes *directory, size_t sector, size_t length, int flags, bytes name, const char *long_name) {
    bytes record = {0};
    bytes_add(&record, NULL, 33);
    bytes_set_number(&record, 2, sector, 4);
    bytes_set_number(&record, 10, length, 4);
    record.data[25] = (uint8_t)flags;
    record.data[32] = (uint8_t)name.length;
    bytes_join(&record, name);
    pad(&record, 2);
    if (long_name) {
        bytes_add(&record, (const uint8_t[]){'R', 'R', 5, 1, 0, 'N', 'M', (uint8_t)(5 + strlen(long_name)), 1, 0}, 10);
        bytes_add_text(&record, long_name);
        pad(&record, 2);
    }
    record.data[0] = (uint8_t)record.length;
    if (directory->length % ISO_SECTOR + record.length > ISO_SECTOR) {
        pad(directory, ISO_SECTOR);
    }
    bytes_join(directory, record);
}

static void add_descriptor(bytes *image, uint8_t type, size_t root_sector) {
    size_t start = image->length;
    bytes_add_number(image, type, 1);
    bytes_add_text(image, "CD001\1");
    bytes_add(image, NULL, 156 - 7);
    memcpy(image->data + start + 88, type == 2 ? "%/E" : "\0\0", 3);
    bytes_set_number(image, start + 128, ISO_SECTOR, 2);
    add_record(image, root_sector, ISO_SECTOR, IS_FOLDER, bytes_of("\1"), NULL);
    pad(image, ISO_SECTOR);
}

static void add_music_directory(bytes *image, const iso_file *files, size_t count, bool is_joliet) {
    size_t end = image->length + DIRECTORY_SECTORS * ISO_SECTOR;
    size_t sector = ISO_FILES_SECTOR;
    for (const iso_file *file = files; file < files + count; file++) {
        if (!is_joliet) {
            add_record(image, sector, file->content.length, 0, bytes_of(file->name), file->rock_ridge_name);
        } else if (file->joliet_name) {
            add_record(image, sector, file->content.length, 0, wide(file->joliet_name), NULL);
        }
        sector += (file->content.length + ISO_SECTOR - 1) / ISO_SECTOR;
    }
    bytes_add(image, NULL, end - image->length);
}

bytes iso_image(const iso_file *files, size_t count) {
    const size_t directory_bytes = DIRECTORY_SECTORS * ISO_SECTOR;
    bytes image = {0};
    bytes_add(&image, NULL, 16 * ISO_SECTOR);
    add_descriptor(&image, 1, ISO_ROOT_SECTOR);
    add_descriptor(&image, 2, ISO_ROOT_SECTOR + 1);
    add_descriptor(&image, 255, 0);
    add_record(&image, ISO_MUSIC_SECTOR, directory_bytes, IS_FOLDER, bytes_of("MUSIC"), NULL);
    pad(&image, ISO_SECTOR);
    add_record(&image, ISO_MUSIC_SECTOR + DIRECTORY_SECTORS, directory_bytes, IS_FOLDER, wide(u"Music"), NULL);
    pad(&image, ISO_SECTOR);
    add_music_directory(&image, files, count, false);
    add_music_directory(&image, files, count, true);
    for (size_t at = 0; at < count; at++) {
        bytes_join(&image, files[at].content);
        pad(&image, ISO_SECTOR);
    }
    return image;
}

bytes in_raw_sectors(bytes image, size_t before, size_t stride) {
    bytes raw = {0};
    for (size_t at = 0; at < image.length; at += ISO_SECTOR) {
        bytes_add(&raw, NULL, before);
        bytes_add(&raw, image.data + at, ISO_SECTOR);
        bytes_add(&raw, NULL, stride - before - ISO_SECTOR);
    }
    free(image.data);
    return raw;
}

/* A folder is named once for each file in it. */
static segue_status list(void *user, const char *folder, segue_entry_fn each, void *each_user, segue_error *error) {
    size_t length = strlen(folder);
    length -= length > 0 && folder[length - 1] == '/';
    segue_status status = sg_fail(error, SEGUE_NOT_FOUND, "no such folder");
    for (const memory_file *file = atomic_load(&((memory_files *)user)->newest); file; file = file->older) {
        if (length == 0 || (strncmp(file->path, folder, length) == 0 && file->path[length] == '/')) {
            const char *rest = file->path + length + (length > 0);
            char name[256];
            snprintf(name, sizeof name, "%.*s", (int)strcspn(rest, "/"), rest);
            each(each_user, name, strchr(rest, '/'));
            status = SEGUE_OK;
        }
    }
    return status;
}

memory_files *listed_memory_files(void) {
    memory_files *folder = memory_files_create();
    folder->files.list = list;
    return folder;
}
