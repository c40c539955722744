#include "mixer/deck.h"

#include <string.h>

static const float CENTRE = 0.70710678F;

sg_lane sg_lane_at(const sg_passes *passes, const sg_grid *grid, uint64_t last_pass, uint32_t lane,
                   uint64_t transport) {
    uint64_t latest = sg_grid_pass_at(grid, transport);
    latest = SG_CLAMP(latest, grid->visit.first_pass, last_pass);
    uint64_t next = sg_pass_on_lane(passes, lane, latest + 1);
    if (next >= grid->visit.first_pass + passes->lanes) {
        uint64_t pass = next - passes->lanes;
        uint64_t start = sg_grid_frame(grid, sg_pass_start(grid->section, pass)) - (pass == 0 ? passes->pickup : 0);
        uint64_t length = sg_grid_frame(grid, sg_pass_end(grid->section, pass)) - start;
        length = SG_MAX(length, passes->with_tail[pass > 0]);
        if (transport - start < length) {
            return (sg_lane){sg_pass_cursor(passes, pass) + (transport - start), length - (transport - start)};
        }
    }
    return (sg_lane){next > last_pass ? SG_NEVER : sg_pass_cursor(passes, next), 0};
}

void sg_deck_schedule(sg_deck *deck, const sg_grid *grid, uint64_t from, uint32_t fade_in) {
    deck->grid = grid ? *grid : (sg_grid){0};
    deck->from = from;
    deck->last_pass = grid ? sg_grid_last_pass(grid) : SG_NEVER;
    deck->next_event = grid ? from : SG_NEVER;
    deck->lanes_held = UINT64_MAX >> (64 - deck->passes.lanes);
    deck->lanes_sounding = grid ? 0 : 1;
    deck->curves_due = SG_NEVER;
    deck->fade = sg_ramp_between(0, 1, fade_in);
    deck->layers[0] = deck->curves[0] = sg_ramp_at(1);
}

uint64_t sg_deck_settle(sg_deck *deck, uint64_t transport) {
    if (transport < deck->next_event) {
        return 0;
    }
    uint64_t pass = sg_grid_pass_at(&deck->grid, transport);
    uint64_t done = 0;
    deck->next_event =
        pass < deck->last_pass ? sg_grid_frame(&deck->grid, sg_pass_end(deck->grid.section, pass)) : SG_NEVER;
    deck->lanes_sounding = 0;
    for (uint32_t index = 0; index < deck->passes.lanes; index++) {
        sg_lane lane = sg_lane_at(&deck->passes, &deck->grid, deck->last_pass, index, transport);
        uint64_t bit = deck->lanes_held & 1ULL << index;
        done |= lane.cursor == SG_NEVER ? bit : 0;
        for (uint32_t layer = 0; layer < deck->layer_count && bit & ~done; layer++) {
            atomic_store(&sg_deck_ring(deck, index, layer)->read, lane.cursor);
        }
        if (bit && lane.left > 0) {
            deck->lanes_sounding |= bit;
            deck->next_event = SG_MIN(deck->next_event, transport + lane.left);
        }
    }
    deck->lanes_held &= ~done;
    return done;
}

void sg_deck_follow_curves(sg_deck *deck, const sg_context *context, uint64_t transport) {
    bool begins = deck->curves_due == SG_NEVER;
    uint64_t clock = context->now.clock;
    if (!deck->grid.section || transport < deck->from ||
        (!begins && context->parameters.rest_from < deck->curves_due)) {
        return;
    }
    deck->curves_due = clock + 1;
    for (uint32_t index = 0; index < deck->layer_count; index++) {
        const sg_layer_def *layer = deck->numbers[index];
        double gain = 1;
        for (uint32_t i = 0; i < layer->curve_count; i++) {
            gain *= sg_music_curve_at(&layer->curves[i], context, transport, &deck->curves_due);
        }
        float target = sg_sanitize((float)SG_MIN(gain, SG_HUGE));
        if (begins || target != deck->curves[index].to) {
            sg_ramp_to(&deck->curves[index], target, begins ? 0 : context->declick);
        }
    }
}

static bool any_ring(const sg_deck *deck, bool (*test)(const sg_ring *, uint32_t), uint32_t frames) {
    for (uint32_t lane = 0; lane < deck->passes.lanes; lane++) {
        for (uint32_t layer = 0; layer < deck->layer_count && deck->lanes_held >> lane & 1; layer++) {
            if (test(sg_deck_ring(deck, lane, layer), frames)) {
                return true;
            }
        }
    }
    return false;
}

static bool lacks(const sg_ring *ring, uint32_t frames) {
    return !sg_ring_holds(ring, frames ? frames : ring->capacity / 2);
}

static bool has_failed(const sg_ring *ring, uint32_t frames) {
    (void)frames;
    return atomic_load(&ring->failed);
}

bool sg_deck_holds(const sg_deck *deck, uint32_t frames) {
    return !any_ring(deck, lacks, frames);
}

bool sg_deck_failed(const sg_deck *deck) {
    return any_ring(deck, has_failed, 0);
}

static void add_scaled(float *restrict out, const float *restrict samples, const float *restrict gains,
                       uint32_t frames) {
    for (uint32_t i = 0; i < frames; i++) {
        out[i] += samples[i] * gains[i];
    }
}

static void add_ring(const sg_ring *ring, uint64_t cursor, const float *layer_gains, uint32_t frames, sg_block *out,
                     uint32_t offset) {
    float gains[SG_BLOCK];
    float share = ring->samples[0] == ring->samples[1] ? CENTRE : 1;
    for (uint32_t done = 0, run = 0; done < frames; done += run) {
        uint32_t at = (uint32_t)(cursor + done) & (ring->capacity - 1);
        const float *wanted = layer_gains + done;
        run = SG_MIN(frames - done, ring->capacity - at);
        for (uint32_t i = 0; i < run; i++) {
            gains[i] = wanted[i] < SG_TINY_GAIN ? 0 : wanted[i] * share;
        }
        add_scaled(out->left + offset + done, ring->samples[0] + at, gains, run);
        add_scaled(out->right + offset + done, ring->samples[1] + at, gains, run);
    }
}

/* A ring lacks what is wanted only where a pickup is joined long after its start, and the track then starves. */
static void mix_layer(const sg_deck *deck, uint32_t layer, const float *gains, uint32_t frames, sg_block *out,
                      uint32_t offset) {
    for (uint32_t lane = 0; lane < deck->passes.lanes; lane++) {
        if (deck->lanes_sounding >> lane & 1) {
            sg_ring *ring = sg_deck_ring(deck, lane, layer);
            uint64_t cursor = atomic_load_explicit(&ring->read, memory_order_relaxed);
            if (gains && sg_ring_runway(ring) >= frames) {
                add_ring(ring, cursor, gains, frames, out, offset);
            }
            atomic_store_explicit(&ring->read, cursor + frames, memory_order_release);
        }
    }
}

void sg_deck_mix(sg_deck *deck, const float *gains, uint32_t frames, sg_block *out, uint32_t offset) {
    float deck_gains[SG_BLOCK];
    float layer_gains[SG_BLOCK];
    if (!deck->lanes_sounding) {
        return;
    }
    memcpy(deck_gains, gains, frames * sizeof(float));
    sg_ramp_apply(&deck->fade, deck_gains, frames);
    for (uint32_t layer = 0; layer < deck->layer_count; layer++) {
        bool curved = deck->curves[layer].to != 1 || sg_ramp_left(&deck->curves[layer]) > 0;
        bool heard = !sg_ramp_silent(&deck->layers[layer]);
        if (heard || curved) {
            memcpy(layer_gains, deck_gains, frames * sizeof(float));
            sg_ramp_apply(&deck->layers[layer], layer_gains, frames);
        }
        if (curved) {
            heard &= !sg_ramp_silent(&deck->curves[layer]);
            sg_ramp_apply(&deck->curves[layer], layer_gains, frames);
        }
        mix_layer(deck, layer, heard ? layer_gains : NULL, frames, out, offset);
    }
}
