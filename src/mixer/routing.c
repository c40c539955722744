/* The way of the sound through the buses. After a reload it takes the routes of both graphs for a moment, while those
 * of the old one fade out and those of the new one fade in. */
#include "mixer/inserts.h"

sg_planes *sg_bus_planes(sg_buses *buses, uint32_t bus) {
    sg_bus_node *node = &buses->graph->nodes[bus];
    if (!node->fed) {
        sg_clear_planes(&node->planes, buses->channels);
        node->fed = true;
    }
    return &node->planes;
}

static void add(const sg_buses *buses, const sg_planes *from, const float *gains, sg_planes *to) {
    sg_add_planes(buses->context->dsp, from, buses->channels, gains, 1, to, &(sg_signal_level){0});
}

static void add_with_own_gain(const sg_buses *buses, uint32_t bus, sg_planes *to, sg_signal_level *level) {
    const sg_bus_node *node = &buses->graph->nodes[bus];
    const sg_bus *item = &buses->items[bus];
    sg_add_planes(buses->context->dsp, &node->planes, buses->channels, item->moving ? node->gains : NULL, item->gain,
                  to, level);
}

void sg_bus_output(const sg_buses *buses, uint32_t bus, sg_planes *output, sg_signal_level *level) {
    sg_clear_planes(output, buses->channels);
    if (buses->graph->nodes[bus].fed) {
        add_with_own_gain(buses, bus, output, level);
    }
}

/* Sends. */

static bool leads_through(const sg_profile *profile, uint32_t from, uint32_t bus) {
    while (from != bus && from != SG_NONE) {
        from = profile->buses[from].parent_index;
    }
    return from == bus;
}

/* Multiplies in the gains from one bus up to where its route meets another's, from where both share all gains. */
static void carry_gains(const sg_buses *buses, const sg_profile *profile, uint32_t from, uint32_t to, float *gains) {
    for (uint32_t at = from; !leads_through(profile, to, at); at = profile->buses[at].parent_index) {
        const sg_bus *bus = &buses->items[at];
        const float *moving = bus->moving ? buses->graph->nodes[at].gains : NULL;
        for (uint32_t i = 0; i < SG_BLOCK && (moving || bus->gain != 1); i++) {
            gains[i] = sg_sanitize(gains[i] * (moving ? moving[i] : bus->gain));
        }
    }
}

static bool was_there(const sg_buses *buses, uint32_t bus) {
    return buses->old_graph && bus < buses->old_graph->profile->bus_count;
}

/* The share of the new routes in this block, and of the old ones. */
static void fill_new_share(const sg_buses *buses, bool changing, float *gains) {
    if (changing) {
        sg_fill_fade(buses, buses->step, buses->step + 1, gains);
    } else {
        sg_fill_gains(gains, 1, SG_BLOCK);
    }
}

static void fill_old_share(const sg_buses *buses, float *gains) {
    sg_fill_fade(buses, buses->steps - buses->step, buses->steps - buses->step - 1, gains);
}

static void deliver_sums(sg_buses *buses) {
    _Alignas(64) float gains[SG_BLOCK];
    for (const sg_send_sum *sum = buses->sums; sum < buses->sums + buses->sum_count; sum++) {
        bool changing = was_there(buses, sum->from) && was_there(buses, sum->to);
        fill_new_share(buses, changing, gains);
        carry_gains(buses, buses->graph->profile, sum->from, sum->to, gains);
        add(buses, &sum->planes, gains, sg_bus_planes(buses, sum->to));
        if (changing) {
            fill_old_share(buses, gains);
            carry_gains(buses, buses->old_graph->profile, sum->from, sum->to, gains);
            add(buses, &sum->planes, gains, sg_bus_planes(buses, sum->to));
        }
    }
    buses->sum_count = 0;
}

sg_planes *sg_send_planes(sg_buses *buses, uint32_t from, uint32_t to) {
    for (sg_send_sum *sum = buses->sums; sum < buses->sums + buses->sum_count; sum++) {
        if (sum->from == from && sum->to == to) {
            return &sum->planes;
        }
    }
    if (buses->sum_count == SG_SEND_SUMS) {
        deliver_sums(buses);
    }
    sg_send_sum *sum = &buses->sums[buses->sum_count++];
    sum->from = from;
    sum->to = to;
    return sg_clear_planes(&sum->planes, buses->channels);
}

/* An old route may run against the new order. It is cut at once, since together the two could form a loop. */
static bool comes_later(const sg_buses *buses, uint32_t bus, uint32_t than) {
    return bus == SG_NONE || buses->graph->nodes[bus].rank > buses->graph->nodes[than].rank;
}

static void feed_sends(sg_buses *buses, uint32_t bus, bool heard) {
    _Alignas(64) float gains[SG_BLOCK];
    const sg_profile *profile = buses->graph->profile;
    sg_bus_node *node = &buses->graph->nodes[bus];
    for (uint32_t i = 0; i < profile->buses[bus].send_count; i++) {
        uint32_t to = profile->buses[bus].sends[i].bus_index;
        if (!heard || sg_ramp_silent(&node->sends[i])) {
            node->sends[i].done += SG_MIN(sg_ramp_left(&node->sends[i]), SG_BLOCK);
            continue;
        }
        fill_new_share(buses, was_there(buses, bus), gains);
        sg_ramp_apply(&node->sends[i], gains, SG_BLOCK);
        carry_gains(buses, profile, bus, to, gains);
        add(buses, &node->planes, gains, sg_bus_planes(buses, to));
    }
}

static void feed_old_sends(sg_buses *buses, uint32_t bus) {
    _Alignas(64) float gains[SG_BLOCK];
    const sg_profile *profile = buses->old_graph->profile;
    for (uint32_t i = 0; i < profile->buses[bus].send_count; i++) {
        uint32_t to = profile->buses[bus].sends[i].bus_index;
        sg_ramp level = sg_ramp_at(sg_ramp_gain(&buses->old_graph->nodes[bus].sends[i]));
        if (comes_later(buses, to, bus)) {
            fill_old_share(buses, gains);
            sg_ramp_apply(&level, gains, SG_BLOCK);
            carry_gains(buses, profile, bus, to, gains);
            add(buses, &buses->graph->nodes[bus].planes, gains, sg_bus_planes(buses, to));
        }
    }
}

/* Parents. */

static void feed_parent(sg_buses *buses, uint32_t bus, sg_planes *out) {
    uint32_t parent = buses->graph->profile->buses[bus].parent_index;
    uint32_t old_parent = was_there(buses, bus) ? buses->old_graph->profile->buses[bus].parent_index : parent;
    sg_planes *to = parent == SG_NONE ? out : sg_bus_planes(buses, parent);
    if (old_parent == parent || !comes_later(buses, old_parent, bus)) {
        add_with_own_gain(buses, bus, to, &buses->items[bus].level);
        return;
    }
    _Alignas(64) float gains[SG_BLOCK];
    sg_planes output;
    sg_bus_output(buses, bus, &output, &buses->items[bus].level);
    fill_new_share(buses, true, gains);
    add(buses, &output, gains, to);
    fill_old_share(buses, gains);
    add(buses, &output, gains, old_parent == SG_NONE ? out : sg_bus_planes(buses, old_parent));
}

/* The game's view. */

static void fill_history(sg_bus_history *history, const sg_planes *output, uint32_t channels) {
    uint32_t written = atomic_load_explicit(&history->written, memory_order_relaxed);
    for (size_t channel = 0; channel < channels; channel++) {
        _Atomic float *ring = history->samples + channel * SG_HISTORY_FRAMES + written % SG_HISTORY_FRAMES;
        for (size_t i = 0; i < SG_BLOCK; i++) {
            atomic_store_explicit(&ring[i], output->channels[channel][i], memory_order_relaxed);
        }
    }
    atomic_store_explicit(&history->written, written + SG_BLOCK, memory_order_release);
}

static void show(const sg_buses *buses, uint32_t bus) {
    const sg_context *context = buses->context;
    sg_hooks *hooks = &context->link->hooks;
    sg_bus_history *history = atomic_load(&hooks->histories[bus]);
    segue_tap_fn tap = buses->graph->nodes[bus].fed ? atomic_load(&hooks->tap) : NULL;
    sg_planes output;
    if (history || tap) {
        sg_bus_output(buses, bus, &output, &(sg_signal_level){0});
    }
    if (history) {
        fill_history(history, &output, buses->channels);
    }
    if (tap) {
        sg_fold_down(buses->speakers, &output);
        tap(hooks->tap_user, &(segue_block){.size = sizeof(segue_block),
                                            .bus = context->profile->buses[bus].name,
                                            .frame = context->now.frame,
                                            .rate = context->rate,
                                            .channels = sg_output_channels(buses->speakers),
                                            .samples = (float *)output.channels,
                                            .frames = SG_BLOCK});
    }
}

void sg_buses_mix(sg_buses *buses, sg_planes *out) {
    sg_graph *graph = buses->graph;
    const sg_profile *profile = graph->profile;
    bool watched = atomic_load(&buses->context->link->hooks.watched);
    deliver_sums(buses);
    for (uint32_t rank = 0; rank < profile->bus_count; rank++) {
        uint32_t bus = graph->order[rank];
        if (graph->nodes[bus].insert_count > 0) {
            sg_inserts_run(buses, bus);
        }
        uint64_t began = sg_cost_begin(buses->costs);
        bool heard = graph->nodes[bus].fed && buses->items[bus].route_gain > 0;
        if (heard) {
            feed_parent(buses, bus, out);
        }
        if (profile->buses[bus].send_count > 0) {
            feed_sends(buses, bus, heard);
        }
        if (heard && was_there(buses, bus)) {
            feed_old_sends(buses, bus);
        }
        if (watched) {
            show(buses, bus);
        }
        sg_cost_end(buses->costs, bus, SG_OWN_COST, began);
    }
    for (uint32_t bus = 0; bus < profile->bus_count; bus++) {
        graph->nodes[bus].fed = false;
    }
}
