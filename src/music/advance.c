/* Takes the renderer one step toward what the player wants. */
#include "music/music.h"

#include "mixer/ramp.h"
#include "music/director.h"
#include "music/recovery.h"
#include "music/shortage.h"
#include "music/tuning.h"

static void fail(sg_music *music, sg_play *play, segue_status status) {
    segue_event event = sg_play_event(play, SEGUE_EVENT_MUSIC_REQUEST, sg_next_frame(music->control));
    event.reason = SEGUE_REASON_FAILED;
    event.status = status;
    event.message = play->error.message;
    sg_emit(music->control, &event);
    const sg_play *lead = music->lead;
    if (lead && music->player.live.current.play == play->handle.id) {
        music->player = sg_player_fall_back(music->player, (sg_pick){lead->handle.id, lead->track}, music->lead_forced);
    } else {
        music->player = sg_player_drop(music->player, play->handle.id);
    }
}

/* Whether a step of preparing has succeeded. One that has failed takes the play out of the player. */
static bool succeeded(sg_music *music, sg_play *play, segue_status status) {
    if (status != SEGUE_OK && status != SEGUE_NOT_READY) {
        fail(music, play, status);
    }
    return status == SEGUE_OK;
}

/* As the latest stop or pause has it. */
static void stop_for_game(sg_music *music, sg_play *play) {
    uint32_t fade = music->pauses ? music->fade : sg_play_fade_out(play, music->control, music->fade);
    sg_play_stop(play, music->control, fade, SEGUE_REASON_STOPPED)->stop.on = music->stop_on;
}

/* A start in mid-track ramps in, so that it does not click. */
static void start(sg_music *music, sg_play *play) {
    sg_control *control = music->control;
    uint32_t given = play->has_played ? music->fade : play->fade;
    bool goes_on = play->has_played || play->is_exact;
    uint32_t least = goes_on || play->from_frame != 0 ? sg_declick_frames(control->rate) : 0;
    uint32_t fade_in = goes_on ? given : sg_play_fade_in(play, control, given);
    uint32_t fade_out = sg_play_fade_out(music->lead, control, given);
    sg_play_send(play, control, SG_START_TRACK, SG_MAX(fade_in, least), SG_MAX(fade_out, least));
    if (sg_play_cue(play)) {
        sg_direct_start(play, control);
    }
}

/* A new play waits for the game's next update, however quick the workers are: the calls that follow its request, such
 * as for its state, must find it the same every time. */
static bool is_ready(sg_music *music, sg_play *play) {
    segue_status status = sg_play_prefill_or_retry(play, music->control);
    return play->made_after != music->updates && succeeded(music, play, status);
}

static void make_room_for(sg_music *music, sg_play *play) {
    if (sg_music_free_streams(music, sg_play_streams_needed(play, music->control)) || !music->lead) {
        return;
    }
    if (!music->lead->paused) {
        sg_music_report_gap(music, play);
    }
    sg_play_stop(music->lead, music->control, 0, SEGUE_REASON_REPLACED);
    music->lead = NULL;
}

static void start_when_ready(sg_music *music, sg_play *play) {
    sg_control *control = music->control;
    if (play->phase != SG_PLAY_IDLE) {
        sg_music_cut_short(music, play);
        return;
    }
    if (!succeeded(music, play, sg_play_load_or_renew(play, control))) {
        return;
    }
    make_room_for(music, play);
    if (is_ready(music, play) && !sg_player_silent(&music->player)) {
        start(music, play);
        sg_music_take_lead(music, play);
    }
}

/* While its replacement is prepared, the heard track stays as it is: a pause is not undone by what follows it. */
static void follow_pause(sg_music *music, const sg_play *live) {
    sg_play *lead = music->lead;
    bool parked_aside = music->player.aside.current.play == lead->handle.id;
    bool paused = sg_player_silent(&music->player) || parked_aside || (lead != live && live && lead->paused);
    if (paused != lead->paused) {
        lead->paused = paused;
        sg_link_send(&music->control->link, paused ? SG_PAUSE_TRACK : SG_RESUME_TRACK, lead->slot)->frames =
            music->fade;
    }
}

/* The old half of a cross-fade must not outlast a stop or a pause. The renderer keeps whichever fade is shorter. */
static void silence_leaving_tracks(sg_music *music) {
    for (uint32_t slot = 0; music->silence_leaving && slot < music->handles.capacity; slot++) {
        sg_play *play = sg_music_play_in(music, slot);
        if (play && play->phase == SG_PLAY_LEAVING && !play->cut_short) {
            stop_for_game(music, play);
        }
    }
    music->silence_leaving = false;
}

/* Music that is to replace a cue on one of its boundaries goes by way of the renderer's queue. */
static bool waits_for_boundary(const sg_music *music, const sg_play *live) {
    const sg_play *lead = music->lead;
    return live && lead && live != lead && live->on != SEGUE_ON_NOW && !live->has_played && sg_play_cue(lead) &&
           !lead->paused && !sg_player_silent(&music->player) && !sg_player_wants(&music->player, lead->handle.id);
}

static void follow_player(sg_music *music) {
    sg_play *live = sg_music_play(music, music->player.live.current.play);
    if (music->lead && !live && !sg_player_wants(&music->player, music->lead->handle.id)) {
        stop_for_game(music, music->lead);
        music->lead = NULL;
    }
    if (music->lead) {
        follow_pause(music, live);
    }
    if (live && live != music->lead && !waits_for_boundary(music, live)) {
        start_when_ready(music, live);
    }
    if (music->lead && music->lead->handle.id == music->player.live.current.play) {
        music->lead_forced = music->player.live.forced;
    }
}

/* The queued play, if it is its turn to go to the renderer: what it follows is heard and not paused, or has ended. */
static sg_play *next_in_line(const sg_music *music) {
    const sg_programme *live = &music->player.live;
    if (waits_for_boundary(music, sg_music_play(music, live->current.play))) {
        return sg_music_play(music, live->current.play);
    }
    bool settled = music->lead ? music->lead->handle.id == live->current.play : !live->current.play;
    return settled && !sg_player_silent(&music->player) ? sg_music_play(music, live->queued.play) : NULL;
}

static void give_way_with_gap(sg_music *music, sg_play *queued) {
    if (!music->queued_in_renderer) {
        sg_command *command = sg_link_send(&music->control->link, SG_GIVE_WAY, 0);
        command->start.not_before = queued->not_before;
        command->start.fade_out = sg_play_fade_out(music->lead, music->control, queued->fade);
        command->start.on = queued->on;
        music->queued_in_renderer = queued->handle.id;
        sg_music_report_gap(music, queued);
    }
}

/* Whether it is a cue that has yet to start, and whose state has been set since it chose its first section. */
static bool is_misdirected(const sg_play *play) {
    return sg_play_cue(play) && !play->has_played && !play->is_exact && play->history.home != sg_play_goal(play);
}

/* A cue's own change comes first. Where the queued track then cannot be prefilled, the cue still ends in its turn. */
static void send_queued(sg_music *music, sg_play *queued) {
    sg_control *control = music->control;
    if (queued->phase != SG_PLAY_IDLE || !succeeded(music, queued, sg_play_load_or_renew(queued, control))) {
        return;
    }
    if (is_misdirected(queued)) {
        sg_play_begin_in(queued, sg_play_goal(queued));
    }
    uint32_t needed = sg_play_streams_needed(queued, control);
    uint32_t reserved =
        music->lead ? sg_play_stream_count(music->lead) + sg_direction_streams_needed(music->lead, control) : 0;
    if (needed > 0 && needed + reserved > control->streams.capacity) {
        give_way_with_gap(music, queued);
        return;
    }
    if (queued->handle.id == music->player.live.current.play) {
        sg_music_free_streams(music, needed);
    }
    if (is_ready(music, queued)) {
        sg_play_send(queued, control, SG_QUEUE_TRACK, sg_play_fade_in(queued, control, queued->fade),
                     sg_play_fade_out(music->lead, control, queued->fade));
        music->queued_in_renderer = queued->handle.id;
    }
}

static void direct_lead(sg_music *music, bool is_live) {
    sg_play *lead = music->lead;
    if (lead->current) {
        sg_deck_streams_poll(lead->current, &music->control->log, NULL);
    }
    if (music->renews_edited && lead->tuning.is_outdated && is_live && !lead->paused) {
        sg_play_renew(lead, music->control);
    } else if (sg_play_cue(lead)) {
        sg_direct(lead, music->control, is_live);
    }
    if (is_live) {
        sg_music_free_streams(music, sg_direction_streams_needed(lead, music->control));
    }
    if (lead->phase != SG_PLAY_LEAVING) {
        return;
    }
    music->lead = NULL;
    if (lead->renews) {
        music->fade = 0;
        sg_music_withdraw_queued(music);
    } else {
        music->player = sg_player_drop(music->player, lead->handle.id);
    }
}

static void retune_plays(sg_music *music) {
    for (uint32_t slot = 0; slot < music->handles.capacity; slot++) {
        if (sg_music_play_in(music, slot)) {
            sg_play_retune(sg_music_play_in(music, slot), music->control);
        }
    }
}

/* In a replay the player's programme holds only what has yet to begin (redirect.h), or to begin again. */
static void follow_recording(sg_music *music) {
    sg_programme *waiting = &music->player.live;
    sg_play *next = sg_music_play(music, waiting->current.play);
    if (next && !next->paused) {
        start_when_ready(music, next);
    }
    if (!next || next == music->lead) {
        waiting->current = (sg_pick){0};
    }
    sg_play *lead = music->lead;
    if (lead && lead->replay.is_redirected) {
        direct_lead(music, !waiting->current.play);
    }
    if (lead && lead->renews && !waiting->current.play) {
        waiting->current = (sg_pick){lead->handle.id, lead->track};
    }
    sg_play *queued = sg_music_play(music, waiting->queued.play);
    if (!queued) {
        sg_music_withdraw_queued(music);
    } else if (!waiting->current.play && !queued->paused) {
        send_queued(music, queued);
    }
}

void sg_music_advance(sg_music *music) {
    if (music->handles.count == 0 || !sg_link_has_room_for_music(&music->control->link)) {
        return;
    }
    sg_music_free_unwanted(music);
    retune_plays(music);
    if (music->replaying) {
        follow_recording(music);
        return;
    }
    const sg_play *in_line = next_in_line(music);
    if (!in_line || in_line->handle.id != music->queued_in_renderer ||
        (in_line->phase == SG_PLAY_QUEUED && is_misdirected(in_line))) {
        sg_music_withdraw_queued(music);
    }
    silence_leaving_tracks(music);
    follow_player(music);
    if (music->lead) {
        direct_lead(music, music->lead->handle.id == music->player.live.current.play);
    }
    if (next_in_line(music)) {
        send_queued(music, next_in_line(music));
    }
    sg_music_free_unwanted(music);
}
