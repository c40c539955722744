#include "preview/player.h"

#include "preview/sandbox.h"
#include "preview/scene.h"
#include "segue/bus.h"
#include "segue/disc.h"
#include "segue/engine.h"
#include "segue/events.h"
#include "segue/space.h"

static const double STOP_FADE = 0.01;

struct ed_player {
    ed_stage stage;
    segue_mounts *mounts;
    ed_controls controls;
    ed_lead_in lead_in;
    json_t *scene;
    uint64_t staged_revision; /* the playable one, when the scene was last applied */
    ed_sandbox sandbox;
    ed_loudness loudness;
    gint64 started_at;
    bool play_waits;
    segue_music music;
    segue_voice voice;
    segue_voice_info voice_info;
    uint64_t voice_frame; /* the render frame on which it started; 0 until then */
};

ed_player *ed_player_new(const char *folder, const segue_output *output) {
    ed_player *player = g_new0(ed_player, 1);
    ed_stage_init(&player->stage, folder, output);
    ed_sandbox_init(&player->sandbox);
    segue_create_mounts(NULL, NULL, &player->mounts, NULL);
    return player;
}

void ed_player_free(ed_player *player) {
    ed_stage_clear(&player->stage);
    ed_sandbox_clear(&player->sandbox);
    json_decref(player->scene);
    segue_destroy_mounts(player->mounts);
    g_free(player);
}

static bool accepted(ed_player *player, segue_status status) {
    if (status != SEGUE_OK) {
        ed_report_say(player->stage.report.refusal, "%s", segue_last_error(player->stage.engine));
    }
    return status == SEGUE_OK;
}

static void stop(ed_player *player) {
    if (player->voice.id) {
        segue_stop_voice(player->stage.engine, player->voice, STOP_FADE);
    }
    if (player->music.id) {
        segue_stop_music(player->stage.engine, STOP_FADE);
    }
    player->play_waits = false;
    player->voice.id = player->music.id = 0;
}

static const char *name_of(const json_t *item) {
    return json_string_value(json_object_get(item, "name"));
}

/* Sends the cue what differs from `earlier`, or with null everything. */
static void direct_cue(ed_player *player, const ed_controls *earlier) {
    segue_engine *engine = player->stage.engine;
    const ed_controls *controls = &player->controls;
    const json_t *sections = json_object_get(player->stage.playable.definition, "sections");
    if (!player->music.id || !sections) {
        return;
    }
    if (earlier && strcmp(earlier->state, controls->state) != 0) {
        player->lead_in.state[0] = '\0';
    }
    const char *state = player->lead_in.state[0] ? player->lead_in.state : controls->state;
    if (state[0] && (!earlier || strcmp(earlier->state, controls->state) != 0)) {
        player->stage.report.deferral[0] = '\0';
        accepted(player, segue_set_music_state(engine, player->music, state));
    }
    if (!earlier || earlier->intensity != controls->intensity) {
        accepted(player, segue_set_music_intensity(engine, player->music, controls->intensity));
    }
    for (size_t i = 0; i < json_array_size(sections); i++) {
        const json_t *section = json_array_get(sections, i);
        const json_t *layers = json_object_get(section, "layers");
        unsigned changed = controls->muted[i] ^ (earlier ? earlier->muted[i] : 0U);
        for (size_t layer = 0; layer < json_array_size(layers); layer++) {
            if (changed >> layer & 1U) {
                segue_mute_music_layer(engine, player->music, name_of(section), name_of(json_array_get(layers, layer)),
                                       controls->muted[i] >> layer & 1U);
            }
        }
    }
}

static void play_sound(ed_player *player) {
    segue_play_options options = segue_default_play_options();
    options.flags = SEGUE_PLAY_ALWAYS | SEGUE_PLAY_HAS_POSITION;
    options.position = player->controls.position;
    options.forward = player->controls.forward;
    options.velocity = player->controls.velocity;
    options.from_frame = player->stage.report.from_frame;
    player->voice_frame = 0;
    accepted(player, segue_play(player->stage.engine, player->stage.playable.id, &options, &player->voice));
}

static segue_status request_track(ed_player *player, const segue_music_options *options) {
    const ed_stage *stage = &player->stage;
    const char *layout = player->controls.layout[0] ? player->controls.layout : NULL;
    segue_files files = SEGUE_INIT(segue_files);
    segue_mounted_files(player->mounts, &files);
    segue_status status = segue_use_track_table(stage->engine, stage->playable.id, layout, &files);
    return status == SEGUE_OK ? segue_request_track(stage->engine, player->controls.track, options, &player->music)
                              : status;
}

static void play_music(ed_player *player) {
    const ed_stage *stage = &player->stage;
    segue_music_options options = SEGUE_INIT(segue_music_options);
    options.force = true;
    if (player->sandbox.music.id) {
        segue_stop_music(stage->engine, STOP_FADE);
    }
    options.from_frame = stage->report.from_frame;
    if (accepted(player, stage->playable.kind == ED_SUBJECT_TRACKS
                             ? request_track(player, &options)
                             : segue_request_music(stage->engine, stage->playable.id, &options, &player->music))) {
        direct_cue(player, NULL);
    }
}

static void play(ed_player *player) {
    ed_stage *stage = &player->stage;
    player->play_waits = false;
    player->started_at = g_get_monotonic_time();
    stage->report.sounding_revision = stage->playable.revision;
    stage->report.goes_on = stage->structure.goes_on;
    if (!stage->playable.revision) {
        ed_report_say(stage->report.refusal, "%s", stage->report.failure);
    } else if (stage->playable.kind == ED_SUBJECT_SOUND) {
        play_sound(player);
    } else {
        play_music(player);
    }
}

static void ask_to_play(ed_player *player, const ed_command *command) {
    ed_report *report = &player->stage.report;
    stop(player);
    if (report->device_problem[0]) {
        ed_stage_connect(&player->stage);
    }
    player->controls = command->controls;
    player->lead_in = command->lead_in;
    player->play_waits = true;
    report->plays++;
    report->from_frame = command->frame;
    report->advance = report->age = 0;
    report->refusal[0] = report->deferral[0] = '\0';
}

static void prepare(ed_player *player, const ed_subject *subject) {
    bool other = strcmp(subject->id, player->stage.wanted.id) != 0;
    if (other) {
        stop(player);
        player->stage.report.refusal[0] = player->stage.report.deferral[0] = '\0';
    }
    bool has_new_engine = ed_stage_prepare(&player->stage, subject);
    if (has_new_engine) {
        ed_sandbox_forget(&player->sandbox);
        ed_scene_apply(player->stage.engine, NULL, player->scene);
    }
    if (has_new_engine || other) {
        player->voice.id = player->music.id = 0;
        player->voice_info = (segue_voice_info){0};
    }
}

static void adjust(ed_player *player, const ed_controls *controls) {
    ed_controls earlier = player->controls;
    player->controls = *controls;
    direct_cue(player, &earlier);
    if (player->voice.id) {
        segue_set_voice_position(player->stage.engine, player->voice, controls->position);
        segue_set_voice_forward(player->stage.engine, player->voice, controls->forward);
        segue_set_voice_velocity(player->stage.engine, player->voice, controls->velocity);
    }
}

/* A renamed bus keeps its volume, under a name that no scene has. */
static void apply_scene(ed_player *player, const json_t *earlier) {
    segue_engine *engine = player->stage.engine;
    segue_bus_info bus = SEGUE_INIT(segue_bus_info);
    ed_scene_apply(engine, earlier, player->scene);
    for (size_t i = 0; segue_inspect_bus(engine, i, &bus); i++) {
        if (!json_object_get(json_object_get(player->scene, "silenced"), bus.name)) {
            segue_set_volume(engine, bus.name, 1);
        }
    }
}

static void set_scene(ed_player *player, json_t *scene) {
    g_autoptr(json_t) earlier = player->scene;
    player->scene = json_incref(scene);
    apply_scene(player, earlier);
}

static void mount(ed_player *player, const char *path) {
    segue_error error = SEGUE_INIT(segue_error);
    bool mounted = segue_mount(player->mounts, path, &error) == SEGUE_OK;
    ed_report_say(player->stage.report.refusal, "%s", mounted ? "" : error.message);
}

void ed_player_run(ed_player *player, const ed_command *command) {
    switch (command->type) {
    case ED_COMMAND_PREPARE:
        prepare(player, &command->subject);
        break;
    case ED_COMMAND_PLAY:
        ask_to_play(player, command);
        break;
    case ED_COMMAND_STOP:
        stop(player);
        break;
    case ED_COMMAND_RELEASE:
        if (player->voice.id) {
            segue_release_voice(player->stage.engine, player->voice);
        }
        break;
    case ED_COMMAND_SCENE:
        set_scene(player, command->scene);
        break;
    case ED_COMMAND_RESET_LOUDNESS:
        if (player->stage.gauge) {
            ed_gauge_reset(player->stage.gauge);
        }
        break;
    case ED_COMMAND_ADJUST:
        adjust(player, &command->controls);
        break;
    case ED_COMMAND_STINGER:
        if (player->music.id) {
            player->stage.report.refusal[0] = '\0';
            accepted(player, segue_play_music_stinger(player->stage.engine, player->music, command->text));
        }
        break;
    case ED_COMMAND_MOUNT:
        mount(player, command->text);
        break;
    case ED_COMMAND_RECONNECT:
        ed_stage_connect(&player->stage);
        break;
    }
}

static const char *deferral_cause(segue_reason reason) {
    if (reason == SEGUE_REASON_LATE) {
        return "asked for too close to the boundary";
    }
    return reason == SEGUE_REASON_OVERLAP ? "the last transition was still fading" : "the section was still loading";
}

static void note_event(ed_player *player, const segue_event *event) {
    ed_report *report = &player->stage.report;
    if (event->type == SEGUE_EVENT_PLAY && event->voice.id == player->voice.id) {
        player->voice_frame = event->frame;
    } else if (event->type == SEGUE_EVENT_STINGER && event->status != SEGUE_OK) {
        ed_report_say(report->refusal, "stinger %s: %s", event->name, segue_status_name(event->status));
    } else if (event->type == SEGUE_EVENT_TAKE) {
        report->takes[report->take_count++ % ED_RECENT_TAKES] = g_quark_from_string(event->name);
    } else if (event->type == SEGUE_EVENT_DEFERRED) {
        ed_report_say(report->deferral, "%s", deferral_cause(event->reason));
    } else if (event->reason == SEGUE_REASON_FAILED || event->reason == SEGUE_REASON_ERROR) {
        ed_report_say(report->refusal, "%s", event->message ? event->message : segue_status_name(event->status));
    }
}

static void follow_voice(ed_player *player) {
    segue_engine *engine = player->stage.engine;
    segue_voice_info info = SEGUE_INIT(segue_voice_info);
    segue_stats stats = SEGUE_INIT(segue_stats);
    if (segue_get_voice_info(engine, player->voice, &info) != SEGUE_OK) {
        player->voice.id = 0;
        return;
    }
    player->voice_info = info;
    segue_get_stats(engine, &stats);
    if (player->voice_frame && stats.frame > player->voice_frame) {
        player->stage.report.advance = (double)(stats.frame - player->voice_frame) / stats.rate * info.rate;
    }
}

static void follow_engine(ed_player *player) {
    segue_event event = SEGUE_INIT(segue_event);
    while (segue_poll_event(player->stage.engine, &event)) {
        note_event(player, &event);
    }
    if (player->voice.id) {
        follow_voice(player);
    }
    segue_music_info info = SEGUE_INIT(segue_music_info);
    segue_get_music_info(player->stage.engine, &info);
    player->music = player->music.id ? info.music : player->music;
    if (player->voice.id || player->music.id) {
        player->stage.report.age = (double)(g_get_monotonic_time() - player->started_at) / G_USEC_PER_SEC;
    }
    if (player->music.id && player->lead_in.state[0] && info.started && info.position >= player->lead_in.until) {
        player->lead_in.state[0] = '\0';
        accepted(player, segue_set_music_state(player->stage.engine, player->music, player->controls.state));
    }
    bool awaits_music = player->play_waits && player->stage.wanted.kind != ED_SUBJECT_SOUND;
    ed_sandbox_update(&player->sandbox, &player->stage, json_object_get(player->scene, "sandbox"),
                      player->music.id || awaits_music);
    player->loudness = ed_gauge_update(player->stage.gauge);
}

void ed_player_update(ed_player *player) {
    ed_stage *stage = &player->stage;
    if (stage->engine) {
        ed_stage_update(stage);
    }
    if (player->staged_revision != stage->report.playable_revision) {
        player->staged_revision = stage->report.playable_revision;
        apply_scene(player, NULL);
    }
    if (player->play_waits && !ed_stage_is_busy(stage)) {
        play(player);
    }
    if (stage->engine) {
        follow_engine(player);
    }
    stage->report.playing = player->play_waits || player->voice.id || player->music.id;
}

ed_status *ed_player_status(const ed_player *player) {
    const char *bus = json_string_value(json_object_get(player->stage.playable.definition, "bus"));
    const char *watched = json_string_value(json_object_get(player->scene, "watched"));
    ed_status *status = ed_status_new(player->stage.engine, &player->stage.report, &player->voice_info, bus);
    ed_sandbox_describe(&player->sandbox, status);
    if (player->sandbox.music.id) {
        status->music = SEGUE_INIT(segue_music_info);
    }
    if (player->stage.engine) {
        status->loudness = player->loudness;
    }
    if (player->stage.engine && watched) {
        segue_get_spectrum(player->stage.engine, watched, status->spectrum, ED_SPECTRUM_BANDS);
    }
    return status;
}
