#include "source/input.h"

#include "base/numbers.h"

#include <string.h>

void sg_input_blame(const sg_input *input) {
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

size_t sg_splice_read(sg_splice *splice, void *buffer, size_t bytes) {
    size_t got = 0;
    if (splice->position < splice->head_bytes) {
        got = SG_MIN(bytes, splice->head_bytes - (size_t)splice->position);
        memcpy(buffer, splice->head + splice->position, got);
    } else if (splice->position < sg_splice_length(splice) && splice->failure == SEGUE_OK) {
        uint64_t offset = splice->from + (splice->position - splice->head_bytes);
        size_t wanted = (size_t)SG_MIN(bytes, splice->to - offset);
        splice->failure = sg_input_read(splice->input, offset, buffer, wanted, &got);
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

segue_status sg_splice_check(sg_splice *splice) {
    segue_status failure = splice->failure;
    splice->failure = SEGUE_OK;
    return failure;
}
