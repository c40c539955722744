/* Goes through every view with the demo, and leaves a picture of each in SEGUE_SCREENSHOTS. The manual's are among
 * them: scripts/editor-pictures.sh renews those. */
#include "editor/desktop.h"
#include "model/live.h"

static void show(const char *id, const char *tab, const char *name) {
    SELECT(id);
    click(tab);
    move_to("Summary of problems", 200, 500);
    gtk_window_set_focus(front_window(), NULL);
    screenshot(name);
}

static const segue_music_info *music(void) {
    static const segue_music_info none;
    return model->audition.status ? &model->audition.status->music : &none;
}

static void show_cue(void) {
    SELECT("music/lantern");
    DO(ED_SET_STATE, .text = "chase");
    DO(ED_SET_INTENSITY, .amount = 0.8);
    DO(ED_PLAY);
    WAIT_UNTIL(music()->bar >= 2);
    show("music/lantern", "Map", "editor");
    const char *const tabs[] = {"Section", "States", "Transitions", "Stingers", "Tempo and Mix", "Curves"};
    for (size_t i = 0; i < G_N_ELEMENTS(tabs); i++) {
        g_autofree char *name = g_strdup_printf("cue-%zu", i);
        show("music/lantern", tabs[i], name);
    }
}

static void show_mixer(void) {
    click("Mixer page");
    click("Bus music");
    show("music/lantern", "Snapshot dazed", "editor-mixer");
    click("Done");
    click("Bus ui");
    for (size_t preset = 0; preset < 9; preset++) {
        g_autofree char *name = g_strdup_printf("effects-%zu", preset);
        DO(ED_ADD_EFFECT, .index = preset);
        show("music/lantern", "Effects", name);
        DO(ED_UNDO);
    }
    DO(ED_ADD_TO_SANDBOX, .list = (const char *[]){"music/lantern", "sound/wind", "sound/step", NULL});
    show("music/lantern", "Sandbox", "sandbox");
    click("Stop All");
    click("Bus ambience");
    show("music/lantern", "Bus Curves", "bus-curves");
    click("Edit page");
}

static void show_sounds(void) {
    SELECT("sound/night");
    DO(ED_PLACE, .place = {9, 50});
    DO(ED_SET_PARAMETER, .setting = {"cave", 0.3});
    DO(ED_PLAY);
    show("sound/night", "Variations", "editor-sound");
    SELECT("sound/wind");
    DO(ED_SET_PARAMETER, .setting = {"wind", 0.7});
    DO(ED_PLAY);
    show("sound/wind", "Curves", "editor-curves");
    show("sound/step", "Variations", "labels");
    show("sound/welcome", "Routing", "dialogue");
    show("sound/click", "Variations", "simplest");
    show("music/menu", "Music", "track");
    show("music/menu", "Routing", "track-routing");
    show(ED_PROFILE_ID, "Edit page", "profile");
}

static void show_game(void) {
    SELECT("music/lantern");
    DO(ED_SET_GAME, .text = "../bin/lantern --live --autoplay 60");
    DO(ED_RUN_GAME);
    click("Profiler page");
    WAIT_UNTIL(model->live->history && link_history_end(model->live->history) > 26);
    show("music/lantern", "Voices", "profiler");
    const char *const tabs[] = {"Not Heard", "Buses", "Parameters", "Streams"};
    for (size_t i = 0; i < G_N_ELEMENTS(tabs); i++) {
        g_autofree char *name = g_strdup_printf("profiler-%zu", i);
        show("music/lantern", tabs[i], name);
    }
    DO(ED_STOP_GAME);
}

/* The dialog is in front. */
static void show_dialog(const char *name) {
    WAIT_UNTIL(ADW_IS_MESSAGE_DIALOG(front_window()));
    screenshot(name);
    press("Escape");
    WAIT_UNTIL(!ADW_IS_MESSAGE_DIALOG(front_window()));
}

static void show_new_folder(void) {
    DO(ED_CREATE_FOLDER, .text = "new");
    screenshot("empty");
    write_tagged("ruins/calm/pads.wav", 8 * (size_t)RATE, 0.25F);
    write_level("ruins/calm/drums.wav", 8 * (size_t)RATE, 2);
    write_text("ruins/calm/broken.wav", "not audio");
    DO(ED_IMPORT, .list = (const char *[]){"ruins", NULL});
    show_dialog("import");
    DO(ED_IMPORT, .list = (const char *[]){"ruins", NULL});
    DO(ED_ANSWER, .answer = ED_ACCEPT);
    show_dialog("imported");
    screenshot("sources");
    const char *const dialogs[][2] = {{"ctrl+k", "new-cue"}, {"ctrl+n", "new-sound"}, {"ctrl+b", "package"}};
    for (size_t i = 0; i < G_N_ELEMENTS(dialogs); i++) {
        press(dialogs[i][0]);
        show_dialog(dialogs[i][1]);
    }
    SELECT("audio/ruins/calm/drums");
    screenshot("source");
    DO(ED_NEW, .definition = {.kind = ED_SOUND, .id = "sound/drums"});
    set_field("spatial.mode", "\"point\"");
    set_field("gain", "100");
    screenshot("problems");
    DO(ED_UNDO);
    DO(ED_UNDO);
    DO(ED_NEW, .definition = {.kind = ED_TRACKS, .id = "tracks/main"});
    screenshot("track-table");
}

int main(void) {
    enter_private_home(NULL);
    const char *copy[] = {"sh",    "-c", "mkdir bin demo && cp \"$0\" bin && cp -r \"$1/content\" demo",
                          LANTERN, DEMO, NULL};
    g_autoptr(GSubprocess) copying = g_subprocess_newv(copy, G_SUBPROCESS_FLAGS_NONE, NULL);
    assert_true(g_subprocess_wait_check(copying, NULL, NULL));
    g_setenv("SDL_VIDEODRIVER", "dummy", TRUE);
    g_setenv("SDL_AUDIODRIVER", "dummy", TRUE);
    start_desktop();
    g_object_set(gtk_settings_get_default(), "gtk-font-name", "Cantarell 10.5", NULL);
    open_window(segue_silent_output());
    screenshot("welcome");
    show_new_folder();
    DO(ED_OPEN_FOLDER, .text = "demo/content");
    show_cue();
    show_mixer();
    show_sounds();
    show_game();
    close_window();
    stop_desktop();
    return leave_private_home(NULL);
}
