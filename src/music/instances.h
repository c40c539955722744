/* The stream instances of one deck, on the control thread: opened together, ready together, closed together. */
#ifndef SG_MUSIC_INSTANCES_H
#define SG_MUSIC_INSTANCES_H

#include "control/control.h"

/* All zero is closed. */
typedef struct sg_instances {
    sg_deck_rings deck;
    sg_stream *streams[SG_MAX_LAYERS];
    bool logged;
} sg_instances;

static inline bool sg_instances_are_open(const sg_instances *instances) {
    return instances->deck.count > 0;
}

/* An instance is idle. */
void sg_instances_add(sg_instances *instances, sg_control *control, const sg_stream_order *order);

/* Opens every layer of a cue's section at a ring cursor. That many instances are idle. */
void sg_instances_open_section(sg_instances *instances, sg_control *control, const sg_revision *cue, uint32_t section,
                               uint64_t cursor);

/* Moves them on to a later cursor, before the renderer has them. */
void sg_instances_aim(sg_instances *instances, uint64_t cursor);
uint64_t sg_instances_cursor(const sg_instances *instances);

/* SEGUE_OK once all are prefilled, SEGUE_NOT_READY before, or the first failure. It logs what the workers have found.
 */
segue_status sg_instances_poll(sg_instances *instances, const sg_log *log, segue_error *error);

void sg_instances_close(sg_instances *instances, sg_control *control);

#endif
