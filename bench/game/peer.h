/* What the race asks of a peer. Voices are numbered, and the first is the music. */
#ifndef BENCH_GAME_PEER_H
#define BENCH_GAME_PEER_H

#include "script.h"

enum { MUSIC_VOICE, PEER_VOICES = 128, MUSIC_BUFFERS = 4 };

/* Clips are numbered too, and the first few are the music's buffers. */
typedef struct peer_clip {
    size_t number;
    clip_format format;
    int16_t *samples;
} peer_clip;

typedef struct peer_setting {
    const segue_vec3 *position; /* null for a voice with no place, filter or send */
    float gain;
    float rate;
    float lowpass_hz;
} peer_setting;

typedef struct peer {
    void *(*open)(const contestant *who, const scene *stage);
    void (*load)(void *mixer, const peer_clip *clip);

    /* Plays a clip after those that the voice has. */
    void (*queue)(void *mixer, size_t voice, const peer_clip *clip, bool loops, bool spatial);

    /* The clips that it has yet to finish. With none, the voice is free. */
    size_t (*count_queued)(void *mixer, size_t voice);

    void (*set)(void *mixer, size_t voice, const peer_setting *setting);

    /* Around each tick's calls. */
    void (*defer)(bool deferring);
} peer;

extern const peer openal_peer;
extern const peer faudio_peer;

#endif
