#include "segue/analysis.h"

#include "base/error.h"
#include "base/numbers.h"
#include "base/sized.h"
#include "source/decoder.h"

#include <math.h>

typedef struct listener {
    segue_samples_fn each;
    void *user;
} listener;

static segue_status decode_all(sg_decoder *decoder, const listener *to, const char *path, segue_audio_info *info,
                               segue_error *error) {
    float samples[2 * SG_DECODE_STEP];
    float peak = 0;
    for (;;) {
        size_t frames = 0;
        SG_TRY(sg_decoder_read(decoder, samples, SG_DECODE_STEP, &frames, error));
        if (frames == 0) {
            info->peak = peak;
            return SEGUE_OK;
        }
        for (size_t at = 0; at < frames * info->channels; at++) {
            peak = SG_MAX(peak, fabsf(samples[at]));
        }
        if (to->each && !to->each(to->user, info, samples, frames)) {
            return sg_fail(error, SEGUE_CANCELLED, "%s: cancelled", path);
        }
    }
}

/* With no listener, only the header is read. */
static segue_status examine(const segue_files *files, const char *path, const listener *to, segue_audio_info *info,
                            segue_error *error) {
    segue_files ours = SEGUE_INIT(segue_files);
    SG_TAKE_SIZED(&ours, files);
    if (!ours.open || !ours.read || !ours.seek || !ours.close || !path || !info || info->size <= sizeof(size_t)) {
        return sg_fail(error, SEGUE_BAD_ARGUMENT, "reading audio needs files, a path, and an info from SEGUE_INIT");
    }
    sg_heap heap;
    sg_heap_init(&heap, NULL);
    sg_file file;
    SG_TRY(sg_file_open(&file, &ours, path, error));
    sg_decoder *decoder = NULL;
    segue_audio_info found;
    segue_status status = sg_decoder_examine(&heap, &file, false, &decoder, &found, error);
    if (status == SEGUE_OK && to) {
        status = decode_all(decoder, to, path, &found, error);
        found.is_unsupported = sg_decoder_is_foreign(decoder);
    }
    SG_GIVE_SIZED(info, &found);
    sg_decoder_close(decoder);
    sg_file_close(&file);
    return status;
}

segue_status segue_probe_audio(const segue_files *files, const char *path, segue_audio_info *info, segue_error *error) {
    return examine(files, path, NULL, info, error);
}

segue_status segue_analyse_audio(const segue_files *files, const char *path, segue_samples_fn each, void *user,
                                 segue_audio_info *info, segue_error *error) {
    return examine(files, path, &(listener){each, user}, info, error);
}

segue_status segue_list_cue_points(const segue_files *files, const char *path, segue_cue_point_fn each, void *user,
                                   segue_error *error) {
    segue_files ours = SEGUE_INIT(segue_files);
    SG_TAKE_SIZED(&ours, files);
    if (!ours.open || !ours.read || !ours.seek || !ours.close || !path || !each) {
        return sg_fail(error, SEGUE_BAD_ARGUMENT, "listing cue points needs files, a path and a function");
    }
    sg_heap heap;
    sg_heap_init(&heap, NULL);
    sg_file file;
    SG_TRY(sg_file_open(&file, &ours, path, error));
    segue_status status = sg_list_cue_points(&heap, &file, each, user, error);
    sg_file_close(&file);
    return status;
}
