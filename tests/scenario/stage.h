/* The content that the tests of `render`, `play` and the device perform, and ways to read what came out.
 *
 *   sound/noise  a one-shot of NOISE_FRAMES frames     music/track  a track of TRACK_FRAMES, tagged TRACK_TAG
 *   sound/hum    a loop of HUM_FRAMES, tagged HUM_TAG  music/cue    120 beats a minute; states calm and fight
 *   sound/broken its audio is no audio                 music/broken likewise
 *   tracks/main  number 0 is the file THEME.WAV
 */
#ifndef TESTS_SCENARIO_STAGE_H
#define TESTS_SCENARIO_STAGE_H

#include "cli/run.h"

enum { RATE = 48000, NOISE_FRAMES = 5000, HUM_FRAMES = 8 * RATE, TRACK_FRAMES = 3 * RATE, BAR = 2 * RATE };

#define HUM_TAG 0.0625F
#define TRACK_TAG 0.125F

/* A cmocka test in a scratch folder that holds that content, in "content". */
#define staged_test(name) cmocka_unit_test_setup_teardown(name, enter_stage, leave_scratch)
int enter_stage(void **state);

typedef struct stereo_audio {
    float *samples;
    size_t frames;
} stereo_audio;

static inline void stereo_audio_clear(stereo_audio *audio) {
    g_free(audio->samples);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(stereo_audio, stereo_audio_clear)

/* The samples of a WAV file that `segue render` wrote. */
stereo_audio read_rendered(const char *path);

/* Writes the file "walk" and renders it to "out.wav", "out.jsonl" and "out.json". */
stereo_audio render_scenario(const char *text);

void assert_same_frames(const float *actual, const float *expected, size_t frames);

/* One field of each event of a kind in a trace file, with spaces between them. Free it with g_free. */
char *traced(const char *path, const char *event, const char *field);

#define assert_traced(event, field, expected)                                                                          \
    do {                                                                                                               \
        g_autofree char *values = traced("out.jsonl", event, field);                                                   \
        assert_string_equal(values, expected);                                                                         \
    } while (0)

#endif
