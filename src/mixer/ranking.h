/* Decides which voices are mixed: by priority, then loudness, then the newest. Linear in the number of voices. */
#ifndef SG_MIXER_RANKING_H
#define SG_MIXER_RANKING_H

#include "mixer/buses.h"
#include "mixer/voice.h"

typedef struct sg_ranking {
    uint64_t *keys;
    uint32_t *group_ends;
    bool contested; /* some voice lost, so a change of any loudness can change the outcome */
} sg_ranking;

bool sg_ranking_init(sg_ranking *ranking, sg_heap *heap, const sg_profile *profile);
void sg_ranking_free(sg_ranking *ranking, sg_heap *heap);

/* Whether a voice that has begun wants a place. */
bool sg_voice_contends(const sg_voice *voice, const sg_buses *buses, const sg_context *context);

/* Gives each voice that has begun its verdict. `voices` are in play order. */
void sg_rank(sg_ranking *ranking, sg_voice *const *voices, uint32_t count, const sg_buses *buses, sg_context *context);

#endif
