/* The preview's engine: its device, and the revision that is loaded. For the preview's thread alone. */
#ifndef EDITOR_PREVIEW_STAGE_H
#define EDITOR_PREVIEW_STAGE_H

#include "preview/command.h"
#include "preview/loudness.h"
#include "preview/structure.h"

typedef struct ed_stage {
    const segue_output *output;
    authoring_overlay *overlay;
    json_t *laid; /* the drafts in the overlay */
    segue_engine *engine;
    ed_gauge *gauge;
    json_t *profile;        /* that the engine opened with */
    ed_subject next;        /* the latest revision, while it waits for the work on an earlier one */
    ed_subject wanted;      /* the latest that was begun */
    ed_subject playable;    /* the last that could be prepared */
    uint32_t built;         /* the engine's own number for that */
    ed_structure structure; /* and its structure */
    segue_lease held;       /* on `playable` */
    segue_lease work;       /* the reload or load under way */
    bool reloading;
    ed_report report;
} ed_stage;

void ed_stage_init(ed_stage *stage, const char *folder, const segue_output *output);
void ed_stage_clear(ed_stage *stage);

/* Starts preparing a revision. Returns whether that took a new engine, in which nothing sounds. */
bool ed_stage_prepare(ed_stage *stage, const ed_subject *subject);

bool ed_stage_is_busy(const ed_stage *stage);

/* What the engine has loaded, unless the stage is busy. */
ed_library ed_stage_library(const ed_stage *stage);

/* Updates the engine, and moves the preparation on. */
void ed_stage_update(ed_stage *stage);

/* Moves to the device, or else says why not and plays on in silence. */
void ed_stage_connect(ed_stage *stage);

/* Writes one of the report's messages. */
void ed_report_say(char *message, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
