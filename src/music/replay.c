#include "music/replay.h"

#include "content/cue.h"
#include "music/deck_line.h"
#include "music/plans.h"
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

/* Without `seconds` the cue has been in this section's first tempo from its start. */
static segue_status take_visit(const replay *run, uint64_t transport, sg_visit *visit) {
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
        return wrong(run, "the cue cannot stand there in", section->name);
    }
    sg_grid grid = sg_grid_of(cue, visit, run->control->rate);
    return sg_grid_is_possible(&grid, transport) ? SEGUE_OK
                                                 : wrong(run, "the cue cannot stand there in", section->name);
}

static segue_status open_deck(const replay *run, const sg_deck_spec *spec, sg_deck_streams **deck) {
    sg_stems stems;
    sg_find_stems(run->control->loader.index, run->play->revision, spec->section, &stems);
    SG_TRY(wait_for_streams(run, sg_streams_for(&stems, spec)));
    *deck = sg_play_open_deck(run->play, run->control, spec);
    return *deck ? wait_for_prefill(run, *deck) : wrong(run, "too many sections are open for", run->line.name.name);
}

static segue_status prepare(const replay *run) {
    sg_play *play = run->play;
    SG_TRY(sg_play_load_now(play, run->control));
    play->position.transport = run->line.at.integer;
    play->not_before = run->line.not_before.integer;
    if (sg_play_cue(play)) {
        play->position.intensity = run->line.intensity.numbers[0];
        play->history.seed = run->line.seed.integer;
        SG_TRY(take_visit(run, play->position.transport, &play->position.visit));
        sg_deck_spec spec = sg_deck_to_play(sg_play_cue(play), &play->position, run->control->rate);
        return open_deck(run, &spec, &play->current);
    }
    SG_TRY(wait_for_streams(run, 1));
    sg_play_prefill(play, run->control);
    return play->current ? wait_for_prefill(run, play->current)
                         : wrong(run, "too much is open for", run->line.name.name);
}

static segue_status replay_start(replay *run) {
    const sg_deck_line *line = &run->line;
    sg_music_item item;
    SG_TRY(line->track.given ? sg_music_item_of_number(run->music, (uint32_t)line->track.integer, &item)
                             : sg_music_item_of_id(run->music, line->name.name, &item));
    SG_TRY(sg_music_new_play(run->music, &item, &run->play));
    segue_status status = prepare(run);
    if (status != SEGUE_OK) {
        sg_music_free_play(run->music, run->play);
        return status;
    }
    run->play->on = run->on;
    sg_play_send(run->play, run->control, line->type, run->fade,
                 line->out.given ? (uint32_t)line->out.integer : run->fade);
    run->music->replayed[line->deck] = run->play;
    return SEGUE_OK;
}

static segue_status replay_give_way(replay *run) {
    sg_command *command = sg_link_send(&run->control->link, SG_GIVE_WAY, 0);
    command->start.not_before = run->line.not_before.integer;
    command->start.fade_out = run->fade;
    command->start.on = run->on;
    return SEGUE_OK;
}

static segue_status replay_unqueue(replay *run) {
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

static segue_status replay_stop(replay *run) {
    segue_reason reason = run->line.type == SG_STOP_TRACK ? SEGUE_REASON_STOPPED : SEGUE_REASON_REPLACED;
    sg_play_stop(run->play, run->control, run->fade, reason)->stop.on = run->on;
    return SEGUE_OK;
}

static segue_status replay_pause(replay *run) {
    run->play->paused = run->line.type == SG_PAUSE_TRACK;
    sg_link_send(&run->control->link, run->line.type, run->play->slot)->frames = run->fade;
    return SEGUE_OK;
}

static segue_status replay_change(replay *run) {
    uint32_t from = 0;
    uint32_t to = 0;
    SG_TRY(section_named(run, run->line.previous.name, &from));
    SG_TRY(section_named(run, run->line.name.name, &to));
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
    return SEGUE_OK;
}

/* It follows the line that starts the play, so that is where the transport stands. */
static segue_status replay_tail(replay *run) {
    sg_music_position position = {.transport = run->play->position.transport};
    sg_deck_streams *deck = NULL;
    SG_TRY(take_visit(run, position.transport, &position.visit));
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

static segue_status replay_intensity(replay *run) {
    sg_send_intensity(run->play, run->control, run->line.intensity.numbers[0]);
    return SEGUE_OK;
}

static segue_status replay_mute(replay *run) {
    uint32_t section = 0;
    SG_TRY(section_named(run, run->line.name.name, &section));
    sg_send_mute(run->play, run->control, section, (uint16_t)run->line.mask.integer);
    return SEGUE_OK;
}

static segue_status replay_stinger(replay *run) {
    const sg_deck_line *line = &run->line;
    const sg_music_def *cue = sg_play_cue(run->play);
    uint32_t index = SG_FIND_NAMED(cue->stingers, cue->stinger_count, line->name.name);
    if (index == SG_NONE) {
        return wrong(run, "the cue has no stinger named", line->name.name);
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
        sg_play *play = music->replayed[deck];
        if (play) {
            sg_close_other_decks(play, music->control, &(sg_deck_specs){.count = 0});
        }
    }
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
    close_returned_sections(music);
    run->play = music->replayed[run->line.deck];
    /* In the recorded run too, a command for a track that had just ended came to nothing. */
    if ((needs_cue || form->target == SG_TO_TRACK) && !run->play) {
        return SEGUE_OK;
    }
    if (needs_cue && !sg_play_cue(run->play)) {
        return wrong(run, "the deck plays no cue, so it cannot take", form->word);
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
