/* Motion, for Doppler and cones, and more listeners, for split screens. What is set stays until it is changed. */
#ifndef SEGUE_SPACE_H
#define SEGUE_SPACE_H

#include "segue/base.h"
#include "segue/sound.h"

enum { SEGUE_MAX_LISTENERS = 4 };

/* As segue_set_listener, which places the one with the index 0. The first call with another index adds that listener.
 * Each voice is heard by the nearest. Control thread; never blocks. */
SEGUE_API segue_status segue_set_listener_by_index(segue_engine *engine, uint32_t index, segue_vec3 position,
                                                   segue_vec3 forward, segue_vec3 up);

/* In units a second, for Doppler. It does not move the listener. Control thread; never blocks. */
SEGUE_API segue_status segue_set_listener_velocity(segue_engine *engine, uint32_t index, segue_vec3 velocity);

/* Takes away any listener but the first. Control thread; never blocks. */
SEGUE_API segue_status segue_remove_listener(segue_engine *engine, uint32_t index);

/* In units a second, for Doppler and the parameter `speed`. It does not move the voice. Control thread; never blocks.
 */
SEGUE_API segue_status segue_set_voice_velocity(segue_engine *engine, segue_voice voice, segue_vec3 velocity);

/* Where it faces, at any length, for the parameter `angle`. With no length it faces every way, as it does at first.
 * Control thread; never blocks. */
SEGUE_API segue_status segue_set_voice_forward(segue_engine *engine, segue_voice voice, segue_vec3 forward);

/* The velocity of an owner's later plays, and at the next update of its voices. The owner is remembered until
 * destroyed. Control thread; never blocks. */
SEGUE_API segue_status segue_set_owner_velocity(segue_engine *engine, uint64_t owner, segue_vec3 velocity);

/* The same for where it faces. Control thread; never blocks. */
SEGUE_API segue_status segue_set_owner_forward(segue_engine *engine, uint64_t owner, segue_vec3 forward);

#endif
