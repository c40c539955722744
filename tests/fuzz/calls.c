/* Sequences of public calls, sensible and not: the output stays finite, and closing gives back all memory and files. */
#include "base/numbers.h"
#include "fuzz/fuzz.h"
#include "fuzz/game.h"
#include "support/random_chores.h"
#include "support/signals.h"

#include <math.h>
#include <string.h>

enum { MOST_BLOCKS = 150 };

typedef struct caller {
    fuzz_game fuzz;
    random_chores chores;
    segue_feed feed;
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
    static const char *const names[] = {
        "sound/hit",   "sound/hum",   "sound/wind",  "sound/rain", "sound/gun",   "sound/motor",
        "sound/tyre",  "sound/lift",  "sound/siren", "sound/tune", "music/theme", "music/jingle",
        "music/march", "music/drift", "music/suite", "audio/hum",  "clip/0",      "a",
        "b",           "c",           "hit",         "0",          "sfx",         "cave",
        "wind",        "rpm",         "surface",     "occlusion",  "snow",        "",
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
    size_t frames = 2 * (size_t)next(c);
    for (unsigned calls = next(c) % 8 + 1U; calls > 0 && c->blocks++ < MOST_BLOCKS; calls--) {
        fuzz_render(&c->fuzz, frames);
        fuzz_require(c->fuzz.loudest <= 1);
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
    segue_parameter_value setting = {name(c), 0, NULL};
    if (next(c) % 2) {
        setting.value = number(c);
        options.parameters = &setting;
        options.parameter_count = next(c) % 2;
        options.fade = number(c);
        options.velocity = place(c);
        options.forward = place(c);
        options.min_distance = number(c);
        options.max_distance = number(c);
        options.feed = next(c) % 2 ? c->feed : (segue_feed){0};
    }
    const char *id = name(c);
    segue_play(c->fuzz.random.engine, id, &options, &PICK(c, c->fuzz.random.voices));
}

static void change_voice(caller *c) {
    static segue_status (*const setters[])(segue_engine *, segue_voice,
                                           float) = {segue_set_voice_gain, segue_set_voice_rate, segue_set_voice_pan};
    segue_voice voice = PICK(c, c->fuzz.random.voices);
    float value = number(c);
    voice.id += next(c) / 250;
    PICK(c, setters)(c->fuzz.random.engine, voice, value);
    segue_set_voice_position(c->fuzz.random.engine, voice, place(c));
    segue_stop_voice(c->fuzz.random.engine, voice, number(c));
    segue_get_voice_info(c->fuzz.random.engine, voice, &SEGUE_INIT(segue_voice_info));
}

static void hold_or_fade(caller *c) {
    static segue_status (*const holds[])(segue_engine *, segue_voice, double) = {segue_pause_voice, segue_resume_voice};
    segue_engine *engine = c->fuzz.random.engine;
    segue_voice voice = PICK(c, c->fuzz.random.voices);
    const float gain = number(c);
    const double fade = number(c);
    PICK(c, holds)(engine, voice, fade);
    segue_fade_voice_gain(engine, voice, gain, fade);
    segue_end_duck(engine, c->fuzz.random.duck, fade);
    segue_begin_duck(engine, name(c), gain, fade, &c->fuzz.random.duck);
}

static void set_parameter(caller *c) {
    segue_scope scope = {.voice = next(c) % 2 ? PICK(c, c->fuzz.random.voices) : (segue_voice){0}};
    scope.owner = count(c);
    const char *parameter = name(c);
    segue_set_parameter(c->fuzz.random.engine, parameter, number(c), next(c) % 2 ? &scope : NULL);
    segue_get_parameter_info(c->fuzz.random.engine, parameter, &scope, &SEGUE_INIT(segue_parameter_info));
}

static void move(caller *c) {
    segue_voice voice = PICK(c, c->fuzz.random.voices);
    uint32_t listener = next(c) % 5;
    const segue_vec3 first = place(c);
    const segue_vec3 second = place(c);
    segue_set_voice_velocity(c->fuzz.random.engine, voice, first);
    segue_set_voice_forward(c->fuzz.random.engine, voice, second);
    segue_set_listener_by_index(c->fuzz.random.engine, listener, first, second, place(c));
    segue_set_listener_velocity(c->fuzz.random.engine, listener, second);
    segue_seek_voice(c->fuzz.random.engine, voice, count(c));
}

static void fill(caller *c, float *samples, size_t length) {
    const float values[] = {0.1F, number(c), -0.1F};
    for (size_t i = 0; i < length; i++) {
        samples[i] = values[i % SG_COUNT(values)];
    }
}

static uint32_t rate(caller *c) {
    static const uint32_t rates[] = {8000, 8000, 8001, 44100, 192000, 0, UINT32_MAX};
    return PICK(c, rates);
}

static void feed(caller *c) {
    float samples[1024];
    fill(c, samples, SG_COUNT(samples));
    if (segue_write_feed(c->fuzz.random.engine, c->feed, samples, 4 * (size_t)next(c)) == SEGUE_OK && next(c) % 8) {
        return;
    }
    segue_feed_options options = {sizeof options, .rate = rate(c)};
    options.channels = next(c) % 3;
    options.latency = number(c);
    options.capacity = fminf(number(c), 1);
    options.follow_drift = next(c) % 2;
    segue_close_feed(c->fuzz.random.engine, c->feed);
    segue_open_feed(c->fuzz.random.engine, &options, &c->feed);
}

static void load_clip(caller *c) {
    float samples[256];
    fill(c, samples, SG_COUNT(samples));
    segue_clip clip = {sizeof clip, samples, .bytes = 4 * (size_t)next(c)};
    clip.format = (segue_clip_format)(next(c) % 4);
    clip.channels = next(c) % 3;
    clip.rate = rate(c);
    clip.like = name(c);
    clip.loop = next(c) % 2;
    clip.loop_begin = count(c);
    clip.loop_end = count(c);
    segue_load_clip(c->fuzz.random.engine, "clip/0", &clip, &PICK(c, c->leases));
}

static void do_chore(caller *c) {
    c->fuzz.random.seed = next(c);
    random_chore(&c->chores);
}

static void request(caller *c) {
    segue_music_options options = {.size = sizeof options, .force = next(c) % 2};
    options.fade = number(c);
    options.from_frame = count(c);
    options.on = (segue_boundary)(next(c) % 6);
    segue_request_music(c->fuzz.random.engine, name(c), &options, &c->music);
}

static void direct(caller *c) {
    segue_set_music_state(c->fuzz.random.engine, c->music, name(c));
    segue_set_music_intensity(c->fuzz.random.engine, c->music, number(c));
    segue_play_music_stinger(c->fuzz.random.engine, c->music, name(c));
}

static void load(caller *c) {
    segue_lease *lease = &PICK(c, c->leases);
    const char *id = name(c);
    segue_release_lease(c->fuzz.random.engine, *lease);
    if (next(c) % 4) {
        segue_load(c->fuzz.random.engine, id ? &id : NULL, 1, lease);
    } else {
        segue_reload(c->fuzz.random.engine, lease);
    }
}

static void enter_level(caller *c) {
    segue_level level = {.size = sizeof level, .lease = PICK(c, c->leases)};
    level.music = name(c);
    level.soft = next(c) % 2;
    segue_enter_level(c->fuzz.random.engine, &level);
}

static void inspect(caller *c) {
    segue_describe_engine(c->fuzz.random.engine, keep, &c->text);
    segue_save_recording(c->fuzz.random.engine, keep, &c->text);
    segue_save_music(c->fuzz.random.engine, keep, &c->text);
}

static void restore(caller *c) {
    segue_restore_music_exactly(c->fuzz.random.engine, c->text.bytes, c->text.length);
}

static void hold(caller *c) {
    segue_hold_until(c->fuzz.random.engine, count(c));
}

static void play_sensibly(caller *c) {
    static void (*const calls[])(random_game *) = {random_game_sound_call, random_game_music_call,
                                                   random_game_flow_call, random_game_tick};
    c->fuzz.random.seed = next(c);
    PICK(c, calls)(&c->fuzz.random);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static void (*const calls[])(caller *) = {
        render,       render,       render,        play_sensibly, play_sensibly, play_sensibly, play,
        change_voice, request,      direct,        load,          enter_level,   inspect,       restore,
        hold,         hold_or_fade, set_parameter, move,          feed,          load_clip,     do_chore};
    caller c = {.data = data, .size = size, .text.heap = &fuzz_content()->heap};
    fuzz_prepare(&c.fuzz, 0);
    const uint8_t setup = next(&c);
    c.fuzz.config.work = setup % 2 ? SEGUE_WORK_OFFLINE : SEGUE_WORK_IN_UPDATE;
    c.fuzz.config.speakers = (segue_speakers)(setup / 8 % (SEGUE_SPEAKERS_HEADPHONES + 1));
    fuzz_require(fuzz_open(&c.fuzz) == SEGUE_OK);
    fuzz_require(setup % 8 < 2 || segue_load_all(c.fuzz.random.engine) == SEGUE_OK);
    c.chores = random_chores_begin(&c.fuzz.random, fuzz_content());
    while (c.size > 0) {
        PICK(&c, calls)(&c);
    }
    random_chores_end(&c.chores);
    fuzz_close(&c.fuzz);
    sg_text_free(&c.text);
    return 0;
}

void fuzz_seeds(seed_fn add) {
    for (uint64_t round = 0, seed = 1; round < 16; round++) {
        bytes input = {0};
        for (int i = 0; i < 600; i++) {
            bytes_add_number(&input, random_below(&seed, 256), 1);
        }
        add(input);
    }
}
