/* Turns one note into samples. Nothing here makes a frequency above half the sample rate. */
#ifndef DEMO_SYNTH_H
#define DEMO_SYNTH_H

#include <stddef.h>
#include <stdint.h>

enum { RATE = 48000, MAX_MODES = 7 };

struct stereo {
    float left, right;
};

/* A loop of tape: what is recorded past its end lands on its start, which folds every tail into the loop. */
struct tape {
    struct stereo *frames;
    size_t length;
};

/* Detuned oscillators through a low-pass filter: pads, strings, brass, bass and flute. Times are seconds. */
struct tone {
    int oscillators;
    double slope;   /* harmonic n has the amplitude n^-slope, so 1 is a sawtooth */
    double detune;  /* semitones to either side */
    double vibrato; /* semitones */
    double breath;  /* noise, beside the oscillators */
    double attack, release;
    double cutoff;       /* hertz */
    double bite, settle; /* the cutoff starts `bite` hertz higher, and falls back with this time constant */
};

/* One resonance of something struck or plucked. */
struct mode {
    double ratio, level, decay;
};

/* Band-passed noise: a snare's wires, a cymbal, a beater's click. */
struct hiss {
    double level, hertz, resonance, attack, decay;
};

/* The sum of whichever of the three it has. */
struct instrument {
    struct tone tone;
    struct mode modes[MAX_MODES];
    double bend, bend_time; /* the modes start this share above their pitch, as a drum's skin does */
    struct hiss hiss;
};

struct note {
    size_t start, length; /* frames */
    double hertz, level;
    double pan; /* -1 to 1 */
    uint32_t seed;
};

/* Adds the note, with all of its tail, to the tape. */
void record_note(struct tape *tape, const struct instrument *instrument, const struct note *note);

/* The next of a fixed sequence of numbers from -1 to 1. */
double next_random(uint32_t *seed);

#endif
