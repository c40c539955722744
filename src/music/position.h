/* Answers "what is playing, and where is it" from the player's state and the renderer's latest snapshot. */
#ifndef SG_MUSIC_POSITION_H
#define SG_MUSIC_POSITION_H

#include "music/music.h"

segue_music_info sg_music_describe(sg_music *music);

/* The render frame on which a sound that waits for this boundary is expected to start. */
uint64_t sg_music_boundary_frame(sg_music *music, segue_boundary on);

#endif
