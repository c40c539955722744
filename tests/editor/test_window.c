/* A composer's whole way through the real window, heard through a real sound server. */
#include "authoring/package.h"
#include "editor/desktop.h"
#include "segue/device.h"
#include "support/signals.h"
#include "support/sound_server.h"
#include "views/picture.h"

#include <glib/gstdio.h>

/* Each file's right channel holds its tag, and its left counts its frames. */
static const float HUM = 0.125F;
static const float CALM = 0.25F;
static const float FIGHT = 0.5F;

static sound_server *server;

/* The source frame that a capture holds last before `tag` is heard from `frame`, after `earlier`; or -1. Silence is
 * passed over, since a busy machine may leave gaps. */
static long frame_before(float earlier, float tag, long frame) {
    sound_capture capture = sound_server_capture(server);
    long last = -1;
    long found = -1;
    for (size_t i = 0; i < capture.frames && found < 0; i++) {
        long counted = tagged_frame(capture.samples[2 * i]);
        found = capture.samples[2 * i + 1] == tag && counted == frame ? last : -1;
        last = capture.samples[2 * i + 1] == earlier ? counted : last;
    }
    g_free(capture.samples);
    return found;
}

static void make_a_looping_sound(void) {
    write_tagged("exports/Hum <b>.wav", RATE, HUM);
    choose("ctrl+i", "exports/Hum <b>.wav");
    WAIT_UNTIL(current_is("audio/hum-b"));
    WAIT_UNTIL(find("Select It"));
    click("New Sound");
    fill_in("ID", "sound/hum");
    press("Return");
    WAIT_UNTIL(current_is("sound/hum") && strcmp(text_of("Summary of problems"), "None in this project.") == 0);
    drag("Waveform", -ED_SIDE_MARGIN - 4, 300, ED_RULER_HEIGHT - ED_LOOP_BAR_HEIGHT / 2);
    WAIT_UNTIL(draft_number("loop.end_frame") > 0 && ed_model_is_idle(model));
}

TEST(a_dragged_loop_is_heard_unsaved_then_saved_and_reopened) {
    g_mkdir("content", 0700);
    open_window(segue_device_output());
    assert_contains(gtk_window_get_title(front_window()), "Segue");
    press("ctrl+shift+i"); /* which must not put GTK's inspector in front */
    choose("ctrl+shift+n", "content");
    WAIT_UNTIL(model->folder && ed_model_is_idle(model));
    make_a_looping_sound();
    long end = lround(draft_number("loop.end_frame"));
    g_autofree char *digits = g_strdup_printf("%ld", end);
    assert_in_range(end, RATE / 5, RATE / 2);
    assert_string_equal(text_of("End frames"), digits);

    press("space");
    WAIT_UNTIL(frame_before(HUM, HUM, 0) >= 0);
    assert_int_equal(frame_before(HUM, HUM, 0), end - 1);
    g_autofree char *saved = NULL;
    assert_true(g_file_get_contents("content/sound/hum.json", &saved, NULL, NULL));
    assert_null(strstr(saved, "end_frame"));

    press("ctrl+s");
    WAIT_UNTIL(ed_model_count_dirty(model) == 0);
    close_window();
    open_window(segue_device_output());
    g_autofree char *folder = g_canonicalize_filename("content", NULL);
    click(folder);
    WAIT_UNTIL(current_is("sound/hum") && strcmp(text_of("End frames"), digits) == 0);
}

TEST(a_wrong_value_is_shown_at_its_field_until_it_is_undone) {
    fill_in("Gain dB", "30");
    GtkWidget *cell = gtk_widget_get_parent(gtk_widget_get_parent(find("Gain")));
    WAIT_UNTIL(gtk_widget_has_css_class(cell, "wrong"));
    press("ctrl+z");
    WAIT_UNTIL(!gtk_widget_has_css_class(cell, "wrong") && strcmp(text_of("Gain dB"), "0.0") == 0);
    assert_int_equal(ed_model_count_dirty(model), 0);
}

static void make_a_cue(void) {
    write_tagged("exports/ruins/calm/pads.wav", 16 * RATE, CALM);
    write_level("exports/ruins/calm/rests.wav", 16 * RATE, 0);
    write_tagged("exports/ruins/fight/band.wav", 2 * RATE, FIGHT);
    choose("ctrl+shift+i", "exports/ruins");
    WAIT_UNTIL(ed_model_count_selected(model, ED_SOURCE) == 3);
    WAIT_UNTIL(strcmp(text_of("Title"), "3 audio files") == 0 && ed_model_is_idle(model));
    click("New Cue");
    fill_in("ID", "music/ruins");
    fill_in("Tempo in BPM", "240");
    WAIT_UNTIL(strcmp(text_of("Length in bars"), "That makes 16.00 bars of audio/ruins/calm/pads.") == 0);
    screenshot("new-cue");
    press("Return");
    WAIT_UNTIL(current_is("music/ruins"));
    click("Transitions");
    submit_text("Old fades out value", "0");
}

TEST(a_cue_from_stems_switches_on_the_bar_and_is_packaged) {
    make_a_cue();
    press("space");
    WAIT_UNTIL(model->audition.status && model->audition.status->music.beat == 2);
    click("State fight");
    WAIT_UNTIL(frame_before(CALM, FIGHT, 0) >= 0);
    assert_int_equal((frame_before(CALM, FIGHT, 0) + 1) % RATE, 0);

    click("Package");
    WAIT_UNTIL(find("Into"));
    click("As one file");
    WAIT_UNTIL(g_str_has_suffix(text_of("Into"), "content-package.segue"));
    gtk_drop_down_set_selected(GTK_DROP_DOWN(find("Audio")), AUTHORING_OPUS);
    screenshot("package");
    submit_text("Quality", "96");
    WAIT_UNTIL(model->question == ED_ASK_UNSAVED && ADW_IS_MESSAGE_DIALOG(front_window()) && ed_model_is_idle(model));
    press("Return");
    WAIT_UNTIL(g_file_test("content-package.segue", G_FILE_TEST_EXISTS));
    authoring_package_size size;
    assert_true(authoring_verify("content-package.segue", NULL, &size, NULL));
    assert_true(model->encoding.codec == AUTHORING_OPUS && model->encoding.level == 96);
    g_autoptr(json_t) cue = authoring_read("content-package.segue", "music", "music/ruins.json", NULL, NULL);
    assert_non_null(ed_tree_get(cue, "transitions[0].fade_out_ms"));
    close_window();
}

/* Returns whether a window had that title. A search also fails when some window goes away under it. */
static bool ask_to_quit(const char *title) {
    g_autoptr(GSubprocess) search =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL, "xdotool", "search", "--onlyvisible", "--name", title,
                         "windowfocus", "--sync", "key", "--window", "0", "ctrl+q", NULL);
    return g_subprocess_wait_check(search, NULL, NULL);
}

TEST(the_program_opens_a_folder_and_quits) {
    g_autoptr(GSubprocess) editor =
        g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, NULL, SEGUE_EDITOR_PROGRAM, "content", NULL);
    assert_non_null(editor);
    WAIT_UNTIL(!g_subprocess_get_identifier(editor) || ask_to_quit("^content.*Segue"));
    WAIT_UNTIL(!g_subprocess_get_identifier(editor));
    assert_true(g_subprocess_wait_check(editor, NULL, NULL));
}

static int set_up(void **state) {
    server = sound_server_new();
    enter_private_home(state);
    sound_server_start(server);
    start_desktop();
    return 0;
}

static int tear_down(void **state) {
    stop_desktop();
    leave_private_home(state);
    sound_server_free(server);
    return 0;
}

/* Each test goes on from where the one before left the window. */
int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dragged_loop_is_heard_unsaved_then_saved_and_reopened),
        cmocka_unit_test(a_wrong_value_is_shown_at_its_field_until_it_is_undone),
        cmocka_unit_test(a_cue_from_stems_switches_on_the_bar_and_is_packaged),
        cmocka_unit_test(the_program_opens_a_folder_and_quits),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
