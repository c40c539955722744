/* For the engine, each bus, each duck and each voice, the latest command of each type is given again, in their old
 * order and with no fades. So a new kind of command needs nothing here, if its latest is all that counts. The music
 * begins anew where the checkpoint found it. What was only fading out is left out. */
#include "engine/recording/restore.h"

#include "content/parameters.h"
#include "music/deck_streams.h"

#include <stdlib.h>

typedef struct restored {
    uint64_t order;
    uint32_t type;
    uint32_t target;
} restored;

static bool is_given_since(const sg_summary *summary, uint32_t type, uint32_t target, uint64_t order) {
    return sg_summary_order(summary, type, target) > order;
}

static bool voice_plays_on(const sg_summary *summary, uint32_t slot, uint64_t frame) {
    uint64_t played = sg_summary_order(summary, SG_PLAY, slot);
    return is_given_since(summary, SG_VOICE_MARK, slot, played) &&
           summary->types[SG_VOICE_MARK].entries[slot].frame == frame &&
           !is_given_since(summary, SG_STOP, slot, played);
}

static bool still_holds(const sg_summary *summary, uint32_t type, uint32_t target, uint64_t frame) {
    uint64_t order = sg_summary_order(summary, type, target);
    if (sg_is_mark(type) || type == SG_JOIN_GLIDE || type == SG_RESUME_GLIDE || type == SG_UNDER_WAY) {
        return false;
    }
    switch (sg_record_form(type)->target) {
    case SG_TO_ENGINE:
    case SG_TO_BUS:
    case SG_TO_LISTENER:
        return order > 0;
    case SG_TO_NEW_DUCK:
    case SG_TO_DUCK:
        return order > sg_summary_order(summary, SG_END_DUCK, target);
    case SG_TO_NEW_VOICE:
    case SG_TO_VOICE:
        return voice_plays_on(summary, target, frame) && order >= sg_summary_order(summary, SG_PLAY, target);
    case SG_TO_VOICE_VALUE:
        return order > sg_summary_order(summary, SG_PLAY, sg_slot_of_value(target)) &&
               voice_plays_on(summary, sg_slot_of_value(target), frame);
    case SG_TO_MUSIC:
    case SG_TO_NEW_TRACK:
    case SG_TO_TRACK:
    case SG_TO_CUE:
    case SG_TO_NEW_STINGER:
        break;
    }
    return false;
}

/* The option of a play that a voice's command sets, such as `gain`; null if there is none. */
static segue_word_value *option_set_by(sg_command_type type, sg_record *play) {
    const sg_form *form = sg_form_of(type);
    const segue_word *first = form->arguments;
    bool sets_one = sg_target_of(type) == SG_TO_VOICE && form->argument_count > 0 && first->key &&
                    (first->type == SEGUE_WORD_NUMBER || first->type == SEGUE_WORD_VECTOR);
    return sets_one ? sg_record_value(play, first->key) : NULL;
}

static void update_play(const sg_summary *summary, sg_record *play) {
    for (sg_command_type type = 0; type < SG_COMMAND_COUNT; type++) {
        segue_word_value *option = option_set_by(type, play);
        if (option && is_given_since(summary, type, play->target, sg_summary_order(summary, SG_PLAY, play->target))) {
            *option = sg_summary_record(summary, type, play->target).values[0];
        }
    }
    segue_word_value position = sg_summary_record(summary, SG_VOICE_MARK, play->target).values[SG_MARK_POSITION];
    if (position.given) {
        *sg_record_value(play, "from") = position;
        sg_record_value(play, "on")->given = sg_record_value(play, "start")->given = false;
    }
}

static void restore_command(const sg_summary *summary, const restored *command, sg_transcript *transcript) {
    sg_record record = sg_summary_record(summary, command->type, command->target);
    const sg_form *form = sg_record_form(record.type);
    if (record.type < SG_COMMAND_COUNT && option_set_by((sg_command_type)record.type, &(sg_record){.type = SG_PLAY})) {
        return;
    }
    if (record.type == SG_PLAY) {
        update_play(summary, &record);
    }
    for (uint32_t i = 0; i < form->argument_count; i++) {
        const segue_word *argument = &form->arguments[i];
        if (argument->type == SEGUE_WORD_DURATION) {
            record.values[i] = (segue_word_value){.given = !argument->key};
        } else if (argument->type == SEGUE_WORD_FRAME && record.type != SG_PLAY) {
            return; /* a jump, which the voice's mark has taken into account */
        }
    }
    sg_transcript_add(transcript, &record);
}

static int by_order(const void *left, const void *right) {
    uint64_t first = ((const restored *)left)->order;
    uint64_t second = ((const restored *)right)->order;
    return (first > second) - (first < second);
}

static void restore_all_but_music(const sg_summary *summary, sg_transcript *transcript) {
    size_t capacity = 0;
    for (uint32_t type = 0; type < SG_RECORD_TYPES; type++) {
        capacity += summary->types[type].targets;
    }
    restored *commands = SG_NEW(transcript->lines.heap, restored, capacity);
    if (!commands) {
        transcript->lines.failed = true;
        return;
    }
    size_t count = 0;
    for (uint32_t type = 0; type < SG_RECORD_TYPES; type++) {
        for (uint32_t target = 0; target < summary->types[type].targets; target++) {
            if (still_holds(summary, type, target, transcript->first_frame)) {
                commands[count++] = (restored){sg_summary_order(summary, type, target), type, target};
            }
        }
    }
    qsort(commands, count, sizeof *commands, by_order);
    for (size_t i = 0; i < count; i++) {
        restore_command(summary, &commands[i], transcript);
    }
    sg_free(transcript->lines.heap, commands);
}

static void repeat(const sg_summary *summary, uint32_t type, uint32_t target, uint64_t since,
                   sg_transcript *transcript) {
    if (is_given_since(summary, type, target, since)) {
        sg_record record = sg_summary_record(summary, type, target);
        sg_transcript_add(transcript, &record);
    }
}

/* The game's values have been given their goals, and hold at once, as is right at the start of a run. This is none. */
static void restore_glides(const sg_summary *summary, sg_transcript *transcript) {
    bool any_glides = false;
    for (uint32_t parameter = 0; parameter < sg_parameter_count(transcript->profile); parameter++) {
        sg_record mark = sg_summary_record(summary, SG_GLIDE_MARK, parameter);
        if (mark.values[0].given && mark.frame == transcript->first_frame) {
            mark.type = SG_RESUME_GLIDE;
            sg_transcript_add(transcript, &mark);
        }
        any_glides |= sg_parameter_at(transcript->profile, parameter)->glide_ms > 0;
    }
    if (any_glides) {
        sg_transcript_add(transcript, &(sg_record){.type = SG_UNDER_WAY});
    }
}

static bool is_supplied(const segue_word_value *at, sg_deck_use use) {
    return at[SG_AT_SUPPLIES].integer >> use & 1;
}

/* That of a bridge was first supplied with the change that led there. */
static void restore_successor(const sg_summary *summary, uint32_t track, sg_record *start, sg_transcript *transcript) {
    const segue_word_value *kind = sg_record_value(start, "kind");
    bool came_with_bridge =
        kind->given && kind->integer & SG_BRIDGE_VISIT &&
        is_given_since(summary, SG_SUPPLY_DESTINATION, track, sg_summary_order(summary, SG_SUPPLY_SUCCESSOR, track));
    sg_record supply =
        sg_summary_record(summary, came_with_bridge ? SG_SUPPLY_DESTINATION : SG_SUPPLY_SUCCESSOR, track);
    supply.type = SG_SUPPLY_SUCCESSOR; /* whose first arguments are the other's */
    *sg_record_value(&supply, "after") = *sg_record_value(start, "section");
    sg_transcript_add(transcript, &supply);
}

/* With the whole look-ahead, a change that is nearly due would miss its beat. */
static void restore_change(const sg_summary *summary, const segue_word_value *at, segue_word_value section,
                           sg_transcript *transcript) {
    uint32_t track = (uint32_t)at[SG_AT_TRACK].integer;
    sg_record look_ahead = sg_summary_record(summary, SG_SET_LOOK_AHEAD, 0);
    look_ahead.values[0].integer = SG_MIN(look_ahead.values[0].integer, at[SG_AT_CHANGE_IN].integer);
    sg_transcript_add(transcript, &look_ahead);
    sg_record change = sg_summary_record(summary, SG_PLAN_CHANGE, track);
    change.values[0] = at[SG_AT_NEXT_SECTION];
    *sg_record_value(&change, "from") = section;
    *sg_record_value(&change, "resume") = at[SG_AT_RESUME_BAR];
    sg_transcript_add(transcript, &change);
    if (is_supplied(at, SG_USE_CHANGE)) {
        repeat(summary, SG_PLAY_CHANGE_STINGER, track, sg_summary_order(summary, SG_PLAN_CHANGE, track), transcript);
        repeat(summary, SG_SUPPLY_CHANGE, track, 0, transcript);
    }
    if (is_supplied(at, SG_USE_DESTINATION)) {
        repeat(summary, SG_SUPPLY_DESTINATION, track, 0, transcript);
    }
    repeat(summary, SG_SET_LOOK_AHEAD, 0, 0, transcript);
}

static void restore_lead(const sg_summary *summary, const segue_word_value *at, sg_transcript *transcript) {
    uint32_t track = (uint32_t)at[SG_AT_TRACK].integer;
    uint64_t began =
        SG_MAX(sg_summary_order(summary, SG_START_TRACK, track), sg_summary_order(summary, SG_QUEUE_TRACK, track));
    bool paused = is_given_since(summary, SG_PAUSE_TRACK, track,
                                 SG_MAX(began, sg_summary_order(summary, SG_RESUME_TRACK, track)));
    sg_record start = sg_summary_record(summary, SG_TRACK_MARK, 0);
    start.type = SG_START_TRACK;
    start.target = track;
    *sg_record_value(&start, "fade") = sg_integer_value(paused ? 1 : 0); /* a fade begins in silence */
    sg_transcript_add(transcript, &start);
    if (is_supplied(at, SG_USE_SUCCESSOR)) {
        restore_successor(summary, track, &start, transcript);
    }
    repeat(summary, SG_NOTE_GOAL, track, began, transcript);
    repeat(summary, SG_MUTE_LAYERS, track, began, transcript);
    repeat(summary, SG_SET_INTENSITY, track, began, transcript);
    if (at[SG_AT_CHANGE_IN].given) {
        restore_change(summary, at, *sg_record_value(&start, "section"), transcript);
    }
    if (paused) {
        sg_transcript_add(transcript, &(sg_record){SG_PAUSE_TRACK, track, 0, {sg_integer_value(0)}});
    }
}

static void restore_queue(const sg_summary *summary, sg_transcript *transcript) {
    restored latest = {sg_summary_order(summary, SG_GIVE_WAY, 0), SG_GIVE_WAY, 0};
    for (uint32_t track = 0; track < summary->types[SG_QUEUE_TRACK].targets; track++) {
        if (is_given_since(summary, SG_QUEUE_TRACK, track, latest.order)) {
            latest = (restored){sg_summary_order(summary, SG_QUEUE_TRACK, track), SG_QUEUE_TRACK, track};
        }
    }
    repeat(summary, latest.type, latest.target, 0, transcript);
}

void sg_write_restoration(const sg_summary *summary, sg_transcript *transcript) {
    const sg_record checkpoint = sg_summary_record(summary, SG_CHECKPOINT, 0);
    const segue_word_value *at = checkpoint.values;
    transcript->first_frame = checkpoint.frame;
    transcript->first_clock = at[SG_AT_CLOCK].integer;
    repeat(summary, SG_SET_LOOK_AHEAD, 0, 0, transcript);
    if (at[SG_AT_TRACK].given) {
        restore_lead(summary, at, transcript);
    }
    if (at[SG_AT_QUEUED].given) {
        restore_queue(summary, transcript);
    }
    restore_all_but_music(summary, transcript);
    restore_glides(summary, transcript);
}
