#include "report.h"

#include "os.h"
#include "segue/parameter.h"

enum {
    REPORTS_A_SECOND = 10,
    REPORTS_FOR_ONE_OF_COSTS = 10,
    LONGEST_SILENCE_MS = 500, /* when nothing renders */
    MOST_UNHEARD = 128,
    MOST_VOICES = 1024
};

static const char *state_name(uint64_t state) {
    static const char *const names[] = {"waiting",   "audible",   "stopping",      "paused",        "out_of_range",
                                        "bus_muted", "too_quiet", "lost_to_group", "lost_to_limit", "starved"};
    return state < sizeof names / sizeof *names ? names[state] : "unknown";
}

/* Null for an event that tells of nothing unheard. */
static const char *name_fate(const segue_event *event, const char **why) {
    bool is_play = event->type == SEGUE_EVENT_PLAY || event->type == SEGUE_EVENT_STINGER;
    if (event->type == SEGUE_EVENT_VOICE_VIRTUAL || event->reason == SEGUE_REASON_STOLEN) {
        *why = state_name(event->number);
        return event->reason == SEGUE_REASON_STOLEN ? "stolen" : "virtual";
    }
    if (event->type == SEGUE_EVENT_VOICE_STARVED || event->type == SEGUE_EVENT_STARVED) {
        *why = "starved";
        return "starved";
    }
    *why = segue_status_name(event->status);
    if (event->reason == SEGUE_REASON_ERROR || event->reason == SEGUE_REASON_FAILED) {
        return "failed";
    }
    return is_play && event->status != SEGUE_OK ? "refused" : NULL;
}

void sg_reporter_note(sg_reporter *reporter, const segue_event *event) {
    const char *why = NULL;
    const char *fate = name_fate(event, &why);
    if (fate && reporter->unheard_count++ < MOST_UNHEARD) {
        sg_put_text(&reporter->unheard, "[", event->id);
        sg_put_text(&reporter->unheard, ",", fate);
        sg_put_text(&reporter->unheard, ",", why);
        sg_put_text(&reporter->unheard, ",", event->message);
        sg_put(&reporter->unheard, "],");
    }
}

static void put_stats(sg_buffer *line, const segue_stats *stats) {
    sg_put_number(line, "{\"type\":\"report\",\"time\":", (double)stats->frame / stats->rate, 3);
    sg_put_count(line, ",\"audible\":", stats->voices_audible);
    sg_put_count(line, ",\"virtual\":", stats->voices_virtual);
    sg_put_count(line, ",\"memory\":", stats->memory_bytes);
    sg_put_count(line, ",\"resident\":", stats->resident_bytes);
    sg_put(line, stats->suspended ? ",\"suspended\":true" : "");
    sg_put(line, stats->game_paused ? ",\"paused\":true" : "");
}

static void put_music(sg_buffer *line, segue_engine *engine) {
    segue_music_info music = SEGUE_INIT(segue_music_info);
    if (segue_get_music_info(engine, &music) != SEGUE_OK || !music.id) {
        return;
    }
    sg_put_text(line, ",\"music\":{\"id\":", music.id);
    sg_put(line, music.paused ? ",\"paused\":true" : "");
    if (music.section) {
        sg_put_text(line, ",\"state\":", music.state);
        sg_put_text(line, ",\"section\":", music.section);
        sg_put_text(line, ",\"next\":", music.next_section);
        sg_put_count(line, ",\"bar\":", music.bar);
        sg_put_count(line, ",\"beat\":", music.beat);
        sg_put_number(line, ",\"intensity\":", music.intensity, 2);
    }
    sg_put(line, "}");
}

/* The peak that was held before the first report is from before anybody watched. */
static void put_buses(sg_reporter *reporter, segue_engine *engine) {
    sg_buffer *line = &reporter->line;
    segue_bus_info bus = SEGUE_INIT(segue_bus_info);
    sg_put(line, ",\"buses\":[");
    for (size_t i = 0; segue_inspect_bus(engine, i, &bus); i++) {
        const float held = segue_take_peak(engine, i);
        sg_put_text(line, "[", bus.name);
        sg_put_text(line, ",", bus.parent);
        sg_put_number(line, ",", bus.gain, 4);
        sg_put_number(line, ",", reporter->reports > 0 && held > bus.peak ? held : bus.peak, 5);
        sg_put_number(line, ",", bus.rms, 5);
        sg_put(line, "],");
    }
    sg_put_end(line, "]");
}

static void put_compressors(sg_buffer *line, segue_engine *engine) {
    segue_compressor_info compressor = SEGUE_INIT(segue_compressor_info);
    sg_put(line, ",\"compressors\":[");
    for (size_t i = 0; segue_inspect_compressor(engine, i, &compressor); i++) {
        sg_put_text(line, "[", compressor.bus);
        sg_put_count(line, ",", compressor.effect_index);
        sg_put_number(line, ",", compressor.reduction, 1);
        sg_put(line, "],");
    }
    sg_put_end(line, "]");
}

static void put_loudness(sg_buffer *line, segue_engine *engine) {
    double seconds = 0;
    double energy = 0;
    segue_measure_loudness(engine, &seconds, &energy);
    sg_put_number(line, ",\"loudness\":[", seconds, 6);
    sg_put_number(line, ",", 1e6 * energy, 4);
    sg_put(line, "]");
}

static void put_voice(void *user, const segue_emitter_info *voice) {
    sg_reporter *reporter = user;
    sg_buffer *line = &reporter->line;
    if (reporter->voice_count++ >= MOST_VOICES) {
        return;
    }
    sg_put_text(line, "[", voice->sound);
    sg_put_text(line, ",", voice->bus);
    sg_put_text(line, ",", state_name(voice->state));
    sg_put_number(line, ",", voice->gain, 4);
    if (voice->is_spatial) {
        sg_put_number(line, ",", voice->right, 2);
        sg_put_number(line, ",", voice->up, 2);
        sg_put_number(line, ",", voice->ahead, 2);
        sg_put_number(line, ",", voice->max_distance, 2);
    }
    sg_put(line, "],");
}

static void put_parameters(sg_buffer *line, segue_engine *engine) {
    segue_parameter_info parameter = SEGUE_INIT(segue_parameter_info);
    sg_put(line, ",\"parameters\":[");
    for (size_t i = 0; segue_inspect_parameter(engine, i, &parameter); i++) {
        sg_put_text(line, "[", parameter.name);
        sg_put_number(line, ",", parameter.value, 4);
        sg_put_text(line, ",", parameter.label);
        sg_put(line, "],");
    }
    sg_put_end(line, "]");
}

static void put_streams(sg_buffer *line, segue_engine *engine) {
    segue_stream_info stream = SEGUE_INIT(segue_stream_info);
    sg_put(line, ",\"streams\":[");
    for (size_t i = 0; segue_inspect_stream(engine, i, &stream); i++) {
        sg_put_text(line, "[", stream.source);
        sg_put_number(line, ",", stream.runway, 2);
        sg_put_count(line, ",", stream.starvations);
        sg_put(line, "],");
    }
    sg_put_end(line, "]");
}

static void put_cost(void *line, const segue_cost_info *cost) {
    sg_put_text(line, "[", cost->bus);
    sg_put_text(line, ",", cost->effect);
    sg_put_number(line, ",", cost->load, 6);
    sg_put(line, "],");
}

static void put_details(sg_reporter *reporter, segue_engine *engine) {
    sg_buffer *line = &reporter->line;
    reporter->voice_count = 0;
    sg_put(line, ",\"voices\":[");
    segue_list_emitters(engine, put_voice, reporter);
    sg_put_end(line, "]");
    sg_put_count(line, ",\"voice_count\":", reporter->voice_count);
    put_parameters(line, engine);
    put_streams(line, engine);
}

/* A list of voices costs the game by its length, and nobody can follow a long one that changes often. */
static unsigned reports_for_one_in_full(uint32_t voices) {
    if (voices > 128) {
        return REPORTS_A_SECOND;
    }
    return voices > 16 ? REPORTS_A_SECOND / 2 : REPORTS_A_SECOND / 5;
}

static void write_report(sg_reporter *reporter, segue_engine *engine, const segue_stats *stats) {
    sg_buffer *line = &reporter->line;
    line->length = 0;
    line->failed = reporter->unheard.failed;
    put_stats(line, stats);
    if (reporter->reports == 0 && !reporter->records_always) {
        reporter->recorded_from = stats->frame;
    }
    sg_put_number(line, ",\"recorded_from\":", (double)reporter->recorded_from / stats->rate, 3);
    put_music(line, engine);
    put_buses(reporter, engine);
    put_compressors(line, engine);
    if (reporter->has_loudness) {
        put_loudness(line, engine);
    }
    sg_put_count(line, ",\"unheard_count\":", reporter->unheard_count);
    sg_put(line, ",\"unheard\":[");
    sg_buffer_add(line, reporter->unheard.bytes, reporter->unheard.length);
    sg_put_end(line, "]");
    reporter->unheard.length = reporter->unheard_count = 0;
    reporter->unheard.failed = false;
    if (reporter->reports % reports_for_one_in_full(stats->voices) == 0) {
        put_details(reporter, engine);
    }
    if (++reporter->reports % REPORTS_FOR_ONE_OF_COSTS == 0) {
        sg_put(line, ",\"costs\":[");
        segue_list_costs(engine, put_cost, line);
        sg_put_end(line, "]");
    }
    sg_put(line, "}\n");
}

/* The clock is only asked while the mix stands still. */
static bool is_due(const sg_reporter *reporter, uint64_t frame) {
    return frame >= reporter->due_frame ||
           (frame == reporter->latest_frame && sg_os_milliseconds() - reporter->reported_at >= LONGEST_SILENCE_MS);
}

bool sg_reporter_update(sg_reporter *reporter, segue_engine *engine, uint64_t frame) {
    const bool due = is_due(reporter, frame);
    reporter->latest_frame = frame;
    if (!due) {
        return false;
    }
    segue_stats stats = SEGUE_INIT(segue_stats);
    segue_get_stats(engine, &stats);
    const uint32_t period = stats.rate / REPORTS_A_SECOND;
    reporter->due_frame = (stats.frame / period + 1) * period;
    reporter->reported_at = sg_os_milliseconds();
    write_report(reporter, engine, &stats);
    return !reporter->line.failed;
}

void sg_reporter_free(sg_reporter *reporter) {
    sg_buffer_free(&reporter->line);
    sg_buffer_free(&reporter->unheard);
    *reporter = (sg_reporter){0};
}
