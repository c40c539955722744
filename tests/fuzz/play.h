/* Plays whatever a fuzzer has made of a file, and aborts where the decoder breaks a promise. */
#ifndef TESTS_FUZZ_PLAY_H
#define TESTS_FUZZ_PLAY_H

#include "support/memory_files.h"

void play_file(const uint8_t *data, size_t size);

/* Mounts one of the folder's files, plays `paths` (which ends with null), and destroys the folder. */
void play_mounted(memory_files *folder, const char *mount, const char *const *paths);

#endif
