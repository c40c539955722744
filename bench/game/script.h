/* A kart race, as the camera behind the player's kart sees it. All of it follows from the tick. */
#ifndef BENCH_GAME_SCRIPT_H
#define BENCH_GAME_SCRIPT_H

#include "../contestant.h"

/* The karts, the places beside the track, and last what is heard over the music. */
enum { KARTS = 20, SIGHTS = 4, ANNOUNCER = KARTS + SIGHTS, RACE_EMITTERS };

/* A sound is the duller the further it is. An engine's pitch rises by an octave with its `rpm`. */
enum { NEAR_HZ = 16000, FAR_HZ = 2000, LOWEST_SEMITONES = -5, HIGHEST_SEMITONES = 7 };

#define RACE_MUSIC "music/kart_grand_prix.ogg"
#define RACE_MUSIC_GAIN 0.4F

typedef enum race_role { ENGINE, AMBIENCE, EFFECT, ANNOUNCEMENT } race_role;

typedef struct race_sound {
    const char *path;
    race_role role;
} race_sound;

extern const race_sound RACE_SOUNDS[];
extern const size_t RACE_SOUND_COUNT;

static inline bool race_loops(race_role role) {
    return role == ENGINE || role == AMBIENCE;
}

typedef struct race_emitter {
    segue_vec3 position;
    segue_vec3 velocity;
    float rpm; /* 0 to 1 */
} race_emitter;

typedef struct race_play {
    size_t sound; /* in RACE_SOUNDS */
    size_t emitter;
    float gain;
    float rate;
} race_play;

typedef struct race_tick {
    uint64_t number;
    race_emitter emitters[RACE_EMITTERS];
    race_play plays[2 * RACE_EMITTERS];
    size_t play_count;
} race_tick;

void race_script(uint64_t number, race_tick *tick);

/* A mixer that holds all of the game's sounds, and follows the script. */
typedef struct racer {
    /* The music is playing when it returns. Unless it is `paced`, it is rendered faster than threads could feed it. */
    void *(*open)(const contestant *who, bool paced);
    void (*update)(void *self, const race_tick *tick);
    void (*render)(void *self, float *samples); /* the contestant's `call_frames` */
    void (*close)(void *self);
} racer;

extern const racer segue_racer;
extern const racer peer_racer;

#endif
