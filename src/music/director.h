/* Plans a cue's changes: turns the game's state and intensity into plans, and gets ready the decks of what comes
 * next. */
#ifndef SG_MUSIC_DIRECTOR_H
#define SG_MUSIC_DIRECTOR_H

#include "music/play.h"

/* Where a change of section stands between the director, which proposes it, and the renderer, which alone can know
 * whether it came in time. It follows from what each has counted (sg_direction and sg_lead), so it is never stored.
 *
 *             a plan is sent             it is taken           its deck departs           it arrives
 *   SETTLED ------------------> PROPOSED -----------> PLACED ------------------> DEPARTED ----------> ENTERED
 *      ^                         |    ^                 |                                               |
 *      +--- refused, or cancels -+    +-- another plan -+                                               |
 *      +----------------------------------- the notification is read -----------------------------------+
 *
 * What follows a section's end needs no plan, and departs from any of the first three. */
typedef enum sg_handshake {
    SG_SETTLED,
    SG_PROPOSED,
    SG_PLACED,   /* on a boundary, which moves on while its deck is not ready */
    SG_DEPARTED, /* nothing can stop it now, so the director waits */
    SG_ENTERED   /* the director still knows only the old section, and waits */
} sg_handshake;

/* These four are the game's requests. `sequence` counts up through the engine's life. */
segue_status sg_direct_state(sg_play *play, sg_control *control, const char *state, uint64_t sequence);
segue_status sg_direct_intensity(sg_play *play, sg_control *control, float intensity, uint64_t sequence);
segue_status sg_direct_stinger(sg_play *play, sg_control *control, const char *stinger);
segue_status sg_direct_mute(sg_play *play, sg_control *control, const char *section, const char *layer, bool muted);

/* Lends the other decks that a cue has just been started with. */
void sg_direct_start(sg_play *play, sg_control *control);

/* Tells the renderer what is new, for a cue that is sounding. One that is being replaced no longer follows the game,
 * and only has its sections lead on. */
void sg_direct(sg_play *play, sg_control *control, bool follows_game);

/* How many more streams it needs for what comes next. */
uint32_t sg_direction_streams_needed(const sg_play *play, sg_control *control);

#endif
