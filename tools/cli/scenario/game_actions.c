/* Owners, levels, pauses, and the engine as a whole. */
#include "cli/scenario/actions.h"

bool run_move(scenario_session *session, const scenario_command *command, GError **error) {
    segue_status status = segue_move_owner(session->engine, command->number, command->at);
    if (status == SEGUE_OK && command->given & GIVEN_VELOCITY) {
        status = segue_set_owner_velocity(session->engine, command->number, command->velocity);
    }
    if (status == SEGUE_OK && command->given & GIVEN_FORWARD) {
        status = segue_set_owner_forward(session->engine, command->number, command->forward);
    }
    return session_did(session, status, error);
}

bool run_destroy(scenario_session *session, const scenario_command *command, GError **error) {
    return session_did(session, segue_destroy_owner(session->engine, command->number), error);
}

bool run_level(scenario_session *session, const scenario_command *command, GError **error) {
    segue_level level = SEGUE_INIT(segue_level);
    level.music = command->id;
    level.soft = command->given & GIVEN_SOFT;
    level.fade = fade_seconds(session, command);
    g_autofree const char **ids = word_list_array(command->list);
    if (command->list.count > 0 && !session_load(session, ids, command->list.count, &level.lease, error)) {
        return false;
    }
    if (!session_did(session, segue_enter_level(session->engine, &level), error)) {
        segue_release_lease(session->engine, level.lease);
        return false;
    }
    return true;
}

bool run_pause(scenario_session *session, const scenario_command *command G_GNUC_UNUSED, GError **error) {
    return session_did(session, segue_pause_game(session->engine), error);
}

bool run_step(scenario_session *session, const scenario_command *command G_GNUC_UNUSED, GError **error) {
    return session_did(session, segue_step_game(session->engine), error);
}

bool run_resume(scenario_session *session, const scenario_command *command G_GNUC_UNUSED, GError **error) {
    return session_did(session, segue_resume_game(session->engine), error);
}

bool run_restart(scenario_session *session, const scenario_command *command, GError **error) {
    return session_did(session, segue_restart_game(session->engine, command->given & GIVEN_MUSIC), error);
}

bool run_reload(scenario_session *session, const scenario_command *command G_GNUC_UNUSED, GError **error) {
    segue_lease lease;
    if (!session_did(session, segue_reload(session->engine, &lease), error)) {
        return false;
    }
    bool reloaded = session_wait(session, lease, error);
    segue_release_lease(session->engine, lease);
    return reloaded;
}

bool run_stall(scenario_session *session, const scenario_command *command, GError **error) {
    segue_resource_info source = SEGUE_INIT(segue_resource_info);
    if (!session_did(session, segue_get_resource_info(session->engine, command->id, &source), error)) {
        return false;
    }
    slow_disk_stall(session->disk, source.path, command->frame + command->duration);
    return true;
}

bool run_status(scenario_session *session, const scenario_command *command G_GNUC_UNUSED, GError **error) {
    bool described = session_did(session, segue_describe_engine(session->engine, write_to_file, stdout), error);
    fflush(stdout);
    return described;
}

bool run_log(scenario_session *session, const scenario_command *command, GError **error) {
    segue_log_level level = command->choice ? SEGUE_LOG_INFO : SEGUE_LOG_WARNING;
    return session_did(session, segue_set_log_level(session->engine, command->name, level), error);
}
