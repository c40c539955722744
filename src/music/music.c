#include "music/music.h"

#include "mixer/ramp.h"
#include "music/director.h"
#include "music/reports.h"

bool sg_music_init(sg_music *music, sg_control *control, uint32_t window) {
    uint32_t capacity = sg_track_capacity(control->profile);
    music->control = control;
    music->window = window;
    music->plays = SG_NEW(control->heap, sg_play, capacity);
    music->replayed = SG_NEW(control->heap, sg_play *, capacity);
    return music->plays && music->replayed && sg_handles_reserve(&music->handles, control->heap, capacity);
}

void sg_music_free(sg_music *music) {
    if (music->control) {
        sg_free(music->control->heap, music->plays);
        sg_free(music->control->heap, music->replayed);
        sg_handles_free(&music->handles, music->control->heap);
    }
}

sg_play *sg_music_play(const sg_music *music, uint64_t handle) {
    uint32_t slot = sg_handles_find(&music->handles, handle);
    return slot == SG_NONE ? NULL : &music->plays[slot];
}

static sg_play *play_in(const sg_music *music, uint32_t slot) {
    return sg_handles_taken(&music->handles, slot) ? &music->plays[slot] : NULL;
}

void sg_music_free_play(sg_music *music, sg_play *play) {
    sg_play_free(play, music->control);
    sg_handles_give_back(&music->handles, play->slot);
}

/* Only the live and the queued play keep streams that the renderer does not have. */
static void tidy(sg_music *music) {
    const sg_programme *live = &music->player.live;
    for (uint32_t slot = 0; slot < music->handles.capacity && !music->replaying; slot++) {
        sg_play *play = play_in(music, slot);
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

segue_status sg_music_new_play(sg_music *music, const sg_origin *origin, sg_play **play) {
    tidy(music);
    if (sg_handles_full(&music->handles)) {
        return sg_fail(&music->control->error, SEGUE_QUEUE_FULL, "too many tracks are playing at once");
    }
    uint32_t slot = sg_handles_take(&music->handles);
    *play = &music->plays[slot];
    sg_play_init(*play, slot, (segue_music){sg_handle_of(&music->handles, slot)}, origin);
    return SEGUE_OK;
}

/* The renderer has started the queued track. It may have been withdrawn too late, and is then stopped like any other
 * that the player does not want. */
static void hear_hand_over(sg_music *music, sg_play *play) {
    music->player = sg_player_promote(music->player, play->handle.id);
    music->armed = music->armed == play->handle.id ? 0 : music->armed;
    play->phase = music->heard ? SG_PLAY_LEAVING : SG_PLAY_SOUNDING;
    music->heard = music->heard ? music->heard : play;
    music->heard_forced = false;
}

/* If the queue changed at the last moment, the play is still owed, and is reopened where it left off. */
static void hear_give_way(sg_music *music, sg_play *play, uint64_t clock) {
    const sg_programme *programme = sg_player_programme_of(&music->player, play->handle.id);
    const sg_play *queued = programme ? sg_music_play(music, programme->queued.play) : NULL;
    if (queued && queued->not_before <= clock) {
        music->player = sg_player_drop(music->player, play->handle.id);
    }
    play->phase = SG_PLAY_LEAVING;
    music->heard = music->heard == play ? NULL : music->heard;
}

static void hear_end(sg_music *music, sg_play *play, segue_reason reason) {
    if (reason == SEGUE_REASON_FINISHED || reason == SEGUE_REASON_ERROR) {
        music->player = sg_player_drop(music->player, play->handle.id);
    }
    music->heard = music->heard == play ? NULL : music->heard;
    play->fade = SG_MAX(play->has_played ? music->fade : play->fade,
                        play->has_played ? sg_declick_frames(music->control->rate) : 0);
    for (uint32_t deck = 0; music->replaying && deck < music->handles.capacity; deck++) {
        if (music->replayed[deck] == play) {
            music->replayed[deck] = NULL;
        }
    }
    if (music->replaying) {
        sg_music_free_play(music, play);
    }
}

void sg_music_hear(sg_music *music, const sg_news *news) {
    sg_play *play = &music->plays[news->subject];
    sg_play_hear(play, music->control, news);
    if (news->type == SG_TRACK_STARTED && news->reason == SEGUE_REASON_QUEUED) {
        hear_hand_over(music, play);
    } else if (news->type == SG_TRACK_GAVE_WAY) {
        hear_give_way(music, play, news->number);
    } else if (news->type == SG_TRACK_ENDED) {
        hear_end(music, play, news->reason);
    }
}

static void fail(sg_music *music, sg_play *play, segue_status status) {
    segue_event event = sg_play_event(play, SEGUE_EVENT_MUSIC_REQUEST, sg_next_frame(music->control));
    event.reason = SEGUE_REASON_FAILED;
    event.status = status;
    event.message = play->error.message;
    sg_emit(music->control, &event);
    const sg_play *heard = music->heard;
    if (heard && music->player.live.current.play == play->handle.id) {
        music->player =
            sg_player_fall_back(music->player, (sg_pick){heard->handle.id, heard->track}, music->heard_forced);
    } else {
        music->player = sg_player_drop(music->player, play->handle.id);
    }
}

/* Whether a step of preparing has succeeded. One that has failed takes the play out of the player. */
static bool passed(sg_music *music, sg_play *play, segue_status status) {
    if (status != SEGUE_OK && status != SEGUE_NOT_READY) {
        fail(music, play, status);
    }
    return status == SEGUE_OK;
}

static void disarm(sg_music *music) {
    sg_play *play = sg_music_play(music, music->armed);
    if (music->armed) {
        sg_link_send(&music->control->link, SG_CANCEL_QUEUE, 0);
        music->armed = 0;
    }
    if (play && play->phase == SG_PLAY_QUEUED) {
        play->phase = SG_PLAY_LEAVING;
        play->hurried = true;
    }
}

static void stop_heard(sg_music *music, uint32_t fade, segue_reason reason) {
    sg_play_stop(music->heard, music->control, fade, reason);
    music->heard = NULL;
}

static void hurry(sg_music *music, sg_play *play) {
    if (play->phase == SG_PLAY_LEAVING && !play->hurried) {
        play->hurried = true;
        sg_play_stop(play, music->control, 0, SEGUE_REASON_REPLACED);
    }
}

static uint32_t instances_of(const sg_play *play) {
    return play->current->deck.count + play->next->deck.count + play->old->deck.count;
}

/* Takes instances from the queued track and from those that are fading out, as far as needed. Says whether that will
 * be enough. */
static bool free_instances(sg_music *music, uint32_t needed) {
    sg_play *queued = sg_music_play(music, music->player.live.queued.play);
    if (queued && needed > sg_streams_spare(&music->control->streams)) {
        if (queued->phase == SG_PLAY_QUEUED) {
            disarm(music);
        } else if (queued->phase == SG_PLAY_IDLE) {
            sg_play_close_streams(queued, music->control);
        }
    }
    uint32_t coming = sg_streams_spare(&music->control->streams);
    for (int pass = 0; pass < 2; pass++) {
        /* Those that are hurrying already count first, so that no more fades are cut short than must be. */
        for (uint32_t slot = 0; slot < music->handles.capacity && coming < needed; slot++) {
            sg_play *play = play_in(music, slot);
            if (play && play->phase == SG_PLAY_LEAVING && play->hurried == (pass == 0)) {
                coming += instances_of(play);
                hurry(music, play);
            }
        }
    }
    return coming >= needed;
}

static void report_gap(sg_music *music, sg_play *play) {
    if (!play->gap_reported) {
        segue_event event = sg_play_event(play, SEGUE_EVENT_MUSIC_GAP, sg_next_frame(music->control));
        event.message = "too few stream instances to prepare it beside the old track; raise the profile's streams";
        play->gap_reported = true;
        sg_emit(music->control, &event);
    }
}

static void make_room_for(sg_music *music, sg_play *play) {
    if (free_instances(music, sg_play_instances_needed(play)) || !music->heard) {
        return;
    }
    if (!music->heard->paused) {
        report_gap(music, play);
    }
    stop_heard(music, 0, SEGUE_REASON_REPLACED);
}

static void bring_in(sg_music *music, sg_play *play) {
    sg_control *control = music->control;
    if (play->phase != SG_PLAY_IDLE) {
        hurry(music, play);
        return;
    }
    if (!passed(music, play, sg_play_load(play, control))) {
        return;
    }
    make_room_for(music, play);
    if (passed(music, play, sg_play_prefill(play, control)) && !sg_player_silent(&music->player)) {
        sg_play_send(play, control, SG_START_TRACK);
        if (music->heard) {
            music->heard->phase = SG_PLAY_LEAVING;
        }
        music->heard = play;
    }
}

/* While its replacement is prepared, the heard track stays as it is: a pause is not undone by what follows it. */
static void follow_pause(sg_music *music, const sg_play *live) {
    sg_play *heard = music->heard;
    bool parked_aside = music->player.aside.current.play == heard->handle.id;
    bool paused = sg_player_silent(&music->player) || parked_aside || (heard != live && live && heard->paused);
    if (paused != heard->paused) {
        heard->paused = paused;
        sg_link_send(&music->control->link, paused ? SG_PAUSE_TRACK : SG_RESUME_TRACK, heard->slot)->frames =
            music->fade;
    }
}

static void follow_player(sg_music *music) {
    sg_play *live = sg_music_play(music, music->player.live.current.play);
    if (music->heard && !live && !sg_player_wants(&music->player, music->heard->handle.id)) {
        stop_heard(music, music->fade, SEGUE_REASON_STOPPED);
    }
    if (music->heard) {
        follow_pause(music, live);
    }
    if (live && live != music->heard) {
        bring_in(music, live);
    }
    if (music->heard && music->heard->handle.id == music->player.live.current.play) {
        music->heard_forced = music->player.live.forced;
    }
}

/* The queued play, if it is its turn to be armed: what it follows is heard and not paused, or has ended. */
static sg_play *next_in_line(const sg_music *music) {
    const sg_programme *live = &music->player.live;
    bool settled = music->heard ? music->heard->handle.id == live->current.play : !live->current.play;
    return settled && !sg_player_silent(&music->player) ? sg_music_play(music, live->queued.play) : NULL;
}

static void give_way_with_gap(sg_music *music, sg_play *queued) {
    if (!music->armed) {
        sg_command *command = sg_link_send(&music->control->link, SG_GIVE_WAY, 0);
        command->start.not_before = queued->not_before;
        command->start.fade = queued->fade;
        music->armed = queued->handle.id;
        report_gap(music, queued);
    }
}

/* A cue's own change comes first. Where the queued track then cannot be prefilled, the cue still ends in its turn. */
static void arm_queue(sg_music *music, sg_play *queued) {
    sg_control *control = music->control;
    if (queued->phase != SG_PLAY_IDLE || !passed(music, queued, sg_play_load(queued, control))) {
        return;
    }
    uint32_t needed = sg_play_instances_needed(queued);
    uint32_t reserved = music->heard ? instances_of(music->heard) + sg_direction_instances_needed(music->heard) : 0;
    if (needed > 0 && needed + reserved > control->streams.capacity) {
        give_way_with_gap(music, queued);
    } else if (passed(music, queued, sg_play_prefill(queued, control))) {
        sg_play_send(queued, control, SG_QUEUE_TRACK);
        music->armed = queued->handle.id;
    }
}

static void direct_heard(sg_music *music) {
    sg_play *heard = music->heard;
    sg_instances_poll(heard->current, &music->control->log, NULL);
    if (sg_play_cue(heard) && heard->handle.id == music->player.live.current.play) {
        sg_direct(heard, music->control);
        free_instances(music, sg_direction_instances_needed(heard));
    }
    if (heard->phase == SG_PLAY_LEAVING) {
        music->player = sg_player_drop(music->player, heard->handle.id);
        music->heard = NULL;
    }
}

void sg_music_advance(sg_music *music) {
    if (music->replaying || music->handles.count == 0 || !sg_link_has_room_for_music(&music->control->link)) {
        return;
    }
    tidy(music);
    const sg_play *in_line = next_in_line(music);
    if (!in_line || in_line->handle.id != music->armed) {
        disarm(music);
    }
    follow_player(music);
    if (music->heard) {
        direct_heard(music);
    }
    if (next_in_line(music)) {
        arm_queue(music, next_in_line(music));
    }
    tidy(music);
}
