#include "view.h"

#include <string.h>

segue_status sg_view_open(sg_view *view, const segue_files *files, const char *path, segue_error *error) {
    sg_view opened = {.files = files};
    error->message[0] = '\0';
    SG_DISC_TRY(files->open(files->user, path, &opened.handle, &opened.file_length, error));
    sg_view_widen(&opened);
    *view = opened;
    return SEGUE_OK;
}

void sg_view_narrow(sg_view *view, sg_sectors sectors, uint64_t begin, uint64_t bytes) {
    uint64_t rest = view->file_length - sg_disc_least(sectors.offset, view->file_length);
    uint64_t held = rest / sectors.stride * sectors.payload + sg_disc_least(rest % sectors.stride, sectors.payload);
    view->sectors = sectors;
    view->begin = begin;
    view->bytes = sg_disc_least(bytes, held - sg_disc_least(begin, held));
    view->position = 0;
}

void sg_view_widen(sg_view *view) {
    sg_view_narrow(view, (sg_sectors){0, 1, 1}, 0, UINT64_MAX);
}

uint64_t sg_view_length(const sg_view *view) {
    return view->header_bytes + view->bytes;
}

/* `at` counts from the view's first byte after the header. */
static segue_status move_file(sg_view *view, uint64_t at, segue_error *error) {
    const sg_sectors *sectors = &view->sectors;
    at += view->begin;
    uint64_t offset = sectors->offset + at / sectors->payload * sectors->stride + at % sectors->payload;
    if (offset != view->file_position && offset <= view->file_length) {
        view->file_position = UINT64_MAX;
        SG_DISC_TRY(view->files->seek(view->files->user, view->handle, offset, error));
        view->file_position = offset;
    }
    return SEGUE_OK;
}

/* The real file moves at once, so that its `ready` speaks of the new place. */
segue_status sg_view_seek(sg_view *view, uint64_t position, segue_error *error) {
    view->position = sg_disc_least(position, sg_view_length(view));
    return move_file(view, view->position - sg_disc_least(view->position, view->header_bytes), error);
}

/* Reads no further than the bytes lie together. */
static segue_status read_run(sg_view *view, uint64_t at, uint8_t *buffer, size_t bytes, size_t *got,
                             segue_error *error) {
    const sg_sectors *sectors = &view->sectors;
    uint64_t run = view->bytes - at;
    if (sectors->stride != sectors->payload) {
        run = sg_disc_least(run, sectors->payload - (view->begin + at) % sectors->payload);
    }
    SG_DISC_TRY(move_file(view, at, error));
    uint64_t offset = view->file_position;
    view->file_position = UINT64_MAX;
    SG_DISC_TRY(
        view->files->read(view->files->user, view->handle, buffer, (size_t)sg_disc_least(bytes, run), got, error));
    view->file_position = offset + *got;
    return SEGUE_OK;
}

static segue_status read_swapped(sg_view *view, uint64_t at, uint8_t *buffer, size_t bytes, size_t *got,
                                 segue_error *error) {
    uint8_t pairs[2048];
    size_t odd = (size_t)(at % 2);
    size_t count = 0;
    size_t wanted = (size_t)sg_disc_least(sizeof pairs, (odd + bytes + 1) / 2 * 2);
    SG_DISC_TRY(read_run(view, at - odd, pairs, wanted, &count, error));
    for (*got = 0; *got < bytes && odd + *got < count / 2 * 2; ++*got) {
        buffer[*got] = pairs[(odd + *got) ^ 1];
    }
    return SEGUE_OK;
}

segue_status sg_view_read(sg_view *view, void *buffer, size_t bytes, size_t *got, segue_error *error) {
    *got = 0;
    for (size_t piece = 1; piece > 0 && *got < bytes && view->position < sg_view_length(view); *got += piece) {
        uint8_t *to = (uint8_t *)buffer + *got;
        if (view->position < view->header_bytes) {
            piece = (size_t)sg_disc_least(bytes - *got, view->header_bytes - view->position);
            memcpy(to, view->header + view->position, piece);
        } else {
            uint64_t at = view->position - view->header_bytes;
            SG_DISC_TRY((view->swaps_bytes ? read_swapped : read_run)(view, at, to, bytes - *got, &piece, error));
        }
        view->position += piece;
    }
    return SEGUE_OK;
}

segue_status sg_view_read_at(sg_view *view, uint64_t position, void *buffer, size_t bytes, size_t *got,
                             segue_error *error) {
    view->position = position;
    return sg_view_read(view, buffer, bytes, got, error);
}

void sg_view_close(sg_view *view) {
    if (view->files) {
        view->files->close(view->files->user, view->handle);
    }
    *view = (sg_view){0};
}
