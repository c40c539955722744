#include "synth.h"

#include <math.h>

enum { TABLE = 2048, MAX_HARMONICS = 64, CONTROL_FRAMES = 32 };

static const double PI = 3.14159265358979323846;
static const double HIGHEST_HERTZ = 18000;
static const double DECAYS_TO_SILENCE = 8; /* time constants: 70 dB */

double next_random(uint32_t *seed) {
    *seed = *seed * 1664525U + 1013904223U;
    return *seed / 2147483648.0 - 1;
}

static size_t to_frames(double seconds) {
    return (size_t)(seconds * RATE);
}

/* Rises smoothly from 0 to 1 as `x` does. */
static double ease(double x) {
    return x >= 1 ? 1 : x * x * (3 - 2 * x);
}

static struct stereo place(double level, double pan) {
    pan = fmax(-1, fmin(1, pan));
    return (struct stereo){(float)(level * sqrt((1 - pan) / 2)), (float)(level * sqrt((1 + pan) / 2))};
}

static void add(struct tape *tape, size_t frame, struct stereo gains, double sample) {
    struct stereo *to = &tape->frames[frame % tape->length];
    to->left += gains.left * (float)sample;
    to->right += gains.right * (float)sample;
}

/* A state-variable filter, which stays stable however fast its frequency moves. */
struct filter {
    double gain, scale, band_state, low_state;
    double band, low;
};

static void tune(struct filter *filter, double hertz, double resonance) {
    filter->gain = tan(PI * fmin(hertz, HIGHEST_HERTZ) / RATE);
    filter->scale = 1 / (1 + filter->gain * (filter->gain + 1 / resonance));
}

static void feed(struct filter *filter, double sample) {
    filter->band = filter->scale * (filter->band_state + filter->gain * (sample - filter->low_state));
    filter->low = filter->low_state + filter->gain * filter->band;
    filter->band_state = 2 * filter->band - filter->band_state;
    filter->low_state = 2 * filter->low - filter->low_state;
}

/* One period, with only the harmonics that fit below HIGHEST_HERTZ at this pitch. */
static void fill_table(double table[TABLE + 1], double hertz, double slope) {
    double sine[TABLE];
    for (int i = 0; i < TABLE; i++) {
        sine[i] = sin(2 * PI * i / TABLE);
        table[i] = 0;
    }
    for (int harmonic = 1; harmonic <= MAX_HARMONICS && harmonic * hertz < HIGHEST_HERTZ; harmonic++) {
        double level = pow(harmonic, -slope);
        for (int i = 0; i < TABLE; i++) {
            table[i] += level * sine[i * harmonic % TABLE];
        }
    }
    table[TABLE] = table[0];
}

/* `side` is the oscillator's place in the ensemble, -1 to 1, in both pitch and space. */
static void record_oscillator(struct tape *tape, const struct tone *tone, const struct note *note, const double *table,
                              double side, uint32_t *seed) {
    struct stereo gains = place(note->level / sqrt(tone->oscillators), note->pan + 0.8 * side);
    size_t length = note->length + to_frames(tone->release);
    double phase = tone->oscillators > 1 ? (next_random(seed) + 1) / 2 * TABLE : 0;
    double vibrato_hertz = 5.1 + 0.5 * next_random(seed);
    double step = 0;
    struct filter filter = {0};
    for (size_t i = 0; i < length; i++) {
        double time = (double)i / RATE;
        if (i % CONTROL_FRAMES == 0) {
            double vibrato = tone->vibrato * ease(time / 0.6) * sin(2 * PI * vibrato_hertz * time);
            step = note->hertz * exp2((side * tone->detune + vibrato) / 12) * TABLE / RATE;
            tune(&filter, tone->cutoff + tone->bite * ease(time / tone->attack) * exp(-time / tone->settle), 0.9);
        }
        int index = (int)phase;
        double sample = table[index] + (table[index + 1] - table[index]) * (phase - index);
        feed(&filter, sample + tone->breath * next_random(seed));
        double fade = ease((double)(length - i) / RATE / tone->release);
        add(tape, note->start + i, gains, filter.low * ease(time / tone->attack) * fade * fade);
        phase += phase + step < TABLE ? step : step - TABLE;
    }
}

static void record_tone(struct tape *tape, const struct tone *tone, const struct note *note, uint32_t *seed) {
    double table[TABLE + 1];
    fill_table(table, note->hertz, tone->slope);
    for (int i = 0; i < tone->oscillators; i++) {
        double side = tone->oscillators > 1 ? 2.0 * i / (tone->oscillators - 1) - 1 : 0;
        record_oscillator(tape, tone, note, table, side, seed);
    }
}

static void record_mode(struct tape *tape, const struct instrument *instrument, const struct mode *mode,
                        const struct note *note) {
    struct stereo gains = place(note->level, note->pan);
    double step = 2 * PI * note->hertz * mode->ratio / RATE;
    double level = mode->level;
    double level_kept = exp(-1 / (mode->decay * RATE));
    double bend = instrument->bend;
    double bend_kept = bend != 0 ? exp(-1 / (instrument->bend_time * RATE)) : 0;
    double phase = 0;
    for (size_t i = 0; i < to_frames(mode->decay * DECAYS_TO_SILENCE); i++) {
        add(tape, note->start + i, gains, level * ease((double)i / 64) * sinf((float)phase));
        phase += step * (1 + bend) - (phase > PI ? 2 * PI : 0);
        level *= level_kept;
        bend *= bend_kept;
    }
}

static void record_hiss(struct tape *tape, const struct hiss *hiss, const struct note *note, double side,
                        uint32_t *seed) {
    struct stereo gains = place(note->level * hiss->level, note->pan + side);
    struct filter filter = {0};
    tune(&filter, hiss->hertz, hiss->resonance);
    for (size_t i = 0; i < to_frames(hiss->attack + hiss->decay * DECAYS_TO_SILENCE); i++) {
        double time = (double)i / RATE;
        double envelope = time < hiss->attack ? ease(time / hiss->attack) : exp((hiss->attack - time) / hiss->decay);
        feed(&filter, next_random(seed));
        add(tape, note->start + i, gains, filter.band * envelope);
    }
}

void record_note(struct tape *tape, const struct instrument *instrument, const struct note *note) {
    uint32_t seed = note->seed;
    if (instrument->tone.oscillators > 0) {
        record_tone(tape, &instrument->tone, note, &seed);
    }
    for (const struct mode *mode = instrument->modes; mode < instrument->modes + MAX_MODES && mode->level > 0; mode++) {
        if (note->hertz * mode->ratio * (1 + fmax(instrument->bend, 0)) < HIGHEST_HERTZ) {
            record_mode(tape, instrument, mode, note);
        }
    }
    if (instrument->hiss.level > 0) {
        record_hiss(tape, &instrument->hiss, note, -0.5, &seed);
        record_hiss(tape, &instrument->hiss, note, 0.5, &seed);
    }
}
