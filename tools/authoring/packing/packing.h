/* Inside the library: what the steps of a pack hand to each other. */
#ifndef AUTHORING_PACKING_PACKING_H
#define AUTHORING_PACKING_PACKING_H

#include "authoring/catalog.h"
#include "authoring/document.h"
#include "authoring/package.h"
#include "authoring/stage.h"
#include "authoring/work.h"
#include "segue/analysis.h"

/* The share of the progress at which the package is whole as a folder. */
#define PACK_WRITTEN_AT 0.95

/* What has been chosen and validated. */
typedef struct pack_plan {
    const char *folder;
    const authoring_job *job;
    authoring_pack_options options;
    GPtrArray *resources;  /* the roots and all that they refer to */
    GHashTable *stamps;    /* for each path, its stamp from before anything read it */
    GHashTable *rewritten; /* for some paths, the GBytes that are packed in place of the file */
    double progress;       /* the share of the job that this took */
} pack_plan;

typedef enum pack_quality { PACK_STANDARD, PACK_HIGH, PACK_LOSSLESS } pack_quality;

/* A place at which audio is joined to other audio. One of the two is 0, and a frame may lie past the end. */
typedef struct pack_edge {
    uint64_t frame;
    double seconds;
} pack_edge;

/* One audio file. */
typedef struct pack_source {
    const authoring_resource *resource;
    pack_quality quality;
    bool is_music;
    GArray *edges; /* of pack_edge */

    segue_audio_info info;
    uint64_t bytes_before;
    bool is_lossy;
    bool was_lossy; /* a WAV file that import has decoded from MP3 or the like */

    char *staged; /* what is packed, once it is made; the rest is of that */
    uint64_t bytes;
    char *digest;
    authoring_codec codec;
    bool from_cache;
} pack_source;

/* Fails if the file has been written to, replaced or removed since it was chosen. */
bool pack_check_unchanged(const pack_plan *plan, const char *path, GError **error);

/* From the path of each audio file to its pack_source, with what the definitions ask of it; or null. */
GHashTable *pack_find_sources(const pack_plan *plan, GError **error);

/* Encodes or copies each of them into the stage, on every core. */
bool pack_stage_sources(const pack_plan *plan, GHashTable *sources, authoring_stage *stage, authoring_phase phase,
                        GError **error);

/* Makes the new folder `package` in the stage, and returns its manifest or null. */
json_t *pack_write_contents(const pack_plan *plan, authoring_stage *stage, const char *package,
                            authoring_account *account, GError **error);

/* Makes the new file `target` of the folder `package`, and gives its length. */
bool pack_write_archive(const char *package, const json_t *manifest, const char *target, authoring_phase phase,
                        uint64_t *bytes, GError **error);

/* Whether the file begins as one that was made so, however damaged the rest is. */
bool pack_is_archive(const char *path);

/* Fails unless replacing `out` would lose nothing but an earlier package. */
bool pack_check_replaceable(const char *folder, const char *out, bool as_file, GError **error);

/* Builds the package beside `out`, and puts it there in one step. */
bool pack_publish(const pack_plan *plan, const char *out, bool as_file, authoring_account *account, GError **error);

#endif
