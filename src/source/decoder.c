#include "source/decoder.h"

#include "base/numbers.h"
#include "source/codec.h"
#include "source/ogg.h"
#include "source/restorer.h"
#include "source/wav.h"

#include <string.h>

enum { LOWEST_RATE = 8000, HIGHEST_RATE = 192000, SIGNATURE_BYTES = 12, MOST_ID3_TAGS = 8 };

struct sg_decoder {
    sg_audio audio;
    const sg_codec *codec;
    void *state;
    segue_audio_info info; /* of the excerpt, which is mostly the whole file */
    uint64_t first;        /* the excerpt is the file's frames [first, end) */
    uint64_t end;
    uint64_t wanted; /* the file's frame to give next; the codec may still stand before it */
};

segue_status sg_audio_set_format(sg_audio *audio, uint32_t channels, uint32_t rate) {
    if (channels < 1 || channels > 2) {
        return sg_foreign(audio, "has %" PRIu32 " channels; Segue plays mono and stereo, and import mixes more down",
                          channels);
    }
    if (rate < LOWEST_RATE || rate > HIGHEST_RATE) {
        return sg_foreign(audio,
                          "has a sample rate of %" PRIu32 " Hz; Segue plays %d to %d Hz, and import converts others",
                          rate, LOWEST_RATE, HIGHEST_RATE);
    }
    audio->info.channels = channels;
    audio->info.rate = rate;
    return SEGUE_OK;
}

/* Reads the first bytes that follow any ID3 tags. */
static segue_status read_signature(sg_audio *audio, uint8_t bytes[SIGNATURE_BYTES]) {
    for (int tags = 0; tags < MOST_ID3_TAGS; tags++) {
        size_t got = 0;
        memset(bytes, 0, SIGNATURE_BYTES);
        SG_TRY(sg_input_read(&audio->input, audio->start, bytes, SIGNATURE_BYTES, &got));
        if (memcmp(bytes, "ID3", 3) != 0) {
            break;
        }
        uint32_t size = 0;
        for (int at = 6; at < 10; at++) {
            size = size << 7 | (bytes[at] & 0x7FU);
        }
        bool has_footer = bytes[5] & 0x10;
        audio->start += size + (has_footer ? 20 : 10);
    }
    return SEGUE_OK;
}

/* Helps with the files that people most often try. */
static const char *foreign_format(const sg_audio *audio, const uint8_t *bytes) {
    if (audio->input.file->length == 0) {
        return " (it is empty)";
    }
    if (memcmp(bytes + 8, "AIF", 3) == 0) {
        return " (it is AIFF); import converts it";
    }
    if (memcmp(bytes + 4, "ftyp", 4) == 0) {
        return " (it is MP4); import converts it";
    }
    if (memcmp(bytes, "version http", SIGNATURE_BYTES) == 0) {
        return " (it is a Git LFS pointer)";
    }
    return bytes[0] == 0xFF && (bytes[1] & 0xE6) == 0xE2 ? " (it is MP3); import converts it" : "";
}

static segue_status identify(sg_audio *audio, const sg_codec **codec) {
    uint8_t bytes[SIGNATURE_BYTES];
    SG_TRY(read_signature(audio, bytes));
    bool is_riff = memcmp(bytes, "RIFF", 4) == 0 || memcmp(bytes, "RIFX", 4) == 0 || memcmp(bytes, "RF64", 4) == 0 ||
                   memcmp(bytes, "BW64", 4) == 0;
    if (is_riff && memcmp(bytes + 8, "WAVE", 4) == 0) {
        *codec = &sg_wav_codec;
    } else if (memcmp(bytes, "fLaC", 4) == 0) {
        *codec = &sg_flac_codec;
    } else if (memcmp(bytes, "OggS", 4) == 0) {
        return sg_ogg_identify(audio, codec);
    } else {
        return sg_foreign(audio, "not audio that Segue plays%s", foreign_format(audio, bytes));
    }
    return SEGUE_OK;
}

/* Exporters disagree by one frame about a loop's end. Any other loop that does not fit is not the file's own. */
static void settle_loop(segue_audio_info *info) {
    info->loop_shortened = info->loop_end == info->frames + 1;
    if (info->loop_shortened || info->loop_end == SG_NEVER) {
        info->loop_end = info->frames;
    }
    if (!info->has_loop || info->loop_begin >= info->loop_end || info->loop_end > info->frames) {
        info->warning = info->has_loop ? "its loop does not fit the audio, and is ignored" : NULL;
        info->has_loop = info->loop_shortened = false;
        info->loop_begin = info->loop_end = 0;
    }
}

static segue_status take_excerpt(sg_decoder *decoder) {
    const sg_file *file = decoder->audio.input.file;
    uint64_t frames = decoder->audio.info.frames;
    uint64_t end = frames;
    decoder->info = decoder->audio.info;
    decoder->end = frames;
    if (file->files->excerpt) {
        file->files->excerpt(file->files->user, file->handle, decoder->info.rate, &decoder->first, &end);
    }
    if (decoder->first == 0 && end == frames) {
        return SEGUE_OK;
    }
    if (decoder->first >= SG_MIN(end, frames)) {
        return sg_bad_audio(&decoder->audio.input, "has no frames from %" PRIu64 " on, where its track begins",
                            decoder->first);
    }
    if (end > frames) {
        decoder->audio.cut_off = "its track runs past the file's end";
    }
    decoder->end = SG_MIN(end, frames);
    decoder->info.frames = decoder->end - decoder->first;
    decoder->info.has_loop = decoder->info.has_start_time = false;
    return sg_decoder_seek(decoder, 0, decoder->audio.input.error);
}

segue_status sg_audio_check_whole(sg_audio *audio) {
    if (audio->cut_off) {
        return sg_input_fail(&audio->input, SEGUE_ENDS_EARLY, "ends early: %s, at byte %" PRIu64, audio->cut_off,
                             audio->input.file->length);
    }
    return SEGUE_OK;
}

static segue_status start(sg_decoder *decoder, bool lenient) {
    sg_audio *audio = &decoder->audio;
    SG_TRY(identify(audio, &decoder->codec));
    if (!decoder->codec->open) {
        return sg_input_fail(&audio->input, SEGUE_UNSUPPORTED, "is %s, which this build of Segue leaves out",
                             decoder->codec->title);
    }
    decoder->state = sg_alloc(audio->input.heap, 1, decoder->codec->state_bytes);
    if (!decoder->state) {
        return sg_input_no_memory(&audio->input);
    }
    audio->info.format = decoder->codec->name;
    SG_TRY(decoder->codec->open(decoder->state, audio));
    SG_TRY(audio->notes ? sg_open_restorer(audio, &decoder->codec, &decoder->state) : SEGUE_OK);
    if (audio->info.frames == 0) {
        SG_TRY(sg_audio_check_whole(audio));
        return sg_bad_audio(&audio->input, "has no frames");
    }
    SG_TRY(take_excerpt(decoder));
    if (audio->cut_off && decoder->end == audio->info.frames) {
        /* Whoever reads up to the stated length, as a loop does, must get to hear of the cut. */
        decoder->info.frames++;
    }
    settle_loop(&decoder->info);
    return lenient ? SEGUE_OK : sg_audio_check_whole(audio);
}

segue_status sg_decoder_open(sg_heap *heap, sg_file *file, bool lenient, sg_decoder **decoder, segue_error *error) {
    segue_audio_info unused;
    return sg_decoder_examine(heap, file, lenient, decoder, &unused, error);
}

segue_status sg_decoder_examine(sg_heap *heap, sg_file *file, bool lenient, sg_decoder **decoder,
                                segue_audio_info *found, segue_error *error) {
    sg_input input = {.heap = heap, .file = file, .error = error, .position = SG_NEVER};
    *found = SEGUE_INIT(segue_audio_info);
    *decoder = SG_NEW(heap, sg_decoder, 1);
    if (!*decoder) {
        return sg_input_no_memory(&input);
    }
    (*decoder)->audio = (sg_audio){.input = input, .info = SEGUE_INIT(segue_audio_info)};
    segue_status status = start(*decoder, lenient);
    *found = status == SEGUE_OK ? (*decoder)->info : (*decoder)->audio.info;
    if (status != SEGUE_OK) {
        sg_decoder_close(*decoder);
        *decoder = NULL;
    }
    return status;
}

segue_status sg_list_cue_points(sg_heap *heap, sg_file *file, segue_cue_point_fn each, void *user, segue_error *error) {
    sg_audio audio = {.input = {.heap = heap, .file = file, .error = error, .position = SG_NEVER}};
    const sg_codec *codec = NULL;
    segue_status status = identify(&audio, &codec);
    if (status != SEGUE_OK) {
        return audio.info.is_unsupported ? SEGUE_OK : status;
    }
    return codec == &sg_wav_codec ? sg_wav_list_cue_points(&audio, each, user) : SEGUE_OK;
}

const segue_audio_info *sg_decoder_info(const sg_decoder *decoder) {
    return &decoder->info;
}

bool sg_decoder_is_foreign(const sg_decoder *decoder) {
    return decoder->audio.info.is_unsupported;
}

/* Decodes at least one frame, and none from `end` on. */
static segue_status decode(sg_decoder *decoder, float *samples, size_t frames, uint64_t end, size_t *got) {
    sg_audio *audio = &decoder->audio;
    SG_TRY(decoder->codec->read(decoder->state, audio, samples, (size_t)SG_MIN(frames, end - audio->position), got));
    if (*got == 0) {
        return sg_input_fail(&audio->input, SEGUE_ENDS_EARLY, "ends early, after %" PRIu64 " of its %" PRIu64 " frames",
                             audio->position, audio->info.frames);
    }
    audio->position += *got;
    return SEGUE_OK;
}

/* To stop silently at the stated length would hide the rest. */
static segue_status check_end(sg_decoder *decoder) {
    sg_audio *audio = &decoder->audio;
    if (audio->position == audio->info.frames) {
        float frame[2];
        size_t more = 0;
        SG_TRY(decoder->codec->read(decoder->state, audio, frame, 1, &more));
        if (more > 0) {
            return sg_damaged(audio, "it holds more frames than it states");
        }
    }
    return decoder->wanted == audio->info.frames ? sg_audio_check_whole(audio) : SEGUE_OK;
}

/* Tests the bits, which compilers turn into vector code. */
static bool all_finite(const float *samples, size_t count) {
    const uint32_t exponent = 0x7F800000;
    uint32_t faults = 0;
    for (size_t at = 0; at < count; at++) {
        uint32_t bits = 0;
        memcpy(&bits, samples + at, sizeof bits);
        faults |= (bits & exponent) == exponent;
    }
    return faults == 0;
}

segue_status sg_decoder_read(sg_decoder *decoder, float *samples, size_t frames, size_t *got, segue_error *error) {
    sg_audio *audio = &decoder->audio;
    audio->input.error = error;
    *got = 0;
    if (decoder->wanted == decoder->end) {
        return check_end(decoder);
    }
    size_t count = 0;
    frames = SG_MIN(frames, SG_DECODE_STEP);
    while (audio->position < decoder->wanted) {
        SG_TRY(decode(decoder, samples, frames, decoder->wanted, &count));
    }
    SG_TRY(decode(decoder, samples, frames, decoder->end, &count));
    if (!all_finite(samples, count * audio->info.channels)) {
        uint64_t frame = 0;
        while (all_finite(samples + frame * audio->info.channels, audio->info.channels)) {
            frame++;
        }
        return sg_bad_audio(&audio->input, "has a sample that is not finite, in frame %" PRIu64,
                            decoder->wanted + frame);
    }
    decoder->wanted = audio->position;
    *got = count;
    return SEGUE_OK;
}

segue_status sg_decoder_seek(sg_decoder *decoder, uint64_t frame, segue_error *error) {
    decoder->audio.input.error = error;
    decoder->wanted = SG_MIN(sg_add(decoder->first, frame), decoder->end);
    if (decoder->wanted == decoder->end) {
        return SEGUE_OK;
    }
    return decoder->codec->seek(decoder->state, &decoder->audio, decoder->wanted);
}

void sg_decoder_close(sg_decoder *decoder) {
    if (!decoder) {
        return;
    }
    sg_heap *heap = decoder->audio.input.heap;
    if (decoder->state) {
        decoder->codec->close(decoder->state, &decoder->audio);
    }
    sg_free(heap, decoder->state);
    sg_free(heap, decoder->audio.notes);
    sg_free(heap, decoder);
}
