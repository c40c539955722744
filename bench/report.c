/* The figures as Markdown tables. */
#include "figures.h"
#include "table.h"

static char *processor_name(void) {
    g_autofree char *text = NULL;
    g_autoptr(GRegex) pattern = g_regex_new("model name\\s*: (.*)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    bool found = g_file_get_contents("/proc/cpuinfo", &text, NULL, NULL) && g_regex_match(pattern, text, 0, &match);
    return found ? g_match_info_fetch(match, 1) : g_strdup("an unnamed processor");
}

void report_setting(const figures *results, GString *out) {
    g_autofree char *processor = processor_name();
    g_string_append_printf(out, "%s, %u cores, `%s` kernels; %s, OpenAL Soft %s; best of %d rounds.\n", processor,
                           g_get_num_processors(), results->cpu, VERSIONS, openal_version(), results->rounds);
}

void report_speed(const figures *results, GString *out) {
    g_autoptr(GString) rows = g_string_new("workload\tvoices");
    for (int who = 0; who < CONTESTANTS; who++) {
        g_string_append_printf(rows, "\t%s", contestants[who]->name);
    }
    for (workload kind = W1; kind < WORKLOADS; kind++) {
        for (int crowd = FEW; crowd < CROWDS; crowd++) {
            const double *speed = results->speed[kind][crowd];
            const double *memory = results->memory[kind][crowd];
            g_string_append_printf(rows, "\n%s\t%zu\t%.2f ns, %.1f B", workload_name(kind), CROWD_VOICES[crowd],
                                   speed[SEGUE], memory[SEGUE]);
            for (int who = SEGUE + 1; who < CONTESTANTS; who++) {
                g_string_append_printf(rows, "\t%.2f (%.1fx), %.1f B", speed[who], speed[who] / speed[SEGUE],
                                       memory[who]);
            }
        }
    }
    append_table(out, g_string_append_c(rows, '\n')->str);
}

void report_reverb(const figures *results, GString *out) {
    static const char *const NAMES[] = {[SEGUE] = "Segue", [FAUDIO] = "FAudio", [OPENAL_LINEAR] = "OpenAL Soft"};
    g_autoptr(GString) rows = g_string_new("mixer\tCPU time for a frame\tagainst Segue's\tmemory\n");
    for (size_t who = 0; who < G_N_ELEMENTS(NAMES); who++) {
        g_string_append_printf(rows, "%s\t%.1f ns\t%.1fx\t%.0f KiB\n", NAMES[who], results->reverb_speed[who],
                               results->reverb_speed[who] / results->reverb_speed[SEGUE],
                               results->reverb_bytes[who] / 1024);
    }
    append_table(out, rows->str);
}

static void append_mixes(GString *rows, const char *workload_title, const mix_cost *costs) {
    static const char *const NAMES[] = {[SEGUE] = "Segue", [FAUDIO] = "FAudio", [OPENAL_LINEAR] = "OpenAL Soft"};
    for (size_t who = 0; who < CHEAPEST_MIXERS; who++) {
        if (costs[who].nanoseconds > 0) {
            g_string_append_printf(rows, "%s\t%s\t%.0f ns\t%.1fx\t%.1f MiB\n", workload_title, NAMES[who],
                                   costs[who].nanoseconds, costs[who].nanoseconds / costs[SEGUE].nanoseconds,
                                   costs[who].bytes / (1 << 20));
        }
    }
}

void report_space(const figures *results, GString *out) {
    g_autoptr(GString) rows =
        g_string_new("workload\tmixer\tCPU time for a frame\tagainst Segue's\tmemory, with the clips\n");
    append_mixes(rows, "W5", results->filtered);
    append_mixes(rows, "W7", results->binaural);
    append_table(out, rows->str);
}

void report_curves(const figures *results, GString *out) {
    static const char *const NAMES[CURVE_KINDS] = {"W4: no curves", "two curves, whose parameters rest",
                                                   "W8: both are set 60 times a second", "the same, with a glide"};
    g_autoptr(GString) rows = g_string_new("voices\tCPU time for a frame\tagainst W4\tmemory, with the clips\n");
    for (int kind = 0; kind < CURVE_KINDS; kind++) {
        g_string_append_printf(rows, "%s\t%.0f ns\t%.2fx\t%.1f MiB\n", NAMES[kind], results->curved[kind].nanoseconds,
                               against_uncurved(results, kind), results->curved[kind].bytes / (1 << 20));
    }
    append_table(out, rows->str);
}

static void append_quality(GString *rows, const char *name, const quality *found) {
    g_string_append(rows, name);
    for (int i = 0; i < TONES; i++) {
        g_string_append_printf(rows, "\t%.0f dB", found->snr[i]);
    }
    g_string_append_printf(rows, "\t%.0f dB\n", found->alias);
}

void report_quality(const figures *results, GString *out) {
    g_autoptr(GString) rows = g_string_new("mixer");
    for (int i = 0; i < TONES; i++) {
        g_string_append_printf(rows, "\tSNR at %.0f kHz", TONE_HERTZ[i] / 1000);
    }
    g_string_append(rows, "\talias\n");
    for (int who = 0; who < CONTESTANTS; who++) {
        append_quality(rows, contestants[who]->name, &results->quality[who]);
        if (who == SEGUE) {
            append_quality(rows, "Segue, `load: fast`", &results->fast_quality);
        }
    }
    append_table(out, rows->str);
}

void report_voice_costs(const figures *results, GString *out) {
    const double *cost = results->voice_cost;
    g_autofree char *rows =
        g_strdup_printf("what\tcost\n"
                        "a voice of W4\t%.4f ns a frame\n"
                        "a virtual voice that stands still\t%.4f ns a frame\n"
                        "a virtual voice moved 60 times a second\t%.4f ns a frame\n"
                        "the same in range, and outranked\t%.4f ns a frame\n"
                        "the same while places change hands at every move\t%.4f ns a frame\n"
                        "a call of `segue_play`\t%.0f ns\n"
                        "the slowest block: %d starts, a change of section and a reload\t%.0f microseconds, of the "
                        "2,667 that it lasts\n"
                        "memory for each voice that the profile allows\t%.0f bytes\n",
                        cost[MIXED], cost[STILL], cost[MOVING], cost[OUTRANKED], cost[CONTENDING],
                        results->play_seconds * 1e9, BURST, results->burst_seconds * 1e6, results->voice_bytes);
    append_table(out, rows);
}

void report_sounds(const figures *results, GString *out) {
    static const char *const NAMES[FORMATS] = {"16-bit WAV", "Vorbis"};
    g_autoptr(GString) rows =
        g_string_new("file\t`load`\tloading, a sample\tmemory, a sample\ta voice, a frame\ta voice's memory\n");
    for (int format = WAV; format < FORMATS; format++) {
        for (int load = 0; load < LOADS; load++) {
            const sound_cost *cost = &results->sounds[format][load];
            g_string_append_printf(rows, "%s\t`%s`\t%.2f ns\t%.2f bytes\t%.2f ns\t%.0f KiB\n", NAMES[format],
                                   LOAD_NAMES[load], cost->loading, cost->bytes, cost->playing,
                                   cost->voice_bytes / 1024);
        }
    }
    append_table(out, rows->str);
    g_string_append_printf(out, "\nThat is beside the %.1f ms and %.1f MiB that an engine takes with no content.\n",
                           results->engine_seconds * 1e3, results->engine_bytes / (1 << 20));
}

void report_streams(const figures *results, GString *out) {
    g_autofree char *rows =
        g_strdup_printf("what\tcost\n"
                        "a cue of %d stereo stems with tails: decoding, conversion and mix\t%.1f%% of a core\n"
                        "a ten-minute track: peak memory, the codec's included\t%.0f KiB\n",
                        STEMS, results->cue_share * 100, results->stream_bytes / 1024);
    append_table(out, rows);
}

void report_loading(const figures *results, GString *out) {
    static const char *const NAMES[CHORES] = {"open and load", "`segue validate`", "`segue pack`"};
    g_autoptr(GString) rows = g_string_new(NULL);
    g_string_printf(rows, "work\t%zu resources\t%zu resources\tgrowth\n", CATALOG_RESOURCES[SMALL],
                    CATALOG_RESOURCES[LARGE]);
    for (int chore = LOADING; chore < CHORES; chore++) {
        const double *seconds = results->chore_seconds[chore];
        g_string_append_printf(rows, "%s\t%.0f ms\t%.0f ms\t%.1fx\n", NAMES[chore], seconds[SMALL] * 1e3,
                               seconds[LARGE] * 1e3, chore_growth(results, chore));
    }
    append_table(out, rows->str);
}

void report_fit(const figures *results, GString *out) {
    g_autoptr(GString) rows = g_string_new("audio\tas 16-bit PCM\tin Segue\tloading\tlibvorbis\tagainst that\n");
    for (const game_load *load = results->game_loads; load < results->game_loads + GAME_LOADS; load++) {
        g_autofree char *name = g_strdup_printf("%zu sounds", load->sounds);
        g_string_append_printf(rows, "%s\t%.1f MiB\t%.1f MiB\t%.1f ms\t%.1f ms\t%.2fx\n",
                               load->sounds > 1 ? name : "a three-minute ambience", load->pcm_bytes / (1 << 20),
                               load->bytes / (1 << 20), load->seconds * 1e3, load->codec_seconds * 1e3,
                               load->seconds / load->codec_seconds);
    }
    append_table(out, rows->str);
}

void report_race(const figures *results, GString *out) {
    g_autoptr(GString) rows = g_string_new("mixer\tflat out\tby the clock\tmemory\n");
    for (int who = 0; who < CONTESTANTS; who++) {
        const race_cost *cost = &results->race[who];
        g_string_append_printf(rows, "%s\t%.2f%% (%.1fx)\t%.2f%% (%.1fx)\t%.1f MiB\n", contestants[who]->name,
                               100 * cost->share, cost->share / results->race[SEGUE].share, 100 * cost->paced_share,
                               cost->paced_share / results->race[SEGUE].paced_share, cost->bytes / (1 << 20));
    }
    append_table(out, rows->str);
    g_string_append_printf(out, "\nBy the clock, the script and its waiting take %.2f%% with no mixer at all.\n",
                           100 * results->race_overhead);
}
