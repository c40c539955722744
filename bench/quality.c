#include "figures.h"

#include "support/tones.h"

#include <math.h>

enum { FRAMES = 19200, SETTLED = 3840, ALIASING_HERTZ = 18000, FLOOR_DB = -100 };

static float *play_tone(const contestant *who, double hertz, float rate) {
    scene *stage = scene_of_tone(hertz, rate);
    player self = player_open(who, stage);
    float *left = g_new(float, FRAMES);
    player_run(&self, FRAMES, left);
    who->close(self.mixer);
    scene_free(stage);
    return left;
}

/* The rates are multiples of 1/4096, which every contestant holds exactly, so that a rounded pitch is not counted as
 * noise. A tone that would come out above 16 kHz is left out. */
static double worst_snr(const contestant *who, double hertz) {
    static const float RATES[] = {2997.0F / 4096, 3763.0F / 4096, 5611.0F / 4096};
    double worst = INFINITY;
    for (size_t i = 0; i < G_N_ELEMENTS(RATES) && hertz * RATES[i] < 16000; i++) {
        g_autofree float *left = play_tone(who, hertz, RATES[i]);
        worst = fmin(worst, -fit_tone(left, SETTLED, FRAMES, hertz * RATES[i] / RATE).residue_db);
    }
    return worst;
}

static double alias_level(const contestant *who) {
    g_autofree float *passed = play_tone(who, TONE_HERTZ[0], 1.7F);
    g_autofree float *folded = play_tone(who, ALIASING_HERTZ, 1.7F);
    return fmax(level_db(folded, SETTLED, FRAMES) - level_db(passed, SETTLED, FRAMES), FLOOR_DB);
}

void measure_quality(figures *results) {
    for (int who = 0; who < CONTESTANTS; who++) {
        quality *found = &results->quality[who];
        found->worst_snr = INFINITY;
        for (int i = 0; i < TONES; i++) {
            found->snr[i] = worst_snr(contestants[who], TONE_HERTZ[i]);
            found->worst_snr = fmin(found->worst_snr, found->snr[i]);
        }
        found->alias = alias_level(contestants[who]);
    }
}
