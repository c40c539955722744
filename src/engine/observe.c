#include "engine/engine.h"

#include "content/buses.h"
#include "control/retune.h"

enum { MOST_DOCUMENTS = 256 };

segue_status segue_observe(segue_engine *engine, const segue_observer *observer) {
    segue_observer taken = SEGUE_INIT(segue_observer);
    SG_REQUIRE(engine, observer && SG_TAKE_SIZED(&taken, observer), "the observer is null, or " SG_NO_SIZE);
    SG_REQUIRE(engine, engine->observer.size == 0, "the engine has an observer already");
    engine->observer = taken;
    sg_recorder_observe(&engine->recorder, taken.records_when_watched);
    return SEGUE_OK;
}

/* A refusal is emitted just after its cause was written. */
static void show_event(void *user, const segue_event *event) {
    const segue_engine *engine = user;
    segue_event shown = *event;
    if (event->type == SEGUE_EVENT_PLAY && event->status != SEGUE_OK) {
        shown.message = engine->control.error.message;
    }
    engine->observer.event(engine->observer.user, &shown);
}

segue_status segue_set_watched(segue_engine *engine, bool watched) {
    SG_REQUIRE(engine, engine->observer.size > 0, "the engine has no observer");
    sg_control *control = &engine->control;
    if (watched && !engine->costs && !(engine->costs = SG_NEW(&engine->heap, sg_costs, 1))) {
        return sg_no_memory(&control->error);
    }
    atomic_store(&control->link.hooks.costs, watched ? engine->costs : NULL);
    control->trace.on_event = watched && engine->observer.event ? show_event : NULL;
    control->trace.event_user = engine;
    if (engine->observer.records_when_watched) {
        sg_recorder_follow_motion(&engine->recorder, watched ? &engine->game.emitters : NULL);
    }
    return SEGUE_OK;
}

static segue_emitter_info describe_emitter(const segue_engine *engine, const sg_emitter *emitter) {
    const sg_control *control = &engine->control;
    const sg_sound_def *sound = sg_slot_definition(&control->slots[emitter->slot]);
    const sg_voice_params *params = &emitter->params;
    const sg_listener *listener = sg_nearest_listener(&control->listeners, &params->position);
    const sg_offset offset = sg_offset_from(listener, params->position);
    float distance_gain = sg_bearing_of(sound, params, params->position, &control->listeners, false).distance_gain;
    return (segue_emitter_info){.size = sizeof(segue_emitter_info),
                                .sound = sound->id,
                                .bus = control->profile->buses[sound->bus_index].name,
                                .state = sg_voice_state_of(engine, emitter),
                                .gain = (float)sound->gain * params->gain * distance_gain *
                                        atomic_load(&control->link.meters[sound->bus_index].route_gain),
                                .is_spatial = sound->spatial.mode != SG_SPATIAL_NONE,
                                .right = (float)sg_along(offset, listener->right),
                                .up = (float)sg_along(offset, listener->up),
                                .ahead = (float)sg_along(offset, listener->ahead),
                                .max_distance = params->max_distance > 0 ? params->max_distance
                                                                         : (float)sound->spatial.max_distance};
}

segue_status segue_list_emitters(segue_engine *engine, segue_emitter_fn each, void *user) {
    SG_REQUIRE(engine, each, "there is no function to call");
    for (uint32_t slot = 0; slot < engine->game.emitters.extent; slot++) {
        const sg_emitter *emitter = sg_emitter_at(&engine->game.emitters, slot);
        if (emitter) {
            segue_emitter_info info = describe_emitter(engine, emitter);
            each(user, &info);
        }
    }
    return SEGUE_OK;
}

segue_status segue_list_costs(segue_engine *engine, segue_cost_fn each, void *user) {
    SG_REQUIRE(engine, each, "there is no function to call");
    sg_costs *costs = engine->costs;
    unsigned blocks = costs ? atomic_exchange(&costs->blocks, 0) : 0;
    if (blocks == 0) {
        return sg_fail(&engine->control.error, SEGUE_NOT_READY, "no block has been timed since the previous call");
    }
    const sg_numbered_profile *profile = &engine->profile->numbered;
    const double heard = 1e9 * blocks * SG_BLOCK / engine->control.rate;
    segue_cost_info cost = {.size = sizeof cost, .load = (double)atomic_exchange(&costs->whole, 0) / heard};
    each(user, &cost);
    for (uint32_t i = 0; i < profile->written->profile.bus_count; i++) {
        const sg_bus_def *bus = &profile->profile.buses[profile->numbering.buses[i]];
        _Atomic uint64_t *times = costs->buses[profile->numbering.buses[i]];
        cost = (segue_cost_info){sizeof cost, bus->name, NULL, (double)atomic_exchange(&times[SG_OWN_COST], 0) / heard};
        each(user, &cost);
        for (uint32_t place = 0; place < bus->effect_count; place++) {
            cost.effect = bus->effects[place].name ? bus->effects[place].name : sg_effect_word(&bus->effects[place]);
            cost.load = (double)atomic_exchange(&times[place], 0) / heard;
            each(user, &cost);
        }
    }
    return SEGUE_OK;
}

float segue_take_peak(segue_engine *engine, size_t index) {
    const sg_numbered_profile *profile = &engine->profile->numbered;
    return index < profile->written->profile.bus_count
               ? atomic_exchange(&engine->control.link.meters[profile->numbering.buses[index]].held_peak, 0)
               : 0;
}

void segue_renew_edited_cues(segue_engine *engine) {
    engine->music.renews_edited = true;
}

void segue_measure_loudness(segue_engine *engine, double *seconds, double *energy) {
    const sg_snapshot *now = sg_link_snapshot(&engine->control.link);
    const uint32_t rate = engine->control.rate;
    atomic_store(&engine->control.link.hooks.weighs_until, now->frame + rate);
    *seconds = (double)now->weighed_frames / rate;
    *energy = now->weighed_squares / rate;
}

segue_status segue_reload_documents(segue_engine *engine, const char *const *paths, size_t count, segue_lease *lease) {
    SG_REQUIRE(engine, paths && count <= MOST_DOCUMENTS, "it needs the paths of at most %d documents", MOST_DOCUMENTS);
    for (size_t i = 0; i < count; i++) {
        SG_REQUIRE(engine, paths[i] && *paths[i], "a path is null or empty");
    }
    return sg_reload(engine, paths, count, lease);
}
