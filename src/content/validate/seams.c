#include "content/validate/seams.h"

#include "content/cue.h"

#include <math.h>

/* A jump is heard where it stands out: it must be some times the steepest step near either end, and not tiny. */
enum { NEAR_FRAMES = 64, STANDS_OUT = 2 };
static const float SMALLEST_JUMP = 0.01F;

typedef struct loop_edge {
    uint64_t frame;
    float value[2];
    float previous[2]; /* the last frame that was watched */
} loop_edge;

typedef struct sg_seam {
    struct sg_seam *next;
    const sg_document *definition;
    uint32_t section; /* SG_NONE outside a cue */
    loop_edge first;
    loop_edge last;
    float steepest[2];
} sg_seam;

static bool add_seam(sg_arena *arena, sg_surveyed *source, sg_loop_def loop, const sg_document *definition,
                     uint32_t section) {
    loop = source ? sg_loop_within(loop, source->info.frames) : loop;
    if (!source || !loop.enabled || loop.begin_frame >= loop.end_frame || loop.end_frame > source->info.frames) {
        return true;
    }
    sg_seam *seam = sg_arena_take(arena, sizeof *seam);
    if (seam) {
        *seam = (sg_seam){source->seams, definition, section, .first.frame = loop.begin_frame,
                          .last.frame = loop.end_frame - 1};
        source->seams = seam;
    }
    return seam != NULL;
}

/* No stem is joined to its own beginning under a tail, in a bridge or another section that plays once, or where takes
 * alternate. */
static bool add_section(const sg_survey *survey, sg_arena *arena, const sg_document *cue, uint32_t index) {
    const sg_section_def *section = &cue->music.sections[index];
    bool added = true;
    bool has_seam = section->tail_seconds == 0 && section->passes != 1 && sg_cue_reached(&cue->music) >> index & 1;
    for (uint32_t i = 0; i < section->layer_count && has_seam; i++) {
        sg_surveyed *stem = sg_survey_source(survey, section->layers[i].sources[0]);
        if (stem && section->layers[i].source_count == 1) {
            sg_loop_def loop = sg_section_loop(section, stem->info.rate);
            loop.end_frame -= loop.end_frame == stem->info.frames + 1;
            added &= add_seam(arena, stem, loop, cue, index);
        }
    }
    return added;
}

/* Those of the loops that are the sound's own, and not blended. */
static bool add_sound(sg_survey *survey, sg_arena *arena, const sg_surveyed *sound) {
    sg_tree tree = sound->definition->sound.loop.enabled ? sg_survey_tree(survey, sound) : (sg_tree){0};
    bool added = true;
    for (uint32_t i = 0; i < tree.node_count; i++) {
        sg_usage usage;
        sg_surveyed *source = sg_survey_leaf(survey, &tree.nodes[i], &usage);
        if (source && usage.looper == tree.nodes && usage.crossfade_ms == 0) {
            added &= add_seam(arena, source, sg_usage_loop(&usage, source->info.frames), sound->definition, SG_NONE);
        }
    }
    return added;
}

static bool add_definition(sg_survey *survey, sg_arena *arena, const sg_surveyed *resource) {
    const sg_document *definition = resource->definition;
    const sg_music_def *music = &definition->music;
    bool added = true;
    if (definition->kind == SG_KIND_SOUND) {
        added = add_sound(survey, arena, resource);
    } else if (sg_is_cue(definition)) {
        for (uint32_t i = 0; i < music->section_count; i++) {
            added &= add_section(survey, arena, definition, i);
        }
    } else if (definition->kind == SG_KIND_MUSIC) {
        added = add_seam(arena, sg_survey_source(survey, music->source), music->loop, definition, SG_NONE);
    }
    return added;
}

bool sg_seams_gather(sg_survey *survey, sg_arena *arena) {
    for (const sg_surveyed *each = survey->resources; each < survey->end; each++) {
        if (each->definition && !add_definition(survey, arena, each)) {
            return false;
        }
    }
    return true;
}

static void watch_edge(sg_seam *seam, loop_edge *edge, const float *samples, uint32_t channels, uint64_t at,
                       size_t frames) {
    uint64_t begin = edge->frame - SG_MIN(edge->frame, (uint64_t)NEAR_FRAMES);
    uint64_t end = SG_MIN(edge->frame + NEAR_FRAMES, at + frames);
    for (uint64_t frame = SG_MAX(begin, at); frame < end; frame++) {
        for (uint32_t channel = 0; channel < channels; channel++) {
            float sample = samples[(frame - at) * channels + channel];
            if (frame > begin) {
                seam->steepest[channel] = fmaxf(seam->steepest[channel], fabsf(sample - edge->previous[channel]));
            }
            if (frame == edge->frame) {
                edge->value[channel] = sample;
            }
            edge->previous[channel] = sample;
        }
    }
}

void sg_seams_watch(const sg_surveyed *source, const float *samples, uint64_t at, size_t frames) {
    for (sg_seam *seam = source->seams; seam; seam = seam->next) {
        watch_edge(seam, &seam->first, samples, source->info.channels, at, frames);
        watch_edge(seam, &seam->last, samples, source->info.channels, at, frames);
    }
}

/* The larger jump of the two channels, or 0 if neither stands out. */
static float audible_jump(const sg_seam *seam) {
    float largest = 0;
    for (int channel = 0; channel < 2; channel++) {
        float jump = fabsf(seam->first.value[channel] - seam->last.value[channel]);
        if (jump > SMALLEST_JUMP && jump > STANDS_OUT * seam->steepest[channel]) {
            largest = fmaxf(largest, jump);
        }
    }
    return largest;
}

static void report_seam(const sg_surveyed *source, const sg_seam *seam, float jump, sg_report *report) {
    const sg_location *file = SG_IN_FILE(report, seam->definition->file);
    const sg_location *section = SG_AT_ITEM(file, "sections", seam->section);
    sg_phrase loop = {"the loop"};
    if (seam->section != SG_NONE) {
        sg_phrase_add(&loop, " of %s", sg_quoted(seam->definition->music.sections[seam->section].name).text);
    }
    sg_report_warning(SG_AT_KEY(seam->section == SG_NONE ? file : section, "loop"), "seam-jumps",
                      "%s jumps by %s of full scale where %s goes from %s s back to %s s (from frame %llu to frame "
                      "%llu), which may click; move the loop points, or fold the tail into the loop's beginning",
                      source->entry->path, sg_rounded(jump).text, loop.text,
                      sg_rounded((double)(seam->last.frame + 1) / source->info.rate).text,
                      sg_rounded((double)seam->first.frame / source->info.rate).text,
                      (unsigned long long)seam->last.frame, (unsigned long long)seam->first.frame);
}

void sg_seams_report(const sg_surveyed *source, sg_report *report) {
    for (const sg_seam *seam = source->seams; seam; seam = seam->next) {
        float jump = audible_jump(seam);
        if (jump > 0) {
            report_seam(source, seam, jump, report);
        }
    }
}
