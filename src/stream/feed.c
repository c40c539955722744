#include "stream/feed.h"

#include "dsp/source.h"

#include <math.h>

static const float LOUDEST = 4;

bool sg_feed_init(sg_feed *feed, sg_heap *heap) {
    sg_ring *ring = &feed->ring;
    uint32_t capacity = sg_power_of_two_from(feed->most_queued + sg_source_history(&feed->shape));
    float *samples = SG_NEW(heap, float, (size_t)capacity * feed->shape.channels);
    if (!samples) {
        return false;
    }
    *ring = (sg_ring){.samples = {samples, samples + (size_t)capacity * (feed->shape.channels - 1)},
                      .capacity = capacity,
                      .source_rate = feed->shape.source_rate,
                      .end = SG_NEVER,
                      .loop_end = SG_NEVER};
    atomic_store(&feed->played, 0);
    return true;
}

void sg_feed_free(sg_feed *feed, sg_heap *heap) {
    sg_free(heap, feed->ring.samples[0]);
    feed->ring.samples[0] = NULL;
}

/* One wild sample would hold the limiter down, and silence the whole mix for a moment. */
static float clean(float sample) {
    return isfinite(sample) ? sg_sanitize(SG_CLAMP(sample, -LOUDEST, LOUDEST)) : 0;
}

bool sg_feed_write(sg_feed *feed, const float *samples, size_t frames) {
    sg_ring *ring = &feed->ring;
    uint32_t channels = feed->shape.channels;
    uint64_t written = atomic_load(&ring->written);
    if (frames > feed->most_queued - sg_feed_queued(feed)) {
        return false;
    }
    for (uint32_t channel = 0; channel < channels; channel++) {
        for (size_t i = 0; i < frames; i++) {
            ring->samples[channel][(written + i) & (ring->capacity - 1)] = clean(samples[i * channels + channel]);
        }
    }
    atomic_store(&ring->written, written + frames);
    return true;
}
