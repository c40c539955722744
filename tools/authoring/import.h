/* Import and reimport. All the files of one call arrive together or not at all, even if the process is killed. */
#ifndef AUTHORING_IMPORT_H
#define AUTHORING_IMPORT_H

#include "authoring/defaults.h"
#include "authoring/record.h"
#include "authoring/settings.h"

typedef enum authoring_import_as {
    AUTHORING_AS_SOURCE, /* no definition */
    AUTHORING_AS_SOUND,
    AUTHORING_AS_MUSIC,
    AUTHORING_AS_CUE,     /* one cue of all the files; the sub-folders of a folder are its sections */
    AUTHORING_AS_DIALOGUE /* each file is a line in one language: its sound is made, or gains an item */
} authoring_import_as;

typedef struct authoring_import_request {
    const char *const *paths; /* audio files and folders; ends with null */
    /* Null, or the ID of the one source, of the one sound that variations make, or of the cue. */
    const char *id;
    /* Null, or a source's ID for each of `paths`, which are then all files: to replace several sources at once. */
    const char *const *source_ids;
    const char *prefix; /* null, or what follows the first part of every ID: "cave" gives audio/cave/drip */
    bool folder_names;  /* without a prefix, each folder's own name is one, as it is for the stems of a cue */
    authoring_import_as as;
    authoring_settings settings; /* of the definitions, also of those that `replace` finds */
    bool skip_bad;               /* files that cannot be played are left out, with a warning each */
    bool variations;             /* step-1, step-2... make one sound, or one layer's takes */
    bool replace;                /* a source that exists gets the new audio; a definition that exists is kept */
    bool force;                  /* replace even where a definition would break */
    authoring_grid grid;         /* of a new cue, or of the sections that one gains */
    const char *section;         /* of the stems that are in no sub-folder; may be null */
    const char *language;        /* of dialogue: a label of the parameter `language` */
    authoring_record *record;    /* null, or where to note what would undo the import */
} authoring_import_request;

typedef enum authoring_outcome {
    AUTHORING_ADDED,
    AUTHORING_REPLACED,
    AUTHORING_EXTENDED,
    AUTHORING_CHANGED
} authoring_outcome;

typedef struct authoring_imported {
    authoring_outcome outcome;
    const char *kind;
    char *id;
    char *origin;  /* of a source: the absolute path of the file that it was made from */
    char *summary; /* for people: "48000 Hz stereo, 1.50 s", "plays once" */

    /* Of a source that was replaced: as in authoring_new_take, for the sounds that are in no file yet. */
    json_t *old_markers, *new_markers;
    double scale;
} authoring_imported;

/* Fails with AUTHORING_ERROR_REQUEST unless dialogue can be imported under that label. */
bool authoring_check_language(const char *language, GError **error);

/* Returns an array of authoring_imported, sources first, or null. */
GPtrArray *authoring_import(const char *folder, const authoring_import_request *request, const authoring_job *job,
                            GError **error);

#endif
