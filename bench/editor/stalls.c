/* Measures the longest turn of the window's main loop, and the memory that it gains, under the largest content. A turn
 * is the time from one poll to the next. On a busy machine it also holds time spent waiting for a core, so it is given
 * again without that wait, and as CPU time alone. */
#include "authoring/defaults.h"
#include "authoring/folder.h"
#include "editor/desktop.h"
#include "model/live.h"

#include <glib/gstdio.h>
#include <time.h>
#include <unistd.h>

enum { ENTRIES = 10000, HOUR = 3600 * RATE, SECONDS_TO_FILL_A_FORM = 10 };

/* The largest documents have as many of these as there may be. */
enum { BUSES = 256, VARIATIONS = 256, SECTIONS = 64, LAYERS = 16, STINGERS = 64, VOICES = 256 };

typedef struct moment {
    double wall, own, cpu;
} moment;

static moment turn_began, longest;

static double milliseconds(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static double milliseconds_waiting_for_a_core(void) {
    g_autofree char *figures = NULL;
    assert_true(g_file_get_contents("/proc/thread-self/schedstat", &figures, NULL, NULL));
    return g_ascii_strtod(strchr(figures, ' '), NULL) / 1e6;
}

/* The wait is read until it holds still, since the thread can lose its core between two readings. */
static moment now(void) {
    for (;;) {
        double waited = milliseconds_waiting_for_a_core();
        double wall = milliseconds(CLOCK_MONOTONIC);
        if (waited == milliseconds_waiting_for_a_core()) {
            return (moment){wall, wall - waited, milliseconds(CLOCK_THREAD_CPUTIME_ID)};
        }
    }
}

static gint timed_poll(GPollFD *sources, guint count, gint timeout) {
    moment ended = now();
    longest = (moment){MAX(longest.wall, ended.wall - turn_began.wall), MAX(longest.own, ended.own - turn_began.own),
                       MAX(longest.cpu, ended.cpu - turn_began.cpu)};
    gint ready = g_poll(sources, count, timeout);
    turn_began = now();
    return ready;
}

static double status_mib(const char *key) {
    g_autofree char *status = NULL;
    assert_true(g_file_get_contents("/proc/self/status", &status, NULL, NULL));
    return g_ascii_strtod(strstr(status, key) + strlen(key), NULL) / 1024;
}

/* Returns the resident memory, from which the peak now counts anew. */
static double begin_step(void) {
    FILE *control = fopen("/proc/self/clear_refs", "w");
    assert_that(control && fputs("5", control) >= 0 && fclose(control) == 0, "cannot reset the peak of memory");
    longest = (moment){0};
    turn_began = now();
    return status_mib("VmRSS:");
}

/* The second of rest lets the list finish filling. */
static void rest(void) {
    settle();
    gint64 rested = g_get_monotonic_time() + G_TIME_SPAN_SECOND;
    WAIT_UNTIL(g_get_monotonic_time() > rested);
}

static void end_step(const char *name, double memory_before) {
    rest();
    printf("%-36s %8.1f %12.1f %8.1f %8.1f\n", name, longest.wall, longest.own, longest.cpu,
           status_mib("VmHWM:") - memory_before);
    fflush(stdout);
}

/* 16-bit stereo, with a swell every few minutes. */
static void write_hour(const char *path) {
    const uint32_t bytes = 4U * HOUR;
    const uint32_t header[] = {0x46464952, 36 + bytes, 0x45564157, 0x20746D66, 16,   0x20001,
                               RATE,       4 * RATE,   0x100004,   0x61746164, bytes};
    g_autofree int16_t *second = g_new(int16_t, 2 * RATE);
    FILE *file = fopen(path, "wb");
    assert_that(file && fwrite(header, sizeof header, 1, file) == 1, "cannot write %s", path);
    for (int time = 0; time < HOUR / RATE; time++) {
        for (int i = 0; i < 2 * RATE; i++) {
            second[i] = (int16_t)((i % 200 - 100) * (time % 300));
        }
        assert_int_equal(fwrite(second, 4, RATE, file), RATE);
    }
    assert_int_equal(fclose(file), 0);
}

static void add_entry(json_t *resources, const char *id, const char *kind, const char *path) {
    json_array_append_new(resources, json_pack("{ss ss ss}", "id", id, "kind", kind, "path", path));
}

/* Takes the definition. */
static void add_definition(json_t *resources, const char *kind, json_t *definition) {
    const char *id = ed_tree_text(definition, "id");
    g_autofree char *path = g_strconcat("large/", strchr(id, '/') + 1, ".json", NULL);
    json_dump_file(definition, path, 0);
    add_entry(resources, id, kind, path + strlen("large/"));
    json_decref(definition);
}

static void write_profile(void) {
    g_autoptr(json_t) profile = authoring_default_profile();
    json_t *buses = json_object_get(profile, "buses");
    while (json_array_size(buses) < BUSES) {
        json_array_append_new(buses, json_pack("{so ss s[{ss si si}]}", "name",
                                               json_sprintf("bus-%zu", json_array_size(buses)), "parent", "master",
                                               "effects", "type", "eq", "hz", 1000, "gain_db", 3));
    }
    json_object_set_new(profile, "parameters", json_pack("[{ss}]", "name", "pace"));
    json_dump_file(profile, "large/profile.json", 0);
}

static json_t *largest_sound(void) {
    json_t *items = json_array();
    for (int i = 0; i < VARIATIONS; i++) {
        json_array_append_new(items, json_pack("{so s{s[ff]} s[{ss ss s[[ii][ii]]}]}", "source",
                                               json_sprintf("audio/stem-%d", i % LAYERS), "when", "pace", 0.0,
                                               (i + 1.0) / VARIATIONS, "curves", "parameter", "pace", "target", "gain",
                                               "points", 0, 1, 1, 0));
    }
    return json_pack("{si ss s{ss} so}", "version", 1, "id", "largest/sound", "spatial", "mode", "point", "variations",
                     items);
}

static json_t *largest_cue(void) {
    g_autoptr(json_t) layers = json_array();
    json_t *sections = json_array();
    json_t *stingers = json_array();
    for (int i = 0; i < LAYERS; i++) {
        json_array_append_new(layers, json_pack("{so s[oo]}", "name", json_sprintf("layer-%d", i), "source",
                                                json_sprintf("audio/stem-%d", i),
                                                json_sprintf("audio/stem-%d", (i + 1) % LAYERS)));
    }
    for (int i = 0; i < SECTIONS; i++) {
        json_array_append_new(sections, json_pack("{so s{si} sO}", "name", json_sprintf("part-%d", i), "loop", "bars",
                                                  1, "layers", layers));
    }
    for (int i = 0; i < STINGERS; i++) {
        json_array_append_new(stingers,
                              json_pack("{so ss}", "name", json_sprintf("hit-%d", i), "sound", "largest/sound"));
    }
    return json_pack("{si ss s{si} so so}", "version", 2, "id", "largest/cue", "tempo", "numerator", 480, "sections",
                     sections, "stingers", stingers);
}

static void add_largest(json_t *resources) {
    for (int i = 0; i < LAYERS; i++) {
        g_autofree char *id = g_strdup_printf("audio/stem-%d", i);
        g_autofree char *path = g_strdup_printf("large/stem-%d.wav", i);
        write_level(path, BAR, 0.01F);
        add_entry(resources, id, "audio-source", path + strlen("large/"));
    }
    add_definition(resources, "sound", largest_sound());
    add_definition(resources, "music", largest_cue());
    add_definition(resources, "sound",
                   json_pack("{si ss s{ss} s{sb} s[s]}", "version", 1, "id", "largest/hum", "spatial", "mode", "point",
                             "loop", "enabled", true, "variations", "audio/stem-0"));
    write_profile();
}

/* Half of the entries are sources, and half are sounds of them. */
static void write_catalog(void) {
    g_autoptr(json_t) catalog = json_pack("{si s[]}", "version", 1, "resources");
    assert_true(authoring_init("large", NULL));
    for (int i = 0; i < ENTRIES / 2; i++) {
        g_autofree char *source = g_strdup_printf("audio/area-%d/step-%d", i / 100, i);
        g_autofree char *id = g_strdup_printf("sound/area-%d/step-%d", i / 100, i);
        g_autofree char *audio_path = g_strdup_printf("large/%d.wav", i);
        g_autofree char *sound_path = g_strdup_printf("large/%d.json", i);
        g_autoptr(json_t) sound = authoring_default_sound(id, &(authoring_source){.id = source}, 1);
        write_level(audio_path, 100, 0.5F);
        json_dump_file(sound, sound_path, 0);
        add_entry(json_object_get(catalog, "resources"), source, "audio-source", audio_path + strlen("large/"));
        add_entry(json_object_get(catalog, "resources"), id, "sound", sound_path + strlen("large/"));
    }
    add_largest(json_object_get(catalog, "resources"));
    json_dump_file(catalog, "large/catalog.json", 0);
}

static void measure_catalog(void) {
    double memory = begin_step();
    ED_ACT(model, ED_OPEN_FOLDER, .text = "large");
    end_step("Open 10,000 entries", memory);
    memory = begin_step();
    const char *searches[] = {"s", "step-4", "audio 7", "step-4999", "nothing"};
    for (size_t i = 0; i < G_N_ELEMENTS(searches); i++) {
        fill_in("Search", searches[i]);
        rest();
    }
    press("ctrl+a BackSpace");
    end_step("Search them", memory);
}

/* Clicks each in turn, as one step. */
static void measure_clicks(const char *name, const char *const *widgets) {
    double memory = begin_step();
    for (; *widgets; widgets++) {
        click(*widgets);
    }
    end_step(name, memory);
}

#define CLICKS(name, ...) measure_clicks(name, (const char *[]){__VA_ARGS__, NULL})

static void measure_drag(const char *name, const char *widget) {
    double memory = begin_step();
    hold_at(widget, 8, 8);
    for (int step = 1; step <= 5; step++) {
        move_to(widget, 8 + 15 * step, 8 + 4 * step);
    }
    let_go();
    end_step(name, memory);
    press("ctrl+z");
}

static void measure_views(void) {
    CLICKS("A sound of 256 variations", "largest/sound", "Play", "Variations", "Later lanes", "Add Variation",
           "Add audio/area-0/step-0");
    press("ctrl+z");
    measure_drag("Drag one's range", "Range of variation 17");
    CLICKS("Its curves and routing", "Curves", "Routing", "Add Send", "To ui");
    press("ctrl+z");
    CLICKS("Play a cue of 64 × 16 stems", "largest/cue", "Play", "State part-1");
    CLICKS("Its map and transitions", "Map", "Transitions", "From any to part-1");
    CLICKS("Its other tabs", "States", "Tempo and Mix", "Curves", "Stingers");
    measure_drag("Drag a stinger's pickup", "Stinger waveform");
    CLICKS("A mixer of 256 buses", "Mixer page", "Bus music", "Add Effect", "Equaliser", "Bus Curves");
    measure_drag("Drag a fader", "Fader music");
    press("ctrl+z");
    double memory = begin_step();
    click("Sandbox");
    g_autoptr(GPtrArray) sounds = ed_model_search(model, 1U << ED_SOUND, "area-");
    for (guint i = 0; i < sounds->len; i++) {
        sounds->pdata[i] = ((ed_document *)sounds->pdata[i])->id;
    }
    g_ptr_array_add(sounds, NULL);
    ED_ACT(model, ED_ADD_TO_SANDBOX, .list = (const char *const *)sounds->pdata);
    end_step("5,000 sounds in the sandbox", memory);
    click("Stop All");
    DO(ED_STOP);
    memory = begin_step();
    click("Edit page");
    click(ED_PROFILE_ID);
    for (int i = 0; i < SECONDS_TO_FILL_A_FORM; i++) {
        rest();
    }
    click("largest/sound");
    end_step("The profile's form", memory);
}

/* A replay is a game with the live link. */
static void measure_game(void) {
    g_autoptr(GString) scenario = g_string_new(NULL);
    for (int i = 0; i < VOICES; i++) {
        g_string_append_printf(scenario, "0f play largest/hum at=%d,0,%d always as=v%d\n", i % 16 * 4 - 32, i / 4 - 32,
                               i);
    }
    write_text("fight.scenario", g_string_append(scenario, "600s end\n")->str);
    double memory = begin_step();
    ED_ACT(model, ED_REPLAY, .text = "fight.scenario");
    WAIT_UNTIL(model->live->is_linked && ed_tree_number(model->live->history->latest, "audible") > 0);
    end_step("Link a game, with 5,000 drafts", memory);
    CLICKS("Profile its 256 voices", "Profiler page", "Voices", "Buses", "Timeline", "Mixer page", "Edit page");
    memory = begin_step();
    ED_ACT(model, ED_CATCH);
    WAIT_UNTIL(model->live->catches->len == 1);
    click("Stop Replay");
    end_step("Catch that", memory);
}

static void undo(const char *name) {
    double memory = begin_step();
    press("ctrl+z");
    end_step(name, memory);
}

static void measure_reorganising(void) {
    double memory = begin_step();
    double_click("sound/");
    rest();
    double_click("sound/area-1/");
    rest();
    double_click("sound/");
    rest();
    double_click("sound/");
    end_step("Open and close folders", memory);
    memory = begin_step();
    fill_in("Gain dB", "-6");
    end_step("Change 5,000 gains", memory);
    assert_int_equal(ed_model_count_dirty(model), ENTRIES / 2);
    measure_game();
    undo("Undo the gains");
    memory = begin_step();
    fill_in("Gain dB", "60");
    click("Later problems");
    end_step("Show 5,000 errors", memory);
    press("ctrl+z");
    rest();
    memory = begin_step();
    g_autoptr(json_t) name = json_string("effects");
    ED_ACT(model, ED_SET, .id = ED_PROFILE_ID, .set = {"buses[2].name", name, false});
    end_step("Rename their bus", memory);
    memory = begin_step();
    press("ctrl+s");
    end_step("Save them", memory);
    assert_int_equal(ed_model_count_dirty(model), 0);
    memory = begin_step();
    ED_ACT(model, ED_RENAME, .text = "effect");
    end_step("Rename their folder", memory);
    memory = begin_step();
    ED_ACT(model, ED_REMOVE);
    end_step("Remove it", memory);
    assert_null(ed_model_find(model, "effect/area-0/step-0"));
    CLICKS("Select the 5,000 unused files", "Select Them");
    undo("Undo that");
}

static void measure_hour(void) {
    write_hour("hour.wav");
    sync();
    DO(ED_OPEN_FOLDER, .text = "content");
    SELECT("audio/bell");
    rest();
    double memory = begin_step();
    ED_ACT(model, ED_IMPORT, .list = (const char *[]){"hour.wav", NULL});
    WAIT_UNTIL(ed_model_find(model, "audio/hour"));
    WAIT_UNTIL(ed_model_find(model, "audio/hour")->peaks);
    press("space");
    end_step("Import, analyse and play one hour", memory);
}

int main(void) {
    enter_private_home(NULL);
    make_folder("content", RATE);
    write_catalog();
    sync(); /* or writing it out would compete with the window */
    start_desktop();
    open_window(segue_silent_output());
    WAIT_UNTIL(find("Open a Folder…"));
    g_main_context_set_poll_func(NULL, timed_poll);
    printf("%-36s %8s %12s %8s %8s\n", "Longest turn, and memory gained", "ms", "without wait", "CPU ms", "MiB");
    rest();
    measure_catalog();
    measure_views();
    measure_reorganising();
    measure_hour();
    close_window();
    stop_desktop();
    return leave_private_home(NULL);
}
