/* Fails each allocation and each file call in turn, in a scene for each feature. The fault must be reported, or make no
 * difference to the sound; the scene must then work when it is played again; and nothing may be left behind. */
#include "base/numbers.h"
#include "segue/internal/observe.h"
#include "support/effects.h"
#include "support/examples.h"
#include "support/faults.h"
#include "support/mix.h"
#include "support/packages.h"
#include "support/studio.h"

#include <stdio.h>

enum { RATE = 8000, STEP = 400, FRAMES = 2400 };

typedef struct trial {
    project *content;
    faults plan;
    segue_packages *packages;
    segue_engine *engine;
    bool has_failed;
    uint64_t heard; /* a digest */
    float loudest;
} trial;

typedef struct scene {
    void (*write)(project *made);
    void (*play)(trial *run);
    bool in_packages;
} scene;

static bool note(trial *run, segue_status status) {
    assert_true(status == SEGUE_OK || *segue_last_error(run->engine));
    run->has_failed |= status != SEGUE_OK;
    return status == SEGUE_OK;
}

static void note_line(void *user, segue_log_level level, const char *channel, const char *line) {
    (void)level;
    (void)channel;
    ((trial *)user)->has_failed |= strstr(line, "memory") || strstr(line, "a planned fault");
}

static void pass_time(trial *run, int steps) {
    for (float samples[2 * STEP]; steps-- > 0;) {
        note(run, segue_update(run->engine, 0));
        segue_render(run->engine, samples, STEP);
        run->heard = sg_digest(run->heard, samples, sizeof samples);
        run->loudest = fmaxf(run->loudest, fabsf(samples[STEP]));
        for (segue_event event = SEGUE_INIT(segue_event); segue_poll_event(run->engine, &event);) {
            run->has_failed |= event.status != SEGUE_OK;
            assert_true(event.reason != SEGUE_REASON_ERROR || *event.message);
        }
    }
}

static void load(trial *run, const char *id) {
    segue_lease lease;
    if (note(run, segue_load(run->engine, &id, 1, &lease))) {
        note(run, segue_wait_lease(run->engine, lease));
    }
}

static void reload(trial *run, const char *only_path) {
    segue_lease lease;
    if (note(run, only_path ? segue_reload_documents(run->engine, &only_path, 1, &lease)
                            : segue_reload(run->engine, &lease))) {
        note(run, segue_wait_lease(run->engine, lease));
    }
}

static segue_voice play(trial *run, const char *id, segue_play_options options) {
    segue_voice voice = {0};
    note(run, segue_play(run->engine, id, &options, &voice));
    return voice;
}

static void write_hum(project *made) {
    project_source(made, "a", noise_signal(FRAMES, 1, 1), FRAMES, 1, RATE);
    project_sound(made, "a", (sound_spec){.loop_end = FRAMES, .point = true});
}

static void write_trees(project *made) {
    write_hum(made);
    project_sound_of(made, "run",
                     "'load': 'streamed', 'loop': {'enabled': true, 'crossfade_ms': 20}, 'variations': [{'source': "
                     "'audio/a', 'begin_frame': 100, 'markers': [{'name': 'm', 'frame': 200}]}]");
    project_sound_of(
        made, "tick",
        "'repeat': {'min_ms': 50}, 'load': 'fast', 'variations': [{'source': 'audio/a', 'end_frame': 99}]");
    project_sound_of(made, "both", "'pick': 'all', 'variations': ['sound/run', 'sound/tick']");
    project_sound_of(made, "lift",
                     "'pick': 'chain', 'variations': [{'source': 'audio/a', 'end_frame': 300, 'when': {'surface': "
                     "'grass'}}, 'sound/both']");
}

static void play_trees(trial *run) {
    load(run, "sound/lift");
    segue_voice voice = play(run, "sound/lift", OPTIONS(.flags = 0));
    pass_time(run, 7);
    segue_set_voice_gain(run->engine, voice, 0); /* virtual, which closes its file */
    pass_time(run, 3);
    segue_set_voice_gain(run->engine, voice, 1);
    segue_seek_voice(run->engine, voice, 1000);
    segue_release_voice(run->engine, voice);
    pass_time(run, 4);
}

static void play_game_audio(trial *run) {
    static const float samples[2 * STEP] = {[STEP / 2] = 0.5F};
    segue_clip clip = {sizeof clip, samples, sizeof samples, SEGUE_CLIP_FLOAT, 1, 11025, .like = "sound/a"};
    segue_lease lease;
    segue_feed feed;
    load(run, "sound/a");
    for (int count = 0; count < 2; count++) {
        if (note(run, segue_load_clip(run->engine, "clip/a", &clip, &lease))) {
            note(run, segue_wait_lease(run->engine, lease));
        }
        play(run, "clip/a", OPTIONS(.flags = 0));
        const memory_file *file = project_file(run->content, "audio/a");
        clip = (segue_clip){sizeof clip, file->bytes, file->length, .format = SEGUE_CLIP_FILE};
    }
    if (note(run, segue_open_feed(run->engine, &(segue_feed_options){sizeof(segue_feed_options), 22050, .channels = 1},
                                  &feed))) {
        assert_ok(segue_write_feed(run->engine, feed, samples, SG_COUNT(samples)));
        play(run, "sound/a", OPTIONS(.feed = feed));
        assert_ok(segue_close_feed(run->engine, feed));
    }
    pass_time(run, 3);
}

/* More owners and values than the engine began with room for. */
static void play_with_values(trial *run) {
    static const char *const names[] = {"wind", "rpm", "surface", "occlusion"};
    load(run, "sound/a");
    for (uint64_t count = 0; count < 200; count++) {
        note(run, segue_set_parameter(run->engine, names[count % 4], 1, &(segue_scope){.owner = 1 + count / 4}));
    }
    segue_voice voice =
        play(run, "sound/a",
             OPTIONS(.owner = 50, .parameters = &(segue_parameter_value){"wind", 0.5F, NULL}, .parameter_count = 1));
    segue_set_parameter(run->engine, "occlusion", 0.5F, &(segue_scope){.voice = voice});
    pass_time(run, 2);
}

static void play_with_edits(trial *run) {
    project_mix(run->content,
                "{'name': 'sfx', 'effects': [{'type': 'delay', 'ms': 9, 'dry': 1}, {'type': 'distortion'}]}", "");
    project_sound_of(run->content, "a", "'variations': ['audio/a'], 'loop': {'enabled': true}");
    reload(run, NULL);
    load(run, "sound/a");
    play(run, "sound/a", OPTIONS(.flags = 0));
    pass_time(run, 1);
    project_mix(run->content,
                "{'name': 'cave', 'effects': [{'type': 'reverb', 'decay_s': 1}]}, {'name': 'sfx', 'sends': {'cave': "
                "1}, 'effects': [{'type': 'custom', 'function': 'f'}, {'type': 'delay', 'ms': 20}]}",
                "");
    reload(run, "profile.json");
    project_sound_of(run->content, "a", "'variations': ['audio/a'], 'loop': {'enabled': true}, 'lowpass_hz': 900");
    reload(run, "sound/a");
    pass_time(run, 2);
}

static void play_on_headphones(trial *run) {
    segue_recording *recording = NULL;
    sg_text text = {.heap = &run->content->heap};
    segue_error error = SEGUE_INIT(segue_error);
    load(run, "sound/a");
    play(run, "sound/a", OPTIONS(.position = {1, 1, 1}));
    note(run, segue_set_speakers(run->engine, SEGUE_SPEAKERS_HEADPHONES));
    segue_observe(run->engine, &SEGUE_INIT(segue_observer));
    note(run, segue_set_watched(run->engine, true));
    note(run, segue_get_spectrum(run->engine, "sfx", &(float){0}, 1));
    pass_time(run, 2);
    if (note(run, segue_copy_recording(run->engine, 1, &recording))) {
        run->has_failed |= segue_write_recording(recording, keep_text, &text, &error) == SEGUE_NO_MEMORY;
    }
    segue_destroy_recording(recording);
    sg_text_free(&text);
}

static void write_cue(project *made) {
    char *cue =
        with_double_quotes("{'version': 2, 'id': 'music/a', 'tempo': {'numerator': 1000}, 'sections': ["
                           "{'name': 'a', 'loop': {'bars': 1}, 'tail': true, 'passes': 2, 'next': ['b'], 'markers': "
                           "[{'name': 'm', 'bar': 1}], 'layers': [{'name': 'l', 'source': ['audio/a', 'audio/b']}]},"
                           "{'name': 'b', 'loop': {'bars': 1}, 'pickup_beats': 0.5, 'tail': true, 'layers': [{'name': "
                           "'l', 'source': 'audio/b'}]},"
                           "{'name': 'fill', 'loop': {'bars': 1}, 'layers': [{'name': 'l', 'source': 'audio/a'}]}],"
                           "'transitions': [{'via': 'fill', 'fade_out_ms': 10}]}");
    write_hum(made);
    project_source(made, "b", noise_signal(FRAMES, 1, 2), FRAMES, 1, RATE);
    project_put(made, "music/a", "music", cue, strlen(cue));
    free(cue);
}

static void play_cue(trial *run) {
    sg_text save = {.heap = &run->content->heap};
    note(run, segue_request_music(run->engine, "music/a", NULL, NULL));
    pass_time(run, 10);
    segue_set_music_state(run->engine, SEGUE_CURRENT_MUSIC, "a");
    if (note(run, segue_save_music(run->engine, keep_text, &save))) {
        note(run, segue_restore_music_exactly(run->engine, save.bytes, save.length));
    }
    segue_set_music_state(run->engine, SEGUE_CURRENT_MUSIC, "fill");
    pass_time(run, 6);
    sg_text_free(&save);
}

static void write_package(project *made) {
    project *mod = project_create((profile_spec){.voices = 8});
    project_source(mod, "a", noise_signal(FRAMES, 1, 2), FRAMES, 1, RATE);
    project_sound(mod, "a", (sound_spec){.load = "streamed"});
    write_hum(made);
    memory_files_take(made->folder, "mod.segue", package_sealed(package_payload(mod->folder)));
    project_destroy(mod);
}

static void play_from_package(trial *run) {
    for (int count = 0; count < 2; count++) {
        segue_error error = SEGUE_INIT(segue_error);
        segue_status status = segue_add_package(run->packages, &run->plan.files, "mod.segue", &error);
        assert_true(status == SEGUE_OK || *error.message);
        run->has_failed |= status != SEGUE_OK;
    }
    reload(run, NULL);
    load(run, "sound/a");
    play(run, "sound/a", OPTIONS(.flags = 0));
    pass_time(run, 2);
}

static void open_engine(trial *run, const scene *played) {
    segue_config config = segue_default_config();
    segue_files packaged = SEGUE_INIT(segue_files);
    faults_init(&run->plan, &run->content->folder->files, SIZE_MAX);
    if (played->in_packages) {
        assert_ok(segue_create_packages(&run->plan.allocator, &run->packages, NULL));
        assert_ok(segue_add_package(run->packages, &run->plan.files, "", NULL));
        segue_packaged_files(run->packages, &packaged);
    }
    config.files = played->in_packages ? &packaged : &run->plan.files;
    config.allocator = &run->plan.allocator;
    config.work = SEGUE_WORK_OFFLINE;
    config.rate = RATE;
    config.record_bytes = 4096;
    config.log_to_stderr = false;
    config.log = note_line;
    config.log_user = run;
    assert_ok(segue_open(&config, &run->engine, NULL));
}

/* Gives what was heard in `*heard`, which for any `good_calls` but SIZE_MAX has what should be. */
static bool try_with_fault(const scene *played, size_t good_calls, uint64_t *heard) {
    trial run = {.content = project_create((profile_spec){.voices = 8, .streams = 12})};
    played->write(run.content);
    open_engine(&run, played);
    run.plan.calls_left = good_calls;
    played->play(&run);
    const bool was_struck = run.plan.struck != SEGUE_OK;
    *heard = good_calls == SIZE_MAX ? run.heard : *heard;
    assert_that(run.has_failed ? was_struck : run.heard == *heard, "fault %zu, %s, was not reported", good_calls,
                segue_status_name(run.plan.struck));
    run.plan.calls_left = SIZE_MAX;
    assert_ok(segue_stop_all_voices(run.engine, 0.001));
    assert_ok(segue_stop_music(run.engine, 0.001));
    pass_time(&run, 2);
    run.has_failed = false;
    run.loudest = 0;
    played->play(&run);
    assert_that(!run.has_failed && run.loudest > 0, "fault %zu lasts: %s", good_calls, segue_last_error(run.engine));
    segue_close(run.engine);
    segue_destroy_packages(run.packages);
    assert_that(run.plan.blocks == 0 && run.content->folder->open_count == 0, "fault %zu leaks", good_calls);
    project_destroy(run.content);
    return was_struck;
}

static void try_each_fault(void **state) {
    uint64_t heard = 0;
    size_t count = 0;
    try_with_fault(*state, SIZE_MAX, &heard);
    while (try_with_fault(*state, count, &heard)) {
        count++;
    }
    printf("%zu faults injected\n", count);
    assert_true(count > 20);
}

#define SCENE(write, play, in_packages)                                                                                \
    {                                                                                                                  \
#play, try_each_fault, .initial_state = &(scene) {                                                             \
            write, play, in_packages                                                                                   \
        }                                                                                                              \
    }

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE(write_trees, play_trees, false),        SCENE(write_hum, play_game_audio, false),
        SCENE(write_hum, play_with_values, false),    SCENE(write_hum, play_with_edits, false),
        SCENE(write_hum, play_on_headphones, false),  SCENE(write_cue, play_cue, false),
        SCENE(write_package, play_from_package, true)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
