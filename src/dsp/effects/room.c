#include "dsp/effects/room.h"

#define DOUBLINGS_IN_60_DB 9.965784284662087

/* The mean time once around a loop, at sizes 0 and 1. */
#define SMALLEST_MS 22.0
#define LARGEST_MS 110.0

/* The loops are from this share of their mean to as much above it. */
#define SHORTEST 0.55

/* Where treble has half of its extra loss, and how many times faster it dies at full damping. */
#define DAMPING_HZ 6000.0
#define MOST_DAMPING 10.0

/* The longest delay of each later stage, against the mean loop. Each fills the gaps that the one before leaves. */
static const double STAGE_SPANS[SG_STAGES] = {0, 0.32, 0.12, 0.045};

/* Picks the irregular part of every delay, and the signs. In the bass a small room has too few resonances to average
 * out; of the first 150 seeds this is among those that leave it most even and widest, with the least flutter. */
static const uint64_t SEED = 35;

static uint64_t draw(uint32_t stage, uint32_t path) {
    return sg_scramble(SEED << 16 | stage << 8 | path);
}

/* The `rank`th of `count` places from 0 to 1: spread out, but with no common step, which would be heard as a pitch. */
static double place(uint32_t stage, uint32_t rank, uint32_t count) {
    return (rank + (double)(draw(stage, rank) >> 48) / 0x10000 * 0.9) / count;
}

/* A room that took longer to fill than to die away would not have its decay time, so a short decay limits the size. */
static double mean_loop(const sg_effect_setup *setup, const float *numbers) {
    double milliseconds = SMALLEST_MS * sg_exp2(numbers[SG_REVERB_SIZE] * sg_log2(LARGEST_MS / SMALLEST_MS));
    double frames = SG_MIN(milliseconds / 1000, numbers[SG_REVERB_DECAY_S] / 8.0) * setup->rate;
    return SG_MAX(frames, SG_BLOCK / SHORTEST + 1);
}

/* The first stage's echoes thin out just as the loops begin to return them, so that the sum has no bump or hole to be
 * heard as a slap or a flutter. Their density at any time is the share of loops that are longer. */
static double first_echo(double place) {
    return place < SHORTEST ? place : 2 - SHORTEST - 2 * sqrt((1 - SHORTEST) * (1 - place));
}

sg_room_delays sg_room_delays_of(const sg_effect_setup *setup, const float *numbers) {
    const double mean = mean_loop(setup, numbers);
    sg_room_delays delays;
    for (uint32_t stage = 0; stage < SG_STAGES; stage++) {
        for (uint32_t path = 0; path < SG_PATHS; path++) {
            uint32_t rank = path * (2 * stage + 1) % SG_PATHS;
            double at = rank == 0 ? 0 : place(stage, rank, SG_PATHS);
            delays.stages[stage][path] =
                stage == 0 ? sg_frames_of(setup, numbers[SG_REVERB_PREDELAY_MS]) + (uint32_t)(mean * first_echo(at))
                           : (uint32_t)(mean * STAGE_SPANS[stage] * at);
        }
    }
    for (uint32_t loop = 0; loop < SG_LOOPS; loop++) {
        double at = place(SG_STAGES, loop * 7 % SG_LOOPS, SG_LOOPS);
        delays.loops[loop] = (uint32_t)(mean * (SHORTEST + 2 * (1 - SHORTEST) * at));
    }
    return delays;
}

/* A shelf from `gain` at 0 Hz to `gain` times `treble`, made by the bilinear transform. Its corner is such that the
 * loss in decibels begins in proportion to the loop's length, so that all loops agree on each frequency's decay. */
static void tune_shelf(sg_shelves *shelves, uint32_t path, double gain, double treble_doublings, uint32_t rate) {
    double treble = sg_exp2(treble_doublings);
    double corner = treble < 0.999 ? sqrt((treble * treble - 1) * SG_LOG2_E / (2 * treble_doublings)) : 1;
    double angle = SG_PI * DAMPING_HZ * corner / rate;
    double pole = (1 - angle) / (1 + angle);
    double low = (1 - treble) * (1 - pole) / 2;
    shelves->direct[path] = sg_sanitize((float)(gain * (treble + low)));
    shelves->delayed[path] = sg_sanitize((float)(gain * low * (1 + pole)));
    shelves->pole[path] = sg_sanitize((float)pole);
}

/* Gives the stage's paths together a power gain of `level` squared, through a Hadamard matrix. */
static void tune_stage(float *gains, uint32_t stage, const uint32_t *delays, double loss, double level) {
    double decayed[SG_PATHS];
    double energy = 0;
    for (uint32_t path = 0; path < SG_PATHS; path++) {
        decayed[path] = sg_exp2(-loss * (delays[path] - delays[0]));
        energy += decayed[path] * decayed[path];
    }
    for (uint32_t path = 0; path < SG_PATHS; path++) {
        gains[path] = (float)((draw(stage, path) & 1 ? level : -level) * decayed[path] / sqrt(energy));
    }
}

/* Every delay, those of the stages too, loses what the decay takes in its time, and nothing else loses anything. So
 * each echo lies on the same exponential, by whichever way it came.
 *
 * The level is set on the way in, by the share of the energy that one pass loses. What is already ringing then keeps
 * its level when the decay changes. */
void sg_tune_room(sg_room *room, const sg_effect_setup *setup, const float *numbers) {
    const double loss = DOUBLINGS_IN_60_DB / ((double)numbers[SG_REVERB_DECAY_S] * setup->rate);
    const double damping = numbers[SG_REVERB_DAMPING] * sg_log2(MOST_DAMPING);
    const double treble_loss = loss * (sg_exp2(damping) - 1);
    double kept = 0;
    for (uint32_t loop = 0; loop < SG_LOOPS; loop++) {
        double frames = room->delays.loops[loop];
        double gain = sg_exp2(-loss * frames);
        tune_shelf(&room->shelves[loop / SG_PATHS], loop % SG_PATHS, gain, -treble_loss * frames, setup->rate);
        kept += gain * gain / SG_LOOPS;
    }
    /* Damping takes energy away; giving some back keeps both dull and bright sounds near their level. */
    const double level = sqrt(1 - kept) * sg_exp2(damping / 7);
    const sg_room_delays wanted = sg_room_delays_of(setup, numbers);
    for (uint32_t stage = 0; stage < SG_STAGES; stage++) {
        tune_stage(room->gains[stage], stage, wanted.stages[stage], loss, stage == SG_STAGES - 1 ? level : 1);
    }
    /* Otherwise the first echoes would stay bright until the loops return, and then dull at once. */
    for (uint32_t path = 0; path < SG_PATHS; path++) {
        double frames = wanted.stages[0][path] - wanted.stages[0][0];
        tune_shelf(&room->first_shelves, path, 1, -treble_loss * frames, setup->rate);
    }
}
