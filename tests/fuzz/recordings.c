/* Scenarios that are run, as a stranger's recording is. They are changed word by word, since scenarios.c has the parser
 * and what it refuses never runs. One that names a file, or prints, is left out. */
#include "base/numbers.h"
#include "cli/scenario/offline.h"
#include "cli/scenario/prepare.h"
#include "fuzz/fuzz.h"
#include "fuzz/game.h"
#include "support/signals.h"

#include <math.h>
#include <string.h>

#define FOLDER "fuzzed-content"
#define ONE_OF(seed, array) (array)[random_below(seed, SG_COUNT(array))]

enum { LAST_FRAME = 2 * RANDOM_SMALL_RATE };

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

static bool write_folder(void) {
    memory_files *folder = fuzz_content()->folder;
    for (const memory_file *file = folder->newest; file; file = file->older) {
        g_autofree char *path = g_build_filename(FOLDER, file->path, NULL);
        g_autofree char *parent = g_path_get_dirname(path);
        fuzz_require(g_mkdir_with_parents(parent, 0777) == 0);
        fuzz_require(
            file != memory_files_find(folder, file->path) ||
            g_file_set_contents_full(path, file->bytes, (gssize)file->length, G_FILE_SET_CONTENTS_NONE, 0666, NULL));
    }
    return true;
}

static G_GNUC_PRINTF(1, 2) void ignore(const char *format G_GNUC_UNUSED, ...) {
}

static bool require_finite(void *session, const float *samples, size_t frames, GError **error G_GNUC_UNUSED) {
    for (size_t i = 0, count = frames * segue_count_channels(((scenario_session *)session)->engine); i < count; i++) {
        fuzz_require(fabsf(samples[i]) <= 1);
    }
    return true;
}

static bool reaches_outside(const scenario_script *scenario) {
    for (size_t i = 0; i < scenario->count; i++) {
        if (g_strv_contains((const char *[]){"save", "load", "mount", "status", NULL},
                            scenario->commands[i].verb->name)) {
            return true;
        }
    }
    return false;
}

static void forgive(const GError *failure) {
    fuzz_require(*failure->message);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static bool has_folder;
    has_folder = has_folder || write_folder();
    g_autoptr(scenario_script) scenario =
        scenario_parse("input", g_string_new_len((const char *)data, (gssize)size), RANDOM_SMALL_RATE, NULL);
    if (!scenario || scenario->end > LAST_FRAME || reaches_outside(scenario)) {
        return 0;
    }
    const session_options options = {FOLDER, .rate = RANDOM_SMALL_RATE, .speakers = scenario->speakers, .warn = ignore,
                                     .forgive = forgive};
    g_autoptr(GError) error = NULL;
    g_autoptr(scenario_session) session = session_open(&options, NULL);
    fuzz_require(session);
    fuzz_require(
        (session_adopt(session, scenario, &error) && run_offline(session, 512, require_finite, session, &error)) ||
        *error->message);
    return 0;
}

/* What only recordings say, and what they never do. */
static const char *const COMMANDS[] = {"play sound/rain as=v1",
                                       "play sound/tyre as=v1 owner=1",
                                       "withhold v1",
                                       "deliver v1",
                                       "join-glide v1 rpm 900",
                                       "resume-glide rpm 1 500f",
                                       "under-way",
                                       "seek v1 100f",
                                       "release v1",
                                       "stall audio/theme 900f",
                                       "reload",
                                       "level a load=sound/hit music=music/suite",
                                       "restart music",
                                       "pause",
                                       "queue q sound/line",
                                       "music music/suite force",
                                       "state b"};
static const char *const NUMBERS[] = {"0",     "1",          "2",          "127",        "4300",
                                      "65535", "2147483647", "4294967295", "1000000000", "17592186044416",
                                      "1e-30", "3e38",       "-1"};

static void change_number(uint64_t *seed, GString *line, size_t first) {
    size_t at = first + random_below(seed, (uint32_t)(line->len - first + 1));
    at += strcspn(line->str + at, "0123456789");
    g_string_erase(line, (gssize)at, (gssize)strspn(line->str + at, "0123456789."));
    g_string_insert(line, (gssize)at, ONE_OF(seed, NUMBERS));
}

/* `other` is another line. Each keeps its time, so that they stay in order. */
static void change_line(uint64_t *seed, GString *line, const char *other) {
    const size_t first = strcspn(line->str, " ");
    const uint32_t way = random_below(seed, 8);
    if (way == 0) {
        g_string_assign(line, "#");
    } else if (way < 4) {
        g_autofree char *time = g_strndup(line->str, first);
        g_string_append_printf(line, "\n%s %s", time, way == 1 ? ONE_OF(seed, COMMANDS) : other + strcspn(other, " "));
    } else if (way == 4 && strchr(other, '=')) {
        g_string_append(line, strrchr(other, ' ') ? strrchr(other, ' ') : "");
    } else {
        change_number(seed, line, first);
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    uint64_t state = sg_scramble(seed);
    g_autofree char *text = g_strndup((const char *)data, size);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    const uint32_t count = g_strv_length(lines);
    if (count < 3) {
        return size;
    }
    char **line = &lines[random_below(&state, count - 2)];
    GString *changed = g_string_new(*line);
    change_line(&state, changed, lines[random_below(&state, count - 2)]);
    g_free(*line);
    *line = g_string_free(changed, FALSE);
    g_autofree char *joined = g_strjoinv("\n", lines);
    size_t length = strlen(joined);
    if (length <= most) {
        memcpy(data, joined, length); // NOLINT(bugprone-not-null-terminated-result): it is no string
    }
    return length <= most ? length : size;
}

/* Those with little memory have lost their start. */
void fuzz_seeds(seed_fn add) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        fuzz_game game;
        bytes recording = {0};
        fuzz_prepare(&game, seed);
        game.config.record_bytes = seed % 2 ? 1024 : 1 << 16;
        fuzz_require(fuzz_open(&game) == SEGUE_OK && segue_load_all(game.random.engine) == SEGUE_OK);
        segue_request_music(game.random.engine, "music/suite", NULL, NULL);
        fuzz_play(&game, 30);
        segue_save_recording(game.random.engine, fuzz_keep_text, &recording);
        fuzz_close(&game);
        add(recording);
    }
    add(bytes_of("0f play sound/rain as=v1\n100f parameter rpm 3000\n500f withhold v1\n900f deliver v1\n2000f "
                 "pause\n4000f end\n"));
}
