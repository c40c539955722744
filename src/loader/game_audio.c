#include "loader/game_audio.h"

#include "base/numbers.h"

#include <string.h>

enum { WAV_HEADER_BYTES = 44, WAV_INTEGERS = 1, WAV_FLOATS = 3 };

static segue_status open_copy(void *user, const char *path, void **file, uint64_t *length, segue_error *error) {
    (void)path, (void)error;
    sg_game_audio *audio = user;
    audio->position = 0;
    *file = audio;
    *length = audio->length;
    return SEGUE_OK;
}

static segue_status read_copy(void *user, void *file, void *buffer, size_t bytes, size_t *got, segue_error *error) {
    (void)user, (void)error;
    sg_game_audio *audio = file;
    *got = SG_MIN(bytes, audio->length - audio->position);
    memcpy(buffer, audio->bytes + audio->position, *got);
    audio->position += *got;
    return SEGUE_OK;
}

static segue_status seek_copy(void *user, void *file, uint64_t offset, segue_error *error) {
    (void)user, (void)error;
    sg_game_audio *audio = file;
    audio->position = (size_t)SG_MIN(offset, audio->length);
    return SEGUE_OK;
}

static void close_copy(void *user, void *file) {
    (void)user, (void)file;
}

uint32_t sg_clip_format_bytes(segue_clip_format format) {
    return format == SEGUE_CLIP_FLOAT ? sizeof(float) : format == SEGUE_CLIP_INT16 ? sizeof(int16_t) : 0;
}

static uint64_t length_of_copy(const segue_clip *clip) {
    return sg_add(clip->bytes, clip->format == SEGUE_CLIP_FILE ? 0 : WAV_HEADER_BYTES);
}

/* WAV is little-endian, as is every processor that Segue runs on. */
static void write_wav_header(const segue_clip *clip, uint8_t *bytes) {
    uint32_t sample_bytes = sg_clip_format_bytes(clip->format);
    uint32_t frame_bytes = clip->channels * sample_bytes;
    const struct {
        char riff[4];
        uint32_t riff_bytes;
        char wave[4], fmt[4];
        uint32_t fmt_bytes;
        uint16_t encoding, channels;
        uint32_t rate, bytes_a_second;
        uint16_t frame_bytes, bits;
        char data[4];
        uint32_t data_bytes;
    } header = {.riff = {'R', 'I', 'F', 'F'},
                .riff_bytes = (uint32_t)clip->bytes + WAV_HEADER_BYTES - 8,
                .wave = {'W', 'A', 'V', 'E'},
                .fmt = {'f', 'm', 't', ' '},
                .fmt_bytes = 16,
                .encoding = clip->format == SEGUE_CLIP_FLOAT ? WAV_FLOATS : WAV_INTEGERS,
                .channels = (uint16_t)clip->channels,
                .rate = clip->rate,
                .bytes_a_second = clip->rate * frame_bytes,
                .frame_bytes = (uint16_t)frame_bytes,
                .bits = (uint16_t)(8 * sample_bytes),
                .data = {'d', 'a', 't', 'a'},
                .data_bytes = (uint32_t)clip->bytes};
    _Static_assert(sizeof header == WAV_HEADER_BYTES, "the header has no padding");
    memcpy(bytes, &header, sizeof header);
}

sg_game_audio *sg_game_audio_copy(sg_heap *heap, const segue_clip *clip, sg_resource *like) {
    size_t length = (size_t)length_of_copy(clip);
    sg_game_audio *audio = sg_alloc(heap, 1, sizeof *audio + length);
    if (!audio) {
        return NULL;
    }
    audio->files = (segue_files){.size = sizeof audio->files,
                                 .user = audio,
                                 .open = open_copy,
                                 .read = read_copy,
                                 .seek = seek_copy,
                                 .close = close_copy};
    audio->like = like;
    audio->loop = clip->loop ? (sg_loop_def){true, clip->loop_begin, clip->loop_end} : (sg_loop_def){0};
    audio->length = length;
    if (clip->format != SEGUE_CLIP_FILE) {
        write_wav_header(clip, audio->bytes);
    }
    memcpy(audio->bytes + length - clip->bytes, clip->data, clip->bytes);
    return audio;
}
