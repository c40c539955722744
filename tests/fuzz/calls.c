/* Sequences of public calls, sensible and not: the output stays finite, and closing gives back all memory and files. */
#include "base/numbers.h"
#include "fuzz/fuzz.h"
#include "support/faults.h"
#include "support/random_game.h"
#include "support/signals.h"

#include <math.h>
#include <string.h>

enum { RATE = 8000, MOST_BLOCKS = 150 };

typedef struct caller {
    random_game game;
    const uint8_t *data;
    size_t size;
    segue_lease leases[4];
    segue_music music;
    sg_text text;
    unsigned blocks;
} caller;

static uint8_t next(caller *c) {
    c->size -= c->size > 0;
    return c->size > 0 ? *c->data++ : 0;
}

#define PICK(c, array) (array)[next(c) % SG_COUNT(array)]

static float number(caller *c) {
    static const float values[] = {0, 1, 0.5F, -1, 0.01F, 4, 16, 1e-30F, 3e38F, -3e38F, INFINITY, NAN};
    return PICK(c, values);
}

static uint64_t count(caller *c) {
    static const uint64_t values[] = {0, 0, 1, 2, 127, 5000, 7001, 20000, 1U << 31, UINT32_MAX, 1ULL << 39, UINT64_MAX};
    return PICK(c, values);
}

static const char *name(caller *c) {
    static const char *const names[] = {"sound/hit",   "sound/hum",   "sound/wind", "music/theme", "music/jingle",
                                        "music/march", "music/drift", "audio/hum",  "a",           "b",
                                        "c",           "hit",         "0",          "sfx",         "",
                                        NULL};
    return PICK(c, names);
}

static segue_vec3 place(caller *c) {
    float x = number(c);
    return (segue_vec3){x, number(c), 1};
}

static void keep(void *user, const char *text, size_t length) {
    sg_text_free(user);
    sg_text_append(user, text, length);
}

static void render(caller *c) {
    float samples[2 * 512];
    size_t frames = 2 * (size_t)next(c);
    for (unsigned calls = next(c) % 8 + 1U; calls > 0 && c->blocks++ < MOST_BLOCKS; calls--) {
        segue_update(c->game.engine, c->blocks);
        segue_render(c->game.engine, samples, frames);
        for (size_t i = 0; i < 2 * frames; i++) {
            fuzz_require(fabsf(samples[i]) <= 1);
        }
    }
}

static void play(caller *c) {
    segue_play_options options = segue_default_play_options();
    options.size -= (size_t)(next(c) % 16 / 15) * next(c) % sizeof options;
    options.gain = number(c);
    options.rate = number(c);
    options.position = place(c);
    options.owner = count(c);
    options.start_frame = count(c);
    options.from_frame = count(c);
    options.on = (segue_boundary)(next(c) % 5);
    options.flags = next(c) % 80;
    const char *id = name(c);
    segue_play(c->game.engine, id, &options, &PICK(c, c->game.voices));
}

static void change_voice(caller *c) {
    static segue_status (*const setters[])(segue_engine *, segue_voice,
                                           float) = {segue_set_voice_gain, segue_set_voice_rate, segue_set_voice_pan};
    segue_voice voice = PICK(c, c->game.voices);
    float value = number(c);
    voice.id += next(c) / 250;
    PICK(c, setters)(c->game.engine, voice, value);
    segue_set_voice_position(c->game.engine, voice, place(c));
    segue_stop_voice(c->game.engine, voice, number(c));
    segue_get_voice_info(c->game.engine, voice, &SEGUE_INIT(segue_voice_info));
}

static void request(caller *c) {
    segue_music_options options = {.size = sizeof options, .force = next(c) % 2};
    options.fade = number(c);
    options.from_frame = count(c);
    segue_request_music(c->game.engine, name(c), &options, &c->music);
}

static void direct(caller *c) {
    segue_set_music_state(c->game.engine, c->music, name(c));
    segue_set_music_intensity(c->game.engine, c->music, number(c));
    segue_play_music_stinger(c->game.engine, c->music, name(c));
}

static void load(caller *c) {
    segue_lease *lease = &PICK(c, c->leases);
    const char *id = name(c);
    segue_release_lease(c->game.engine, *lease);
    if (next(c) % 4) {
        segue_load(c->game.engine, id ? &id : NULL, 1, lease);
    } else {
        segue_reload(c->game.engine, lease);
    }
}

static void enter_level(caller *c) {
    segue_level level = {.size = sizeof level, .lease = PICK(c, c->leases)};
    level.music = name(c);
    level.soft = next(c) % 2;
    segue_enter_level(c->game.engine, &level);
}

static void inspect(caller *c) {
    segue_event event = SEGUE_INIT(segue_event);
    segue_describe_engine(c->game.engine, keep, &c->text);
    while (segue_poll_event(c->game.engine, &event)) {
        segue_describe_event(&event, keep, &c->text);
    }
    segue_save_recording(c->game.engine, keep, &c->text);
    segue_save_music(c->game.engine, keep, &c->text);
}

static void restore(caller *c) {
    segue_restore_music(c->game.engine, c->text.bytes, c->text.length);
}

static void hold(caller *c) {
    segue_hold_until(c->game.engine, count(c));
}

static void replay(caller *c) {
    static const char *const verbs[] = {"start",  "queue",   "give-way", "unqueue", "look-ahead",
                                        "stop",   "replace", "pause",    "resume",  "change",
                                        "supply", "layers",  "mute",     "stinger", "change-stinger"};
    static const char *const options[] = {"section=a",   "section=b", "from=a",   "from=b",     "at=0",
                                          "at=30000",    "at=6000",   "origin=2", "after=4000", "fade=300",
                                          "intensity=1", "mask=1",    "track=0",  "frames=0",   "at=17592186044416"};
    const char *words[5] = {next(c) % 2 ? "0" : "1"};
    words[1] = PICK(c, verbs);
    words[2] = name(c);
    words[3] = PICK(c, options);
    words[4] = PICK(c, options);
    segue_replay_deck(c->game.engine, words, SG_COUNT(words));
}

static void play_sensibly(caller *c) {
    static void (*const calls[])(random_game *) = {random_game_sound_call, random_game_music_call,
                                                   random_game_flow_call};
    c->game.seed = next(c);
    PICK(c, calls)(&c->game);
}

/* The random game's content, with audio so short and slow that an input spends its time on the calls. */
static project *write_content(void) {
    static const char *const sounds[] = {"hit", "hum", "wind"};
    static const char *const streams[] = {"theme",     "jingle",    "march-a-0", "march-a-1", "march-b-0", "march-b-1",
                                          "march-c-0", "march-c-1", "drift-a-0", "drift-b-0", "drift-c-0"};
    project *made = project_create((profile_spec){.voices = 8, .audible = 3, .limiter = true});
    random_game_write_content(made);
    for (uint32_t i = 0; i < SG_COUNT(sounds); i++) {
        project_source(made, sounds[i], noise_signal(300, 1 + i / 2, i), 300, 1 + i / 2, i == 0 ? 11025 : RATE);
    }
    for (uint32_t i = 0; i < SG_COUNT(streams); i++) {
        project_source(made, streams[i], noise_signal(4300, 1, i), 4300, 1, i == 1 ? 9000 : RATE);
    }
    project_sound(made, "hum", (sound_spec){.loop_end = 299, .point = true});
    project_sound(made, "wind", (sound_spec){.loop_end = 7, .group = "few", .suppress = true});
    project_track(made, "theme", 100, 1900);
    return made;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static void (*const calls[])(caller *) = {render,       render,  play_sensibly, play_sensibly, play,
                                              change_voice, request, direct,        load,          enter_level,
                                              inspect,      restore, hold,          replay};
    static project *content;
    content = content ? content : write_content();
    caller c = {.data = data, .size = size, .text.heap = &content->heap};
    faults counted;
    faults_init(&counted, &content->folder->files, SIZE_MAX);
    segue_config config = segue_default_config();
    config.files = &content->folder->files;
    config.allocator = &counted.allocator;
    config.work = next(&c) % 2 ? SEGUE_WORK_OFFLINE : SEGUE_WORK_IN_UPDATE;
    config.rate = RATE;
    config.tick_rate = 60;
    config.owners = config.requests = 3;
    config.queue_window = 0.05;
    config.record_bytes = 4096;
    config.log_to_stderr = false;
    fuzz_require(segue_open(&config, &c.game.engine, NULL) == SEGUE_OK);
    while (c.size > 0) {
        PICK(&c, calls)(&c);
    }
    segue_close(c.game.engine);
    sg_text_free(&c.text);
    fuzz_require(counted.blocks == 0 && atomic_load(&content->folder->open_count) == 0);
    return 0;
}

void fuzz_seeds(seed_fn add) {
    for (uint64_t round = 0, seed = 1; round < 16; round++) {
        /* Offline, with everything loaded. */
        bytes input = {0};
        bytes_add(&input, (const uint8_t[]){1, 8, 0, 15, 1}, round % 4 ? 5 : 0);
        for (int i = 0; i < 300; i++) {
            bytes_add_number(&input, random_below(&seed, 256), 1);
        }
        add(input);
    }
}
