#include "authoring/audio.h"

#include "authoring/disk.h"
#include "authoring/formats/convert.h"
#include "authoring/formats/wav_writer.h"
#include "authoring/markers.h"
#include "authoring/overlay.h"

#include <glib/gstdio.h>

static bool has_foreign_signature(const char *path) {
    char head[12] = "";
    FILE *file = g_fopen(path, "rb");
    bool is_read = file && fread(head, sizeof head, 1, file) == 1;
    if (file) {
        fclose(file);
    }
    return is_read &&
           (memcmp(head, "ID3", 3) == 0 || memcmp(head, "caff", 4) == 0 || memcmp(head + 4, "ftypM4A", 7) == 0 ||
            (memcmp(head, "FORM", 4) == 0 && memcmp(head + 8, "AIF", 3) == 0));
}

/* Videos and trackers' modules are read when they are named, but are not picked from a folder. */
bool authoring_is_audio(const char *path) {
    if (g_regex_match_simple("\\.(wave?|bwf|rf64|w64|flac|og[ga]|opus|spx|mp[23]|aif[fc]?|caf|au|m4a|aac|ac3|wma|wv|"
                             "ape|tta|mka|weba|voc)$",
                             path, G_REGEX_CASELESS | G_REGEX_RAW, 0)) {
        return true;
    }
    segue_files system = authoring_files(NULL);
    segue_audio_info info = SEGUE_INIT(segue_audio_info);
    if (segue_probe_audio(&system, path, &info, NULL) == SEGUE_OK) {
        return true;
    }
    return info.is_unsupported && !g_str_has_suffix(path, ".ogv") && (info.format || has_foreign_signature(path));
}

typedef struct announcer {
    const authoring_listener *listener;
    bool has_begun;
} announcer;

static bool announce(void *user, const segue_audio_info *info, const float *samples, size_t frames) {
    announcer *to = user;
    const authoring_listener *listener = to->listener;
    to->has_begun = to->has_begun || listener->each(listener->user, info, NULL, 0);
    return to->has_begun && listener->each(listener->user, info, samples, frames);
}

static segue_status read_natively(const segue_files *files, const char *path, const authoring_listener *listener,
                                  authoring_audio *audio, segue_error *cause) {
    *audio = (authoring_audio){.info = SEGUE_INIT(segue_audio_info)};
    segue_status status =
        segue_analyse_audio(files, path, announce, &(announcer){listener, false}, &audio->info, cause);
    audio->original = audio->info;
    return status;
}

static bool take_result(segue_status status, const segue_error *cause, authoring_audio *audio, GError **error) {
    audio->fault = status == SEGUE_CANCELLED || status == SEGUE_NO_MEMORY ? SEGUE_OK : status;
    return status == SEGUE_OK || authoring_fail_with(error, status, NULL, cause);
}

bool authoring_read_audio(const char *path, segue_samples_fn each, void *user, authoring_audio *audio, GError **error) {
    const authoring_listener listener = {.each = each, .user = user};
    segue_files system = authoring_files(NULL);
    segue_error cause = SEGUE_INIT(segue_error);
    segue_status status = read_natively(&system, path, &listener, audio, &cause);
    if (audio->info.is_unsupported) {
        status = authoring_convert(path, &listener, audio, &cause);
    }
    return take_result(status, &cause, audio, error);
}

/* The first half of the progress is the copy or the survey, and the second the decoding. */
typedef struct staging {
    const char *path;
    authoring_phase *phase;
    double begin;
    double bytes;
    uint64_t frames;
    FILE *target; /* of a conversion, as are the next two */
    const segue_audio_info *original;
    json_t *markers;
    GError *error;
} staging;

static bool advance_to(void *user, double halves) {
    staging *work = user;
    return authoring_advance(work->phase, MAX(work->begin + MIN(halves, 2) * work->bytes - work->phase->done, 0),
                             work->path, NULL);
}

static bool take_samples(void *user, const segue_audio_info *info, const float *samples, size_t frames) {
    staging *work = user;
    if (work->target && frames == 0) {
        json_decref(work->markers);
        work->markers = authoring_read_markers(NULL, work->path, (double)info->rate / work->original->rate,
                                               info->frames, work->phase->job);
    }
    const char *lossy_codec = work->target && work->original->bits == 0 ? work->original->format : NULL;
    if (work->target && !(frames > 0 ? authoring_write_wav_samples(work->target, info, samples, frames)
                                     : authoring_write_wav_header(work->target, info, lossy_codec, work->markers))) {
        return authoring_fail_errno(&work->error, "convert", work->path);
    }
    work->frames = frames > 0 ? work->frames + frames : 0;
    return advance_to(work, 1 + (double)work->frames / (double)info->frames);
}

static bool stage_conversion(staging *work, const char *target, authoring_audio *audio, segue_error *cause,
                             GError **error) {
    work->target = system_create(target);
    if (!work->target) {
        return authoring_fail_errno(error, "convert", work->path);
    }
    work->original = &audio->original;
    segue_status status =
        authoring_convert(work->path, &(authoring_listener){take_samples, advance_to, work}, audio, cause);
    audio->markers = work->markers;
    if (fclose(work->target) != 0 && status == SEGUE_OK) {
        return authoring_fail_errno(error, "convert", work->path);
    }
    if (work->error) {
        g_propagate_error(error, work->error);
        return false;
    }
    return take_result(status, cause, audio, error);
}

/* It is the copy that is decoded, since that is what will play, under the name that the user knows. */
static segue_status check_copy(staging *work, const char *target, authoring_audio *audio, segue_error *cause) {
    g_autoptr(authoring_overlay) view = authoring_overlay_new(".");
    authoring_overlay_put_file(view, work->path, target);
    return read_natively(authoring_overlay_files(view), work->path, &(authoring_listener){take_samples, NULL, work},
                         audio, cause);
}

bool authoring_make_playable(const char *path, const char *target, authoring_phase *phase, authoring_audio *audio,
                             GError **error) {
    system_facts facts;
    system_look(path, &facts);
    staging work = {.path = path, .phase = phase, .begin = phase->done, .bytes = (double)facts.bytes};
    segue_files system = authoring_files(NULL);
    segue_error cause = SEGUE_INIT(segue_error);
    *audio = (authoring_audio){.info = SEGUE_INIT(segue_audio_info)};
    segue_status status = segue_probe_audio(&system, path, &audio->info, &cause);
    if (status == SEGUE_OK) {
        if (!authoring_copy(NULL, path, target, NULL, phase, error)) {
            return false;
        }
        status = check_copy(&work, target, audio, &cause);
    }
    if (audio->info.is_unsupported) {
        g_remove(target);
        return stage_conversion(&work, target, audio, &cause, error);
    }
    if (status == SEGUE_OK) {
        audio->markers = authoring_read_markers(NULL, path, 1, audio->info.frames, phase->job);
    }
    return take_result(status, &cause, audio, error);
}
