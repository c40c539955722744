/* What a checked cue means: its curves, its rules, and what leads where. Pure functions, safe on the render thread. */
#ifndef SG_CONTENT_CUE_H
#define SG_CONTENT_CUE_H

#include "content/tempo.h"

float sg_layer_gain(const sg_layer_def *layer, float intensity);

/* The most specific rule from one section to another, or else one with the defaults. */
const sg_rule_def *sg_cue_rule(const sg_music_def *cue, uint32_t from, uint32_t to);

/* The same to every section, in one pass. `rules` has room for SG_MAX_SECTIONS. */
void sg_cue_rules_from(const sg_music_def *cue, uint32_t from, const sg_rule_def **rules);

/* The section that their rule plays on the way between two others, or SG_NONE. */
uint32_t sg_rule_bridge(const sg_rule_def *rule, uint32_t from, uint32_t to);

/* A bit for each section that a state leads to; and for those with all that may follow them. */
uint64_t sg_cue_destinations(const sg_music_def *cue);
uint64_t sg_cue_reached(const sg_music_def *cue);

/* The first state that leads to a section, or SG_NONE. */
uint32_t sg_cue_state_of(const sg_music_def *cue, uint32_t section);

/* The stinger that is played for `stinger` in a section. */
uint32_t sg_cue_stinger(const sg_music_def *cue, uint32_t stinger, uint32_t section);

/* Item `index` of an endless shuffle of `count` things, at most 64: each once in a round, and none twice running. */
uint32_t sg_shuffled(uint64_t seed, uint32_t count, uint32_t index);

/* The section that follows one which has `next`, when it ends for the `round`th time, from 0. */
uint32_t sg_cue_next(const sg_music_def *cue, uint32_t section, uint64_t seed, uint32_t round);

/* Whether anything in it is left to chance. */
bool sg_cue_has_choices(const sg_music_def *cue);

/* The time that it takes to get a section's successor ready, from the moment that the section begins. */
#define SG_LEAST_NOTICE_SECONDS 0.1

/* A digest of the names of its sections, layers and states and of where states lead, alike on every platform. */
uint64_t sg_cue_structure(const sg_music_def *cue);

/* The same, with all that bears on when things happen in it. */
uint64_t sg_cue_timing(const sg_music_def *cue);

/* The same, with all that bears on what it makes of the game's requests. Recordings hold it, so it must stay. */
uint64_t sg_cue_course(const sg_music_def *cue);

/* Whether their courses differ in more than a play can take up as it goes. */
bool sg_cues_differ_beyond_numbers(const sg_music_def *one, const sg_music_def *other);

/* The index of the item with this name, or SG_NONE, in any list whose items begin with their name. */
uint32_t sg_find_named(const void *items, uint32_t count, size_t item_size, const char *name);
#define SG_FIND_NAMED(items, count, name) sg_find_named(items, count, sizeof *(items), name)

#endif
