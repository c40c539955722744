/* The gains of the buses: the profile's, the player's volumes, curves and ducks. */
#include "mixer/inserts.h"
#include "mixer/renderer.h"

enum { METER_READINGS_A_SECOND = 20, DECLICKS_IN_A_CHANGE = 4 };

/* Before the first block there is nothing to click, and the player's saved volume must hold from the start. */
static uint32_t shortest_ramp(const sg_context *context) {
    return context->now.clock == 0 ? 0 : context->declick;
}

static void ramp_volume(sg_buses *buses, uint32_t bus, uint32_t frames) {
    sg_bus *item = &buses->items[bus];
    sg_ramp_to(&item->volume, (float)buses->graph->profile->buses[bus].gain * item->players_volume, frames);
    buses->changed = true;
}

/* Curves. */

/* The product of the curves on a bus's gain, or on its send to `target`. */
static float curve_gain(const sg_buses *buses, const sg_bus_def *bus, sg_curve_target kind, uint32_t target,
                        uint64_t time) {
    double gain = 1;
    for (uint32_t i = 0; i < bus->curve_count; i++) {
        const sg_curve_def *curve = &bus->curves[i];
        if (curve->target_kind == kind && (kind == SG_TARGET_GAIN || curve->target_index == target)) {
            gain *= sg_curve_at(curve, sg_glide_at(&buses->context->parameters.values[curve->parameter_index], time));
        }
    }
    return (float)SG_MIN(gain, SG_MAX_GAIN * SG_MAX_GAIN);
}

/* Each ramp ends on what the curves will give by then. */
static void shape_gain(sg_buses *buses, uint32_t bus, uint32_t frames) {
    sg_ramp *shaped = &buses->items[bus].shaped;
    float gain =
        curve_gain(buses, &buses->graph->profile->buses[bus], SG_TARGET_GAIN, 0, buses->context->now.clock + frames);
    if (gain != shaped->to) {
        sg_ramp_to(shaped, gain, frames);
        buses->changed = true;
    }
}

static void shape_sends(sg_buses *buses, uint32_t bus, uint32_t frames) {
    const sg_bus_def *definition = &buses->graph->profile->buses[bus];
    for (uint32_t i = 0; i < definition->send_count; i++) {
        const sg_send_def *send = &definition->sends[i];
        sg_ramp *ramp = &buses->graph->nodes[bus].sends[i];
        float gain = (float)send->gain *
                     curve_gain(buses, definition, SG_TARGET_SEND, send->bus_index, buses->context->now.clock + frames);
        if (gain != ramp->to) {
            sg_ramp_to(ramp, gain, frames);
        }
    }
}

static bool sees_change(const sg_bus_def *bus, const sg_context *context) {
    for (uint32_t i = 0; i < bus->curve_count; i++) {
        if (sg_glide_moved_since(&context->parameters.values[bus->curves[i].parameter_index], context->now.clock)) {
            return true;
        }
    }
    return false;
}

static void follow_parameters(sg_buses *buses) {
    const sg_context *context = buses->context;
    uint32_t frames = context->now.clock == 0 ? 0 : SG_MAX(context->declick, SG_BLOCK);
    for (uint32_t bus = 0; bus < context->profile->bus_count; bus++) {
        if (sees_change(&context->profile->buses[bus], context)) {
            shape_gain(buses, bus, frames);
            shape_sends(buses, bus, frames);
            sg_inserts_aim(buses, bus, frames == 0);
        }
    }
}

/* Graphs. */

static void pass_pauses_down(sg_buses *buses) {
    const sg_graph *graph = buses->graph;
    for (uint32_t rank = graph->profile->bus_count; rank-- > 0;) {
        sg_bus *bus = &buses->items[graph->order[rank]];
        uint32_t parent = graph->profile->buses[graph->order[rank]].parent_index;
        bus->route_paused = bus->paused || (parent != SG_NONE && buses->items[parent].route_paused);
    }
}

/* From here on the loader may free the earlier graphs. */
static void finish_change(sg_buses *buses) {
    for (uint32_t bus = 0; bus < buses->graph->profile->bus_count; bus++) {
        sg_inserts_settle(buses, bus);
    }
    buses->old_graph = NULL;
    buses->changed = true;
    atomic_store(&buses->context->link->settled_graph, buses->graph->serial);
}

/* Only two graphs are heard at once. If one change overtakes another, the louder of the two earlier ones fades out. */
void sg_buses_change_graph(sg_buses *buses, sg_graph *graph, bool at_once) {
    uint32_t known = buses->graph ? buses->graph->profile->bus_count : 0;
    if (!buses->old_graph || 2 * buses->step >= buses->steps) {
        buses->old_graph = buses->graph;
    }
    buses->graph = graph;
    buses->step = 0;
    for (uint32_t bus = 0; bus < graph->profile->bus_count; bus++) {
        uint32_t frames = at_once || bus >= known ? 0 : buses->steps * SG_BLOCK;
        ramp_volume(buses, bus, frames);
        shape_gain(buses, bus, frames);
        shape_sends(buses, bus, 0);
        sg_inserts_aim(buses, bus, at_once);
    }
    pass_pauses_down(buses);
    if (at_once) {
        finish_change(buses);
    }
}

void sg_buses_init(sg_buses *buses, const sg_context *context, sg_graph *graph, segue_speakers speakers) {
    buses->context = context;
    buses->speakers = speakers;
    buses->channels = sg_bus_channels(speakers);
    buses->steps = DECLICKS_IN_A_CHANGE * context->declick / SG_BLOCK;
    for (uint32_t bus = 0; bus < SG_MAX_BUSES; bus++) {
        buses->items[bus].players_volume = 1;
    }
    sg_buses_change_graph(buses, graph, true);
    sg_buses_settle(buses);
}

/* Commands. */

void sg_apply_volume(sg_renderer *renderer, const sg_command *command) {
    renderer->buses.items[command->target].players_volume = command->value;
    ramp_volume(&renderer->buses, command->target, shortest_ramp(&renderer->context));
}

void sg_apply_begin_duck(sg_renderer *renderer, const sg_command *command) {
    sg_buses *buses = &renderer->buses;
    sg_ramp gain =
        sg_ramp_between(1, command->duck.gain, SG_MAX(command->duck.frames, shortest_ramp(&renderer->context)));
    buses->ducks[buses->duck_count++] = (sg_duck){.gain = gain, .slot = command->target, .bus = command->duck.bus};
    buses->changed = true;
}

void sg_apply_end_duck(sg_renderer *renderer, const sg_command *command) {
    sg_buses *buses = &renderer->buses;
    for (sg_duck *duck = buses->ducks; duck < buses->ducks + buses->duck_count; duck++) {
        if (duck->slot == command->target) {
            sg_ramp_to(&duck->gain, 1, SG_MAX(command->frames, renderer->context.declick));
            duck->ending = true;
        }
    }
    buses->changed = true;
}

static void set_paused(sg_renderer *renderer, uint32_t target, bool paused) {
    renderer->buses.items[target].paused = paused;
    pass_pauses_down(&renderer->buses);
    sg_voices_follow_bus_pauses(&renderer->voices, &renderer->context, &renderer->buses);
}

void sg_apply_pause_bus(sg_renderer *renderer, const sg_command *command) {
    set_paused(renderer, command->target, true);
}

void sg_apply_resume_bus(sg_renderer *renderer, const sg_command *command) {
    set_paused(renderer, command->target, false);
}

/* Blocks. */

static void include_ramp(sg_bus *bus, const sg_ramp *ramp) {
    float gain = sg_ramp_gain(ramp);
    bus->gain *= gain;
    bus->route_gain *= SG_MAX(gain, ramp->to);
    bus->moving |= sg_ramp_left(ramp) > 0;
    if (bus->route_gain < SG_TINY_GAIN) {
        bus->gain = bus->route_gain = 0;
    }
}

static void find_own_gain(sg_buses *buses, uint32_t index) {
    sg_bus *bus = &buses->items[index];
    sg_ramp *ramps[2 + SG_MAX_DUCKS] = {&bus->volume, &bus->shaped};
    uint32_t count = 2;
    for (uint32_t duck = 0; duck < buses->duck_count; duck++) {
        if (buses->ducks[duck].bus == index) {
            ramps[count++] = &buses->ducks[duck].gain;
        }
    }
    bus->gain = bus->route_gain = 1;
    bus->moving = false;
    for (uint32_t i = 0; i < count; i++) {
        include_ramp(bus, ramps[i]);
    }
    if (bus->moving) {
        float *gains = buses->graph->nodes[index].gains;
        sg_fill_gains(gains, 1, SG_BLOCK);
        for (uint32_t i = 0; i < count; i++) {
            sg_ramp_apply(ramps[i], gains, SG_BLOCK);
        }
        buses->changed = true;
    }
}

static float gain_above(const sg_buses *buses, const sg_graph *graph, uint32_t bus) {
    if (!graph || bus >= graph->profile->bus_count) {
        return 0;
    }
    uint32_t parent = graph->profile->buses[bus].parent_index;
    return parent == SG_NONE ? 1 : buses->items[parent].route_gain;
}

/* A key is heard through the compressor that listens to it, so its voices are mixed even under a silent parent. */
bool sg_buses_settle(sg_buses *buses) {
    const sg_context *context = buses->context;
    if (context->parameters.rest_from >= context->now.clock) {
        follow_parameters(buses);
    }
    if (!buses->changed) {
        return false;
    }
    buses->changed = false;
    bool listened_to[SG_MAX_BUSES] = {false};
    for (uint32_t rank = context->profile->bus_count; rank-- > 0;) {
        uint32_t index = buses->graph->order[rank];
        const sg_bus_def *definition = &context->profile->buses[index];
        sg_bus *bus = &buses->items[index];
        float above = SG_MAX(gain_above(buses, buses->graph, index), gain_above(buses, buses->old_graph, index));
        find_own_gain(buses, index);
        float route_gain = bus->route_gain * (above == 0 && listened_to[index] ? 1 : above);
        bus->route_gain = route_gain < SG_TINY_GAIN ? 0 : SG_MIN(route_gain, SG_HUGE);
        for (uint32_t i = 0; i < definition->effect_count; i++) {
            if (definition->effects[i].key && bus->route_gain > 0) {
                listened_to[definition->effects[i].key_index] = true;
            }
        }
        atomic_store(&context->link->meters[index].gain, bus->gain);
        atomic_store(&context->link->meters[index].route_gain, bus->route_gain);
    }
    return true;
}

void sg_buses_pass_time(sg_buses *buses, sg_context *context) {
    uint32_t kept = 0;
    for (const sg_duck *duck = buses->ducks; duck < buses->ducks + buses->duck_count; duck++) {
        if (duck->ending && sg_ramp_left(&duck->gain) == 0) {
            sg_notify(context, SG_BLOCK, (sg_notification){.type = SG_DUCK_ENDED, .subject = duck->slot});
        } else {
            buses->ducks[kept++] = *duck;
        }
    }
    buses->duck_count = kept;
    if (buses->old_graph && ++buses->step == buses->steps) {
        finish_change(buses);
    }
}

void sg_buses_meter(sg_buses *buses) {
    const sg_context *context = buses->context;
    buses->metered_frames += SG_BLOCK;
    if (buses->metered_frames < context->rate / METER_READINGS_A_SECOND) {
        return;
    }
    for (uint32_t bus = 0; bus < context->profile->bus_count; bus++) {
        sg_signal_level *level = &buses->items[bus].level;
        sg_meter *meter = &context->link->meters[bus];
        if (level->peak > atomic_load(&meter->held_peak)) {
            atomic_store(&meter->held_peak, level->peak);
        }
        atomic_store(&meter->peak, level->peak);
        atomic_store(&meter->rms, sqrtf(level->energy / (float)(2 * buses->metered_frames)));
        *level = (sg_signal_level){0};
    }
    buses->metered_frames = 0;
}
