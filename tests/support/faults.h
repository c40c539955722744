/* Memory and files that fail once, at a chosen one of their calls. For one thread. */
#ifndef TESTS_SUPPORT_FAULTS_H
#define TESTS_SUPPORT_FAULTS_H

#include "segue/files.h"

typedef struct faults {
    segue_allocator allocator;
    segue_files files;
    const segue_files *real;
    size_t calls_left;
    segue_status struck; /* the failure, once it has happened */
    size_t blocks;       /* allocated, and not yet released */
    size_t bytes;        /* ever allocated */
} faults;

/* Lets `good_calls` allocations, opens, reads, seeks and listings pass, and fails the next. */
void faults_init(faults *plan, const segue_files *real, size_t good_calls);

#endif
