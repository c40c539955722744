#include "support/random_game.h"

#include "base/numbers.h"
#include "support/effects.h"
#include "support/signals.h"

#include <stdio.h>
#include <string.h>

#define ONE_OF(game, array) (array)[random_below(&(game)->seed, SG_COUNT(array))]

static void write_cue(project *made, const char *name, cue_spec cue) {
    enum { BAR = 24000 }; /* at least, at 44.1 kHz and either tempo */
    for (unsigned stem = 0; stem < cue.sections * cue.layers; stem++) {
        char source[64];
        snprintf(source, sizeof source, "%s-%c-%u", name, 'a' + stem / cue.layers, stem % cue.layers);
        project_source(made, source, noise_signal(BAR, 1 + stem % 2, stem), BAR, 1 + stem % 2, 44100);
    }
    project_cue(made, name, cue);
}

/* Its sections are a, b and c too, with all that a score can have. It takes more streams than the others. */
static void write_suite(project *made) {
    static const char *const stems[] = {"suite-a", "suite-take", "suite-b", "suite-fill"};
    char cue[] =
        "{'version': 2, 'id': 'music/suite', 'tempo': {'numerator': 977}, 'fade_in_ms': 20, 'fade_out_ms': 60, "
        "'sections': ["
        "{'name': 'a', 'loop': {'bars': 2}, 'tail': true, 'passes': 2, 'next': ['a', 'b'], 'markers': [{'name': 'm', "
        "'bar': 2, 'beat': 2}], 'layers': [{'name': '0', 'source': ['audio/suite-a', 'audio/suite-take'], 'curves': "
        "[{'parameter': 'wind', 'target': 'gain', 'points': [[0, 1], [1, 0.2]]}]}]},"
        "{'name': 'b', 'loop': {'bars': 2}, 'tail': true, 'pickup_beats': 1.5, 'passes': 2, 'next': ['a'], 'changes': "
        "[{'bar': 2, 'meter': {'numerator': 3}, 'tempo': {'numerator': 811}}], 'layers': [{'name': '0', 'source': "
        "'audio/suite-b', 'curve': [{'gain': 0.3}, {'intensity': 1}]}]},"
        "{'name': 'c', 'loop': {'bars': 2}, 'tail': true, 'passes': 1, 'layers': [{'name': '0', 'source': "
        "'audio/suite-b'}]},"
        "{'name': 'fill', 'loop': {'bars': 1}, 'pickup_beats': 1, 'tail': true, 'layers': [{'name': '0', 'source': "
        "'audio/suite-fill'}]}], 'states': [{'name': 'a'}, {'name': 'b'}, {'name': 'c'}], 'transitions': ["
        "{'from': 'a', 'to': 'b', 'via': 'fill', 'on': 'marker', 'stinger': 'hit', 'fade_out_ms': 30},"
        "{'to': 'a', 'entry': 'resume', 'on': 'beat', 'fade_out_ms': 50}, {'entry': 'same_position', 'fade_out_ms': "
        "0}],"
        "'stingers': [{'name': 'hit', 'sound': 'sound/hit', 'pickup_beats': 0.5}]}";
    for (unsigned i = 0; i < SG_COUNT(stems); i++) {
        size_t frames = i == 3 ? 19000 : 30000 + 700 * i;
        project_source(made, stems[i], noise_signal(frames, 1 + i % 2, i), frames, 1 + i % 2, 44100);
    }
    for (char *quote = cue; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    project_put(made, "music/suite", "music", cue, strlen(cue));
}

static void write_trees(project *made) {
    project_sound_of(
        made, "step",
        "'pick': 'shuffle', 'random': {'gain_db': 3, 'semitones': 2}, 'variations': ['audio/hit', 'sound/hit', "
        "{'source': 'audio/jingle', 'begin_frame': 500, 'end_frame': 4000, 'markers': [{'name': 'heel', 'frame': "
        "900}]}]");
    project_sound_of(made, "gun",
                     "'spatial': {'mode': 'point'}, 'repeat': {'min_ms': 40, 'max_ms': 90, 'radius': 3}, 'variations': "
                     "['sound/step']");
    project_sound_of(
        made, "motor",
        "'pick': 'all', 'fade_out_ms': 50, 'variations': [{'source': 'sound/rain', 'delay_ms': 20}, 'sound/hum'], "
        "'curves': [{'parameter': 'age', 'target': 'semitones', 'points': [[0, -5], [0.5, 3]], 'shape': 'smooth'},"
        "{'parameter': 'distance', 'target': 'gain', 'points': [[0, 1], [10, 0]], 'shape': 'equal_power'}]");
    project_sound_of(
        made, "tyre",
        "'variations': [{'source': 'sound/hum', 'when': {'surface': 'grass'}}, {'source': 'sound/gun', "
        "'when': {'surface': 'snow'}}, {'source': 'sound/line', 'when': {'rpm': [3000, 8000]}}], 'curves': "
        "[{'parameter': 'rpm', 'target': 'semitones', 'points': [[800, -5], [8000, 7]]},"
        "{'parameter': 'wind', 'target': 'gain', 'points': [[0, 1], [1, 0.2]]}]");
    project_sound_of(made, "surf",
                     "'variations': ['audio/jingle'], 'fade_in_ms': 30, 'loop': {'enabled': true, 'end_frame': 6000, "
                     "'crossfade_ms': 20}, 'curves': [{'parameter': 'wind', 'target': 'pan', 'points': [[0, -1], [1, "
                     "1]]}, {'parameter': 'rpm', 'target': 'lowpass_hz', 'points': [[800, 300], [8000, 9000]]}]");
    project_sound_of(
        made, "dice",
        "'variations': [{'source': 'audio/hit', 'weight': 3, 'semitones': -3, 'gain': 0.5}, {'source': "
        "'sound/step', 'curves': [{'parameter': 'speed', 'target': 'gain', 'points': [[0, 1], [9, 2]]}]}]");
    project_sound_of(made, "tune",
                     "'pick': 'sequence', 'variations': ['sound/dice', 'sound/surf', {'source': 'sound/line', 'when': "
                     "{'surface': ['snow', '0']}}]");
    project_sound_of(made, "lift",
                     "'pick': 'chain', 'variations': ['sound/step', 'sound/motor', 'sound/gun', 'sound/line']");
}

void random_game_write_content(project *made) {
    project_source(made, "hit", noise_signal(9000, 1, 1), 9000, 1, 44100);
    project_source(made, "hum", noise_signal(7001, 1, 2), 7001, 1, 48000);
    project_source(made, "wind", noise_signal(5003, 2, 3), 5003, 2, 48000);
    project_source(made, "theme", noise_signal(20000, 2, 4), 20000, 2, 44100);
    project_source(made, "jingle", noise_signal(15001, 2, 5), 15001, 2, 48000);
    project_sound(made, "hit", (sound_spec){.second_source = "hum", .priority = 2, .cooldown_ms = 30, .point = true});
    project_sound(made, "hum", (sound_spec){.loop_end = 7001, .point = true});
    project_sound(made, "wind", (sound_spec){.loop_end = 5000, .group = "few", .suppress = true});
    project_sound(made, "rain", (sound_spec){.source = "theme", .loop_end = 19999, .point = true, .load = "streamed"});
    project_sound(made, "line", (sound_spec){.source = "jingle", .load = "streamed"});
    write_trees(made);
    project_track(made, "theme", 1000, 19000);
    project_track(made, "jingle", 0, 0);
    write_cue(
        made, "march",
        (cue_spec){
            .tempo_numerator = 451, .sections = 3, .layers = 2, .layered = true, .fade_ms = 200, .stinger = "hit"});
    write_cue(made, "drift",
              (cue_spec){.tempo_numerator = 480, .sections = 3, .layers = 1, .on = "beat", .same_position = true});
    project_effects(made);
    project_treated_sounds(made);
    project_treat_music(made, "music/theme");
    project_treat_music(made, "music/march");
}

void random_game_add_suite(random_game *game, project *made) {
    write_suite(made);
    game->has_suite = true;
}

void random_game_shrink(project *made) {
    static const char *const streams[] = {"march-a-0", "march-a-1", "march-b-0", "march-b-1", "march-c-0", "march-c-1",
                                          "drift-a-0", "drift-b-0", "drift-c-0", "theme",     "suite-fill"};
    static const char *const longer[] = {"suite-a", "suite-take", "suite-b", "jingle"};
    static const char *const clips[] = {"hit", "hum", "wind"};
    for (uint32_t i = 0; i < SG_COUNT(streams); i++) {
        project_source(made, streams[i], noise_signal(4300, 1, i), 4300, 1, RANDOM_SMALL_RATE);
    }
    for (uint32_t i = 0; i < SG_COUNT(longer); i++) {
        size_t frames = 5500 + 200 * i;
        project_source(made, longer[i], noise_signal(frames, 1, i), frames, 1, i == 3 ? 9000 : RANDOM_SMALL_RATE);
    }
    for (uint32_t i = 0; i < SG_COUNT(clips); i++) {
        project_source(made, clips[i], noise_signal(300, 1 + i / 2, i), 300, 1 + i / 2, i ? RANDOM_SMALL_RATE : 11025);
    }
    project_sound(made, "hum", (sound_spec){.loop_end = 299, .point = true});
    project_sound(made, "wind", (sound_spec){.loop_end = 7, .group = "few", .suppress = true});
    project_sound(made, "rain", (sound_spec){.source = "theme", .loop_end = 1999, .point = true, .load = "streamed"});
    project_track(made, "theme", 100, 1900);
    project_treat_music(made, "music/theme");
}

static float random_share(random_game *game) {
    return (float)random_below(&game->seed, 1001) / 1000;
}

static double random_fade(random_game *game) {
    return random_below(&game->seed, 2) ? 0 : random_share(game) / 3;
}

static segue_vec3 random_place(random_game *game) {
    float x = 24 * random_share(game) - 12;
    return (segue_vec3){x, 0, -random_share(game)};
}

static segue_parameter_value random_setting(random_game *game) {
    static const char *const labels[] = {"grass", "snow", "0"};
    uint32_t choice = random_below(&game->seed, 5);
    if (choice == 0) {
        return (segue_parameter_value){.name = "surface", .label = ONE_OF(game, labels)};
    }
    float share = random_share(game);
    return choice < 3 ? (segue_parameter_value){.name = "rpm", .value = 9000 * share}
                      : (segue_parameter_value){.name = choice == 3 ? "wind" : "occlusion", .value = share};
}

static void set_parameter(random_game *game, segue_voice voice, uint64_t owner) {
    const segue_scope *scopes[] = {NULL, &(segue_scope){.owner = owner}, &(segue_scope){.voice = voice}};
    const segue_scope *scope = ONE_OF(game, scopes);
    segue_parameter_value setting = random_setting(game);
    if (random_below(&game->seed, 5) == 0) {
        segue_clear_parameter(game->engine, setting.name, scope);
    } else if (setting.label) {
        segue_set_parameter_label(game->engine, setting.name, setting.label, scope);
    } else {
        segue_set_parameter(game->engine, setting.name, setting.value, scope);
    }
}

static void play(random_game *game, segue_voice *voice) {
    static const char *const sounds[] = {"sound/hit",   "sound/hit",    "sound/hit",  "sound/hum",  "sound/wind",
                                         "sound/rain",  "sound/line",   "sound/step", "sound/gun",  "sound/motor",
                                         "sound/lift",  "sound/tyre",   "sound/tyre", "sound/tyre", "sound/siren",
                                         "sound/siren", "sound/splash", "sound/tune", "sound/tune"};
    const char *id = game->only_sound ? game->only_sound : ONE_OF(game, sounds);
    segue_play_options options = segue_default_play_options();
    segue_stats stats = SEGUE_INIT(segue_stats);
    segue_sound sound;
    options.rate = random_below(&game->seed, 2) ? 1 : 0.5F + random_share(game);
    options.gain = random_share(game);
    options.position = random_place(game);
    options.owner = 1 + random_below(&game->seed, 8);
    options.flags = random_below(&game->seed, 4) ? 0 : SEGUE_PLAY_UI;
    options.fade = random_fade(game);
    options.from_frame = random_below(&game->seed, 4) ? 0 : random_below(&game->seed, 9000);
    if (random_below(&game->seed, 4) == 0) {
        options.velocity = random_place(game);
        options.forward = random_place(game);
        options.min_distance = 3 * random_share(game);
        options.max_distance = 20;
    }
    segue_parameter_value values[2];
    values[0] = random_setting(game);
    values[1] = random_setting(game);
    options.parameters = values;
    options.parameter_count = random_below(&game->seed, 2) ? 0 : 1 + random_below(&game->seed, 2);
    uint32_t way = random_below(&game->seed, 6);
    segue_get_stats(game->engine, &stats);
    options.start_frame = way == 0 ? stats.frame + random_below(&game->seed, 3000) : 0;
    options.on = way == 1 ? SEGUE_ON_BEAT : SEGUE_ON_NOW;
    if (way == 2 && segue_find_sound(game->engine, id, &sound) == SEGUE_OK) {
        segue_post(game->engine, segue_current_world(game->engine), ++game->requests, sound, &options);
    } else if (way == 3) {
        segue_queue_line(game->engine, "talk", id, &options);
    } else {
        segue_play(game->engine, id, &options, voice);
    }
}

static void hold_or_seek(random_game *game, segue_voice voice) {
    uint32_t choice = random_below(&game->seed, 16);
    if (choice < 4) {
        segue_seek_voice(game->engine, voice, random_below(&game->seed, 20000));
    } else if (choice < 12) {
        (choice < 7 ? segue_pause_voice : segue_resume_voice)(game->engine, voice, random_fade(game));
    } else {
        (choice < 13 ? segue_pause_bus : segue_resume_bus)(game->engine, "sfx");
    }
}

static void change_space(random_game *game, segue_voice voice, uint64_t owner) {
    segue_engine *engine = game->engine;
    const uint32_t listener = random_below(&game->seed, SEGUE_MAX_LISTENERS);
    const segue_vec3 vector = random_place(game);
    const uint32_t choice = random_below(&game->seed, 8);
    if (choice < 2) {
        (choice == 0 ? segue_set_voice_velocity : segue_set_voice_forward)(engine, voice, vector);
    } else if (choice < 4) {
        (choice == 2 ? segue_set_owner_velocity : segue_set_owner_forward)(engine, owner, vector);
    } else if (choice == 4) {
        segue_set_listener_by_index(engine, listener, vector, (segue_vec3){vector.z, 0.2F, 1}, (segue_vec3){0, 1, 0});
    } else if (choice == 5) {
        segue_set_listener_velocity(engine, listener, vector);
    } else if (choice == 6) {
        segue_remove_listener(engine, listener);
    } else {
        segue_set_speakers(engine, listener % 2 ? SEGUE_SPEAKERS_HEADPHONES : SEGUE_SPEAKERS_STEREO);
    }
}

void random_game_sound_call(random_game *game) {
    segue_engine *engine = game->engine;
    segue_voice *voice = &ONE_OF(game, game->voices);
    uint64_t owner = 1 + random_below(&game->seed, 8);
    switch (random_below(&game->seed, 18)) {
    case 0: {
        float gain = random_share(game);
        segue_fade_voice_gain(engine, *voice, gain, random_fade(game));
        break;
    }
    case 1:
        segue_set_voice_rate(engine, *voice, 0.25F + 2 * random_share(game));
        break;
    case 2:
        segue_set_voice_pan(engine, *voice, 2 * random_share(game) - 1);
        break;
    case 3:
        segue_stop_voice(engine, *voice, random_fade(game));
        break;
    case 4:
        segue_destroy_owner(engine, owner);
        break;
    case 5:
        segue_set_listener(engine, random_place(game), (segue_vec3){0.3F, 0, -1}, (segue_vec3){0, 1, 0});
        break;
    case 6:
    case 7:
    case 8:
        segue_move_owner(engine, owner, random_place(game));
        break;
    case 9:
        hold_or_seek(game, *voice);
        break;
    case 10:
        segue_release_voice(engine, *voice);
        break;
    case 11:
    case 12:
    case 13:
        change_space(game, *voice, owner);
        break;
    default:
        play(game, voice);
    }
}

static segue_boundary random_boundary(random_game *game) {
    return random_below(&game->seed, 2) ? SEGUE_ON_NOW : (segue_boundary)(SEGUE_ON_BEAT + random_below(&game->seed, 4));
}

static void request(random_game *game) {
    static const char *const ids[] = {"music/theme", "music/jingle", "music/march", "music/march", "music/drift"};
    segue_music_options options = SEGUE_INIT(segue_music_options);
    options.force = random_below(&game->seed, 3) == 0;
    options.fade = random_fade(game);
    options.on = random_boundary(game);
    const char *id = game->has_suite && random_below(&game->seed, 2) ? "music/suite" : ONE_OF(game, ids);
    segue_request_music(game->engine, game->only_music ? game->only_music : id, &options, NULL);
}

void random_game_music_call(random_game *game) {
    static const char *const states[] = {"a", "b", "c"};
    segue_engine *engine = game->engine;
    uint32_t choice = random_below(&game->seed, 32);
    if (choice < 12) {
        segue_set_music_state(engine, SEGUE_CURRENT_MUSIC, ONE_OF(game, states));
    } else if (choice < 17) {
        segue_set_music_intensity(engine, SEGUE_CURRENT_MUSIC, random_share(game));
    } else if (choice < 20) {
        segue_play_music_stinger(engine, SEGUE_CURRENT_MUSIC, "hit");
    } else if (choice < 21) {
        segue_mute_music_layer(engine, SEGUE_CURRENT_MUSIC, ONE_OF(game, states), "0", game->seed & 1);
    } else if (choice < 26) {
        request(game);
    } else if (choice < 27) {
        segue_boundary on = random_boundary(game);
        segue_stop_music_on(engine, on, random_fade(game));
    } else {
        (choice < 29 ? segue_pause_music : segue_resume_music)(engine, random_fade(game));
    }
}

static void duck(random_game *game) {
    if (segue_end_duck(game->engine, game->duck, random_fade(game)) != SEGUE_OK) {
        float gain = random_share(game);
        segue_begin_duck(game->engine, "sfx", gain, random_fade(game), &game->duck);
    }
}

void random_game_flow_call(random_game *game) {
    static segue_status (*const plain_calls[])(segue_engine *) = {segue_suspend,     segue_wake,       segue_wake,
                                                                  segue_wake,        segue_pause_game, segue_step_game,
                                                                  segue_resume_game, segue_resume_game};
    uint32_t choice = random_below(&game->seed, 16);
    if (choice < 11) {
        ONE_OF(game, plain_calls)(game->engine);
    } else if (choice < 13) {
        duck(game);
    } else if (choice < 14) {
        segue_set_volume(game->engine, "master", 0.5F + random_share(game) / 2);
    } else if (choice < 15) {
        segue_restart_game(game->engine, game->seed & 1);
    } else {
        segue_stop_all_voices(game->engine, random_fade(game));
    }
}

void random_game_tick(random_game *game) {
    for (uint32_t calls = random_below(&game->seed, 4); calls > 0; calls--) {
        random_game_sound_call(game);
    }
    segue_voice voice = ONE_OF(game, game->voices);
    set_parameter(game, voice, 1 + random_below(&game->seed, 8));
    if (random_below(&game->seed, 20) == 0) {
        segue_skip_line(game->engine, "talk", random_fade(game));
    } else if (random_below(&game->seed, 100) == 0) {
        segue_clear_line_queue(game->engine, "talk");
    }
    if (random_below(&game->seed, 5) == 0) {
        random_game_music_call(game);
    }
    if (random_below(&game->seed, 12) == 0) {
        random_game_flow_call(game);
    }
}
