/* Replays a cue that has been edited since the recording. The recorded plans and decks are what the old cue made of the
 * game's requests, and would be refused. So they are left out, and the director follows the requests anew. */
#ifndef SG_MUSIC_REDIRECT_H
#define SG_MUSIC_REDIRECT_H

#include "music/deck_line.h"
#include "music/music.h"

/* Decides, from the line that starts or queues a loaded cue, whether it is redirected from the first. */
void sg_redirect_begin(sg_music *music, sg_play *play, const sg_deck_line *line);

/* Takes the game to want the state of this name, which may be null, or else one that leads to `section`. False if the
 * cue has neither. */
bool sg_redirect_aim(sg_play *play, const char *state, uint32_t section);

/* Moves an edited cue, which has yet to start, from where the old one stood to a place from which it can go on. */
void sg_redirect_place(sg_play *play, uint32_t rate);

/* A redirected cue may hold streams that were free in the recorded run. So from then on a play that is queued, or that
 * finds too few, is left in the player's programme, for sg_music_advance to make room as it does in a game. Says
 * whether this one has been. */
bool sg_redirect_defer(sg_music *music, sg_play *play, const sg_deck_line *line);

/* Such a play begins sooner or later than it did, and stops and pauses are meant for whatever is heard. So the lead
 * stands in for a play that is taken out of the queue, which may have begun in the recorded run. Likewise it stands in
 * for the one that it followed, once an `unqueue` line shows that it had not begun there. */
void sg_redirect_unqueue(sg_music *music);
void sg_redirect_note_unqueue(sg_music *music);

/* For a recording with no `course` and no `goal` lines, whose requests are read off its plans. */
void sg_redirect_infer_goal(sg_play *play, const sg_deck_line *line);

/* Tell the next function when a recorded change has been given all that it needs. */
void sg_redirect_note_plan(sg_play *play);
void sg_redirect_note_supply(sg_play *play, const sg_deck_spec *spec, uint64_t frame);

/* Redirects a cue once the renderer shows that the recording does not fit it after all. */
void sg_redirect_if_stuck(sg_music *music, sg_play *play, const sg_notification *notification);

#endif
