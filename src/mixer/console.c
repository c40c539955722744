/* Panning, sending and spreading over the harmonics are all one thing: each channel of a destination gets a weighted
 * sum of the rows. A gain that moves takes a second row, which is the first times a line from 0 to 1, weighted by how
 * far the gain moves. So a gain at rest costs one product a frame, and a sum stays in registers until it is whole. */
#include "mixer/console.h"

#include "dsp/dsp_private.h"

/* One row, with its gains at the start of the block and at its end. */
typedef struct lane {
    const float *row;
    const float *risen; /* null if they are the same */
    const sg_strip *strip;
    const sg_strip_gains *gains[2];
    const float *speakers[2];
    uint32_t unsent; /* a bit for each send that is still to be mixed */
} lane;

typedef struct matrix {
    const float *rows[2 * SG_BANK];
    float weights[SG_HARMONICS][2 * SG_BANK];
    size_t count;
    size_t channels;
} matrix;

sg_console *sg_console_create(sg_heap *heap, const sg_context *context, segue_speakers speakers) {
    sg_console *console = SG_NEW(heap, sg_console, 1);
    if (!console) {
        return NULL;
    }
    console->dsp = context->dsp;
    console->setup = (sg_strip_setup){context->rate, sg_bus_channels(speakers), SG_MAX(context->declick / SG_BLOCK, 1)};
    for (sg_cutoff_kind pass = SG_LOW_PASS; pass < SG_CUTOFF_KINDS; pass++) {
        sg_filter_batch_init(&console->filters[pass], pass, context->rate, console->setup.ramp_blocks);
    }
    for (size_t i = 0; i < SG_BLOCK; i++) {
        console->rise[i] = (float)i / SG_BLOCK;
    }
    if (sg_output_channels(speakers) == 2) {
        console->binaural = sg_binaural_create(heap, context->rate, SG_MAX_BUSES);
        if (!console->binaural) {
            sg_free(heap, console);
            return NULL;
        }
    }
    return console;
}

void sg_console_destroy(sg_console *console, sg_heap *heap) {
    if (console) {
        sg_free(heap, console->binaural);
        sg_free(heap, console);
    }
}

static void filter(sg_console *console, sg_strip *const *strips, size_t count) {
    for (sg_cutoff_kind pass = SG_LOW_PASS; pass < SG_CUTOFF_KINDS; pass++) {
        for (size_t i = 0, row = 0; i < count; row += strips[i++]->sides) {
            sg_strip *strip = strips[i];
            if (sg_butterworth_is_present(&strip->filters[pass])) {
                sg_filter_batch_add(&console->filters[pass], &strip->filters[pass], console->rows + row, strip->sides,
                                    strip->blocks);
            }
        }
        sg_filter_batch_run(&console->filters[pass], console->dsp);
    }
}

static inline void begin(matrix *sum, size_t channels) {
    sum->count = 0;
    sum->channels = channels;
}

static inline void enter_channels(matrix *sum, size_t channels, const lane *from, const float *const *gains,
                                  float first, float last) {
    const size_t at = sum->count++;
    sum->rows[at] = from->row;
    for (size_t channel = 0; channel < channels; channel++) {
        sum->weights[channel][at] = gains[0][channel] * first;
    }
    if (from->risen) {
        sum->rows[sum->count++] = from->risen;
        for (size_t channel = 0; channel < channels; channel++) {
            sum->weights[channel][at + 1] = gains[1][channel] * last - sum->weights[channel][at];
        }
    }
}

/* Stereo gets loops of a known length. */
static inline void enter(matrix *sum, const lane *from, float first, float last) {
    if (sum->channels == SG_SIDES) {
        enter_channels(sum, SG_SIDES, from, from->speakers, first, last);
    } else {
        enter_channels(sum, sum->channels, from, from->speakers, first, last);
    }
}

static void add_to(const sg_console *console, const matrix *sum, sg_planes *planes) {
    for (size_t channel = 0; channel < sum->channels; channel++) {
        if (channel != SG_LFE) {
            console->dsp->kernels.add_weighted(sum->rows, sum->weights[channel], sum->count, SG_BLOCK,
                                               planes->channels[channel]);
        }
    }
}

static void mix_to_speakers(const sg_console *console, const lane *lanes, size_t count, sg_buses *buses) {
    matrix sum;
    begin(&sum, console->setup.channels);
    for (const lane *each = lanes; each < lanes + count; each++) {
        if (each->gains[0]->binaural < 1 || each->gains[1]->binaural < 1) {
            enter(&sum, each, 1 - each->gains[0]->binaural, 1 - each->gains[1]->binaural);
        }
    }
    if (sum.count > 0) {
        add_to(console, &sum, sg_bus_planes(buses, lanes->strip->bus));
    }
}

static void mix_to_harmonics(const sg_console *console, const lane *lanes, size_t count) {
    matrix sum;
    begin(&sum, SG_HARMONICS);
    for (const lane *each = lanes; each < lanes + count; each++) {
        if (each->gains[0]->binaural == 0 && each->gains[1]->binaural == 0) {
            continue;
        }
        float harmonics[2][SG_HARMONICS];
        for (size_t end = 0; end < (each->risen ? 2 : 1); end++) {
            const sg_heading *direction = &each->gains[end]->direction;
            sg_harmonics(direction->right, direction->up, direction->ahead, harmonics[end]);
        }
        enter_channels(&sum, SG_HARMONICS, each, (const float *[]){harmonics[0], harmonics[1]},
                       each->gains[0]->binaural, each->gains[1]->binaural);
    }
    for (size_t harmonic = 0; sum.count > 0 && harmonic < SG_HARMONICS; harmonic++) {
        console->dsp->kernels.add_weighted(sum.rows, sum.weights[harmonic], sum.count, SG_BLOCK,
                                           sg_binaural_input(console->binaural, harmonic));
    }
}

static void mix_send(const sg_console *console, lane *lanes, size_t count, uint32_t bus, sg_buses *buses) {
    matrix sum;
    begin(&sum, console->setup.channels);
    for (lane *each = lanes; each < lanes + count; each++) {
        for (uint32_t i = 0; each->unsent >> i; i++) {
            if (each->unsent >> i & 1 && each->strip->send_buses[i] == bus) {
                enter(&sum, each, each->gains[0]->sends[i], each->gains[1]->sends[i]);
                each->unsent &= ~(1U << i);
                break;
            }
        }
    }
    add_to(console, &sum, sg_send_planes(buses, lanes->strip->bus, bus));
}

static void mix_sends(const sg_console *console, lane *lanes, size_t count, sg_buses *buses) {
    for (size_t at = 0; at < count; at++) {
        for (uint32_t i = 0; lanes[at].unsent >> i; i++) {
            if (lanes[at].unsent >> i & 1) {
                mix_send(console, lanes + at, count - at, lanes[at].strip->send_buses[i], buses);
            }
        }
    }
}

static const float *make_risen(sg_console *console, size_t row) {
    console->dsp->kernels.multiply_blocks(console->rows[row], console->rise, console->risen[row]);
    return console->risen[row];
}

static inline lane lane_of(sg_console *console, size_t row, const sg_strip *strip, uint32_t side,
                           const sg_strip_gains *next) {
    static const float sides[SG_SIDES][SG_MAX_CHANNELS] = {{1, 0}, {0, 1}};
    const bool mono = strip->sides == 1;
    return (lane){.row = console->rows[row],
                  .risen = strip->blocks ? make_risen(console, row) : NULL,
                  .strip = strip,
                  .gains = {&strip->gains, next},
                  .speakers = {mono ? strip->gains.speakers : sides[side], mono ? next->speakers : sides[side]},
                  .unsent = strip->sending};
}

void sg_console_run(sg_console *console, sg_strip *const *strips, size_t count, sg_buses *buses) {
    sg_strip_gains next[SG_BANK];
    lane lanes[SG_BANK];
    size_t rows = 0;
    filter(console, strips, count);
    for (size_t i = 0; i < count; i++) {
        const sg_strip *strip = strips[i];
        if (strip->blocks) {
            next[i] = sg_strip_next_gains(strip, &console->setup);
        }
        for (uint32_t side = 0; side < strip->sides; side++, rows++) {
            lanes[rows] = lane_of(console, rows, strip, side, strip->blocks ? &next[i] : &strip->gains);
        }
    }
    mix_to_speakers(console, lanes, rows, buses);
    mix_to_harmonics(console, lanes, rows);
    mix_sends(console, lanes, rows, buses);
    for (size_t i = 0; i < count; i++) {
        if (strips[i]->blocks) {
            sg_strip_arrive(strips[i], &console->setup, &next[i]);
        }
    }
}
