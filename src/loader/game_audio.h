/* A copy of audio that the game has in its own memory, on its way to becoming a clip. It looks like a folder with one
 * file, and PCM is given a WAV header, so it is checked and decoded as any other source is. */
#ifndef SG_LOADER_GAME_AUDIO_H
#define SG_LOADER_GAME_AUDIO_H

#include "loader/resource.h"
#include "segue/clip.h"

typedef struct sg_game_audio {
    segue_files files;
    sg_resource *like; /* the sound whose settings it takes, or null for the defaults */
    sg_loop_def loop;
    size_t length;
    size_t position;
    uint8_t bytes[];
} sg_game_audio;

/* One block, for sg_free. Null when there is no memory. */
sg_game_audio *sg_game_audio_copy(sg_heap *heap, const segue_clip *clip, sg_resource *like);

/* Of one sample; 0 for a file. */
uint32_t sg_clip_format_bytes(segue_clip_format format);

#endif
