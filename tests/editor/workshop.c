#include "editor/workshop.h"

#include "authoring/folder.h"
#include "authoring/import.h"
#include "support/signals.h"

#include <glib/gstdio.h>
#include <unistd.h>

ed_model *model;
GString *news;
GString *failures;

static char *home;

gint64 patience(void) {
    const char *seconds = g_getenv("SEGUE_PATIENCE");
    return g_get_monotonic_time() + (seconds ? g_ascii_strtoll(seconds, NULL, 10) : 90) * G_TIME_SPAN_SECOND;
}

/* Some conditions come true with no event to wake the main loop. */
static gboolean keep_waking(G_GNUC_UNUSED gpointer unused) {
    return G_SOURCE_CONTINUE;
}

void take_a_turn(gint64 deadline, const char *awaited) {
    assert_that(g_get_monotonic_time() < deadline, "gave up waiting until %s", awaited);
    guint alarm = g_timeout_add(5, keep_waking, NULL);
    g_main_context_iteration(NULL, TRUE);
    g_source_remove(alarm);
}

static void delete_in_home(const char *options) {
    g_autofree char *quoted = g_shell_quote(home);
    g_autofree char *command = g_strdup_printf("find %s %s -delete", quoted, options);
    assert_true(g_spawn_command_line_sync(command, NULL, NULL, NULL, NULL));
}

int enter_private_home(G_GNUC_UNUSED void **state) {
    home = g_dir_make_tmp("segue-editor-XXXXXX", NULL);
    assert_that(home && g_chdir(home) == 0, "cannot make a temporary folder");
    const char *variables[] = {"HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME"};
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        g_setenv(variables[i], home, TRUE);
    }
    g_setenv("GIO_USE_VFS", "local", TRUE);
    g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL);
    news = g_string_new(NULL);
    failures = g_string_new(NULL);
    return 0;
}

int leave_private_home(G_GNUC_UNUSED void **state) {
    delete_in_home("");
    g_free(home);
    g_string_free(news, TRUE);
    g_string_free(failures, TRUE);
    return 0;
}

void write_bytes(const char *path, const char *contents, size_t length) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    assert_true(g_file_set_contents_full(path, contents, (gssize)length, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    assert_int_equal(truncate(path, (off_t)length), 0); /* GLib leaves the end of a longer file in place */
}

void write_text(const char *path, const char *text) {
    write_bytes(path, text, strlen(text));
}

void write_wav(const char *path, float *samples, size_t frames) {
    size_t length = 0;
    char *bytes = float_wav(samples, frames, 2, RATE, &length);
    write_bytes(path, bytes, length);
    free(bytes);
    free(samples);
}

void write_tagged(const char *path, size_t frames, float tag) {
    write_wav(path, tagged_signal(frames, tag), frames);
}

void write_level(const char *path, size_t frames, float level) {
    float *samples = must_allocate(2 * frames * sizeof *samples);
    for (size_t i = 0; i < 2 * frames; i++) {
        samples[i] = level;
    }
    write_wav(path, samples, frames);
}

double number_in_file(const char *path, const char *field) {
    g_autoptr(json_t) given = json_load_file(path, 0, NULL);
    const char *kind = strstr(path, "profile") ? "profile" : json_object_get(given, "variations") ? "sound" : "music";
    g_autoptr(json_t) tree = authoring_with_defaults(given, kind, NULL);
    assert_that(json_is_number(ed_tree_get(tree, field)), "%s has no number at %s", path, field);
    return ed_tree_number(tree, field);
}

void change_file(const char *path, const char *field, double number) {
    g_autoptr(json_t) tree = json_load_file(path, 0, NULL);
    ed_tree_set(tree, field, json_real(number));
    assert_int_equal(json_dump_file(tree, path, 0), 0);
}

static void import(const char *folder, const char *path, authoring_import_as as) {
    authoring_import_request request = {
        .paths = (const char *[]){path, NULL}, .as = as, .grid = {.tempo = {480, 1}, .meter = {4, 4}}};
    request.id = as == AUTHORING_AS_CUE ? "music/ruins" : NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) imported = authoring_import(folder, &request, NULL, &error);
    assert_that(imported, "%s", error->message);
}

void make_folder(const char *folder, size_t frames) {
    write_level("exports/door.wav", frames, 0.5F);
    write_level("exports/bell.wav", BAR, 0.25F);
    write_level("exports/ruins/calm/drums.wav", 2 * BAR, 0.125F);
    write_level("exports/ruins/calm/pads.wav", 2 * BAR, 0.25F);
    write_level("exports/ruins/fight/band.wav", 2 * BAR, 0.5F);
    assert_true(authoring_init(folder, NULL));
    import(folder, "exports/door.wav", AUTHORING_AS_SOUND);
    import(folder, "exports/bell.wav", AUTHORING_AS_SOUND);
    import(folder, "exports/ruins", AUTHORING_AS_CUE);
}

static void on_changed(G_GNUC_UNUSED void *user, unsigned changes) {
    assert_int_not_equal(changes, 0);
}

static void on_told(G_GNUC_UNUSED void *user, const char *text, const char *failure) {
    g_string_append_printf(news, "%s\n", text);
    if (failure) {
        g_string_append_printf(failures, "%s: %s\n", text, failure);
    }
}

void settle(void) {
    WAIT_UNTIL(ed_model_is_idle(model));
}

static void end_model(void) {
    if (model) {
        ED_ACT(model, ED_QUIT);
        WAIT_UNTIL(model->ended || model->question == ED_ASK_UNSAVED);
        ED_ACT(model, ED_ANSWER, .answer = ED_DISCARD);
        WAIT_UNTIL(model->ended);
        g_clear_pointer(&model, ed_model_free);
    }
}

void start_model(const segue_output *output, const char *folder) {
    end_model();
    model = ed_model_new(output, (ed_listener){.changed = on_changed, .told = on_told});
    DO(ED_OPEN_FOLDER, .text = folder);
}

int open_workshop(G_GNUC_UNUSED void **state) {
    delete_in_home("-mindepth 1");
    g_string_truncate(news, 0);
    g_string_truncate(failures, 0);
    make_folder("content", RATE);
    start_model(segue_silent_output(), "content");
    SELECT("sound/door");
    return 0;
}

int close_workshop(G_GNUC_UNUSED void **state) {
    end_model();
    return 0;
}

void set_field(const char *field, const char *json) {
    g_autoptr(json_t) value = json ? json_loads(json, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL) : NULL;
    ED_ACT(model, ED_SET, .set = {field, value, false});
}

double draft_number(const char *field) {
    return ed_tree_number(ed_model_whole(model, model->current), field);
}

const char *draft_text(const char *field) {
    return ed_tree_text(ed_model_whole(model, model->current), field);
}
