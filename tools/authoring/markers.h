/* The markers of a sound's items, as an audio file's cue points give them. A list of markers is a JSON array. */
#ifndef AUTHORING_MARKERS_H
#define AUTHORING_MARKERS_H

#include "authoring/document.h"

/* The markers of a file that has `frames` once its cue points are multiplied by `scale`, by rising frame. Null if it
 * has none. A null `folder` is as in authoring_files. What had to be altered is reported to `job`, which may be null.
 */
json_t *authoring_read_markers(const char *folder, const char *path, double scale, uint64_t frames,
                               const authoring_job *job);

/* An item of `variations` in its long form, which takes the short form's place. */
json_t *authoring_item_at(json_t *sound, size_t index);

/* The ID that an item plays, in either form. */
const char *authoring_item_source(const json_t *item);

/* What has become of a source's audio. */
typedef struct authoring_new_take {
    const char *id;
    const json_t *old_markers;
    const json_t *new_markers;
    double scale; /* its new sample rate over its old one */
} authoring_new_take;

/* Whether an item that plays it could have anything to follow. */
bool authoring_take_moves_frames(const authoring_new_take *take);

/* Moves, adds and removes the markers of the items that play it, as its cue points were moved, added and removed. What
 * the author has added, renamed or deleted stays so. Frames that the author gave keep their time. */
void authoring_follow_take(json_t *sound, const authoring_new_take *take);

#endif
