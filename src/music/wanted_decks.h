/* The decks that a cue should have, worked out from where it stands and where the game wants it. */
#ifndef SG_MUSIC_WANTED_DECKS_H
#define SG_MUSIC_WANTED_DECKS_H

#include "music/play.h"

/* At most one for each use, the most urgent first. */
typedef struct sg_deck_specs {
    sg_deck_spec items[3];
    uint32_t count;
} sg_deck_specs;

/* The deck with which a cue starts from a position. */
sg_deck_spec sg_deck_to_play(const sg_music_def *cue, const sg_music_position *position, uint32_t rate);

/* All that an idle cue cannot start without. */
sg_deck_specs sg_decks_to_start(const sg_play *play, uint32_t rate);

/* What a cue that is sounding needs next. `change` is the one that is pending or on its way, or null. */
sg_deck_specs sg_decks_to_go_on(const sg_play *play, uint32_t rate, uint64_t transport, const sg_change *change);

/* The play's deck that matches a spec or will, or null. */
sg_deck_streams *sg_deck_for(const sg_play *play, const sg_deck_spec *spec);

/* Closes the decks that it has not lent and that match none of these. */
void sg_close_other_decks(sg_play *play, sg_control *control, const sg_deck_specs *specs);

/* How many more streams it takes to open them. */
uint32_t sg_streams_to_open(const sg_play *play, const sg_control *control, const sg_deck_specs *specs);

#endif
