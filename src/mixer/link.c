#include "mixer/link.h"

/* A round of the music sends at most a mute for each section, a stop and new numbers for each track, and a few more. */
enum { MUSIC_ROUND = 256, NOTIFICATIONS_A_TRACK = 8, FRESH = 4 };

bool sg_link_init(sg_link *link, sg_heap *heap, const sg_profile *profile) {
    uint32_t voices = profile->limits.voices;
    uint32_t stops = voices + 2 + SG_MAX_DUCKS; /* the renderer may be taking one as another is sent */
    uint32_t guaranteed =
        3 * voices + SG_MAX_DUCKS + NOTIFICATIONS_A_TRACK * sg_track_capacity(profile) + profile->limits.streams;
    link->command_limit = 4 * voices + 2048;
    link->trace_limit = voices + 1024;
    link->write_snapshot = 1;
    atomic_init(&link->spare_snapshot, 2);
    link->voices = SG_NEW(heap, sg_voice_status, voices);
    return link->voices &&
           sg_queue_init(&link->commands, heap, link->command_limit + 2 * MUSIC_ROUND + stops, sizeof(sg_command)) &&
           sg_queue_init(&link->notifications, heap, link->trace_limit + guaranteed, sizeof(sg_notification));
}

void sg_link_free(sg_link *link, sg_heap *heap) {
    sg_free(heap, link->commands.items);
    sg_free(heap, link->notifications.items);
    for (uint32_t bus = 0; bus < SG_MAX_BUSES; bus++) {
        sg_free(heap, atomic_load(&link->hooks.histories[bus]));
    }
    sg_free(heap, link->voices);
}

void sg_link_reclaim(sg_link *link) {
    uint32_t taken = sg_queue_taken(&link->commands);
    if (link->on_applied && link->reclaimed != taken) {
        link->on_applied(link->applied_user, &link->commands, link->reclaimed, taken);
    }
    link->reclaimed = taken;
}

bool sg_link_has_room_for_music(sg_link *link) {
    sg_link_reclaim(link);
    return link->commands.staged - link->reclaimed <= link->command_limit + MUSIC_ROUND;
}

/* Past its limit the queue has room for one stop of each voice, yet a game may send any number, and the shortest
 * counts. So such a stop keeps its fade outside the queue, where later ones shorten it until the renderer takes it. */
void sg_link_send_stop(sg_link *link, uint32_t slot, uint32_t fade) {
    if (sg_link_has_room(link, 1)) {
        sg_link_send(link, SG_STOP, slot)->frames = fade;
        return;
    }
    atomic_uint *shared = &link->voices[slot].stop_fade;
    unsigned waiting = atomic_load(shared);
    while (!atomic_compare_exchange_weak(shared, &waiting, SG_MIN(waiting, fade))) {
    }
    if (waiting == SG_NONE) {
        sg_link_send(link, SG_STOP, slot)->frames = SG_NONE;
    }
}

/* The commands before it are handed back first, since from here on the voice's next stop needs room again. */
uint32_t sg_link_take_stop_fade(sg_link *link, uint32_t slot, uint32_t count) {
    sg_queue_take_until(&link->commands, count);
    return atomic_exchange(&link->voices[slot].stop_fade, SG_NONE);
}

bool sg_link_receive(sg_link *link, sg_notification *notification) {
    uint32_t taken = sg_queue_taken(&link->notifications);
    if (taken == sg_queue_published(&link->notifications)) {
        return false;
    }
    /* The notification may release what an applied command points to, so `on_applied` comes first. */
    sg_link_reclaim(link);
    *notification = *(const sg_notification *)sg_queue_item(&link->notifications, taken);
    sg_queue_take_until(&link->notifications, taken + 1);
    return true;
}

/* Three snapshots: one for each thread, and a spare that they swap with, marked FRESH while it is unread. */
const sg_snapshot *sg_link_snapshot(sg_link *link) {
    if (atomic_load(&link->spare_snapshot) & FRESH) {
        link->read_snapshot = atomic_exchange(&link->spare_snapshot, link->read_snapshot) % FRESH;
    }
    return &link->snapshots[link->read_snapshot];
}

bool sg_link_notify(sg_link *link, const sg_notification *notification) {
    if (sg_may_be_dropped(notification->type) &&
        link->notifications.staged - sg_queue_taken(&link->notifications) >= link->trace_limit) {
        return false;
    }
    *(sg_notification *)sg_queue_stage(&link->notifications) = *notification;
    return true;
}

void sg_link_publish(sg_link *link, const sg_snapshot *snapshot) {
    link->snapshots[link->write_snapshot] = *snapshot;
    link->write_snapshot = atomic_exchange(&link->spare_snapshot, link->write_snapshot | FRESH) % FRESH;
    sg_queue_publish(&link->notifications);
}
