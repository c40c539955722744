/* Ten hours of a cue at an uneven tempo, through the real engine: every beat on its frame, every pass on its beat. */
#include "support/studio.h"

enum { HOURS = 10, CALL = 16384, NUMERATOR = 12751, DENOMINATOR = 100 };

/* Worked out here in one piece, which fits 64 bits for these numbers, as a check on the engine's arithmetic. */
static uint64_t beat_frame(uint64_t beat, uint32_t rate) {
    return (2 * beat * 60 * rate * DENOMINATOR + NUMERATOR) / (2 * (uint64_t)NUMERATOR);
}

static uint64_t check_beats(segue_engine *engine, const float *samples, uint64_t first_frame, uint32_t rate,
                            uint64_t beat) {
    for (segue_event event = SEGUE_INIT(segue_event); segue_poll_event(engine, &event);) {
        if (event.type == SEGUE_EVENT_BEAT) {
            assert_int_equal(event.number, beat);
            assert_int_equal(event.frame, beat_frame(beat, rate));
            assert_int_equal(event.beat, beat % 4 + 1);
            assert_int_equal(tagged_frame(samples[2 * (event.frame - first_frame)]),
                             event.frame - beat_frame(beat - beat % 4, rate));
            beat++;
        }
    }
    return beat;
}

static void play_for_hours(uint32_t rate) {
    static float samples[2 * CALL];
    const char *minutes = getenv("SEGUE_DRIFT_MINUTES");
    uint64_t frames = (minutes ? strtoull(minutes, NULL, 10) : HOURS * 60ULL) * 60 * rate;
    size_t bar = (size_t)beat_frame(4, rate);
    studio *s = studio_create((profile_spec){0});
    project_source(s->project, "cue-a-0", tagged_signal(bar, 0), bar, 2, rate);
    project_cue(s->project, "cue",
                (cue_spec){.tempo_numerator = NUMERATOR, .tempo_denominator = DENOMINATOR, .sections = 1});
    s->config.rate = rate;
    studio_open(s);
    studio_request(s, "music/cue", false);
    studio_update(s);
    uint64_t beat = 0;
    uint64_t frame = 0;
    for (; frame < frames; frame += CALL) {
        segue_render(s->engine, samples, CALL);
        segue_update(s->engine, 0);
        beat = check_beats(s->engine, samples, frame, rate, beat);
    }
    assert_true(beat_frame(beat - 1, rate) < frame && frame <= beat_frame(beat, rate));
    studio_destroy(s);
}

TEST(no_drift_at_44100) {
    play_for_hours(44100);
}

TEST(no_drift_at_48000) {
    play_for_hours(48000);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_drift_at_44100), cmocka_unit_test(no_drift_at_48000)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
