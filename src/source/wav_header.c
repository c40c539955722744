/* Walks the chunks of a WAV file. */
#include "base/numbers.h"
#include "source/wav.h"

#include <string.h>

enum { CHUNK_HEADER = 8, MOST_CHUNKS = 10000, EXTENSIBLE = 0xFFFE };

/* An encoding's own fields follow the common ones in `fmt`. Those of MS ADPCM are the longest. */
enum { PLAIN_BYTES = 18, EXTENSIBLE_BYTES = 40, FORMAT_BYTES = EXTENSIBLE_BYTES + 4 + 4 * SG_MOST_PREDICTORS };

typedef struct chunk {
    uint8_t id[4];
    uint64_t offset; /* of its body */
    uint64_t size;
} chunk;

typedef struct walk {
    sg_audio *audio;
    sg_wav_layout *layout;
    uint64_t long_data_bytes; /* from RF64's `ds64` */
    uint32_t fact_frames;
    bool has_format;
    uint8_t format[FORMAT_BYTES];
} walk;

static bool is(const chunk *found, const char *id) {
    return memcmp(found->id, id, sizeof found->id) == 0;
}

/* Gives numbers of a RIFX file the order that they have in any other. */
static void to_little_endian(const walk *file, uint8_t *bytes, size_t width, size_t count) {
    if (file->layout->is_big_endian) {
        sg_swap_bytes(bytes, width, count);
    }
}

/* Past the end of the file, the chunk has no name. */
static segue_status read_chunk(const walk *file, uint64_t offset, chunk *found) {
    uint8_t bytes[CHUNK_HEADER];
    size_t got = 0;
    SG_TRY(sg_input_read(&file->audio->input, offset, bytes, sizeof bytes, &got));
    *found = (chunk){.offset = offset + CHUNK_HEADER};
    if (got == sizeof bytes) {
        memcpy(found->id, bytes, sizeof found->id);
        to_little_endian(file, bytes + 4, 4, 1);
        found->size = sg_little_32(bytes + 4);
    }
    return SEGUE_OK;
}

static bool is_plausible(const sg_input *input, const chunk *found) {
    for (size_t at = 0; at < sizeof found->id; at++) {
        if (found->id[at] < ' ' || found->id[at] > '~') {
            return false;
        }
    }
    return is(found, "data") || found->offset + found->size <= input->file->length;
}

/* An odd chunk should be followed by a byte of padding, but some writers leave that out. */
static segue_status read_next_chunk(const walk *file, chunk *found) {
    const sg_input *input = &file->audio->input;
    uint64_t end = sg_add(found->offset, found->size);
    bool is_odd = found->size % 2 == 1;
    SG_TRY(read_chunk(file, SG_MIN(end, input->file->length) + is_odd, found));
    if (is_odd && !is_plausible(input, found)) {
        chunk unpadded;
        SG_TRY(read_chunk(file, end, &unpadded));
        *found = is_plausible(input, &unpadded) ? unpadded : *found;
    }
    return SEGUE_OK;
}

/* Reads as much as the chunk has. The rest of `buffer` stays as it is. */
static segue_status read_body(sg_input *input, const chunk *found, uint8_t *buffer, size_t bytes) {
    return sg_input_need(input, found->offset, buffer, (size_t)SG_MIN(bytes, found->size));
}

static segue_status take_pcm_format(sg_audio *audio, sg_wav_layout *layout, uint32_t bits) {
    /* A sample may lie in a wider container, which only the block's size tells. */
    uint32_t width = SG_MAX((bits + 7) / 8, layout->block_bytes / layout->channels);
    if (layout->encoding == SG_FLOAT ? (bits != 32 && bits != 64) || width != bits / 8 : bits == 0 || width > 4) {
        return sg_foreign(audio, "has %" PRIu32 "-bit %s samples in %" PRIu32 " bytes, which Segue does not play", bits,
                          layout->encoding == SG_FLOAT ? "float" : "PCM", width);
    }
    layout->block_bytes = width * layout->channels;
    layout->block_frames = 1;
    return SEGUE_OK;
}

/* Without a table of its own, MS ADPCM has the one that every table begins with. */
static void take_predictors(sg_wav_layout *layout, const uint8_t *table) {
    static const int16_t usual[][2] = {{256, 0}, {512, -256}, {0, 0}, {192, 64}, {240, 0}, {460, -208}, {392, -232}};
    layout->predictor_count = SG_MIN(sg_little_16(table), SG_MOST_PREDICTORS);
    for (size_t at = 0; at < 2 * (size_t)layout->predictor_count; at++) {
        layout->predictors[at / 2][at % 2] = (int16_t)sg_little_16(table + 2 + 2 * at);
    }
    if (layout->predictor_count == 0) {
        layout->predictor_count = SG_COUNT(usual);
        memcpy(layout->predictors, usual, sizeof usual);
    }
}

/* A block may state a few frames less than it has room for. A number far below that is something else. */
static segue_status take_adpcm_format(sg_audio *audio, sg_wav_layout *layout, uint32_t bits, const uint8_t *fields) {
    if (bits != 4) {
        return sg_foreign(audio, "has %" PRIu32 "-bit ADPCM; Segue plays the 4-bit kind", bits);
    }
    uint32_t room = sg_adpcm_frames(layout, layout->block_bytes);
    uint32_t stated = sg_little_16(fields);
    layout->block_frames = stated > room / 2 ? SG_MIN(stated, room) : room;
    if (layout->block_frames == 0) {
        return sg_bad_audio(&audio->input, "damaged: ADPCM blocks of %" PRIu32 " bytes hold nothing",
                            layout->block_bytes);
    }
    take_predictors(layout, fields + 2);
    return SEGUE_OK;
}

static segue_status take_format(sg_audio *audio, sg_wav_layout *layout, const uint8_t *body) {
    SG_TRY(sg_audio_set_format(audio, sg_little_16(body + 2), sg_little_32(body + 4)));
    bool is_extensible = sg_little_16(body) == EXTENSIBLE;
    unsigned tag = sg_little_16(body + (is_extensible ? 24 : 0));
    uint32_t bits = sg_little_16(body + 14);
    layout->encoding = (sg_wav_encoding)tag;
    layout->channels = audio->info.channels;
    layout->block_bytes = sg_little_16(body + 12);
    if (tag == SG_PCM || tag == SG_FLOAT) {
        return take_pcm_format(audio, layout, bits);
    }
    if (sg_is_adpcm(layout) && !layout->is_big_endian) {
        return take_adpcm_format(audio, layout, bits, body + (is_extensible ? EXTENSIBLE_BYTES : PLAIN_BYTES));
    }
    return sg_foreign(
        audio,
        "has the WAV encoding 0x%04X; Segue plays PCM, float, IMA ADPCM and MS ADPCM, and import converts others", tag);
}

static segue_status read_format(walk *file, const chunk *found) {
    sg_input *input = &file->audio->input;
    SG_TRY(read_body(input, found, file->format, sizeof file->format));
    to_little_endian(file, file->format, 2, 2);
    to_little_endian(file, file->format + 4, 4, 2);
    to_little_endian(file, file->format + 12, 2, 7);
    file->has_format = true;
    return found->size >= 16 ? SEGUE_OK
                             : sg_bad_audio(input, "damaged: its fmt chunk has only %" PRIu64 " bytes", found->size);
}

/* A writer to a pipe cannot go back to fill in the size. It leaves 0, or the most that it thinks the field can hold:
 * 2 or 4 GiB, less a header or a round number, and rounded to whole blocks. */
static bool may_mean_unknown(uint64_t size) {
    const uint64_t half = 0x80000000;
    const uint64_t margin = 0x20000;
    return size == 0 || (size >= half - margin && size <= half + margin) || size >= 2 * half - margin;
}

/* Such a size is true after all if a chunk follows there. */
static segue_status take_data(walk *file, chunk *found) {
    sg_input *input = &file->audio->input;
    uint64_t room = input->file->length - found->offset;
    if (found->size == UINT32_MAX && file->long_data_bytes > 0 && file->long_data_bytes < INT64_MAX) {
        found->size = file->long_data_bytes;
    } else if (may_mean_unknown(found->size)) {
        chunk next;
        SG_TRY(read_chunk(file, found->offset + found->size + found->size % 2, &next));
        found->size = is_plausible(input, &next) ? found->size : room;
    }
    if (found->size > room) {
        file->audio->cut_off = "its data chunk runs past the file's end";
    }
    file->layout->data_offset = found->offset;
    file->layout->data_bytes = found->size;
    return SEGUE_OK;
}

static const char *loop_warning(uint32_t type) {
    enum { TO_AND_FRO = 1, BACKWARD = 2 };
    if (type == TO_AND_FRO) {
        return "its loop is marked to run to and fro (alternating, or ping-pong), and Segue plays it forward";
    }
    return type == BACKWARD ? "its loop is marked to run backward, and Segue plays it forward" : NULL;
}

/* The chunks that only add facts. One that is too short to hold them is passed over. */
static segue_status take_facts(walk *file, const chunk *found) {
    enum { LONG_SIZE_AT = 8, LOOP_COUNT_AT = 28, LOOP_TYPE_AT = 40, LOOP_AT = 44, START_TIME_AT = 338 };
    sg_input *input = &file->audio->input;
    segue_audio_info *info = &file->audio->info;
    uint8_t body[START_TIME_AT + 8] = {0};
    if (is(found, "ds64")) {
        SG_TRY(read_body(input, found, body, LONG_SIZE_AT + 8));
        file->long_data_bytes = sg_little_64(body + LONG_SIZE_AT);
    } else if (is(found, "fact")) {
        SG_TRY(read_body(input, found, body, 4));
        file->fact_frames = sg_little_32(body);
    } else if (is(found, "smpl") && found->size >= LOOP_AT + 8) {
        SG_TRY(read_body(input, found, body, LOOP_AT + 8));
        to_little_endian(file, body, 4, (LOOP_AT + 8) / 4);
        info->has_loop = sg_little_32(body + LOOP_COUNT_AT) > 0;
        info->loop_begin = sg_little_32(body + LOOP_AT);
        info->loop_end = (uint64_t)sg_little_32(body + LOOP_AT + 4) + 1;
        info->warning = loop_warning(sg_little_32(body + LOOP_TYPE_AT));
    } else if (is(found, "bext") && found->size >= sizeof body) {
        SG_TRY(read_body(input, found, body, sizeof body));
        info->has_start_time = true;
        info->start_time = sg_little_64(body + START_TIME_AT);
    } else if (is(found, "cue ")) {
        file->layout->cue_points = (sg_wav_span){found->offset, found->size};
    } else if ((is(found, "LIST") || is(found, "list")) && found->size >= 4) {
        SG_TRY(read_body(input, found, body, 4));
        if (memcmp(body, "adtl", 4) == 0) {
            file->layout->cue_labels = (sg_wav_span){found->offset + 4, found->size - 4};
        }
    }
    return SEGUE_OK;
}

static segue_status take_chunk(walk *file, chunk *found) {
    if (is(found, "fmt ") && !file->has_format) {
        return read_format(file, found);
    }
    if (is(found, "data") && file->layout->data_offset == 0) {
        return take_data(file, found);
    }
    return take_facts(file, found);
}

static segue_status walk_chunks(walk *file) {
    sg_input *input = &file->audio->input;
    chunk found;
    SG_TRY(read_chunk(file, file->audio->start + 12, &found));
    for (int count = 0; count < MOST_CHUNKS; count++) {
        if (file->has_format && file->layout->data_offset > 0 && !is_plausible(input, &found)) {
            return SEGUE_OK;
        }
        if (found.offset > input->file->length) {
            return sg_bad_audio(input, "ends early or is damaged: it has no %s chunk",
                                file->has_format ? "data" : "fmt");
        }
        SG_TRY(take_chunk(file, &found));
        SG_TRY(read_next_chunk(file, &found));
    }
    return sg_input_fail(input, SEGUE_TOO_LARGE, "has too many chunks; the limit is %d", MOST_CHUNKS);
}

/* `fact` tells how much of the last block is padding. Some writers put other numbers there, so it may say no more. */
static uint64_t count_frames(const sg_wav_layout *layout, uint32_t fact_frames) {
    uint64_t frames =
        sg_multiply(SG_MIN(layout->data_bytes, INT64_MAX / 2) / layout->block_bytes, layout->block_frames);
    if (!sg_is_adpcm(layout)) {
        return frames;
    }
    uint32_t rest = sg_adpcm_frames(layout, (uint32_t)(layout->data_bytes % layout->block_bytes));
    frames += SG_MIN(rest, layout->block_frames);
    bool trims_padding = fact_frames > 0 && fact_frames < frames && frames - fact_frames < layout->block_frames;
    return trims_padding ? fact_frames : frames;
}

/* The format is judged last, so that whoever converts a file knows its loop, and that it is whole. */
segue_status sg_wav_read_header(sg_audio *audio, sg_wav_layout *layout) {
    walk file = {.audio = audio, .layout = layout};
    char signature[4];
    SG_TRY(sg_input_need(&audio->input, audio->start, signature, sizeof signature));
    layout->is_big_endian = memcmp(signature, "RIFX", 4) == 0;
    SG_TRY(walk_chunks(&file));
    segue_status status = take_format(audio, layout, file.format);
    if (status != SEGUE_OK && audio->cut_off) {
        audio->info.is_unsupported = false;
        return sg_audio_check_whole(audio);
    }
    SG_TRY(status);
    audio->info.frames = count_frames(layout, file.fact_frames);
    audio->info.bits = sg_is_adpcm(layout) ? 16 : SG_MIN(8 * layout->block_bytes / layout->channels, 32);
    return SEGUE_OK;
}
