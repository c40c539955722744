#include "authoring/ids.h"

#include "authoring/disk.h"
#include "cli/command.h"
#include "cli/print.h"
#include "cli/progress.h"

/* A file that would not change keeps its time, so that the game is not built again. One of another's is kept too. */
static bool save(const char *path, GBytes *text, GError **error) {
    char *data = NULL;
    gsize length = 0;
    if (authoring_exists(path) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return authoring_fail(error, AUTHORING_ERROR_TAKEN, "%s is no regular file", path);
    }
    if (authoring_exists(path) && !g_file_get_contents(path, &data, &length, error)) {
        return false;
    }
    g_autoptr(GBytes) old = data ? g_bytes_new_take(data, length) : NULL;
    if (data && length > 0 && !strstr(data, AUTHORING_IDS_MARK)) {
        return authoring_fail(error, AUTHORING_ERROR_TAKEN, "%s was not written by `segue ids`; it was left as it is",
                              path);
    }
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        return authoring_fail_errno(error, "make the folder", folder);
    }
    return (old && g_bytes_equal(old, text)) || authoring_replace_file(path, text, error);
}

static int run(char **argv) {
    g_autofree char *language = NULL;
    g_autofree char *out = NULL;
    const GOptionEntry options[] = {
        {"lang", 0, 0, G_OPTION_ARG_FILENAME, &language, "c, csharp, lua or ts", "LANGUAGE"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &out, "Write this file, and only if it would change", "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = cli_parse(&cli_ids_command, options, argv);
    if (!operands) {
        return CLI_USAGE;
    }
    if (!language) {
        return cli_usage_error(&cli_ids_command, "--lang is missing: give c, csharp, lua or ts");
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) text = authoring_write_ids(operands[0], language, cli_start_job(), &error);
    if (!text || (out && !save(out, text, &error))) {
        return g_error_matches(error, AUTHORING_ERROR, AUTHORING_ERROR_REQUEST)
                   ? cli_usage_error(&cli_ids_command, "%s", error->message)
                   : cli_fail("%s", error->message);
    }
    if (!out) {
        cli_clear_bar();
        fwrite(g_bytes_get_data(text, NULL), 1, g_bytes_get_size(text), stdout);
    }
    return CLI_DONE;
}

const cli_command cli_ids_command = {
    .name = "ids",
    .operands = "DIR",
    .summary = "writes constants for a game's code",
    .details = "There is one for each sound, piece of music, state, bus, parameter and other name that a game uses,\n"
               "so that a misspelt one fails the game's build. Without -o they go to standard output.",
    .example = "  segue ids content --lang c -o src/audio_ids.h",
    .run = run,
};
