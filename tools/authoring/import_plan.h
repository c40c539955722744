/* Inside the library: the steps of an import, in their order. */
#ifndef AUTHORING_IMPORT_PLAN_H
#define AUTHORING_IMPORT_PLAN_H

#include "authoring/audio.h"
#include "authoring/change.h"
#include "authoring/import.h"
#include "authoring/new_cue.h"
#include "authoring/work.h"

/* The share of the progress at which the files are all copied and decoded. */
#define STAGED_AT 0.9

typedef struct import_file {
    char *path; /* as the caller would write it */
    char *absolute;
    char *relative;    /* under the folder that was named, or its name alone */
    char *folder_name; /* of that folder, or of the one that it is in */
    uint64_t bytes;
    char *plain_id; /* what its name gives */
    char *id;
    char *definition_id; /* null when no definition is asked for */
    char *section;       /* of a stem; may be null */
    char *staged;        /* its copy */
    authoring_audio audio;
    bool replaces;
    uint32_t old_rate; /* of the audio that it replaces, if that can be read; else 0 */
} import_file;

typedef struct import_draft {
    json_t *saved; /* null for a new sound */
    json_t *sound;
    bool gains_language;
} import_draft;

typedef struct import_plan {
    const char *folder;
    const authoring_import_request *request;
    const authoring_job *job;
    GPtrArray *files;       /* of import_file */
    GPtrArray *written;     /* the paths of definitions that were written by hand */
    GPtrArray *results;     /* of authoring_imported */
    GHashTable *drafts;     /* of import_draft, by ID */
    GPtrArray *midi_files;  /* of import_file: those that were found among a cue's stems */
    GHashTable *tempo_maps; /* of authoring_midi, by the name of a section */
    unsigned bad_files;
} import_plan;

/* Adds the files that the request names, each with its IDs. */
bool import_gather(import_plan *plan, const authoring_catalog *catalog, GError **error);
void import_free_file(void *memory);

/* Gives each file that has no `id` one that no other of them has. */
void import_name(const import_plan *plan, const authoring_catalog *catalog);

/* Reads the MIDI files of a cue's sections. Each section of a new cue needs one, unless there is a tempo. */
bool import_find_tempo_maps(import_plan *plan, bool is_new, GError **error);
const authoring_midi *import_tempo_map(const import_plan *plan, const import_file *file);

/* Brings the cue at `path` up to date with the stems, and says in `summary` what that changed. */
bool import_revise_sections(const import_plan *plan, json_t *cue, const char *path, const authoring_stems *stems,
                            GString *summary, GError **error);

bool import_cue_uses(const json_t *cue, const char *id);

/* Null if none of the stems is that section's. */
const authoring_source *import_first_stem(const authoring_stems *stems, const json_t *section);

/* Warns of a tempo or meter that was given, and that MIDI files have kept from all the sections from `first` on. */
void import_warn_if_overruled(const json_t *cue, size_t first, const authoring_stems *stems);

/* Add a line for people about one section, or about those from `first` on. */
void import_describe_section(const json_t *cue, const json_t *section, GString *summary);
void import_describe_sections(const json_t *cue, size_t first, GString *summary);

/* Reports and counts a file that cannot be imported. */
void import_reject(import_plan *plan, const char *code, const char *path, const char *cause);

/* Whether a file is meant as a definition. One that was found in a folder must lie in the content folder, since
 * libraries of audio have JSON files of their own. */
bool import_is_written(const import_plan *plan, const char *path, bool is_named);

/* Puts those that the catalog lacks into the change. */
bool import_enter_written(const import_plan *plan, authoring_change *change, GError **error);

/* Puts the definitions that were asked for into the change. */
bool import_define(const import_plan *plan, authoring_change *change, GError **error);

/* Drafts the lines of dialogue, and gives the change the `profile` that they need. */
bool import_dialogue(const import_plan *plan, authoring_change *change, json_t *profile, GError **error);

/* The draft of a sound, which is read if need be. With no `resource` it may be empty. */
import_draft *import_open_draft(const import_plan *plan, const char *id, const authoring_resource *resource,
                                GError **error);
void import_free_draft(void *memory);

/* Drafts the sounds that play `source` so that their markers and trims fit the file that is about to replace it,
 * and notes in `result` what they follow. */
void import_follow_take(const import_plan *plan, const import_file *file, const authoring_resource *source,
                        authoring_imported *result);

/* Puts the drafts that differ from their files into the change. */
bool import_put_drafts(const import_plan *plan, authoring_change *change, GError **error);

/* Adds a comma and a few words for each setting but the loop. */
void import_describe_settings(const authoring_settings *settings, GString *summary);

/* Checks what the change would make of the new definitions, and of those whose audio it replaces. */
bool import_check(const import_plan *plan, authoring_change *change, authoring_phase phase, GError **error);

/* Adds one of the results, and takes over `summary`. */
void import_record(const import_plan *plan, authoring_outcome outcome, const char *kind, const char *id, char *summary);

#endif
