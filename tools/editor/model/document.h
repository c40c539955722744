/* One resource of the catalog, or the profile: what was read, the draft and its problems. */
#ifndef EDITOR_MODEL_DOCUMENT_H
#define EDITOR_MODEL_DOCUMENT_H

#include "model/jobs.h"
#include "model/peaks.h"
#include "model/tree.h"

/* No resource can have this ID. */
#define ED_PROFILE_ID "Profile"

typedef enum ed_kind { ED_SOURCE, ED_SOUND, ED_MUSIC, ED_TRACKS, ED_PROFILE, ED_KIND_COUNT } ed_kind;

typedef enum ed_condition { ED_UNREAD, ED_READ, ED_UNREADABLE, ED_UNKNOWN_VERSION } ed_condition;

/* How the file has moved away from a draft. */
typedef enum ed_conflict {
    ED_NO_CONFLICT,
    ED_FILE_CHANGED,
    ED_FILE_GONE,
    ED_FILE_NEWER /* now of an unknown version, so never to be overwritten */
} ed_conflict;

/* A segue_diagnostic that is kept: a reference-counted box. */
typedef struct ed_problem {
    bool is_error;
    char *code, *file, *field, *message, *suggestion;
    double seconds; /* of the audio file that it is about, where a cure needs that */
} ed_problem;

/* A tree that is kept for as long as what it was made from is the same. */
typedef struct ed_derived {
    json_t *tree, *draft, *profile;
} ed_derived;

typedef struct ed_document {
    char *id;
    char *path;
    ed_kind kind;
    bool listed; /* false for a draft whose entry has left the catalog */
    ed_condition condition;
    char *failure;       /* why it is unreadable */
    GPtrArray *problems; /* null when there are none */
    ed_job *reading;

    char *digest;       /* of the file that the draft started from */
    json_t *saved;      /* that file's tree; null when it is lost */
    json_t *draft;      /* the same pointer as `saved` while the document is clean */
    json_t *unedited;   /* what `saved` was, while that is lost */
    ed_derived whole;   /* what ed_model_whole last gave */
    ed_derived origin;  /* the same of the draft from which the latest edit or gesture began */
    ed_derived outline; /* of the profile: all that the others' defaults follow from */
    ed_conflict conflict;
    char *conflict_digest;
    bool recovered;  /* the draft outlived a crash */
    gint64 saved_at; /* when this editor last saved it, or 0 */

    segue_audio_info audio; /* of a source */
    ed_peaks *peaks;
    ed_job *analysis;
} ed_document;

/* As the catalog spells it. */
const char *ed_kind_name(ed_kind kind);
ed_kind ed_kind_named(const char *name);

bool ed_is_known_version(ed_kind kind, const json_t *tree);

ed_document *ed_document_new(const char *id, ed_kind kind, const char *path);
void ed_document_free(gpointer document);

bool ed_document_is_dirty(const ed_document *document);
bool ed_document_is_edited(const ed_document *document); /* dirty, and not only for the loss of its file */
bool ed_document_is_invalid(const ed_document *document);
bool ed_document_is_missing(const ed_document *document);
bool ed_document_is_cue(const ed_document *document);

/* Outside the history. `draft` may be null. */
void ed_document_set_draft(ed_document *document, json_t *draft);

/* Records that `tree` is what the file holds now. */
void ed_document_set_saved(ed_document *document, json_t *tree, const char *digest);

/* Takes `problems`, which may be null. */
void ed_document_set_problems(ed_document *document, GPtrArray *problems);

GPtrArray *ed_problems_new(void);
ed_problem *ed_problem_new(const segue_diagnostic *diagnostic);
void ed_problem_release(gpointer problem);

/* Equal for two that say the same of the same place, in whatever words. */
char *ed_problem_key(const ed_problem *problem);

/* The first error, or null. */
const ed_problem *ed_problems_error(const GPtrArray *problems);

/* Frees the text in `*slot`, and puts a copy of `text` there. */
void ed_set_text(char **slot, const char *text);

#endif
