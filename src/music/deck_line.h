/* A `deck` line of a recording, `N verb [NAME] key=value...`, read by its row in the table of commands. */
#ifndef SG_MUSIC_DECK_LINE_H
#define SG_MUSIC_DECK_LINE_H

#include "control/forms.h"

typedef struct sg_deck_line {
    uint32_t deck;
    sg_command_type type;
    /* What the rows' arguments are read into. One that the line leaves out is zero. */
    segue_word_value name, previous, layout, on, intensity, state, course;
    segue_word_value at, not_before, frames, fade, out;
    segue_word_value section, origin, seconds, fraction, pass, turn, kind;
    segue_word_value track, seed, resume_bar, bridge, last_pass, mask;
} sg_deck_line;

/* Refuses a word that the row lacks, and a value out of its range. The line's names point into `words`. */
segue_status sg_read_deck_line(const char *const *words, size_t count, uint32_t decks, sg_deck_line *line,
                               segue_error *error);

/* Sets the error, which quotes `word`. */
segue_status sg_refuse_deck_line(segue_error *error, const char *what, const char *word);

#endif
