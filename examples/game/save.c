#include "save.h"

#include "audio.h"

#include <stdio.h>

const char *save_game(const struct world *world, const char *path) {
    char draft[FILENAME_MAX];
    SDL_snprintf(draft, sizeof draft, "%s.new", path);
    SDL_RWops *file = SDL_RWFromFile(draft, "wb");
    if (file == NULL) {
        SDL_Log("%s", SDL_GetError());
        return "COULD NOT SAVE";
    }
    char line[64];
    int length = SDL_snprintf(line, sizeof line, "%d %d %u %d %d\n", world->level, world->lives, world->gathered,
                              (int)world->lantern.x, (int)world->lantern.y);
    SDL_RWwrite(file, line, 1, (size_t)length);
    audio_save(file);
    /* The old save stays until the new one is whole. */
    return SDL_RWclose(file) == 0 && rename(draft, path) == 0 ? "SAVED" : "COULD NOT SAVE";
}

static const char *restore(struct world *world, const char *text) {
    int level = 0;
    int lives = 0;
    unsigned gathered = 0;
    int x = 0;
    int y = 0;
    const char *music = SDL_strchr(text, '\n');
    if (music == NULL || SDL_sscanf(text, "%d %d %u %d %d", &level, &lives, &gathered, &x, &y) != 5 || level < 0 ||
        level >= LEVELS || lives > LIVES) {
        return "THE SAVE IS DAMAGED";
    }
    if (!audio_enter_level()) {
        return "COULD NOT LOAD THE LEVEL";
    }
    world_begin(world, level);
    world->lives = lives;
    world->gathered = gathered;
    world->lantern = (struct point){(float)x, (float)y};
    return audio_restore(music) ? "LOADED" : "LOADED WITHOUT ITS MUSIC";
}

const char *load_game(struct world *world, const char *path) {
    char *text = SDL_LoadFile(path, NULL);
    const char *outcome = text != NULL ? restore(world, text) : "NOTHING IS SAVED YET";
    SDL_free(text);
    return outcome;
}
