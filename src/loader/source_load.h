/* Reads one audio source for a definition, in short steps: its header for music, and for a sound whatever that keeps in
 * memory, unless the same is there already.
 *
 *   OPEN --> COMPARE --> HEADER --> DECODE --> FINISH --> FINGERPRINT
 *
 * Each of the first three ends the work if it finds the source unchanged. */
#ifndef SG_LOADER_SOURCE_LOAD_H
#define SG_LOADER_SOURCE_LOAD_H

#include "loader/sources.h"
#include "source/cutter.h"

typedef enum sg_source_load_phase {
    SG_SOURCE_OPEN,
    SG_SOURCE_COMPARE, /* the file's bytes with those of an earlier load */
    SG_SOURCE_HEADER,
    SG_SOURCE_DECODE,
    SG_SOURCE_FINISH, /* the clip */
    SG_SOURCE_FINGERPRINT,
    SG_SOURCE_DONE
} sg_source_load_phase;

/* The files that one job has lately read through, so that it does not do so again for each cut of one. */
typedef struct sg_read_files {
    struct sg_read_file {
        const char *path;
        sg_fingerprint fingerprint;
    } by_number[8];
} sg_read_files;

/* All zero, but for the first six, is ready to begin. */
typedef struct sg_source_load {
    const segue_files *files;
    sg_read_files *read_files;
    const char *sound; /* its ID; null for music */
    sg_usage usage;
    sg_source_use *use;       /* the result */
    uint64_t *replaced_bytes; /* what the revision before frees when it goes; null forbids a stand-in (worker.h) */

    sg_source_load_phase phase;
    bool stands_in;
    sg_file file;
    sg_decoder *decoder;
    sg_cutter cutter;
    sg_fingerprint fingerprint;
    uint64_t fingerprint_bytes;
    sg_loaded_source *earlier; /* held while it may turn out unchanged */
    sg_loaded_source *made;
    sg_clip_maker *maker;
    uint64_t frames; /* decoded so far */
    uint64_t frames_wanted;
} sg_source_load;

/* SEGUE_NOT_READY when the file would make it wait. */
segue_status sg_source_load_step(sg_source_load *load, sg_store *store, segue_error *error);

/* Leaves it all zero. */
void sg_source_load_close(sg_source_load *load, sg_store *store);

#endif
