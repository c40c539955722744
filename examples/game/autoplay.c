#include "autoplay.h"

#include <SDL.h>

static const struct action {
    uint64_t clock;
    SDL_Keycode key;
    Uint8 window_event;
} ACTIONS[] = {
    {240, .key = SDLK_ESCAPE},
    {260, .key = SDLK_DOWN},
    {280, .key = SDLK_RETURN},
    {300, .window_event = SDL_WINDOWEVENT_FOCUS_LOST},
    {330, .window_event = SDL_WINDOWEVENT_FOCUS_GAINED},
    {350, .key = SDLK_DOWN},
    {370, .key = SDLK_RETURN},
};

struct point autoplay_push(const struct world *world) {
    struct point goal = world->lantern;
    float nearest = FIELD_WIDTH + FIELD_HEIGHT;
    for (int i = 0; i < SPARKS; i++) {
        float away = distance(world->lantern, world_spark(world, i));
        if (!world_has_gathered(world, i) && away < nearest) {
            nearest = away;
            goal = world_spark(world, i);
        }
    }
    return (struct point){goal.x - world->lantern.x, goal.y - world->lantern.y};
}

void autoplay_act(uint64_t clock) {
    for (const struct action *action = ACTIONS; action < ACTIONS + SDL_arraysize(ACTIONS); action++) {
        SDL_Event key = {.key = {.type = SDL_KEYDOWN, .keysym.sym = action->key}};
        SDL_Event window = {.window = {.type = SDL_WINDOWEVENT, .event = action->window_event}};
        if (action->clock == clock) {
            SDL_PushEvent(action->key != 0 ? &key : &window);
        }
    }
}
