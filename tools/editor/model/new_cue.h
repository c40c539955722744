/* A cue from stems that are in the catalog already. */
#ifndef EDITOR_MODEL_NEW_CUE_H
#define EDITOR_MODEL_NEW_CUE_H

#include "authoring/defaults.h"

typedef struct ed_cue_request {
    const char *id;
    authoring_source *stems; /* are given their sections */
    size_t count;
    authoring_grid grid;
    const char *midi_path; /* null: look beside the files that the stems were imported from */
    const json_t *origins; /* as the model has them */
    GHashTable *files;     /* the path of each stem by its ID */
    const authoring_job *job;
} ed_cue_request;

/* Blocks. */
json_t *ed_new_cue(const ed_cue_request *request, GError **error);

/* By its meter, or else the usual one. */
uint32_t ed_beats_in_a_bar(const authoring_grid *grid);

/* What the IDs begin with, up to the end of a word: "audio/calm-pads" and "audio/calm-drums" give "audio/calm". */
char *ed_common_words(const char *const *ids, size_t count);

#endif
