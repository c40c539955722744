/* Lantern: the game's loop and its menu. To learn Segue, read audio.c. */
#include "audio.h"
#include "autoplay.h"
#include "draw.h"
#include "save.h"

#include <stdio.h>

enum { DAWN_TICKS = 9 * TICK_RATE, MOST_TICKS_BEHIND = TICK_RATE / 4 };

static const char HELP[] = "ARROWS MOVE     ESC PAUSES     GATHER THE SPARKS     FLEE THE WISPS";

struct game {
    struct world world;
    struct screen screen;
    char save_path[FILENAME_MAX];
    const char *notice;
    enum choice choice;
    bool in_menu, away, over;
    bool live;               /* it plays on without the focus, which the editor has */
    const char *content;     /* null for the folder that comes with the game */
    uint64_t clock;          /* ticks, also those spent in the menu or away */
    uint64_t autoplay_ticks; /* 0 with a real player */
};

static void notify(struct game *game, const char *notice) {
    game->notice = notice;
    SDL_Log("%s", notice);
}

static void show_menu(struct game *game, bool shown) {
    game->in_menu = shown;
    game->choice = CHOICE_RESUME;
    game->notice = shown ? "ENTER CHOOSES" : HELP;
    audio_show_menu(shown);
}

static void choose(struct game *game) {
    enum choice choice = game->choice;
    audio_play_ui("sound/confirm");
    if (choice == CHOICE_SAVE) {
        notify(game, save_game(&game->world, game->save_path));
    } else if (choice == CHOICE_QUIT) {
        game->over = true;
    } else {
        show_menu(game, false);
    }
    if (choice == CHOICE_LOAD) {
        notify(game, load_game(&game->world, game->save_path));
    }
}

static void press(struct game *game, SDL_Keycode key) {
    if (key == SDLK_ESCAPE) {
        show_menu(game, !game->in_menu);
    } else if (game->in_menu && (key == SDLK_UP || key == SDLK_DOWN)) {
        game->choice = (game->choice + (key == SDLK_DOWN ? 1 : CHOICE_COUNT - 1)) % CHOICE_COUNT;
        audio_play_ui("sound/click");
    } else if (game->in_menu && key == SDLK_RETURN) {
        choose(game);
    }
}

static void take_events(struct game *game) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        int window = event.type == SDL_WINDOWEVENT ? event.window.event : SDL_WINDOWEVENT_NONE;
        if (event.type == SDL_QUIT) {
            game->over = true;
        } else if (event.type == SDL_KEYDOWN && !event.key.repeat) {
            press(game, event.key.keysym.sym);
        } else if (!game->live && (window == SDL_WINDOWEVENT_FOCUS_LOST || window == SDL_WINDOWEVENT_FOCUS_GAINED)) {
            game->away = window == SDL_WINDOWEVENT_FOCUS_LOST;
            audio_set_focus(!game->away);
        }
    }
}

static struct point keyboard_push(void) {
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    return (struct point){(float)(held[SDL_SCANCODE_RIGHT] - held[SDL_SCANCODE_LEFT]),
                          (float)(held[SDL_SCANCODE_DOWN] - held[SDL_SCANCODE_UP])};
}

static void play_tick(struct game *game) {
    struct world *world = &game->world;
    world_tick(world, game->autoplay_ticks > 0 ? autoplay_push(world) : keyboard_push());
    if (world->lives <= 0) {
        audio_restart_level();
        world_begin(world, world->level);
        notify(game, "THE LANTERN WENT OUT");
    } else if (world->dawn_ticks == 1) {
        audio_prepare_level();
        notify(game, "DAWN BREAKS");
    } else if (world->dawn_ticks == DAWN_TICKS && audio_enter_level()) {
        world_begin(world, (world->level + 1) % LEVELS);
        notify(game, "NIGHT FALLS AGAIN");
    }
}

static void tick(struct game *game) {
    game->clock++;
    if (game->autoplay_ticks > 0) {
        autoplay_act(game->clock);
        game->over |= game->clock >= game->autoplay_ticks;
    }
    take_events(game);
    if (!game->in_menu && !game->away) {
        play_tick(game);
    }
}

/* The simulation keeps its own rate, so a frame runs no tick, one or several. */
static void run(struct game *game) {
    uint64_t ticks_done = 0;
    while (!game->over) {
        uint64_t ticks_due = SDL_GetTicks64() * TICK_RATE / 1000;
        for (int ticks = 0; ticks < MOST_TICKS_BEHIND && ticks_done + (uint64_t)ticks < ticks_due; ticks++) {
            tick(game);
        }
        ticks_done = ticks_due;
        audio_update(&game->world);

        draw_world(&game->screen, &game->world, audio_beat_fraction());
        draw_subtitle(&game->screen, audio_subtitle());
        if (game->in_menu) {
            draw_menu(&game->screen, game->choice);
        }
        finish_picture(&game->screen, game->notice);
        SDL_Delay(1000 / TICK_RATE / 2);
    }
}

/* Frees `folder`, which SDL gave. */
static void join_path(char path[FILENAME_MAX], char *folder, const char *name) {
    SDL_snprintf(path, FILENAME_MAX, "%s%s", folder != NULL ? folder : "", name);
    SDL_free(folder);
}

static bool read_arguments(struct game *game, char **arguments) {
    for (; *arguments != NULL; arguments++) {
        if (SDL_strcmp(*arguments, "--live") == 0) {
            game->live = true;
        } else if (SDL_strcmp(*arguments, "--content") == 0 && arguments[1] != NULL) {
            game->content = *++arguments;
        } else if (SDL_strcmp(*arguments, "--autoplay") == 0 && arguments[1] != NULL && SDL_atoi(arguments[1]) > 0) {
            game->autoplay_ticks = (uint64_t)SDL_atoi(*++arguments) * TICK_RATE;
        } else {
            return false;
        }
    }
    return true;
}

int main(int argc, char **argv) {
    struct game game = {.notice = HELP};
    if (argc > 1 && !read_arguments(&game, argv + 1)) {
        fprintf(stderr, "usage: %s [--live] [--content DIR] [--autoplay SECONDS]\n", argv[0]);
        return 2;
    }
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || !open_screen(&game.screen)) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    char content[FILENAME_MAX];
    join_path(content, SDL_GetBasePath(), CONTENT);
    join_path(game.save_path, SDL_GetPrefPath("segue", "lantern"),
              game.autoplay_ticks > 0 ? "autoplay.save" : "game.save");

    bool ready = audio_open(game.content != NULL ? game.content : content, game.autoplay_ticks > 0, game.live) &&
                 audio_enter_level();
    if (ready) {
        world_begin(&game.world, 0);
        run(&game);
    }
    audio_close();
    close_screen(&game.screen);
    SDL_Quit();
    return ready ? 0 : 1;
}
