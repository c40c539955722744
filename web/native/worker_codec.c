/* The worklet's side of decoding: a codec whose samples the Worker has already made (segue/decoded-file.js).
 *
 * To the engine in the worklet an audio file is a stub of a few bytes, which change when the real file does. Its facts
 * and its samples come from JavaScript, and the file's `ready` says whether the next of them have arrived. So the
 * engine holds, streams and reloads a source just as it does natively, but no codec runs on the audio thread. */
#include "source/codec.h"

#define IMPORT(name) __attribute__((import_module("host"), import_name(#name))) name

/* Frames are doubles, which JavaScript counts in. */
bool IMPORT(host_is_stub)(void *file);
segue_status IMPORT(host_describe)(void *file, segue_audio_info *info, segue_error *error);
segue_status IMPORT(host_samples)(void *file, float *samples, size_t frames, size_t *got, segue_error *error);
void IMPORT(host_seek)(void *file, double frame);

static segue_status blamed(const sg_audio *audio, segue_status status) {
    if (status != SEGUE_OK) {
        sg_input_prefix_path(&audio->input);
    }
    return status;
}

static segue_status open_stub(void *state, sg_audio *audio) {
    (void)state;
    /* A reload compares as much of a file as was read. */
    char last = 0;
    SG_TRY(sg_input_need(&audio->input, audio->input.file->length - 1, &last, 1));
    return blamed(audio, host_describe(audio->input.file->handle, &audio->info, audio->input.error));
}

static segue_status read_stub(void *state, sg_audio *audio, float *samples, size_t frames, size_t *got) {
    (void)state;
    return blamed(audio, host_samples(audio->input.file->handle, samples, frames, got, audio->input.error));
}

static segue_status seek_stub(void *state, sg_audio *audio, uint64_t frame) {
    (void)state;
    audio->position = frame;
    host_seek(audio->input.file->handle, (double)frame);
    return SEGUE_OK;
}

static void close_stub(void *state, sg_audio *audio) {
    (void)state;
    (void)audio;
}

static const sg_codec WORKER_CODEC = {.name = "decoded",
                                      .title = "decoded audio",
                                      .state_bytes = 1,
                                      .open = open_stub,
                                      .read = read_stub,
                                      .seek = seek_stub,
                                      .close = close_stub};

/* A stub begins as an Ogg file does, and the linker sends the question of what such a file holds here first. */
segue_status identify_ogg(sg_audio *audio, const sg_codec **codec) __asm__("__real_sg_ogg_identify");
segue_status identify_stub(sg_audio *audio, const sg_codec **codec) __asm__("__wrap_sg_ogg_identify");

segue_status identify_stub(sg_audio *audio, const sg_codec **codec) {
    if (!host_is_stub(audio->input.file->handle)) {
        return identify_ogg(audio, codec);
    }
    *codec = &WORKER_CODEC;
    return SEGUE_OK;
}
