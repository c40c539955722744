/* A file is decoded twice. Only a first pass tells its exact length, whether it is whole, and the widest of its
 * formats, which may change along the way. */
#include "authoring/formats/convert.h"

#include "authoring/disk.h"
#include "authoring/formats/foreign.h"

#include <math.h>

enum { LOWEST_RATE = 8000, HIGHEST_RATE = 192000, STEP_FRAMES = 2048 };

typedef struct conversion {
    foreign_file file;
    const authoring_listener *listener;
    authoring_audio *audio;
    unsigned parts;
    double seconds;
    int stated_bits;
    uint32_t sample_bits; /* in which all samples are exact */
    bool is_lossy;
    bool changes_format;
    foreign_mixer mixer;
    uint64_t given;
} conversion;

static bool survey_part(void *user, const AVFormatContext *container, const AVStream *stream) {
    conversion *work = user;
    const AVCodecDescriptor *codec = ffmpeg.avcodec_descriptor_get(stream->codecpar->codec_id);
    work->is_lossy |= !(codec->props & AV_CODEC_PROP_LOSSLESS);
    work->stated_bits = stream->codecpar->bits_per_raw_sample;
    if (work->parts++ == 0) {
        bool is_plain = g_str_has_prefix(codec->name, "pcm_") || g_str_has_prefix(codec->name, "adpcm_");
        work->audio->original.format =
            is_plain && !strchr(container->iformat->name, ',') ? container->iformat->name : codec->name;
        foreign_find_loop(&work->file, container, stream, &work->audio->original);
    }
    return true;
}

static uint32_t bits_of(const conversion *work, const AVFrame *frame) {
    enum AVSampleFormat format = ffmpeg.av_get_packed_sample_fmt(frame->format);
    if (format == AV_SAMPLE_FMT_U8 || format == AV_SAMPLE_FMT_S16) {
        return 16;
    }
    return format == AV_SAMPLE_FMT_S32 && work->stated_bits > 0 && work->stated_bits <= 24 ? 24 : 32;
}

static bool survey_frame(void *user, const AVFrame *frame, double share_read) {
    conversion *work = user;
    segue_audio_info *original = &work->audio->original;
    uint32_t rate = (uint32_t)frame->sample_rate;
    uint32_t channels = (uint32_t)frame->ch_layout.nb_channels;
    work->changes_format |= original->rate > 0 && (rate != original->rate || channels != original->channels);
    original->rate = MAX(original->rate, rate);
    original->channels = MAX(original->channels, channels);
    work->sample_bits = MAX(work->sample_bits, bits_of(work, frame));
    work->seconds += (double)frame->nb_samples / rate;
    const authoring_listener *listener = work->listener;
    return !listener->surveyed || listener->surveyed(listener->user, share_read) ||
           foreign_fail(&work->file, SEGUE_CANCELLED, "cancelled");
}

/* The runtime's rule: an end one frame too far is the file's end, and any other loop that does not fit is none. */
static void settle_loop(segue_audio_info *info) {
    info->loop_shortened = info->has_loop && info->loop_end == info->frames + 1;
    if (info->loop_shortened || info->loop_end == UINT64_MAX) {
        info->loop_end = info->frames;
    }
    if (!info->has_loop || info->loop_begin >= info->loop_end || info->loop_end > info->frames) {
        info->warning = info->has_loop ? "its loop does not fit the audio, and is ignored" : NULL;
        info->has_loop = info->loop_shortened = false;
        info->loop_begin = info->loop_end = 0;
    }
}

/* A whole multiple or a half keeps loop points on frames, as far as that can be. */
static uint32_t playable_rate(uint32_t rate) {
    while (rate > HIGHEST_RATE) {
        rate /= 2;
    }
    return rate * ((LOWEST_RATE + rate - 1) / rate);
}

static uint64_t scale(uint64_t frames, double ratio) {
    return (uint64_t)fmin(round((double)frames * ratio), 0x1p63);
}

static void plan(conversion *work) {
    segue_audio_info *original = &work->audio->original;
    segue_audio_info *info = &work->audio->info;
    original->frames = (uint64_t)llround(work->seconds * original->rate);
    original->bits = work->is_lossy ? 0 : work->sample_bits;
    settle_loop(original);
    *info = *original;
    info->format = "wav";
    info->rate = playable_rate(original->rate);
    info->channels = MIN(original->channels, 2);
    bool is_computed = info->rate != original->rate || info->channels != original->channels || work->changes_format;
    info->bits = is_computed ? 32 : work->sample_bits;
    double ratio = (double)info->rate / original->rate;
    info->frames = MAX(scale(info->frames, ratio), 1);
    info->loop_begin = scale(info->loop_begin, ratio);
    info->loop_end = scale(info->loop_end, ratio);
    info->start_time = scale(info->start_time, ratio);
    settle_loop(info);
    info->warning = original->warning;
}

static void describe(const conversion *work) {
    authoring_audio *audio = work->audio;
    const segue_audio_info *original = &audio->original;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "converted from %s to %u-bit%s WAV", original->format, audio->info.bits,
                    audio->info.bits == 32 ? " float" : "");
    if (work->parts > 1) {
        g_string_append_printf(text, ", with its %u parts joined", work->parts);
    }
    if (original->channels > 2) {
        g_string_append_printf(text, ", mixed down from %u channels to stereo", original->channels);
    }
    if (original->rate != audio->info.rate) {
        g_string_append_printf(text, ", resampled from %u to %u Hz", original->rate, audio->info.rate);
    }
    if (work->changes_format) {
        g_string_append(text, ", at the highest rate and channel count among its parts");
    }
    g_strlcpy(audio->conversion, text->str, sizeof audio->conversion);
}

/* Gives no more than was planned. */
static bool give(conversion *work, const float *samples, size_t frames) {
    segue_audio_info *info = &work->audio->info;
    frames = (size_t)MIN(frames, info->frames - work->given);
    for (size_t i = 0; i < frames * info->channels; i++) {
        if (!isfinite(samples[i])) {
            return foreign_fail(&work->file, SEGUE_BAD_AUDIO, "has a sample that is not finite, in frame %" PRIu64,
                                work->given + i / info->channels);
        }
        info->peak = MAX(info->peak, fabsf(samples[i]));
    }
    work->given += frames;
    return frames == 0 || work->listener->each(work->listener->user, info, samples, frames) ||
           foreign_fail(&work->file, SEGUE_CANCELLED, "cancelled");
}

static bool convert_frame(void *user, const AVFrame *frame, double share_read G_GNUC_UNUSED) {
    conversion *work = user;
    int result = foreign_mix(&work->mixer, frame);
    return result >= 0 ? give(work, work->mixer.samples, work->mixer.frames)
                       : foreign_fail(&work->file, SEGUE_BAD_AUDIO, "its %u channels at %u Hz cannot be converted: %s",
                                      work->audio->original.channels, work->audio->original.rate, ffmpeg_cause(result));
}

/* The resampler rounds the length its own way, and gives nothing of a file that is shorter than its filter. */
static bool fill_up(conversion *work) {
    static const float silence[2 * STEP_FRAMES];
    bool going = true;
    while (going && work->given < work->audio->info.frames) {
        going = give(work, silence, STEP_FRAMES);
    }
    return going;
}

static bool run_passes(conversion *work) {
    foreign_file *file = &work->file;
    g_autoptr(GArray) ends = g_array_new(false, false, sizeof(uint64_t));
    if (!foreign_check_container(file, ends) ||
        !foreign_decode(file, ends, &(foreign_sink){survey_part, survey_frame, work})) {
        return false;
    }
    if (work->seconds == 0) {
        return foreign_fail(file, SEGUE_BAD_AUDIO, "has no frames");
    }
    plan(work);
    describe(work);
    const segue_audio_info *info = &work->audio->info;
    if (!work->listener->each(work->listener->user, info, NULL, 0)) {
        return foreign_fail(file, SEGUE_CANCELLED, "cancelled");
    }
    work->mixer = (foreign_mixer){.rate = info->rate, .channels = info->channels};
    bool done = foreign_decode(file, ends, &(foreign_sink){NULL, convert_frame, work}) &&
                convert_frame(work, NULL, 1) && fill_up(work);
    foreign_mixer_clear(&work->mixer);
    return done;
}

segue_status authoring_convert(const char *path, const authoring_listener *listener, authoring_audio *audio,
                               segue_error *error) {
    g_autofree char *refusal = g_strdup(authoring_after_path(error->message, path));
    conversion work = {.file = {authoring_files(NULL), path, .cause = SEGUE_INIT(segue_error), .refusal = refusal},
                       .listener = listener,
                       .audio = audio};
    foreign_file *file = &work.file;
    /* Of a WAV file, the runtime has found the loop, which FFmpeg does not look for. */
    audio->original = g_strcmp0(audio->info.format, "wav") == 0 ? audio->info : SEGUE_INIT(segue_audio_info);
    audio->original.rate = audio->original.channels = 0;
    audio->original.is_unsupported = false;
    const char *missing = ffmpeg_load();
    if (missing) {
        foreign_record(file, SEGUE_UNSUPPORTED, "%s. FFmpeg's libraries, which convert such files, do not load: %s",
                       refusal, missing);
    } else if ((file->status = file->files.open(file->files.user, path, &file->handle, &file->length, &file->cause)) ==
               SEGUE_OK) {
        run_passes(&work);
        file->files.close(file->files.user, file->handle);
    }
    g_snprintf(error->message, sizeof error->message, "%s: %s", path, file->cause.message);
    return file->status;
}
