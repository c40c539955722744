/* Content that is played. Each line of the input takes the place of the profile, or of the definition with its ID.
 * What validation passes must load, play, and be reloaded away and back while it sounds. */
#include "base/numbers.h"
#include "dsp/binaural.h"
#include "fuzz/documents.h"
#include "fuzz/game.h"
#include "segue/internal/observe.h"

enum { MOST_EDITS = 3, TICKS = 14 };

typedef struct edit {
    memory_file *file;
    char *bytes; /* the ones that the file does not have now */
    size_t length;
} edit;

typedef struct trial {
    edit edits[MOST_EDITS];
    size_t count;
    const char *paths[MOST_EDITS];
    const char *ids[2]; /* a sound, and music */
    fuzz_game game;
} trial;

static void swap_files(trial *run) {
    for (edit *each = run->edits; each < run->edits + run->count; each++) {
        edit old = {each->file, each->file->bytes, each->file->length};
        each->file->bytes = each->bytes;
        each->file->length = each->length;
        *each = old;
    }
}

static void take_line(trial *run, const char *line, size_t length) {
    json_t *tree = json_loadb(line, length, 0, NULL);
    const char *id = json_string_value(json_object_get(tree, "id"));
    memory_file *file = tree ? project_file(fuzz_content(), id ? id : "profile.json") : NULL;
    json_decref(tree);
    for (size_t i = 0; i < run->count; i++) {
        file = file == run->edits[i].file ? NULL : file;
    }
    sg_kind kind = !file || !id                            ? SG_KIND_PROFILE
                   : strncmp(file->path, "sound/", 6) == 0 ? SG_KIND_SOUND
                                                           : SG_KIND_MUSIC;
    if (file && run->count < MOST_EDITS && (kind != SG_KIND_MUSIC || strncmp(file->path, "music/", 6) == 0)) {
        require_stable(kind, (const uint8_t *)line, length);
        run->paths[run->count] = file->path;
        run->edits[run->count++] = (edit){file, (char *)line, length};
        if (kind != SG_KIND_PROFILE) {
            run->ids[kind == SG_KIND_MUSIC] = file->path;
        }
    }
}

static void reload_and_play(trial *run) {
    swap_files(run);
    fuzz_require(segue_reload_documents(run->game.random.engine, run->paths, run->count, NULL) == SEGUE_OK);
    fuzz_play(&run->game, TICKS / 2);
}

static void play(trial *run) {
    segue_engine *engine = run->game.random.engine;
    segue_play_options options = segue_default_play_options();
    options.owner = 1;
    run->game.random.only_sound = run->ids[0];
    run->game.random.only_music = run->ids[1];
    segue_play(engine, run->ids[0], &options, run->game.random.voices);
    segue_request_music(engine, run->ids[1], NULL, NULL);
    fuzz_play(&run->game, 2 * TICKS);
    reload_and_play(run);
    reload_and_play(run);
}

static segue_status load(trial *run) {
    segue_lease lease;
    SG_TRY(fuzz_open(&run->game));
    SG_TRY(segue_load(run->game.random.engine, run->ids, SG_COUNT(run->ids), &lease));
    return segue_wait_lease(run->game.random.engine, lease);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    trial run = {.ids = {"sound/siren", "music/theme"}};
    for (const char *line = (const char *)data, *end = line + size, *next = NULL; line < end; line = next + 1) {
        next = memchr(line, '\n', (size_t)(end - line));
        next = next ? next : end - 1;
        take_line(&run, line, (size_t)(next + 1 - line));
    }
    if (run.count == 0) {
        return 0;
    }
    fuzz_prepare(&run.game, sg_digest(0, data, size));
    run.game.config.speakers = (segue_speakers)(run.game.random.seed % (SEGUE_SPEAKERS_HEADPHONES + 1));
    swap_files(&run);
    segue_validation validation = {sizeof validation, run.game.config.files,         run.ids,
                                   SG_COUNT(run.ids), .headers_only = size % 8 != 0, .report = require_printable};
    segue_status verdict = segue_validate(&validation, NULL);
    fuzz_require(verdict == SEGUE_OK || verdict == SEGUE_BAD_CONTENT);
    if (verdict == SEGUE_OK || size % 4 == 0) {
        segue_status status = load(&run);
        fuzz_require((status == SEGUE_OK) == (verdict == SEGUE_OK) || status == SEGUE_TOO_LARGE);
        if (status == SEGUE_OK) {
            play(&run);
        }
    }
    fuzz_close(&run.game);
    swap_files(&run);
    return 0;
}

static bytes with_file(bytes seed, const char *path) {
    const memory_file *file = project_file(fuzz_content(), path);
    bytes_add(&seed, file->bytes, file->length);
    bytes_add_text(&seed, "\n");
    return seed;
}

static bytes with_head(void) {
    bytes seed = with_file((bytes){0}, "profile.json");
    seed.length -= strlen("}\n");
    for (int harmonic = 0; harmonic < SG_HARMONICS; harmonic++) {
        bytes_add_text(&seed, harmonic ? ",\"" : ",\"head\":[\"");
        for (int tap = 0; tap < SG_HEAD_TAPS; tap++) {
            bytes_add_text(&seed, tap % 3 ? "7fff" : "8000");
        }
        bytes_add_text(&seed, "\"");
    }
    bytes_add_text(&seed, "]}\n");
    return seed;
}

void fuzz_seeds(seed_fn add) {
    static const char *const ids[] = {"sound/hum",   "sound/rain",  "sound/step",  "sound/gun",  "sound/motor",
                                      "sound/tyre",  "sound/surf",  "sound/tune",  "sound/lift", "sound/siren",
                                      "music/theme", "music/march", "music/drift", "music/suite"};
    for (size_t i = 0; i < SG_COUNT(ids); i++) {
        add(with_file((bytes){0}, ids[i]));
    }
    add(with_file(with_file((bytes){0}, "sound/step"), "sound/lift"));
    add(with_file(with_file((bytes){0}, "sound/hit"), "music/suite"));
    add(with_file(with_file((bytes){0}, "profile.json"), "sound/tyre"));
    add(with_file((bytes){0}, "profile.json"));
    add(with_head());
}
