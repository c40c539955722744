/* Ogg Opus, through opusfile. */
#include "source/ogg.h"

#if SEGUE_WITH_OPUS

#include "base/numbers.h"

#include <opusfile.h>

/* After a seek, Opus takes a while to agree with a straight decode, so decoding starts this many frames before. */
enum { RUN_UP = 48000 };

typedef struct opus {
    sg_splice splice;
    OggOpusFile *library;
} opus;

static int on_read(void *splice, unsigned char *buffer, int bytes) {
    return (int)sg_splice_read(splice, buffer, (size_t)bytes);
}

static int on_seek(void *splice, opus_int64 offset, int whence) {
    return sg_splice_seek(splice, offset, whence);
}

static opus_int64 on_tell(void *splice) {
    return (opus_int64)((sg_splice *)splice)->position;
}

static segue_status open_opus(void *state, sg_audio *audio) {
    opus *file = state;
    SG_TRY(sg_ogg_open(audio, &file->splice));
    OpusFileCallbacks callbacks = {.read = on_read, .seek = on_seek, .tell = on_tell};
    file->library = op_open_callbacks(&file->splice, &callbacks, NULL, 0, NULL);
    if (!file->library || op_link_count(file->library) != 1) {
        return sg_ogg_failure(audio, &file->splice);
    }
    SG_TRY(sg_splice_check(&file->splice));
    return sg_ogg_set_length(audio, op_pcm_total(file->library, 0));
}

static segue_status read_opus(void *state, sg_audio *audio, float *samples, size_t frames, size_t *got) {
    opus *file = state;
    int count = op_read_float(file->library, samples, (int)(frames * audio->info.channels), NULL);
    SG_TRY(sg_ogg_check_read(audio, &file->splice, count));
    *got = (size_t)count;
    return SEGUE_OK;
}

static segue_status seek_opus(void *state, sg_audio *audio, uint64_t frame) {
    opus *file = state;
    audio->position = frame - SG_MIN(frame, RUN_UP);
    if (op_pcm_seek(file->library, (ogg_int64_t)audio->position) != 0) {
        return sg_ogg_failure(audio, &file->splice);
    }
    return sg_splice_check(&file->splice);
}

static void close_opus(void *state, sg_audio *audio) {
    opus *file = state;
    op_free(file->library);
    sg_ogg_close(audio, &file->splice);
}

const sg_codec sg_opus_codec = {"opus", "Opus", sizeof(opus), open_opus, read_opus, seek_opus, close_opus};

#else

const sg_codec sg_opus_codec = {.name = "opus", .title = "Opus"};

#endif
