/* What a play of a sound consists of: which of its tree's leaves, in which order, how loud and how fast.
 *
 * A choice follows from the tree, the parameters' values and the seed alone, so the control thread and the renderer
 * come to the same one, and so does a replay. A shuffle or a sequence has a state that outlasts the play, and keeps to
 * this by way of the seed: its low bits are random, and the engine fills the SG_ROUND_BITS above them with one digit
 * for each such pick. */
#ifndef SG_MIXER_CHOICE_H
#define SG_MIXER_CHOICE_H

#include "content/tree.h"

enum { SG_REPEAT_ROUNDS = 8 };

/* What a repeating sound needs to choose again. Its shuffles and sequences go on from the first turn by themselves. */
typedef struct sg_repeat {
    uint64_t seed;
    uint64_t digits;
    uint32_t turn;
    struct {
        uint16_t node; /* its number and one, or 0 */
        uint16_t visits;
    } rounds[SG_REPEAT_ROUNDS];
} sg_repeat;

/* A leaf to play, or a sound that repeats, whose first turn is among the others. */
typedef struct sg_chosen {
    const sg_node *node;
    uint64_t after; /* a bit for each that must have ended before it starts */
    double delay_ms;
    double rate; /* this and the gain, by sg_chosen_tune: of every sound and item above it, and their randomness */
    float gain;
    float random_gain; /* that randomness alone */
    float random_rate;
    segue_vec3 offset; /* from the voice's position */
    bool repeated;     /* it is of a repeat's turn */
    sg_repeat repeat;
} sg_chosen;

typedef struct sg_choice_list {
    sg_chosen items[SG_MAX_PARTS];
    uint32_t count;
    uint64_t awaited; /* a bit for each that another starts after */
} sg_choice_list;

/* `values` has one for each parameter of the profile, of which only those that the tree follows are read. */
typedef struct sg_choice_context {
    const sg_tree *tree;
    const sg_profile *profile;
    const float *values;
} sg_choice_context;

/* False if no item holds, even with labelled parameters at their defaults. */
bool sg_can_choose(const sg_choice_context *context);

void sg_choose(const sg_choice_context *context, uint64_t seed, sg_choice_list *list);

/* Control thread: the same for a play that brings no seed, of a tree that has rounds. It moves those on, and returns
 * the seed that gives these picks. */
uint64_t sg_choose_in_turn(const sg_choice_context *context, uint32_t random, sg_choice_list *list);

/* The next turn of a repeat that was chosen. */
void sg_choose_again(const sg_choice_context *context, sg_chosen *repeating, sg_choice_list *list);

/* Works its gain and rate out from the nodes above it. */
void sg_chosen_tune(sg_chosen *chosen);

/* From the start of its latest turn to that of the next. */
double sg_repeat_interval_ms(const sg_chosen *repeating);

#endif
