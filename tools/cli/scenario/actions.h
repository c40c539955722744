/* What each verb does, in calls to the engine. A command must have passed its check. */
#ifndef CLI_SCENARIO_ACTIONS_H
#define CLI_SCENARIO_ACTIONS_H

#include "cli/scenario/session.h"

static inline double fade_seconds(const scenario_session *session, const scenario_command *command) {
    return (double)command->duration / session->rate;
}

static inline segue_boundary boundary_of(const scenario_command *command) {
    static const segue_boundary boundaries[] = {SEGUE_ON_BEAT, SEGUE_ON_BAR, SEGUE_ON_LOOP, SEGUE_ON_MARKER};
    return command->given & GIVEN_ON ? boundaries[command->choice] : SEGUE_ON_NOW;
}

/* A game cannot know that a voice has just ended, so it is no fault to change or stop one that has. */
static inline bool did_unless_ended(scenario_session *session, segue_status status, GError **error) {
    return status == SEGUE_STALE || session_did(session, status, error);
}

/* music_actions.c */
bool run_music(scenario_session *session, const scenario_command *command, GError **error);
bool run_track(scenario_session *session, const scenario_command *command, GError **error);
bool run_music_stop(scenario_session *session, const scenario_command *command, GError **error);
bool run_music_pause(scenario_session *session, const scenario_command *command, GError **error);
bool run_music_resume(scenario_session *session, const scenario_command *command, GError **error);
bool run_tracks(scenario_session *session, const scenario_command *command, GError **error);
bool run_mount(scenario_session *session, const scenario_command *command, GError **error);
bool run_state(scenario_session *session, const scenario_command *command, GError **error);
bool run_intensity(scenario_session *session, const scenario_command *command, GError **error);
bool run_stinger(scenario_session *session, const scenario_command *command, GError **error);
bool run_save(scenario_session *session, const scenario_command *command, GError **error);
bool run_load(scenario_session *session, const scenario_command *command, GError **error);
bool run_deck(scenario_session *session, const scenario_command *command, GError **error);

/* game_actions.c */
bool run_move(scenario_session *session, const scenario_command *command, GError **error);
bool run_destroy(scenario_session *session, const scenario_command *command, GError **error);
bool run_level(scenario_session *session, const scenario_command *command, GError **error);
bool run_pause(scenario_session *session, const scenario_command *command, GError **error);
bool run_step(scenario_session *session, const scenario_command *command, GError **error);
bool run_resume(scenario_session *session, const scenario_command *command, GError **error);
bool run_restart(scenario_session *session, const scenario_command *command, GError **error);
bool run_reload(scenario_session *session, const scenario_command *command, GError **error);
bool run_stall(scenario_session *session, const scenario_command *command, GError **error);
bool run_status(scenario_session *session, const scenario_command *command, GError **error);
bool run_log(scenario_session *session, const scenario_command *command, GError **error);

#endif
