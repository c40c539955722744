/* Keeps a voice and its ring together: the ring follows the voice, and the voice waits when the ring is short. */
#ifndef SG_MIXER_RING_VOICE_H
#define SG_MIXER_RING_VOICE_H

#include "mixer/voice.h"

/* For each voice with a ring, in each block, once it has been ranked. It settles the voice, and may end it. */
void sg_keep_up_with_ring(sg_voice *voice, sg_context *context);

#endif
