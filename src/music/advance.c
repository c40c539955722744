/* Takes the renderer one step toward what the player wants. */
#include "music/music.h"

#include "mixer/ramp.h"
#include "music/director.h"
#include "music/shortage.h"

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

static void stop_heard(sg_music *music, uint32_t fade, segue_reason reason) {
    sg_play_stop(music->heard, music->control, fade, reason);
    music->heard = NULL;
}

static void make_room_for(sg_music *music, sg_play *play) {
    if (sg_music_free_instances(music, sg_play_instances_needed(play)) || !music->heard) {
        return;
    }
    if (!music->heard->paused) {
        sg_music_report_gap(music, play);
    }
    stop_heard(music, 0, SEGUE_REASON_REPLACED);
}

static void bring_in(sg_music *music, sg_play *play) {
    sg_control *control = music->control;
    if (play->phase != SG_PLAY_IDLE) {
        sg_music_hurry(music, play);
        return;
    }
    if (!passed(music, play, sg_play_load(play, control))) {
        return;
    }
    make_room_for(music, play);
    if (passed(music, play, sg_play_prefill(play, control)) && !sg_player_silent(&music->player)) {
        if (play->has_played) {
            play->fade = SG_MAX(music->fade, sg_declick_frames(control->rate));
        }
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

/* The old half of a cross-fade must not outlast a stop or a pause. The renderer keeps whichever fade is shorter. */
static void hush_leaving(sg_music *music) {
    for (uint32_t slot = 0; music->hushing && slot < music->handles.capacity; slot++) {
        sg_play *play = sg_music_play_in(music, slot);
        if (play && play->phase == SG_PLAY_LEAVING && !play->hurried) {
            sg_play_stop(play, music->control, music->fade, SEGUE_REASON_STOPPED);
        }
    }
    music->hushing = false;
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
        sg_music_report_gap(music, queued);
    }
}

/* A cue's own change comes first. Where the queued track then cannot be prefilled, the cue still ends in its turn. */
static void arm_queue(sg_music *music, sg_play *queued) {
    sg_control *control = music->control;
    if (queued->phase != SG_PLAY_IDLE || !passed(music, queued, sg_play_load(queued, control))) {
        return;
    }
    uint32_t needed = sg_play_instances_needed(queued);
    uint32_t reserved =
        music->heard ? sg_play_instances(music->heard) + sg_direction_instances_needed(music->heard) : 0;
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
        sg_music_free_instances(music, sg_direction_instances_needed(heard));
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
    sg_music_tidy(music);
    const sg_play *in_line = next_in_line(music);
    if (!in_line || in_line->handle.id != music->armed) {
        sg_music_disarm(music);
    }
    hush_leaving(music);
    follow_player(music);
    if (music->heard) {
        direct_heard(music);
    }
    if (next_in_line(music)) {
        arm_queue(music, next_in_line(music));
    }
    sg_music_tidy(music);
}
