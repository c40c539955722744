/* IDs made from people's names for things. Each result is freed with g_free. */
#ifndef AUTHORING_NAMES_H
#define AUTHORING_NAMES_H

#include "authoring/catalog.h"

bool authoring_is_id(const char *text);

/* One segment of an ID, never empty, from text in any script: "Tür Slam 01" gives "tur-slam-01". */
char *authoring_slug(const char *text);

/* ("audio", "Wood/step 1.wav") gives "audio/wood/step-1". */
char *authoring_id_from_file(const char *prefix, const char *relative_path);

/* ("sound", "audio/wood/step-1") gives "sound/wood/step-1". */
char *authoring_id_from_source(const char *prefix, const char *source_id);

/* What variations have in common: "audio/step-12" and "audio/step3" give "audio/step". */
char *authoring_without_number(const char *id);

/* `id` if the catalog lacks it, or else the first of `id`-2, `id`-3... that it lacks. */
char *authoring_unused_id(const authoring_catalog *catalog, const char *id);

#endif
