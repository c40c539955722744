/* What the loader makes. A resource is an ID, for the engine's life; a revision is one loaded state of it, which never
 * changes. Only the loader's thread makes and frees revisions, so it alone may take up one that nobody holds. */
#ifndef SG_LOADER_RESOURCE_H
#define SG_LOADER_RESOURCE_H

#include "content/nesting.h"
#include "dsp/clip.h"
#include "segue/load.h"
#include "stream/streamed.h"

typedef struct sg_revision sg_revision;
typedef struct sg_loaded_source sg_loaded_source;

typedef struct sg_resource {
    const char *id;
    uint32_t number;
    atomic_int stage;
    atomic_uint live_revision; /* the newest one's number, or 0 */

    /* The control thread's. */
    sg_revision *current; /* while it has leases */
    uint32_t leases;
    bool kept; /* by segue_load_all */
    sg_round round;

    /* The loader's. */
    sg_revision *newest;
    sg_loaded_source *loaded; /* of an audio source */
    uint64_t digest;          /* of the latest revision, also when that is gone */
    uint32_t revision_count;
    /* What it is to the revision that is being drafted or checked, which may have thousands. Null between steps. */
    union {
        struct sg_inner_sound *as_inner;
        const struct sg_source_use *as_source;
    };
} sg_resource;

/* One audio source that a definition uses: a variation, a track's source, or each take of each layer
 * of each section in turn. */
typedef struct sg_source_use {
    sg_resource *source;
    const char *path;
    segue_audio_info info;
    sg_loaded_source *loaded; /* a sound's, as is the next */
    sg_node *leaf;
} sg_source_use;

/* A sound inside another. Each revision reads those for itself, so a reload of one reaches all that hold it. */
typedef struct sg_inner_sound {
    struct sg_inner_sound *next;
    sg_resource *resource;
    sg_document *document;
    sg_nest nest;
    const sg_node *node; /* the first of its nodes in the tree */
} sg_inner_sound;

/* The names in its document last as long as the engine. */
struct sg_revision {
    atomic_uint holders;
    sg_resource *resource;
    uint32_t number;
    sg_document *document;
    sg_source_use *sources;
    uint32_t source_count;
    sg_tree tree; /* a sound's, as is the next */
    sg_inner_sound *inner;
    sg_revision **stingers; /* the sound of each */
    uint32_t stinger_count;

    /* The loader's. */
    sg_revision *next;
    uint32_t epoch;
    bool stands_in; /* for the one that a reload makes once there is room; see worker.h */
};

/* How many takes the layers before this one have. */
static inline uint32_t sg_stems_before(const sg_section_def *section, uint32_t layer) {
    uint32_t count = 0;
    for (uint32_t earlier = 0; earlier < layer; earlier++) {
        count += section->layers[earlier].source_count;
    }
    return count;
}

/* The first take of a section's first layer; the others follow it. */
static inline const sg_source_use *sg_section_sources(const sg_revision *cue, uint32_t section) {
    const sg_source_use *use = cue->sources;
    for (uint32_t earlier = 0; earlier < section; earlier++) {
        const sg_section_def *whole = &cue->document->music.sections[earlier];
        use += sg_stems_before(whole, whole->layer_count);
    }
    return use;
}

/* The caller holds it already, or is the loader. */
static inline sg_revision *sg_revision_hold(sg_revision *revision) {
    atomic_fetch_add_explicit(&revision->holders, 1, memory_order_relaxed);
    return revision;
}

#endif
