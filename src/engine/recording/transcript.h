/* Records as the lines of a scenario. */
#ifndef SG_ENGINE_RECORDING_TRANSCRIPT_H
#define SG_ENGINE_RECORDING_TRANSCRIPT_H

#include "base/text.h"
#include "engine/recording/record.h"

typedef struct sg_transcript {
    const sg_profile *profile;
    sg_text lines;
    sg_text line;
    uint64_t first_frame; /* of the run, which is frame 0 of the scenario */
    uint64_t first_clock; /* the mixer's clock then */
    uint64_t last_frame;  /* of the run; later records were applied to blocks that the host has not heard yet */
    uint64_t latest;      /* the scenario's frame of the last line */
    uint64_t plays;
    uint32_t play_values;  /* that the latest play has been given so far */
    uint64_t *voice_names; /* the number of the play in each slot; 0 if the scenario lacks it */
    bool has_duck[SG_MAX_DUCKS];
    bool lacks_game_audio; /* a play had no ID, since its audio was the game's own */
    const char *layout;    /* of the latest `tracks` line, as is `table` */
    const char *table;
} sg_transcript;

/* Running out of memory, here or later, shows as `lines.failed`. */
sg_transcript sg_transcript_begin(sg_heap *heap, const sg_profile *profile, uint64_t last_frame);
void sg_transcript_free(sg_transcript *transcript);

/* Adds a command's line, after all others of its frame or an earlier one. It may change the record. */
void sg_transcript_add(sg_transcript *transcript, sg_record *record);

#endif
