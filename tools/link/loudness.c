#include "link/loudness.h"

#include "link/history.h"

#include <math.h>

enum { MOMENT_REPORTS = 4, GATE_LUFS = -70, RELATIVE_GATE = -10, LEVELS_A_DECIBEL = 10 };

static double lufs_of(link_sum sum) {
    return sum.seconds > 0 && sum.energy > 0 ? 10 * log10(sum.energy / sum.seconds) - 0.691 : -(double)INFINITY;
}

/* What the latest reports have added, as far as there are so many. */
static link_sum gained_in(const link_loudness *meter, guint reports) {
    guint last = MAX(meter->count, 1) - 1;
    link_sum from = meter->sums[(last - MIN(reports, last)) % G_N_ELEMENTS(meter->sums)];
    link_sum to = meter->sums[last % G_N_ELEMENTS(meter->sums)];
    return (link_sum){to.seconds - from.seconds, to.energy - from.energy};
}

static size_t level_of(double lufs) {
    return (size_t)CLAMP((lufs - GATE_LUFS) * LEVELS_A_DECIBEL, 0, LINK_LOUDNESS_LEVELS - 1);
}

void link_loudness_add(link_loudness *meter, const json_t *report) {
    const json_t *sums = json_object_get(report, "loudness");
    if (!sums) {
        return;
    }
    meter->sums[meter->count++ % G_N_ELEMENTS(meter->sums)] =
        (link_sum){link_number(sums, 0), link_number(sums, 1) / 1e6};
    meter->peak = fmax(meter->peak, link_root_peak(report));
    link_sum moment = gained_in(meter, MOMENT_REPORTS);
    if (meter->count > MOMENT_REPORTS && lufs_of(moment) > GATE_LUFS) {
        link_sum *level = &meter->levels[level_of(lufs_of(moment))];
        *level = (link_sum){level->seconds + moment.seconds, level->energy + moment.energy};
    }
}

double link_loudness_recent(const link_loudness *meter) {
    return lufs_of(gained_in(meter, LINK_RECENT_REPORTS));
}

static double lufs_above(const link_loudness *meter, double gate) {
    link_sum sum = {0, 0};
    for (size_t i = level_of(gate); i < LINK_LOUDNESS_LEVELS; i++) {
        sum = (link_sum){sum.seconds + meter->levels[i].seconds, sum.energy + meter->levels[i].energy};
    }
    return lufs_of(sum);
}

double link_loudness_overall(const link_loudness *meter) {
    return lufs_above(meter, lufs_above(meter, GATE_LUFS) + RELATIVE_GATE);
}
