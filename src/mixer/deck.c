#include "mixer/deck.h"

#include <string.h>

static const float CENTRE = 0.70710678F;

static uint32_t layer_count(const sg_deck *deck) {
    return deck->source ? deck->source->count : 0;
}

bool sg_deck_holds(const sg_deck *deck, uint32_t frames) {
    for (uint32_t layer = 0; layer < layer_count(deck); layer++) {
        if (!sg_ring_holds(deck->source->rings[layer], frames)) {
            return false;
        }
    }
    return true;
}

bool sg_deck_prefilled(const sg_deck *deck) {
    return !deck->source || sg_deck_holds(deck, deck->source->rings[0]->capacity / 2);
}

bool sg_deck_failed(const sg_deck *deck) {
    for (uint32_t layer = 0; layer < layer_count(deck); layer++) {
        if (atomic_load(&deck->source->rings[layer]->failed)) {
            return true;
        }
    }
    return false;
}

static void add_scaled(float *restrict out, const float *restrict samples, const float *restrict gains,
                       uint32_t frames) {
    for (uint32_t i = 0; i < frames; i++) {
        out[i] += samples[i] * gains[i];
    }
}

static void add_ring(const sg_ring *ring, uint64_t cursor, float *gains, uint32_t frames, sg_block *out,
                     uint32_t offset) {
    float share = ring->samples[0] == ring->samples[1] ? CENTRE : 1;
    for (uint32_t i = 0; i < frames; i++) {
        gains[i] = gains[i] < SG_TINY_GAIN ? 0 : gains[i] * share;
    }
    uint32_t at = (uint32_t)cursor & (ring->capacity - 1);
    uint32_t before_edge = SG_MIN(frames, ring->capacity - at);
    float *sides[] = {out->left + offset, out->right + offset};
    for (uint32_t side = 0; side < 2; side++) {
        add_scaled(sides[side], ring->samples[side] + at, gains, before_edge);
        add_scaled(sides[side] + before_edge, ring->samples[side], gains + before_edge, frames - before_edge);
    }
}

void sg_deck_mix(sg_deck *deck, const float *gains, uint32_t frames, sg_block *out, uint32_t offset) {
    float deck_gains[SG_BLOCK];
    float layer_gains[SG_BLOCK];
    memcpy(deck_gains, gains, frames * sizeof(float));
    sg_ramp_apply(&deck->fade, deck_gains, frames);
    for (uint32_t layer = 0; layer < layer_count(deck); layer++) {
        sg_ring *ring = deck->source->rings[layer];
        if (!sg_ramp_silent(&deck->layers[layer])) {
            memcpy(layer_gains, deck_gains, frames * sizeof(float));
            sg_ramp_apply(&deck->layers[layer], layer_gains, frames);
            add_ring(ring, deck->cursor, layer_gains, frames, out, offset);
        }
        atomic_store_explicit(&ring->read, deck->cursor + frames, memory_order_release);
    }
    deck->cursor += frames;
}
