/* Decides which voices are mixed: by priority, then loudness, then the newest. Linear in the number of voices. */
#ifndef SG_MIXER_RANKING_H
#define SG_MIXER_RANKING_H

#include "mixer/buses.h"
#include "mixer/voice.h"

/* The gap that one limit left between those who won and those who lost. It narrows as voices change. */
typedef struct sg_cut {
    uint64_t weakest_winner;
    uint64_t strongest_loser;
} sg_cut;

typedef struct sg_ranking {
    uint64_t *keys;
    uint32_t *group_ends;
    sg_cut *group_cuts;
    sg_cut overall_cut;
    bool contested; /* some voice lost */
} sg_ranking;

bool sg_ranking_init(sg_ranking *ranking, sg_heap *heap, const sg_profile *profile);
void sg_ranking_free(sg_ranking *ranking, sg_heap *heap);

/* Takes note that a voice has changed. False if the latest verdicts may no longer be right. */
bool sg_ranking_holds(sg_ranking *ranking, const sg_voice *voice, const sg_buses *buses, const sg_context *context);

/* Gives each voice that has begun its verdict. `voices` are in play order. */
void sg_rank(sg_ranking *ranking, sg_voice *const *voices, uint32_t count, const sg_buses *buses, sg_context *context);

#endif
