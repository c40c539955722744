#include "preview/status.h"

#include <math.h>

static void keep(ed_status *status, const char **text) {
    *text = *text ? g_string_chunk_insert_const(status->strings, *text) : NULL;
}

static void copy_music(ed_status *status, segue_engine *engine) {
    segue_music_info *music = &status->music;
    *music = SEGUE_INIT(segue_music_info);
    segue_get_music_info(engine, music);
    const char **names[] = {&music->id,    &music->queued,  &music->parked,
                            &music->state, &music->section, &music->next_section};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        keep(status, names[i]);
    }
    segue_stream_info stream = SEGUE_INIT(segue_stream_info);
    for (size_t i = 0; segue_inspect_stream(engine, i, &stream); i++) {
        status->runway = i == 0 ? stream.runway : MIN(status->runway, stream.runway);
    }
}

static void copy_buses(ed_status *status, segue_engine *engine) {
    segue_bus_info bus = SEGUE_INIT(segue_bus_info);
    for (size_t i = 0; segue_inspect_bus(engine, i, &bus); i++) {
        keep(status, &bus.name);
        keep(status, &bus.parent);
        g_array_append_val(status->buses, bus);
    }
    segue_compressor_info compressor = SEGUE_INIT(segue_compressor_info);
    for (size_t i = 0; segue_inspect_compressor(engine, i, &compressor); i++) {
        keep(status, &compressor.bus);
        g_array_append_val(status->compressors, compressor);
    }
}

ed_status *ed_status_new(segue_engine *engine, const ed_report *report, const segue_voice_info *voice,
                         const char *bus) {
    ed_status *status = g_new0(ed_status, 1);
    status->report = *report;
    status->strings = g_string_chunk_new(256);
    status->buses = g_array_new(FALSE, FALSE, sizeof(segue_bus_info));
    status->compressors = g_array_new(FALSE, FALSE, sizeof(segue_compressor_info));
    status->sandbox = g_array_new(FALSE, FALSE, sizeof(ed_sandbox_play));
    status->loudness = (ed_loudness){-INFINITY, -INFINITY, -INFINITY};
    if (engine) {
        status->stats = SEGUE_INIT(segue_stats);
        segue_get_stats(engine, &status->stats);
        keep(status, &status->stats.cpu);
        status->bus = bus;
        keep(status, &status->bus);
        status->voice = *voice;
        keep(status, &status->voice.sound);
        keep(status, &status->voice.variation);
        keep(status, &status->voice.bus);
        keep(status, &status->voice.group);
        copy_music(status, engine);
        copy_buses(status, engine);
    }
    return status;
}

void ed_status_free(ed_status *status) {
    if (status) {
        g_array_unref(status->buses);
        g_array_unref(status->compressors);
        g_array_unref(status->sandbox);
        g_string_chunk_free(status->strings);
        g_free(status);
    }
}

bool ed_status_is_still(const ed_status *status) {
    for (guint i = 0; i < status->buses->len; i++) {
        if (g_array_index(status->buses, segue_bus_info, i).peak > 1e-5F) {
            return false;
        }
    }
    segue_stage stage = status->report.stage;
    bool loading = stage != SEGUE_STAGE_NONE && stage != SEGUE_STAGE_READY && stage != SEGUE_STAGE_FAILED;
    return !loading && !status->report.playing && status->stats.voices == 0 && status->stats.streams == 0 &&
           status->sandbox->len == 0;
}
