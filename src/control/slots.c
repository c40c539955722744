#include "control/slots.h"

#include "content/parameters.h"
#include "control/retune.h"
#include "mixer/choice.h"

#include <string.h>

bool sg_slots_init(sg_control *control) {
    const sg_profile *profile = control->profile;
    uint32_t readers = sg_voice_stream_capacity(profile->limits.voices) + SG_MAX_FEEDS;
    control->slots = SG_NEW(control->heap, sg_slot, profile->limits.voices);
    control->group_counts = SG_NEW(control->heap, uint32_t, SG_MAX_GROUPS);
    control->readers = SG_NEW(control->heap, sg_reader, readers);
    for (uint32_t i = 0; control->readers && i + 1 < readers; i++) {
        control->readers[i].next = &control->readers[i + 1];
    }
    control->free_readers = control->readers;
    for (uint32_t i = 0; i < sg_parameter_count(profile); i++) {
        control->values[i] = (float)sg_parameter_at(profile, i)->initial;
    }
    return control->slots && control->group_counts && control->readers &&
           sg_feeds_init(&control->feeds, control->heap) &&
           sg_handles_reserve(&control->slot_handles, control->heap, profile->limits.voices);
}

void sg_slots_free(sg_control *control) {
    sg_feeds_free(&control->feeds);
    sg_free(control->heap, control->slots);
    sg_free(control->heap, control->readers);
    sg_free(control->heap, control->group_counts);
    sg_handles_free(&control->slot_handles, control->heap);
}

/* 32 bits, so that a seed in a trace survives tools that read every number as a double. */
uint64_t sg_draw_seed(sg_control *control) {
    control->seed = sg_scramble(control->seed);
    return control->seed >> 32;
}

/* The values that the renderer will make its choice by. */
static sg_choice_context choice_context_of(const sg_control *control, const sg_tree *tree, const sg_play_command *play,
                                           float *values) {
    for (uint32_t place = 0; tree->has_conditions && place < tree->parameter_count; place++) {
        uint32_t parameter = tree->parameters[place];
        values[parameter] = sg_parameter_is_measured(parameter)
                                ? sg_measure(parameter, &play->params, &control->listeners)
                                : control->values[parameter];
    }
    for (uint32_t i = 0; play->values && i < play->value_count; i++) {
        values[play->values[i].parameter] = play->values[i].goal;
    }
    return (sg_choice_context){tree, control->profile, values};
}

segue_status sg_slots_check_match(sg_control *control, const sg_revision *sound, const sg_play_command *play) {
    float values[SG_MAX_PARAMETERS];
    sg_choice_context situation = choice_context_of(control, &sound->tree, play, values);
    return play->feed || sg_can_choose(&situation)
               ? SEGUE_OK
               : sg_fail(&control->error, SEGUE_NO_MATCH, "%s: none of its variations holds for the present values",
                         sound->resource->id);
}

uint64_t sg_draw_seed_for(sg_control *control, const sg_revision *sound, const sg_play_command *play) {
    uint64_t seed = sg_draw_seed(control);
    if (!sound->tree.has_rounds || play->feed) {
        return seed;
    }
    float values[SG_MAX_PARAMETERS];
    sg_choice_list list;
    sg_choice_context situation = choice_context_of(control, &sound->tree, play, values);
    return sg_choose_in_turn(&situation, (uint32_t)seed, &list);
}

segue_status sg_slots_check(sg_control *control, const sg_revision *sound) {
    const sg_sound_def *definition = &sound->document->sound;
    const sg_group_def *group = &control->profile->groups[definition->group_index];
    if (sg_handles_full(&control->slot_handles)) {
        return sg_fail(&control->error, SEGUE_VOICES_FULL, "%s: all %u voices are in use", definition->id,
                       control->slot_handles.capacity);
    }
    if (control->group_counts[definition->group_index] >= group->max_voices) {
        return sg_fail(&control->error, SEGUE_GROUP_FULL, "%s: all %u voices of group %s are in use", definition->id,
                       group->max_voices, group->name);
    }
    if (control->parts_reserved + sound->tree.most_parts > sg_part_capacity(control->profile) ||
        !sg_streams_admit(&control->streams, sound->tree.most_streams)) {
        return sg_fail(
            &control->error, SEGUE_VOICES_FULL,
            "%s: the layers, chains and repeats of other voices leave no room for its own; raise the profile's voices",
            definition->id);
    }
    return sg_need_room(control, 2); /* with the pause of a loop that waits for the game */
}

static sg_command_type type_of(const sg_play_command *play) {
    if (!play->stinger) {
        return SG_PLAY;
    }
    return play->on == SEGUE_ON_NOW ? SG_PLAY_CHANGE_STINGER : SG_PLAY_STINGER;
}

/* Only as many files are opened ahead of the renderer's verdict as could be heard. */
static sg_reader *take_reader(sg_control *control) {
    sg_reader *reader = control->free_readers;
    control->free_readers = reader->next;
    return reader;
}

static void give_reader(sg_slot *slot, sg_reader *reader, const sg_node *leaf) {
    reader->leaf = leaf;
    reader->next = slot->readers;
    slot->readers = reader;
}

/* Only as many files are opened ahead of the renderer's verdict as could be heard, and only those that start it. */
static void open_stream(sg_control *control, sg_slot *slot, const sg_chosen *chosen, uint64_t from_frame) {
    const sg_node *leaf = chosen->node;
    sg_reader *reader = take_reader(control);
    bool at_once = !chosen->after && control->streams.voice_count < control->profile->limits.audible_voices;
    uint64_t frame = chosen->after || chosen->delay_ms > 0 ? 0 : from_frame - SG_MIN(from_frame, leaf->first_frame);
    sg_reader_open(reader, &control->streams, leaf->streamed, frame, at_once);
    give_reader(slot, reader, leaf);
}

/* Opens what the play's choice streams, and returns its first leaf. */
static const sg_node *open_sources(sg_control *control, sg_slot *slot, sg_play_command *play) {
    if (play->feed) {
        sg_reader *reader = take_reader(control);
        sg_feeds_begin_voice(play->feed);
        sg_reader_attach(reader, play->feed, play->sound->spatial.mode == SG_SPATIAL_POINT);
        give_reader(slot, reader, play->tree->nodes);
        play->from_frame = atomic_load(&play->feed->played);
        return play->tree->nodes;
    }
    float values[SG_MAX_PARAMETERS];
    sg_choice_list list;
    sg_choice_context situation = choice_context_of(control, play->tree, play, values);
    sg_choose(&situation, play->seed, &list);
    for (uint32_t i = 0; i < list.count; i++) {
        if (list.items[i].node->streamed) {
            open_stream(control, slot, &list.items[i], play->from_frame);
        }
    }
    return list.count > 0 ? list.items[0].node : play->tree->nodes;
}

uint32_t sg_slots_play(sg_control *control, sg_revision *sound, const sg_play_command *play) {
    uint32_t index = sg_handles_take(&control->slot_handles);
    sg_voice_status *status = &control->link.voices[index];
    sg_slot *slot = &control->slots[index];
    *slot = (sg_slot){.sound = sg_revision_hold(sound)};
    control->group_counts[sound->document->sound.group_index]++;
    control->parts_reserved += sound->tree.most_parts;
    control->voices_peak = SG_MAX(control->voices_peak, control->slot_handles.count);

    sg_play_command *sent = &sg_link_send(&control->link, type_of(play), index)->play;
    *sent = *play;
    sent->sound = &sound->document->sound;
    sent->bus = play->routed ? play->bus : sent->sound->bus_index;
    sent->tree = &sound->tree;
    sent->fade = play->fade > 0 ? play->fade : (uint32_t)llround(sent->sound->fade_in_ms * control->rate / 1000.0);
    sent->values =
        play->value_count ? memcpy(slot->values, play->values, play->value_count * sizeof *play->values) : NULL;
    const sg_node *first = open_sources(control, slot, sent);
    sent->readers = slot->readers;
    atomic_store_explicit(&status->state, SEGUE_VOICE_WAITING, memory_order_relaxed);
    atomic_store_explicit(&status->stop_fade, SG_NONE, memory_order_relaxed);
    sg_status_set_motion(
        status, (sg_motion){(uint32_t)(first - sound->tree.nodes),
                            .frame = (double)(sent->from_frame - SG_MIN(sent->from_frame, first->first_frame))});
    return index;
}

sg_position sg_slots_position(sg_control *control, uint32_t slot) {
    const sg_feed *feed = sg_slots_feed(control, slot);
    sg_motion motion = sg_status_motion(&control->link.voices[slot]);
    const sg_node *leaf = &control->slots[slot].sound->tree.nodes[motion.leaf];
    const sg_clip_shape *shape = feed ? &feed->shape : leaf->shape;
    if (!shape) {
        return (sg_position){0};
    }
    uint64_t clock = sg_link_snapshot(&control->link)->clock;
    double moved = motion.frame + motion.speed * (double)(clock - SG_MIN(clock, motion.clock));
    uint64_t frame = moved > 0 ? (uint64_t)(moved + 0.5) : 0;
    frame =
        shape->loop_end ? sg_wrap_into_loop(frame, shape->loop_begin, shape->loop_end) : SG_MIN(frame, shape->frames);
    frame += leaf->first_frame;
    return (sg_position){leaf->source_id, frame, (double)frame / shape->source_rate};
}

const char *sg_slots_source(const sg_control *control, uint32_t slot) {
    return control->slots[slot].sound->tree.nodes[sg_status_motion(&control->link.voices[slot]).leaf].source_id;
}

void sg_slots_stop(sg_control *control, uint32_t slot, uint32_t fade) {
    double own_fade = sg_slot_definition(&control->slots[slot])->fade_out_ms * control->rate / 1000.0;
    sg_link_send_stop(&control->link, slot, fade > 0 ? fade : (uint32_t)llround(own_fade));
}

static void emit_stinger(sg_control *control, const sg_slot *slot, uint64_t frame, segue_status status) {
    segue_event event = sg_event(SEGUE_EVENT_STINGER, frame, slot->music_id);
    event.music = slot->music;
    event.name = slot->stinger;
    event.status = status;
    control->refusals[status] += status != SEGUE_OK;
    sg_emit(control, &event);
}

/* One that has failed; or else the emptiest of those that are being read. */
static sg_stream *stream_at_fault(const sg_slot *slot, bool failed) {
    sg_stream *found = slot->readers->stream;
    for (const sg_reader *reader = slot->readers; reader; reader = reader->next) {
        if (failed ? atomic_load(&reader->ring->failed) : sg_stream_fill(reader->stream) < sg_stream_fill(found)) {
            found = reader->stream;
        }
    }
    return found;
}

static void close_sources(sg_control *control, sg_slot *slot) {
    for (sg_reader *reader = NULL; (reader = slot->readers);) {
        if (reader->stream) {
            sg_stream_close(&control->streams, reader->stream);
        } else {
            sg_feeds_end_voice(&control->feeds, reader->feed);
        }
        slot->readers = reader->next;
        reader->next = control->free_readers;
        control->free_readers = reader;
    }
}

static void emit_voice(sg_control *control, segue_event_type type, const sg_notification *notification) {
    const sg_slot *slot = &control->slots[notification->subject];
    segue_event event = sg_event(type, notification->frame, slot->sound->resource->id);
    event.voice = slot->stinger ? (segue_voice){0} : sg_slots_voice(control, notification->subject);
    event.tag = slot->tag;
    event.reason = notification->reason;
    event.number = notification->number;
    if (type == SEGUE_EVENT_MARKER) {
        event.name = slot->sound->tree.nodes[event.number >> 32].item->markers[event.number & UINT32_MAX].name;
        event.number = 0;
    } else if (type == SEGUE_EVENT_VOICE_STARVED) {
        sg_stream *stream = stream_at_fault(slot, false);
        event.name = stream->order.name;
        event.message = "its file is being read too slowly";
        stream->starvations++;
    } else if (notification->reason == SEGUE_REASON_ERROR) {
        event.status = stream_at_fault(slot, true)->failure;
        event.message = sg_stream_cause(stream_at_fault(slot, true));
    }
    sg_emit(control, &event);
}

static void end(sg_control *control, const sg_notification *notification) {
    sg_slot *slot = &control->slots[notification->subject];
    if (notification->reason == SEGUE_REASON_OVERLAP) {
        emit_stinger(control, slot, notification->frame, SEGUE_OVERLAP);
    } else if (!slot->stinger || slot->sounded) {
        emit_voice(control, SEGUE_EVENT_VOICE_END, notification);
    }
    close_sources(control, slot);
    sg_retune_end(control, slot);
    control->parts_reserved -= slot->sound->tree.most_parts;
    control->group_counts[slot->sound->document->sound.group_index]--;
    sg_revision_release(&control->loader, slot->sound);
    sg_revision_release(&control->loader, slot->cue);
    slot->sound = NULL;
    slot->stinger = NULL;
    sg_handles_give_back(&control->slot_handles, notification->subject);
}

void sg_slots_receive(sg_control *control, const sg_notification *notification) {
    static const segue_event_type events[] = {
        [SG_VOICE_LATE] = SEGUE_EVENT_VOICE_LATE,       [SG_VOICE_VIRTUAL] = SEGUE_EVENT_VOICE_VIRTUAL,
        [SG_VOICE_AUDIBLE] = SEGUE_EVENT_VOICE_AUDIBLE, [SG_VOICE_MARKER] = SEGUE_EVENT_MARKER,
        [SG_VOICE_STARVED] = SEGUE_EVENT_VOICE_STARVED, [SG_VOICE_RECOVERED] = SEGUE_EVENT_VOICE_RECOVERED};
    sg_slot *slot = &control->slots[notification->subject];
    if (notification->type == SG_VOICE_ENDED) {
        end(control, notification);
    } else if (notification->type == SG_VOICE_RETUNED) {
        sg_retune_done(control, slot);
    } else if (notification->type == SG_STINGER_STARTED) {
        slot->sounded = true;
        emit_stinger(control, slot, notification->frame, SEGUE_OK);
    } else {
        emit_voice(control, events[notification->type], notification);
    }
}
