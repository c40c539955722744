/* Ogg Opus, through opusfile. */
#include "source/ogg.h"

#if SEGUE_WITH_OPUS

#include "base/numbers.h"

#include <opusfile.h>

enum { RATE = 48000, CD_RATE = 44100 };

/* After a seek, Opus takes a while to agree with a straight decode, so decoding starts this many frames before. Its
 * speech mode, which encoders pick at low bit rates, takes several times as long. */
enum { RUN_UP = RATE, SPEECH_RUN_UP = 4 * RATE, MOST_SPEECH_BITS_A_SECOND = 48000 };

typedef struct opus {
    sg_ogg ogg;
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

static int64_t packet_frames(void *user, const uint8_t *packet, size_t bytes) {
    (void)user;
    return opus_packet_get_nb_samples(packet, (opus_int32)bytes, RATE);
}

/* Opus plays at 48 kHz whatever went into it, and encoders copy loop tags unchanged. So their numbers may count the
 * frames of either rate. It shows which when the loop ends with the file in one reading, or fits in only one. FFmpeg
 * does not record the rate that went in, so there the usual other one is tried. */
static void place_loop(const sg_ogg *ogg, segue_audio_info *info) {
    bool is_unknown = ogg->input_rate == RATE && ogg->comments.is_from_ffmpeg;
    uint32_t rate = is_unknown ? CD_RATE : ogg->input_rate;
    bool has_end = info->loop_end != SG_NEVER;
    uint64_t last = has_end ? info->loop_end : info->loop_begin;
    if (!info->has_loop || !ogg->comments.counts_frames || rate == RATE || rate == 0 || last == 0 ||
        last - info->frames <= 1) {
        return;
    }
    uint64_t moved = sg_scale_nearest(last, RATE, rate);
    uint64_t slack = RATE / rate + 2;
    if (moved > info->frames + slack) {
        return;
    }
    bool ends_with_file = has_end && moved + slack >= info->frames;
    if (is_unknown && !ends_with_file) {
        info->warning = "its loop tags are taken to count frames at 48,000 Hz; if they were copied from audio of "
                        "another rate, such as 44,100 Hz, give them as times";
        return;
    }
    if (!ends_with_file && last <= info->frames) {
        info->warning = "its loop tags are taken to count frames of the audio that was encoded, at its rate (such as "
                        "44,100 Hz); if they count at 48,000 Hz, give them as times";
    }
    info->loop_begin = sg_scale_nearest(info->loop_begin, RATE, rate);
    info->loop_end = has_end && !ends_with_file ? moved : SG_NEVER;
}

static segue_status open_opus(void *state, sg_audio *audio) {
    opus *file = state;
    SG_TRY(sg_ogg_open(audio, &file->ogg));
    if (file->ogg.needs_recount) {
        SG_TRY(sg_ogg_recount(audio, &file->ogg, &(sg_packet_counter){.frames = packet_frames}));
    }
    OpusFileCallbacks callbacks = {.read = on_read, .seek = on_seek, .tell = on_tell};
    file->library = op_open_callbacks(&file->ogg.splice, &callbacks, NULL, 0, NULL);
    if (!file->library || op_link_count(file->library) != 1) {
        return sg_ogg_failure(audio, &file->ogg);
    }
    SG_TRY(sg_splice_check(&file->ogg.splice));
    /* It has read the file's end, and has the first pages at hand. The loader goes by how far the file has come. */
    SG_TRY(sg_splice_move_file(&file->ogg.splice));
    SG_TRY(sg_ogg_set_length(audio, op_pcm_total(file->library, 0)));
    place_loop(&file->ogg, &audio->info);
    return SEGUE_OK;
}

static segue_status read_opus(void *state, sg_audio *audio, float *samples, size_t frames, size_t *got) {
    opus *file = state;
    int count = op_read_float(file->library, samples, (int)(frames * audio->info.channels), NULL);
    SG_TRY(sg_ogg_check_read(audio, &file->ogg, count));
    *got = (size_t)count;
    return SEGUE_OK;
}

static segue_status seek_opus(void *state, sg_audio *audio, uint64_t frame) {
    opus *file = state;
    bool may_be_speech = op_bitrate(file->library, 0) < MOST_SPEECH_BITS_A_SECOND;
    audio->position = frame - SG_MIN(frame, may_be_speech ? SPEECH_RUN_UP : RUN_UP);
    if (op_pcm_seek(file->library, (ogg_int64_t)audio->position) != 0) {
        return sg_ogg_failure(audio, &file->ogg);
    }
    return sg_splice_check(&file->ogg.splice);
}

static void close_opus(void *state, sg_audio *audio) {
    opus *file = state;
    op_free(file->library);
    sg_ogg_close(audio, &file->ogg);
}

const sg_codec sg_opus_codec = {"opus", "Opus", sizeof(opus), open_opus, read_opus, seek_opus, close_opus};

#else

const sg_codec sg_opus_codec = {.name = "opus", .title = "Opus"};

#endif
