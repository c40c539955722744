/* The buses on the render thread. buses.c works out their gains, and routing.c moves the sound. */
#ifndef SG_MIXER_BUSES_H
#define SG_MIXER_BUSES_H

#include "mixer/context.h"
#include "mixer/graph.h"
#include "mixer/speakers.h"

/* What a bus keeps from one graph to the next. */
typedef struct sg_bus {
    float players_volume;
    sg_ramp volume; /* that times the profile's gain */
    sg_ramp shaped; /* by its curves */
    sg_signal_level level;
    float gain;       /* where its own gain stands */
    float route_gain; /* the most that it and its parents will reach without further commands */
    bool moving;
    bool paused;
    bool route_paused; /* it or one of its parents */
} sg_bus;

typedef struct sg_duck {
    sg_ramp gain;
    uint32_t slot;
    uint32_t bus;
    bool ending;
} sg_duck;

/* What the sounds of one bus send to another in this block, before the gains of their route. */
typedef struct sg_send_sum {
    sg_planes planes;
    uint32_t from;
    uint32_t to;
} sg_send_sum;

enum { SG_SEND_SUMS = 8 };

typedef struct sg_buses { // NOLINT(clang-analyzer-optin.performance.Padding): an engine has only one
    sg_send_sum sums[SG_SEND_SUMS];
    uint32_t sum_count;
    uint32_t metered_frames;
    const sg_context *context;
    sg_costs *costs;         /* null unless this block is timed */
    segue_speakers speakers; /* may change between stereo and headphones from one block to the next */
    uint32_t channels;

    sg_graph *graph;
    const sg_graph *old_graph; /* while its routes fade out; else null */
    uint32_t steps;            /* the blocks that such a change takes, and one of an effect's numbers */
    uint32_t step;             /* how many of them have passed */

    sg_bus items[SG_MAX_BUSES];
    sg_duck ducks[SG_MAX_DUCKS]; /* oldest first, so that they multiply in the same order in a replay */
    uint32_t duck_count;
    bool changed;
} sg_buses;

void sg_buses_init(sg_buses *buses, const sg_context *context, sg_graph *graph, segue_speakers speakers);

/* Changes over to the graph of the context's new profile: `at_once` if nothing is being heard. */
void sg_buses_change_graph(sg_buses *buses, sg_graph *graph, bool at_once);

/* Begins a block: brings the gains up to date, and says whether any route gain may have changed. */
bool sg_buses_settle(sg_buses *buses);

/* Ends a block that has been mixed. */
void sg_buses_pass_time(sg_buses *buses, sg_context *context);

/* Counts a block toward the meters, which fall to silence when nothing was mixed. */
void sg_buses_meter(sg_buses *buses);

/* Where to add what plays on a bus, ahead of its effects. */
sg_planes *sg_bus_planes(sg_buses *buses, uint32_t bus);

/* The front pair of those. */
static inline sg_block *sg_bus_input(sg_buses *buses, uint32_t bus) {
    return &sg_bus_planes(buses, bus)->front;
}

/* Where to add what a sound on the bus `from` sends to the bus `to`, valid until the next call. The gains of its route
 * are applied here, up to the bus where the two routes meet. */
sg_planes *sg_send_planes(sg_buses *buses, uint32_t from, uint32_t to);

/* Writes what a bus that has had its turn puts out in this block. */
void sg_bus_output(const sg_buses *buses, uint32_t bus, sg_planes *output, sg_signal_level *level);

/* Runs each bus's effects and adds it to those that it leads to, and the root to `out`. */
void sg_buses_mix(sg_buses *buses, sg_planes *out);

/* Fills in a part of a change that rises in a straight line, from `from` to `to` steps of it within this block. */
static inline void sg_fill_fade(const sg_buses *buses, uint32_t from, uint32_t to, float *gains) {
    float slope = ((float)to - (float)from) / SG_BLOCK;
    for (int i = 0; i < SG_BLOCK; i++) {
        gains[i] = ((float)from + slope * (float)i) / (float)buses->steps;
    }
}

#endif
