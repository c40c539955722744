/* A WAV file's cue points, and the labels that its list of associated data gives them. */
#include "base/map.h"
#include "base/numbers.h"
#include "source/wav.h"

#include <string.h>

enum { MOST_POINTS = 4096, POINT_BYTES = 24, FRAME_AT = 20 };
enum { MOST_LIST_BYTES = 1 << 20, ENTRY_HEAD_BYTES = 12, LONGEST_LABEL = 1023 };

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

/* An entry of the list has a kind, a size, and a body that begins with a point's ID and has its text from `text_at`.
 * The earlier kinds make the better labels. */
static const struct {
    char name[5];
    size_t text_at;
} KINDS[] = {{"labl", 4}, {"ltxt", 20}, {"note", 4}};

static uint64_t key_of(uint32_t id, size_t kind) {
    return (uint64_t)id * SG_COUNT(KINDS) + kind;
}

static size_t entry_size(const chunk_body *list, size_t at) {
    return SG_MIN(number_at(list, at + 4), list->size - at - 8);
}

/* Notes where each point's first text of each kind is. Padding is known by being zero, since some writers leave it
 * out. */
static void find_texts(const chunk_body *list, sg_map *texts) {
    for (size_t at = 0; at + ENTRY_HEAD_BYTES <= list->size;) {
        size_t size = entry_size(list, at);
        for (size_t kind = 0; kind < SG_COUNT(KINDS); kind++) {
            uint64_t key = key_of(number_at(list, at + 8), kind);
            if (size > KINDS[kind].text_at && memcmp(list->bytes + at, KINDS[kind].name, 4) == 0 &&
                sg_map_get(texts, key) == SG_NONE) {
                sg_map_put(texts, key, (uint32_t)at);
            }
        }
        at += 8 + size;
        at += size % 2 == 1 && list->bytes[at] == 0;
    }
}

static void copy_label(const chunk_body *list, const sg_map *texts, uint32_t id, char *label) {
    *label = '\0';
    for (size_t kind = 0; kind < SG_COUNT(KINDS) && !*label; kind++) {
        uint32_t at = sg_map_get(texts, key_of(id, kind));
        if (at != SG_NONE) {
            size_t length = SG_MIN(entry_size(list, at) - KINDS[kind].text_at, LONGEST_LABEL);
            memcpy(label, list->bytes + at + 8 + KINDS[kind].text_at, length);
            label[length] = '\0';
        }
    }
}

static segue_status give_points(sg_input *input, const chunk_body *points, const chunk_body *list,
                                segue_cue_point_fn each, void *user) {
    sg_map texts = {0};
    if (!sg_map_reserve(&texts, input->heap, list->size / ENTRY_HEAD_BYTES)) {
        return sg_input_no_memory(input);
    }
    find_texts(list, &texts);
    size_t count = points->size < 4 ? 0 : SG_MIN(number_at(points, 0), (points->size - 4) / POINT_BYTES);
    for (size_t at = 4; at < 4 + count * POINT_BYTES; at += POINT_BYTES) {
        char label[LONGEST_LABEL + 1];
        copy_label(list, &texts, number_at(points, at), label);
        each(user, number_at(points, at), number_at(points, at + FRAME_AT), label);
    }
    sg_map_free(&texts, input->heap);
    return SEGUE_OK;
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
        status = give_points(&audio->input, &points, &list, each, user);
    }
    sg_free(audio->input.heap, points.bytes);
    sg_free(audio->input.heap, list.bytes);
    return status;
}
