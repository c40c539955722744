/* Inside the model: the steps that can be undone. A step is edits of drafts, a change to the catalog, or both. */
#ifndef EDITOR_MODEL_HISTORY_H
#define EDITOR_MODEL_HISTORY_H

#include "model/parts.h"

typedef struct ed_step {
    char *title;
    GStrv chosen;      /* what to select when it is next taken back, or done again */
    GHashTable *edits; /* by ID */
    char *gesture;
    unsigned act;

    /* What taking it back or doing it again would do next: rename, or else restore. */
    json_t *ids;
    authoring_record *record;
    GPtrArray *documents; /* that it has taken out of the catalog, with their drafts */
    json_t *origins;      /* those to go back to; may be null */
    bool only_follows;    /* it changes sounds only as new audio requires, and their drafts likewise */
} ed_step;

/* Takes the title. */
ed_step *ed_step_new(const ed_model *model, char *title);
void ed_step_free(gpointer step);

/* An empty record, for a step. */
authoring_record *ed_record_new(void);

/* Takes a step that has been done. */
void ed_add_step(ed_model *model, ed_step *step);

/* The step that an edit belongs to: that of its action or its gesture, or else a new one. */
ed_step *ed_step_for(ed_model *model, const char *gesture);
void ed_end_gesture(ed_model *model);
void ed_cancel_gesture(ed_model *model);
bool ed_gesture_goes_on(const ed_model *model, const char *gesture);

/* The draft that a document had before the step, which may be null. */
json_t *ed_draft_before(const ed_step *step, const ed_document *document);

/* Gives a document a draft, as part of the step. */
void ed_step_edit(ed_step *step, ed_document *document, json_t *draft);

/* `direction` is ED_UNDO or ED_REDO. */
void ed_travel(ed_model *model, ed_action_type direction);
void ed_forget_history(ed_model *model);

/* A tree with the step's edit of that document taken back, or made again. Null if it has none, or that clashes. */
json_t *ed_step_reversed(const ed_step *step, const char *id, json_t *tree);

/* Takes back the step's edits of drafts, or makes them again. Says so and returns false if some cannot be. */
bool ed_reverse_edits(ed_model *model, const ed_step *step);

/* cue_points.c: moves the markers and trims of unsaved sounds with the audio that an import has replaced. */
void ed_follow_new_takes(ed_model *model, ed_step *step, const GPtrArray *imported);

/* reshaping.c: takes a step that is in neither queue, carries it out in the folder, and puts it where it then belongs.
 * `direction` is ED_NOTHING for a new one. */
void ed_reshape(ed_model *model, ed_step *step, ed_action_type direction);

#endif
