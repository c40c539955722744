#include "iso.h"

#include "names.h"

#include <string.h>

enum { SECTOR = 2048, FIRST_DESCRIPTOR = 16, MOST_DESCRIPTORS = 32, DIRECTORY_LIMIT_MIB = 4 };
enum { PRIMARY = 1, SUPPLEMENTARY = 2, TERMINATOR = 255, ESCAPES_AT = 88, BLOCK_BYTES_AT = 128, ROOT_AT = 156 };
enum { ATTRIBUTES_AT = 1, BLOCK_AT = 2, BYTES_AT = 10, FLAGS_AT = 25, INTERLEAVE_AT = 26, NAME_BYTES_AT = 32, NAME_AT };
enum { IS_FOLDER = 2, IS_RESOURCE_FORK = 4, IS_IN_PIECES = 0x80 };

/* Plain; raw mode 1 and mode 2; mode 2 without its sync and address; raw with subchannels. */
static const sg_sectors forms[] = {{0, 2048, SECTOR}, {16, 2352, SECTOR}, {24, 2352, SECTOR},
                                   {8, 2336, SECTOR}, {16, 2448, SECTOR}, {24, 2448, SECTOR}};

typedef struct lookup {
    const sg_iso *iso;
    bool is_joliet;
    uint32_t sectors_read;
    const char *name;
    size_t name_length;
    bool wants_folder;
    segue_error *error;
} lookup;

static uint32_t little(const uint8_t *bytes, int count) {
    return count == 0 ? 0 : bytes[0] | little(bytes + 1, count - 1) << 8;
}

static sg_iso_extent extent_of(const sg_iso *iso, const uint8_t *record) {
    uint64_t block = (uint64_t)little(record + BLOCK_AT, 4) + record[ATTRIBUTES_AT];
    return (sg_iso_extent){block * iso->block_bytes, little(record + BYTES_AT, 4)};
}

static segue_status read_descriptors(sg_iso *iso, segue_error *error) {
    sg_view_narrow(iso->view, iso->sectors, 0, UINT64_MAX);
    for (uint64_t index = FIRST_DESCRIPTOR; index < FIRST_DESCRIPTOR + MOST_DESCRIPTORS; index++) {
        uint8_t bytes[ROOT_AT + NAME_AT];
        size_t got = 0;
        SG_DISC_TRY(sg_view_read_at(iso->view, index * SECTOR, bytes, sizeof bytes, &got, error));
        if (got < sizeof bytes || memcmp(bytes + 1, "CD001", 5) != 0 || bytes[0] == TERMINATOR) {
            break;
        }
        if (bytes[0] == PRIMARY && iso->block_bytes == 0) {
            iso->block_bytes = little(bytes + BLOCK_BYTES_AT, 2);
            iso->root = extent_of(iso, bytes + ROOT_AT);
        } else if (bytes[0] == SUPPLEMENTARY && memcmp(bytes + ESCAPES_AT, "%/", 2) == 0) {
            iso->joliet_root = extent_of(iso, bytes + ROOT_AT);
        }
    }
    return SEGUE_OK;
}

segue_status sg_iso_open(sg_iso *iso, sg_view *view, uint64_t offset, segue_error *error) {
    for (size_t form = 0; form < sizeof forms / sizeof *forms; form++) {
        *iso = (sg_iso){.view = view, .sectors = forms[form]};
        iso->sectors.offset += offset;
        SG_DISC_TRY(read_descriptors(iso, error));
        if (iso->block_bytes > 0) {
            return SEGUE_OK;
        }
    }
    return sg_disc_fail(error, SEGUE_NOT_FOUND, "has no ISO 9660 file system");
}

/* A name is stored as "TRACK.WAV;1", or "README.;1" if it has no ending. */
static bool has_plain_name(const lookup *search, const uint8_t *record) {
    char name[2 * UINT8_MAX + 1] = "";
    if (search->is_joliet) {
        sg_disc_from_utf16(record + NAME_AT, record[NAME_BYTES_AT], true, name);
    } else {
        memcpy(name, record + NAME_AT, record[NAME_BYTES_AT]);
    }
    size_t length = strcspn(name, ";");
    name[length - (length > 0 && name[length - 1] == '.')] = '\0';
    return sg_disc_same_name(name, search->name, search->name_length);
}

/* After the name come entries of a tag, a size and a version. In "NM", a byte of flags and the long name follow. */
static bool has_rock_ridge_name(const lookup *search, const uint8_t *record) {
    enum { SIZE_AT = 2, TEXT_AT = 5 };
    const uint8_t *end = record + record[0];
    const uint8_t *entry = record + NAME_AT + (record[NAME_BYTES_AT] | 1);
    for (; end - entry >= TEXT_AT && entry[SIZE_AT] >= 4 && entry[SIZE_AT] <= end - entry; entry += entry[SIZE_AT]) {
        if (memcmp(entry, "NM", 2) == 0 && entry[SIZE_AT] > TEXT_AT) {
            char name[UINT8_MAX] = "";
            memcpy(name, entry + TEXT_AT, (size_t)entry[SIZE_AT] - TEXT_AT);
            return sg_disc_same_name(name, search->name, search->name_length);
        }
    }
    return false;
}

/* No record crosses the end of a sector, and zeros fill what is left of one. */
static segue_status search_sector(const lookup *search, const uint8_t *sector, size_t bytes, sg_iso_extent *found) {
    for (size_t at = 0; at < bytes && sector[at] != 0; at += sector[at]) {
        const uint8_t *record = sector + at;
        if (record[0] < NAME_AT || record[0] > bytes - at || record[NAME_BYTES_AT] > record[0] - NAME_AT) {
            return sg_disc_fail(search->error, SEGUE_BAD_CONTENT, "a directory of the disc image is damaged");
        }
        bool is_of_kind = (record[FLAGS_AT] & (IS_FOLDER | IS_RESOURCE_FORK)) == (search->wants_folder ? IS_FOLDER : 0);
        if (is_of_kind && (has_plain_name(search, record) || has_rock_ridge_name(search, record))) {
            if ((record[FLAGS_AT] & IS_IN_PIECES) || record[INTERLEAVE_AT] != 0) {
                return sg_disc_fail(search->error, SEGUE_BAD_CONTENT, "the disc image stores the file in pieces");
            }
            *found = extent_of(search->iso, record);
            return SEGUE_OK;
        }
    }
    return SEGUE_NOT_FOUND;
}

static segue_status search_directory(lookup *search, sg_iso_extent directory, sg_iso_extent *found) {
    segue_status status = SEGUE_NOT_FOUND;
    for (uint64_t done = 0; done < directory.bytes && status == SEGUE_NOT_FOUND; done += SECTOR) {
        uint8_t sector[SECTOR];
        size_t bytes = (size_t)sg_disc_least(SECTOR, directory.bytes - done);
        size_t got = 0;
        if (search->sectors_read++ == (DIRECTORY_LIMIT_MIB << 20) / SECTOR) {
            return sg_disc_fail(search->error, SEGUE_BAD_CONTENT,
                                "the disc image's directories pass the limit of %d MiB", DIRECTORY_LIMIT_MIB);
        }
        SG_DISC_TRY(sg_view_read_at(search->iso->view, directory.begin + done, sector, bytes, &got, search->error));
        if (got < bytes) {
            return sg_disc_fail(search->error, SEGUE_BAD_CONTENT, "the disc image ends early, before a directory");
        }
        status = search_sector(search, sector, bytes, found);
    }
    return status;
}

static segue_status follow(lookup search, const char *path, sg_iso_extent *found) {
    *found = search.is_joliet ? search.iso->joliet_root : search.iso->root;
    do {
        search.name = path + strspn(path, SG_DISC_SLASHES);
        search.name_length = strcspn(search.name, SG_DISC_SLASHES);
        path = search.name + search.name_length;
        search.wants_folder = *path != '\0';
        SG_DISC_TRY(search_directory(&search, *found, found));
    } while (search.wants_folder);
    return SEGUE_OK;
}

segue_status sg_iso_find(const sg_iso *iso, const char *path, segue_error *error) {
    sg_iso_extent found;
    segue_status status = follow((lookup){.iso = iso, .error = error}, path, &found);
    if (status == SEGUE_NOT_FOUND) {
        status = follow((lookup){.iso = iso, .is_joliet = true, .error = error}, path, &found);
    }
    SG_DISC_TRY(status);
    if (found.bytes > 0 && found.begin >= iso->view->bytes) {
        return sg_disc_fail(error, SEGUE_BAD_CONTENT, "the disc image ends early, before %s", path);
    }
    sg_view_narrow(iso->view, iso->sectors, found.begin, found.bytes);
    return SEGUE_OK;
}
