/* Nothing clips a sample beyond full scale before the output, where the limiter turns the mix down for it. So a peak
 * counts at the gain with which it plays, and by how much it asks of the limiter. Lossy encoding alone carries most
 * loud masters a little over, and a warning for each would bury those that matter. */
#include "content/validate/peaks.h"

#include "content/references.h"

#include <math.h>

/* In decibels over full scale: below the first two nothing is said, and up to the third one warning serves for all. */
static const double SLIGHT = 0.1;
static const double SLIGHT_IF_LOSSY = 1;
static const double HIGH = 3;

enum { MOST_NAMED = 3 };

typedef struct source_user {
    const sg_survey *survey;
    double gain;
} source_user;

static void note_gain(void *context, const sg_reference *reference) {
    const source_user *user = context;
    if (reference->field->names == SG_NAMES_RESOURCE && sg_is_read(*reference->name)) {
        sg_surveyed *source = sg_survey_source(user->survey, *reference->name);
        if (source) {
            const sg_item_def *item = reference->field->or_sound ? reference->holder : NULL;
            source->highest_gain = fmax(source->highest_gain, fmin(user->gain * (item ? item->gain : 1), 1));
        }
    }
}

static void find_gains(sg_survey *survey) {
    for (const sg_surveyed *each = survey->resources; each < survey->end; each++) {
        sg_document *definition = each->definition;
        if (definition && (definition->kind == SG_KIND_SOUND || definition->kind == SG_KIND_MUSIC)) {
            double gain = definition->kind == SG_KIND_SOUND ? definition->sound.gain : definition->music.gain;
            sg_each_reference(definition, &survey->report, note_gain, &(source_user){survey, gain});
        }
    }
}

/* 0 where it is not worth a word. A gain above 1 is deliberate, and counts as 1. */
static double decibels_over(const sg_surveyed *source) {
    double played = source->info.peak * (source->is_used ? source->highest_gain : 1);
    double over = source->is_playable && played > 1 ? 20 * log10(played) : 0;
    return over > (source->info.bits ? SLIGHT : SLIGHT_IF_LOSSY) ? over : 0;
}

static sg_numeral tenths(double value) {
    return sg_double_numeral(round(10 * value) / 10);
}

static void report_one(sg_survey *survey, const sg_surveyed *source) {
    sg_report_warning(SG_IN_FILE(&survey->report, source->entry->path), "peak-over-full-scale",
                      "\"%s\" peaks %s dB over full scale, %s s in; export it quieter, or play it at a gain of %s",
                      source->entry->id, tenths(20 * log10((double)source->info.peak)).text,
                      sg_rounded((double)source->peak_frame / source->info.rate).text,
                      sg_double_numeral(floor(100 / (double)source->info.peak) / 100).text);
}

/* Keeps `loudest` in falling order. */
static void rank(const sg_surveyed *loudest[MOST_NAMED], const sg_surveyed *source) {
    for (int i = 0; i < MOST_NAMED; i++) {
        if (!loudest[i]) {
            loudest[i] = source;
            return;
        }
        if (decibels_over(source) > decibels_over(loudest[i])) {
            const sg_surveyed *displaced = loudest[i];
            loudest[i] = source;
            source = displaced;
        }
    }
}

static void report_group(sg_survey *survey, const sg_surveyed *loudest[MOST_NAMED], uint32_t count) {
    sg_phrase names = {""};
    for (int i = 0; i < MOST_NAMED && loudest[i]; i++) {
        sg_phrase_add(&names, "%s\"%s\" (%s dB)", i > 0 ? ", " : "", loudest[i]->entry->id,
                      tenths(decibels_over(loudest[i])).text);
    }
    sg_report_warning(SG_IN_FILE(&survey->report, loudest[0]->entry->path), "peak-over-full-scale",
                      "%u sources play a little over full scale, most of all %s; that matters only where no bus turns "
                      "them down and the limiter is off",
                      count, names.text);
}

void sg_peaks_report(sg_survey *survey) {
    find_gains(survey);
    const sg_surveyed *loudest[MOST_NAMED] = {0};
    uint32_t grouped = 0;
    for (const sg_surveyed *each = survey->resources; each < survey->end; each++) {
        double over = decibels_over(each);
        if (over > HIGH) {
            report_one(survey, each);
        } else if (over > 0) {
            rank(loudest, each);
            grouped++;
        }
    }
    if (grouped == 1) {
        report_one(survey, loudest[0]);
    } else if (grouped > 1) {
        report_group(survey, loudest, grouped);
    }
}
