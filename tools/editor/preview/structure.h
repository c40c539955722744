/* Which edits reach what is sounding by a reload alone, and which need it to be played again. */
#ifndef EDITOR_PREVIEW_STRUCTURE_H
#define EDITOR_PREVIEW_STRUCTURE_H

#include "preview/command.h"

/* A resource and all that it refers to, without the numbers that a reload hands on. */
typedef struct ed_structure {
    json_t *parts; /* by ID; null before the first look */
    bool goes_on;  /* it is music, or something in it loops or repeats */
} ed_structure;

/* Where documents are looked up: the engine's catalog, and the drafts by path over the folder. */
typedef struct ed_library {
    segue_engine *engine;
    const char *folder;
    const json_t *drafts, *profile;
} ed_library;

/* Looks at the resource anew, and returns whether its structure is another. `definition` is null, or stands for its
 * own. Blocks. */
bool ed_structure_renew(ed_structure *structure, const ed_library *library, const char *id, const json_t *definition);

#endif
