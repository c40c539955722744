/* The editor's whole state. Views read it, and change it only through ed_model_act. It lives on the main loop's thread,
 * where it never waits for a file or another thread. */
#ifndef EDITOR_MODEL_MODEL_H
#define EDITOR_MODEL_MODEL_H

#include "model/action.h"
#include "preview/preview.h"

/* What a change touched. */
enum {
    ED_CHANGED_SESSION = 1 << 0, /* the folder, the question, the work under way, the settings */
    ED_CHANGED_CATALOG = 1 << 1,
    ED_CHANGED_SELECTION = 1 << 2, /* also the shown section */
    ED_CHANGED_DRAFT = 1 << 3,
    ED_CHANGED_PROBLEMS = 1 << 4,
    ED_CHANGED_PEAKS = 1 << 5,
    ED_CHANGED_CONTROLS = 1 << 6,
    ED_CHANGED_STATUS = 1 << 7, /* many times a second while something plays */
    ED_CHANGED_GAME = 1 << 8,
    ED_CHANGED_PROGRESS = 1 << 9, /* of the task, or of an analysis */
    ED_CHANGED_ALL = (1 << 10) - 1
};

typedef struct ed_listener {
    void *user;
    void (*changed)(void *user, unsigned changes); /* at most once in a turn of the main loop */
    void (*told)(void *user, const char *message,
                 const char *failure); /* `failure` is the cause, or null if all went well */
    bool (*is_in_hand)(void *user);    /* whether the user is amid a drag, a menu or a field; may be null */
} ed_listener;

typedef enum ed_question {
    ED_NO_QUESTION,
    ED_ASK_UNSAVED, /* save, discard or cancel */
    ED_ASK_CREATE,  /* the folder has no catalog: make one? */
    ED_ASK_REPLACE, /* an import's IDs are taken */
    ED_ASK_SKIP,    /* some of an import's files cannot be played */
    ED_ASK_FORCE,   /* a reimport would break definitions */
    ED_ASK_STEMS    /* which of `stems` become layers of the list in the detail, or takes of the layer: ED_PUT them, and
                       answer */
} ed_question;

/* An action that waits for an answer, then for a save, then for the preview to be quiet. */
typedef struct ed_intent {
    ed_action_type type;
    char *text;
    bool cleared; /* no unsaved work stands in its way any more */
} ed_intent;

typedef struct ed_audition {
    ed_preview *preview;
    unsigned closing; /* previews that are not quiet yet */
    ed_status *status;
    char *id;          /* the current document, or while that is the profile, the one before */
    uint64_t revision; /* of its drafts */
    uint64_t first_revision;
    bool outdated;
    bool running;
    uint32_t plays;
    double cursor;     /* the source frame that a play starts from */
    double last_heard; /* and the one that a new revision takes over at */
    ed_controls controls;
    ed_lead_in lead_in; /* of the latest transition that was auditioned */
    size_t approaching; /* the section of one that waits for its stems to be read, from 1 */
    bool has_new_rule;  /* the shown one has been changed while the cue played, so it is to be heard again */
    bool has_moved_on;  /* the cue, to a section that is yet to be shown */
    bool intensity_set; /* by the user; until then it is the cue's initial one */
    ed_place place;
    double angle, speed; /* away from the listener, in degrees, and toward it */
    guint hurry;         /* the callback that sends an edit to what is sounding */
    uint16_t muted[ED_MOST_SECTIONS], soloed[ED_MOST_SECTIONS];
    guint layering; /* a hash of how many layers each section had, whose places those two go by */
} ed_audition;

/* See desk.h. Each tree is null until it is needed. */
typedef struct ed_desk {
    json_t *scene; /* as the preview has it; never changed, only replaced */
    json_t *values, *muted, *soloed, *sandbox;
    size_t bus, item;
    uint8_t takes[ED_MOST_SECTIONS][ED_MOST_LAYERS]; /* that are shown */
    size_t from, to;                                 /* the transition, as in transitions.h */
    char *snapshot;                                  /* that the mixer shows, and that is heard; or null */
} ed_desk;

typedef struct ed_game {
    GSubprocess *process; /* null unless it runs */
    GCancellable *cancel;
    GString *output; /* its end, which need not be UTF-8 */
    guint calls;     /* for the output to be shown: each start, and each end with a failure */
} ed_game;

/* A source that could be a layer of a section. */
typedef struct ed_stem {
    char id[256];
    double seconds;
    bool is_beside; /* in the folder of the section's stems, and not yet in the cue */
} ed_stem;

/* The project's one history. Its steps are history.h's. */
typedef struct ed_history {
    GQueue undo, redo;
    struct ed_step *open; /* the latest, while edits may still join it */
    unsigned depth;       /* of actions that send others, which share their step */
    unsigned act;         /* tells one action from the next */
    GQueue waiting;       /* actions that must follow the work under way */
} ed_history;

struct ed_model {
    ed_listener listener;
    const segue_output *output;
    ed_jobs *jobs;
    GKeyFile *settings;
    unsigned changes;
    guint announcement, rest_timer, watch_timer, progress_timer;
    bool ended; /* after ED_QUIT, once every thread is done: the model may be freed */

    ed_question question;
    char *question_detail;
    ed_intent intent;
    authoring_encoding encoding; /* of the package that was last asked for */
    struct ed_import_request *refused_import, *brought;
    GArray *stems; /* of ed_stem, for ED_ASK_STEMS */

    char *folder;         /* null until one is open */
    GPtrArray *documents; /* the profile, then the catalog in the order of ed_compare_ids */
    GHashTable *by_id;
    ed_document *profile;
    GPtrArray *chosen;    /* the IDs and folders that were selected */
    GPtrArray *selection; /* the IDs that those stand for */
    GHashTable *mixed;    /* the fields in which the documents that are edited together differ */
    ed_document *current;
    size_t section;       /* the shown section of a cue, or layout of a track table */
    GPtrArray *problems;  /* of the current document and all that it needs */
    GPtrArray *overall;   /* those that only a look at the whole project finds */
    GPtrArray *decoded;   /* and those that only decoding all of its audio does */
    GPtrArray *analysed;  /* the IDs of the sources that hold peaks, oldest first */
    GHashTable *monitors; /* by folder */
    GHashTable *touched;  /* the paths that they have named */
    ed_history history;
    struct ed_journal *journal;
    json_t *origins;     /* by ID: the "path" that a source was imported from, and its "stamp" then */
    json_t *new_exports; /* has the IDs of those whose stamp has changed */
    guint export_timer;
    bool save_again, survey_due;

    ed_job *listing, *saving, *check, *survey, *decoding, *task, *spread, *comparison, *export_search;
    bool reshaping;        /* the task renames, removes or puts back */
    const char *task_name; /* "Importing" */

    ed_audition audition;
    ed_desk desk;
    ed_game game;
    struct ed_live *live;
};

/* The preview plays on `output`. */
ed_model *ed_model_new(const segue_output *output, ed_listener listener);
void ed_model_free(ed_model *model);

void ed_model_act(ed_model *model, const ed_action *action);

/* ED_ACT(model, ED_SEEK, .amount = 480) */
#define ED_ACT(model, ...) ed_model_act(model, &(ed_action){.type = __VA_ARGS__})

/* Null where there is none. */
ed_document *ed_model_find(const ed_model *model, const char *id);
ed_document *ed_model_find_path(const ed_model *model, const char *path);

/* A document's draft with the defaults of the fields that it leaves out, borrowed until the next edit. This is what is
 * shown and played. Null for a null document, or one with no draft. */
json_t *ed_model_whole(const ed_model *model, ed_document *document);

guint ed_model_count_dirty(const ed_model *model);
guint ed_model_count_selected(const ed_model *model, ed_kind kind);

/* The documents that IDs and folders stand for, each once. */
GPtrArray *ed_documents_named(const ed_model *model, const char *const *names);

/* Whether a field of the current document is a name that others follow, and so is best set once it is typed whole. */
bool ed_model_is_followed(const ed_model *model, const char *field);

/* Whether it is the path of one of a cue's layers. */
bool ed_is_layer(const char *field);

/* How many documents an edit of the selection changes: those of the current one's kind. */
guint ed_model_count_together(const ed_model *model);

/* What ED_UNDO or ED_REDO would take back or do again, as "the edit of sound/door"; null for nothing. */
const char *ed_model_next_step(const ed_model *model, ed_action_type direction);

/* The file that a source was imported from, or null. */
const char *ed_model_origin(const ed_model *model, const char *id);

/* Natural order, folder by folder: "step-2" precedes "step-10", folders precede resources, and audio comes last. */
int ed_compare_ids(const char *first, const char *second);

/* Whether nothing is under way or about to start in the background. */
bool ed_model_is_idle(const ed_model *model);

/* The documents of the kinds in the mask `kinds` whose ID holds every word of `search`, in any letter case. */
GPtrArray *ed_model_search(const ed_model *model, unsigned kinds, const char *search);

/* An ID that is free: `wanted` or a numbered one, and one for a definition made from the selection. */
char *ed_model_unused_id(const ed_model *model, const char *wanted);
char *ed_model_suggest_id(const ed_model *model, ed_kind kind);

/* Each of the project's problems once: errors first, and of either kind the current document's. */
GPtrArray *ed_model_all_problems(const ed_model *model);

/* Where it is within its document, by name, and what it is. */
char *ed_model_describe_place(const ed_model *model, const ed_problem *problem);
char *ed_model_describe_problem(const ed_model *model, const ed_problem *problem);
/* What ED_CURE would do, as a button's label; null when no cure is known. */
char *ed_model_describe_cure(const ed_model *model, const ed_problem *problem);

/* The user's own settings. Each is null until there is one. */
char *ed_model_game_command(const ed_model *model);
GStrv ed_model_recent_folders(const ed_model *model);

#endif
