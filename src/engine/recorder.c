#include "engine/engine.h"

#include "music/replay.h"

#include <inttypes.h>
#include <stdlib.h>

static void write_float(sg_text *text, const char *before, float value) {
    sg_text_print(text, "%s%s", before, sg_float_numeral(value).text);
}

/* A bus's or a layout's name can be any text, so it is quoted as in a shell. */
static void write_name(sg_text *text, const char *before, const char *name) {
    sg_text_print(text, "%s'", before);
    for (; *name; name++) {
        sg_text_print(text, *name == '\'' ? "'\\%c'" : "%c", *name);
    }
    sg_text_print(text, "'");
}

static void write_vector(sg_text *text, const char *before, segue_vec3 vector) {
    write_float(text, before, vector.x);
    write_float(text, ",", vector.y);
    write_float(text, ",", vector.z);
}

static void write_play(sg_recorder *recorder, const sg_command *command) {
    static const char *const boundaries[] = {"", " on=beat", " on=bar", " on=loop"};
    const sg_play_command *play = &command->play;
    sg_text *text = &recorder->lines;
    recorder->voice_names[command->target] = ++recorder->plays;
    sg_text_print(text, "play %s as=v%" PRIu64 " always seed=%" PRIu64 "%s", play->sound->id, recorder->plays,
                  play->seed, boundaries[play->on]);
    write_float(text, " gain=", play->params.gain);
    write_float(text, " rate=", play->params.rate);
    write_float(text, " pan=", play->params.pan);
    write_vector(text, " at=", play->params.position);
    if (play->start_frame > command->applied_on) {
        sg_text_print(text, " start=%" PRIu64 "f", play->start_frame);
    }
    if (play->from_frame != 0) {
        sg_text_print(text, " from=%" PRIu64 "f", play->from_frame);
    }
}

static void write_voice_change(sg_recorder *recorder, const sg_command *command) {
    sg_text *text = &recorder->lines;
    sg_text_print(text, "%s v%" PRIu64, command->type == SG_STOP ? "stop" : "set",
                  recorder->voice_names[command->target]);
    if (command->type == SG_STOP) {
        sg_text_print(text, " fade=%uf", command->frames);
    } else if (command->type == SG_SET_POSITION) {
        write_vector(text, " at=", command->position);
    } else {
        const char *key = command->type == SG_SET_GAIN ? " gain=" : command->type == SG_SET_RATE ? " rate=" : " pan=";
        write_float(text, key, command->value);
    }
}

static void write_bus_change(sg_recorder *recorder, const sg_command *command) {
    sg_text *text = &recorder->lines;
    if (command->type == SG_SET_VOLUME) {
        write_name(text, "volume ", recorder->profile->buses[command->target].name);
        write_float(text, " ", command->value);
    } else if (command->type == SG_BEGIN_DUCK) {
        sg_text_print(text, "duck d%u", command->target);
        write_name(text, " ", recorder->profile->buses[command->duck.bus].name);
        write_float(text, " ", command->duck.gain);
        sg_text_print(text, " fade=%uf", command->duck.frames);
    } else {
        sg_text_print(text, "unduck d%u fade=%uf", command->target, command->frames);
    }
}

static void write_deck(sg_recorder *recorder, const sg_command *command) {
    sg_text *text = &recorder->lines;
    const sg_track_setup *setup =
        command->type == SG_START_TRACK || command->type == SG_QUEUE_TRACK ? command->start.setup : NULL;
    if (setup && setup->layout && (setup->layout != recorder->layout || setup->id != recorder->table)) {
        recorder->table = setup->id;
        recorder->layout = setup->layout;
        sg_text_print(text, "tracks %s", setup->id);
        write_name(text, " layout=", setup->layout);
        sg_text_print(text, "\n%" PRIu64 "f ", command->applied_on);
    }
    sg_text_print(text, "deck ");
    sg_write_deck_command(command, text);
}

static void write_command(sg_recorder *recorder, const sg_command *command) {
    sg_command_type type = command->type;
    if (type == SG_SUSPEND || type == SG_WAKE) {
        sg_text_print(&recorder->lines, type == SG_SUSPEND ? "suspend" : "wake");
    } else if (type == SG_SET_LISTENER) {
        write_vector(&recorder->lines, "listener at=", command->listener.placed.position);
        write_vector(&recorder->lines, " forward=", command->listener.forward);
        write_vector(&recorder->lines, " up=", command->listener.up);
    } else if (type >= SG_SET_VOLUME && type <= SG_END_DUCK) {
        write_bus_change(recorder, command);
    } else if (type == SG_PLAY && !command->play.stinger) {
        write_play(recorder, command);
    } else if (type >= SG_SET_GAIN && type <= SG_STOP) {
        write_voice_change(recorder, command);
    } else {
        write_deck(recorder, command);
    }
}

static void record(void *user, const sg_command *command) {
    sg_recorder *recorder = user;
    sg_text *text = &recorder->lines;
    size_t length = text->length;
    if (command->type == SG_HOLD_UNTIL || recorder->overflowed) {
        return;
    }
    sg_text_print(text, "%" PRIu64 "f ", command->applied_on);
    write_command(recorder, command);
    sg_text_print(text, "\n");
    if (text->failed) {
        recorder->overflowed_on = command->applied_on;
        text->length = length;
        recorder->overflowed = true;
    }
}

bool sg_recorder_init(sg_recorder *recorder, sg_control *control, const segue_config *config) {
    if (config->record_bytes == 0) {
        return true;
    }
    recorder->profile = control->profile;
    recorder->own_profile = config->profile != NULL;
    recorder->lines =
        (sg_text){.bytes = sg_alloc(control->heap, config->record_bytes, 1), .capacity = config->record_bytes};
    recorder->voice_names = SG_NEW(control->heap, uint64_t, control->profile->limits.voices);
    control->link.on_applied = record;
    control->link.applied_user = recorder;
    return recorder->lines.bytes && recorder->voice_names;
}

void sg_recorder_free(sg_recorder *recorder, sg_heap *heap) {
    sg_free(heap, recorder->lines.bytes);
    sg_free(heap, recorder->voice_names);
}

/* Why a replay may differ, or null. */
static const char *find_doubt(const sg_recorder *recorder, const sg_snapshot *now) {
    if (recorder->overflowed) {
        return "the recording's buffer overflowed, so it ends early";
    }
    if (recorder->starved || now->starved_frames > 0) {
        return "a stream starved";
    }
    if (recorder->stream_failed) {
        return "a stream failed";
    }
    return recorder->reloaded ? "content was reloaded" : NULL;
}

static void write_heading(const sg_recorder *recorder, uint32_t rate, const char *doubt, sg_text *text) {
    sg_text_print(text, "# A Segue recording, for `segue render`.\n# rate: %u\n", rate);
    if (doubt) {
        sg_text_print(text, "# warning: it cannot promise the same samples: %s.\n", doubt);
    }
    if (recorder->own_profile) {
        sg_text_print(text, "# It needs the profile that the game gave its engine as profile.json.\n");
    }
    if (recorder->table) {
        sg_text_print(text, "# Its numbered tracks need the game's mounts, as `0f mount PATH` lines.\n");
    }
}

/* The length of the lines up to a frame. Later ones were applied to blocks that the host has not heard yet. */
static size_t length_until(const sg_text *lines, uint64_t frame) {
    size_t length = lines->length;
    for (size_t at = length; at-- > 0;) {
        if (at == 0 || lines->bytes[at - 1] == '\n') {
            if (strtoull(lines->bytes + at, NULL, 10) <= frame) {
                break;
            }
            length = at;
        }
    }
    return length;
}

segue_status segue_save_recording(segue_engine *engine, segue_text_fn write, void *user) {
    SG_REQUIRE(engine, write, "there is nowhere to write");
    SG_REQUIRE(engine, engine->recorder.profile, "the engine was opened without `record_bytes`");
    sg_control *control = &engine->control;
    sg_recorder *recorder = &engine->recorder;
    /* The end is read first: every command before it is then sure to be among the lines. */
    uint64_t end = atomic_load(&control->link.frames_delivered);
    end -= SG_MIN(end, sg_limiter_latency(engine->renderer.limiter));
    sg_catch_up(engine);
    sg_link_reclaim(&control->link);
    end = recorder->overflowed ? SG_MIN(end, recorder->overflowed_on) : end;
    const char *doubt = find_doubt(recorder, sg_link_snapshot(&control->link));
    sg_text text = {.heap = &engine->heap};
    write_heading(recorder, control->rate, doubt, &text);
    sg_text_append(&text, recorder->lines.bytes, length_until(&recorder->lines, end));
    sg_text_print(&text, "%" PRIu64 "f end\n", end);
    SG_TRY(sg_text_deliver(&text, write, user, &control->error));
    return doubt ? sg_fail(&control->error, SEGUE_CHANGED, "the recording cannot promise the same samples: %s", doubt)
                 : SEGUE_OK;
}

segue_status segue_replay_deck(segue_engine *engine, const char *const *words, size_t count) {
    SG_REQUIRE(engine, words, "the words are null");
    for (size_t i = 0; i < count; i++) {
        SG_REQUIRE(engine, words[i], "a word is null");
    }
    sg_catch_up(engine);
    return sg_finish(engine, sg_replay_deck_command(&engine->music, words, count));
}
