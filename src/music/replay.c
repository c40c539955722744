#include "music/replay.h"

#include "content/cue.h"
#include "control/forms.h"
#include "music/plans.h"
#include "music/requests.h"
#include "music/wanted_decks.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* No run lasts 2^44 frames, three years at the highest rate, and no sum of such numbers overflows. */
static const uint64_t LAST_FRAME = 1ULL << 44;

/* `N verb [NAME] key=value...`, as it is being carried out. */
typedef struct deck_line {
    sg_music *music;
    sg_control *control;
    const char *const *words;
    size_t count;
    uint32_t deck;
    sg_command_type type;
    const char *verb;
    const char *name;
    sg_play *play;
    uint32_t fade;
    segue_boundary on;
} deck_line;

static segue_status wrong(const deck_line *line, const char *what, const char *word) {
    return sg_fail(&line->control->error, SEGUE_BAD_ARGUMENT, "deck command: %s \"%s\"", what, word);
}

static const char *value_of(const deck_line *line, const char *key) {
    for (size_t i = 2; i < line->count; i++) {
        if (strncmp(line->words[i], key, strlen(key)) == 0 && line->words[i][strlen(key)] == '=') {
            return line->words[i] + strlen(key) + 1;
        }
    }
    return NULL;
}

static segue_status read_count(const deck_line *line, const char *text, uint64_t most, uint64_t *value) {
    char *end = NULL;
    errno = 0;
    *value = strtoull(text, &end, 10);
    return text[0] >= '0' && text[0] <= '9' && !*end && !errno && *value <= most
               ? SEGUE_OK
               : wrong(line, "no whole number within its range:", text);
}

/* 0 where the key is absent. */
static segue_status count_of(const deck_line *line, const char *key, uint64_t most, uint64_t *value) {
    const char *text = value_of(line, key);
    return read_count(line, text ? text : "0", most, value);
}

static segue_status intensity_of(const deck_line *line, float *intensity) {
    const char *text = value_of(line, "intensity");
    double value = 0;
    if (text && (!sg_read_double(text, &value) || value < 0 || value > 1)) {
        return wrong(line, "no intensity from 0 to 1:", text);
    }
    *intensity = (float)value;
    return SEGUE_OK;
}

static segue_status section_named(const deck_line *line, const char *name, uint32_t *section) {
    const sg_music_def *cue = sg_play_cue(line->play);
    *section = name ? SG_FIND_NAMED(cue->sections, cue->section_count, name) : SG_NONE;
    return *section == SG_NONE ? wrong(line, "the cue has no section named", name ? name : "") : SEGUE_OK;
}

/* Waits for workers that have threads, and does the work of those that have none. */
static bool keep_waiting(sg_control *control) {
    if (control->streams.workers.threaded) {
        sg_nap();
        return true;
    }
    return sg_streams_work(&control->streams);
}

static segue_status wait_for_streams(const deck_line *line, uint32_t count) {
    sg_streams *streams = &line->control->streams;
    if (sg_streams_spare(streams) < count) {
        return wrong(line, "the profile has too few streams for", line->name);
    }
    while (sg_streams_idle(streams) < count) {
        keep_waiting(line->control);
    }
    return SEGUE_OK;
}

static segue_status wait_for_prefill(const deck_line *line, sg_deck_streams *streams) {
    sg_control *control = line->control;
    segue_status status = SEGUE_NOT_READY;
    while ((status = sg_deck_streams_poll(streams, &control->log, &control->error)) == SEGUE_NOT_READY) {
        if (!keep_waiting(control)) {
            return sg_fail(&control->error, SEGUE_NOT_READY, "deck command: the files of %s are not ready", line->name);
        }
    }
    return status;
}

/* Without `seconds` the cue has been in this section's first tempo from its start. */
static segue_status read_visit(const deck_line *line, uint64_t transport, sg_visit *visit) {
    const sg_music_def *cue = sg_play_cue(line->play);
    uint64_t turn = 0;
    uint64_t kind = 0;
    SG_TRY(section_named(line, value_of(line, "section"), &visit->section));
    SG_TRY(count_of(line, "origin", value_of(line, "seconds") ? UINT64_MAX : LAST_FRAME, &visit->first_beat));
    SG_TRY(count_of(line, "seconds", UINT64_MAX, &visit->origin.seconds));
    SG_TRY(count_of(line, "fraction", UINT64_MAX, &visit->origin.fraction));
    SG_TRY(count_of(line, "pass", LAST_FRAME, &visit->first_pass));
    SG_TRY(count_of(line, "turn", UINT32_MAX, &turn));
    SG_TRY(count_of(line, "kind", SG_BRIDGE_VISIT | SG_BRIEF_VISIT, &kind));
    visit->turn = (uint32_t)turn;
    visit->is_bridge = kind & SG_BRIDGE_VISIT;
    visit->is_brief = kind & SG_BRIEF_VISIT;
    if (!value_of(line, "seconds")) {
        const sg_section_def *section = &cue->sections[visit->section];
        visit->origin =
            sg_time_plus(section->map.pickup, sg_time_times(section->map.span.beat_length, visit->first_beat));
    }
    sg_grid grid = sg_grid_of(cue, visit, line->control->rate);
    return sg_grid_is_possible(&grid, transport) ? SEGUE_OK
                                                 : wrong(line, "the cue cannot stand there in", grid.section->name);
}

static segue_status read_position(const deck_line *line, sg_play *play) {
    SG_TRY(count_of(line, "at", LAST_FRAME, &play->position.transport));
    if (!sg_play_cue(play)) {
        return SEGUE_OK;
    }
    SG_TRY(intensity_of(line, &play->position.intensity));
    SG_TRY(count_of(line, "seed", UINT64_MAX, &play->history.seed));
    return read_visit(line, play->position.transport, &play->position.visit);
}

static segue_status open_deck(const deck_line *line, const sg_deck_spec *spec, sg_deck_streams **deck) {
    sg_stems stems;
    sg_find_stems(line->control->loader.index, line->play->revision, spec->section, &stems);
    SG_TRY(wait_for_streams(line, sg_streams_for(&stems, spec)));
    *deck = sg_play_open_deck(line->play, line->control, spec);
    return *deck ? wait_for_prefill(line, *deck) : wrong(line, "too many sections are open for", line->name);
}

static segue_status read_boundary(const deck_line *line, segue_boundary *on) {
    const char *word = value_of(line, "on");
    *on = SEGUE_ON_NOW;
    return !word || sg_boundary_named(word, on) ? SEGUE_OK : wrong(line, "no kind of boundary:", word);
}

static segue_status prepare(const deck_line *line) {
    sg_play *play = line->play;
    SG_TRY(sg_play_load_now(play, line->control));
    SG_TRY(read_position(line, play));
    SG_TRY(count_of(line, "after", LAST_FRAME, &play->not_before));
    if (sg_play_cue(play)) {
        sg_deck_spec spec = sg_deck_to_play(sg_play_cue(play), &play->position, line->control->rate);
        return open_deck(line, &spec, &play->current);
    }
    SG_TRY(wait_for_streams(line, 1));
    sg_play_prefill(play, line->control);
    return play->current ? wait_for_prefill(line, play->current) : wrong(line, "too much is open for", line->name);
}

static segue_status start(deck_line *line) {
    sg_music_item item;
    uint64_t number = 0;
    uint64_t fade_out = 0;
    SG_TRY(count_of(line, value_of(line, "out") ? "out" : "fade", INT32_MAX, &fade_out));
    SG_TRY(count_of(line, "track", INT32_MAX, &number));
    SG_TRY(value_of(line, "track") ? sg_music_item_of_number(line->music, (uint32_t)number, &item)
                                   : sg_music_item_of_id(line->music, line->name, &item));
    SG_TRY(sg_music_new_play(line->music, &item, &line->play));
    segue_status status = prepare(line);
    if (status != SEGUE_OK) {
        sg_music_free_play(line->music, line->play);
        return status;
    }
    line->play->on = line->on;
    sg_play_send(line->play, line->control, line->type, line->fade, (uint32_t)fade_out);
    line->music->replayed[line->deck] = line->play;
    return SEGUE_OK;
}

static segue_status give_way(deck_line *line) {
    uint64_t not_before = 0;
    SG_TRY(count_of(line, "after", LAST_FRAME, &not_before));
    sg_command *command = sg_link_send(&line->control->link, SG_GIVE_WAY, 0);
    command->start.not_before = not_before;
    command->start.fade_out = line->fade;
    command->start.on = line->on;
    return SEGUE_OK;
}

static segue_status unqueue(deck_line *line) {
    sg_link_send(&line->control->link, SG_CANCEL_QUEUE, 0);
    return SEGUE_OK;
}

static segue_status look_ahead(deck_line *line) {
    uint64_t frames = 0;
    SG_TRY(count_of(line, "frames", 2ULL * line->control->rate, &frames));
    sg_link_send(&line->control->link, SG_SET_LOOK_AHEAD, 0)->frames = line->control->look_ahead = (uint32_t)frames;
    return SEGUE_OK;
}

static segue_status stop(deck_line *line) {
    segue_reason reason = line->type == SG_STOP_TRACK ? SEGUE_REASON_STOPPED : SEGUE_REASON_REPLACED;
    sg_play_stop(line->play, line->control, line->fade, reason)->stop.on = line->on;
    return SEGUE_OK;
}

static segue_status pause_or_resume(deck_line *line) {
    line->play->paused = line->type == SG_PAUSE_TRACK;
    sg_link_send(&line->control->link, line->type, line->play->slot)->frames = line->fade;
    return SEGUE_OK;
}

static segue_status change(deck_line *line) {
    uint32_t from = 0;
    uint32_t to = 0;
    uint64_t resume_bar = 0;
    SG_TRY(section_named(line, value_of(line, "from"), &from));
    SG_TRY(section_named(line, line->name, &to));
    SG_TRY(count_of(line, "resume", UINT16_MAX, &resume_bar));
    sg_send_change(line->play, line->control, from, to, (uint32_t)resume_bar);
    return SEGUE_OK;
}

static segue_status supply(deck_line *line) {
    sg_deck_spec spec = {.use = line->type == SG_SUPPLY_CHANGE        ? SG_USE_CHANGE
                                : line->type == SG_SUPPLY_DESTINATION ? SG_USE_DESTINATION
                                                                      : SG_USE_SUCCESSOR,
                         .is_bridge = value_of(line, "bridge") != NULL};
    sg_deck_streams *deck = NULL;
    uint32_t after = 0;
    uint64_t turn = 0;
    SG_TRY(section_named(line, line->name, &spec.section));
    SG_TRY(spec.use == SG_USE_SUCCESSOR ? section_named(line, value_of(line, "after"), &after) : SEGUE_OK);
    SG_TRY(count_of(line, "at", LAST_FRAME, &spec.cursor));
    SG_TRY(count_of(line, "turn", UINT32_MAX, &turn));
    spec.turn = (uint32_t)turn;
    SG_TRY(open_deck(line, &spec, &deck));
    sg_send_supply(line->play, line->control, deck, after);
    return SEGUE_OK;
}

/* It follows the line that starts the play, so that is where the transport stands. */
static segue_status tail(deck_line *line) {
    sg_music_position position = {.transport = line->play->position.transport};
    sg_deck_streams *deck = NULL;
    SG_TRY(read_visit(line, position.transport, &position.visit));
    sg_deck_spec spec = sg_deck_to_play(sg_play_cue(line->play), &position, line->control->rate);
    spec.use = SG_USE_TAIL;
    SG_TRY(count_of(line, "last", SG_MIN(spec.last_pass, LAST_FRAME), &spec.last_pass));
    spec.last_pass = SG_MAX(spec.last_pass, position.visit.first_pass);
    SG_TRY(open_deck(line, &spec, &deck));
    sg_send_tail(line->play, line->control, deck, &spec);
    return SEGUE_OK;
}

static segue_status layers(deck_line *line) {
    float intensity = 0;
    SG_TRY(intensity_of(line, &intensity));
    sg_send_intensity(line->play, line->control, intensity);
    return SEGUE_OK;
}

static segue_status mute(deck_line *line) {
    uint32_t section = 0;
    uint64_t mask = 0;
    SG_TRY(section_named(line, line->name, &section));
    SG_TRY(count_of(line, "mask", UINT16_MAX, &mask));
    sg_send_mute(line->play, line->control, section, (uint16_t)mask);
    return SEGUE_OK;
}

static segue_status stinger(deck_line *line) {
    const sg_music_def *cue = sg_play_cue(line->play);
    uint32_t index = SG_FIND_NAMED(cue->stingers, cue->stinger_count, line->name);
    uint64_t seed = 0;
    SG_TRY(count_of(line, "seed", UINT64_MAX, &seed));
    if (index == SG_NONE) {
        return wrong(line, "the cue has no stinger named", line->name);
    }
    return sg_send_stinger(line->play, line->control, index,
                           line->type == SG_PLAY_STINGER ? cue->stingers[index].on : SEGUE_ON_NOW, &seed);
}

static segue_status (*const REPLAYS[SG_COMMAND_COUNT])(deck_line *line) = {[SG_SET_LOOK_AHEAD] = look_ahead,
                                                                           [SG_START_TRACK] = start,
                                                                           [SG_QUEUE_TRACK] = start,
                                                                           [SG_GIVE_WAY] = give_way,
                                                                           [SG_CANCEL_QUEUE] = unqueue,
                                                                           [SG_STOP_TRACK] = stop,
                                                                           [SG_REPLACE_TRACK] = stop,
                                                                           [SG_PAUSE_TRACK] = pause_or_resume,
                                                                           [SG_RESUME_TRACK] = pause_or_resume,
                                                                           [SG_PLAN_CHANGE] = change,
                                                                           [SG_SUPPLY_CHANGE] = supply,
                                                                           [SG_SUPPLY_DESTINATION] = supply,
                                                                           [SG_SUPPLY_SUCCESSOR] = supply,
                                                                           [SG_SUPPLY_TAIL] = tail,
                                                                           [SG_SET_INTENSITY] = layers,
                                                                           [SG_MUTE_LAYERS] = mute,
                                                                           [SG_PLAY_STINGER] = stinger,
                                                                           [SG_PLAY_CHANGE_STINGER] = stinger};

/* A section that the renderer has handed back is opened anew by the line that supplies it again. */
static void close_returned_sections(const sg_music *music) {
    for (uint32_t deck = 0; deck < music->handles.capacity; deck++) {
        sg_play *play = music->replayed[deck];
        if (play) {
            sg_close_other_decks(play, music->control, &(sg_deck_specs){.count = 0});
        }
    }
}

static segue_status run(deck_line *line) {
    sg_command_target target = sg_target_of(line->type);
    bool needs_cue = target == SG_TO_CUE || target == SG_TO_NEW_STINGER;
    sg_music *music = line->music;
    if (!music->replaying && music->handles.count > 0) {
        return wrong(line, "the music player is in use, so it cannot replay", line->verb);
    }
    if (!sg_link_has_room_for_music(&line->control->link)) {
        return sg_queue_full(line->control);
    }
    music->replaying = true;
    close_returned_sections(music);
    line->play = music->replayed[line->deck];
    /* In the recorded run too, a command for a track that had just ended came to nothing. */
    if ((needs_cue || target == SG_TO_TRACK) && !line->play) {
        return SEGUE_OK;
    }
    if (needs_cue && !sg_play_cue(line->play)) {
        return wrong(line, "the deck plays no cue, so it cannot take", line->verb);
    }
    return REPLAYS[line->type](line);
}

segue_status sg_replay_deck_command(sg_music *music, const char *const *words, size_t count) {
    deck_line line = {
        music, music->control, words, count, .verb = count > 1 ? words[1] : "", .name = count > 2 ? words[2] : ""};
    uint64_t deck = 0;
    uint64_t fade = 0;
    SG_TRY(read_count(&line, count > 0 ? words[0] : "", music->handles.capacity - 1, &deck));
    SG_TRY(count_of(&line, "fade", INT32_MAX, &fade));
    SG_TRY(read_boundary(&line, &line.on));
    line.deck = (uint32_t)deck;
    line.fade = (uint32_t)fade;
    for (line.type = 0; line.type < SG_COMMAND_COUNT; line.type++) {
        if (REPLAYS[line.type] && strcmp(sg_form_of(line.type)->word, line.verb) == 0) {
            return run(&line);
        }
    }
    return wrong(&line, "there is none called", line.verb);
}
