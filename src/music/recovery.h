/* Keeps music going while a composer replaces its files under the running game.
 *
 * A stream whose file was overwritten or has gone is opened again, ten times a second: an export takes a while, and so
 * does the reload that says where a file is now. A play whose definition no longer describes its files begins again on
 * the latest one. */
#ifndef SG_MUSIC_RECOVERY_H
#define SG_MUSIC_RECOVERY_H

#include "music/play.h"

/* Stops a play that is sounding, for it to begin again on the latest revision. */
void sg_play_renew(sg_play *play, sg_control *control);

/* sg_play_load, which also moves an idle play on to the latest revision if it needs that. */
segue_status sg_play_load_or_renew(sg_play *play, sg_control *control);

/* sg_play_prefill, which answers SEGUE_NOT_READY for a failure that may yet pass. */
segue_status sg_play_prefill_or_retry(sg_play *play, sg_control *control);

/* For a play that a failed stream has ended. Says whether it is to go on from there once it can. */
bool sg_play_retry_after_end(sg_play *play, sg_control *control);

/* For a failure of a deck that is to follow. Says whether it has been closed, to be tried again while the current
 * section plays on. */
bool sg_play_retry_next_section(sg_play *play, sg_control *control, sg_deck_streams *deck, segue_status failure);

/* False in the pause between two tries. */
static inline bool sg_play_may_open(const sg_play *play, sg_control *control) {
    return sg_next_frame(control) >= play->retry.at;
}

#endif
