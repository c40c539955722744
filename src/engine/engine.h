/* The engine's parts, and what the files of this folder, one for each public header, have in common. */
#ifndef SG_ENGINE_ENGINE_H
#define SG_ENGINE_ENGINE_H

#include "base/sized.h"
#include "dsp/spectrum.h"
#include "engine/recorder.h"
#include "engine/silent.h"
#include "game/game.h"
#include "mixer/renderer.h"
#include "segue/internal/observe.h"
#include "segue/segue.h"

struct segue_engine { // NOLINT(clang-analyzer-optin.performance.Padding): there is only one
    sg_renderer renderer;
    sg_control control;
    sg_music music;
    sg_game game;
    sg_recorder recorder;

    sg_heap heap;
    char *folder;
    segue_files files;
    const sg_profile_revision *profile; /* the loader owns it */
    sg_spectrum *spectrum;              /* null until one is asked for */
    segue_observer observer;            /* its size is 0 if there is none */
    sg_costs *costs;                    /* null until it is first watched */
    sg_dsp *dsp;
    segue_work work;
    bool effects_checked; /* for functions that are not registered */

    segue_output output; /* its size is 0 if the game renders */
    void *output_stream;
    segue_output_state output_state;
    uint32_t output_latency;
    sg_silence silence;
    bool output_suspended; /* as far as the renderer has been told */

    struct {
        segue_vec3 forward, up; /* as the game gave them */
    } listener_axes[SEGUE_MAX_LISTENERS];

    float volumes[SG_MAX_BUSES];
    sg_handles ducks;
    bool duck_ending[SG_MAX_DUCKS];
};

/* Refuses a call that lacks its engine, or for which `condition` does not hold. */
#define SG_REQUIRE(engine, condition, ...)                                                                             \
    do {                                                                                                               \
        if (!(engine)) {                                                                                               \
            return SEGUE_BAD_ARGUMENT;                                                                                 \
        }                                                                                                              \
        if (!(condition)) {                                                                                            \
            return sg_logged(&(engine)->control, sg_fail(&(engine)->control.error, SEGUE_BAD_ARGUMENT, __VA_ARGS__));  \
        }                                                                                                              \
    } while (0)

#define SG_REQUIRE_ENGINE(engine) SG_REQUIRE(engine, true, "no engine")
#define SG_NO_SIZE "its size is not set: make it with its defaults function or SEGUE_INIT"

/* Hands a result to the caller's struct. */
#define SG_ANSWER(engine, theirs, ours)                                                                                \
    (SG_GIVE_SIZED(theirs, ours) ? SEGUE_OK                                                                            \
                                 : sg_logged(&(engine)->control, sg_fail(&(engine)->control.error, SEGUE_BAD_ARGUMENT, \
                                                                         "the struct is null, or " SG_NO_SIZE)))

/* False for a number that is not finite, too. */
static inline bool sg_within(double value, double least, double most) {
    return value >= least && value <= most;
}

static inline bool sg_is_finite_vector(segue_vec3 position) {
    return isfinite(position.x) && isfinite(position.y) && isfinite(position.z);
}

/* Shows the renderer the commands of this call, all at once, and passes the call's status on. */
static inline segue_status sg_finish(segue_engine *engine, segue_status status) {
    sg_link_flush(&engine->control.link);
    return status;
}

/* Checks a command's arguments by the table, and sends it to a voice. `emitter`, which may be null, is where the caller
 * notes what the control thread must remember of it. */
segue_status sg_send_to_voice(segue_engine *engine, segue_voice voice, const sg_command *command, sg_emitter **emitter);

/* Places a listener. What is null stays as it is, or for a new listener is what the first begins with. */
segue_status sg_change_listener(segue_engine *engine, uint32_t index, const segue_vec3 *position,
                                const segue_vec3 *forward, const segue_vec3 *up);

/* Checks a fade in seconds, and gives it in frames. */
segue_status sg_fade_frames(segue_engine *engine, double seconds, uint32_t *frames);

/* Takes the renderer's notifications, and makes finished loads visible. */
void sg_catch_up(segue_engine *engine);

/* Moves the music on after a request. */
segue_status sg_finish_music(segue_engine *engine, segue_status status);

/* An sg_profile_fn: makes a reload's profile the engine's. */
void sg_adopt_profile(void *user, const sg_profile_revision *profile);

/* Once for each profile, and not before the first update: the game registers its effects after it has opened. */
void sg_warn_of_missing_effects(segue_engine *engine);

/* Null `paths` means that any file may have changed. */
segue_status sg_reload(segue_engine *engine, const char *const *paths, size_t count, segue_lease *lease);

/* What the game has asked for holds at once, though the renderer has yet to hear of it. */
segue_voice_state sg_voice_state_of(const segue_engine *engine, const sg_emitter *emitter);

/* Offline, loading takes no time. */
void sg_load_if_offline(segue_engine *engine);

/* Checks a play's options, and sets the HAS flags for what they have. */
segue_status sg_take_play_options(segue_engine *engine, const segue_play_options *given, segue_play_options *options);

segue_status sg_open_output(segue_engine *engine, const segue_output *output);
void sg_close_output(segue_engine *engine);
void sg_update_output(segue_engine *engine);

#endif
