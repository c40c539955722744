/* What each fuzzer defines. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include "support/bytes.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Uses up the seed. */
typedef void (*seed_fn)(bytes seed);

/* Makes the inputs that fuzzing starts from. */
void fuzz_seeds(seed_fn add);

/* What must hold for every input. */
#define fuzz_require(condition)                                                                                        \
    ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: not %s\n", __FILE__, __LINE__, #condition), abort()))

#endif
