/* Runs strips, several of one bus at a time: filters their rows, and adds them to the bus and to their sends. */
#ifndef SG_MIXER_CONSOLE_H
#define SG_MIXER_CONSOLE_H

#include "mixer/buses.h"
#include "mixer/strip.h"

typedef struct sg_console {
    /* A playhead always adds two sides, so the row after a mono one gets zeros, and there is one to spare. */
    _Alignas(64) float rows[SG_BANK + 1][SG_BLOCK];
    float risen[SG_BANK][SG_BLOCK];
    float rise[SG_BLOCK]; /* from 0 toward 1 */
    sg_filter_batch filters[SG_CUTOFF_KINDS];
    sg_strip_setup setup;
    const sg_dsp *dsp;
    sg_binaural *binaural; /* null where the speakers can never be headphones */
} sg_console;

/* Null when there is no memory. */
sg_console *sg_console_create(sg_heap *heap, const sg_context *context, segue_speakers speakers);
void sg_console_destroy(sg_console *console, sg_heap *heap);

/* The strips are of one bus, and their sources are in `rows`, in order. What is binaural is left in its input. */
void sg_console_run(sg_console *console, sg_strip *const *strips, size_t count, sg_buses *buses);

#endif
