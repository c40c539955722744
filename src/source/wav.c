/* Reads and seeks in a WAV file's data chunk. */
#include "source/wav.h"

#include "base/numbers.h"
#include "source/decoder.h"

typedef struct wav {
    sg_wav_layout layout;
    uint8_t *bytes;
    int16_t *block; /* of ADPCM, decoded */
    uint64_t block_index;
    size_t block_frames;
} wav;

static uint64_t block_offset(const sg_wav_layout *layout, uint64_t frame) {
    return layout->data_offset + frame / layout->block_frames * layout->block_bytes;
}

static segue_status seek_wav(void *state, sg_audio *audio, uint64_t frame) {
    const wav *file = state;
    audio->position = frame;
    return sg_input_move(&audio->input, block_offset(&file->layout, frame));
}

static segue_status open_wav(void *state, sg_audio *audio) {
    wav *file = state;
    const sg_wav_layout *layout = &file->layout;
    SG_TRY(sg_wav_read_header(audio, &file->layout));
    bool is_adpcm = sg_is_adpcm(layout);
    file->bytes = sg_alloc(audio->input.heap, is_adpcm ? 1 : SG_DECODE_STEP, layout->block_bytes);
    file->block = is_adpcm ? SG_NEW(audio->input.heap, int16_t, layout->block_frames * layout->channels) : NULL;
    file->block_index = SG_NEVER;
    if (!file->bytes || (is_adpcm && !file->block)) {
        return sg_input_no_memory(&audio->input);
    }
    return seek_wav(file, audio, 0);
}

static segue_status read_pcm(wav *file, sg_audio *audio, float *samples, size_t frames, size_t *got) {
    const sg_wav_layout *layout = &file->layout;
    uint64_t offset = block_offset(layout, audio->position);
    size_t bytes = 0;
    SG_TRY(sg_input_read(&audio->input, offset, file->bytes, frames * layout->block_bytes, &bytes));
    *got = bytes / layout->block_bytes;
    sg_pcm_decode(layout, file->bytes, *got, samples);
    return SEGUE_OK;
}

static segue_status load_block(wav *file, sg_audio *audio) {
    const sg_wav_layout *layout = &file->layout;
    uint64_t offset = block_offset(layout, audio->position);
    size_t bytes = 0;
    file->block_index = SG_NEVER;
    SG_TRY(sg_input_read(&audio->input, offset, file->bytes, layout->block_bytes, &bytes));
    file->block_frames = SG_MIN(sg_adpcm_frames(layout, (uint32_t)bytes), layout->block_frames);
    if (file->block_frames > 0 && !sg_adpcm_decode(layout, file->bytes, file->block_frames, file->block)) {
        return sg_damaged(audio, "an ADPCM block has an impossible header");
    }
    file->block_index = audio->position / layout->block_frames;
    return SEGUE_OK;
}

static segue_status read_adpcm(wav *file, sg_audio *audio, float *samples, size_t frames, size_t *got) {
    const sg_wav_layout *layout = &file->layout;
    if (file->block_index != audio->position / layout->block_frames) {
        SG_TRY(load_block(file, audio));
    }
    size_t first = (size_t)SG_MIN(audio->position % layout->block_frames, file->block_frames);
    *got = SG_MIN(frames, file->block_frames - first);
    for (size_t at = 0; at < *got * layout->channels; at++) {
        samples[at] = (float)file->block[first * layout->channels + at] * 0x1p-15F;
    }
    return SEGUE_OK;
}

static segue_status read_wav(void *state, sg_audio *audio, float *samples, size_t frames, size_t *got) {
    wav *file = state;
    if (audio->position == audio->info.frames) {
        *got = 0;
        return SEGUE_OK;
    }
    return (sg_is_adpcm(&file->layout) ? read_adpcm : read_pcm)(file, audio, samples, frames, got);
}

static void close_wav(void *state, sg_audio *audio) {
    wav *file = state;
    sg_free(audio->input.heap, file->bytes);
    sg_free(audio->input.heap, file->block);
}

const sg_codec sg_wav_codec = {"wav", "WAV", sizeof(wav), open_wav, read_wav, seek_wav, close_wav};
