#include "engine/recorder.h"

#include "control/slots.h"
#include "loader/clip_ids.h"
#include "mixer/value_commands.h"

/* A recording that has lost its start begins at a checkpoint, so it gives up at most this share of its memory, or in a
 * quiet game these seconds. */
enum { CHECKPOINTS = 32, SECONDS_BETWEEN_CHECKPOINTS = 600, SECONDS_WHEN_OBSERVED = 2 };

/* Dropping many records at a time is quicker than one for each that is added. */
static void make_room(sg_recorder *recorder) {
    if (sg_journal_full(&recorder->journal)) {
        sg_journal_drop(&recorder->journal, &recorder->summary,
                        SG_LARGEST_RECORD + SG_MIN(recorder->journal.capacity / 256, 65536));
    }
}

static void add_applied(void *user, const sg_queue *commands, uint32_t first, uint32_t end) {
    sg_recorder *recorder = user;
    const sg_link *link = &recorder->control->link;
    for (uint32_t count = first; count != end;) {
        const sg_command *command = sg_queue_item(commands, count);
        const uint32_t within = count - link->motion_first;
        if (recorder->whole_from == SG_NEVER && within < link->motion_count) {
            count += SG_MIN(link->motion_count - within, end - count);
        } else if (!sg_is_motion(command->type)) {
            sg_recorder_add(recorder, command);
            count++;
        } else if (recorder->whole_from == SG_NEVER) {
            count++;
        } else {
            make_room(recorder);
            count = sg_journal_add_motion(&recorder->journal, commands, count, end);
            recorder->next_frame = SG_MAX(recorder->next_frame, command->applied_on + 1);
        }
    }
}

bool sg_recorder_init(sg_recorder *recorder, sg_control *control, const segue_config *config) {
    if (config->record_bytes == 0) {
        return true;
    }
    uint32_t voices = control->profile->limits.voices;
    recorder->control = control;
    sg_parameters_init(&recorder->parameters, control->profile);
    recorder->speakers = config->speakers;
    recorder->own_profile = config->profile != NULL;
    recorder->checkpoint_due = config->record_bytes / CHECKPOINTS;
    recorder->checkpoint_seconds = SECONDS_BETWEEN_CHECKPOINTS;
    recorder->voices = SG_NEW(control->heap, segue_voice, voices);
    control->link.on_applied = add_applied;
    control->link.applied_user = recorder;
    return recorder->voices && sg_journal_init(&recorder->journal, control->heap, config->record_bytes, voices) &&
           sg_summary_init(&recorder->summary, control->heap, control->profile);
}

void sg_recorder_free(sg_recorder *recorder, sg_heap *heap) {
    sg_journal_free(&recorder->journal, heap);
    sg_summary_free(&recorder->summary, heap);
    sg_free(heap, recorder->voices);
}

static void add(sg_recorder *recorder, const sg_record *record) {
    make_room(recorder);
    sg_journal_add(&recorder->journal, record);
}

/* The definition's own copy of its ID goes when it is unloaded. Audio of the game's own has none that a replay knows.
 */
static segue_word_value lasting_id(const sg_control *control, const sg_command *command) {
    const sg_resource *sound = control->slots[command->target].sound->resource;
    return (segue_word_value){.given = !command->play.feed && !sg_is_game_clip(sound), .name = sound->id};
}

static uint32_t target_of_value(const sg_control *control, uint32_t slot, uint32_t parameter) {
    uint32_t place = sg_tree_find_parameter(&control->slots[slot].sound->tree, parameter);
    return slot * SG_MAX_FOLLOWED + place % SG_MAX_FOLLOWED;
}

static uint32_t target_of(const sg_control *control, const sg_command *command) {
    if (sg_is_voice_value(command->type)) {
        return target_of_value(control, command->target, command->parameter);
    }
    if (sg_is_game_value(command->type)) {
        return command->parameter;
    }
    return sg_target_of(command->type) == SG_TO_NEW_STINGER ? command->play.track : command->target;
}

static void add_play_values(sg_recorder *recorder, const sg_command *play) {
    for (uint32_t i = 0; i < play->play.value_count; i++) {
        const sg_own_value *own = &play->play.values[i];
        add(recorder, &(sg_record){SG_PLAY_VALUE,
                                   target_of_value(recorder->control, play->target, own->parameter),
                                   play->applied_on,
                                   {sg_integer_value(own->parameter), {.given = true, .numbers = {own->goal}}}});
    }
}

void sg_recorder_add(sg_recorder *recorder, const sg_command *command) {
    if (!recorder->control || !sg_form_of(command->type)->word) {
        return;
    }
    /* It was sent before the voice's end was known, and came to nothing. */
    if (sg_is_voice_value(command->type) && !recorder->control->slots[command->target].sound) {
        return;
    }
    sg_record record;
    record.type = command->type;
    record.target = target_of(recorder->control, command);
    record.frame = command->applied_on;
    sg_read_values(command, recorder->control->profile, record.values);
    if (command->type == SG_PLAY) {
        record.values[0] = lasting_id(recorder->control, command);
        recorder->voices[command->target] = sg_slots_voice(recorder->control, command->target);
    }
    add(recorder, &record);
    if (command->type == SG_PLAY) {
        add_play_values(recorder, command);
    }
    sg_parameters_apply(&recorder->parameters, recorder->control->profile, recorder->control->rate, command);
    recorder->next_frame = SG_MAX(recorder->next_frame, record.frame + 1);
}

void sg_recorder_observe(sg_recorder *recorder, bool rests) {
    recorder->checkpoint_seconds = SECONDS_WHEN_OBSERVED;
    recorder->whole_from = rests ? SG_NEVER : 0;
}

static void add_motion(sg_recorder *recorder, sg_command_type type, uint32_t slot, segue_vec3 vector) {
    sg_recorder_add(recorder, &(sg_command){type, slot, .applied_on = recorder->whole_from, .position = vector});
}

void sg_recorder_follow_motion(sg_recorder *recorder, const sg_emitters *emitters) {
    if (!recorder->control || !emitters) {
        recorder->whole_from = SG_NEVER;
        return;
    }
    if (recorder->whole_from != SG_NEVER) {
        return;
    }
    sg_link_reclaim(&recorder->control->link);
    recorder->whole_from = sg_link_snapshot(&recorder->control->link)->frame;
    recorder->checkpoint_due = 0;
    for (uint32_t slot = 0; slot < emitters->extent; slot++) {
        const sg_emitter *emitter = sg_emitter_at(emitters, slot);
        if (emitter && emitter->sound->document->sound.spatial.mode != SG_SPATIAL_NONE) {
            add_motion(recorder, SG_SET_POSITION, slot, emitter->params.position);
            add_motion(recorder, SG_SET_VELOCITY, slot, emitter->params.velocity);
            add_motion(recorder, SG_SET_FORWARD, slot, emitter->params.forward);
        }
    }
}

static void mark_voices(sg_recorder *recorder, uint64_t frame) {
    sg_control *control = recorder->control;
    sg_record mark = {.type = SG_VOICE_MARK, .frame = frame};
    for (uint32_t slot = 0; slot < control->slot_handles.capacity; slot++) {
        if (sg_handles_taken(&control->slot_handles, slot) &&
            sg_slots_voice(control, slot).id == recorder->voices[slot].id) {
            mark.target = slot;
            mark.values[SG_MARK_POSITION] = sg_integer_value(sg_slots_position(control, slot).frame);
            mark.values[SG_MARK_POSITION].given = atomic_load(&control->link.voices[slot].state) != SEGUE_VOICE_WAITING;
            add(recorder, &mark);
        }
    }
}

static void mark_glides(sg_recorder *recorder, const sg_snapshot *now) {
    const sg_profile *profile = recorder->control->profile;
    for (uint32_t parameter = 0; parameter < sg_parameter_count(profile); parameter++) {
        const sg_glide *glide = &recorder->parameters.values[parameter];
        if (glide->end > now->clock) {
            sg_record mark = {.type = SG_GLIDE_MARK, .target = parameter, .frame = now->frame};
            sg_command resume = {SG_RESUME_GLIDE, .parameter = parameter, .value = glide->slope,
                                 .frames = (uint32_t)(glide->end - now->clock)};
            sg_read_values(&resume, profile, mark.values);
            add(recorder, &mark);
        }
    }
}

static void mark_lead(sg_recorder *recorder, const sg_play *play, const sg_snapshot *now, segue_word_value *at) {
    const sg_change *change = &now->lead.change;
    sg_track_setup setup = play->setup;
    sg_record mark = {.type = SG_TRACK_MARK, .frame = now->frame};
    setup.position = now->lead.position;
    setup.state = setup.cue ? setup.cue->states[sg_play_held_state(play)].name : NULL;
    sg_read_values(&(sg_command){SG_START_TRACK, .start.setup = &setup}, recorder->control->profile, mark.values);
    add(recorder, &mark);
    at[SG_AT_TRACK] = sg_integer_value(play->slot);
    at[SG_AT_SUPPLIES] = sg_integer_value(0);
    for (const sg_deck_streams *deck = play->decks; deck; deck = deck->next) {
        at[SG_AT_SUPPLIES].integer |= (uint64_t)deck->lent << deck->use;
    }
    if (setup.cue && change->rule) {
        at[SG_AT_CHANGE_IN] = sg_integer_value(change->departs - setup.position.transport);
        at[SG_AT_NEXT_SECTION] = (segue_word_value){.given = true, .name = setup.cue->sections[change->section].name};
        at[SG_AT_RESUME_BAR] = (segue_word_value){.given = change->resume_bar > 0, .integer = change->resume_bar};
    }
}

static bool changes_what_comes_next(sg_command_type type) {
    return type == SG_SUPPLY_CHANGE || type == SG_SUPPLY_DESTINATION || type == SG_SUPPLY_SUCCESSOR ||
           type == SG_SUPPLY_TAIL || type == SG_QUEUE_TRACK || type == SG_GIVE_WAY || type == SG_CANCEL_QUEUE;
}

/* A checkpoint is put together from the snapshot, the records and the control thread's view of the music, so all three
 * must be of one moment. While the renderer is ahead or behind, or a cue is between a pickup and its
 * bar line, it waits for the next update. */
static bool is_in_step(const sg_recorder *recorder, const sg_snapshot *now) {
    const sg_link *link = &recorder->control->link;
    for (uint32_t count = link->reclaimed; count != link->commands.staged; count++) {
        sg_command_type type = ((const sg_command *)sg_queue_item(&link->commands, count))->type;
        if (changes_what_comes_next(type)) {
            return false;
        }
    }
    return recorder->next_frame <= now->frame && !(now->lead.serial && now->lead.departed) &&
           sg_queue_taken(&link->notifications) == sg_queue_published(&link->notifications);
}

void sg_recorder_update(sg_recorder *recorder, const sg_music *music) {
    if (!recorder->control) {
        return;
    }
    sg_control *control = recorder->control;
    sg_journal *journal = &recorder->journal;
    const sg_snapshot *now = sg_link_snapshot(&control->link);
    sg_link_reclaim(&control->link);
    bool is_due = journal->end.bytes >= recorder->checkpoint_due ||
                  now->frame - recorder->checkpoint_frame >= (uint64_t)recorder->checkpoint_seconds * control->rate;
    if (!is_due || recorder->whole_from == SG_NEVER || now->frame == recorder->checkpoint_frame ||
        !is_in_step(recorder, now)) {
        return;
    }
    uint64_t bytes = journal->end.bytes;
    sg_record checkpoint = {.type = SG_CHECKPOINT, .frame = now->frame};
    const sg_play *lead = sg_music_play(music, now->lead.serial);
    checkpoint.values[SG_AT_CLOCK] = sg_integer_value(now->clock);
    checkpoint.values[SG_AT_QUEUED].given = music->queued_in_renderer != 0;
    if (lead) {
        mark_lead(recorder, lead, now, checkpoint.values);
    }
    mark_glides(recorder, now);
    mark_voices(recorder, checkpoint.frame); /* which may take a newer snapshot in place of `now` */
    add(recorder, &checkpoint);
    /* In a small journal, the checkpoints of many voices must not crowd out the commands. */
    bytes = journal->end.bytes - bytes;
    recorder->checkpoint_due = journal->end.bytes + SG_MAX(journal->capacity / CHECKPOINTS, 2 * bytes);
    recorder->checkpoint_frame = checkpoint.frame;
}
