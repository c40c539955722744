#include "music/takes.h"

#include "content/cue.h"

uint64_t sg_take_seed(uint64_t seed, uint32_t section, uint32_t layer) {
    return sg_scramble(seed) + (uint64_t)(section + 1) * SG_MAX_SECTIONS + layer;
}

void sg_report_takes(const sg_play *play, sg_control *control, const sg_notification *notification, uint64_t pass) {
    const sg_music_def *cue = sg_play_cue(play);
    const sg_visit *visit = &notification->position.visit;
    const sg_section_def *section = &cue->sections[visit->section];
    for (uint32_t i = 0; i < section->layer_count; i++) {
        const sg_layer_def *layer = &section->layers[i];
        if (layer->source_count > 1) {
            uint32_t take = sg_shuffled(sg_take_seed(play->history.seed, visit->section, i), layer->source_count,
                                        visit->turn + (uint32_t)pass);
            segue_event event = sg_play_event(play, SEGUE_EVENT_TAKE, notification->frame);
            event.section = section->name;
            event.layer = layer->name;
            event.name = layer->sources[take];
            sg_emit(control, &event);
        }
    }
}
