/* The catalog as a sorted table of IDs. */
#ifndef SG_CONTENT_CATALOG_H
#define SG_CONTENT_CATALOG_H

#include "content/document.h"

/* Drops the entries whose ID is unread, and sorts the others. */
void sg_catalog_sort(sg_catalog *catalog);

/* sg_catalog_nearest, for a pass that has met `errors` so far. Once searching the whole catalog for each would no
 * longer be quick, only the IDs that sort next to `id` are tried, so that a pass takes linear time. */
const char *sg_catalog_suggest(const sg_catalog *catalog, sg_kind kind, const char *id, uint32_t errors);

#endif
