#include "dsp/dsp_private.h"

#include "base/error.h"
#include "base/numbers.h"

#include <string.h>

static sg_kernels find_kernels(const char *cpu) {
    for (size_t rank = 0; sg_vector_kernels(rank).name; rank++) {
        if (!cpu || strcmp(cpu, sg_vector_kernels(rank).name) == 0) {
            return sg_vector_kernels(rank);
        }
    }
    return !cpu || strcmp(cpu, sg_scalar_kernels.name) == 0 ? sg_scalar_kernels : (sg_kernels){0};
}

static segue_status refuse_cpu(const char *cpu, segue_error *error) {
    sg_set_message(error, "there are no \"%s\" kernels for this processor; it runs %s", cpu, sg_scalar_kernels.name);
    for (size_t rank = 0; error && sg_vector_kernels(rank).name; rank++) {
        sg_set_message(error, "%s, %s", error->message, sg_vector_kernels(rank).name);
    }
    return SEGUE_UNSUPPORTED;
}

/* Returns their size, which is all that it does for a null `dsp`. Each begins on a cache line. */
static size_t make_tables(sg_dsp *dsp) {
    const size_t line = _Alignof(sg_dsp);
    size_t bytes = 0;
    for (size_t i = 0; i < SG_POLYPHASE_TABLES; i++) {
        if (dsp) {
            dsp->polyphase[i] = sg_make_polyphase(i, (int16_t *)(void *)(dsp->tables + bytes));
        }
        bytes += sg_polyphase_bytes(i);
    }
    for (size_t i = 0; i < SG_OVERSAMPLERS; i++) {
        if (dsp) {
            dsp->oversamplers[i] = sg_make_oversampler(i, dsp->tables + bytes);
        }
        bytes += (sg_oversampler_bytes(i) + line - 1) / line * line;
    }
    return bytes;
}

segue_status sg_dsp_create(sg_heap *heap, const char *cpu, sg_dsp **dsp, segue_error *error) {
    const sg_kernels kernels = find_kernels(cpu);
    if (!kernels.name) {
        return refuse_cpu(cpu, error);
    }
    *dsp = sg_alloc(heap, 1, sizeof **dsp + make_tables(NULL));
    if (!*dsp) {
        return sg_no_memory(error);
    }
    (*dsp)->kernels = kernels;
    make_tables(*dsp);
    return SEGUE_OK;
}

const char *sg_dsp_name(const sg_dsp *dsp) {
    return dsp->kernels.name;
}

void sg_dsp_destroy(sg_heap *heap, sg_dsp *dsp) {
    sg_free(heap, dsp);
}

static void add_side(const sg_dsp *dsp, const float *from, const float *gains, float *to, sg_signal_level *level) {
    float peaks[SG_LANES];
    float energies[SG_LANES];
    dsp->kernels.add_side(from, gains, to, peaks, energies);
    for (size_t lane = 0; lane < SG_LANES; lane++) {
        level->peak = SG_MAX(level->peak, peaks[lane]);
    }
    level->energy += sg_sum_lanes(energies);
}

void sg_add_planes(const sg_dsp *dsp, const sg_planes *from, uint32_t channels, const float *gains, float gain,
                   sg_planes *to, sg_signal_level *level) {
    float steady[SG_BLOCK];
    if (!gains) {
        gain = sg_sanitize(gain);
        for (size_t i = 0; i < SG_BLOCK; i++) {
            steady[i] = gain;
        }
        gains = steady;
    }
    for (uint32_t channel = 0; channel < channels; channel++) {
        add_side(dsp, from->channels[channel], gains, to->channels[channel], level);
    }
}
