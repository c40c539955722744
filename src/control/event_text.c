#include "control/event_text.h"

#include "base/numbers.h"
#include "base/sized.h"
#include "base/text.h"

#include <inttypes.h>

/* What an event is called, where it is logged, and what each of its fields is called: null for one that it lacks. */
typedef struct event_form {
    const char *event;
    sg_log_channel channel;
    segue_log_level level;
    const char *id, *name, *reason, *status, *number;
    bool has_track;
} event_form;

#define VOICE(level) SG_CHANNEL_VOICE, SEGUE_LOG_##level, "sound"
#define MUSIC(level) SG_CHANNEL_MUSIC, SEGUE_LOG_##level, "music"
#define STREAM(level) SG_CHANNEL_STREAM, SEGUE_LOG_##level, "music"

static const event_form FORMS[] = {
    [SEGUE_EVENT_PLAY] = {"play", VOICE(INFO), .name = "variation", .status = "result"},
    [SEGUE_EVENT_VOICE_END] = {"voice_end", VOICE(INFO), .reason = "reason"},
    [SEGUE_EVENT_VOICE_LATE] = {"voice_late", VOICE(WARNING), .number = "frames"},
    [SEGUE_EVENT_VOICE_VIRTUAL] = {"voice_virtual", VOICE(DEBUG), .name = NULL},
    [SEGUE_EVENT_VOICE_AUDIBLE] = {"voice_audible", VOICE(DEBUG), .name = NULL},
    [SEGUE_EVENT_VOICE_STARVED] = {"voice_starved", SG_CHANNEL_STREAM, SEGUE_LOG_WARNING, "sound", .name = "variation"},
    [SEGUE_EVENT_VOICE_RECOVERED] = {"voice_recovered", SG_CHANNEL_STREAM, SEGUE_LOG_INFO, "sound", .name = NULL},
    [SEGUE_EVENT_MARKER] = {"marker", VOICE(INFO), .name = "name"},
    [SEGUE_EVENT_MUSIC_REQUEST] = {"music_request", MUSIC(INFO), .reason = "result", .has_track = true},
    [SEGUE_EVENT_MUSIC_START] = {"music_start", MUSIC(INFO), .number = "position", .has_track = true},
    [SEGUE_EVENT_MUSIC_END] = {"music_end", MUSIC(INFO), .reason = "reason", .has_track = true},
    [SEGUE_EVENT_MUSIC_GAP] = {"music_gap", MUSIC(WARNING), .has_track = true},
    [SEGUE_EVENT_SECTION] = {"section", MUSIC(INFO), .name = "section", .number = "sequence"},
    [SEGUE_EVENT_PICKUP] = {"pickup", MUSIC(DEBUG), .name = "section", .number = "frames"},
    [SEGUE_EVENT_TAIL] = {"tail", MUSIC(DEBUG), .name = "section", .number = "frames"},
    [SEGUE_EVENT_TAKE] = {"take", MUSIC(INFO), .name = "source"},
    [SEGUE_EVENT_BEAT] = {"beat", MUSIC(DEBUG), .number = "index"},
    [SEGUE_EVENT_DEFERRED] = {"deferred", MUSIC(INFO), .reason = "reason", .number = "sequence"},
    [SEGUE_EVENT_INTENSITY] = {"intensity", MUSIC(INFO), .number = "sequence"},
    [SEGUE_EVENT_STINGER] = {"stinger", MUSIC(INFO), .name = "stinger", .status = "result"},
    [SEGUE_EVENT_STARVED] = {"starved", STREAM(WARNING), .name = NULL},
    [SEGUE_EVENT_RECOVERED] = {"recovered", STREAM(INFO), .name = NULL},
    [SEGUE_EVENT_OUTPUT_LOST] = {"output_lost", SG_CHANNEL_DEVICE, SEGUE_LOG_ERROR, .id = NULL},
    [SEGUE_EVENT_OUTPUT_BACK] = {"output_back", SG_CHANNEL_DEVICE, SEGUE_LOG_WARNING, .id = NULL}};

static const event_form *form_of(const segue_event *event) {
    static const event_form marker_of_music = {"marker", MUSIC(INFO), .name = "name"};
    return event->type == SEGUE_EVENT_MARKER && event->music.id ? &marker_of_music : &FORMS[event->type];
}

static const char *reason_name(segue_reason reason) {
    static const char *const names[] = {"",     "finished", "stopped", "stolen", "replaced",  "error",  "play",
                                        "same", "queued",   "failed",  "late",   "not_ready", "overlap"};
    return (size_t)reason < SG_COUNT(names) ? names[reason] : "";
}

typedef struct event_line {
    sg_text text;
    bool is_json;
} event_line;

static void put_plain(event_line *line, const char *key, const char *value) {
    if (key) {
        sg_text_print(&line->text, line->is_json ? ", \"%s\": %s" : " %s=%s", key, value);
    }
}

static void put_string(event_line *line, const char *key, const char *value) {
    if (key && value) {
        put_plain(line, key, line->is_json ? "" : value);
        if (line->is_json) {
            sg_text_quote(&line->text, value);
        }
    }
}

static void put_number(event_line *line, const char *key, uint64_t value) {
    if (key) {
        put_plain(line, key, "");
        sg_text_print(&line->text, "%" PRIu64, value);
    }
}

static void put_extra_fields(event_line *line, const segue_event *event) {
    if (event->type == SEGUE_EVENT_PLAY && event->status == SEGUE_OK) {
        put_number(line, "seed", event->seed);
        put_string(line, "bus", event->bus);
    } else if (event->type == SEGUE_EVENT_BEAT) {
        put_number(line, "bar", event->bar);
        put_number(line, "beat", event->beat);
    } else if (event->type == SEGUE_EVENT_INTENSITY) {
        put_plain(line, "intensity", sg_float_numeral(event->intensity).text);
    }
}

static void put_fields(event_line *line, const segue_event *event) {
    const event_form *form = form_of(event);
    put_number(line, "frame", event->frame);
    put_string(line, form->id, event->id);
    if (form->has_track && event->track >= 0) {
        put_number(line, "track", (uint64_t)event->track);
    } else if (form->has_track && line->is_json) {
        put_plain(line, "track", "null");
    }
    put_string(line, form->status, event->status == SEGUE_OK ? "started" : segue_status_name(event->status));
    put_string(line, form->reason, reason_name(event->reason));
    put_string(line, "section", event->section);
    put_string(line, "layer", event->layer);
    put_string(line, form->name, event->name);
    put_number(line, form->number, event->number);
    put_extra_fields(line, event);
    put_number(line, event->tag ? "tag" : NULL, event->tag);
    put_string(line, "message", event->message);
}

void sg_log_event(const sg_log *log, const segue_event *event) {
    const event_form *form = form_of(event);
    bool failed = event->reason == SEGUE_REASON_FAILED || event->reason == SEGUE_REASON_ERROR;
    segue_log_level level = failed ? SEGUE_LOG_ERROR : form->level;
    if (sg_log_wants(log, form->channel, level)) {
        char buffer[4096];
        event_line line = {.text = {.bytes = buffer, .capacity = sizeof buffer}};
        put_fields(&line, event);
        sg_log_print(log, form->channel, level, "%s%s", form->event, buffer);
    }
}

void segue_describe_event(const segue_event *event, segue_text_fn write, void *user) {
    segue_event known = SEGUE_INIT(segue_event);
    if (!event || !write || !SG_TAKE_SIZED(&known, event) || (size_t)known.type >= SG_COUNT(FORMS)) {
        return;
    }
    /* Room for a message and a path in which every byte has to be escaped. */
    char buffer[20480];
    event_line line = {.text = {.bytes = buffer, .capacity = sizeof buffer}, .is_json = true};
    sg_text_print(&line.text, "{\"event\": \"%s\"", FORMS[known.type].event);
    put_fields(&line, &known);
    sg_text_print(&line.text, "}");
    write(user, buffer, line.text.length);
}
