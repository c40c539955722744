/* A random game that uses every feature, with real threads, packages, levels, reloads, a live client and an output that
 * comes and goes, after which nothing may be left behind. It plays a few rounds, or with SEGUE_SOAK_SECONDS set, rounds
 * for that long. */
#include "base/numbers.h"
#include "live/peer.h"
#include "support/effects.h"
#include "support/encoders.h"
#include "support/packages.h"
#include "support/random_chores.h"

#include <inttypes.h>
#include <stdio.h>

enum { ROUND_TICKS = 400, LEAST_ROUNDS = 2 };

typedef struct soak {
    studio *studio;
    random_game game;
    random_chores chores;
    segue_lease loading;
    /* The folder keeps every file ever written, so one set of edits comes and goes: these are its newest file without
     * them, and with them. */
    memory_file *versions[2];
    bytes mod;
    segue_packages *packages;
    segue_files files;
    peer *client;
    segue_feed feed;
    sg_thread *feeder;
    unsigned levels, reloads, drafts, lost_outputs;
} soak;

/* It replaces a streamed source and a take, where it can with files as `segue pack` encodes them. */
static bytes pack_mod(void) {
    project *mod = project_create((profile_spec){.voices = 1});
    memory_files_put_text(mod->folder, "profile.json", "{\"version\": 1, \"buses\": [{\"name\": \"radio\"}]}");
    project_source(mod, "suite-take", noise_signal(30700, 2, 1), 30700, 2, 44100);
#if SOAK_CODECS
    float *noise = noise_signal(33600, 2, 1);
    const recording line = {noise, 16000, 2, 48000, .notes = master_notes(48000, 16000, 2)};
    const recording take = {noise, 33600, 2, 48000, .notes = master_notes(44100, 30870, 2)};
    const bytes files[] = {encode_vorbis(&line), encode_opus(&take),
                           encode_flac(&(recording){noise, 20000, 2, 44100, .bits = 16})};
    const char *const ids[] = {"audio/jingle", "audio/suite-take", "audio/theme"};
    for (size_t i = 0; i < SG_COUNT(files); i++) {
        project_put(mod, ids[i], "audio-source", files[i].data, files[i].length);
        free(files[i].data);
    }
    free(line.notes.data);
    free(take.notes.data);
    free(noise);
#endif
    bytes package = package_sealed(package_payload(mod->folder));
    project_destroy(mod);
    return package;
}

static void write_content(soak *run) {
    project *made = run->studio->project;
    random_game_write_content(made);
    random_game_add_suite(&run->game, made);
    random_chores_write_content(made);
    run->versions[0] = atomic_load(&made->folder->newest);
    project_sound(made, "hum", (sound_spec){.loop_end = 6950, .point = true});
    project_source(made, "suite-b", noise_signal(31400, 1, 9), 31400, 1, 44100);
    project_insert(made, "sound/siren", "\"priority\"", "'gain': 0.5, 'highpass_hz': 200,");
    project_insert(made, "music/suite", "\"tempo\"", "'gain': 0.5,");
    project_insert(made, "profile.json", "\"type\": \"highpass\"", "'type': 'reverb', 'decay_s': 0.2, 'dry': 1}, {");
    project_insert(made, "profile.json", "\"name\": \"cave\"", "'name': 'extra', 'sends': {'cave': 1}}, {");
    run->versions[1] = atomic_load(&made->folder->newest);
    run->mod = pack_mod();
    run->files = SEGUE_INIT(segue_files);
    assert_ok(segue_create_packages(NULL, &run->packages, NULL));
    assert_ok(segue_add_package(run->packages, &made->folder->files, "", NULL));
    assert_ok(segue_add_package_memory(run->packages, run->mod.data, run->mod.length, NULL));
    segue_packaged_files(run->packages, &run->files);
}

/* Ticks pass as fast as they render, so on a slow machine no load might ever finish between two of them. This one is
 * waited for, as behind a loading screen, and so every round has sounds and music to play. */
static void enter_first_level(soak *run) {
    segue_engine *engine = run->game.engine;
    segue_level level = {.size = sizeof level, .music = "music/theme"};
    assert_ok(segue_load(engine, NULL, 0, &level.lease));
    assert_ok(segue_wait_lease(engine, level.lease));
    assert_ok(segue_enter_level(engine, &level));
    run->levels++;
    studio_play(run->studio, "sound/wind", OPTIONS(.flags = 0));
    studio_run(run->studio, run->studio->frames + TICK);
    segue_stats stats = studio_stats(run->studio);
    assert_int_equal(stats.voices, 1);
    assert_int_equal(stats.streams, 1);
}

/* Begins a load, or enters the level that was loading, or gives it up if it is not ready. */
static void change_level(soak *run) {
    static const char *const needs[] = {"sound/hit", "sound/hum", "sound/lift", "music/march"};
    segue_engine *engine = run->game.engine;
    segue_level level = {
        .size = sizeof level, .lease = run->loading, .music = run->game.seed & 1 ? "music/theme" : NULL};
    if (!run->loading.id) {
        bool all = random_below(&run->game.seed, 4) > 0;
        assert_ok(segue_load(engine, all ? NULL : needs, 2 + random_below(&run->game.seed, 3), &run->loading));
    } else if (segue_enter_level(engine, &level) == SEGUE_OK) {
        run->levels++;
        run->loading.id = 0;
    } else {
        assert_ok(segue_release_lease(engine, run->loading));
        run->loading.id = 0;
    }
}

static void reload_a_change(soak *run, segue_lease *lease) {
    atomic_store(&run->studio->project->folder->newest, run->versions[++run->reloads % 2]);
    assert_ok(segue_reload(run->game.engine, lease));
}

/* It comes back by itself, or the game opens it again. The engine keeps the time meanwhile, on a thread of its own. */
static void lose_output(soak *run) {
    studio *s = run->studio;
    atomic_store(&s->speaker.lost, true);
    for (int tick = 0; tick < 10; tick++) {
        assert_ok(studio_update(s));
        assert_int_equal(studio_stats(s).output, SEGUE_OUTPUT_LOST);
        random_game_tick(&run->game);
        sg_nap();
    }
    if (s->speaker.output.recovers) {
        atomic_store(&s->speaker.lost, false);
    } else {
        assert_ok(segue_reopen_output(s->engine, NULL));
    }
    studio_run(s, s->frames + TICK);
    assert_int_equal(studio_stats(s).output, SEGUE_OUTPUT_READY);
    s->speaker.output.recovers = ++run->lost_outputs % 2;
    assert_ok(segue_reopen_output(s->engine, &s->speaker.output));
}

static void draft_from(const soak *run, const memory_file *file, const char *path) {
    char line[64];
    while (strcmp(file->path, path) != 0) {
        file = file->older;
    }
    snprintf(line, sizeof line, "draft %u %s\n", (unsigned)file->length, path);
    peer_send(run->client, line);
    peer_send_bytes(run->client, file->bytes, file->length);
}

static void edit_live(soak *run) {
    static const char *const paths[] = {"profile.json", "sound/siren", "music/suite"};
    const char *path = paths[random_below(&run->game.seed, SG_COUNT(paths))];
    if (++run->drafts % 5 == 0) {
        peer_draft(run->client, "profile.json", "{'version': 1, 'buses': [{'name': 'a', 'parent': 'a'}]}");
        assert_contains(peer_apply(run->client), "leads back to itself");
        peer_send(run->client, "forget profile.json\n");
    }
    draft_from(run, run->versions[random_below(&run->game.seed, 2)], path);
    peer_send(run->client, run->drafts % 3 == 1 ? "catch 5\n" : "");
    assert_string_equal(peer_apply(run->client), "");
}

static sg_pace feed_voice(void *user) {
    const soak *run = user;
    static const float samples[2 * 256] = {0.1F};
    segue_write_feed(run->game.engine, run->feed, samples, SG_COUNT(samples));
    return SG_WAITING;
}

static void start_feeder(soak *run) {
    segue_feed_options options = {sizeof options, 44100, 2, .capacity = 0.2, .follow_drift = true};
    assert_ok(segue_open_feed(run->game.engine, &options, &run->feed));
    assert_ok(sg_thread_start(&run->studio->project->heap, "a feed", feed_voice, run, &run->feeder, NULL));
}

static void play_round(soak *run) {
    enter_first_level(run);
    start_feeder(run);
    run->client = peer_join(run->studio);
    for (int tick = 0; tick < ROUND_TICKS; tick++) {
        uint32_t chance = random_below(&run->game.seed, 200);
        random_game_tick(&run->game);
        if (chance < 4) {
            change_level(run);
        } else if (chance < 40) {
            random_chore(&run->chores);
        } else if (chance < 44) {
            segue_play(run->game.engine, "sound/siren", &OPTIONS(.feed = run->feed), run->game.voices);
        } else if (tick % 80 == 20) {
            edit_live(run);
        } else if (chance < 46) {
            reload_a_change(run, NULL);
        } else if (chance < 48) {
            lose_output(run);
        }
        peer_send(run->client, "ping\n");
        studio_run(run->studio, run->studio->frames + TICK);
    }
    peer_send(run->client, "no request\n"); /* so that the game has seen it go, and is going back to its files */
    peer_await_end(run->client);
    peer_leave(run->client);
    sg_thread_stop(&run->studio->project->heap, run->feeder);
    assert_ok(segue_close_feed(run->game.engine, run->feed));
}

static void leave_everything(soak *run) {
    segue_engine *engine = run->game.engine;
    assert_ok(segue_wake(engine));
    assert_ok(segue_restart_game(engine, false));
    assert_ok(segue_enter_level(engine, &SEGUE_INIT(segue_level)));
    assert_ok(segue_stop_all_voices(engine, 0.01));
    assert_ok(segue_resume_music(engine, 0));
    assert_ok(segue_stop_music(engine, 0.01));
    assert_ok(segue_resume_bus(engine, "sfx")); /* whose pause would hold a stinger for ever */
    random_chores_end(&run->chores);
    segue_release_lease(engine, run->loading);
    run->loading.id = 0;
}

/* A mix holds the effects that have just left it, and the one before until the next reload. So what is in memory can be
 * compared only after the same last changes. */
static void settle_mix(soak *run) {
    studio *s = run->studio;
    segue_lease lease;
    for (unsigned count = 3 + run->reloads % 2; count > 0; count--) {
        run->reloads -= count == 1;
        reload_a_change(run, &lease);
        assert_ok(segue_wait_lease(s->engine, lease));
        assert_ok(segue_release_lease(s->engine, lease));
        studio_run(s, s->frames + 8 * (size_t)TICK);
    }
}

/* Waits until no voice, stream, clip or file is left, and the memory is down to `floor`. */
static segue_stats drain(soak *run, uint64_t floor) {
    studio *s = run->studio;
    leave_everything(run);
    for (uint64_t began_at = sg_now();;) {
        settle_mix(run);
        segue_stats stats = studio_stats(s);
        if (stats.voices + stats.streams + stats.resident_bytes == 0 && stats.memory_bytes <= floor &&
            atomic_load(&s->project->folder->open_count) == 0) {
            return stats;
        }
        assert_patience(began_at, "every voice, stream, clip and byte to be given back");
    }
}

/* Has the engine make what it makes on first use and then keeps: names, a table of leases, a spectrum, and so on. */
static void warm_up(soak *run) {
    segue_engine *engine = run->game.engine;
    segue_lease leases[100];
    for (size_t i = 0; i < SG_COUNT(leases); i++) {
        assert_ok(segue_load(engine, (const char *[]){"sound/hit"}, 1, &leases[i]));
    }
    for (size_t i = 0; i < SG_COUNT(leases); i++) {
        assert_ok(segue_release_lease(engine, leases[i]));
    }
    play_round(run);
    for (int count = 0; count < 100; count++) {
        random_chore(&run->chores);
    }
}

TEST(nothing_is_left_behind) {
    const char *seconds = getenv("SEGUE_SOAK_SECONDS");
    uint64_t until = sg_now() + (seconds ? strtoull(seconds, NULL, 10) : 0) * 1000000000U;
    const profile_spec profile = {.voices = 32, .audible = 8, .streams = RANDOM_SUITE_STREAMS, .limiter = true};
    studio *s = studio_create(profile);
    soak run = {.studio = s, .game.seed = seconds ? until : 9};
    printf("seed %" PRIu64 "\n", run.game.seed);
    write_content(&run);
    studio_use_threads(s, 0);
    s->config.files = &run.files;
    s->config.queue_window = 0.3;
    s->config.log = NULL;
    assert_ok(segue_open_live(&s->config, NULL, &s->engine, NULL));
    run.game.engine = s->engine;
    run.chores = random_chores_begin(&run.game, s->project);
    warm_up(&run);
    const segue_stats first = drain(&run, UINT64_MAX);
    segue_stats stats = first;
    size_t events = 0;
    for (int round = 1; round < LEAST_ROUNDS || sg_now() < until; round++) {
        play_round(&run);
        stats = drain(&run, first.memory_bytes);
        events += s->event_count;
        s->event_count = 0;
    }
    printf("%zu s of sound, %zu events, %u levels, %u reloads, %u drafts, %u lost outputs; %" PRIu64
           " bytes after the first round, %" PRIu64 " at the end, %" PRIu64 " at most\n",
           s->frames / SECOND, events, run.levels, run.reloads, run.drafts, run.lost_outputs, first.memory_bytes,
           stats.memory_bytes, stats.memory_bytes_peak);
    atomic_store(&s->project->folder->newest, run.versions[1]);
    studio_destroy(s);
    segue_destroy_packages(run.packages);
    free(run.mod.data);
}

int main(void) {
    keep_notices_here();
    const struct CMUnitTest tests[] = {cmocka_unit_test(nothing_is_left_behind)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
