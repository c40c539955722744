#include "mixer/ranking.h"

#include <string.h>

/* -100 dB. */
static const float INAUDIBLE = 1e-5F;

/* A virtual voice counts as 2 dB quieter than it is, so that two voices of about one loudness do not keep swapping. */
static const float COMEBACK_MARGIN = 0.8F;

enum { POSITION_BITS = 28 };

bool sg_ranking_init(sg_ranking *ranking, sg_heap *heap, const sg_profile *profile) {
    ranking->keys = SG_NEW(heap, uint64_t, profile->limits.voices);
    ranking->group_ends = SG_NEW(heap, uint32_t, SG_MAX_GROUPS);
    ranking->group_cuts = SG_NEW(heap, sg_cut, SG_MAX_GROUPS);
    return ranking->keys && ranking->group_ends && ranking->group_cuts;
}

void sg_ranking_free(sg_ranking *ranking, sg_heap *heap) {
    sg_free(heap, ranking->keys);
    sg_free(heap, ranking->group_ends);
    sg_free(heap, ranking->group_cuts);
}

static float route_gain(const sg_voice *voice, const sg_buses *buses) {
    return buses->items[voice->play.bus].route_gain;
}

static float loudness_of(const sg_voice *voice, const sg_buses *buses) {
    return voice->gain * route_gain(voice, buses) * (voice->is_virtual ? COMEBACK_MARGIN : 1);
}

static bool contends(const sg_voice *voice, const sg_buses *buses, const sg_context *context) {
    bool about_to_end = voice->phase != SG_VOICE_HELD && voice->stops_at <= context->now.clock + context->declick;
    return !voice->pauses && !about_to_end && loudness_of(voice, buses) >= INAUDIBLE;
}

static segue_voice_state why_silent(const sg_voice *voice, const sg_buses *buses) {
    if (voice->pauses) {
        return SEGUE_VOICE_PAUSED;
    }
    if (route_gain(voice, buses) < INAUDIBLE) {
        return SEGUE_VOICE_BUS_MUTED;
    }
    bool loud_nearby = voice->play.sound->gain * voice->play.params.gain * route_gain(voice, buses) >= INAUDIBLE;
    bool placed = voice->play.sound->spatial.mode == SG_SPATIAL_POINT;
    return placed && loud_nearby ? SEGUE_VOICE_OUT_OF_RANGE : SEGUE_VOICE_TOO_QUIET;
}

/* The bits of a positive float are in the order of its value, so one integer compares priority and loudness. */
static uint64_t standing_of(const sg_voice *voice, const sg_buses *buses) {
    float loudness = loudness_of(voice, buses);
    uint32_t bits = 0;
    memcpy(&bits, &loudness, sizeof bits);
    return (uint64_t)voice->play.sound->priority << 32 | bits;
}

static uint64_t key_of(const sg_voice *voice, const sg_buses *buses, uint32_t position) {
    return standing_of(voice, buses) << POSITION_BITS | position;
}

/* False once the gap has closed. */
static bool narrow(sg_cut *cut, uint64_t standing, bool won) {
    if (won) {
        cut->weakest_winner = SG_MIN(cut->weakest_winner, standing);
    } else {
        cut->strongest_loser = SG_MAX(cut->strongest_loser, standing);
    }
    return cut->strongest_loser < cut->weakest_winner;
}

bool sg_ranking_holds(sg_ranking *ranking, const sg_voice *voice, const sg_buses *buses, const sg_context *context) {
    if (contends(voice, buses, context) != voice->contends) {
        return false;
    }
    if (!voice->contends || !ranking->contested) {
        return true;
    }
    uint64_t standing = standing_of(voice, buses);
    bool won_in_group = voice->verdict != SEGUE_VOICE_LOST_TO_GROUP;
    return narrow(&ranking->group_cuts[voice->play.sound->group_index], standing, won_in_group) &&
           (!won_in_group || narrow(&ranking->overall_cut, standing, voice->verdict == SEGUE_VOICE_AUDIBLE));
}

static void swap(uint64_t *a, uint64_t *b) {
    uint64_t kept = *a;
    *a = *b;
    *b = kept;
}

/* Moves the `best` greatest keys to the front, in no order (quickselect, with no branch on a key). */
static void select_best(uint64_t *keys, uint32_t count, uint32_t best) {
    while (best > 0 && best < count) {
        swap(&keys[(sg_scramble(count) >> 32) * count >> 32], &keys[count - 1]);
        uint64_t pivot = keys[count - 1];
        uint32_t above = 0;
        for (uint32_t i = 0; i < count; i++) {
            bool wins = keys[i] >= pivot;
            swap(&keys[i], &keys[above]);
            above += wins;
        }
        if (above > best) {
            count = above - 1;
        } else {
            keys += above;
            count -= above;
            best -= above;
        }
    }
}

static void set_states(const uint64_t *keys, uint32_t count, sg_voice *const *voices, sg_context *context,
                       segue_voice_state state) {
    for (uint32_t i = 0; i < count; i++) {
        sg_voice_place(voices[keys[i] % (1U << POSITION_BITS)], context, state);
    }
}

/* Moves those who keep their place to the front of `keys`, and returns how many they are. */
static uint32_t make_cut(sg_cut *cut, uint64_t *keys, uint32_t count, uint32_t limit) {
    *cut = (sg_cut){.weakest_winner = UINT64_MAX};
    if (count <= limit) {
        return count;
    }
    select_best(keys, count, limit);
    for (uint32_t i = 0; i < count; i++) {
        narrow(cut, keys[i] >> POSITION_BITS, i < limit);
    }
    return limit;
}

/* Lays the contenders' keys out group by group, and sends the rest their verdict. */
static void gather(sg_ranking *ranking, sg_voice *const *voices, uint32_t count, const sg_buses *buses,
                   sg_context *context) {
    uint32_t *ends = ranking->group_ends;
    memset(ends, 0, context->profile->group_count * sizeof *ends);
    for (uint32_t i = 0; i < count; i++) {
        sg_voice *voice = voices[i];
        voice->contends = sg_voice_has_begun(voice) && contends(voice, buses, context);
        if (voice->contends) {
            ends[voice->play.sound->group_index]++;
        } else if (sg_voice_has_begun(voice)) {
            sg_voice_place(voice, context, why_silent(voice, buses));
        }
    }
    for (uint32_t group = 0, begin = 0; group < context->profile->group_count; group++) {
        begin += ends[group];
        ends[group] = begin - ends[group];
    }
    for (uint32_t i = 0; i < count; i++) {
        if (voices[i]->contends) {
            ranking->keys[ends[voices[i]->play.sound->group_index]++] = key_of(voices[i], buses, i);
        }
    }
}

void sg_rank(sg_ranking *ranking, sg_voice *const *voices, uint32_t count, const sg_buses *buses, sg_context *context) {
    const sg_profile *profile = context->profile;
    uint64_t *keys = ranking->keys;
    uint32_t finalists = 0;
    gather(ranking, voices, count, buses, context);
    uint32_t begin = 0;
    for (uint32_t group = 0; group < profile->group_count; begin = ranking->group_ends[group++]) {
        uint32_t entered = ranking->group_ends[group] - begin;
        uint32_t kept =
            make_cut(&ranking->group_cuts[group], keys + begin, entered, profile->groups[group].max_audible);
        set_states(keys + begin + kept, entered - kept, voices, context, SEGUE_VOICE_LOST_TO_GROUP);
        memmove(keys + finalists, keys + begin, kept * sizeof *keys);
        finalists += kept;
    }
    uint32_t winners = make_cut(&ranking->overall_cut, keys, finalists, profile->limits.audible_voices);
    set_states(keys + winners, finalists - winners, voices, context, SEGUE_VOICE_LOST_TO_LIMIT);
    set_states(keys, winners, voices, context, SEGUE_VOICE_AUDIBLE);
    ranking->contested = winners < begin;
}
