#include "mixer/choice.h"

#include "base/maths.h"
#include "base/numbers.h"
#include "content/parameters.h"

#include <math.h>

/* The unrelated numbers that each node draws in each turn. */
typedef enum draw { PICK, GAIN, PITCH, ANGLE, RADIUS, INTERVAL, FIRST_SWAP } draw;

enum { RANDOM_BITS = 64 - SG_ROUND_BITS, RANDOM_MASK = (1 << RANDOM_BITS) - 1 };

typedef struct chooser {
    const sg_choice_context *context;
    sg_choice_list *list;
    uint64_t seed;
    uint64_t digits; /* those still to be read, or those written so far */
    uint64_t place;  /* what the next digit that is written counts for; 0 when they are read */
    sg_repeat *repeat;
} chooser;

/* The items of a sound that may be picked. */
typedef struct candidates {
    uint8_t items[SG_MAX_VARIATIONS];
    uint32_t count;
} candidates;

/* The root's first pick is the seed scrambled, as it was before sounds had trees. */
static uint32_t random_bits(uint64_t seed, uint32_t node, uint32_t turn, uint32_t what) {
    uint64_t salt = (uint64_t)turn << 32 | node << 16 | what;
    return (uint32_t)(sg_scramble(seed + salt * 0xD1342543DE82EF95U) >> 32);
}

static uint32_t number_of(const chooser *self, const sg_node *node) {
    return (uint32_t)(node - self->context->tree->nodes);
}

/* The digits follow from the picks, so those cannot draw on them. */
static uint64_t seed_for_picks(const chooser *self) {
    return self->context->tree->has_rounds ? self->seed & RANDOM_MASK : self->seed;
}

/* From 0 to below 1. */
static double random_share(const chooser *self, const sg_node *node, draw what) {
    uint64_t seed = what == PICK ? seed_for_picks(self) : self->seed;
    return random_bits(seed, number_of(self, node), self->repeat ? self->repeat->turn : 0, what) * 0x1p-32;
}

/* Conditions. */

static uint32_t fallbacks_for(const sg_choice_context *context, const sg_node *node);

static uint32_t fewest_fallbacks(const sg_choice_context *context, const sg_node *node) {
    uint32_t fewest = SG_NONE;
    for (uint32_t i = 0; i < node->sound->variation_count && fewest > 0; i++) {
        uint32_t fallbacks = fallbacks_for(context, &node->children[i]);
        fewest = SG_MIN(fewest, fallbacks);
    }
    return fewest;
}

/* How many of an item's conditions hold only at their parameter's default, or SG_NONE if it cannot be played. So a line
 * that lacks a translation falls back in its language, and still heeds its other conditions. */
static uint32_t fallbacks_for(const sg_choice_context *context, const sg_node *node) {
    uint32_t fallbacks = 0;
    for (uint32_t i = 0; i < node->item->condition_count; i++) {
        const sg_condition_def *condition = &node->item->conditions[i];
        const sg_parameter_def *parameter = sg_parameter_at(context->profile, condition->parameter_index);
        if (sg_condition_holds(condition, context->values[condition->parameter_index])) {
            continue;
        }
        if (parameter->label_count == 0 || !sg_condition_holds(condition, (float)parameter->fallback)) {
            return SG_NONE;
        }
        fallbacks++;
    }
    return node->sound && fewest_fallbacks(context, node) == SG_NONE ? SG_NONE : fallbacks;
}

bool sg_can_choose(const sg_choice_context *context) {
    return !context->tree->has_conditions || fallbacks_for(context, context->tree->nodes) != SG_NONE;
}

static void find_candidates(const sg_choice_context *context, const sg_node *node, candidates *found) {
    uint32_t fewest = SG_NONE - 1;
    found->count = 0;
    for (uint32_t i = 0; i < node->sound->variation_count; i++) {
        uint32_t fallbacks = context->tree->has_conditions ? fallbacks_for(context, &node->children[i]) : 0;
        if (fallbacks < fewest) {
            fewest = fallbacks;
            found->count = 0;
        }
        if (fallbacks == fewest) {
            found->items[found->count++] = (uint8_t)i;
        }
    }
}

/* Picks. Each gives a place among the candidates. */

static uint32_t pick_by_weight(const chooser *self, const sg_node *node, const candidates *among) {
    double total = 0;
    for (uint32_t i = 0; i < among->count; i++) {
        total += node->children[among->items[i]].item->weight;
    }
    double left = random_share(self, node, PICK) * total;
    uint32_t place = 0;
    while (place + 1 < among->count && (left -= node->children[among->items[place]].item->weight) >= 0) {
        place++;
    }
    return place;
}

static uint32_t list_unplayed(const sg_round *round, const candidates *among, uint8_t *places) {
    uint32_t count = 0;
    for (uint32_t place = 0; place < among->count; place++) {
        uint32_t item = among->items[place];
        if (!(round->played[item / 64] >> item % 64 & 1) && item + 1 != round->next) {
            places[count++] = (uint8_t)place;
        }
    }
    return count;
}

/* Once all candidates have been played their round begins anew, and that of the other items goes on. So plays under
 * different conditions, such as two walkers on two surfaces, each get all of theirs. */
static uint32_t next_in_round(const chooser *self, const sg_node *node, const candidates *among) {
    sg_round *round = node->round;
    uint8_t places[SG_MAX_VARIATIONS];
    uint32_t count = list_unplayed(round, among, places);
    for (uint32_t place = 0; count == 0 && place < among->count; place++) {
        round->played[among->items[place] / 64] &= ~(1ULL << among->items[place] % 64);
    }
    count = count ? count : list_unplayed(round, among, places);
    if (count == 0) {
        return 0;
    }
    if (node->sound->pick == SG_PICK_SHUFFLE) {
        return places[(uint32_t)(random_share(self, node, PICK) * count)];
    }
    uint32_t later = 0;
    while (later < count && among->items[places[later]] < round->next) {
        later++;
    }
    return places[later % count];
}

/* The first turn's pick. The digit is added to a random number, so that a game's own small seed picks at random. */
static uint32_t pick_by_digit(chooser *self, const sg_node *node, const candidates *among) {
    uint32_t count = among->count;
    uint32_t random = random_bits(seed_for_picks(self), number_of(self, node), 0, PICK) % count;
    if (self->place == 0) {
        uint32_t digit = (uint32_t)(self->digits % count);
        self->digits /= count;
        return (digit + random) % count;
    }
    uint32_t place = next_in_round(self, node, among);
    node->round->played[among->items[place] / 64] |= 1ULL << among->items[place] % 64;
    node->round->next = among->items[place] + 1U;
    self->digits += self->place * ((place + count - random) % count);
    self->place *= count;
    return place;
}

static void swap(uint8_t *a, uint8_t *b) {
    uint8_t kept = *a;
    *a = *b;
    *b = kept;
}

/* The order of one round of a repeat's shuffle. The first begins with `first`. */
static void shuffle_round(const chooser *self, const sg_node *node, uint32_t round, uint32_t first, uint32_t count,
                          uint8_t *order) {
    for (uint32_t i = 0; i < count; i++) {
        order[i] = (uint8_t)((first + i) % count);
    }
    for (uint32_t i = round == 0; i + 1 < count; i++) {
        swap(&order[i],
             &order[i + random_bits(self->seed, number_of(self, node), round, FIRST_SWAP + i) % (count - i)]);
    }
}

static uint32_t pick_on_visit(const chooser *self, const sg_node *node, uint32_t first, uint32_t count,
                              uint32_t visit) {
    uint8_t order[SG_MAX_VARIATIONS] = {0};
    uint8_t before[SG_MAX_VARIATIONS] = {0};
    if (node->sound->pick == SG_PICK_SEQUENCE || count < 3) {
        return (first + visit) % count;
    }
    shuffle_round(self, node, visit / count, first, count, order);
    if (visit >= count) {
        shuffle_round(self, node, visit / count - 1, first, count, before);
        swap(&order[0], &order[order[0] == before[count - 1]]);
    }
    return order[visit % count];
}

/* How often a repeat has come to this node before. Past its room, each turn counts. */
static uint32_t count_visit(sg_repeat *repeat, uint32_t node) {
    for (size_t i = 0; i < SG_REPEAT_ROUNDS; i++) {
        if (repeat->rounds[i].node == 0 || repeat->rounds[i].node == node + 1) {
            repeat->rounds[i].node = (uint16_t)(node + 1);
            return repeat->rounds[i].visits++;
        }
    }
    return repeat->turn;
}

static uint32_t pick_one(chooser *self, const sg_node *node, const candidates *among) {
    if (node->sound->pick == SG_PICK_RANDOM) {
        return pick_by_weight(self, node, among);
    }
    uint32_t first = pick_by_digit(self, node, among);
    uint32_t visit = self->repeat ? count_visit(self->repeat, number_of(self, node)) : 0;
    return visit == 0 ? first : pick_on_visit(self, node, first, among->count, visit);
}

/* The walk. Each step is handed what the nodes above it have made of it, and returns the bits of those that end it. */

static uint64_t add(chooser *self, const sg_chosen *chosen) {
    sg_choice_list *list = self->list;
    if (list->count == SG_MAX_PARTS) {
        return 0;
    }
    list->items[list->count] = *chosen;
    list->items[list->count].repeated = self->repeat != NULL;
    list->awaited |= chosen->after;
    return 1ULL << list->count++;
}

static uint64_t choose_node(chooser *self, const sg_node *node, sg_chosen above);

static void vary(const chooser *self, const sg_node *node, sg_chosen *chosen) {
    const sg_sound_def *sound = node->sound;
    if (sound->random.gain_db > 0) {
        chosen->random_gain *=
            (float)sg_from_decibels(sound->random.gain_db * (2 * random_share(self, node, GAIN) - 1));
    }
    if (sound->random.semitones > 0) {
        chosen->random_rate *= (float)sg_exp2(sound->random.semitones * (2 * random_share(self, node, PITCH) - 1) / 12);
    }
    if (sg_node_repeats(node) && sound->repeat.radius > 0) { /* evenly over a level disc */
        double radius = sound->repeat.radius * sqrt(random_share(self, node, RADIUS));
        double angle = 2 * SG_PI * random_share(self, node, ANGLE);
        chosen->offset = (segue_vec3){(float)(radius * sg_cos(angle)), 0, (float)(radius * sg_sin(angle))};
    }
}

static uint64_t choose_items(chooser *self, const sg_node *node, sg_chosen chosen) {
    candidates among;
    sg_pick_mode pick = node->sound->pick;
    find_candidates(self->context, node, &among);
    vary(self, node, &chosen);
    if (pick != SG_PICK_ALL && pick != SG_PICK_CHAIN) {
        return among.count ? choose_node(self, &node->children[among.items[pick_one(self, node, &among)]], chosen) : 0;
    }
    uint64_t ends = 0;
    for (uint32_t i = 0; i < among.count; i++) {
        uint64_t item_ends = choose_node(self, &node->children[among.items[i]], chosen);
        ends = pick == SG_PICK_ALL ? ends | item_ends : item_ends;
        if (pick == SG_PICK_CHAIN) {
            chosen.after = item_ends;
            chosen.delay_ms = 0;
        }
    }
    return ends;
}

/* What follows a repeat in a chain waits for its release, and not for the ringing of its turns. */
static uint64_t choose_repeat(chooser *self, const sg_node *node, sg_chosen chosen) {
    uint64_t digits = self->digits;
    uint64_t place = self->place;
    chosen.repeat = (sg_repeat){.seed = self->seed};
    self->repeat = &chosen.repeat;
    choose_items(self, node, chosen);
    self->repeat = NULL;
    chosen.repeat.digits = place == 0 ? digits : self->digits / place;
    return add(self, &chosen);
}

static uint64_t choose_node(chooser *self, const sg_node *node, sg_chosen above) {
    sg_chosen chosen = above;
    chosen.node = node;
    chosen.delay_ms += node->item->delay_ms;
    if (!node->sound) {
        return add(self, &chosen);
    }
    return sg_node_repeats(node) && !self->repeat ? choose_repeat(self, node, chosen)
                                                  : choose_items(self, node, chosen);
}

static void choose_tree(chooser *self) {
    self->list->count = 0;
    self->list->awaited = 0;
    choose_node(self, self->context->tree->nodes, (sg_chosen){.random_gain = 1, .random_rate = 1});
}

void sg_choose(const sg_choice_context *context, uint64_t seed, sg_choice_list *list) {
    choose_tree(&(chooser){context, list, seed, .digits = seed >> RANDOM_BITS});
}

uint64_t sg_choose_in_turn(const sg_choice_context *context, uint32_t random, sg_choice_list *list) {
    chooser self = {context, list, random, .place = 1};
    choose_tree(&self);
    return self.digits << RANDOM_BITS | (random & RANDOM_MASK);
}

void sg_choose_again(const sg_choice_context *context, sg_chosen *repeating, sg_choice_list *list) {
    sg_repeat *repeat = &repeating->repeat;
    chooser self = {context, list, repeat->seed, .digits = repeat->digits, .repeat = repeat};
    list->count = 0;
    list->awaited = 0;
    repeat->turn++;
    choose_items(&self, repeating->node,
                 (sg_chosen){.random_gain = repeating->random_gain, .random_rate = repeating->random_rate});
}

void sg_chosen_tune(sg_chosen *chosen) {
    chosen->gain = chosen->random_gain;
    chosen->rate = chosen->random_rate;
    for (const sg_node *node = chosen->node; node; node = node->parent) {
        chosen->gain *= (float)(node->item->gain * (node->sound ? node->sound->gain : 1));
        chosen->rate *= (node->item->semitones == 0 ? 1 : sg_exp2(node->item->semitones / 12)) *
                        (node->sound ? node->sound->rate : 1);
    }
}

double sg_repeat_interval_ms(const sg_chosen *repeating) {
    const sg_sound_def *sound = repeating->node->sound;
    uint32_t place = repeating->node->parent ? (uint32_t)(repeating->node - repeating->node->parent) : 0;
    double share = random_bits(repeating->repeat.seed, place, repeating->repeat.turn, INTERVAL) * 0x1p-32;
    return sound->repeat.min_ms + share * (sound->repeat.max_ms - sound->repeat.min_ms);
}
