/* Queues of lines, for dialogue that must never overlap.
 *
 * A queue is named by the game, such as "story" or "radio", and exists while it has a line. Each plays one line at a
 * time, in order. A line is an ordinary play that is made when its turn comes, so it has the language of that moment.
 * Its SEGUE_EVENT_PLAY, with the `tag` of its options, gives its voice or says why it was dropped. */
#ifndef SEGUE_LINES_H
#define SEGUE_LINES_H

#include "segue/base.h"
#include "segue/sound.h"

/* Plays a sound at once if the queue is idle, and else in the first update after the lines before it have ended. It
 * waits out a pause or a lack of voices, where a play would be refused. It is dropped as SEGUE_STALE with its owner,
 * or with its world unless it is a UI sound. A loop, a feed and a `start_frame` are refused. A name has at most 63
 * bytes, and up to 32 queues hold up to 256 lines. Control thread; never blocks. */
SEGUE_API segue_status segue_queue_line(segue_engine *engine, const char *queue, const char *id,
                                        const segue_play_options *options);

/* Stops the line that a queue is playing, if any. The next follows when that has faded out.
 * Control thread; never blocks. */
SEGUE_API segue_status segue_skip_line(segue_engine *engine, const char *queue, double fade);

/* Drops the lines that wait in a queue, as SEGUE_CANCELLED, and lets the one that is playing finish.
 * segue_stop_all_voices does so for every queue. Control thread; never blocks. */
SEGUE_API segue_status segue_clear_line_queue(segue_engine *engine, const char *queue);

typedef struct segue_line_queue_info {
    size_t size;
    segue_voice voice; /* of the line that is playing; zero if none is */
    uint32_t waiting;
} segue_line_queue_info;

/* What a queue holds, which is nothing for a name that is not in use. Control thread; never blocks. */
SEGUE_API segue_status segue_get_line_queue_info(segue_engine *engine, const char *queue, segue_line_queue_info *info);

#endif
