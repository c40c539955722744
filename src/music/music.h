/* All the music, on the control thread. A request only changes the player's state (requests.h); sg_music_advance then
 * compares that with what the renderer has and takes the next step toward it. So no order of requests, loads and
 * notifications needs code of its own, and a full queue only delays a step. */
#ifndef SG_MUSIC_MUSIC_H
#define SG_MUSIC_MUSIC_H

#include "music/play.h"
#include "music/player.h"

/* The track table in use. */
typedef struct sg_table_in_use {
    sg_lease *lease;
    sg_resource *table;
    const char *layout; /* null for the default */
    segue_files files;
} sg_table_in_use;

/* What the lines of a recording's deck reach. */
typedef struct sg_replayed {
    uint64_t play;
    bool is_stand_in; /* it takes only stops and pauses; see redirect.h */
} sg_replayed;

typedef struct sg_music {
    sg_control *control;
    sg_player player;
    sg_handles handles;
    sg_play *plays;
    sg_deck_streams *decks;
    sg_deck_streams *spare_decks; /* a list */
    sg_play *lead;                /* the renderer's lead track, or null */
    bool lead_forced;             /* the mark to go back to if its replacement fails */
    uint64_t queued_in_renderer;  /* the queued play that the renderer has been told of, or 0 */
    uint32_t fade;                /* of the latest stop, pause or resume */
    bool silence_leaving;         /* that was a stop or a pause, which tracks that are fading out have yet to follow */
    bool pauses;                  /* it was a pause */
    segue_boundary stop_on;       /* of that stop */
    uint32_t window;
    uint64_t sequence;
    uint64_t updates;      /* that the game has begun */
    bool renews_edited;    /* a cue whose structure a reload has changed begins again */
    bool replaying;        /* a recording drives the plays, and the player takes no requests */
    bool has_redirected;   /* a cue of that recording; see redirect.h */
    sg_replayed *replayed; /* by the recording's deck numbers */
    sg_table_in_use table_in_use;
} sg_music;

bool sg_music_init(sg_music *music, sg_control *control, uint32_t window);
void sg_music_free(sg_music *music);

/* Null for 0, and for a play that is over. */
sg_play *sg_music_play(const sg_music *music, uint64_t handle);

/* The play in a slot of the table, or null. */
static inline sg_play *sg_music_play_in(const sg_music *music, uint32_t slot) {
    return sg_handles_taken(&music->handles, slot) ? &music->plays[slot] : NULL;
}

/* Frees the idle plays that the player no longer wants. Only the live and the queued one keep idle streams. */
void sg_music_free_unwanted(sg_music *music);

segue_status sg_music_new_play(sg_music *music, const sg_music_item *item, sg_play **play);
void sg_music_free_play(sg_music *music, sg_play *play);

/* For a play that has just been started in place of the lead. */
void sg_music_take_lead(sg_music *music, sg_play *play);

void sg_music_receive(sg_music *music, const sg_notification *notification);
void sg_music_advance(sg_music *music);

#endif
