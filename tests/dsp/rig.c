#include "rig.h"

#define TURN 6.28318530717958647692

sg_heap heap;
sg_dsp *dsp;

int open_rig(void **state) {
    (void)state;
    sg_heap_init(&heap, NULL);
    return sg_dsp_create(&heap, NULL, &dsp, NULL) != SEGUE_OK;
}

int close_rig(void **state) {
    (void)state;
    sg_dsp_destroy(&heap, dsp);
    return atomic_load(&heap.bytes.now) != 0;
}

sg_clip *clip_of(sg_clip_shape shape, float *samples) {
    sg_clip *clip = sg_clip_create(&heap, dsp, &shape, samples);
    free(samples);
    assert_that(clip, "no clip was made");
    return clip;
}

float *mix_left(sg_playhead *head, size_t frames) {
    float *left = must_allocate(frames * sizeof(float));
    for (size_t done = 0; done < frames; done += SG_BLOCK) {
        sg_block block = {{0}, {0}};
        sg_mix_playheads(dsp, &head, 1, &block);
        memcpy(left + done, block.left, sizeof block.left);
    }
    return left;
}

tone fit_tone(const float *samples, size_t from, size_t to, double cycles) {
    double ss = 0;
    double sc = 0;
    double sy = 0;
    double cy = 0;
    double yy = 0;
    for (size_t i = from; i < to; i++) {
        double s = sin(TURN * cycles * (double)i);
        double c = cos(TURN * cycles * (double)i);
        ss += s * s;
        sc += s * c;
        sy += s * samples[i];
        cy += c * samples[i];
        yy += (double)samples[i] * samples[i];
    }
    double cc = (double)(to - from) - ss;
    double sine = (sy * cc - cy * sc) / (ss * cc - sc * sc);
    double cosine = (cy * ss - sy * sc) / (ss * cc - sc * sc);
    double fitted = sine * sy + cosine * cy;
    return (tone){hypot(sine, cosine), atan2(cosine, sine), 10 * log10(fabs(yy - fitted) / fitted)};
}

double level_db(const float *samples, size_t from, size_t to) {
    double energy = 0;
    for (size_t i = from; i < to; i++) {
        energy += (double)samples[i] * samples[i];
    }
    return 10 * log10(2 * energy / (double)(to - from));
}
