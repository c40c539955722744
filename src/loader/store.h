/* Everything that is in memory, as the loader's thread sees it: revisions, the clips that they share, and the budget.
 */
#ifndef SG_LOADER_STORE_H
#define SG_LOADER_STORE_H

#include "loader/index.h"

typedef struct sg_store {
    sg_heap *heap;
    const segue_files *files;
    const sg_profile *profile;
    const sg_dsp *dsp;
    uint32_t rate;
    sg_names names;
    sg_index *index;
    sg_revision *revisions;
    sg_gauge resident;
    uint32_t epoch; /* counts reloads */
} sg_store;

/* The clip of `source` for this sound that is known to match its file, or else one with this digest. May be null. */
sg_shared_clip *sg_store_find_clip(const sg_store *store, const sg_resource *source, const sg_sound_def *sound,
                                   const uint64_t *digest);

sg_clip_shape sg_store_shape(const sg_store *store, const segue_audio_info *info, const sg_sound_def *sound);

/* Fails, saying by how much, unless `bytes` more would stay within `resident_mib`. */
segue_status sg_store_check_budget(sg_store *store, const char *id, uint64_t bytes, segue_error *error);

/* Takes over a finished clip, or frees it if it does not fit the budget, and makes it `use`'s. */
segue_status sg_store_add_clip(sg_store *store, sg_source_use *use, const sg_sound_def *sound, sg_clip *clip,
                               uint64_t digest, segue_error *error);

/* Takes over a finished revision. Returns it, or the resource's newest if nothing has changed, held for the caller. */
sg_revision *sg_store_add(sg_store *store, sg_revision *revision);

/* Frees a revision that was never added, or is half made. */
void sg_store_discard(sg_store *store, sg_revision *revision);

/* Frees every revision that nobody holds. */
void sg_store_sweep(sg_store *store);

/* Frees all, held or not. */
void sg_store_free(sg_store *store);

#endif
