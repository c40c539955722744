#include "script.h"

#include "base/numbers.h"

#include <math.h>

enum { FIRST_AMBIENCE = 2, FANFARE = FIRST_AMBIENCE + SIGHTS, FIRST_EFFECT };
enum { TICKS_BETWEEN_EFFECTS = 2 * TICKS_A_SECOND, TICKS_BETWEEN_FANFARES = 8 * TICKS_A_SECOND };
enum { TRACK_RADIUS = 50, SECONDS_A_LAP = 15 };

const race_sound RACE_SOUNDS[] = {
    {"sfx/engine_small.ogg", ENGINE},
    {"sfx/engine_large.ogg", ENGINE},
    {"sfx/river_loop.ogg", AMBIENCE},
    {"sfx/exotic-birds_2.ogg", AMBIENCE},
    {"sfx/sara_airport_pa.ogg", AMBIENCE},
    {"tracks/black_forest/steamLocomotive.ogg", AMBIENCE},
    {"sfx/last_lap_fanfare.ogg", ANNOUNCEMENT},
    {"sfx/skid.ogg", EFFECT},
    {"sfx/nitro.ogg", EFFECT},
    {"sfx/crash.ogg", EFFECT},
    {"sfx/crash2.ogg", EFFECT},
    {"sfx/boing.ogg", EFFECT},
    {"sfx/explosion.ogg", EFFECT},
    {"sfx/grab_collectable.ogg", EFFECT},
    {"sfx/shoot.ogg", EFFECT},
    {"sfx/bowling_roll.ogg", EFFECT},
    {"sfx/strike.ogg", EFFECT},
    {"sfx/horn.ogg", EFFECT},
    {"sfx/wee.ogg", EFFECT},
};

const size_t RACE_SOUND_COUNT = SG_COUNT(RACE_SOUNDS);

/* The karts weave and overtake around the player's, which is the first. */
static segue_vec3 position_at(size_t emitter, double seconds) {
    const double own = (double)emitter;
    if (emitter >= KARTS) {
        const double angle = 6.2832 * (seconds / SECONDS_A_LAP + own / SIGHTS);
        return (segue_vec3){(float)(TRACK_RADIUS * cos(angle) - TRACK_RADIUS + 8), 0,
                            (float)(TRACK_RADIUS * sin(angle))};
    }
    const double gap = emitter == 0 ? 0 : 5 * (own - 0.5 * KARTS) + 12 * sin(0.3 * seconds + own);
    return (segue_vec3){(float)(3 * sin(0.7 * seconds + 2 * own)), -1, (float)(-4 - gap)};
}

static race_emitter emitter_at(size_t emitter, double seconds) {
    const segue_vec3 now = position_at(emitter, seconds);
    const segue_vec3 next = position_at(emitter, seconds + 1.0 / TICKS_A_SECOND);
    return (race_emitter){now,
                          {(next.x - now.x) * TICKS_A_SECOND, 0, (next.z - now.z) * TICKS_A_SECOND},
                          (float)(0.5 + 0.5 * sin(0.9 * seconds + 1.7 * (double)emitter))};
}

void race_script(uint64_t number, race_tick *tick) {
    tick->number = number;
    tick->play_count = 0;
    for (size_t i = 0; i < ANNOUNCER; i++) {
        const uint64_t chance = sg_scramble(number * RACE_EMITTERS + i);
        tick->emitters[i] = emitter_at(i, (double)number / TICKS_A_SECOND);
        if (number == 0) {
            tick->plays[tick->play_count++] = (race_play){i < KARTS ? i % 2 : FIRST_AMBIENCE + i - KARTS, i, 0.1F, 1};
        }
        if (i < KARTS && chance % TICKS_BETWEEN_EFFECTS == 0) {
            const size_t sound = FIRST_EFFECT + (chance >> 16) % (RACE_SOUND_COUNT - FIRST_EFFECT);
            tick->plays[tick->play_count++] = (race_play){sound, i, 0.15F, 0.9F + (float)(chance >> 56) / 1280};
        }
    }
    if (number % TICKS_BETWEEN_FANFARES == TICKS_BETWEEN_FANFARES / 2) {
        tick->plays[tick->play_count++] = (race_play){FANFARE, ANNOUNCER, 0.5F, 1};
    }
}
