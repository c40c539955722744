/* Capitals and digits in a font of three by five dots. */
#ifndef LANTERN_TEXT_H
#define LANTERN_TEXT_H

#include <SDL.h>

/* Draws one line, centred on `x`, in dots of `dot` pixels. */
void draw_text(SDL_Renderer *renderer, const char *text, int x, int y, int dot, SDL_Color colour);

#endif
