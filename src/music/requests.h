/* What a game asks of the music player. Each changes the player's state, and the next sg_music_advance follows it. */
#ifndef SG_MUSIC_REQUESTS_H
#define SG_MUSIC_REQUESTS_H

#include "music/music.h"

typedef struct sg_music_request {
    sg_music_item item;
    bool force;
    uint32_t fade;
    uint64_t from_frame;
    segue_boundary on;
} sg_music_request;

segue_status sg_music_item_of_id(sg_music *music, const char *id, sg_music_item *item);
segue_status sg_music_item_of_number(sg_music *music, uint32_t number, sg_music_item *item);
segue_status sg_music_use_table(sg_music *music, const char *id, const char *layout, const segue_files *files);

/* `*play` is the one that serves the request, which may be an older one. */
segue_status sg_request_music(sg_music *music, const sg_music_request *request, sg_play **play);

/* `request` may be null. */
segue_status sg_music_enter_level(sg_music *music, const sg_music_request *request, uint32_t fade);

/* Makes a new play the live one, also if the same music is playing, and ends any pause. */
void sg_music_begin_afresh(sg_music *music, sg_play *play, bool forced);
segue_status sg_music_restart(sg_music *music);

void sg_music_stop(sg_music *music, uint32_t fade, segue_boundary on);
void sg_music_pause(sg_music *music, uint32_t fade);
void sg_music_resume(sg_music *music, uint32_t fade);

/* The play that a handle names, or with zero the current one. */
segue_status sg_music_find(sg_music *music, segue_music handle, sg_play **play);

#endif
