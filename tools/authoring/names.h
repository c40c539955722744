/* IDs made from people's names for things. Each result is freed with g_free. */
#ifndef AUTHORING_NAMES_H
#define AUTHORING_NAMES_H

#include "authoring/catalog.h"

bool authoring_is_id(const char *text);

/* The same, failing with AUTHORING_ERROR_REQUEST. */
bool authoring_check_id(const char *text, GError **error);

/* What follows the dot of a file's name: "WAV". Empty, and not null, where there is nothing. Not to be freed. */
const char *authoring_ending(const char *path);

/* The name of a folder, or of the one that a file is in. */
char *authoring_folder_name(const char *path);

/* One segment of an ID, never empty, from text in any script: "Tür Slam 01" gives "tur-slam-01". */
char *authoring_slug(const char *text);

/* ("audio", "Wood/step 1.wav") gives "audio/wood/step-1". */
char *authoring_id_from_file(const char *prefix, const char *relative_path);

/* ("audio", "Ice Cave/2/") gives "audio/ice-cave/2". `folders` may be null. */
char *authoring_id_under(const char *prefix, const char *folders);

/* ("audio/grow", "ogg") gives "audio/grow--ogg", which no name does. */
char *authoring_tagged_id(const char *id, const char *tag);

/* ("sound", "audio/wood/step-1") gives "sound/wood/step-1". */
char *authoring_id_from_source(const char *prefix, const char *source_id);

/* What variations have in common: "audio/step-12" and "audio/step3" give "audio/step". */
char *authoring_without_number(const char *id);

#endif
