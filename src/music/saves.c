#include "music/saves.h"

#include "content/cue.h"
#include "music/requests.h"

#include <inttypes.h>
#include <string.h>

/* What a save's texts and lists are kept in while it is written. */
typedef struct save_parts {
    sg_numeral structure;
    sg_numeral timing;
    sg_saved_visit visits[2];
    sg_saved_section sections[SG_MAX_SECTIONS];
} save_parts;

static sg_numeral in_hexadecimal(uint64_t digest) {
    sg_numeral numeral;
    snprintf(numeral.text, sizeof numeral.text, "%016" PRIx64, digest);
    return numeral;
}

static sg_numeral structure_of(const sg_music_def *cue) {
    return in_hexadecimal(sg_cue_structure(cue));
}

static sg_numeral timing_of(const sg_play *play) {
    if (sg_play_cue(play) || !play->revision) {
        return in_hexadecimal(play->revision ? sg_cue_timing(sg_play_cue(play)) : 0);
    }
    const sg_loop_def *loop = &play->revision->document->music.loop;
    const segue_audio_info *info = &play->revision->sources->info;
    const uint64_t facts[] = {info->frames, info->rate, loop->enabled, loop->begin_frame, loop->end_frame};
    return in_hexadecimal(sg_digest(0, facts, sizeof facts));
}

enum { UNSAVED_BITS = 12 };

/* The fraction is rounded up, as the beats that make it up are. */
static sg_saved_visit save_visit(const sg_music_def *cue, const sg_visit *visit, uint64_t last_pass) {
    sg_time origin = sg_time_plus(visit->origin, (sg_time){0, (1U << UNSAVED_BITS) - 1});
    return (sg_saved_visit){.section = cue->sections[visit->section].name,
                            .seconds = (double)(int64_t)origin.seconds,
                            .fraction = origin.fraction >> UNSAVED_BITS,
                            .first_beat = (double)(int64_t)visit->first_beat,
                            .first_pass = visit->first_pass,
                            .last_pass = last_pass,
                            .turn = visit->turn,
                            .is_bridge = visit->is_bridge,
                            .is_brief = visit->is_brief};
}

static void save_cue(const sg_play *play, save_parts *parts, sg_save_def *save) {
    const sg_music_def *cue = sg_play_cue(play);
    const sg_cue_history *history = &play->history;
    sg_saved_place *place = &save->place;
    parts->structure = structure_of(cue);
    save->structure = parts->structure.text;
    save->state = cue->states[play->direction.state].name;
    save->section = cue->sections[play->position.visit.section].name;
    place->seed = history->seed;
    place->home = cue->sections[history->home].name;
    if (play->position.visit.is_bridge) {
        place->crossed_from = cue->sections[history->crossing.section].name;
        place->crossed_on = history->crossing.beat;
    }
    place->visits[place->visit_count++] = save_visit(cue, &play->position.visit, 0);
    if (sg_cue_history_rings(history, cue, place->rate, place->frame)) {
        place->visits[place->visit_count++] = save_visit(cue, &history->tail.visit, history->tail.last_pass);
    }
    for (uint32_t i = 0; i < cue->section_count; i++) {
        const sg_section_memory *memory = &history->sections[i];
        if (memory->turns || memory->resume_bar) {
            place->sections[place->section_count++] =
                (sg_saved_section){cue->sections[i].name, memory->rounds, memory->turns, memory->resume_bar};
        }
    }
}

/* If the renderer has just entered a section of which the history has yet to hear, the save is of the frame before.
 */
static uint64_t frame_to_save(const sg_play *play, sg_control *control) {
    const sg_lead *lead = &sg_link_snapshot(&control->link)->lead;
    if (lead->serial != play->handle.id || play->phase == SG_PLAY_IDLE) {
        return play->position.transport;
    }
    return lead->entries == play->direction.entries ? lead->position.transport : lead->entered_at;
}

void sg_music_save(sg_music *music, sg_text *text) {
    const sg_programme *parked = sg_player_parked(&music->player);
    const sg_programme *programme = parked ? parked : &music->player.live;
    /* Between a track's end and the start of the queued one, that one is what the player will hear. */
    const sg_play *play =
        sg_music_play(music, programme->current.play ? programme->current.play : programme->queued.play);
    sg_document document = {.kind = SG_KIND_SAVE, .version = 1, .save = {.track = SG_NONE}};
    sg_save_def *save = &document.save;
    save_parts parts;
    save->place = (sg_saved_place){.rate = music->control->rate, .visits = parts.visits, .sections = parts.sections};
    if (play) {
        save->music = play->item.resource ? play->item.resource->id : NULL;
        save->track = (uint32_t)play->item.number;
        save->forced = programme->forced;
        save->intensity = sg_float_as_decimal(SG_MAX(play->direction.intensity, 0));
        save->state = play->direction.early_state[0] && !play->revision ? play->direction.early_state : NULL;
    }
    if (play && sg_play_loaded(play)) {
        parts.timing = timing_of(play);
        save->place.timing = parts.timing.text;
        save->place.frame = frame_to_save(play, music->control);
    }
    if (play && sg_play_cue(play)) {
        save_cue(play, &parts, save);
    }
    sg_document_write(&document, text);
}

/* A number is tried first, so that "what is playing" gives it back; the ID serves if the table has changed. */
static segue_status find_origin(sg_music *music, const sg_save_def *save, sg_music_item *item) {
    segue_status status = save->track == SG_NONE ? SEGUE_NOT_FOUND : sg_music_item_of_number(music, save->track, item);
    bool same = status == SEGUE_OK && item->resource && save->music && strcmp(item->resource->id, save->music) == 0;
    return !save->music || same ? status : sg_music_item_of_id(music, save->music, item);
}

static uint32_t section_named(const sg_music_def *cue, const char *name) {
    return name ? SG_FIND_NAMED(cue->sections, cue->section_count, name) : SG_NONE;
}

/* Says whether all of it could be restored. A cue that was on a bridge begins where that led. */
static bool restore_cue(sg_play *play, const sg_save_def *save) {
    const sg_music_def *cue = sg_play_cue(play);
    uint32_t state = save->state ? SG_FIND_NAMED(cue->states, cue->state_count, save->state) : SG_NONE;
    uint32_t section = section_named(cue, save->section);
    uint32_t home = section_named(cue, save->place.home);
    bool is_bridge = save->place.visit_count > 0 && save->place.visits->is_bridge;
    bool is_reached = section != SG_NONE && !is_bridge && sg_cue_reached(cue) >> section & 1;
    play->direction.state = state == SG_NONE ? cue->initial.state_index : state;
    sg_play_begin_in(play, is_reached ? section : sg_play_goal(play));
    play->history.home = is_reached && home != SG_NONE ? home : play->history.home;
    if (save->structure || save->intensity > 0) {
        play->position.intensity = play->direction.intensity = (float)save->intensity;
    }
    return (!save->structure || strcmp(save->structure, structure_of(cue).text) == 0) &&
           (!save->state || state != SG_NONE) && (!save->section || section != SG_NONE);
}

/* False if it cannot be one of this cue's. */
static bool restore_visit(const sg_music_def *cue, const sg_saved_visit *saved, uint32_t rate, uint64_t transport,
                          sg_visit *visit) {
    *visit = (sg_visit){.origin = {(uint64_t)(int64_t)saved->seconds, saved->fraction << UNSAVED_BITS},
                        .first_beat = (uint64_t)(int64_t)saved->first_beat,
                        .first_pass = saved->first_pass,
                        .section = section_named(cue, saved->section),
                        .turn = (uint32_t)saved->turn,
                        .is_bridge = saved->is_bridge,
                        .is_brief = saved->is_brief};
    if (visit->section == SG_NONE) {
        return false;
    }
    sg_grid grid = sg_grid_of(cue, visit, rate);
    return sg_grid_is_possible(&grid, transport);
}

static bool restore_history(const sg_music_def *cue, const sg_saved_place *place, uint32_t rate, uint64_t transport,
                            sg_cue_history *history) {
    *history = (sg_cue_history){.seed = place->seed, .home = section_named(cue, place->home)};
    history->crossing.section = place->crossed_from ? section_named(cue, place->crossed_from) : 0;
    history->crossing.beat = place->crossed_on;
    for (const sg_saved_section *saved = place->sections; saved < place->sections + place->section_count; saved++) {
        uint32_t index = section_named(cue, saved->name);
        if (index != SG_NONE) {
            history->sections[index] =
                (sg_section_memory){(uint32_t)saved->rounds, (uint32_t)saved->turns, saved->resume_bar};
        }
    }
    if (place->visit_count > 1) {
        const sg_saved_visit *tail = &place->visits[1];
        history->tail.last_pass = SG_MAX(tail->last_pass, tail->first_pass);
        history->tail.may_ring = restore_visit(cue, tail, rate, transport, &history->tail.visit);
    }
    return history->home != SG_NONE && history->crossing.section != SG_NONE;
}

/* False, with nothing changed, if the place is none of this music as it is now. */
static bool restore_place(sg_play *play, const sg_saved_place *place, uint32_t rate) {
    const sg_music_def *cue = sg_play_cue(play);
    sg_music_position position = play->position;
    sg_cue_history history = {0};
    position.transport = sg_scale_nearest(place->frame, rate, place->rate);
    if (strcmp(place->timing, timing_of(play).text) != 0 ||
        (cue &&
         !(place->visit_count > 0 && restore_visit(cue, place->visits, rate, position.transport, &position.visit) &&
           restore_history(cue, place, rate, position.transport, &history)))) {
        return false;
    }
    play->position = position;
    play->history = history;
    play->is_exact = position.transport > 0;
    return true;
}

segue_status sg_music_restore(sg_music *music, const sg_save_def *save, bool exactly) {
    sg_music_item item;
    sg_play *play = NULL;
    if (!save->music && save->track == SG_NONE) {
        music->player = sg_player_end_pause(music->player);
        sg_music_stop(music, 0, SEGUE_ON_NOW);
        return SEGUE_OK;
    }
    SG_TRY(find_origin(music, save, &item));
    SG_TRY(sg_music_new_play(music, &item, &play));
    SG_TRY(sg_play_load_now(play, music->control));
    bool whole = sg_play_cue(play) ? restore_cue(play, save) : !save->structure;
    if (exactly && whole && save->place.timing) {
        whole = restore_place(play, &save->place, music->control->rate);
    }
    sg_music_begin_afresh(music, play, save->forced);
    return whole ? SEGUE_OK
                 : sg_fail(&music->control->error, SEGUE_CHANGED,
                           "%s has changed since the game was saved; what still exists was restored",
                           sg_music_item_name(&item));
}
