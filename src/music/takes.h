/* Which take of each layer a pass plays. */
#ifndef SG_MUSIC_TAKES_H
#define SG_MUSIC_TAKES_H

#include "music/play.h"

/* What shuffles a layer's takes, from the seed of the play. */
uint64_t sg_take_seed(uint64_t seed, uint32_t section, uint32_t layer);

/* Emits an event for each take in a pass of the visit that the notification tells of. */
void sg_report_takes(const sg_play *play, sg_control *control, const sg_notification *notification, uint64_t pass);

#endif
