/* What the preview can be asked to do. */
#ifndef EDITOR_PREVIEW_COMMAND_H
#define EDITOR_PREVIEW_COMMAND_H

#include "authoring/overlay.h"
#include "segue/sound.h"

enum { ED_NAME_BYTES = 129, ED_MOST_SECTIONS = 64, ED_MOST_LAYERS = 16 };

typedef enum ed_subject_kind { ED_SUBJECT_SOUND, ED_SUBJECT_MUSIC, ED_SUBJECT_TRACKS } ed_subject_kind;

/* One revision of what is to be heard. Its trees never change. */
typedef struct ed_subject {
    ed_subject_kind kind;
    uint64_t revision;      /* from 1 */
    char id[ED_NAME_BYTES]; /* empty: only the mix, for the sandbox */
    json_t *definition;
    json_t *profile;
    json_t *drafts; /* an object: the tree to read in place of each path */
    json_t *entry;  /* for the catalog, if it has none of that ID */
} ed_subject;

/* The part that a game would play. */
typedef struct ed_controls {
    segue_vec3 position, forward, velocity;
    char state[ED_NAME_BYTES]; /* empty: the cue's initial one */
    float intensity;
    uint16_t muted[ED_MOST_SECTIONS]; /* a bit for each layer */
    char layout[ED_NAME_BYTES];       /* empty: the table's default */
    uint32_t track;
} ed_controls;

/* How a cue is led up to a transition: it starts in this state, and is asked for that of the controls at this frame. */
typedef struct ed_lead_in {
    char state[ED_NAME_BYTES]; /* empty: there is none */
    uint64_t until;
} ed_lead_in;

typedef enum ed_command_type {
    ED_COMMAND_PREPARE, /* subject */
    ED_COMMAND_PLAY,    /* controls, frame, lead_in; waits for what is being prepared */
    ED_COMMAND_STOP,
    ED_COMMAND_RELEASE,
    ED_COMMAND_SCENE, /* scene: see scene.h */
    ED_COMMAND_RESET_LOUDNESS,
    ED_COMMAND_ADJUST,  /* controls */
    ED_COMMAND_STINGER, /* text */
    ED_COMMAND_MOUNT,   /* text: a folder, disc image or cue sheet */
    ED_COMMAND_RECONNECT
} ed_command_type;

typedef struct ed_command {
    ed_command_type type;
    ed_subject subject;
    ed_controls controls;
    uint64_t frame;
    ed_lead_in lead_in;
    json_t *scene;
    const char *text;
} ed_command;

/* Makes `subject` share the trees of `other`, or with null hold nothing. */
void ed_subject_hold(ed_subject *subject, const ed_subject *other);

/* Lays `drafts` over the folder, with the definitions that follow their renames. Returns all that it laid, which is the
 * `earlier` of the next call; that may be null. Blocks. */
json_t *ed_lay_drafts(authoring_overlay *overlay, json_t *earlier, json_t *drafts);

/* A text that changes with the file; null where there is none. Blocks. */
json_t *ed_file_stamp(const char *path);

#endif
