#include "music/redirect.h"

#include "content/cue.h"
#include "music/shortage.h"

static void redirect(sg_music *music, sg_play *play) {
    play->replay.is_redirected = music->has_redirected = true;
}

/* A cue finds other streams free than it did once one before it has gone another way. A queued one also begins when
 * the music before it lets it, which an edit of a plain track can move. */
void sg_redirect_begin(sg_music *music, sg_play *play, const sg_deck_line *line) {
    play->replay.has_goals = line->course.given;
    play->replay.is_in_doubt = line->type == SG_QUEUE_TRACK || !line->course.given;
    play->replay.supplied_on = SG_NEVER;
    if (music->has_redirected || (line->course.given && line->course.integer != sg_cue_course(sg_play_cue(play)))) {
        redirect(music, play);
    }
}

bool sg_redirect_aim(sg_play *play, const char *state, uint32_t section) {
    const sg_music_def *cue = sg_play_cue(play);
    uint32_t index = state ? SG_FIND_NAMED(cue->states, cue->state_count, state) : SG_NONE;
    index = index == SG_NONE ? sg_cue_state_of(cue, section) : index;
    play->direction.state = index == SG_NONE ? play->direction.state : index;
    return index != SG_NONE;
}

void sg_redirect_place(sg_play *play, uint32_t rate) {
    sg_music_position *position = &play->position;
    sg_grid grid = sg_grid_of(sg_play_cue(play), &position->visit, rate);
    if (position->transport == 0 || !sg_grid_is_possible(&grid, position->transport)) {
        position->transport = 0;
        sg_play_begin_in(play, sg_play_goal(play));
    } else if (!sg_grid_is_ending(&grid)) {
        /* With fewer passes than it had played, the one that it is in becomes its last. */
        uint64_t pass = sg_grid_pass_at(&grid, position->transport);
        position->visit.first_pass += pass - SG_MIN(pass, sg_grid_last_pass(&grid));
    }
}

bool sg_redirect_defer(sg_music *music, sg_play *play, const sg_deck_line *line) {
    sg_programme *waiting = &music->player.live;
    bool is_queued = line->type == SG_QUEUE_TRACK;
    if (!music->has_redirected) {
        return false;
    }
    sg_redirect_unqueue(music);
    waiting->current = is_queued ? waiting->current : (sg_pick){0};
    if (!is_queued && sg_play_streams_needed(play, music->control) <= sg_streams_spare(&music->control->streams)) {
        return false;
    }
    play->replay.follows = is_queued && music->lead ? music->lead->handle.id : 0;
    /* Two fades that differ were not the game's, but the definitions'. */
    play->fade = line->out.given ? 0 : (uint32_t)line->fade.integer;
    play->is_exact = play->position.transport != 0;
    *(is_queued ? &waiting->queued : &waiting->current) = (sg_pick){play->handle.id, play->track};
    return true;
}

static void stand_in_for(sg_music *music, uint64_t absent) {
    for (uint32_t deck = 0; absent && music->lead && deck < music->handles.capacity; deck++) {
        if (music->replayed[deck].play == absent) {
            music->replayed[deck] = (sg_replayed){music->lead->handle.id, .is_stand_in = true};
        }
    }
}

void sg_redirect_note_unqueue(sg_music *music) {
    if (music->lead && !music->player.live.queued.play) {
        stand_in_for(music, music->lead->replay.follows);
    }
}

void sg_redirect_unqueue(sg_music *music) {
    stand_in_for(music, music->player.live.queued.play);
    music->player.live.queued = (sg_pick){0};
    sg_music_withdraw_queued(music);
}

/* On a bridge, what is to follow is the goal. A change that cancels another names the section that is playing, which
 * `next` may have led to from that of the state. */
void sg_redirect_infer_goal(sg_play *play, const sg_deck_line *line) {
    const sg_music_def *cue = sg_play_cue(play);
    bool is_change = line->type == SG_PLAN_CHANGE;
    bool leaves_bridge =
        line->type == SG_SUPPLY_SUCCESSOR && play->position.visit.is_bridge && !play->replay.is_redirected;
    if ((is_change || leaves_bridge) &&
        !sg_redirect_aim(play, NULL, SG_FIND_NAMED(cue->sections, cue->section_count, line->name.name))) {
        sg_redirect_aim(play, NULL, play->history.home);
    }
}

void sg_redirect_note_plan(sg_play *play) {
    play->replay.supplied_on = SG_NEVER;
    play->replay.has_first_deck = play->replay.has_last_deck = false;
}

/* A bridge and its destination come in the order in which their files were ready. */
void sg_redirect_note_supply(sg_play *play, const sg_deck_spec *spec, uint64_t frame) {
    if (spec->use == SG_USE_SUCCESSOR) {
        return;
    }
    play->replay.has_first_deck |= spec->use == SG_USE_CHANGE;
    play->replay.has_last_deck |= !spec->is_bridge;
    play->replay.supplied_on = SG_NEVER;
    if (play->replay.has_first_deck && play->replay.has_last_deck) {
        sg_redirect_note_plan(play);
        play->replay.supplied_on = frame;
    }
}

/* A change that is not ready though it has been given its decks has refused them. It may hand them back for good reason
 * when it moves to another boundary or section. No recording in which the music starved promises the same samples. */
void sg_redirect_if_stuck(sg_music *music, sg_play *play, const sg_notification *notification) {
    bool is_deferred = notification->type == SG_CHANGE_DEFERRED;
    bool was_refused = false;
    if ((is_deferred || notification->type == SG_SECTION_ENTERED) && notification->frame >= play->replay.supplied_on) {
        was_refused = is_deferred && notification->reason == SEGUE_REASON_NOT_READY;
        play->replay.supplied_on = SG_NEVER;
    }
    if (sg_play_cue(play) && ((was_refused && play->replay.is_in_doubt) || notification->type == SG_TRACK_STARVED)) {
        redirect(music, play);
    }
}
