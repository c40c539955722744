/* What the disc library hands out as a file: a stretch of a real one, perhaps in sectors, perhaps behind a header. */
#ifndef SG_DISC_VIEW_H
#define SG_DISC_VIEW_H

#include "support.h"

enum { SG_WAV_HEADER_BYTES = 44, SG_SECTORS_A_SECOND = 75 };

/* From `offset` on, the first `payload` of every `stride` bytes count. */
typedef struct sg_sectors {
    uint64_t offset;
    uint32_t stride;
    uint32_t payload;
} sg_sectors;

/* All zero is closed. */
typedef struct sg_view {
    const segue_files *files;
    void *handle;
    uint64_t file_length;
    uint64_t file_position;
    sg_sectors sectors;
    uint64_t begin; /* in the sectors' payload */
    uint64_t bytes; /* as far as the file holds them */
    uint8_t header[SG_WAV_HEADER_BYTES];
    size_t header_bytes;
    bool swaps_bytes;
    uint64_t position;
    uint32_t first_sector; /* the part of an audio file that is to be heard */
    uint32_t end_sector;   /* 0: the file's end */
} sg_view;

/* Shows the whole file. */
segue_status sg_view_open(sg_view *view, const segue_files *files, const char *path, segue_error *error);

/* Shows at most `bytes` of the sectors' payload, from `begin` on. */
void sg_view_narrow(sg_view *view, sg_sectors sectors, uint64_t begin, uint64_t bytes);

/* Shows the whole file again. */
void sg_view_widen(sg_view *view);

uint64_t sg_view_length(const sg_view *view);
segue_status sg_view_seek(sg_view *view, uint64_t position, segue_error *error);
segue_status sg_view_read(sg_view *view, void *buffer, size_t bytes, size_t *got, segue_error *error);
segue_status sg_view_read_at(sg_view *view, uint64_t position, void *buffer, size_t bytes, size_t *got,
                             segue_error *error);
void sg_view_close(sg_view *view);

#endif
