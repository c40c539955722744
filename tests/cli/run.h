/* Runs the built `segue` command, in a scratch folder. Link segue_test_cli for it. */
#ifndef TESTS_CLI_RUN_H
#define TESTS_CLI_RUN_H

#include "support/test.h"

#include <gio/gio.h>

/* A cmocka test that runs in a new, empty working directory, which is removed afterwards. */
#define scratch_test(name) cmocka_unit_test_setup_teardown(name, enter_scratch, leave_scratch)
int enter_scratch(void **state);
int leave_scratch(void **state);

/* What a run said. It is valid until the next one. */
typedef struct run_result {
    int status; /* the exit status, or minus the signal that ended it */
    const char *out;
    const char *err;
} run_result;

/* run_segue(0, "init", "content") fails the test unless the command exits with that status. */
#define run_segue(status, ...) run_segue_with(status, NULL, (const char *const[]){__VA_ARGS__, NULL})

/* The same with text, or null, for its standard input. `arguments` ends with null. */
run_result run_segue_with(int status, const char *input, const char *const *arguments);

/* Starts the command without waiting, with pipes for its three streams. */
#define start_segue(...) start_segue_with(NULL, (const char *const[]){__VA_ARGS__, NULL})

/* The same; `in_child`, if not null, is called in the new process before the command begins. */
GSubprocess *start_segue_with(GSpawnChildSetupFunc in_child, const char *const *arguments);

/* Sends `input`, which may be null, waits for the end and frees the process. */
run_result finish_segue(GSubprocess *process, const char *input);

/* These make the folders above the file. */
void write_bytes(const char *path, const void *bytes, size_t length);
void write_text(const char *path, const char *text);

/* A 32-bit float WAV of noise_signal. */
void write_noise(const char *path, size_t frames, uint32_t channels, uint32_t rate, uint64_t seed);

/* To be freed with g_free. */
char *read_text(const char *path);

#endif
