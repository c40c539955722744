/* Makes one revision in short steps, so that a long load can be cancelled and holds up no other. */
#ifndef SG_LOADER_BUILD_H
#define SG_LOADER_BUILD_H

#include "loader/game_audio.h"
#include "loader/source_load.h"

/* All zero is idle. */
typedef struct sg_build {
    sg_revision *revision;
    segue_stage stage;
    uint32_t next_source;
    uint64_t replaced_bytes; /* of the audio that goes with the revision before */
    sg_source_load load;
} sg_build;

/* A definition, and beside it the stinger's sound that it is waiting for. */
typedef struct sg_builder {
    sg_build main;
    sg_build stinger;
    sg_read_files read_files;
    const sg_game_audio *game_audio; /* if set, the resource is made from this and not from the catalog */
    bool makes_stand_ins;            /* both of these are for a reload that is short of room; see worker.h */
    bool replaces_stand_ins;
} sg_builder;

/* One step toward a revision of `resource`, the same one until `*made` is set, held, or a step fails.
 * SEGUE_NOT_READY when a file would make it wait. */
segue_status sg_builder_step(sg_builder *builder, sg_store *store, sg_resource *resource, sg_revision **made,
                             segue_error *error);

/* Drops what is half made. */
void sg_builder_abandon(sg_builder *builder, sg_store *store, bool failed);

#endif
