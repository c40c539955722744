/* The table of commands: each thing that the control thread can ask of the renderer, described once. The enum, the
 * renderer's dispatch, the ranges of arguments, the lines of a recording and the words of scenarios are made from it.
 *
 *   COMMAND(type, target, word, handler, arguments)
 *   CALL(type, target, word, handler, summary, call, arguments)
 *   VERB(form, word, summary, call, arguments)
 *   DECK(type, target, word, handler, replay, arguments)
 *
 * `target` is an sg_command_target, which gives a line the word that names its voice, bus, duck or listener. `handler`
 * carries the command out on the render thread. `arguments` make up the rest of the line, each with an expression that
 * reads it from `command`:
 *
 *   NUMBER(key, placeholder, value, least, most)   a float; with a `most` of INFINITY it must be above `least`
 *   VECTOR(key, value)
 *   INTEGER(key, value), COUNT(key, value, most)
 *   DURATION(key, value)                           frames of the engine, up to an hour
 *   FRAME(key, value)                              a frame of a source
 *   TIME(key, value, seconds_ahead, excludes)      a render frame, which the word `excludes` would give too
 *   NAME(key, value), SOUND(value), BUS(value)     text that lasts as long as the engine
 *   CHOICE(key, choices, value)                    the same, from "a|b|c"
 *   PARAMETER(index), SETTING(value)               a parameter, and its number or label
 *   FLAG(key, value)
 *   ONLY_IF(condition, argument)                   is recorded only then
 *
 * These are never recorded as arguments: TEXT(placeholder), the flag REQUIRED(key), SCOPE, which is an owner or a
 * voice, and PARAMETERS(key), whose values have records of their own. An argument with a key is written `key=value`,
 * and is zero if it is left out, as a zero DURATION or FRAME and a null NAME are in a recording. Those with a null key
 * come first.
 *
 * A CALL is a verb of scenarios with no code in the tools. To run its line, engine/replay.c evaluates `call` with
 *
 *   - `engine`, and the target as AS_VOICE, AS_BUS, AS_DUCK, AS_LISTENER, or AS_HANDLE for one that it makes;
 *   - the arguments, counted from 0, as AS_NUMBER, AS_VECTOR, AS_SECONDS, AS_INTEGER, AS_NAME or AS_SCOPE;
 *   - a play's `options`, into which OPTION(member, argument) and SETS(flag, argument) put what the line gives.
 *
 * Neighbouring rows with one word are one verb, whose line runs them all; IF_GIVEN(call) waits for the row's first
 * argument. A null `summary` keeps a verb out of the help. A VERB is a CALL that has no command of its own, so that a
 * recording holds only what it led to. A plain COMMAND is replayed by the verb that has its word, if it has one.
 *
 * A DECK is a command of the music, which no public call sends alone. Its line is read into an sg_deck_line, each
 * argument into the member that its OPTION names, and `replay` in music/replay.c opens its streams and sends it.
 *
 * Define COMMAND, and the others if they differ, before including this. Users keep recordings, so words and keys stay. */

#ifndef CALL
#define CALL(type, target, word, handler, summary, call, ...) COMMAND(type, target, word, handler, __VA_ARGS__)
#endif
#ifndef DECK
#define DECK(type, target, word, handler, replay, ...) COMMAND(type, target, word, handler, __VA_ARGS__)
#endif
#ifndef VERB
#define VERB(...)
#endif

/* Voices */

#define NONZERO_VECTOR(key, value) ONLY_IF(!sg_is_zero(value), VECTOR(key, value))
#define DISTANCE(key, value) ONLY_IF((value) > 0, NUMBER(key, "D", value, 0, INFINITY))

#define PLAY_OPTIONS                                                                                                   \
    SETS(SEGUE_PLAY_HAS_OWNER, OPTION(owner, ONLY_IF(false, INTEGER("owner", 0))))                                     \
    SETS(SEGUE_PLAY_HAS_SEED, OPTION(seed, INTEGER("seed", command->play.seed)))                                       \
    OPTION(on, CHOICE("on", "beat|bar|loop|marker", sg_boundary_word(command->play.on)))                               \
    OPTION(gain, NUMBER("gain", "G", command->play.params.gain, 0, 16))                                                \
    OPTION(rate, NUMBER("rate", "R", command->play.params.rate, 0, INFINITY))                                          \
    OPTION(pan, NUMBER("pan", "P", command->play.params.pan, -1, 1))                                                   \
    SETS(SEGUE_PLAY_HAS_POSITION, OPTION(position, VECTOR("at", command->play.params.position)))                       \
    OPTION(velocity, NONZERO_VECTOR("velocity", command->play.params.velocity))                                        \
    OPTION(forward, NONZERO_VECTOR("forward", command->play.params.forward))                                           \
    OPTION(min_distance, DISTANCE("min_distance", command->play.params.min_distance))                                  \
    OPTION(max_distance, DISTANCE("max_distance", command->play.params.max_distance))                                  \
    OPTION(fade, DURATION("fade", command->play.fade))                                                                 \
    OPTION(from_frame, FRAME("from", command->play.from_frame))                                                        \
    PARAMETERS("with")                                                                                                 \
    SETS(SEGUE_PLAY_UI, FLAG("ui", false))

CALL(SG_PLAY, SG_TO_NEW_VOICE, "play", sg_apply_play, "play a sound",
     play_as(engine, AS_NAME(0), &options, AS_HANDLE),
     SOUND(command->play.sound->id)
     PLAY_OPTIONS
     OPTION(start_frame, ONLY_IF(command->play.start_frame > command->applied_on,
                                 TIME("start", command->play.start_frame, 2, "on")))
     SETS(SEGUE_PLAY_REQUIRED, REQUIRED("required"))
     SETS(SEGUE_PLAY_ALWAYS, FLAG("always", true)))

CALL(SG_SET_GAIN, SG_TO_VOICE, "set", sg_apply_gain, "change a voice",
     IF_GIVEN(segue_fade_voice_gain(engine, AS_VOICE, AS_NUMBER(0), AS_SECONDS(1))),
     NUMBER("gain", "G", command->value, 0, 16)
     DURATION("over", command->frames))

CALL(SG_SET_RATE, SG_TO_VOICE, "set", sg_apply_rate, "change a voice",
     IF_GIVEN(segue_set_voice_rate(engine, AS_VOICE, AS_NUMBER(0))),
     NUMBER("rate", "R", command->value, 0, INFINITY))

CALL(SG_SET_POSITION, SG_TO_VOICE, "set", sg_apply_position, "change a voice",
     IF_GIVEN(segue_set_voice_position(engine, AS_VOICE, AS_VECTOR(0))),
     VECTOR("at", command->position))

CALL(SG_SET_VELOCITY, SG_TO_VOICE, "set", sg_apply_velocity, "change a voice",
     IF_GIVEN(segue_set_voice_velocity(engine, AS_VOICE, AS_VECTOR(0))),
     VECTOR("velocity", command->position))

CALL(SG_SET_FORWARD, SG_TO_VOICE, "set", sg_apply_forward, "change a voice",
     IF_GIVEN(segue_set_voice_forward(engine, AS_VOICE, AS_VECTOR(0))),
     VECTOR("forward", command->position))

CALL(SG_SET_PAN, SG_TO_VOICE, "set", sg_apply_pan, "change a voice",
     IF_GIVEN(segue_set_voice_pan(engine, AS_VOICE, AS_NUMBER(0))),
     NUMBER("pan", "P", command->value, -1, 1))

CALL(SG_STOP, SG_TO_VOICE, "stop", sg_apply_stop, "stop a voice",
     segue_stop_voice(engine, AS_VOICE, AS_SECONDS(0)),
     DURATION("fade", command->frames))

/* The game's pause is sent as this, to each voice that it holds. */
CALL(SG_PAUSE_VOICE, SG_TO_VOICE, "pause-voice", sg_apply_pause_voice, "hold a voice in place",
     segue_pause_voice(engine, AS_VOICE, AS_SECONDS(0)),
     DURATION("fade", command->frames))

CALL(SG_RESUME_VOICE, SG_TO_VOICE, "resume-voice", sg_apply_resume_voice, "let a held voice go on",
     segue_resume_voice(engine, AS_VOICE, AS_SECONDS(0)),
     DURATION("fade", command->frames))

CALL(SG_SEEK, SG_TO_VOICE, "seek", sg_apply_seek, "jump to a frame of a voice's source",
     segue_seek_voice(engine, AS_VOICE, AS_INTEGER(0)),
     FRAME(NULL, command->frame))

CALL(SG_RELEASE, SG_TO_VOICE, "release", sg_apply_release, "let a voice's loops and repeats come to their end",
     segue_release_voice(engine, AS_VOICE), )

VERB(sg_stop_all_form, "stop-all", "stop every sound, but not the music",
     segue_stop_all_voices(engine, AS_SECONDS(0)),
     DURATION("fade", 0))

VERB(sg_queue_line_form, "queue", "play a line once those before it have ended",
     segue_queue_line(engine, AS_NAME(0), AS_NAME(1), placed(&options)),
     TEXT("QUEUE")
     SOUND(NULL)
     PLAY_OPTIONS)

VERB(sg_skip_line_form, "skip", "stop the line that a queue is playing",
     segue_skip_line(engine, AS_NAME(0), AS_SECONDS(1)),
     TEXT("QUEUE")
     DURATION("fade", 0))

VERB(sg_clear_lines_form, "clear-queue", "drop the lines that wait in a queue",
     segue_clear_line_queue(engine, AS_NAME(0)),
     TEXT("QUEUE"))

/* Takes `play.tree` after a reload (control/retune.h), which no recording replays. */
COMMAND(SG_RETUNE, SG_TO_VOICE, NULL, sg_apply_retune, )

/* Only recordings have these two: they tell when a streamed voice had to wait for its file (ring_voice.c). */
CALL(SG_WITHHOLD, SG_TO_VOICE, "withhold", sg_apply_withhold, NULL,
     sg_send_to_voice(engine, AS_VOICE, &(sg_command){.type = SG_WITHHOLD}, NULL), )

CALL(SG_DELIVER, SG_TO_VOICE, "deliver", sg_apply_deliver, NULL,
     sg_send_to_voice(engine, AS_VOICE, &(sg_command){.type = SG_DELIVER}, NULL), )

/* Parameters. An owner's value is sent to each of its voices. */

VERB(sg_set_parameter_form, "parameter", "set a parameter to a number or a label",
     segue_set_parameter(engine, AS_NAME(0), AS_NUMBER(1), AS_SCOPE(2)),
     PARAMETER(0)
     SETTING(0)
     SCOPE)

COMMAND(SG_SET_PARAMETER, SG_TO_ENGINE, "parameter", sg_apply_to_parameters,
        PARAMETER(command->parameter)
        SETTING(command->value))

COMMAND(SG_SET_VOICE_VALUE, SG_TO_VOICE_VALUE, "parameter", sg_apply_voice_value,
        PARAMETER(command->parameter)
        SETTING(command->value))

VERB(sg_clear_parameter_form, "clear-parameter", "let the next wider value hold, or the default",
     segue_clear_parameter(engine, AS_NAME(0), AS_SCOPE(1)),
     PARAMETER(0)
     SCOPE)

COMMAND(SG_CLEAR_VOICE_VALUE, SG_TO_VOICE_VALUE, "clear-parameter", sg_apply_voice_value,
        PARAMETER(command->parameter))

/* Follows a play whose owner's value is gliding, and says where that stands. The play has its goal. */
CALL(SG_JOIN_GLIDE, SG_TO_VOICE, "join-glide", sg_apply_join_glide, NULL,
     sg_replay_join(engine, AS_VOICE, AS_NAME(0), AS_NUMBER(1)),
     PARAMETER(command->parameter)
     NUMBER(NULL, "X", command->value, -2 * SG_MAX_VALUE, 2 * SG_MAX_VALUE))

/* These two open a recording that has lost its start. One of the game's values has this long to go to its goal; and
 * from here on values glide, though no block has been rendered. */
CALL(SG_RESUME_GLIDE, SG_TO_ENGINE, "resume-glide", sg_apply_to_parameters, NULL,
     sg_replay_glide(engine, AS_NAME(0), AS_NUMBER(1), AS_SECONDS(2)),
     PARAMETER(command->parameter)
     NUMBER(NULL, "SLOPE", command->value, -2 * SG_MAX_VALUE, 2 * SG_MAX_VALUE)
     DURATION(NULL, command->frames))

CALL(SG_UNDER_WAY, SG_TO_ENGINE, "under-way", sg_apply_to_parameters, NULL,
     sg_replay_under_way(engine), )

/* Buses */

CALL(SG_PAUSE_BUS, SG_TO_BUS, "pause-bus", sg_apply_pause_bus, "hold all that plays through a bus",
     segue_pause_bus(engine, AS_BUS), )

CALL(SG_RESUME_BUS, SG_TO_BUS, "resume-bus", sg_apply_resume_bus, "undo pause-bus",
     segue_resume_bus(engine, AS_BUS), )

CALL(SG_SET_VOLUME, SG_TO_BUS, "volume", sg_apply_volume, "set the player's volume",
     segue_set_volume(engine, AS_BUS, AS_NUMBER(0)),
     NUMBER(NULL, "G", command->value, 0, 1))

CALL(SG_BEGIN_DUCK, SG_TO_NEW_DUCK, "duck", sg_apply_begin_duck, "turn a bus down",
     duck_as(engine, AS_NAME(0), AS_NUMBER(1), AS_SECONDS(2), AS_HANDLE),
     BUS(profile->buses[command->duck.bus].name)
     NUMBER(NULL, "G", command->duck.gain, 0, 1)
     DURATION("fade", command->duck.frames))

CALL(SG_END_DUCK, SG_TO_DUCK, "unduck", sg_apply_end_duck, "end a duck",
     segue_end_duck(engine, AS_DUCK, AS_SECONDS(0)),
     DURATION("fade", command->frames))

/* Listeners */

CALL(SG_SET_LISTENER, SG_TO_LISTENER, "listener", sg_apply_listener, "place, turn or add a listener",
     sg_change_listener(engine, AS_LISTENER, VECTOR_OR_NULL(0), VECTOR_OR_NULL(1), VECTOR_OR_NULL(2)),
     VECTOR("at", command->listener.placed.position)
     VECTOR("forward", command->listener.forward)
     VECTOR("up", command->listener.up))

CALL(SG_SET_LISTENER_VELOCITY, SG_TO_LISTENER, "listener", sg_apply_listener_velocity, "place, turn or add a listener",
     IF_GIVEN(segue_set_listener_velocity(engine, AS_LISTENER, AS_VECTOR(0))),
     VECTOR("velocity", command->position))

CALL(SG_REMOVE_LISTENER, SG_TO_LISTENER, "remove-listener", sg_apply_remove_listener,
     "take away a listener other than the first",
     segue_remove_listener(engine, AS_LISTENER), )

/* The engine */

CALL(SG_SET_SPEAKERS, SG_TO_ENGINE, "speakers", sg_apply_speakers, "switch between stereo and headphones",
     segue_set_speakers(engine, speakers_named(AS_NAME(0))),
     CHOICE(NULL, "stereo|headphones", sg_speakers_name(command->speakers)))

CALL(SG_SUSPEND, SG_TO_ENGINE, "suspend", sg_apply_suspend, "freeze and silence the output",
     segue_suspend(engine), )

CALL(SG_WAKE, SG_TO_ENGINE, "wake", sg_apply_wake, "undo suspend",
     segue_wake(engine), )

/* Keeps the commands behind it in the queue until its `frame`. Their own frames record that, so it has no word. */
COMMAND(SG_HOLD_UNTIL, SG_TO_ENGINE, NULL, sg_apply_hold_until, )

/* Music. Its lines begin with "deck" and the number of the track. */

#define UNLESS_ZERO(key, value, most) ONLY_IF((value) != 0, COUNT(key, value, most))
#define FADE(value) OPTION(fade, COUNT("fade", value, INT32_MAX))
#define ON(value) OPTION(on, CHOICE("on", "beat|bar|loop|marker", sg_boundary_word((uint8_t)(value))))

#define VISIT(cue, visit)                                                                                              \
    OPTION(section, ONLY_IF(cue, NAME("section", (cue)->sections[(visit).section].name)))                              \
    OPTION(origin, ONLY_IF(cue, INTEGER("origin", (visit).first_beat)))                                                \
    OPTION(seconds, ONLY_IF((cue) && !sg_is_first_visit(cue, &(visit)), INTEGER("seconds", (visit).origin.seconds)))   \
    OPTION(fraction, ONLY_IF((cue) && !sg_is_first_visit(cue, &(visit)), INTEGER("fraction", (visit).origin.fraction)))\
    OPTION(pass, UNLESS_ZERO("pass", (visit).first_pass, SG_LONGEST_RUN))                                              \
    OPTION(turn, UNLESS_ZERO("turn", (visit).turn, UINT32_MAX))                                                        \
    OPTION(kind, UNLESS_ZERO("kind", sg_kind_of_visit(&(visit)), SG_BRIDGE_VISIT | SG_BRIEF_VISIT))

#define TRACK_SETUP(setup)                                                                                             \
    OPTION(name, NAME(NULL, (setup)->id))                                                                              \
    OPTION(at, COUNT("at", (setup)->position.transport, SG_LONGEST_RUN))                                               \
    FADE(command->start.fade)                                                                                          \
    OPTION(out, ONLY_IF(command->start.fade_out != command->start.fade,                                                \
                        COUNT("out", command->start.fade_out, INT32_MAX)))                                             \
    OPTION(track, ONLY_IF((setup)->number >= 0, COUNT("track", (uint64_t)(setup)->number, INT32_MAX)))                 \
    OPTION(layout, NAME("layout", (setup)->layout))                                                                    \
    VISIT((setup)->cue, (setup)->position.visit)                                                                       \
    OPTION(intensity, ONLY_IF((setup)->cue, NUMBER("intensity", "X", (setup)->position.intensity, 0, 1)))              \
    OPTION(seed, ONLY_IF((setup)->seed != 0, INTEGER("seed", (setup)->seed)))                                         \
    OPTION(state, NAME("state", (setup)->state))                                                                       \
    OPTION(course, ONLY_IF((setup)->cue, INTEGER("course", (setup)->course)))

#define SUPPLY                                                                                                         \
    OPTION(name, NAME(NULL, command->supply.name))                                                                     \
    OPTION(at, COUNT("at", command->supply.cursor, SG_LONGEST_RUN))                                                    \
    OPTION(turn, UNLESS_ZERO("turn", command->supply.turn, UINT32_MAX))

DECK(SG_SET_LOOK_AHEAD, SG_TO_MUSIC, "look-ahead", sg_apply_look_ahead, replay_look_ahead,
     OPTION(frames, INTEGER("frames", command->frames)))

/* Now, in place of whatever plays. */
DECK(SG_START_TRACK, SG_TO_NEW_TRACK, "start", sg_apply_start_track, replay_start,
     TRACK_SETUP(command->start.setup))

/* When the lead track has ended, or has reached its loop's end, or the boundary `on`, and `not_before` has come. */
DECK(SG_QUEUE_TRACK, SG_TO_NEW_TRACK, "queue", sg_apply_queue_track, replay_start,
     TRACK_SETUP(command->start.setup)
     OPTION(not_before, COUNT("after", command->start.not_before, SG_LONGEST_RUN))
     ON(command->start.on))

/* The same, with no track ready to follow. */
DECK(SG_GIVE_WAY, SG_TO_MUSIC, "give-way", sg_apply_give_way, replay_give_way,
     OPTION(not_before, COUNT("after", command->start.not_before, SG_LONGEST_RUN))
     FADE(command->start.fade_out)
     ON(command->start.on))

DECK(SG_CANCEL_QUEUE, SG_TO_MUSIC, "unqueue", sg_apply_cancel_queue, replay_unqueue, )

DECK(SG_STOP_TRACK, SG_TO_TRACK, "stop", sg_apply_stop_track, replay_stop,
     FADE(command->stop.fade)
     ON(command->stop.on))

/* A stop that makes room for other music. */
DECK(SG_REPLACE_TRACK, SG_TO_TRACK, "replace", sg_apply_stop_track, replay_stop,
     FADE(command->stop.fade))

DECK(SG_PAUSE_TRACK, SG_TO_TRACK, "pause", sg_apply_pause_track, replay_pause,
     FADE(command->frames))

DECK(SG_RESUME_TRACK, SG_TO_TRACK, "resume", sg_apply_resume_track, replay_pause,
     FADE(command->frames))

/* Takes `numbers` after a reload (music/tuning.h), which no recording holds. It reaches a queued track too. */
COMMAND(SG_RETUNE_TRACK, SG_TO_MUSIC, NULL, sg_apply_retune_track, )

/* What the game has asked for. Only the replay of an edited cue needs it (music/redirect.h). */
DECK(SG_NOTE_GOAL, SG_TO_CUE, "goal", sg_apply_nothing, replay_goal,
     OPTION(name, NAME(NULL, command->goal.section))
     OPTION(state, NAME("state", command->goal.state)))

/* The same section twice cancels a change. */
DECK(SG_PLAN_CHANGE, SG_TO_CUE, "change", sg_apply_plan_change, replay_change,
     OPTION(name, NAME(NULL, command->change.to_name))
     OPTION(previous, NAME("from", command->change.from_name))
     OPTION(resume_bar, UNLESS_ZERO("resume", command->change.resume_bar, UINT16_MAX)))

/* The decks of what comes next (schedule.h): the pending change's section or its bridge, what follows that bridge, and
 * what follows the end of the section that is playing. */
DECK(SG_SUPPLY_CHANGE, SG_TO_CUE, "supply", sg_apply_supply_change, replay_supply,
     SUPPLY
     OPTION(bridge, UNLESS_ZERO("bridge", command->supply.is_bridge, 1)))

DECK(SG_SUPPLY_DESTINATION, SG_TO_CUE, "then", sg_apply_supply_change, replay_supply,
     SUPPLY)

DECK(SG_SUPPLY_SUCCESSOR, SG_TO_CUE, "follow", sg_apply_supply_successor, replay_supply,
     SUPPLY
     OPTION(previous, NAME("after", command->supply.after_name)))

/* The tail of a section that was left before the frame on which the track starts. */
DECK(SG_SUPPLY_TAIL, SG_TO_CUE, "ring", sg_apply_supply_tail, replay_tail,
     VISIT(command->tail.cue, command->tail.visit)
     OPTION(last_pass, COUNT("last", command->tail.last_pass, SG_LONGEST_RUN)))

DECK(SG_SET_INTENSITY, SG_TO_CUE, "layers", sg_apply_intensity, replay_intensity,
     OPTION(intensity, NUMBER("intensity", "X", command->intensity.value, 0, 1)))

DECK(SG_MUTE_LAYERS, SG_TO_CUE, "mute", sg_apply_mute_layers, replay_mute,
     OPTION(name, NAME(NULL, command->mute.name))
     OPTION(mask, COUNT("mask", command->mute.mask, UINT16_MAX)))

/* On the stinger's own boundary. */
DECK(SG_PLAY_STINGER, SG_TO_NEW_STINGER, "stinger", sg_apply_play, replay_stinger,
     OPTION(name, NAME(NULL, command->play.stinger->name))
     OPTION(seed, INTEGER("seed", command->play.seed)))

/* With the pending change of section. */
DECK(SG_PLAY_CHANGE_STINGER, SG_TO_NEW_STINGER, "change-stinger", sg_apply_play, replay_stinger,
     OPTION(name, NAME(NULL, command->play.stinger->name))
     OPTION(seed, INTEGER("seed", command->play.seed)))

#undef NONZERO_VECTOR
#undef DISTANCE
#undef PLAY_OPTIONS
#undef UNLESS_ZERO
#undef FADE
#undef ON
#undef VISIT
#undef TRACK_SETUP
#undef SUPPLY
#undef COMMAND
#undef CALL
#undef VERB
#undef DECK
