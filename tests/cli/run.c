#include "cli/run.h"

#include "support/signals.h"

#include <ftw.h>
#include <glib/gstdio.h>

int enter_scratch(void **state) {
    *state = g_dir_make_tmp("segue-test-XXXXXX", NULL);
    return *state ? g_chdir(*state) : -1;
}

static int remove_entry(const char *path, const struct stat *facts G_GNUC_UNUSED, int type G_GNUC_UNUSED,
                        struct FTW *place G_GNUC_UNUSED) {
    return remove(path);
}

int leave_scratch(void **state) {
    g_autofree char *scratch = *state;
    return g_chdir("/") || nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

GSubprocess *start_segue_with(GSpawnChildSetupFunc in_child, const char *const *arguments) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, SEGUE_PROGRAM);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(
        G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_subprocess_launcher_set_child_setup(launcher, in_child, NULL, NULL);
    GError *error = NULL;
    GSubprocess *process = g_subprocess_launcher_spawnv(launcher, (const char *const *)argv, &error);
    assert_that(process, "%s", error->message);
    return process;
}

run_result finish_segue(GSubprocess *process, const char *input) {
    static char *out, *err;
    g_free(out);
    g_free(err);
    GError *error = NULL;
    assert_that(g_subprocess_communicate_utf8(process, input, NULL, &out, &err, &error), "%s", error->message);
    int status = g_subprocess_get_if_exited(process) ? g_subprocess_get_exit_status(process)
                                                     : -g_subprocess_get_term_sig(process);
    g_object_unref(process);
    return (run_result){status, out, err};
}

run_result run_segue_with(int status, const char *input, const char *const *arguments) {
    run_result result = finish_segue(start_segue_with(NULL, arguments), input);
    assert_that(result.status == status, "segue %s: status %d, not %d\n%s", arguments[0] ? arguments[0] : "",
                result.status, status, result.err);
    return result;
}

void write_bytes(const char *path, const void *bytes, size_t length) {
    g_autofree char *parent = g_path_get_dirname(path);
    assert_int_equal(g_mkdir_with_parents(parent, 0777), 0);
    assert_true(g_file_set_contents_full(
        path, bytes, (gssize)length, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0666, NULL));
}

void write_text(const char *path, const char *text) {
    write_bytes(path, text, strlen(text));
}

void write_noise(const char *path, size_t frames, uint32_t channels, uint32_t rate, uint64_t seed) {
    float *samples = noise_signal(frames, channels, seed);
    size_t length = 0;
    char *bytes = float_wav(samples, frames, channels, rate, &length);
    write_bytes(path, bytes, length);
    free(bytes);
    free(samples);
}

char *read_text(const char *path) {
    char *text = NULL;
    assert_that(g_file_get_contents(path, &text, NULL, NULL), "cannot read %s", path);
    return text;
}
