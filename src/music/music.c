#include "music/music.h"

#include "music/recovery.h"
#include "music/redirect.h"
#include "music/reports.h"

bool sg_music_init(sg_music *music, sg_control *control, uint32_t window) {
    uint32_t capacity = sg_track_capacity(control->profile);
    music->control = control;
    music->window = window;
    music->plays = SG_NEW(control->heap, sg_play, capacity);
    music->replayed = SG_NEW(control->heap, sg_replayed, capacity);
    uint32_t deck_count = SG_MIN(control->profile->limits.streams, capacity);
    music->decks = SG_NEW(control->heap, sg_deck_streams, deck_count);
    for (uint32_t i = 0; music->decks && i < deck_count; i++) {
        music->decks[i].next = music->spare_decks;
        music->spare_decks = &music->decks[i];
    }
    return music->plays && music->replayed && music->decks &&
           sg_handles_reserve(&music->handles, control->heap, capacity);
}

void sg_music_free(sg_music *music) {
    if (music->control) {
        sg_free(music->control->heap, music->plays);
        sg_free(music->control->heap, music->replayed);
        sg_free(music->control->heap, music->decks);
        sg_handles_free(&music->handles, music->control->heap);
    }
}

sg_play *sg_music_play(const sg_music *music, uint64_t handle) {
    uint32_t slot = sg_handles_find(&music->handles, handle);
    return slot == SG_NONE ? NULL : &music->plays[slot];
}

void sg_music_free_play(sg_music *music, sg_play *play) {
    sg_play_free(play, music->control);
    sg_handles_give_back(&music->handles, play->slot);
}

void sg_music_free_unwanted(sg_music *music) {
    const sg_programme *live = &music->player.live;
    for (uint32_t slot = 0; slot < music->handles.capacity; slot++) {
        sg_play *play = sg_music_play_in(music, slot);
        if (!play || play->phase != SG_PLAY_IDLE) {
            continue;
        }
        if (!sg_player_wants(&music->player, play->handle.id)) {
            sg_music_free_play(music, play);
        } else if (play->handle.id != live->current.play && play->handle.id != live->queued.play) {
            sg_play_close_streams(play, music->control);
        }
    }
}

segue_status sg_music_new_play(sg_music *music, const sg_music_item *item, sg_play **play) {
    sg_music_free_unwanted(music);
    if (sg_handles_full(&music->handles)) {
        return sg_fail(&music->control->error, SEGUE_QUEUE_FULL, "too many tracks are playing at once");
    }
    uint32_t slot = sg_handles_take(&music->handles);
    *play = &music->plays[slot];
    sg_play_init(*play, slot, (segue_music){sg_handle_of(&music->handles, slot)}, item, &music->spare_decks);
    (*play)->made_after = music->updates;
    return SEGUE_OK;
}

void sg_music_take_lead(sg_music *music, sg_play *play) {
    if (music->lead) {
        music->lead->phase = SG_PLAY_LEAVING;
    }
    music->lead = play;
}

/* The renderer has started the queued track. It may have been withdrawn too late, and is then stopped like any other
 * that the player does not want. */
static void receive_hand_over(sg_music *music, sg_play *play) {
    music->player = sg_player_promote(music->player, play->handle.id);
    music->queued_in_renderer = music->queued_in_renderer == play->handle.id ? 0 : music->queued_in_renderer;
    play->phase = music->lead ? SG_PLAY_LEAVING : SG_PLAY_SOUNDING;
    music->lead = music->lead ? music->lead : play;
    music->lead_forced = false;
}

/* If the queue changed at the last moment, the play is still owed, and is reopened where it left off. */
static void receive_give_way(sg_music *music, sg_play *play, uint64_t clock) {
    const sg_programme *programme = sg_player_programme_of(&music->player, play->handle.id);
    const sg_play *queued = programme ? sg_music_play(music, programme->queued.play) : NULL;
    if (queued && queued->not_before <= clock) {
        music->player = sg_player_drop(music->player, play->handle.id);
    }
    play->phase = SG_PLAY_LEAVING;
    music->lead = music->lead == play ? NULL : music->lead;
}

static void receive_end(sg_music *music, sg_play *play, segue_reason reason) {
    if (reason == SEGUE_REASON_ERROR && sg_play_retry_after_end(play, music->control)) {
        music->fade = music->lead == play ? 0 : music->fade;
    } else if (reason == SEGUE_REASON_FINISHED || reason == SEGUE_REASON_ERROR) {
        music->player = sg_player_drop(music->player, play->handle.id);
    }
    music->lead = music->lead == play ? NULL : music->lead;
    if (music->replaying && !sg_player_wants(&music->player, play->handle.id)) {
        sg_music_free_play(music, play);
    }
}

void sg_music_receive(sg_music *music, const sg_notification *notification) {
    sg_play *play = &music->plays[notification->subject];
    sg_play_receive(play, music->control, notification);
    if (music->replaying) {
        sg_redirect_if_stuck(music, play, notification);
    }
    if (notification->type == SG_TRACK_STARTED && notification->reason == SEGUE_REASON_QUEUED) {
        receive_hand_over(music, play);
    } else if (notification->type == SG_TRACK_GAVE_WAY) {
        receive_give_way(music, play, notification->number);
    } else if (notification->type == SG_TRACK_ENDED) {
        receive_end(music, play, notification->reason);
    }
}
