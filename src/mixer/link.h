/* All that the control thread and the renderer share: two queues, a snapshot and some meters. */
#ifndef SG_MIXER_LINK_H
#define SG_MIXER_LINK_H

#include "base/queue.h"
#include "mixer/hooks.h"
#include "mixer/notifications.h"
#include "mixer/voice_status.h"
#include "segue/inspect.h"

/* The plays of music that can exist at once: one for each stream instance, within reason, and those that wait without
 * any. */
static inline uint32_t sg_track_capacity(const sg_profile *profile) {
    return SG_MIN(profile->limits.streams, 64) + 8;
}

typedef struct sg_meter {
    _Atomic float gain;
    _Atomic float route_gain;
    _Atomic float peak;
    _Atomic float rms;
    _Atomic float held_peak; /* the highest since the control thread took it */
} sg_meter;

/* For the commands in the queue from count `first` up to `end`. */
typedef void (*sg_applied_fn)(void *user, const sg_queue *commands, uint32_t first, uint32_t end);

typedef struct sg_link {
    sg_queue commands;
    sg_queue notifications;

    /* The control thread's. */
    uint32_t reclaimed;
    uint32_t command_limit;
    uint32_t read_snapshot;
    uint32_t motion_first; /* the latest commands that followed owners, which are known without a look at each */
    uint32_t motion_count;
    sg_applied_fn on_applied; /* may be null */
    void *applied_user;

    /* The renderer's. */
    uint32_t trace_limit;
    uint32_t write_snapshot;

    _Atomic uint64_t frames_delivered; /* to the host, which may leave part of a block for later */
    atomic_uint spare_snapshot;
    sg_snapshot snapshots[3];
    sg_meter meters[SG_MAX_BUSES];
    sg_hooks hooks;

    /* The newest profile's graph waits here, and not in the queue, where it might find no room. The renderer takes it
     * before any command that was sent after it. */
    _Atomic(struct sg_graph *) next_graph;
    atomic_uint settled_graph; /* the serial of the latest that the renderer has wholly changed over to */
    sg_voice_status *voices;
} sg_link;

bool sg_link_init(sg_link *link, sg_heap *heap, const sg_profile *profile);
void sg_link_free(sg_link *link, sg_heap *heap);

/* Control: takes back the commands that the renderer has applied, showing them to `on_applied`. */
void sg_link_reclaim(sg_link *link);

/* Control: whether `count` more commands fit. A voice's stop and a duck's end need no room: they have their own. */
static inline bool sg_link_has_room(sg_link *link, uint32_t count) {
    if (link->commands.staged - link->reclaimed + count > link->command_limit) {
        sg_link_reclaim(link);
    }
    return link->commands.staged - link->reclaimed + count <= link->command_limit;
}

/* Control: whether all that one round of the music can send fits, however many sounds crowd the queue. */
bool sg_link_has_room_for_music(sg_link *link);

/* Control: a command to fill in, which the renderer sees together with all others up to the next flush. */
static inline sg_command *sg_link_send(sg_link *link, sg_command_type type, uint32_t target) {
    sg_command *command = sg_queue_stage(&link->commands);
    command->type = type;
    command->target = target;
    return command;
}

/* Control: sends a voice's stop, however full the queue is. */
void sg_link_send_stop(sg_link *link, uint32_t slot, uint32_t fade);

static inline void sg_link_flush(sg_link *link) {
    sg_queue_publish(&link->commands);
}

/* Control: takes the oldest notification, if there is one. */
bool sg_link_receive(sg_link *link, sg_notification *notification);

/* Control: the latest snapshot, valid until the next call. */
const sg_snapshot *sg_link_snapshot(sg_link *link);

/* Renderer: the fade of a stop that was sent with SG_NONE for one, and is at `count` in the queue. */
uint32_t sg_link_take_stop_fade(sg_link *link, uint32_t slot, uint32_t count);

/* Renderer: false if the notification had to be dropped. It is seen once the next snapshot is. */
bool sg_link_notify(sg_link *link, const sg_notification *notification);
void sg_link_publish(sg_link *link, const sg_snapshot *snapshot);

#endif
