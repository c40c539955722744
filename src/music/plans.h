/* The commands for a cue that is sounding, as the director and a replay both send them. */
#ifndef SG_MUSIC_PLANS_H
#define SG_MUSIC_PLANS_H

#include "music/play.h"

void sg_send_goal(sg_play *play, sg_control *control);
void sg_send_change(sg_play *play, sg_control *control, uint32_t from, uint32_t to, uint32_t resume_bar);

/* Lends a prefilled deck, for its use. `after` is the section that is playing. */
void sg_send_supply(sg_play *play, sg_control *control, sg_deck_streams *deck, uint32_t after);

/* The same for the tail of a visit that has been left, right after the play's start. */
void sg_send_tail(sg_play *play, sg_control *control, sg_deck_streams *deck, const sg_deck_spec *spec);

void sg_send_intensity(sg_play *play, sg_control *control, float intensity);
void sg_send_mute(sg_play *play, sg_control *control, uint32_t section, uint16_t mask);

/* Sends a stinger that waits for a boundary, or with SEGUE_ON_NOW for the pending change. `seed` is null
 * for the next of its sound's. */
segue_status sg_send_stinger(sg_play *play, sg_control *control, uint32_t stinger, segue_boundary on,
                             const uint64_t *seed);

#endif
