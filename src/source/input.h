/* The bytes of an audio file, as its codec reads them. */
#ifndef SG_SOURCE_INPUT_H
#define SG_SOURCE_INPUT_H

#include "base/error.h"
#include "source/file.h"

typedef struct sg_input {
    sg_heap *heap;
    sg_file *file;
    segue_error *error; /* of the decoder call that is running */
    uint64_t position;  /* where the file stands; SG_NEVER if that is not known */
} sg_input;

/* Gives a failure its message, with the file's path in front. */
#define sg_input_fail(input, status, ...)                                                                              \
    (sg_set_message((input)->error, __VA_ARGS__), sg_input_prefix_path(input), (status))
#define sg_input_no_memory(input) sg_input_fail(input, SEGUE_NO_MEMORY, "out of memory")
#define sg_bad_audio(input, ...) sg_input_fail(input, SEGUE_BAD_AUDIO, __VA_ARGS__)
#define sg_ends_in_header(input) sg_input_fail(input, SEGUE_ENDS_EARLY, "ends early, within its header")
void sg_input_prefix_path(const sg_input *input);

segue_status sg_input_move(sg_input *input, uint64_t offset);

/* Gives fewer than `bytes` only at the end of the file. */
segue_status sg_input_read(sg_input *input, uint64_t offset, void *buffer, size_t bytes, size_t *got);

/* Reads a part of the header, which must be there in full. */
segue_status sg_input_need(sg_input *input, uint64_t offset, void *buffer, size_t bytes);

/* Bytes that are shown in place of the file's own. */
typedef struct sg_patch {
    uint64_t offset;
    uint8_t bytes[20];
} sg_patch;

/* What a codec library is shown in place of the file: a header of our making, then the file's bytes [from, to). The
 * libraries would hold the real header's cover art in memory. */
typedef struct sg_splice {
    sg_input *input;
    const uint8_t *head;
    size_t head_bytes;
    uint64_t from;
    uint64_t to;
    sg_patch *patches; /* in the file's order */
    size_t patch_count;
    uint64_t position;
    segue_status failure; /* of a read, which the libraries take for the end of the file */
} sg_splice;

uint64_t sg_splice_length(const sg_splice *splice);
size_t sg_splice_read(sg_splice *splice, void *buffer, size_t bytes);

/* As fseek. */
int sg_splice_seek(sg_splice *splice, int64_t offset, int whence);

/* A seek only takes effect with the next read. This moves the file there now. */
segue_status sg_splice_move_file(sg_splice *splice);

/* Returns the failure of a read since the last call, and forgets it. */
segue_status sg_splice_check(sg_splice *splice);

static inline uint16_t sg_little_16(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}

static inline uint32_t sg_little_32(const uint8_t *bytes) {
    return sg_little_16(bytes) | (uint32_t)sg_little_16(bytes + 2) << 16;
}

static inline uint64_t sg_little_64(const uint8_t *bytes) {
    return sg_little_32(bytes) | (uint64_t)sg_little_32(bytes + 4) << 32;
}

static inline void sg_put_little(uint8_t *bytes, uint64_t value, int count) {
    for (int at = 0; at < count; at++) {
        bytes[at] = (uint8_t)(value >> 8 * at);
    }
}

#endif
