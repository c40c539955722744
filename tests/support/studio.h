/* An engine on a project, driven as a game drives it, with all that it renders and reports kept for a test to read. */
#ifndef TESTS_SUPPORT_STUDIO_H
#define TESTS_SUPPORT_STUDIO_H

#include "segue/segue.h"
#include "support/project.h"
#include "support/signals.h"
#include "support/speaker.h"
#include "support/test.h"

/* At 48 kHz: a second, a tick, and the time by which a ramp that a call began is over. */
enum { SECOND = 48000, TICK = 800, SETTLED = 128 + 480 };

typedef struct studio {
    project *project;
    segue_config config; /* offline, at 60 ticks a second, logging to `log`; change it before studio_open */
    segue_engine *engine;
    float *samples;
    size_t frames;
    size_t capacity;
    segue_event *events;
    size_t event_count;
    sg_text log;
    speaker speaker;
} studio;

studio *studio_create(profile_spec profile);

/* Before opening: real worker threads, and a render thread that stays up to a tick ahead of the test, so that it runs
 * during the test's calls. It keeps up to `most_frames` frames; with 0 it keeps none, and can run for ever. */
void studio_use_threads(studio *s, size_t most_frames);

/* Opens the engine, and with studio_open loads everything too. */
void studio_open_empty(studio *s);
void studio_open(studio *s);

/* Closes the engine, checks that it left no file open, and frees the rest. */
void studio_destroy(studio *s);

/* Takes the engine's events into `events`; studio_update does so after updating. */
void studio_keep_events(studio *s);
segue_status studio_update(studio *s);

/* Updates, then renders up to a frame with an update after each tick. */
void studio_run(studio *s, size_t until);

/* For loops that wait on threads: fails the test four minutes after `began_at`, a time from sg_now. */
void assert_patience(uint64_t began_at, const char *waiting_for);

/* The `nth` event of a type, from 0, which must exist. */
const segue_event *studio_event(const studio *s, segue_event_type type, size_t nth);
size_t studio_count(const studio *s, segue_event_type type);

segue_stats studio_stats(const studio *s);
segue_music_info studio_music(const studio *s);

/* Plays a sound that must be admitted. */
segue_voice studio_play(studio *s, const char *id, segue_play_options options);

/* Asks for music, which must be in the catalog. */
segue_music studio_request(studio *s, const char *id, bool force);

static inline float studio_left(const studio *s, size_t frame) {
    return s->samples[2 * frame];
}

static inline float studio_right(const studio *s, size_t frame) {
    return s->samples[2 * frame + 1];
}

/* Every frame of [begin, end) has these levels. */
void assert_levels(const studio *s, size_t begin, size_t end, float left, float right);

/* Play options that differ from the defaults in the given fields, none of which is gain or rate. */
#define OPTIONS(...) ((segue_play_options){.size = sizeof(segue_play_options), .gain = 1, .rate = 1, __VA_ARGS__})

/* A segue_text_fn that appends to an sg_text. */
void keep_text(void *user, const char *text, size_t length);

#endif
