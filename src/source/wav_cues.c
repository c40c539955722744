/* A WAV file's cue points, and the labels that its list of associated data gives them. */
#include "base/numbers.h"
#include "source/wav.h"

#include <string.h>

enum { MOST_POINTS = 4096, POINT_BYTES = 24, FRAME_AT = 20, MOST_LIST_BYTES = 1 << 20, LONGEST_LABEL = 1023 };

typedef struct chunk_body {
    uint8_t *bytes;
    size_t size;
    bool is_big_endian;
} chunk_body;

static segue_status load(sg_input *input, sg_wav_span span, size_t most, chunk_body *body) {
    size_t wanted = (size_t)SG_MIN(span.bytes, most);
    body->bytes = sg_alloc(input->heap, 1, wanted + 1);
    if (!body->bytes) {
        return sg_input_no_memory(input);
    }
    return sg_input_read(input, span.offset, body->bytes, wanted, &body->size);
}

static uint32_t number_at(const chunk_body *body, size_t offset) {
    uint8_t bytes[4];
    memcpy(bytes, body->bytes + offset, sizeof bytes);
    if (body->is_big_endian) {
        sg_swap_bytes(bytes, sizeof bytes, 1);
    }
    return sg_little_32(bytes);
}

/* Each entry has a kind, a size, and a body that begins with a point's ID and has its text from `text_at`. Its padding
 * is known by being zero, since some writers leave it out. */
static bool find_text(const chunk_body *list, const char *kind, size_t text_at, uint32_t id, char *label) {
    for (size_t at = 0; at + 12 <= list->size;) {
        size_t size = SG_MIN(number_at(list, at + 4), list->size - at - 8);
        if (size > text_at && memcmp(list->bytes + at, kind, 4) == 0 && number_at(list, at + 8) == id) {
            size_t length = SG_MIN(size - text_at, LONGEST_LABEL);
            memcpy(label, list->bytes + at + 8 + text_at, length);
            label[length] = '\0';
            return *label;
        }
        at += 8 + size;
        at += size % 2 == 1 && list->bytes[at] == 0;
    }
    return false;
}

static void give_points(const chunk_body *points, const chunk_body *list, segue_cue_point_fn each, void *user) {
    size_t count = points->size < 4 ? 0 : SG_MIN(number_at(points, 0), (points->size - 4) / POINT_BYTES);
    for (size_t at = 4; at < 4 + count * POINT_BYTES; at += POINT_BYTES) {
        char label[LONGEST_LABEL + 1];
        uint32_t id = number_at(points, at);
        bool has_label = find_text(list, "labl", 4, id, label) || find_text(list, "ltxt", 20, id, label) ||
                         find_text(list, "note", 4, id, label);
        each(user, id, number_at(points, at + FRAME_AT), has_label ? label : "");
    }
}

segue_status sg_wav_list_cue_points(sg_audio *audio, segue_cue_point_fn each, void *user) {
    sg_wav_layout layout = {0};
    segue_status status = sg_wav_read_header(audio, &layout);
    if (status != SEGUE_OK && !audio->info.is_unsupported) {
        return status;
    }
    chunk_body points = {.is_big_endian = layout.is_big_endian};
    chunk_body list = points;
    status = load(&audio->input, layout.cue_points, 4 + MOST_POINTS * POINT_BYTES, &points);
    if (status == SEGUE_OK) {
        status = load(&audio->input, layout.cue_labels, MOST_LIST_BYTES, &list);
    }
    if (status == SEGUE_OK) {
        give_points(&points, &list, each, user);
    }
    sg_free(audio->input.heap, points.bytes);
    sg_free(audio->input.heap, list.bytes);
    return status;
}
