/* How the work on content grows with the catalog. */
#include "content.h"
#include "figures.h"

#include "support/signals.h"

#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { SHORT_FRAMES = RATE / 100, ROUNDS = 5 };

static double children_seconds(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
}

static content sounds_of(size_t count) {
    content folder = content_create();
    for (size_t i = 0; i < count; i++) {
        float *samples = noise_signal(SHORT_FRAMES, 1, i + 1);
        bytes wav = wav_of(samples, SHORT_FRAMES, 1, RATE, sizeof(float));
        content_add_sound(&folder, i, &(sound_file){"wav", wav, 1, 0, NULL});
        free(wav.data);
        free(samples);
    }
    content_finish(&folder, 0, 0, 0);
    return folder;
}

static double time_load(const content *folder) {
    double began = process_seconds();
    segue_engine *engine = content_open(folder, SEGUE_WORK_THREADS);
    double seconds = process_seconds() - began;
    segue_close(engine);
    return seconds;
}

static double time_command(char **arguments) {
    double began = children_seconds();
    g_autoptr(GError) error = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, arguments, NULL, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, NULL, &status, &error) ||
        !g_spawn_check_wait_status(status, &error)) {
        g_error("segue %s: %s", arguments[1], error->message);
    }
    return children_seconds() - began;
}

static double time_chore(int chore, const content *folder) {
    if (chore == LOADING) {
        return time_load(folder);
    }
    if (chore == VALIDATING) {
        return time_command((char *[]){SEGUE_COMMAND, "validate", folder->folder, NULL});
    }
    content target = content_create();
    g_autofree char *package = g_build_filename(target.folder, "package", NULL);
    double seconds = time_command((char *[]){SEGUE_COMMAND, "pack", folder->folder, "-o", package, NULL});
    content_remove(&target);
    return seconds;
}

/* The folders take turns. */
static void find_best_times(int chore, const content *folders, size_t count, double *best) {
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < count; i++) {
            best[i] = fmin(round ? best[i] : INFINITY, time_chore(chore, &folders[i]));
        }
    }
}

void measure_loading(figures *results) {
    content folders[CATALOGS] = {sounds_of(CATALOG_RESOURCES[SMALL] / 2), sounds_of(CATALOG_RESOURCES[LARGE] / 2)};
    for (int chore = LOADING; chore < CHORES; chore++) {
        find_best_times(chore, folders, CATALOGS, results->chore_seconds[chore]);
    }
    content_remove(&folders[SMALL]);
    content_remove(&folders[LARGE]);
}
