/* Everything that is in memory, as the loader's thread sees it. */
#ifndef SG_LOADER_STORE_H
#define SG_LOADER_STORE_H

#include "loader/budget.h"
#include "loader/fingerprint.h"
#include "loader/index.h"
#include "loader/profiles.h"
#include "source/decoder.h"

typedef struct sg_store {
    sg_heap *heap;
    const segue_files *files;
    bool keeps_profile;               /* the game gave it, so there is no file to read again */
    const atomic_uint *settled_graph; /* the link's */
    const sg_dsp *dsp;
    uint32_t channels; /* of a bus */
    uint32_t rate;
    sg_profile_revision *profiles; /* newest first */
    sg_names names;
    sg_index *index;
    sg_revision *revisions;
    bool has_unheld; /* a cue that was discarded was the last to hold a stinger */
    sg_budget budget;
    uint32_t epoch; /* counts reloads */
    union {
        float samples[2 * SG_DECODE_STEP];
        char bytes[SG_FINGERPRINT_STEP];
    } buffer; /* for any one step */
} sg_store;

/* Takes over a finished revision. Returns it, or the resource's newest if nothing has changed, held for the caller. */
sg_revision *sg_store_add(sg_store *store, sg_revision *revision);

/* Frees a revision that was never added, or is half made. */
void sg_store_discard(sg_store *store, sg_revision *revision);

/* Frees every revision that nobody holds. */
void sg_store_sweep(sg_store *store);

/* Frees all, held or not. */
void sg_store_free(sg_store *store);

#endif
