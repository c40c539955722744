#include "track.h"

#include "names.h"

#include <string.h>

enum { FRAME_BYTES = 4, RIFF_SIZE_AT = 4, DATA_SIZE_AT = 40 };

/* PCM, stereo, 44,100 Hz, 16 bits. */
static const char cd_audio_header[] = "RIFF....WAVEfmt \x10\0\0\0\1\0\2\0\x44\xAC\0\0\x10\xB1\2\0\4\0\x10\0data....";

/* People compress the tracks and leave the sheet as it was, so the other endings count here too. */
static segue_status open_beside(const segue_files *files, const char *sheet_path, const char *name, bool is_audio,
                                sg_disc_hit *hit, segue_error *error) {
    size_t folder_length = (size_t)(sg_disc_base_name(sheet_path) - sheet_path);
    segue_status status = SEGUE_NOT_FOUND;
    for (int spelling = 0; spelling < (is_audio ? SG_DISC_SPELLINGS : 1) && status == SEGUE_NOT_FOUND; spelling++) {
        char spelt[SG_DISC_PATH_LIMIT];
        if (sg_disc_spell(name, spelling, spelt, sizeof spelt)) {
            status = sg_disc_open_in_folder(files, sheet_path, folder_length, spelt, hit, error);
        }
    }
    return status;
}

/* A sheet may still name the folder where its disc was ripped, so the bare name is tried as well. */
segue_status sg_track_open_file(const segue_files *files, const char *sheet_path, const sg_sheet_track *track,
                                sg_disc_hit *hit, segue_error *error) {
    const char *base = sg_disc_base_name(track->file);
    segue_status status = open_beside(files, sheet_path, track->file, track->is_audio, hit, error);
    if (status == SEGUE_NOT_FOUND && base != track->file) {
        status = open_beside(files, sheet_path, base, track->is_audio, hit, error);
    }
    if (status == SEGUE_NOT_FOUND) {
        return sg_disc_fail(error, SEGUE_BAD_CONTENT, "its file \"%s\" is missing", track->file);
    }
    return status;
}

static void put_size(uint8_t *bytes, uint64_t size) {
    for (int at = 0; at < 4; at++) {
        bytes[at] = (uint8_t)(sg_disc_least(size, UINT32_MAX) >> 8 * at);
    }
}

/* The header states the length that the sheet gives, so a file that falls short of it reads as one that ends early. */
static segue_status present_as_wav(const sg_sheet_track *track, sg_view *view, segue_error *error) {
    uint64_t stated = track->end_sector ? (uint64_t)(track->end_sector - track->first_sector) * SG_RAW_SECTOR : 0;
    sg_view_narrow(view, (sg_sectors){track->offset, track->sector_bytes, SG_RAW_SECTOR}, 0,
                   stated ? stated : UINT64_MAX);
    view->bytes -= view->bytes % FRAME_BYTES;
    if (view->bytes == 0) {
        return sg_disc_fail(error, SEGUE_BAD_CONTENT, "its file \"%s\" ends before the track begins", track->file);
    }
    stated = stated ? stated : view->bytes;
    view->header_bytes = sizeof view->header;
    view->swaps_bytes = track->encoding == SG_BIG_ENDIAN;
    memcpy(view->header, cd_audio_header, sizeof view->header);
    put_size(view->header + RIFF_SIZE_AT, stated + sizeof view->header - 8);
    put_size(view->header + DATA_SIZE_AT, stated);
    return SEGUE_OK;
}

segue_status sg_track_narrow(const sg_sheet_track *track, sg_view *view, segue_error *error) {
    char signature[5] = "";
    size_t got = 0;
    SG_DISC_TRY(sg_view_read_at(view, 0, signature, 4, &got, error));
    bool is_audio_file =
        strcmp(signature, "RIFF") == 0 || strcmp(signature, "fLaC") == 0 || strcmp(signature, "OggS") == 0;
    if (track->encoding != SG_AUDIO_FILE && !is_audio_file) {
        return present_as_wav(track, view, error);
    }
    view->first_sector = track->first_sector;
    view->end_sector = track->end_sector;
    return SEGUE_OK;
}
