#include "music/play.h"

#include "content/cue.h"
#include "control/slots.h"
#include "music/tuning.h"
#include "music/wanted_decks.h"

#include <string.h>

const char *sg_music_item_name(const sg_music_item *item) {
    if (item->resource) {
        return item->resource->id;
    }
    return item->entry.file + (item->entry.cd_track ? strlen("cd:NN:") : 0);
}

/* Names are kept once, so their addresses tell them apart. */
uint64_t sg_music_item_key(const sg_music_item *item) {
    const sg_track_def *entry = &item->entry;
    if (item->resource) {
        return (uintptr_t)item->resource;
    }
    const uint64_t facts[] = {(uintptr_t)entry->file, entry->bus_index, entry->loop};
    return sg_digest(sg_digest(0, facts, sizeof facts), &entry->gain, sizeof entry->gain);
}

void sg_play_init(sg_play *play, uint32_t slot, segue_music handle, const sg_music_item *item,
                  sg_deck_streams **spare_decks) {
    memset(play, 0, sizeof *play);
    play->slot = slot;
    play->handle = handle;
    play->item = *item;
    play->track = sg_music_item_key(item);
    play->spare_decks = spare_decks;
    play->direction.intensity = -1;
    play->error.size = sizeof play->error;
}

void sg_play_free(sg_play *play, sg_control *control) {
    sg_play_close_streams(play, control);
    sg_play_forget_tuning(play, control);
    sg_revision_release(&control->loader, play->revision);
    sg_lease_release(&control->loader, play->lease);
}

segue_event sg_play_event(const sg_play *play, segue_event_type type, uint64_t frame) {
    segue_event event = sg_event(type, frame, sg_music_item_name(&play->item));
    event.music = play->handle;
    event.track = play->item.number;
    return event;
}

void sg_play_begin_in(sg_play *play, uint32_t section) {
    play->position.visit = sg_first_visit(sg_play_cue(play), section);
    play->history.home = section;
}

static void take_initial_values(sg_play *play, sg_control *control, const sg_music_def *cue) {
    sg_direction *direction = &play->direction;
    direction->state = SG_FIND_NAMED(cue->states, cue->state_count, direction->early_state);
    if (direction->state == SG_NONE && direction->early_state[0]) {
        sg_log_print(&control->log, SG_CHANNEL_MUSIC, SEGUE_LOG_WARNING, "%s has no state named \"%s\"", cue->id,
                     direction->early_state);
    }
    direction->state = direction->state == SG_NONE ? cue->initial.state_index : direction->state;
    direction->intensity = direction->intensity < 0 ? (float)cue->initial.intensity : direction->intensity;
    play->history = (sg_cue_history){.seed = sg_cue_has_choices(cue) ? sg_draw_seed(control) : 0};
    sg_play_begin_in(play, sg_play_goal(play));
    play->position.intensity = direction->intensity;
}

segue_status sg_play_load(sg_play *play, sg_control *control) {
    if (sg_play_loaded(play)) {
        return SEGUE_OK;
    }
    if (!play->lease && !(play->lease = sg_loader_borrow(&control->loader, play->item.resource))) {
        return SEGUE_NOT_READY;
    }
    SG_TRY(sg_lease_poll(play->lease, &play->error));
    sg_revision *revision = play->item.resource->current;
    if (revision->document->kind != SG_KIND_MUSIC) {
        return sg_fail(&play->error, SEGUE_NOT_FOUND, "%s is no longer music", revision->resource->id);
    }
    play->revision = sg_revision_hold(revision);
    if (sg_play_cue(play)) {
        take_initial_values(play, control, sg_play_cue(play));
    }
    return SEGUE_OK;
}

segue_status sg_play_load_now(sg_play *play, sg_control *control) {
    segue_status status = sg_play_load(play, control);
    if (status == SEGUE_NOT_READY && play->lease) {
        SG_TRY(sg_lease_wait(&control->loader, play->lease, &control->error));
        status = sg_play_load(play, control);
    }
    return status == SEGUE_OK ? SEGUE_OK
                              : sg_fail(&control->error, status, "%s: %s", sg_music_item_name(&play->item),
                                        status == SEGUE_NOT_READY ? "the loader is busy" : play->error.message);
}

uint32_t sg_play_held_state(const sg_play *play) {
    uint32_t state = sg_cue_state_of(sg_play_cue(play), play->history.home);
    return state == SG_NONE || sg_play_goal(play) == play->history.home ? play->direction.state : state;
}

uint32_t sg_play_stream_count(const sg_play *play) {
    uint32_t count = 0;
    for (const sg_deck_streams *deck = play->decks; deck; deck = deck->next) {
        count += deck->count;
    }
    return count;
}

/* Null if there is none, or there are too few streams for it. */
static sg_deck_streams *take_deck(sg_play *play, const sg_control *control, uint32_t streams) {
    sg_deck_streams *deck = *play->spare_decks;
    if (!deck || sg_streams_idle(&control->streams) < streams) {
        return NULL;
    }
    *play->spare_decks = deck->next;
    *deck = (sg_deck_streams){.next = play->decks};
    play->decks = deck;
    return deck;
}

sg_deck_streams *sg_play_open_deck(sg_play *play, sg_control *control, const sg_deck_spec *spec) {
    sg_stems stems;
    sg_find_stems(control->loader.index, play->revision, spec->section, &stems);
    sg_deck_streams *deck = take_deck(play, control, sg_streams_for(&stems, spec));
    if (deck) {
        sg_deck_streams_open_section(deck, control, play->revision, spec, play->history.seed);
        play->current = spec->use == SG_USE_PLAYING ? deck : play->current;
    }
    return deck;
}

void sg_play_close_deck(sg_play *play, sg_control *control, sg_deck_streams *deck) {
    sg_deck_streams **link = &play->decks;
    while (*link != deck) {
        link = &(*link)->next;
    }
    *link = deck->next;
    sg_deck_streams_close(deck, control, UINT64_MAX);
    deck->next = *play->spare_decks;
    *play->spare_decks = deck;
    play->current = play->current == deck ? NULL : play->current;
}

static uint32_t section_rate(const sg_play *play, uint32_t section) {
    return sg_section_sources(play->revision, section)->info.rate;
}

/* A start that lies past all the passes that a section has counts them from there. */
static sg_deck_specs specs_to_start(sg_play *play, const sg_control *control) {
    sg_music_position *position = &play->position;
    if (play->from_frame != 0) {
        position->transport = sg_scale_up(play->from_frame, control->rate, section_rate(play, position->visit.section));
        sg_grid grid = sg_grid_of(sg_play_cue(play), &position->visit, control->rate);
        uint64_t pass = sg_grid_pass_at(&grid, position->transport);
        position->visit.first_pass = pass > sg_grid_last_pass(&grid) ? pass : position->visit.first_pass;
    }
    return sg_decks_to_start(play, control->rate);
}

uint32_t sg_play_streams_needed(sg_play *play, const sg_control *control) {
    if (!sg_play_cue(play)) {
        return !play->current;
    }
    sg_deck_specs specs = specs_to_start(play, control);
    return sg_streams_to_open(play, control, &specs);
}

static sg_stream_order order_definition(const sg_play *play, const sg_control *control) {
    const sg_loop_def *loop = &play->revision->document->music.loop;
    return (sg_stream_order){.files = *control->loader.worker.store.files,
                             .path = sg_stem_path(control->loader.index, play->revision->sources),
                             .name = play->revision->sources[0].source->id,
                             .looping = loop->enabled ? SG_LOOP_FRAMES : SG_LOOP_NONE,
                             .loop_begin = loop->begin_frame,
                             .loop_end = loop->end_frame};
}

static sg_stream_order order_file(const sg_play *play) {
    static const sg_looping loopings[] = {[SG_TRACK_LOOP_NONE] = SG_LOOP_NONE,
                                          [SG_TRACK_LOOP_WHOLE] = SG_LOOP_WHOLE,
                                          [SG_TRACK_LOOP_FILE] = SG_LOOP_FILE};
    bool loop_known = play->found_loop[1] != 0 && play->found_loop[1] != SG_NEVER;
    return (sg_stream_order){.files = play->item.files,
                             .path = play->item.entry.file,
                             .name = sg_music_item_name(&play->item),
                             .may_end_early = true,
                             .looping = loop_known ? SG_LOOP_FRAMES : loopings[play->item.entry.loop],
                             .loop_begin = play->found_loop[0],
                             .loop_end = play->found_loop[1]};
}

static segue_status prefill_track(sg_play *play, sg_control *control) {
    if (!play->current && (play->current = take_deck(play, control, 1))) {
        sg_stream_order order = play->revision ? order_definition(play, control) : order_file(play);
        order.cursor = play->position.transport;
        order.from_frame = play->from_frame;
        sg_deck_streams_open_track(play->current, control, &order);
    }
    return play->current ? sg_deck_streams_poll(play->current, &control->log, &play->error) : SEGUE_NOT_READY;
}

segue_status sg_play_prefill(sg_play *play, sg_control *control) {
    if (!sg_play_cue(play)) {
        return prefill_track(play, control);
    }
    sg_deck_specs specs = specs_to_start(play, control);
    segue_status result = SEGUE_OK;
    sg_close_other_decks(play, control, &specs);
    for (const sg_deck_spec *spec = specs.items; spec < specs.items + specs.count; spec++) {
        sg_deck_streams *deck = sg_deck_for(play, spec);
        deck = deck ? deck : sg_play_open_deck(play, control, spec);
        segue_status status = deck ? sg_deck_streams_poll(deck, &control->log, &play->error) : SEGUE_NOT_READY;
        if (status != SEGUE_OK && status != SEGUE_NOT_READY) {
            return status;
        }
        result = status == SEGUE_OK ? result : status;
    }
    return result;
}

uint32_t sg_play_fade_in(const sg_play *play, const sg_control *control, uint32_t fade) {
    bool given = fade > 0 || !play->revision;
    return given ? fade : sg_frames_in(sg_play_numbers(play)->fade_in_ms, control->rate);
}

uint32_t sg_play_fade_out(const sg_play *play, const sg_control *control, uint32_t fade) {
    bool given = fade > 0 || !play || !play->revision;
    return given ? fade : sg_frames_in(sg_play_numbers(play)->fade_out_ms, control->rate);
}

static void describe(sg_play *play) {
    const sg_music_item *item = &play->item;
    const sg_music_def *music = play->revision ? &play->revision->document->music : NULL;
    play->setup = (sg_track_setup){.serial = play->handle.id,
                                   .cue = sg_play_cue(play),
                                   .numbers = sg_play_numbers(play),
                                   .bus = music ? music->bus_index : item->entry.bus_index,
                                   .gain = (float)item->entry.gain,
                                   .position = play->position,
                                   .deck = &play->current->deck,
                                   .id = item->table ? item->table : sg_music_item_name(item),
                                   .layout = item->layout,
                                   .number = item->number,
                                   .seed = play->history.seed};
    if (play->setup.cue) {
        play->direction.sent_state = sg_play_held_state(play);
        play->setup.state = music->states[play->direction.sent_state].name;
        play->setup.course = sg_cue_course(music);
    }
}

void sg_play_send(sg_play *play, sg_control *control, sg_command_type type, uint32_t fade_in, uint32_t fade_out) {
    sg_direction *direction = &play->direction;
    if (!sg_play_cue(play)) {
        play->position.transport = atomic_load(&sg_deck_ring(&play->current->deck, 0, 0)->read);
    }
    play->from_frame = 0;
    play->phase = type == SG_START_TRACK ? SG_PLAY_SOUNDING : SG_PLAY_QUEUED;
    play->paused = play->cut_short = false;
    play->current->lent = true;
    direction->sent_intensity = play->position.intensity;
    direction->plans = direction->entries = 0;
    memset(direction->sent_muted, 0, sizeof direction->sent_muted);
    describe(play);
    sg_command *command = sg_link_send(&control->link, type, play->slot);
    command->start.setup = &play->setup;
    command->start.not_before = play->not_before;
    command->start.fade = fade_in;
    command->start.fade_out = fade_out;
    command->start.on = play->on;
}

sg_command *sg_play_stop(sg_play *play, sg_control *control, uint32_t fade, segue_reason reason) {
    sg_command_type type = reason == SEGUE_REASON_REPLACED ? SG_REPLACE_TRACK : SG_STOP_TRACK;
    sg_command *command = sg_link_send(&control->link, type, play->slot);
    command->stop.fade = fade;
    command->stop.reason = reason;
    command->stop.on = SEGUE_ON_NOW;
    play->phase = SG_PLAY_LEAVING;
    return command;
}

void sg_play_close_streams(sg_play *play, sg_control *control) {
    if (play->has_played && play->current && !play->item.resource) {
        const sg_ring *ring = sg_deck_ring(&play->current->deck, 0, 0);
        play->found_loop[0] = atomic_load(&ring->loop_begin);
        play->found_loop[1] = atomic_load(&ring->loop_end);
    }
    while (play->decks) {
        sg_play_close_deck(play, control, play->decks);
    }
}

/* Past the end of an ending it runs on through the tail. */
static uint64_t stem_frame(const sg_grid *grid, uint32_t rate, uint64_t transport) {
    uint64_t after = sg_grid_beat_from(grid, transport + 1);
    uint64_t end = sg_grid_end(grid);
    if (after == 0) {
        uint64_t pickup = sg_time_frame(grid->section->map.pickup, grid->rate);
        return sg_scale_down(transport + pickup - sg_grid_frame(grid, 0), rate, grid->rate);
    }
    uint64_t beat = SG_MIN(after - 1, end);
    uint32_t in_section = beat == end ? grid->section->map.beats : sg_beat_in_section(grid->section, beat);
    return sg_stem_frame(grid->section, in_section, rate) +
           sg_scale_down(transport - sg_grid_frame(grid, beat), rate, grid->rate);
}

uint64_t sg_play_source_frame(const sg_play *play, const sg_control *control, const sg_music_position *position) {
    const sg_music_def *cue = sg_play_cue(play);
    if (cue) {
        sg_grid grid = sg_grid_of(cue, &position->visit, control->rate);
        return stem_frame(&grid, section_rate(play, position->visit.section), position->transport);
    }
    const sg_ring *ring = sg_deck_ring(&play->current->deck, 0, 0);
    return sg_wrap_into_loop(sg_scale_down(position->transport, ring->source_rate, control->rate),
                             atomic_load(&ring->loop_begin), atomic_load(&ring->loop_end));
}
