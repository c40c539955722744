/* What the figures are to be, and whether they are. */
#include "figures.h"
#include "table.h"

#include <math.h>

typedef struct target {
    const char *what;
    bool at_least;
    double bound;
    double measured;
    const char *unit;
} target;

static void append_targets(GString *rows, const target *targets, size_t count) {
    for (const target *each = targets; each < targets + count; each++) {
        bool met = each->at_least ? each->measured >= each->bound : each->measured <= each->bound;
        g_string_append_printf(rows, "%s\tat %s %g%s\t%.*f%s\t%s\n", each->what, each->at_least ? "least" : "most",
                               each->bound, each->unit, each->measured > 0 && each->measured < 3 ? 2 : 1,
                               each->measured, each->unit, met ? "met" : "**missed**");
    }
}

static double against_faudio(const figures *results, workload kind) {
    return results->speed[kind][USUAL][FAUDIO] / results->speed[kind][USUAL][SEGUE];
}

static void append_workloads(GString *rows, const figures *results) {
    const double *cost = results->voice_cost;
    const double *reverbs = results->reverb_speed;
    const quality *usual = &results->quality[SEGUE];
    const quality *fast = &results->fast_quality;
    double worst_growth =
        fmax(chore_growth(results, LOADING), fmax(chore_growth(results, VALIDATING), chore_growth(results, PACKING)));
    const target targets[] = {
        {"W4: speed against FAudio", true, 1.75, against_faudio(results, W4), "x"},
        {"W4: memory for a sample", false, 2.5, results->memory[W4][USUAL][SEGUE], " bytes"},
        {"W4: a voice among 2,048 against one among 256", false, 1.3, results->crowd_growth, "x"},
        {"W1: speed against FAudio", true, 5, against_faudio(results, W1), "x"},
        {"W2, with `load: fast`: the same", true, 3, against_faudio(results, W2), "x"},
        {"W3, with `load: fast`: the same", true, 3, against_faudio(results, W3), "x"},
        {"W5: speed against the faster peer", true, 2.5,
         fmin(results->filtered[FAUDIO].nanoseconds, results->filtered[OPENAL_LINEAR].nanoseconds) /
             results->filtered[SEGUE].nanoseconds,
         "x"},
        {"W6: a reverb's speed against the faster peer's", true, 3,
         fmin(reverbs[FAUDIO], reverbs[OPENAL_LINEAR]) / reverbs[SEGUE], "x"},
        {"W7: speed against OpenAL Soft's HRTF", true, 4,
         results->binaural[OPENAL_LINEAR].nanoseconds / results->binaural[SEGUE].nanoseconds, "x"},
        {"W8: cost against W4", false, 1.3, against_uncurved(results, STEPPING), "x"},
        {"a still virtual voice against a W4 voice", false, 10, 100 * cost[STILL] / cost[MIXED], "%"},
        {"a moving virtual voice against a W4 voice", false, 10, 100 * cost[MOVING] / cost[MIXED], "%"},
        {"the same in range, and outranked", false, 10, 100 * cost[OUTRANKED] / cost[MIXED], "%"},
        {"the slowest block, against its duration", false, 25, 100 * results->burst_seconds * RATE / 128, "%"},
        {"SNR of a pitched voice", true, 84, fmin(usual->worst_snr, fast->worst_snr), " dB"},
        {"alias of a pitched voice", false, -84, fmax(usual->alias, fast->alias), " dB"},
        {"memory of a stream", false, 1, results->stream_bytes / (1 << 20), " MiB"},
        {"time for ten times the resources", false, 12, worst_growth, "x"},
    };
    append_targets(rows, targets, G_N_ELEMENTS(targets));
}

static void append_game(GString *rows, const figures *results) {
    const game_load *sounds = &results->game_loads[GAME_SOUNDS];
    const game_load *ambience = &results->game_loads[GAME_AMBIENCE];
    const target targets[] = {
        {"a race, flat out: of one core", false, 2, 100 * results->race[SEGUE].share, "%"},
        {"a race: memory", false, 48, results->race[SEGUE].bytes / (1 << 20), " MiB"},
        {"memory of a game's sounds", false, 32, sounds->bytes / (1 << 20), " MiB"},
        {"memory of an ambience", false, 2, ambience->bytes / (1 << 20), " MiB"},
        {"loading either, against libvorbis", false, 1.5,
         fmax(sounds->seconds / sounds->codec_seconds, ambience->seconds / ambience->codec_seconds), "x"},
    };
    append_targets(rows, targets, G_N_ELEMENTS(targets));
}

void report_targets(const figures *results, GString *out) {
    g_autoptr(GString) rows = g_string_new("measure\ttarget\tmeasured\tresult\n");
    append_workloads(rows, results);
    if (results->race[SEGUE].share > 0) {
        append_game(rows, results);
    }
    append_table(out, rows->str);
}
