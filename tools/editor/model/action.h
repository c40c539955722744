/* All that a user can ask of the model. An action is only borrowed: the model copies what it keeps. */
#ifndef EDITOR_MODEL_ACTION_H
#define EDITOR_MODEL_ACTION_H

#include "authoring/defaults.h"
#include "authoring/package.h"
#include "authoring/settings.h"
#include "model/document.h"

/* Each with the member of ed_action that it reads. */
typedef enum ed_action_type {
    ED_NOTHING,
    ED_OPEN_FOLDER,   /* text */
    ED_CREATE_FOLDER, /* text */
    ED_QUIT,
    ED_ANSWER,     /* answer */
    ED_SAVE,       /* every draft */
    ED_OVERWRITE,  /* settles the current document's conflict for the draft */
    ED_DROP_DRAFT, /* and this, for its file */
    ED_REVERT,     /* drops the drafts of the whole selection */
    ED_SET_GAME,   /* text: the command */
    ED_RUN_GAME,
    ED_STOP_GAME,
    ED_LINK,           /* text: the place of a game that is listed */
    ED_LINK_ELSEWHERE, /* list: a place, and the token */
    ED_UNLINK,         /* also stops a replay */
    ED_SHOW_MOMENT,    /* amount: a time of the game's, or infinity for the latest */
    ED_WATCH_LOUDNESS, /* index: 1 while the game is to measure it */
    ED_CATCH,          /* from the moment that is shown */
    ED_REPLAY,         /* text: a catch's path, or null for the latest */

    ED_SELECT,       /* list: IDs, and folders of them, which end in "/"; the first ID becomes the current document */
    ED_SHOW_SECTION, /* index */
    ED_SET,          /* set */
    ED_APPEND,       /* text: the list that gains an item */
    ED_PUT,          /* put */
    ED_MOVE_CURVE,   /* curve */
    ED_MOVE_LOOP,    /* loop */
    ED_END_GESTURE,
    ED_CANCEL_GESTURE, /* takes back the one that goes on */
    ED_CURE,           /* problem */
    ED_READ_AHEAD,     /* text: the ID of a document of which something is shown that depends on what it holds */
    ED_UNDO,
    ED_REDO,

    ED_IMPORT,            /* list: files and folders */
    ED_REIMPORT,          /* list: new files for the selected sources */
    ED_REIMPORT_CHANGED,  /* every source that has a new export */
    ED_REIMPORT_SELECTED, /* from where they came */
    ED_LOCATE,            /* text: the missing file of `id`, or of the current document */
    ED_BRING,             /* bring */
    ED_IMPORT_DIALOGUE,   /* dialogue */
    ED_NEW,               /* definition, from the selection */
    ED_DUPLICATE,         /* text: the copy's ID */
    ED_RENAME,            /* text: the new name of the one resource or folder that is chosen */
    ED_MOVE,              /* move */
    ED_REMOVE,            /* the selection */
    ED_PACKAGE,           /* package */
    ED_CANCEL,            /* the import or packaging under way */

    ED_PLAY,
    ED_STOP,
    ED_PLAY_SEAM,
    ED_SEEK,          /* amount: a source frame */
    ED_PLACE,         /* place */
    ED_SET_STATE,     /* text */
    ED_SET_INTENSITY, /* amount */
    ED_PLAY_STINGER,  /* text */
    ED_TOGGLE_MUTE,   /* index: a layer of the shown section */
    ED_TOGGLE_SOLO,   /* index */
    ED_PLAY_TRACK,    /* index: a number of the shown layout */
    ED_MOUNT,         /* text */
    ED_RECONNECT,
    ED_RELEASE,
    ED_PLAY_TRANSITION, /* pair: from and to, as in transitions.h */

    ED_SET_PARAMETER,   /* setting */
    ED_SHOW_BUS,        /* index */
    ED_SHOW_SNAPSHOT,   /* text; null for the mix itself */
    ED_TOGGLE_BUS_MUTE, /* text */
    ED_TOGGLE_BUS_SOLO, /* text */
    ED_RESET_LOUDNESS,

    ED_MIX,           /* setting: a number of a bus, by its path; see mixing.h. The next ones change the shown bus */
    ED_MOVE_BAND,     /* band */
    ED_ADD_EFFECT,    /* index: a preset */
    ED_SET_ROOM,      /* pair: an effect and a room */
    ED_MOVE_EFFECT,   /* pair: from and to */
    ED_REMOVE_EFFECT, /* index */
    ED_ADD_SEND,      /* text: a bus, or null for a new one with a reverb */
    ED_SEND_SELECTED, /* the same, from the selection */
    ED_REMOVE_SEND,   /* text */
    ED_ADD_BUS,       /* index: 1 for one with a reverb */
    ED_REMOVE_BUS,
    ED_REMOVE_SNAPSHOT,

    ED_ADD_TO_SANDBOX,      /* list: IDs, which begin to play */
    ED_REMOVE_FROM_SANDBOX, /* text */
    ED_TOGGLE_SANDBOX,      /* text: the ID to play or stop, or null for all */
    ED_DIRECT_SANDBOX,      /* id, and set: its "state", "intensity" or "distance" */

    ED_FOLLOW_RECIPE, /* recipe */
    ED_SHOW_ITEM,     /* index: a variation of the current sound, or a stinger of the current cue */
    ED_SHOW_TAKE,     /* pair: a layer of the shown section, and one of its takes */
    ED_MOVE_ITEM,     /* pair: from and to */
    ED_DRAG_MARK,     /* mark */
    ED_ADD_MARK,      /* mark */
    ED_REMOVE_MARK,   /* mark */

    ED_SHOW_RULE,   /* pair: from and to, as in transitions.h */
    ED_SET_RULE,    /* set: a field of the shown rule, or with no field its removal */
    ED_TOGGLE_NEXT, /* text: a section that may follow the shown one */
    ED_SET_PASSES,  /* index: of the shown section; 0 for no end */
    ED_TOGGLE_STATE /* whether a state leads to the shown section */
} ed_action_type;

/* ED_ACCEPT saves, replaces, forces or skips, as the question has it. ED_KEEP_BOTH answers ED_ASK_REPLACE, and
 * ED_RUN_UNSAVED answers ED_ASK_UNSAVED on the way to the game. */
typedef enum ed_answer { ED_DECLINE, ED_ACCEPT, ED_DISCARD, ED_KEEP_BOTH, ED_RUN_UNSAVED } ed_answer;

typedef struct ed_new_definition {
    ed_kind kind;
    bool cue;
    const char *id;        /* null: one for each selected source, named after it */
    authoring_grid grid;   /* of a cue, as is the next */
    const char *midi_path; /* may be null */
    authoring_settings settings;
} ed_new_definition;

typedef struct ed_place {
    double distance;
    double direction; /* degrees clockwise from straight ahead */
} ed_place;

typedef enum ed_recipe_kind {
    ED_RECIPE_CONE,
    ED_RECIPE_AIR,
    ED_RECIPE_OCCLUSION,
    ED_RECIPE_SNAPSHOT,
    ED_RECIPE_PARAMETER,
    ED_RECIPE_CHOICE,
    ED_RECIPE_ENGINE
} ed_recipe_kind;

typedef struct ed_recipe {
    ed_recipe_kind kind;
    const char *name;   /* of the parameter */
    const char *values; /* as typed: "grass, snow" or "800 to 8000" */
} ed_recipe;

typedef enum ed_mark_kind {
    ED_NO_MARK,
    ED_MARK_BEGIN, /* these three are of a sound's item */
    ED_MARK_END,
    ED_MARK_DELAY,
    ED_MARK_MARKER, /* of an item, or of the shown section, as are the next */
    ED_MARK_PICKUP,
    ED_MARK_TEMPO
} ed_mark_kind;

/* Something on the timeline that can be dragged, added or removed. */
typedef struct ed_mark {
    ed_mark_kind kind;
    size_t row, index; /* on the timeline, and in its list of markers or changes */
    double frame;      /* at the timeline's rate, from the start of its item's source; a delay is its length */
    const char *text;  /* of a new one: a marker's name or null, or a tempo and perhaps a meter */
} ed_mark;
/* An import with a purpose. */
typedef struct ed_bring {
    const char *const *paths; /* ends with null */
    const char *folder;       /* null, or one of IDs within "audio/" */
    /* Null, or called once, in place of selecting the new sources: with their IDs, or with null if none came. */
    void (*done)(void *user, const char *const *ids);
    void *user;
} ed_bring;

typedef struct ed_action {
    ed_action_type type;
    const char *id; /* the document that ED_SET, ED_APPEND or ED_PUT changes; null: the selection */
    union {
        const char *text;
        const char *const *list; /* ends with null */
        size_t index;
        double amount;
        ed_answer answer;
        const ed_problem *problem;
        ed_new_definition definition;
        ed_place place;
        ed_recipe recipe;
        ed_mark mark;
        struct {
            const char *name;
            double value;
        } setting;
        struct {
            size_t first, second;
        } pair;
        struct {
            size_t effect;
            double hz, gain_db;
        } band;
        struct {
            const char *field;
            json_t *value; /* null removes the field or item */
            bool gesture;  /* typed or dragged: one step to undo until ED_END_GESTURE */
        } set;
        struct {
            const char *path, *owner; /* and the path of what is to have it */
        } curve;
        struct {
            const char *field; /* one that holds an ID, a list that gains an item for each, a layer that gains takes, or
                                  "" for what it plays */
            const char *const *ids; /* ends with null */
        } put;
        struct {
            double begin, end; /* source frames; a cue's snap to bars */
        } loop;
        struct {
            const char *const *paths; /* ends with null */
            const char *language;
        } dialogue;
        struct {
            const char *out;
            authoring_encoding encoding;
        } package;
        struct {
            const char *const *names; /* as for ED_SELECT */
            const char *folder;       /* ends in "/" */
        } move;
        ed_bring bring;
    };
} ed_action;

#endif
