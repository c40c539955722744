/* What the decoder asks of each format. Whatever is the same for all of them is checked by the decoder. */
#ifndef SG_SOURCE_CODEC_H
#define SG_SOURCE_CODEC_H

#include "segue/analysis.h"
#include "source/input.h"

#include <inttypes.h>

typedef struct sg_audio {
    sg_input input;
    uint64_t start;        /* of the format's own bytes, after any ID3 tag */
    segue_audio_info info; /* a loop is as the file gives it, and one with no end has SG_NEVER */
    const char *cut_off;   /* why the file is known to end early, or null */
    uint64_t position;     /* the next frame */
    uint8_t *notes;        /* see restorer.h; mostly null */
    size_t note_bytes;
} sg_audio;

/* `state` is `state_bytes` of zeroed memory, which `close` gets even if `open` failed. A codec that this build leaves
 * out has only its names. */
typedef struct sg_codec {
    const char *name;
    const char *title;
    size_t state_bytes;
    segue_status (*open)(void *state, sg_audio *audio);
    /* `*got` is 0 where the audio runs out. */
    segue_status (*read)(void *state, sg_audio *audio, float *samples, size_t frames, size_t *got);
    /* Goes to `frame`, or to one before it from which decoding leads there exactly, and sets the position. */
    segue_status (*seek)(void *state, sg_audio *audio, uint64_t frame);
    void (*close)(void *state, sg_audio *audio);
} sg_codec;

extern const sg_codec sg_wav_codec;
extern const sg_codec sg_flac_codec;
extern const sg_codec sg_vorbis_codec;
extern const sg_codec sg_opus_codec;

/* Takes the channels and the rate if Segue plays them. A codec calls it before it spends memory on either. */
segue_status sg_audio_set_format(sg_audio *audio, uint32_t channels, uint32_t rate);

/* Fails if the file is known to end early. */
segue_status sg_audio_check_whole(sg_audio *audio);

/* Refuses a file for its form. Unlike a damaged one, it is worth a tool's while to convert. */
#define sg_foreign(audio, ...) ((audio)->info.is_unsupported = true, sg_bad_audio(&(audio)->input, __VA_ARGS__))

#define sg_damaged(audio, cause)                                                                                       \
    sg_bad_audio(&(audio)->input, "damaged near frame %" PRIu64 ": %s", (audio)->position, cause)

#endif
