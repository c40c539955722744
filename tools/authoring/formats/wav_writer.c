#include "authoring/formats/wav_writer.h"

#include <glib.h>

enum { PCM = 1, FLOAT = 3, RIFF_HEADER = 12, CHUNK_HEADER = 8, FACTS_ROOM = 1024, MARKER_ROOM = 256 };

/* A chunk of Segue's own, right after the format, which names the codec. An audio editor drops it when it saves. */
#define LOSSY_CHUNK "lssy"
enum { LOSSY_BYTES = 16, LOSSY_CHUNK_ENDS_WITHIN = 128 };

static void put(uint8_t *bytes, uint64_t value, size_t width) {
    for (size_t i = 0; i < width; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}

/* Gives the chunk's body, which is zeroed. */
static uint8_t *add_chunk(uint8_t **end, const char id[4], uint64_t size) {
    uint8_t *body = *end + CHUNK_HEADER;
    memcpy(*end, id, 4);
    put(*end + 4, size, 4);
    *end = body + size;
    return body;
}

static void add_facts(uint8_t **end, const segue_audio_info *info, const char *lossy_codec) {
    uint32_t frame_bytes = info->channels * info->bits / 8;
    uint8_t *format = add_chunk(end, "fmt ", info->bits == 32 ? 18 : 16);
    put(format, info->bits == 32 ? FLOAT : PCM, 2);
    put(format + 2, info->channels, 2);
    put(format + 4, info->rate, 4);
    put(format + 8, (uint64_t)info->rate * frame_bytes, 4);
    put(format + 12, frame_bytes, 2);
    put(format + 14, info->bits, 2);
    if (lossy_codec) {
        g_strlcpy((char *)add_chunk(end, LOSSY_CHUNK, LOSSY_BYTES), lossy_codec, LOSSY_BYTES);
    }
    if (info->has_loop && info->loop_end <= UINT32_MAX) {
        enum { SAMPLER_BYTES = 60, LOOP_COUNT_AT = 28, FIRST_FRAME_AT = 44, LAST_FRAME_AT = 48 };
        uint8_t *sampler = add_chunk(end, "smpl", SAMPLER_BYTES);
        put(sampler + LOOP_COUNT_AT, 1, 4);
        put(sampler + FIRST_FRAME_AT, info->loop_begin, 4);
        put(sampler + LAST_FRAME_AT, info->loop_end - 1, 4);
    }
    if (info->has_start_time) {
        enum { BROADCAST_BYTES = 602, START_TIME_AT = 338 };
        put(add_chunk(end, "bext", BROADCAST_BYTES) + START_TIME_AT, info->start_time, 8);
    }
}

static void add_cue_points(uint8_t **end, const json_t *markers) {
    enum { POINT_BYTES = 24, POSITION_AT = 4, CHUNK_AT = 8, FRAME_AT = 20 };
    size_t count = json_array_size(markers);
    uint8_t *points = add_chunk(end, "cue ", 4 + count * POINT_BYTES);
    uint8_t *list = add_chunk(end, "LIST", 4);
    put(points, count, 4);
    memcpy(list, (const char[]){'a', 'd', 't', 'l'}, 4);
    for (size_t i = 0; i < count; i++) {
        const json_t *name = json_object_get(json_array_get(markers, i), "name");
        uint64_t frame = (uint64_t)json_integer_value(json_object_get(json_array_get(markers, i), "frame"));
        uint8_t *point = points + 4 + i * POINT_BYTES;
        put(point, i + 1, 4);
        put(point + POSITION_AT, frame, 4);
        memcpy(point + CHUNK_AT, (const char[]){'d', 'a', 't', 'a'}, 4);
        put(point + FRAME_AT, frame, 4);
        uint8_t *label = add_chunk(end, "labl", 4 + json_string_length(name) + 1);
        put(label, i + 1, 4);
        memcpy(label + 4, json_string_value(name), json_string_length(name));
        *end += (*end - label) % 2;
    }
    put(list - 4, (uint64_t)(*end - list), 4);
}

bool authoring_write_wav_header(FILE *file, const segue_audio_info *info, const char *lossy_codec,
                                const json_t *markers) {
    g_autofree uint8_t *header = g_malloc0(FACTS_ROOM + json_array_size(markers) * MARKER_ROOM);
    g_strlcpy((char *)header, "RIFF....WAVE", FACTS_ROOM);
    uint8_t *end = header + RIFF_HEADER;
    uint64_t data_bytes = info->frames * info->channels * (info->bits / 8);
    /* The top of the 32-bit range would read as the mark of a pipe. */
    uint8_t *long_sizes = data_bytes > UINT32_MAX - (1 << 20) ? add_chunk(&end, "ds64", 28) : NULL;
    add_facts(&end, info, lossy_codec);
    if (markers) {
        add_cue_points(&end, markers);
    }
    uint8_t *data = add_chunk(&end, "data", 0);
    size_t header_bytes = (size_t)(end - header);
    uint64_t riff_bytes = header_bytes - CHUNK_HEADER + data_bytes;
    put(header + 4, long_sizes ? UINT32_MAX : riff_bytes, 4);
    put(data - 4, long_sizes ? UINT32_MAX : data_bytes, 4);
    if (long_sizes) {
        memcpy(header, (const char[]){'R', 'F', '6', '4'}, 4);
        put(long_sizes, riff_bytes, 8);
        put(long_sizes + 8, data_bytes, 8);
        put(long_sizes + 16, info->frames, 8);
    }
    return fwrite(header, 1, header_bytes, file) == header_bytes;
}

bool authoring_wav_was_lossy(const segue_files *files, void *file) {
    uint8_t head[LOSSY_CHUNK_ENDS_WITHIN];
    size_t length = 0;
    segue_error cause = SEGUE_INIT(segue_error);
    if (files->read(files->user, file, head, sizeof head, &length, &cause) != SEGUE_OK || length < RIFF_HEADER ||
        memcmp(head + CHUNK_HEADER, "WAVE", 4) != 0) {
        return false;
    }
    for (uint64_t at = RIFF_HEADER; at + CHUNK_HEADER <= length;) {
        if (memcmp(head + at, LOSSY_CHUNK, 4) == 0) {
            return true;
        }
        uint32_t size = 0;
        memcpy(&size, head + at + 4, sizeof size);
        at += CHUNK_HEADER + (uint64_t)GUINT32_FROM_LE(size);
    }
    return false;
}

bool authoring_write_wav_samples(FILE *file, const segue_audio_info *info, const float *samples, size_t frames) {
    size_t count = frames * info->channels;
    size_t width = info->bits / 8;
    uint8_t *bytes = g_malloc(count * width);
    float full_scale = info->bits == 16 ? 0x1p15F : 0x1p23F;
    for (size_t i = 0; i < count; i++) {
        uint32_t value = 0;
        if (info->bits == 32) {
            memcpy(&value, samples + i, sizeof value);
        } else {
            value = (uint32_t)(int32_t)MIN(samples[i] * full_scale, full_scale - 1);
        }
        put(bytes + i * width, value, width);
    }
    bool is_written = fwrite(bytes, width, count, file) == count;
    g_free(bytes);
    return is_written;
}
