#include "support/studio.h"

#include "base/numbers.h"

void keep_text(void *user, const char *text, size_t length) {
    sg_text_append(user, text, length);
}

static void keep_line(void *user, segue_log_level level, const char *channel, const char *line) {
    (void)level;
    (void)channel;
    sg_text_print(user, "%s\n", line);
}

studio *studio_create(profile_spec profile) {
    studio *s = must_allocate(sizeof *s);
    s->project = project_create(profile);
    s->log.heap = &s->project->heap;
    sg_text_append(&s->log, "", 0);
    s->config = segue_default_config();
    s->config.files = &s->project->folder->files;
    s->config.work = SEGUE_WORK_OFFLINE;
    s->config.tick_rate = 60;
    s->config.log_to_stderr = false;
    s->config.log = keep_line;
    s->config.log_user = &s->log;
    return s;
}

void studio_use_threads(studio *s, size_t most_frames) {
    s->capacity = most_frames;
    s->samples = most_frames ? must_allocate(most_frames * sizeof(float[2])) : NULL;
    speaker_init(&s->speaker, s->samples);
    s->config.work = SEGUE_WORK_THREADS;
    s->config.output = &s->speaker.output;
}

void studio_open_empty(studio *s) {
    segue_error error = SEGUE_INIT(segue_error);
    assert_that(segue_open(&s->config, &s->engine, &error) == SEGUE_OK, "%s", error.message);
}

void studio_open(studio *s) {
    studio_open_empty(s);
    assert_that(segue_load_all(s->engine) == SEGUE_OK, "%s", segue_last_error(s->engine));
}

void studio_destroy(studio *s) {
    segue_close(s->engine);
    assert_int_equal(atomic_load(&s->project->folder->open_count), 0);
    sg_text_free(&s->log);
    project_destroy(s->project);
    free(s->samples);
    free(s->events);
    free(s);
}

static void *must_resize(void *memory, size_t bytes) {
    void *resized = realloc(memory, bytes);
    assert_that(resized, "no memory");
    return resized;
}

void studio_keep_events(studio *s) {
    for (segue_event event = SEGUE_INIT(segue_event); segue_poll_event(s->engine, &event);) {
        if ((s->event_count & (s->event_count - 1)) == 0) { /* full at each power of two */
            s->events = must_resize(s->events, (2 * s->event_count + 1) * sizeof event);
        }
        s->events[s->event_count++] = event;
    }
}

segue_status studio_update(studio *s) {
    segue_status status = segue_update(s->engine, s->frames * s->config.tick_rate / s->config.rate);
    studio_keep_events(s);
    return status;
}

void assert_patience(uint64_t began_at, const char *waiting_for) {
    assert_that(sg_now() - began_at < 240000000000U, "gave up waiting for %s", waiting_for);
}

static void render_on_thread(studio *s, size_t frames) {
    size_t until = s->frames + frames;
    assert_that(!s->samples || until + TICK <= s->capacity, "the run is longer than its %zu frames", s->capacity);
    speaker_allow(&s->speaker, until);
    for (uint64_t began_at = sg_now(); atomic_load(&s->speaker.frames) < until; sg_nap()) {
        assert_patience(began_at, "the render thread");
    }
    speaker_allow(&s->speaker, until + TICK / 2);
}

static void render_here(studio *s, size_t frames) {
    if (s->frames + frames > s->capacity) {
        s->capacity = 2 * (s->frames + frames);
        s->samples = must_resize(s->samples, s->capacity * sizeof(float[2]));
    }
    segue_render(s->engine, s->samples + 2 * s->frames, frames);
}

void studio_run(studio *s, size_t until) {
    assert_ok(studio_update(s));
    while (s->frames < until) {
        size_t frames = SG_MIN(until - s->frames, TICK - s->frames % TICK);
        (s->config.output ? render_on_thread : render_here)(s, frames);
        s->frames += frames;
        assert_ok(studio_update(s));
    }
}

const segue_event *studio_event(const studio *s, segue_event_type type, size_t nth) {
    size_t index = 0;
    for (size_t seen = 0; index < s->event_count && (s->events[index].type != type || seen++ < nth);) {
        index++;
    }
    assert_that(index < s->event_count, "there is no event %zu of type %d", nth, (int)type);
    return &s->events[index];
}

size_t studio_count(const studio *s, segue_event_type type) {
    size_t count = 0;
    for (size_t i = 0; i < s->event_count; i++) {
        count += s->events[i].type == type;
    }
    return count;
}

segue_stats studio_stats(const studio *s) {
    segue_stats stats = SEGUE_INIT(segue_stats);
    assert_ok(segue_get_stats(s->engine, &stats));
    return stats;
}

segue_music_info studio_music(const studio *s) {
    segue_music_info info = SEGUE_INIT(segue_music_info);
    assert_ok(segue_get_music_info(s->engine, &info));
    return info;
}

segue_voice studio_play(studio *s, const char *id, segue_play_options options) {
    segue_voice voice = {0};
    assert_that(segue_play(s->engine, id, &options, &voice) == SEGUE_OK, "%s", segue_last_error(s->engine));
    return voice;
}

segue_music studio_request(studio *s, const char *id, bool force) {
    segue_music_options options = {.size = sizeof options, .force = force};
    segue_music music = {0};
    assert_that(segue_request_music(s->engine, id, &options, &music) == SEGUE_OK, "%s", segue_last_error(s->engine));
    return music;
}

void assert_levels(const studio *s, size_t begin, size_t end, float left, float right) {
    assert_that(begin < end && end <= s->frames, "frames %zu to %zu have not been rendered", begin, end);
    for (size_t frame = begin; frame < end; frame++) {
        assert_that(fabsf(studio_left(s, frame) - left) <= 1e-6F && fabsf(studio_right(s, frame) - right) <= 1e-6F,
                    "frame %zu is %g, %g and not %g, %g", frame, studio_left(s, frame), studio_right(s, frame), left,
                    right);
    }
}
