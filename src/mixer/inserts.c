#include "mixer/inserts.h"

#include "base/maths.h"

/* Far above any real mix, and low enough for a tail to die away from in good time. */
#define LOUDEST 1024.0F

/* Numbers. */

/* Each curve replaces the number, so each departs from it, and the departures add up. */
static float goal_of(const sg_buses *buses, const sg_bus_def *bus, const sg_insert *insert, uint32_t number,
                     uint64_t time) {
    const sg_number_range *range = &insert->ranges[number];
    double written = SG_CLAMP(insert->definition->numbers[number], range->least, range->most);
    double goal = written;
    for (const sg_curve_def *curve = bus->curves; curve && curve < bus->curves + bus->curve_count; curve++) {
        if (curve->target_kind == SG_TARGET_EFFECT && &bus->effects[curve->target_index] == insert->definition &&
            curve->target_field == number) {
            double value =
                sg_curve_at(curve, sg_glide_at(&buses->context->parameters.values[curve->parameter_index], time));
            goal = range->in_octaves ? goal / written * value : goal - written + value;
        }
    }
    return (float)SG_CLAMP(goal, range->least, range->most);
}

static void jump_to_goals(sg_effect *effect) {
    memcpy(effect->numbers, effect->goals, sizeof effect->numbers);
    effect->steps_left = 0;
    effect->informed = false;
}

/* Curves are read for the time when the numbers will arrive, so these keep pace with a parameter that glides. */
void sg_inserts_aim(sg_buses *buses, uint32_t bus, bool at_once) {
    const sg_bus_node *node = &buses->graph->nodes[bus];
    uint64_t time = buses->context->now.clock + (at_once ? 0 : (uint64_t)buses->steps * SG_BLOCK);
    for (uint32_t i = 0; i < node->insert_count; i++) {
        const sg_insert *insert = &node->inserts[i];
        sg_effect *effect = insert->effect;
        for (uint32_t number = 0; number < SG_EFFECT_NUMBERS && !insert->leaving; number++) {
            float goal = goal_of(buses, &buses->graph->profile->buses[bus], insert, number, time);
            effect->steps_left = goal == effect->goals[number] ? effect->steps_left : buses->steps;
            effect->goals[number] = goal;
        }
        if (effect->steps_left > 0 && (at_once || effect->presence == 0)) {
            jump_to_goals(effect);
        }
    }
}

static void step_numbers(const sg_insert *insert) {
    sg_effect *effect = insert->effect;
    if (effect->steps_left == 1) {
        jump_to_goals(effect);
        return;
    }
    for (uint32_t number = 0; number < SG_EFFECT_NUMBERS; number++) {
        double from = effect->numbers[number];
        double to = effect->goals[number];
        double steps = effect->steps_left;
        effect->numbers[number] = (float)(insert->ranges[number].in_octaves ? from * sg_exp2(sg_log2(to / from) / steps)
                                                                            : from + (to - from) / steps);
    }
    effect->steps_left--;
    effect->informed = false;
}

void sg_inserts_settle(sg_buses *buses, uint32_t bus) {
    const sg_bus_node *node = &buses->graph->nodes[bus];
    for (uint32_t i = 0; i < node->insert_count; i++) {
        node->inserts[i].effect->presence = node->inserts[i].leaving ? 0 : buses->steps;
    }
}

/* Sound. */

static void tame(sg_planes *audio, uint32_t channels) {
    for (uint32_t channel = 0; channel < channels; channel++) {
        float *samples = audio->channels[channel];
        for (size_t i = 0; i < SG_BLOCK; i++) {
            float sample = fabsf(samples[i]) >= SG_TINY ? samples[i] : 0;
            sample = sample < LOUDEST ? sample : LOUDEST;
            samples[i] = sample > -LOUDEST ? sample : -LOUDEST;
        }
    }
}

static bool call_game(const sg_buses *buses, uint32_t bus, const sg_insert *insert, sg_planes *audio) {
    const sg_context *context = buses->context;
    const sg_effect_def *definition = insert->definition;
    const sg_function *function =
        definition->function ? sg_find_function(&context->link->hooks, definition->function) : NULL;
    if (!function) {
        return false;
    }
    segue_effect_number numbers[SG_EFFECT_NUMBERS];
    for (uint32_t i = 0; i < definition->named_count; i++) {
        numbers[i] = (segue_effect_number){definition->named[i].name, insert->effect->numbers[i]};
    }
    segue_block block = {.size = sizeof block,
                         .bus = context->profile->buses[bus].name,
                         .effect = definition->name,
                         .frame = context->now.frame,
                         .rate = context->rate,
                         .channels = buses->channels,
                         .samples = (float *)audio->channels,
                         .frames = SG_BLOCK,
                         .numbers = numbers,
                         .number_count = definition->named_count};
    bool ringing = function->effect(function->user, &block);
    tame(audio, buses->channels);
    return ringing;
}

static void process(const sg_buses *buses, uint32_t bus, const sg_insert *insert, sg_planes *audio) {
    sg_effect *effect = insert->effect;
    sg_planes key;
    tame(audio, buses->channels);
    if (!effect->kind) {
        effect->ringing = call_game(buses, bus, insert, audio);
        return;
    }
    if (insert->definition->key) {
        sg_bus_output(buses, insert->definition->key_index, &key, &(sg_signal_level){0});
        tame(&key, buses->channels);
    }
    if (!effect->informed) {
        effect->kind->set(effect->state, effect->numbers, !effect->running);
        effect->informed = true;
    }
    effect->ringing = effect->kind->process(effect->state, audio, insert->definition->key ? &key : audio);
}

static void scale(sg_planes *audio, uint32_t channels, const float *gains) {
    for (uint32_t channel = 0; channel < channels; channel++) {
        for (size_t i = 0; i < SG_BLOCK; i++) {
            audio->channels[channel][i] *= gains[i];
        }
    }
}

/* An effect that comes is faded in at its input, or it would echo a step later on. One that goes is faded out at its
 * output, tail and all. The sound that passes it by makes up the rest. */
static void process_fading(const sg_buses *buses, uint32_t bus, const sg_insert *insert, sg_planes *audio) {
    _Alignas(64) float gains[SG_BLOCK];
    sg_planes dry;
    uint32_t from = insert->effect->presence;
    uint32_t to = insert->effect->presence = insert->leaving ? from - 1 : from + 1;
    memcpy(&dry, audio, buses->channels * sizeof dry.channels[0]);
    sg_fill_fade(buses, from, to, gains);
    if (!insert->leaving) {
        scale(audio, buses->channels, gains);
    }
    process(buses, bus, insert, audio);
    if (insert->leaving) {
        scale(audio, buses->channels, gains);
    }
    sg_fill_fade(buses, buses->steps - from, buses->steps - to, gains);
    sg_add_planes(buses->context->dsp, &dry, buses->channels, gains, 1, audio, &(sg_signal_level){0});
}

static void run(sg_buses *buses, uint32_t bus, const sg_insert *insert) {
    const sg_bus_node *nodes = buses->graph->nodes;
    sg_effect *effect = insert->effect;
    uint32_t settled = insert->leaving ? 0 : buses->steps;
    bool keyed = insert->definition->key && nodes[insert->definition->key_index].fed;
    bool runs = nodes[bus].fed || keyed || effect->ringing;
    if (effect->steps_left > 0 && !insert->leaving) {
        step_numbers(insert);
    }
    if (!runs) {
        effect->presence = settled;
    } else if (effect->presence == settled) {
        process(buses, bus, insert, sg_bus_planes(buses, bus));
    } else {
        process_fading(buses, bus, insert, sg_bus_planes(buses, bus));
    }
    effect->running = runs;
}

void sg_inserts_run(sg_buses *buses, uint32_t bus) {
    const sg_bus_node *node = &buses->graph->nodes[bus];
    for (uint32_t i = 0, place = 0; i < node->insert_count; i++) {
        uint64_t began = sg_cost_begin(buses->costs);
        if (!node->inserts[i].leaving || node->inserts[i].effect->presence > 0) {
            run(buses, bus, &node->inserts[i]);
        }
        sg_cost_end(buses->costs, bus, node->inserts[i].leaving ? SG_OWN_COST : place++, began);
    }
}
