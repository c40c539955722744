/* The table of commands: each thing that the control thread can ask of the renderer, described once. The enum, the
 * renderer's dispatch, the ranges of arguments, the lines of a recording and the words of scenarios are made from it.
 *
 *   COMMAND(type, target, word, handler, arguments)
 *   CALL(type, target, word, handler, summary, call, arguments)
 *
 * `target` is an sg_command_target. `handler` carries the command out on the render thread. `arguments` make up its line in
 * a scenario, each with an expression that reads it from `command`:
 *
 *   NUMBER(key, placeholder, value, least, most)   a float; with a `most` of INFINITY it must be above `least`
 *   VECTOR(key, value)
 *   DURATION(key, value)                           frames of the engine, up to an hour
 *   FRAME(key, value)                              a frame of a source, or of the run
 *   INTEGER(key, value)
 *   NAME(key, value)                               text that lasts as long as the engine
 *   ONLY_IF(condition, argument)
 *
 * An argument with a key is written `key=value`, and is zero if it is left out, as a zero DURATION or FRAME and
 * a null NAME are in a recording. Those with a null key come first.
 *
 * A CALL is a word of scenarios with no code in the tools. To run its line, `call` is evaluated with `engine`, with
 * `voice` or `bus`, and with the arguments counted from 0, as AS_NUMBER, AS_VECTOR, AS_SECONDS, AS_INTEGER or
 * AS_NAME. Where rows share a word, a line runs each row whose first argument it gives. A null `summary` keeps it out of the help.
 * A COMMAND needs more than one call to be replayed: a scenario's own verb keeps its names, or music/replay.c opens its
 * streams.
 *
 * Define COMMAND, and CALL if it differs, before including this. Users keep recordings, so words and keys stay. */

#ifndef CALL
#define CALL(type, target, word, handler, summary, call, ...) COMMAND(type, target, word, handler, __VA_ARGS__)
#endif

/* Voices */

COMMAND(SG_PLAY, SG_TO_NEW_VOICE, "play", sg_apply_play,
        NAME(NULL, command->play.sound->id)
        INTEGER("seed", command->play.seed)
        NAME("on", sg_boundary_word(command->play.on))
        NUMBER("gain", "G", command->play.params.gain, 0, 16)
        NUMBER("rate", "R", command->play.params.rate, 0, INFINITY)
        NUMBER("pan", "P", command->play.params.pan, -1, 1)
        VECTOR("at", command->play.params.position)
        ONLY_IF(!sg_is_zero(command->play.params.velocity), VECTOR("velocity", command->play.params.velocity))
        ONLY_IF(!sg_is_zero(command->play.params.forward), VECTOR("forward", command->play.params.forward))
        ONLY_IF(command->play.params.min_distance > 0,
                NUMBER("min_distance", "D", command->play.params.min_distance, 0, FLT_MAX))
        ONLY_IF(command->play.params.max_distance > 0,
                NUMBER("max_distance", "D", command->play.params.max_distance, 0, FLT_MAX))
        ONLY_IF(command->play.start_frame > command->applied_on, FRAME("start", command->play.start_frame))
        DURATION("fade", command->play.fade)
        FRAME("from", command->play.from_frame))

CALL(SG_SET_GAIN, SG_TO_VOICE, "set", sg_apply_gain, "change a voice",
     segue_fade_voice_gain(engine, voice, AS_NUMBER(0), AS_SECONDS(1)),
     NUMBER("gain", "G", command->value, 0, 16)
     DURATION("over", command->frames))

CALL(SG_SET_RATE, SG_TO_VOICE, "set", sg_apply_rate, "change a voice",
     segue_set_voice_rate(engine, voice, AS_NUMBER(0)),
     NUMBER("rate", "R", command->value, 0, INFINITY))

CALL(SG_SET_POSITION, SG_TO_VOICE, "set", sg_apply_position, "change a voice",
     segue_set_voice_position(engine, voice, AS_VECTOR(0)),
     VECTOR("at", command->position))

CALL(SG_SET_VELOCITY, SG_TO_VOICE, "set", sg_apply_velocity, "change a voice",
     segue_set_voice_velocity(engine, voice, AS_VECTOR(0)),
     VECTOR("velocity", command->position))

CALL(SG_SET_FORWARD, SG_TO_VOICE, "set", sg_apply_forward, "change a voice",
     segue_set_voice_forward(engine, voice, AS_VECTOR(0)),
     VECTOR("forward", command->position))

CALL(SG_SET_PAN, SG_TO_VOICE, "set", sg_apply_pan, "change a voice",
     segue_set_voice_pan(engine, voice, AS_NUMBER(0)),
     NUMBER("pan", "P", command->value, -1, 1))

CALL(SG_STOP, SG_TO_VOICE, "stop", sg_apply_stop, "stop a voice",
     segue_stop_voice(engine, voice, AS_SECONDS(0)),
     DURATION("fade", command->frames))

/* The game's pause is sent as this, to each voice that it holds. */
CALL(SG_PAUSE_VOICE, SG_TO_VOICE, "pause-voice", sg_apply_pause_voice, "hold a voice in place",
     segue_pause_voice(engine, voice, AS_SECONDS(0)),
     DURATION("fade", command->frames))

CALL(SG_RESUME_VOICE, SG_TO_VOICE, "resume-voice", sg_apply_resume_voice, "let a held voice go on",
     segue_resume_voice(engine, voice, AS_SECONDS(0)),
     DURATION("fade", command->frames))

CALL(SG_SEEK, SG_TO_VOICE, "seek", sg_apply_seek, "jump to a frame of a voice's source",
     segue_seek_voice(engine, voice, AS_INTEGER(0)),
     FRAME(NULL, command->frame))

CALL(SG_RELEASE, SG_TO_VOICE, "release", sg_apply_release, "let a voice's loops and repeats come to their end",
     segue_release_voice(engine, voice), )

/* Takes `play.tree` after a reload (control/retune.h), which no recording replays. */
COMMAND(SG_RETUNE, SG_TO_VOICE, NULL, sg_apply_retune, )

/* Only recordings have these two: they tell when a streamed voice had to wait for its file (ring_voice.c). */
CALL(SG_WITHHOLD, SG_TO_VOICE, "withhold", sg_apply_withhold, NULL,
     sg_send_to_voice(engine, voice, &(sg_command){.type = SG_WITHHOLD}, NULL), )

CALL(SG_DELIVER, SG_TO_VOICE, "deliver", sg_apply_deliver, NULL,
     sg_send_to_voice(engine, voice, &(sg_command){.type = SG_DELIVER}, NULL), )

/* Parameters. A recording names the parameter and the label of the first three (recording/transcript.c). */

#define PARAMETER_NAME NAME(NULL, sg_parameter_at(profile, command->parameter)->name)

COMMAND(SG_SET_PARAMETER, SG_TO_ENGINE, "parameter", sg_apply_to_parameters,
        INTEGER(NULL, command->parameter)
        NUMBER(NULL, "X", command->value, -SG_MAX_VALUE, SG_MAX_VALUE))

COMMAND(SG_SET_VOICE_VALUE, SG_TO_VOICE, "parameter", sg_apply_voice_value,
        INTEGER(NULL, command->parameter)
        NUMBER(NULL, "X", command->value, -SG_MAX_VALUE, SG_MAX_VALUE))

COMMAND(SG_CLEAR_VOICE_VALUE, SG_TO_VOICE, "clear-parameter", sg_apply_voice_value,
        INTEGER(NULL, command->parameter))

/* Follows a play whose owner's value is gliding, and says where that stands. The play has its goal. */
CALL(SG_JOIN_GLIDE, SG_TO_VOICE, "join-glide", sg_apply_join_glide, NULL,
     sg_replay_join(engine, voice, AS_NAME(0), AS_NUMBER(1)),
     PARAMETER_NAME
     NUMBER(NULL, "X", command->value, -2 * SG_MAX_VALUE, 2 * SG_MAX_VALUE))

/* These two open a recording that has lost its start. One of the game's values has this long to go to its goal; and
 * from here on values glide, though no block has been rendered. */
CALL(SG_RESUME_GLIDE, SG_TO_ENGINE, "resume-glide", sg_apply_to_parameters, NULL,
     sg_replay_glide(engine, AS_NAME(0), AS_NUMBER(1), AS_SECONDS(2)),
     PARAMETER_NAME
     NUMBER(NULL, "SLOPE", command->value, -2 * SG_MAX_VALUE, 2 * SG_MAX_VALUE)
     DURATION(NULL, command->frames))

CALL(SG_UNDER_WAY, SG_TO_ENGINE, "under-way", sg_apply_to_parameters, NULL,
     sg_replay_under_way(engine), )

/* Buses */

CALL(SG_PAUSE_BUS, SG_TO_BUS, "pause-bus", sg_apply_pause_bus, "hold all that plays through a bus",
     segue_pause_bus(engine, bus), )

CALL(SG_RESUME_BUS, SG_TO_BUS, "resume-bus", sg_apply_resume_bus, "undo pause-bus",
     segue_resume_bus(engine, bus), )

CALL(SG_SET_VOLUME, SG_TO_BUS, "volume", sg_apply_volume, "set the player's volume",
     segue_set_volume(engine, bus, AS_NUMBER(0)),
     NUMBER(NULL, "G", command->value, 0, 1))

COMMAND(SG_BEGIN_DUCK, SG_TO_DUCK, "duck", sg_apply_begin_duck,
        NAME(NULL, profile->buses[command->duck.bus].name)
        NUMBER(NULL, "G", command->duck.gain, 0, 1)
        DURATION("fade", command->duck.frames))

COMMAND(SG_END_DUCK, SG_TO_DUCK, "unduck", sg_apply_end_duck,
        DURATION("fade", command->frames))

/* Listeners */

COMMAND(SG_SET_LISTENER, SG_TO_LISTENER, "listener", sg_apply_listener,
        VECTOR("at", command->listener.placed.position)
        VECTOR("forward", command->listener.forward)
        VECTOR("up", command->listener.up))

COMMAND(SG_SET_LISTENER_VELOCITY, SG_TO_LISTENER, "listener", sg_apply_listener_velocity,
        VECTOR("velocity", command->position))

COMMAND(SG_REMOVE_LISTENER, SG_TO_LISTENER, "remove-listener", sg_apply_remove_listener, )

/* The engine */

COMMAND(SG_SET_SPEAKERS, SG_TO_ENGINE, "speakers", sg_apply_speakers,
        NAME(NULL, sg_speakers_name(command->speakers)))

CALL(SG_SUSPEND, SG_TO_ENGINE, "suspend", sg_apply_suspend, "freeze and silence the output",
     segue_suspend(engine), )

CALL(SG_WAKE, SG_TO_ENGINE, "wake", sg_apply_wake, "undo suspend",
     segue_wake(engine), )

/* Keeps the commands behind it in the queue until its `frame`. Their own frames record that, so it has no word. */
COMMAND(SG_HOLD_UNTIL, SG_TO_ENGINE, NULL, sg_apply_hold_until, )

/* Music. Its lines begin with "deck" and the number of the track. */

#define UNLESS_ZERO(key, value) ONLY_IF((value) != 0, INTEGER(key, value))

#define VISIT(cue, visit)                                                                                              \
    ONLY_IF(cue, NAME("section", (cue)->sections[(visit).section].name))                                               \
    ONLY_IF(cue, INTEGER("origin", (visit).first_beat))                                                                \
    ONLY_IF((cue) && !sg_is_first_visit(cue, &(visit)), INTEGER("seconds", (visit).origin.seconds))                    \
    ONLY_IF((cue) && !sg_is_first_visit(cue, &(visit)), INTEGER("fraction", (visit).origin.fraction))                  \
    UNLESS_ZERO("pass", (visit).first_pass)                                                                            \
    UNLESS_ZERO("turn", (visit).turn)                                                                                  \
    UNLESS_ZERO("kind", sg_kind_of_visit(&(visit)))

#define TRACK_SETUP(setup)                                                                                             \
    NAME(NULL, (setup)->id)                                                                                            \
    INTEGER("at", (setup)->position.transport)                                                                         \
    INTEGER("fade", command->start.fade)                                                                               \
    ONLY_IF(command->start.fade_out != command->start.fade, INTEGER("out", command->start.fade_out))                   \
    ONLY_IF((setup)->number >= 0, INTEGER("track", (uint64_t)(setup)->number))                                         \
    NAME("layout", (setup)->layout)                                                                                    \
    VISIT((setup)->cue, (setup)->position.visit)                                                                       \
    ONLY_IF((setup)->cue, NUMBER("intensity", "X", (setup)->position.intensity, 0, 1))                                 \
    UNLESS_ZERO("seed", (setup)->seed)

#define SUPPLY                                                                                                         \
    NAME(NULL, command->supply.name)                                                                                   \
    INTEGER("at", command->supply.cursor)                                                                              \
    UNLESS_ZERO("turn", command->supply.turn)

COMMAND(SG_SET_LOOK_AHEAD, SG_TO_MUSIC, "look-ahead", sg_apply_look_ahead,
        INTEGER("frames", command->frames))

/* Now, in place of whatever plays. */
COMMAND(SG_START_TRACK, SG_TO_NEW_TRACK, "start", sg_apply_start_track,
        TRACK_SETUP(command->start.setup))

/* When the lead track has ended, or has reached its loop's end, or the boundary `on`, and `not_before` has come. */
COMMAND(SG_QUEUE_TRACK, SG_TO_NEW_TRACK, "queue", sg_apply_queue_track,
        TRACK_SETUP(command->start.setup)
        INTEGER("after", command->start.not_before)
        NAME("on", sg_boundary_word((uint8_t)command->start.on)))

/* The same, with no track ready to follow. */
COMMAND(SG_GIVE_WAY, SG_TO_MUSIC, "give-way", sg_apply_give_way,
        INTEGER("after", command->start.not_before)
        INTEGER("fade", command->start.fade_out)
        NAME("on", sg_boundary_word((uint8_t)command->start.on)))

COMMAND(SG_CANCEL_QUEUE, SG_TO_MUSIC, "unqueue", sg_apply_cancel_queue, )

COMMAND(SG_STOP_TRACK, SG_TO_TRACK, "stop", sg_apply_stop_track,
        INTEGER("fade", command->stop.fade)
        NAME("on", sg_boundary_word((uint8_t)command->stop.on)))

/* A stop that makes room for other music. */
COMMAND(SG_REPLACE_TRACK, SG_TO_TRACK, "replace", sg_apply_stop_track,
        INTEGER("fade", command->stop.fade))

COMMAND(SG_PAUSE_TRACK, SG_TO_TRACK, "pause", sg_apply_pause_track,
        INTEGER("fade", command->frames))

COMMAND(SG_RESUME_TRACK, SG_TO_TRACK, "resume", sg_apply_resume_track,
        INTEGER("fade", command->frames))

/* Takes `numbers` after a reload (music/tuning.h), which no recording replays. It reaches a queued track too. */
COMMAND(SG_RETUNE_TRACK, SG_TO_MUSIC, NULL, sg_apply_retune_track, )

/* The same section twice cancels a change. */
COMMAND(SG_PLAN_CHANGE, SG_TO_CUE, "change", sg_apply_plan_change,
        NAME(NULL, command->change.to_name)
        NAME("from", command->change.from_name)
        UNLESS_ZERO("resume", command->change.resume_bar))

/* The decks of what comes next (schedule.h): the pending change's section or its bridge, what follows that bridge, and
 * what follows the end of the section that is playing. */
COMMAND(SG_SUPPLY_CHANGE, SG_TO_CUE, "supply", sg_apply_supply_change,
        SUPPLY
        UNLESS_ZERO("bridge", command->supply.is_bridge))

COMMAND(SG_SUPPLY_DESTINATION, SG_TO_CUE, "then", sg_apply_supply_change,
        SUPPLY)

COMMAND(SG_SUPPLY_SUCCESSOR, SG_TO_CUE, "follow", sg_apply_supply_successor,
        SUPPLY
        NAME("after", command->supply.after_name))

/* The tail of a section that was left before the frame on which the track starts. */
COMMAND(SG_SUPPLY_TAIL, SG_TO_CUE, "ring", sg_apply_supply_tail,
        VISIT(command->tail.cue, command->tail.visit)
        INTEGER("last", command->tail.last_pass))

COMMAND(SG_SET_INTENSITY, SG_TO_CUE, "layers", sg_apply_intensity,
        NUMBER("intensity", "X", command->intensity.value, 0, 1))

COMMAND(SG_MUTE_LAYERS, SG_TO_CUE, "mute", sg_apply_mute_layers,
        NAME(NULL, command->mute.name)
        INTEGER("mask", command->mute.mask))

/* On the stinger's own boundary. */
COMMAND(SG_PLAY_STINGER, SG_TO_NEW_STINGER, "stinger", sg_apply_play,
        NAME(NULL, command->play.stinger->name)
        INTEGER("seed", command->play.seed))

/* With the pending change of section. */
COMMAND(SG_PLAY_CHANGE_STINGER, SG_TO_NEW_STINGER, "change-stinger", sg_apply_play,
        NAME(NULL, command->play.stinger->name)
        INTEGER("seed", command->play.seed))

#undef PARAMETER_NAME
#undef UNLESS_ZERO
#undef VISIT
#undef TRACK_SETUP
#undef SUPPLY
#undef COMMAND
#undef CALL
