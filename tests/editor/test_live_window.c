/* A designer mixes the example game while it runs, in the real window, heard through a real sound server. */
#include "authoring/import.h"
#include "editor/desktop.h"
#include "editor/tape.h"
#include "model/live.h"
#include "model/mixing.h"
#include "segue/device.h"
#include "support/sound_server.h"

#include <complex.h>

enum { STRETCH = RATE / 2, PILOT_HZ = 15000, PILOT_FRAMES = RATE / 10 };

static const double VOICE = 0.25;
static const double PILOT = 0.02;
static const double MASTER = 0.8; /* the demo's gain */

static sound_server *server;

static void enter(const char *name, const char *text) {
    fill_in(name, text);
    press("Return");
}

static bool game_has_answered(void) {
    return ed_model_is_idle(model) && model->live->is_linked && model->live->answered == model->live->asked;
}

typedef struct sounding {
    double level;      /* RMS */
    double brightness; /* the share of the power that lies in the changes from frame to frame */
} sounding;

/* The next half second. The window keeps running meanwhile. */
static sounding hear(void) {
    gint64 until = g_get_monotonic_time() + G_TIME_SPAN_SECOND * STRETCH / RATE;
    WAIT_UNTIL(g_get_monotonic_time() > until);
    sound_capture capture = sound_server_capture(server);
    double power = 1e-20;
    double changes = 0;
    for (size_t i = MAX(capture.frames, STRETCH + 1) - STRETCH; i < capture.frames; i++) {
        double sample = capture.samples[2 * i];
        double before = capture.samples[2 * i - 2];
        power += sample * sample;
        changes += sample != 0 && before != 0 ? (sample - before) * (sample - before) : 0;
    }
    g_free(capture.samples);
    return (sounding){sqrt(power / STRETCH), changes / power};
}

static bool is_muffled(void) {
    sounding now = hear();
    return now.level > 1e-3 && now.brightness < 0.0015;
}

/* For how long the sound went on after it was last above `loud`, until it fell below `quiet`. */
static double seconds_of_decay(float loud, float quiet) {
    sound_capture capture = sound_server_capture(server);
    size_t last[2] = {0, 0};
    for (size_t i = 0; i < capture.frames; i++) {
        last[0] = fabsf(capture.samples[2 * i]) > loud ? i : last[0];
        last[1] = fabsf(capture.samples[2 * i]) > quiet ? i : last[1];
    }
    g_free(capture.samples);
    return (double)(last[1] - last[0]) / RATE;
}

/* The amplitude of the pilot in the latest capture. */
static double hear_pilot(void) {
    hear();
    sound_capture capture = sound_server_capture(server);
    double complex sum = 0;
    for (size_t i = MAX(capture.frames, PILOT_FRAMES) - PILOT_FRAMES; i < capture.frames; i++) {
        sum += capture.samples[2 * i] * cexp(2 * I * G_PI * PILOT_HZ * (double)i / RATE);
    }
    g_free(capture.samples);
    return 2 * cabs(sum) / PILOT_FRAMES;
}

static void replace_by_tone(const char *name, const char *bus, double hertz, double amplitude) {
    g_autofree char *path = g_strdup_printf("demo/content/sound/%s.json", name);
    g_autofree char *audio = g_strdup_printf("%s-tone.wav", name);
    g_autofree char *text = g_strdup_printf("{\"version\": 1, \"id\": \"sound/%s\", \"bus\": \"%s\", \"loop\": "
                                            "{\"enabled\": true}, \"variations\": [\"audio/%s-tone\"]}",
                                            name, bus, name);
    write_tone(audio, RATE, hertz, amplitude);
    g_autoptr(GPtrArray) imported = authoring_import(
        "demo/content", &(authoring_import_request){.paths = (const char *[]){audio, NULL}}, NULL, NULL);
    assert_non_null(imported);
    assert_int_equal(remove(path), 0);
    write_text(path, text);
}

/* The demo ducks its music already, and its lantern speaks only once. This copy does not duck, and has a steady tone
 * for a voice, and a faint one on the music's bus that tells how far that is turned down. */
static void install_game(void) {
    const char *copy[] = {"sh",    "-c", "mkdir bin demo && cp \"$0\" bin && cp -r \"$1/content\" demo",
                          LANTERN, DEMO, NULL};
    g_autoptr(GSubprocess) copying = g_subprocess_newv(copy, G_SUBPROCESS_FLAGS_NONE, NULL);
    assert_true(g_subprocess_wait_check(copying, NULL, NULL));
    g_autoptr(json_t) profile = json_load_file("demo/content/profile.json", 0, NULL);
    assert_int_equal(json_array_remove(ed_tree_get(profile, "buses[1].effects"), 0), 0);
    assert_int_equal(json_dump_file(profile, "demo/content/profile.json", 0), 0);
    replace_by_tone("wind", "voice", 1000, VOICE);
    replace_by_tone("night", "music", PILOT_HZ, PILOT);
}

TEST(the_editor_links_by_itself_to_the_game_that_it_runs) {
    install_game();
    open_window(segue_device_output());
    DO(ED_OPEN_FOLDER, .text = "demo/content");
    assert_null(find("Live status"));
    press("ctrl+3");
    screenshot("profiler-empty");
    click("Run it");
    enter("Command", "../bin/lantern --live");
    WAIT_UNTIL(model->live->is_linked || (model->game.calls > 0 && !model->game.process));
    assert_that(model->game.process, "%s", model->game.output->str);
    WAIT_UNTIL(strcmp(text_of("Live status"), "Live: Lantern hears your edits") == 0);
    WAIT_UNTIL(hear().level > 0.01);
    press("ctrl+2");
    WAIT_UNTIL(ed_heard_bus(model, "music") && ed_heard_bus(model, "music")->peak > 0.01);
}

#define WAIT_FOR_PILOT(gain) WAIT_UNTIL(fabs(hear_pilot() / (PILOT * MASTER * (gain)) - 1) < 0.05)

/* The voice is 24 dB over the ducker's threshold, whose ratio is 2. */
TEST(the_music_ducks_under_the_voice) {
    WAIT_FOR_PILOT(1);
    WAIT_UNTIL(fabs(g_ascii_strtod(text_of("Recent loudness"), NULL) - 20 * log10(VOICE * MASTER)) < 2);
    click("Bus music");
    click("Add Effect");
    click("Ducker");
    WAIT_FOR_PILOT(0.25);
    WAIT_UNTIL(fabs(ed_heard_reduction(model, "music", 1) - 12) < 0.5);
    screenshot("live-mixer");
    enter("Fader voice value", "-40");
    WAIT_FOR_PILOT(1);
}

TEST(a_new_reverb_rings_on_in_the_game) {
    click("Bus music");
    click("Add Send");
    click("To a New Reverb");
    click("Solo bus music");
    WAIT_UNTIL(game_has_answered() && ed_heard_bus(model, "reverb") && ed_heard_bus(model, "reverb")->peak > 0.005);
    click("Mute bus music");
    WAIT_UNTIL(hear().level < 1e-5);
    assert_true(seconds_of_decay(0.003F, 1e-4F) > 0.5);
    click("Mute bus music");
    click("Solo bus music");
}

TEST(an_underwater_snapshot_is_heard_while_it_is_made) {
    click("New Snapshot…");
    enter("Name", "underwater");
    click("Bus master");
    click("Add Effect");
    click("Low-pass");
    enter("Low-pass Frequency value", "150");
    WAIT_UNTIL(game_has_answered() && is_muffled());
    click("Done");
    WAIT_UNTIL(hear().brightness > 0.005);
    assert_null(model->live->failure);
}

static bool every_voice_is_audible(void) {
    return json_integer_value(json_object_get(model->live->history->latest, "virtual")) == 0;
}

TEST(the_profiler_says_why_a_sound_was_not_heard_and_leads_to_the_cure) {
    press("ctrl+3");
    WAIT_UNTIL(strcmp(text_of("About sound/wisp"), "Virtual: farther away than it can be heard") == 0);
    screenshot("profiler");
    click("Buses");
    WAIT_UNTIL(find("Row     reverb"));
    screenshot("profiler-buses");
    click("Voices");
    click_at("Timeline", 90, 50);
    WAIT_UNTIL(find("Back to Now"));
    screenshot("profiler-voices");
    click("Back to Now");
    assert_false(every_voice_is_audible());
    click("Row sound/wisp");
    WAIT_UNTIL(current_is("sound/wisp"));
    screenshot("live-sound");
    fill_in("Silent beyond units", "60");
    WAIT_UNTIL(every_voice_is_audible());
}

TEST(leaving_puts_the_game_back_on_its_files) {
    click("Disconnect");
    WAIT_UNTIL(find("Connect to Lantern"));
    screenshot("unlinked");
    click("Connect to Lantern");
    WAIT_UNTIL(g_str_has_prefix(text_of("What a catch holds"), "last 0:0"));
    WAIT_UNTIL(game_has_answered() && ed_heard_bus(model, "reverb"));
    assert_near(number_in_file("demo/content/sound/wisp.json", "spatial.max_distance"), 20, 0);
}

TEST(the_last_minute_is_caught_and_replayed_with_a_later_edit) {
    double since = link_history_end(model->live->history);
    press("ctrl+2");
    click("Snapshot underwater");
    WAIT_UNTIL(link_history_end(model->live->history) > since + 8);
    press("ctrl+3 F6");
    WAIT_UNTIL(model->live->catches->len == 1);
    click("Stop Game");
    WAIT_UNTIL(!model->live->is_linked && hear().level < 1e-6);
    assert_int_equal(ed_model_count_dirty(model), 2);

    WAIT_UNTIL(find("Replay"));
    press("F7");
    WAIT_UNTIL(is_muffled());
    assert_true(link_history_end(model->live->history) < since);
    WAIT_UNTIL(g_str_has_prefix(text_of("Place in the music"), "music/lantern · glade · bar "));
    screenshot("replay");
    assert_string_equal(gtk_widget_get_tooltip_text(find("Stop Replay")), "Stop playing the catch");
    click("Stop Replay");
    WAIT_UNTIL(hear().level < 1e-6);
    assert_string_equal(failures->str, "");
    press("ctrl+s");
    WAIT_UNTIL(ed_model_count_dirty(model) == 0);
    close_window();
}

static int set_up(void **state) {
    enter_private_home(state);
    server = sound_server_new();
    sound_server_start(server);
    g_setenv("SDL_VIDEODRIVER", "dummy", TRUE);
    g_setenv("SDL_AUDIODRIVER", "pulseaudio", TRUE);
    start_desktop();
    return 0;
}

static int tear_down(void **state) {
    if (model && model->game.process) {
        g_subprocess_force_exit(model->game.process);
    }
    stop_desktop();
    sound_server_free(server);
    return leave_private_home(state);
}

/* Each test goes on from where the one before left the window. */
int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_editor_links_by_itself_to_the_game_that_it_runs),
        cmocka_unit_test(the_music_ducks_under_the_voice),
        cmocka_unit_test(a_new_reverb_rings_on_in_the_game),
        cmocka_unit_test(an_underwater_snapshot_is_heard_while_it_is_made),
        cmocka_unit_test(the_profiler_says_why_a_sound_was_not_heard_and_leads_to_the_cure),
        cmocka_unit_test(leaving_puts_the_game_back_on_its_files),
        cmocka_unit_test(the_last_minute_is_caught_and_replayed_with_a_later_edit),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
