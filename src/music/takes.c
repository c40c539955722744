#include "music/takes.h"

#include "content/cue.h"

uint64_t sg_take_seed(uint64_t seed, uint32_t section, uint32_t layer) {
    return sg_scramble(seed) + (uint64_t)(section + 1) * SG_MAX_SECTIONS + layer;
}

void sg_log_takes(const sg_play *play, const sg_log *log, const sg_notification *notification, uint64_t pass) {
    const sg_music_def *cue = sg_play_cue(play);
    const sg_visit *visit = &notification->position.visit;
    const sg_section_def *section = &cue->sections[visit->section];
    for (uint32_t i = 0; i < section->layer_count; i++) {
        const sg_layer_def *layer = &section->layers[i];
        if (layer->source_count > 1) {
            uint32_t take = sg_shuffled(sg_take_seed(play->history.seed, visit->section, i), layer->source_count,
                                        visit->turn + (uint32_t)pass);
            sg_log_print(
                log, SG_CHANNEL_MUSIC, SEGUE_LOG_INFO, "take frame=%llu music=%s section=%s layer=%s source=%s",
                (unsigned long long)notification->frame, cue->id, section->name, layer->name, layer->sources[take]);
        }
    }
}
