/* Making the references in a document follow what has been renamed. Nothing here reads or writes a file. */
#ifndef AUTHORING_REFERENCES_H
#define AUTHORING_REFERENCES_H

#include "authoring/document.h"

typedef enum authoring_name_kind {
    AUTHORING_RESOURCE,
    AUTHORING_BUS,
    AUTHORING_GROUP,
    AUTHORING_PARAMETER,
    AUTHORING_NAME_KINDS
} authoring_name_kind;

/* A document that leaves its bus or group out has one all the same, which depends on the profile. */
typedef struct authoring_renames {
    json_t *names[AUTHORING_NAME_KINDS]; /* objects: the new name under the old one */
    json_t *labels;                      /* such an object for each parameter */
    json_t *stingers;                    /* for a bus, the caller's to fill with authoring_note_stingers */
    json_t *old_profile;
    json_t *new_profile;
} authoring_renames;

/* "resource", "bus", "group" or "parameter". */
const char *authoring_name_noun(authoring_name_kind kind);

/* The names of a profile's buses, groups or parameters, in its order. */
GPtrArray *authoring_declared_names(const json_t *profile, authoring_name_kind kind);

/* None so far, under a profile that stays. */
authoring_renames *authoring_renames_new(const json_t *profile);

/* One bus, group or parameter of a profile. */
authoring_renames *authoring_renames_of_one(const json_t *profile, authoring_name_kind kind, const char *old_name,
                                            const char *new_name);

/* Gives a parameter another list of labels. One that takes the place of another is that one, renamed. */
authoring_renames *authoring_renames_of_labels(const json_t *profile, const char *parameter, json_t *labels);

/* Adds the IDs of a cue's stingers' sounds to an object, as its keys. Any other definition, or null, has none. */
void authoring_note_stingers(json_t *stingers, const json_t *definition);

/* A stinger that names no bus plays through its cue's, and must not be given one when the default bus changes. So
 * this takes the bus of `wanted` from `untouched`: the same definition with the new profile's defaults. */
void authoring_spare_stinger(const json_t *stingers, const json_t *definition, json_t *wanted, const json_t *untouched);

/* A new tree, or null if the definition would stay as it is. */
json_t *authoring_follow_renames(const authoring_renames *renames, const char *kind, const json_t *definition);

void authoring_renames_free(authoring_renames *renames);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(authoring_renames, authoring_renames_free)

#endif
