/* Music from 44.1 kHz stereo Vorbis, decoded and converted on the timing thread. */
#include "content.h"
#include "figures.h"

#include "support/encoders.h"
#include "support/signals.h"

#include <math.h>

enum { SOURCE_RATE = 44100, TRACK_SECONDS = 600, BAR_SECONDS = 2, CUE_BARS = 8, TAIL_SECONDS = 2 };

static void add_source(content *folder, const char *id, size_t seconds, uint64_t seed) {
    g_autofree float *samples = noise_signal(seconds * SOURCE_RATE, 2, seed);
    bytes file = encode_vorbis(&(recording){samples, seconds * SOURCE_RATE, 2, SOURCE_RATE, .serial = 1});
    content_add(folder, "audio-source", id, "ogg", file.data, file.length);
    free(file.data);
}

static void check_playing(segue_engine *engine, uint32_t streams) {
    segue_stats stats = stats_of(engine);
    if (stats.streams < streams || stats.starved_frames) {
        g_error("the music is not playing on %u streams", streams);
    }
}

static void play_second(segue_engine *engine) {
    for (int tick = 0; tick < TICKS_A_SECOND; tick++) {
        float samples[2 * RATE / TICKS_A_SECOND];
        must(engine, segue_update(engine, 0));
        segue_render(engine, samples, RATE / TICKS_A_SECOND);
    }
}

static double stream_bytes(void) {
    content folder = content_create();
    add_source(&folder, "audio", TRACK_SECONDS, 1);
    content_add_definition(&folder, "music", "track",
                           "\"version\": 1, \"source\": \"audio\", \"bus\": \"music\", \"priority\": 6, \"gain\": 1,"
                           "\"loop\": {\"enabled\": false, \"begin_frame\": 0, \"end_frame\": 0}");
    content_finish(&folder, 0, 0, 1);
    segue_engine *engine = content_open(&folder, SEGUE_WORK_OFFLINE);
    size_t idle = malloc_bytes();
    size_t most = idle;
    must(engine, segue_request_music(engine, "track", NULL, NULL));
    for (int second = 1; second < TRACK_SECONDS; second++) {
        play_second(engine);
        check_playing(engine, 1);
        most = MAX(most, malloc_bytes());
    }
    segue_close(engine);
    content_remove(&folder);
    return (double)(most - idle);
}

static void add_cue(content *folder) {
    g_autoptr(GString) layers = g_string_new(NULL);
    for (int i = 0; i < STEMS; i++) {
        g_autofree char *stem = g_strdup_printf("stem-%d", i);
        add_source(folder, stem, CUE_BARS * BAR_SECONDS + TAIL_SECONDS, (uint64_t)i);
        g_string_append_printf(layers,
                               "%s{\"name\": \"%s\", \"source\": \"%s\", \"curve\": [{\"intensity\": 0, \"gain\": 1}]}",
                               i ? "," : "", stem, stem);
    }
    content_add_definition(
        folder, "music", "cue",
        "\"version\": 2, \"bus\": \"music\", \"priority\": 6, \"gain\": 1,"
        "\"tempo\": {\"numerator\": %d, \"denominator\": 1}, \"meter\": {\"numerator\": 4, \"denominator\": 4},"
        "\"initial\": {\"state\": \"on\", \"intensity\": 0}, \"layer_change\": {\"on\": \"beat\", \"ramp_ms\": 250},"
        "\"sections\": [{\"name\": \"all\", \"tail\": true, \"loop\": {\"intro_bars\": 0, \"bars\": %d}, \"layers\": "
        "[%s]}],"
        "\"states\": [{\"name\": \"on\", \"section\": \"all\"}], \"transitions\": [], \"stingers\": []",
        4 * 60 / BAR_SECONDS, CUE_BARS, layers->str);
}

static double cue_share(int rounds) {
    content folder = content_create();
    add_cue(&folder);
    content_finish(&folder, 0, 0, 4 * STEMS);
    segue_engine *engine = content_open(&folder, SEGUE_WORK_OFFLINE);
    must(engine, segue_request_music(engine, "cue", NULL, NULL));
    /* The first pass has no tail over it. */
    for (int second = 0; second < CUE_BARS * BAR_SECONDS; second++) {
        play_second(engine);
    }
    double best = INFINITY;
    for (int round = 0; round < rounds; round++) {
        double began = cpu_seconds();
        for (int second = 0; second < CUE_BARS * BAR_SECONDS; second++) {
            play_second(engine);
        }
        best = fmin(best, (cpu_seconds() - began) / (CUE_BARS * BAR_SECONDS));
        check_playing(engine, STEMS);
    }
    segue_close(engine);
    content_remove(&folder);
    return best;
}

void measure_streams(figures *results) {
    results->stream_bytes = stream_bytes();
    results->cue_share = cue_share(results->rounds);
}
