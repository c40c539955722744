/* A sound's source that stays in its file: what the loader knows of it, and a stream needs to play it. */
#ifndef SG_STREAM_STREAMED_H
#define SG_STREAM_STREAMED_H

#include "dsp/clip.h"
#include "source/cutter.h"

/* Immutable. It lasts as long as a revision that uses it is held. */
typedef struct sg_streamed {
    sg_clip_shape shape;      /* one channel for a stereo file means L/2 + R/2 */
    const segue_files *files; /* outlives the engine's voices */
    const char *path;
    const char *name;      /* the source's ID */
    segue_audio_info info; /* as the file was when it loaded */
    uint64_t file_bytes;
    const sg_cut_points *cut; /* what the shape is of */

    /* Each channel's first frames, as int16_t or float by the shape's depth, so that a voice starts on its frame while
     * its ring fills. They reach past neither the source's end nor its loop's. `load: streamed` keeps none. */
    const void *head[2];
    uint32_t head_frames;
} sg_streamed;

#endif
