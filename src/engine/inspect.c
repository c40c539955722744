/* Diagnostics as typed values. */
#include "engine/engine.h"

#include "control/retune.h"
#include "dsp/effects/compressor.h"

static const double NANOSECOND = 1e-9;

static void count_work(segue_engine *engine, const sg_snapshot *now, segue_stats *stats) {
    const sg_control *control = &engine->control;
    const sg_gauge *resident = &control->loader.worker.store.budget.resident;
    stats->voices = control->slot_handles.count;
    stats->voices_audible = now->voices_audible;
    stats->voices_virtual = now->voices_virtual;
    stats->voices_peak = control->voices_peak;
    stats->streams = control->streams.open_count;
    stats->streams_peak = control->streams.open_peak;
    stats->resident_bytes = atomic_load(&resident->now);
    stats->resident_bytes_peak = atomic_load(&resident->peak);
    stats->memory_bytes = atomic_load(&engine->heap.bytes.now);
    stats->memory_bytes_peak = atomic_load(&engine->heap.bytes.peak);
    stats->starved_frames = now->starved_frames;
    stats->limited_frames = now->limited_frames;
    stats->events_dropped = now->notifications_dropped + control->trace.dropped;
    stats->block_seconds = (double)now->block_nanoseconds * NANOSECOND;
    stats->block_seconds_peak = (double)now->block_nanoseconds_peak * NANOSECOND;
}

segue_status segue_get_stats(segue_engine *engine, segue_stats *stats) {
    SG_REQUIRE_ENGINE(engine);
    const sg_snapshot *now = sg_link_snapshot(&engine->control.link);
    segue_stats ours = {.size = sizeof ours,
                        .frame = now->frame,
                        .rate = engine->control.rate,
                        .cpu = sg_dsp_name(engine->dsp),
                        .output = engine->output_state,
                        .suspended = engine->game.suspended,
                        .game_paused = engine->game.paused,
                        .limiter_latency = sg_limiter_latency(engine->renderer.limiter),
                        .output_latency = engine->output_latency,
                        .look_ahead = engine->control.look_ahead,
                        .report_age = now->frame ? (double)(sg_now() - now->taken_at) * NANOSECOND : 0};
    count_work(engine, now, &ours);
    return SG_ANSWER(engine, stats, &ours);
}

uint64_t segue_count_refusals(const segue_engine *engine, segue_status cause) {
    return engine && (size_t)cause < SG_STATUS_COUNT ? engine->control.refusals[cause] : 0;
}

segue_voice_state sg_voice_state_of(const segue_engine *engine, const sg_emitter *emitter) {
    if (emitter->stopping) {
        return SEGUE_VOICE_STOPPING;
    }
    bool paused =
        sg_emitter_is_paused(emitter) || sg_game_route_paused(&engine->game, emitter->sound->document->sound.bus_index);
    return paused ? SEGUE_VOICE_PAUSED
                  : (segue_voice_state)atomic_load(&engine->control.link.voices[emitter->slot].state);
}

static segue_voice_info describe_voice(segue_engine *engine, const sg_emitter *emitter) {
    const sg_slot *slot = &engine->control.slots[emitter->slot];
    sg_position position = sg_slots_position(&engine->control, emitter->slot);
    const sg_profile *profile = engine->control.profile;
    const sg_sound_def *sound = sg_slot_definition(slot);
    sg_bearing bearing =
        sg_bearing_of(sound, &emitter->params, emitter->params.position, &engine->control.listeners, false);
    return (segue_voice_info){
        .size = sizeof(segue_voice_info),
        .voice = sg_slots_voice(&engine->control, emitter->slot),
        .state = sg_voice_state_of(engine, emitter),
        .sound = sound->id,
        .revision = emitter->sound->number,
        .variation = position.source ? position.source : "a feed",
        .seed = emitter->seed,
        .bus = profile->buses[sound->bus_index].name,
        .group = profile->groups[sound->group_index].name,
        .gain = (float)sound->gain * emitter->params.gain,
        .distance_gain = bearing.distance_gain,
        .bus_gain = atomic_load(&engine->control.link.meters[sound->bus_index].route_gain),
        .pan = bearing.direction.right,
        .rate = sg_rate_of(sound, &emitter->params, &engine->control.listeners, profile->speed_of_sound),
        .position = position.frame,
        .seconds = position.seconds,
        .tag = slot->tag};
}

segue_status segue_get_voice_info(segue_engine *engine, segue_voice voice, segue_voice_info *info) {
    SG_REQUIRE_ENGINE(engine);
    sg_emitter *emitter = NULL;
    SG_TRY(sg_emitter_find(&engine->game.emitters, voice, &emitter));
    segue_voice_info ours = describe_voice(engine, emitter);
    return SG_ANSWER(engine, info, &ours);
}

bool segue_inspect_voice(segue_engine *engine, size_t index, segue_voice_info *info) {
    const sg_emitter *emitter = engine ? sg_emitter_by_index(&engine->game.emitters, index) : NULL;
    if (!emitter) {
        return false;
    }
    segue_voice_info ours = describe_voice(engine, emitter);
    return SG_GIVE_SIZED(info, &ours);
}

bool segue_inspect_bus(segue_engine *engine, size_t index, segue_bus_info *info) {
    if (!engine || index >= engine->profile->numbered.written->profile.bus_count) {
        return false;
    }
    index = engine->profile->numbered.numbering.buses[index];
    const sg_meter *meter = &engine->control.link.meters[index];
    segue_bus_info ours = {.size = sizeof ours,
                           .name = engine->control.profile->buses[index].name,
                           .parent = engine->control.profile->buses[index].parent,
                           .volume = engine->volumes[index],
                           .gain = atomic_load(&meter->gain),
                           .peak = atomic_load(&meter->peak),
                           .rms = atomic_load(&meter->rms),
                           .paused = engine->game.paused_buses[index]};
    return SG_GIVE_SIZED(info, &ours);
}

bool segue_inspect_compressor(segue_engine *engine, size_t index, segue_compressor_info *info) {
    for (uint32_t i = 0; engine && i < engine->profile->numbered.written->profile.bus_count; i++) {
        uint32_t bus = engine->profile->numbered.numbering.buses[i];
        const sg_graph *graph = engine->profile->graph;
        const sg_bus_def *definition = &graph->profile->buses[bus];
        for (uint32_t j = 0; j < graph->nodes[bus].insert_count; j++) {
            const sg_insert *insert = &graph->nodes[bus].inserts[j];
            if (!insert->leaving && insert->definition->type == SG_EFFECT_COMPRESSOR && index-- == 0) {
                segue_compressor_info ours = {.size = sizeof ours,
                                              .bus = engine->control.profile->buses[bus].name,
                                              .effect_index = (uint32_t)(insert->definition - definition->effects),
                                              .reduction = sg_compressor_reduction(insert->effect->state)};
                return SG_GIVE_SIZED(info, &ours);
            }
        }
    }
    return false;
}

bool segue_inspect_stream(segue_engine *engine, size_t index, segue_stream_info *info) {
    const sg_stream *stream = engine ? sg_stream_at(&engine->control.streams, index) : NULL;
    if (!stream) {
        return false;
    }
    uint32_t rate = stream->order.voice_ring_frames ? stream->order.expected.rate : engine->control.rate;
    segue_stream_info ours = {.size = sizeof ours,
                              .source = stream->order.name,
                              .runway = (double)sg_ring_runway(&stream->ring) / rate,
                              .starvations = stream->starvations};
    return SG_GIVE_SIZED(info, &ours);
}

static segue_resource_info describe_resource(const sg_index_entry *entry) {
    const sg_resource *resource = entry->resource;
    return (segue_resource_info){.size = sizeof(segue_resource_info),
                                 .id = resource->id,
                                 .kind = sg_kind_name(entry->kind),
                                 .path = entry->path,
                                 .stage = (segue_stage)atomic_load(&resource->stage),
                                 .revision = resource->current ? resource->current->number
                                                               : atomic_load(&resource->live_revision),
                                 .leases = resource->leases};
}

bool segue_inspect_resource(segue_engine *engine, size_t index, segue_resource_info *info) {
    const sg_index *catalog = engine ? engine->control.loader.index : NULL;
    if (!catalog || index >= catalog->catalog->catalog.resource_count) {
        return false;
    }
    segue_resource_info ours = describe_resource(&catalog->entries[catalog->listed[index]]);
    return SG_GIVE_SIZED(info, &ours);
}

segue_status segue_get_resource_info(segue_engine *engine, const char *id, segue_resource_info *info) {
    SG_REQUIRE_ENGINE(engine);
    const sg_index *index = engine->control.loader.index;
    sg_resource *resource = NULL;
    SG_TRY(sg_index_expect(index, id, sg_index_likely_kind(index, id), &resource, &engine->control.error));
    segue_resource_info ours = describe_resource(&index->entries[resource->number]);
    return SG_ANSWER(engine, info, &ours);
}
