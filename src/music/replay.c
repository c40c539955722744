#include "music/replay.h"

#include "content/cue.h"
#include "music/deck_line.h"
#include "music/plans.h"
#include "music/redirect.h"
#include "music/requests.h"
#include "music/wanted_decks.h"

/* A line as it is being carried out. */
typedef struct replay {
    sg_music *music;
    sg_control *control;
    sg_deck_line line;
    sg_play *play; /* on its deck */
    uint32_t fade;
    segue_boundary on;
} replay;

static segue_status wrong(const replay *run, const char *what, const char *word) {
    return sg_refuse_deck_line(&run->control->error, what, word ? word : "");
}

static segue_status section_named(const replay *run, const char *name, uint32_t *section) {
    const sg_music_def *cue = sg_play_cue(run->play);
    *section = name ? SG_FIND_NAMED(cue->sections, cue->section_count, name) : SG_NONE;
    return *section == SG_NONE ? wrong(run, "the cue has no section named", name) : SEGUE_OK;
}

/* Waits for workers that have threads, and does the work of those that have none. */
static bool keep_waiting(sg_control *control) {
    if (control->streams.workers.threaded) {
        sg_nap();
        return true;
    }
    return sg_streams_work(&control->streams);
}

static segue_status wait_for_streams(const replay *run, uint32_t count) {
    sg_streams *streams = &run->control->streams;
    if (sg_streams_spare(streams) < count) {
        return wrong(run, "the profile has too few streams for", run->line.name.name);
    }
    while (sg_streams_idle(streams) < count) {
        keep_waiting(run->control);
    }
    return SEGUE_OK;
}

static segue_status wait_for_prefill(const replay *run, sg_deck_streams *streams) {
    sg_control *control = run->control;
    segue_status status = SEGUE_NOT_READY;
    while ((status = sg_deck_streams_poll(streams, &control->log, &control->error)) == SEGUE_NOT_READY) {
        if (!keep_waiting(control)) {
            return sg_fail(&control->error, SEGUE_NOT_READY, "deck command: the files of deck %u are not ready",
                           run->line.deck);
        }
    }
    return status;
}

static segue_status cannot_stand(const replay *run) {
    return wrong(run, "the cue cannot stand there in", run->line.section.name);
}

/* Without `seconds` the cue has been in this section's first tempo from its start. */
static segue_status take_visit(const replay *run, sg_visit *visit) {
    const sg_deck_line *line = &run->line;
    const sg_music_def *cue = sg_play_cue(run->play);
    SG_TRY(section_named(run, line->section.name, &visit->section));
    const sg_section_def *section = &cue->sections[visit->section];
    visit->first_beat = line->origin.integer;
    visit->first_pass = line->pass.integer;
    visit->turn = (uint32_t)line->turn.integer;
    visit->is_bridge = line->kind.integer & SG_BRIDGE_VISIT;
    visit->is_brief = line->kind.integer & SG_BRIEF_VISIT;
    if (line->seconds.given) {
        visit->origin.seconds = line->seconds.integer;
        visit->origin.fraction = line->fraction.integer;
    } else if (visit->first_beat <= SG_LONGEST_RUN) {
        visit->origin =
            sg_time_plus(section->map.pickup, sg_time_times(section->map.span.beat_length, visit->first_beat));
    } else {
        return cannot_stand(run);
    }
    return SEGUE_OK;
}

static segue_status check_position(const replay *run, const sg_music_position *position) {
    sg_grid grid = sg_grid_of(sg_play_cue(run->play), &position->visit, run->control->rate);
    return sg_grid_is_possible(&grid, position->transport) ? SEGUE_OK : cannot_stand(run);
}

static segue_status open_deck(const replay *run, const sg_deck_spec *spec, sg_deck_streams **deck) {
    sg_stems stems;
    sg_find_stems(run->control->loader.index, run->play->revision, spec->section, &stems);
    SG_TRY(wait_for_streams(run, sg_streams_for(&stems, spec)));
    *deck = sg_play_open_deck(run->play, run->control, spec);
    return *deck ? wait_for_prefill(run, *deck) : wrong(run, "too many sections are open for", run->line.name.name);
}

static segue_status place_cue(const replay *run) {
    const sg_deck_line *line = &run->line;
    sg_play *play = run->play;
    play->position.intensity = play->direction.intensity = line->intensity.numbers[0];
    play->history.seed = line->seed.integer;
    sg_redirect_begin(run->music, play, line);
    const sg_music_def *cue = sg_play_cue(play);
    uint32_t section = line->section.name ? SG_FIND_NAMED(cue->sections, cue->section_count, line->section.name) : 0;
    if (section == SG_NONE && play->replay.is_redirected) {
        play->position.transport = 0; /* its section is gone, so it begins anew in its state */
    } else {
        SG_TRY(take_visit(run, &play->position.visit));
    }
    sg_redirect_aim(play, line->state.name, section);
    play->history.home = sg_play_goal(play);
    if (play->replay.is_redirected) {
        sg_redirect_place(play, run->control->rate);
    }
    return check_position(run, &play->position);
}

static segue_status prefill(const replay *run) {
    sg_play *play = run->play;
    if (sg_play_cue(play)) {
        sg_deck_spec spec = sg_deck_to_play(sg_play_cue(play), &play->position, run->control->rate);
        return open_deck(run, &spec, &play->current);
    }
    SG_TRY(wait_for_streams(run, 1));
    sg_play_prefill(play, run->control);
    return play->current ? wait_for_prefill(run, play->current)
                         : wrong(run, "too much is open for", run->line.name.name);
}

static segue_status send_play(const replay *run) {
    const sg_deck_line *line = &run->line;
    sg_play *play = run->play;
    SG_TRY(sg_play_load_now(play, run->control));
    play->position.transport = line->at.integer;
    play->not_before = line->not_before.integer;
    play->on = run->on;
    SG_TRY(sg_play_cue(play) ? place_cue(run) : SEGUE_OK);
    if (sg_redirect_defer(run->music, play, line)) {
        return SEGUE_OK;
    }
    SG_TRY(prefill(run));
    sg_play_send(play, run->control, line->type, run->fade, line->out.given ? (uint32_t)line->out.integer : run->fade);
    if (line->type == SG_START_TRACK) {
        sg_music_take_lead(run->music, play);
    }
    return SEGUE_OK;
}

static segue_status replay_start(replay *run) {
    const sg_deck_line *line = &run->line;
    sg_music_item item;
    SG_TRY(line->track.given ? sg_music_item_of_number(run->music, (uint32_t)line->track.integer, &item)
                             : sg_music_item_of_id(run->music, line->name.name, &item));
    SG_TRY(sg_music_new_play(run->music, &item, &run->play));
    segue_status status = send_play(run);
    if (status != SEGUE_OK) {
        sg_music_free_play(run->music, run->play);
        return status;
    }
    run->music->replayed[line->deck] = (sg_replayed){.play = run->play->handle.id};
    return SEGUE_OK;
}

static segue_status replay_give_way(replay *run) {
    sg_redirect_unqueue(run->music);
    sg_command *command = sg_link_send(&run->control->link, SG_GIVE_WAY, 0);
    command->start.not_before = run->line.not_before.integer;
    command->start.fade_out = run->fade;
    command->start.on = run->on;
    return SEGUE_OK;
}

static segue_status replay_unqueue(replay *run) {
    sg_redirect_note_unqueue(run->music);
    sg_redirect_unqueue(run->music);
    sg_link_send(&run->control->link, SG_CANCEL_QUEUE, 0);
    return SEGUE_OK;
}

static segue_status replay_look_ahead(replay *run) {
    sg_control *control = run->control;
    if (run->line.frames.integer > 2ULL * control->rate) {
        return wrong(run, "more than two seconds of", "frames");
    }
    control->look_ahead = (uint32_t)run->line.frames.integer;
    sg_link_send(&control->link, SG_SET_LOOK_AHEAD, 0)->frames = control->look_ahead;
    return SEGUE_OK;
}

/* After an edited cue the line's play may not have begun yet. Then it is what that was to take over from, or null. */
static sg_play *heard_play(const replay *run) {
    return sg_player_wants(&run->music->player, run->play->handle.id) ? run->music->lead : run->play;
}

static segue_status replay_stop(replay *run) {
    sg_music *music = run->music;
    segue_reason reason = run->line.type == SG_STOP_TRACK ? SEGUE_REASON_STOPPED : SEGUE_REASON_REPLACED;
    sg_play *heard = heard_play(run);
    /* First, since a stop on a boundary takes the same place in the renderer's queue. */
    if (music->player.live.queued.play == run->play->handle.id) {
        sg_redirect_unqueue(music);
    }
    music->player = sg_player_drop(music->player, run->play->handle.id);
    if (heard) {
        sg_play_stop(heard, run->control, run->fade, reason)->stop.on = run->on;
    }
    music->lead = music->lead == heard ? NULL : music->lead;
    return SEGUE_OK;
}

static segue_status replay_pause(replay *run) {
    run->play->paused = run->line.type == SG_PAUSE_TRACK;
    sg_play *heard = heard_play(run);
    if (heard) {
        heard->paused = run->play->paused;
        sg_link_send(&run->control->link, run->line.type, heard->slot)->frames = run->fade;
    }
    return SEGUE_OK;
}

static segue_status replay_goal(replay *run) {
    const sg_music_def *cue = sg_play_cue(run->play);
    const char *section = run->line.name.name;
    if (!sg_redirect_aim(run->play, run->line.state.name, SG_FIND_NAMED(cue->sections, cue->section_count, section))) {
        return wrong(run, "no state of the cue leads to", section);
    }
    sg_send_goal(run->play, run->control);
    return SEGUE_OK;
}

static segue_status replay_change(replay *run) {
    uint32_t from = 0;
    uint32_t to = 0;
    SG_TRY(section_named(run, run->line.previous.name, &from));
    SG_TRY(section_named(run, run->line.name.name, &to));
    sg_redirect_note_plan(run->play);
    sg_send_change(run->play, run->control, from, to, (uint32_t)run->line.resume_bar.integer);
    return SEGUE_OK;
}

static segue_status replay_supply(replay *run) {
    const sg_deck_line *line = &run->line;
    sg_deck_spec spec = {.use = line->type == SG_SUPPLY_CHANGE        ? SG_USE_CHANGE
                                : line->type == SG_SUPPLY_DESTINATION ? SG_USE_DESTINATION
                                                                      : SG_USE_SUCCESSOR,
                         .is_bridge = line->bridge.integer,
                         .cursor = line->at.integer,
                         .turn = (uint32_t)line->turn.integer};
    sg_deck_streams *deck = NULL;
    uint32_t after = 0;
    SG_TRY(section_named(run, line->name.name, &spec.section));
    SG_TRY(spec.use == SG_USE_SUCCESSOR ? section_named(run, line->previous.name, &after) : SEGUE_OK);
    SG_TRY(open_deck(run, &spec, &deck));
    sg_send_supply(run->play, run->control, deck, after);
    sg_redirect_note_supply(run->play, &spec, sg_next_frame(run->control));
    return SEGUE_OK;
}

/* It follows the line that starts the play, so that is where the transport stands. */
static segue_status replay_tail(replay *run) {
    sg_music_position position = {.transport = run->play->position.transport};
    sg_deck_streams *deck = NULL;
    SG_TRY(take_visit(run, &position.visit));
    SG_TRY(check_position(run, &position));
    sg_deck_spec spec = sg_deck_to_play(sg_play_cue(run->play), &position, run->control->rate);
    if (run->line.last_pass.integer > spec.last_pass) {
        return wrong(run, "there are not so many passes of", run->line.section.name);
    }
    spec.use = SG_USE_TAIL;
    spec.last_pass = SG_MAX(run->line.last_pass.integer, position.visit.first_pass);
    SG_TRY(open_deck(run, &spec, &deck));
    sg_send_tail(run->play, run->control, deck, &spec);
    return SEGUE_OK;
}

/* This and the next are left to a director, which waits until the cue has begun. */
static segue_status replay_intensity(replay *run) {
    run->play->direction.intensity = run->line.intensity.numbers[0];
    if (!run->play->replay.is_redirected) {
        sg_send_intensity(run->play, run->control, run->play->direction.intensity);
    }
    return SEGUE_OK;
}

static segue_status replay_mute(replay *run) {
    uint32_t section = 0;
    SG_TRY(section_named(run, run->line.name.name, &section));
    run->play->direction.muted[section] = (uint16_t)run->line.mask.integer;
    if (!run->play->replay.is_redirected) {
        sg_send_mute(run->play, run->control, section, run->play->direction.muted[section]);
    }
    return SEGUE_OK;
}

static segue_status replay_stinger(replay *run) {
    const sg_deck_line *line = &run->line;
    const sg_music_def *cue = sg_play_cue(run->play);
    uint32_t index = SG_FIND_NAMED(cue->stingers, cue->stinger_count, line->name.name);
    if (index == SG_NONE) {
        return wrong(run, "the cue has no stinger named", line->name.name);
    }
    if (run->play->replay.is_redirected) {
        index = sg_cue_stinger(cue, index, run->play->position.visit.section);
    }
    return sg_send_stinger(run->play, run->control, index,
                           line->type == SG_PLAY_STINGER ? cue->stingers[index].on : SEGUE_ON_NOW, &line->seed.integer);
}

static segue_status (*const REPLAYS[SG_COMMAND_COUNT])(replay *run) = {
#define COMMAND(...)
#define DECK(type, target, word, handler, replay, ...) [type] = (replay),
#include "mixer/commands.inc"
};

/* A section that the renderer has handed back is opened anew by the line that supplies it again. */
static void close_returned_sections(const sg_music *music) {
    for (uint32_t deck = 0; deck < music->handles.capacity; deck++) {
        sg_play *play = music->replayed[deck].is_stand_in ? NULL : sg_music_play(music, music->replayed[deck].play);
        if (play && !play->replay.is_redirected) {
            sg_close_other_decks(play, music->control, &(sg_deck_specs){.count = 0});
        }
    }
}

/* Whether the line is the director's work, and not what the game asked for. */
static bool is_outcome(sg_command_type type) {
    return type == SG_PLAN_CHANGE || type == SG_SUPPLY_CHANGE || type == SG_SUPPLY_DESTINATION ||
           type == SG_SUPPLY_SUCCESSOR || type == SG_SUPPLY_TAIL || type == SG_PLAY_CHANGE_STINGER;
}

static segue_status carry_out(replay *run) {
    const sg_form *form = sg_form_of(run->line.type);
    bool needs_cue = form->target == SG_TO_CUE || form->target == SG_TO_NEW_STINGER;
    sg_music *music = run->music;
    if (!music->replaying && music->handles.count > 0) {
        return wrong(run, "the music player is in use, so it cannot replay", form->word);
    }
    if (!sg_link_has_room_for_music(&run->control->link)) {
        return sg_queue_full(run->control);
    }
    music->replaying = true;
    sg_music_free_unwanted(music);
    close_returned_sections(music);
    const sg_replayed *deck = &music->replayed[run->line.deck];
    run->play = deck->is_stand_in && form->target != SG_TO_TRACK ? NULL : sg_music_play(music, deck->play);
    /* In the recorded run too, a command for a track that had just ended came to nothing. */
    if ((needs_cue || form->target == SG_TO_TRACK) && !run->play) {
        return SEGUE_OK;
    }
    if (needs_cue && !sg_play_cue(run->play)) {
        return wrong(run, "the deck plays no cue, so it cannot take", form->word);
    }
    if (needs_cue && !run->play->replay.has_goals) {
        sg_redirect_infer_goal(run->play, &run->line);
    }
    if (needs_cue && run->play->replay.is_redirected && is_outcome(run->line.type)) {
        return SEGUE_OK;
    }
    return REPLAYS[run->line.type](run);
}

segue_status sg_replay_deck_command(sg_music *music, const char *const *words, size_t count) {
    replay run = {music, music->control, .on = SEGUE_ON_NOW};
    SG_TRY(sg_read_deck_line(words, count, music->handles.capacity, &run.line, &music->control->error));
    run.fade = (uint32_t)run.line.fade.integer;
    if (run.line.on.given && !sg_boundary_named(run.line.on.name, &run.on)) {
        return wrong(&run, "no kind of boundary:", run.line.on.name);
    }
    return carry_out(&run);
}
