#include "music/position.h"

static const char *name_of(const sg_music *music, sg_pick pick) {
    const sg_play *play = sg_music_play(music, pick.play);
    return play ? sg_music_item_name(&play->item) : NULL;
}

/* The game's change, or else the section that will follow by itself. */
static void describe_next(const sg_music_def *cue, const sg_grid *grid, const sg_snapshot *now,
                          segue_music_info *info) {
    const sg_change *change = &now->lead.change;
    bool changes = change->rule && change->beat != SG_NEVER;
    uint32_t section = changes ? change->section : now->lead.successor;
    uint64_t beat = changes ? change->beat : sg_grid_end(grid);
    if (section == SG_NONE) {
        return;
    }
    sg_bar_beat place = sg_bar_beat_of(grid->section, sg_beat_in_section(grid->section, beat));
    info->next_section = cue->sections[section].name;
    info->next_via = changes && change->bridge != SG_NONE ? cue->sections[change->bridge].name : NULL;
    info->next_on = changes ? change->rule->on : SEGUE_ON_LOOP;
    info->next_bar = place.bar + 1;
    info->next_beat = place.beat + 1;
    info->next_frame = now->frame + sg_grid_frame(grid, beat) - now->lead.position.transport;
}

/* In the pickup that it starts with a cue has no bar yet, and under its last tail it stays in its last beat. */
static void describe_beat(const sg_grid *grid, uint64_t transport, segue_music_info *info) {
    uint64_t end = sg_grid_end(grid);
    transport = end == SG_NEVER ? transport : SG_MIN(transport, sg_grid_frame(grid, end) - 1);
    uint64_t after = sg_grid_beat_from(grid, transport + 1);
    uint64_t beat = after == 0 ? 0 : after - 1;
    uint32_t in_section = sg_beat_in_section(grid->section, beat);
    const sg_span *span = sg_span_of_beat(grid->section, in_section);
    info->tempo = (double)span->tempo.numerator / span->tempo.denominator;
    info->beats_in_bar = span->meter.numerator;
    if (after > 0) {
        sg_bar_beat place = sg_bar_beat_of(grid->section, in_section);
        uint64_t frame = sg_grid_frame(grid, beat);
        info->bar = place.bar + 1;
        info->beat = place.beat + 1;
        info->fraction = (double)(transport - frame) / (double)(sg_grid_frame(grid, after) - frame);
        info->beat_index = grid->visit.first_beat + beat;
        info->pass = sg_pass_of(grid->section, beat) - grid->visit.first_pass + 1;
    }
}

static void describe_cue(const sg_play *play, const sg_grid *grid, const sg_music_position *position,
                         segue_music_info *info) {
    const sg_direction *direction = &play->direction;
    info->state = sg_play_cue(play)->states[direction->state].name;
    info->section = grid->section->name;
    info->intensity = position->intensity;
    info->sequence = SG_MAX(direction->state_sequence, direction->intensity_sequence);
    describe_beat(grid, position->transport, info);
}

static void describe_play(const sg_play *play, sg_control *control, segue_music_info *info) {
    const sg_snapshot *now = sg_link_snapshot(&control->link);
    const sg_music_def *cue = sg_play_cue(play);
    bool leads = now->lead.serial == play->handle.id && play->phase != SG_PLAY_IDLE;
    const sg_music_position *position = leads ? &now->lead.position : &play->position;
    info->music = play->handle;
    info->id = sg_music_item_name(&play->item);
    info->track = play->item.number;
    info->revision = play->revision ? play->revision->number : 0;
    info->started = play->has_played;
    info->starved = leads && now->lead.starved;
    info->position = cue || play->phase != SG_PLAY_IDLE ? sg_play_source_frame(play, control, position) : 0;
    if (cue) {
        sg_grid grid = sg_grid_of(cue, &position->visit, control->rate);
        describe_cue(play, &grid, position, info);
        if (leads) {
            describe_next(cue, &grid, now, info);
        }
    }
}

segue_music_info sg_music_describe(sg_music *music) {
    const sg_player *player = &music->player;
    const sg_programme *parked = sg_player_parked(player);
    const sg_play *play = sg_music_play(music, player->live.current.play);
    segue_music_info info = {.size = sizeof info,
                             .track = -1,
                             .queued = name_of(music, player->live.queued),
                             .parked = parked ? name_of(music, parked->current) : NULL,
                             .forced = player->live.forced,
                             .paused = sg_player_silent(player)};
    /* A recording drives the decks past the player, and holds sections but no states. */
    if (music->replaying) {
        play = sg_music_play(music, sg_link_snapshot(&music->control->link)->lead.serial);
        info.paused = play && play->paused;
    }
    if (play) {
        describe_play(play, music->control, &info);
        info.state = music->replaying && info.state ? "" : info.state;
    }
    return info;
}

uint64_t sg_music_boundary_frame(sg_music *music, segue_boundary on) {
    sg_control *control = music->control;
    uint64_t frame = sg_next_frame(control);
    const sg_snapshot *now = sg_link_snapshot(&control->link);
    const sg_play *lead = sg_music_play(music, now->lead.serial);
    if (!lead || !sg_play_cue(lead) || lead->paused) {
        return frame;
    }
    const sg_music_position *position = &now->lead.position;
    sg_grid grid = sg_grid_of(sg_play_cue(lead), &position->visit, control->rate);
    uint64_t soonest = position->transport + (frame > now->frame ? frame - now->frame : 0) + control->look_ahead;
    return now->frame + sg_grid_frame(&grid, sg_grid_next(&grid, on, soonest)) - position->transport;
}
