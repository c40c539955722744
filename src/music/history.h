/* Where a cue has been, as far as that bears on where it goes: the control thread's memory of one play. The renderer
 * has none. Every choice reaches it as a deck, so a recording holds the outcome, and a save holds this. */
#ifndef SG_MUSIC_HISTORY_H
#define SG_MUSIC_HISTORY_H

#include "mixer/joins.h"

typedef struct sg_section_memory {
    uint32_t rounds;     /* how often it has led on by itself */
    uint32_t turns;      /* passes played, which pick its takes */
    uint32_t resume_bar; /* see sg_entry_between */
} sg_section_memory;

typedef struct sg_cue_history {
    uint64_t seed;
    uint32_t home; /* the section of the state that holds, wherever its `next` has led since */
    struct {
        uint32_t section;
        uint64_t beat;
    } crossing; /* from where the latest bridge was entered */
    struct {
        sg_visit visit;
        uint64_t last_pass;
        bool may_ring;
    } tail; /* the latest section that was left to ring on */
    sg_section_memory sections[SG_MAX_SECTIONS];
} sg_cue_history;

/* The visit of `left` has given way to that of `now`, by the game's request or by itself. */
void sg_cue_history_enter(sg_cue_history *history, const sg_grid *left, const sg_music_position *now, bool requested);

/* The `turn` of a visit to `section` that follows the one that is playing, and is entered there. */
uint32_t sg_cue_history_turn(const sg_cue_history *history, const sg_music_def *cue, const sg_grid *playing,
                             uint32_t section, sg_entry_point entry);

/* Whether its `tail` still sounds on a transport frame. */
bool sg_cue_history_rings(const sg_cue_history *history, const sg_music_def *cue, uint32_t rate, uint64_t transport);

#endif
