#include "music/requests.h"

#include "content/cue.h"

segue_status sg_music_item_of_id(sg_music *music, const char *id, sg_music_item *item) {
    *item = (sg_music_item){.number = -1};
    return sg_index_expect(music->control->loader.index, id, SG_KIND_MUSIC, &item->resource, &music->control->error);
}

/* By name each time, since a reload can change the table. */
static segue_status find_layout(const sg_resource *resource, const char *name, const sg_layout_def **layout,
                                segue_error *error) {
    if (!resource->current || resource->current->document->kind != SG_KIND_TRACK_TABLE) {
        return sg_fail(error, SEGUE_NOT_LOADED, "the track table %s is not loaded", resource->id);
    }
    const sg_track_table_def *table = &resource->current->document->table;
    name = name ? name : table->default_layout;
    uint32_t index = SG_FIND_NAMED(table->layouts, table->layout_count, name);
    if (index == SG_NONE) {
        return sg_fail(error, SEGUE_NOT_FOUND, "%s has no layout named \"%s\"", resource->id, name);
    }
    *layout = &table->layouts[index];
    return SEGUE_OK;
}

segue_status sg_music_item_of_number(sg_music *music, uint32_t number, sg_music_item *item) {
    const sg_table_in_use *table_in_use = &music->table_in_use;
    segue_error *error = &music->control->error;
    const sg_layout_def *layout = NULL;
    if (!table_in_use->table) {
        return sg_fail(error, SEGUE_NOT_LOADED, "track %u was asked for, but no track table is in use", number);
    }
    SG_TRY(find_layout(table_in_use->table, table_in_use->layout, &layout, error));
    const sg_track_def *entry = number < layout->track_count ? &layout->tracks[number] : NULL;
    if (!entry || (!entry->music && !entry->file)) {
        return sg_fail(error, SEGUE_NOT_FOUND, "layout %s of %s does not use track number %u", layout->name,
                       table_in_use->table->id, number);
    }
    *item = (sg_music_item){.entry = *entry, .files = table_in_use->files};
    if (entry->music) {
        SG_TRY(sg_music_item_of_id(music, entry->music, item));
    }
    item->table = table_in_use->table->id;
    item->layout = layout->name;
    item->number = (int32_t)number;
    return SEGUE_OK;
}

segue_status sg_music_use_table(sg_music *music, const char *id, const char *layout, const segue_files *files) {
    sg_control *control = music->control;
    sg_resource *table = NULL;
    const sg_layout_def *found = NULL;
    SG_TRY(sg_index_expect(control->loader.index, id, SG_KIND_TRACK_TABLE, &table, &control->error));
    SG_TRY(find_layout(table, layout, &found, &control->error));
    sg_lease *lease = sg_loader_borrow(&control->loader, table);
    if (!lease) {
        return sg_fail(&control->error, SEGUE_QUEUE_FULL, "too many cancelled loads are waiting for the disk");
    }
    sg_lease_release(&control->loader, music->table_in_use.lease);
    music->table_in_use = (sg_table_in_use){lease, table, layout ? found->name : NULL, *files};
    sg_log_print(&control->log, SG_CHANNEL_MUSIC, SEGUE_LOG_INFO, "tracks table=%s layout=%s", id, found->name);
    return SEGUE_OK;
}

/* The mixer's clock on the frame at which something sent now takes effect. */
static uint64_t next_clock(sg_control *control) {
    uint64_t frame = sg_next_frame(control);
    const sg_snapshot *now = sg_link_snapshot(&control->link);
    return now->clock + (frame > now->frame ? frame - now->frame : 0);
}

/* The track that is still heard while another is prepared is not restarted by a request for it: it just goes on. */
static sg_play *still_leading(const sg_music *music, const sg_music_request *request) {
    sg_play *lead = music->lead;
    bool fits = lead && lead->track == sg_music_item_key(&request->item) && !lead->paused &&
                !sg_player_wants(&music->player, lead->handle.id) && music->player.live.current.play;
    return fits && sg_player_decide(&music->player, lead->track, request->force) == SEGUE_REASON_PLAY ? lead : NULL;
}

/* Under its last tail a cue is no longer the same music as a request for it, which would else end in silence. */
static void forget_if_over(sg_music *music, const sg_music_request *request) {
    const sg_lead *now = &sg_link_snapshot(&music->control->link)->lead;
    const sg_pick *current = &music->player.live.current;
    if (current->play && now->serial == current->play && now->has_ended && !sg_player_silent(&music->player) &&
        current->track == sg_music_item_key(&request->item)) {
        music->player = sg_player_drop(music->player, current->play);
    }
}

static segue_status pick_for(sg_music *music, const sg_music_request *request, sg_pick *pick) {
    forget_if_over(music, request);
    sg_play *play = still_leading(music, request);
    if (!play) {
        SG_TRY(sg_music_new_play(music, &request->item, &play));
        play->fade = request->fade;
        play->from_frame = request->from_frame;
        play->on = request->on;
        bool replaces = sg_player_decide(&music->player, play->track, request->force) == SEGUE_REASON_PLAY;
        play->not_before =
            next_clock(music->control) + (replaces && play->on ? music->control->look_ahead : music->window);
    }
    *pick = (sg_pick){play->handle.id, play->track};
    return SEGUE_OK;
}

static sg_play *emit_request(sg_music *music, const sg_music_request *request, segue_reason outcome) {
    const sg_programme *live = &music->player.live;
    sg_play *play = sg_music_play(music, outcome == SEGUE_REASON_QUEUED ? live->queued.play : live->current.play);
    play->item.number = request->item.number;
    play->item.table = request->item.table;
    play->item.layout = request->item.layout;
    segue_event event = sg_play_event(play, SEGUE_EVENT_MUSIC_REQUEST, sg_next_frame(music->control));
    event.reason = outcome;
    sg_emit(music->control, &event);
    return play;
}

segue_status sg_request_music(sg_music *music, const sg_music_request *request, sg_play **play) {
    sg_pick pick;
    SG_TRY(pick_for(music, request, &pick));
    segue_reason outcome = sg_player_decide(&music->player, pick.track, request->force);
    music->player = sg_player_request(music->player, pick, request->force);
    *play = emit_request(music, request, outcome);
    return SEGUE_OK;
}

segue_status sg_music_enter_level(sg_music *music, const sg_music_request *request, uint32_t fade) {
    sg_pick pick = {0};
    if (request) {
        SG_TRY(pick_for(music, request, &pick));
    }
    segue_reason outcome = sg_player_decide(&music->player, pick.track, request && request->force);
    music->silence_leaving |= !request && music->player.live.forced;
    music->player = sg_player_enter_level(music->player, pick, request && request->force);
    music->lead_forced = music->pauses = false;
    music->stop_on = SEGUE_ON_NOW;
    music->fade = fade;
    if (request) {
        emit_request(music, request, outcome);
    }
    return SEGUE_OK;
}

void sg_music_begin_afresh(sg_music *music, sg_play *play, bool forced) {
    music->player = (sg_player){.live = {.current = {play->handle.id, play->track}, .forced = forced}};
    music->fade = 0;
    emit_request(music, &(sg_music_request){.item = play->item}, SEGUE_REASON_PLAY);
}

segue_status sg_music_restart(sg_music *music) {
    const sg_play *current = sg_music_play(music, music->player.live.current.play);
    sg_play *play = NULL;
    if (!current) {
        music->player = sg_player_end_pause(music->player);
        return SEGUE_OK;
    }
    SG_TRY(sg_music_new_play(music, &current->item, &play));
    sg_music_begin_afresh(music, play, music->player.live.forced);
    return SEGUE_OK;
}

static void change(sg_music *music, const char *request, sg_player player, uint32_t fade) {
    sg_log_print(&music->control->log, SG_CHANNEL_MUSIC, SEGUE_LOG_INFO, "%s fade=%uf", request, fade);
    music->player = player;
    music->fade = fade;
    music->pauses = false;
    music->stop_on = SEGUE_ON_NOW;
}

/* Of two fades to silence the renderer keeps the shorter, and so must this while a full queue holds the first back. */
static void silence(sg_music *music, const char *request, sg_player player, uint32_t fade) {
    uint32_t unsent = music->silence_leaving ? music->fade : UINT32_MAX;
    change(music, request, player, fade);
    music->fade = SG_MIN(fade, unsent);
    music->silence_leaving = true;
}

void sg_music_stop(sg_music *music, uint32_t fade, segue_boundary on) {
    silence(music, "music_stop", sg_player_stop(music->player), fade);
    music->stop_on = on;
}

void sg_music_pause(sg_music *music, uint32_t fade) {
    silence(music, "music_pause", sg_player_pause(music->player), fade);
    music->pauses = true;
}

void sg_music_resume(sg_music *music, uint32_t fade) {
    change(music, "music_resume", sg_player_resume(music->player), fade);
}

segue_status sg_music_find(sg_music *music, segue_music handle, sg_play **play) {
    uint64_t id = handle.id ? handle.id : music->player.live.current.play;
    *play = sg_music_play(music, id);
    if (*play && sg_player_wants(&music->player, id)) {
        return SEGUE_OK;
    }
    return handle.id ? sg_fail(&music->control->error, SEGUE_STALE, "that play of the music is over")
                     : sg_fail(&music->control->error, SEGUE_NOT_FOUND, "no music is playing");
}
