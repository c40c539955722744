#include "music/deck_streams.h"

#include "content/stream_need.h"
#include "music/takes.h"

static uint32_t lanes_for(const sg_stems *stems, const sg_deck_spec *spec) {
    return sg_section_lanes(stems->section, spec->is_bridge ? 1 : stems->section->passes);
}

uint32_t sg_streams_for(const sg_stems *stems, const sg_deck_spec *spec) {
    return stems->count * lanes_for(stems, spec);
}

static void add(sg_deck_streams *streams, sg_control *control, const sg_stream_order *order) {
    streams->reloads_finished = control->loader.reloads_finished;
    streams->deck.streams[streams->count++] = sg_stream_open(&control->streams, order);
}

void sg_deck_streams_open_track(sg_deck_streams *streams, sg_control *control, const sg_stream_order *order) {
    streams->deck.layer_count = streams->deck.passes.lanes = 1;
    add(streams, control, order);
}

/* The entry's own lane stands there, and each other at the start of its first pass after that. */
static uint64_t cursor_for_entry(const sg_deck *deck, const sg_section_def *section, uint32_t rate, uint32_t lane) {
    sg_passes plain = sg_passes_of(section, rate);
    uint64_t entered = sg_pass_at(&plain, 0, deck->cursor);
    uint64_t pass = sg_pass_on_lane(&deck->passes, lane, entered);
    return sg_pass_cursor(&deck->passes, pass) + (pass == entered ? deck->cursor - sg_pass_cursor(&plain, pass) : 0);
}

static uint64_t first_cursor(const sg_deck *deck, const sg_music_def *cue, uint32_t rate, const sg_deck_spec *spec,
                             uint32_t lane) {
    if (!spec->visit) {
        return cursor_for_entry(deck, &cue->sections[spec->section], rate, lane);
    }
    sg_grid grid = sg_grid_of(cue, spec->visit, rate);
    uint64_t cursor = sg_lane_at(&deck->passes, &grid, spec->last_pass, lane, spec->transport).cursor;
    return cursor == SG_NEVER ? deck->passes.room[0] : cursor;
}

static sg_stream_order order_layer(const sg_control *control, const sg_stems *stems, uint32_t layer) {
    const sg_section_def *section = stems->section;
    const sg_source_use *takes = stems->layers[layer].takes;
    sg_time loop_begin = sg_time_plus(section->map.pickup, section->map.intro);
    sg_stream_order order = {.files = *control->loader.worker.store.files,
                             .path = sg_stem_path(control->loader.index, takes),
                             .name = takes->source->id,
                             .looping = SG_LOOP_BARS,
                             .stem = {.loop_begin = loop_begin,
                                      .loop_end = sg_time_plus(loop_begin, section->map.loop),
                                      .take_count = stems->layers[layer].take_count}};
    for (uint32_t take = 0; take < order.stem.take_count; take++) {
        const segue_audio_info *info = &takes[take].info;
        order.stem.takes[take] = sg_stem_path(control->loader.index, &takes[take]);
        order.stem.is_short |= info->frames + 1 < sg_time_frame(order.stem.loop_end, info->rate);
    }
    return order;
}

void sg_deck_streams_open_section(sg_deck_streams *streams, sg_control *control, const sg_revision *cue,
                                  const sg_deck_spec *spec, uint64_t seed) {
    const sg_music_def *music = &cue->document->music;
    const sg_section_def *section = &music->sections[spec->section];
    sg_deck *deck = &streams->deck;
    sg_stems stems;
    sg_find_stems(control->loader.index, cue, spec->section, &stems);
    sg_passes passes = sg_passes_of_stems(&stems, lanes_for(&stems, spec), control->rate);
    deck->passes = sg_last_as_long(section, stems.section) ? passes : sg_passes_of(section, control->rate);
    deck->layer_count = stems.count;
    deck->section = spec->section;
    deck->turn = spec->turn;
    deck->cursor = spec->cursor;
    streams->use = spec->use;
    streams->is_bridge = spec->is_bridge;
    for (uint32_t lane = 0; lane < passes.lanes; lane++) {
        for (uint32_t layer = 0; layer < stems.count; layer++) {
            sg_stream_order order = order_layer(control, &stems, layer);
            order.cursor = first_cursor(deck, music, control->rate, spec, lane);
            order.stem.passes = passes;
            order.stem.lane = lane;
            order.stem.is_last = !spec->is_bridge && section->passes == 1 && section->next_count == 0;
            order.stem.seed = sg_take_seed(seed, spec->section, layer);
            order.stem.turn = spec->turn;
            add(streams, control, &order);
        }
    }
}

void sg_deck_streams_aim(sg_deck_streams *streams, const sg_section_def *section, uint32_t rate, uint64_t cursor) {
    sg_deck *deck = &streams->deck;
    deck->cursor = cursor;
    for (uint32_t i = 0; i < streams->count; i++) {
        atomic_store(&deck->streams[i]->ring.read, cursor_for_entry(deck, section, rate, i / deck->layer_count));
    }
}

static void log_origins(const sg_deck_streams *streams, const sg_log *log) {
    sg_log_channel channel = sg_log_wants(log, SG_CHANNEL_MUSIC, SEGUE_LOG_INFO) ? SG_CHANNEL_MUSIC : SG_CHANNEL_STREAM;
    for (uint32_t i = 0; i < streams->deck.layer_count && streams->deck.streams[i]; i++) {
        const sg_stream *stream = streams->deck.streams[i];
        sg_log_print(log, channel, SEGUE_LOG_INFO, "%s streams from %s", stream->order.name, stream->origin);
        bool by_file = stream->order.looping == SG_LOOP_FILE;
        const char *doubt = by_file ? sg_decoder_info(stream->producer.window.decoder)->warning : NULL;
        if (doubt) {
            sg_log_print(log, SG_CHANNEL_MUSIC, SEGUE_LOG_WARNING, "%s: %s", stream->origin, doubt);
        }
    }
}

segue_status sg_deck_streams_poll(sg_deck_streams *streams, const sg_log *log, segue_error *error) {
    segue_status result = SEGUE_OK;
    for (uint32_t i = 0; i < streams->deck.layer_count * streams->deck.passes.lanes; i++) {
        sg_stream *stream = streams->deck.streams[i];
        if (stream && atomic_exchange(&stream->ended_early, false)) {
            sg_log_print(log, SG_CHANNEL_MUSIC, SEGUE_LOG_WARNING, "%s ends early, and plays as far as it decodes",
                         stream->origin);
        }
        segue_status status = stream ? sg_stream_poll(stream, error) : SEGUE_OK;
        if (status != SEGUE_OK && status != SEGUE_NOT_READY) {
            return status;
        }
        result = status == SEGUE_OK ? result : status;
    }
    if (result == SEGUE_OK && !streams->logged) {
        streams->logged = true;
        log_origins(streams, log);
    }
    return result;
}

void sg_deck_streams_close(sg_deck_streams *streams, sg_control *control, uint64_t lanes) {
    sg_deck *deck = &streams->deck;
    for (uint32_t i = 0; i < deck->layer_count * deck->passes.lanes; i++) {
        sg_stream *stream = deck->streams[i];
        if (!stream || !(lanes >> i / deck->layer_count & 1)) {
            continue;
        }
        /* It may be closed before it has played up to the fault, and nothing else would then tell of it. */
        if (atomic_load(&stream->ring.failed)) {
            sg_log_print(&control->log, SG_CHANNEL_STREAM, SEGUE_LOG_INFO, "closed after %s: %s",
                         segue_status_name(stream->failure), sg_stream_cause(stream));
        }
        sg_stream_close(&control->streams, stream);
        deck->streams[i] = NULL;
        streams->count--;
    }
}
