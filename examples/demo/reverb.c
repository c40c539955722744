#include "reverb.h"

#include <math.h>
#include <stdlib.h>

enum { LINES = 8, LONGEST = 4096, TAIL_FRAMES = 4 * RATE };

static const size_t LINE_FRAMES[LINES] = {1423, 1777, 2053, 2399, 2741, 3163, 3571, 4019};
static const size_t DIFFUSER_FRAMES[LINES] = {149, 211, 263, 337, 431, 523, 641, 757};
static const double SECONDS_TO_FALL_60_DB = 2.4;

struct hall {
    float lines[LINES][LONGEST];
    float diffusers[LINES][LONGEST];
    float feedback[LINES];
    float damped[LINES];
    struct stereo rumble;
};

/* An all-pass filter, which smears each echo into many. */
static float diffuse(float *memory, float sample) {
    float delayed = *memory;
    *memory = sample + 0.6F * delayed;
    return delayed - 0.6F * *memory;
}

static struct stereo reverberate(struct hall *hall, size_t time, struct stereo in) {
    /* The bass stays dry, or the hall would muddy it. */
    hall->rumble.left += 0.03F * (in.left - hall->rumble.left);
    hall->rumble.right += 0.03F * (in.right - hall->rumble.right);
    float sides[2] = {in.left - hall->rumble.left, in.right - hall->rumble.right};

    float sum = 0;
    for (size_t i = 0; i < LINES; i++) {
        float delayed = diffuse(&hall->diffusers[i][time % DIFFUSER_FRAMES[i]], hall->lines[i][time % LINE_FRAMES[i]]);
        hall->damped[i] += 0.7F * (hall->feedback[i] * delayed - hall->damped[i]);
        sum += hall->damped[i];
    }
    struct stereo out = {0};
    for (size_t i = 0; i < LINES; i++) {
        /* A Householder reflection mixes the lines and keeps their energy. */
        hall->lines[i][time % LINE_FRAMES[i]] = hall->damped[(i + 1) % LINES] - 2 * sum / LINES + sides[i % 2] / 2;
        out.left += hall->damped[i] * (i & 2U ? 0.5F : -0.5F);
        out.right += hall->damped[i] * (i & 4U ? 0.5F : -0.5F);
    }
    return out;
}

bool add_reverb(struct tape *tape, double amount) {
    struct hall *hall = calloc(1, sizeof *hall);
    if (hall == NULL) {
        return false;
    }
    for (size_t i = 0; i < LINES; i++) {
        double seconds = (double)(LINE_FRAMES[i] + DIFFUSER_FRAMES[i]) / RATE;
        hall->feedback[i] = (float)pow(0.001, seconds / SECONDS_TO_FALL_60_DB);
    }
    /* Passes that are not recorded leave the hall ringing as it does where the loop comes round. */
    size_t lead_in = (TAIL_FRAMES / tape->length + 1) * tape->length;
    for (size_t time = lead_in - TAIL_FRAMES; time < lead_in + tape->length; time++) {
        struct stereo *frame = &tape->frames[time % tape->length];
        struct stereo wet = reverberate(hall, time, *frame);
        if (time >= lead_in) {
            frame->left += (float)amount * wet.left;
            frame->right += (float)amount * wet.right;
        }
    }
    free(hall);
    return true;
}
