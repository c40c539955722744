#include "source/input.h"

#include "base/numbers.h"

#include <string.h>

void sg_input_prefix_path(const sg_input *input) {
    if (input->error) {
        sg_set_message(input->error, "%s: %s", input->file->path, input->error->message);
    }
}

segue_status sg_input_move(sg_input *input, uint64_t offset) {
    offset = SG_MIN(offset, input->file->length);
    if (offset != input->position) {
        input->position = SG_NEVER;
        SG_TRY(sg_file_seek(input->file, offset, input->error));
        input->position = offset;
    }
    return SEGUE_OK;
}

segue_status sg_input_read(sg_input *input, uint64_t offset, void *buffer, size_t bytes, size_t *got) {
    *got = 0;
    if (offset >= input->file->length || bytes == 0) {
        return SEGUE_OK;
    }
    SG_TRY(sg_input_move(input, offset));
    input->position = SG_NEVER;
    SG_TRY(sg_file_read(input->file, buffer, (size_t)SG_MIN(bytes, input->file->length - offset), got, input->error));
    input->position = offset + *got;
    return SEGUE_OK;
}

segue_status sg_input_need(sg_input *input, uint64_t offset, void *buffer, size_t bytes) {
    size_t got = 0;
    SG_TRY(sg_input_read(input, offset, buffer, bytes, &got));
    return got == bytes ? SEGUE_OK : sg_ends_in_header(input);
}

uint64_t sg_splice_length(const sg_splice *splice) {
    return splice->head_bytes + (splice->to - splice->from);
}

static void apply_patches(const sg_splice *splice, uint64_t offset, uint8_t *buffer, size_t bytes) {
    const size_t length = sizeof splice->patches->bytes;
    size_t first = 0;
    for (size_t end = splice->patch_count; first < end;) {
        size_t middle = (first + end) / 2;
        if (splice->patches[middle].offset + length <= offset) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    for (size_t at = first; at < splice->patch_count && splice->patches[at].offset < offset + bytes; at++) {
        const sg_patch *patch = &splice->patches[at];
        uint64_t from = SG_MAX(patch->offset, offset);
        uint64_t to = SG_MIN(patch->offset + length, offset + bytes);
        memcpy(buffer + (from - offset), patch->bytes + (from - patch->offset), (size_t)(to - from));
    }
}

size_t sg_splice_read(sg_splice *splice, void *buffer, size_t bytes) {
    size_t got = 0;
    if (splice->position < splice->head_bytes) {
        got = SG_MIN(bytes, splice->head_bytes - (size_t)splice->position);
        memcpy(buffer, splice->head + splice->position, got);
    } else if (splice->position < sg_splice_length(splice) && splice->failure == SEGUE_OK) {
        uint64_t offset = splice->from + (splice->position - splice->head_bytes);
        size_t wanted = (size_t)SG_MIN(bytes, splice->to - offset);
        splice->failure = sg_input_read(splice->input, offset, buffer, wanted, &got);
        apply_patches(splice, offset, buffer, got);
    }
    splice->position += got;
    return got;
}

int sg_splice_seek(sg_splice *splice, int64_t offset, int whence) {
    uint64_t base = whence == SEEK_CUR ? splice->position : whence == SEEK_END ? sg_splice_length(splice) : 0;
    uint64_t position = base + (uint64_t)offset;
    if (position > INT64_MAX) {
        return -1;
    }
    splice->position = position;
    return 0;
}

segue_status sg_splice_move_file(sg_splice *splice) {
    return sg_input_move(splice->input, splice->from + splice->position - SG_MIN(splice->position, splice->head_bytes));
}

segue_status sg_splice_check(sg_splice *splice) {
    segue_status failure = splice->failure;
    splice->failure = SEGUE_OK;
    return failure;
}
