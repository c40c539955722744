/* Everything that is measured, and the functions that measure and present it. */
#ifndef BENCH_FIGURES_H
#define BENCH_FIGURES_H

#include "contestant.h"

#include <glib.h>

enum { FEW, USUAL, MANY, CROWDS };
static const size_t CROWD_VOICES[CROWDS] = {32, 256, 2048};

enum { TONES = 4 };
static const double TONE_HERTZ[TONES] = {1000, 5000, 10000, 15000};

/* A voice of W4, and four kinds of virtual voice. */
enum { MIXED, STILL, MOVING, OUTRANKED, CONTENDING, VOICE_KINDS };

/* W4, and W8 with three kinds of parameter. */
enum { UNCURVED, RESTING, STEPPING, GLIDING, CURVE_KINDS };

enum { BURST = 200, STEMS = 16 };

enum { SMALL, LARGE, CATALOGS };
static const size_t CATALOG_RESOURCES[CATALOGS] = {1000, 10000};

enum { LOADING, VALIDATING, PACKING, CHORES };

enum { WAV, VORBIS, FORMATS };
enum { LOADS = 4 };
static const char *const LOAD_NAMES[LOADS] = {"auto", "decoded", "streamed", "fast"};

typedef struct sound_cost {
    double loading;     /* nanoseconds for each sample */
    double bytes;       /* for each sample, at the peak of loading */
    double playing;     /* nanoseconds for each voice and frame */
    double voice_bytes; /* that a playing voice adds */
} sound_cost;

enum { CHEAPEST_MIXERS = OPENAL_LINEAR + 1 };

typedef struct mix_cost {
    double nanoseconds; /* for each frame; 0 for a mixer that cannot play it */
    double bytes;
} mix_cost;

enum { GAME_SOUNDS, GAME_AMBIENCE, GAME_LOADS };

typedef struct game_load {
    size_t sounds;
    double pcm_bytes; /* at 16 bits */
    double bytes;     /* by which the engine's peak grows */
    double seconds;
    double codec_seconds;
} game_load;

typedef struct race_cost {
    double share; /* of one core, as is the next */
    double paced_share;
    double bytes;
} race_cost;

/* Decibels. */
typedef struct quality {
    double snr[TONES];
    double worst_snr;
    double alias;
} quality;

typedef struct figures {
    int rounds;
    const char *cpu;
    double speed[WORKLOADS][CROWDS][CONTESTANTS];  /* nanoseconds for each voice and frame */
    double memory[WORKLOADS][CROWDS][CONTESTANTS]; /* bytes for each sample of the clips */
    double crowd_growth;                           /* of a W4 voice, from the usual crowd to the largest */
    quality quality[CONTESTANTS];
    quality fast_quality;
    double reverb_speed[CONTESTANTS]; /* nanoseconds for each frame */
    double reverb_bytes[CONTESTANTS];
    mix_cost filtered[CHEAPEST_MIXERS]; /* W5 */
    mix_cost binaural[CHEAPEST_MIXERS]; /* W7 */
    mix_cost curved[CURVE_KINDS];       /* W8 */
    double voice_cost[VOICE_KINDS];     /* nanoseconds for each voice and frame */
    double play_seconds;
    double burst_seconds; /* the slowest block */
    double voice_bytes;
    double engine_seconds; /* to open an empty folder */
    double engine_bytes;
    sound_cost sounds[FORMATS][LOADS];
    double cue_share; /* of one core */
    double stream_bytes;
    double chore_seconds[CHORES][CATALOGS];
    game_load game_loads[GAME_LOADS];
    race_cost race[CONTESTANTS];
    double race_overhead; /* the share of a core that the script and its waiting take with no mixer */
} figures;

static inline double against_uncurved(const figures *results, int kind) {
    return results->curved[kind].nanoseconds / results->curved[UNCURVED].nanoseconds;
}

static inline double chore_growth(const figures *results, int chore) {
    return results->chore_seconds[chore][LARGE] / results->chore_seconds[chore][SMALL];
}

/* Two races meet the machine in different states, so scenes that are compared take turns, in rounds of as many voices
 * times frames. `best` gets each one's nanoseconds for a voice and frame. */
void time_in_turns(player *players, size_t count, int rounds, double *best);

void measure_speed(figures *results);
void measure_reverb(figures *results);
void measure_space(figures *results);
void measure_curves(figures *results);
void measure_quality(figures *results);
void measure_voice_costs(figures *results);
void measure_burst(figures *results);
void measure_sounds(figures *results);
void measure_streams(figures *results);
void measure_loading(figures *results);
void measure_fit(figures *results);
void measure_race(figures *results);

/* Each appends Markdown. */
void report_setting(const figures *results, GString *out);
void report_speed(const figures *results, GString *out);
void report_reverb(const figures *results, GString *out);
void report_space(const figures *results, GString *out);
void report_curves(const figures *results, GString *out);
void report_quality(const figures *results, GString *out);
void report_voice_costs(const figures *results, GString *out);
void report_sounds(const figures *results, GString *out);
void report_streams(const figures *results, GString *out);
void report_loading(const figures *results, GString *out);
void report_fit(const figures *results, GString *out);
void report_race(const figures *results, GString *out);
void report_targets(const figures *results, GString *out);

/* Speed, memory and sound, as SVG. */
char *draw_chart(const figures *results);

/* Measures the reverbs of Segue and OpenAL Soft, and plots them as SVG. */
char *draw_reverbs(void);

#endif
