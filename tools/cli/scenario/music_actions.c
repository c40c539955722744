/* The music player, the cue that it plays, and its saved games. */
#include "cli/scenario/actions.h"

#include "cli/scenario/mount_lines.h"

static segue_music_options music_options(const scenario_session *session, const scenario_command *command) {
    segue_music_options options = SEGUE_INIT(segue_music_options);
    options.force = command->given & GIVEN_FORCE;
    options.fade = fade_seconds(session, command);
    options.from_frame = command->from;
    options.on = boundary_of(command);
    return options;
}

bool run_music(scenario_session *session, const scenario_command *command, GError **error) {
    segue_music_options options = music_options(session, command);
    return session_did(session, segue_request_music(session->engine, command->id, &options, NULL), error);
}

bool run_track(scenario_session *session, const scenario_command *command, GError **error) {
    segue_music_options options = music_options(session, command);
    return session_did(session, segue_request_track(session->engine, (uint32_t)command->number, &options, NULL), error);
}

bool run_music_stop(scenario_session *session, const scenario_command *command, GError **error) {
    double fade = fade_seconds(session, command);
    return session_did(session, segue_stop_music_on(session->engine, boundary_of(command), fade), error);
}

bool run_music_pause(scenario_session *session, const scenario_command *command, GError **error) {
    return session_did(session, segue_pause_music(session->engine, fade_seconds(session, command)), error);
}

bool run_music_resume(scenario_session *session, const scenario_command *command, GError **error) {
    return session_did(session, segue_resume_music(session->engine, fade_seconds(session, command)), error);
}

bool run_tracks(scenario_session *session, const scenario_command *command, GError **error) {
    segue_files files = SEGUE_INIT(segue_files);
    segue_mounted_files(session->mounts, &files);
    return session_did(session, segue_use_track_table(session->engine, command->id, command->name, &files), error);
}

bool run_mount(scenario_session *session, const scenario_command *command, GError **error) {
    g_autofree char *path = session_path(session, command->name);
    segue_error cause = SEGUE_INIT(segue_error);
    segue_status status = segue_mount(session->mounts, path, &cause);
    if (status != SEGUE_OK) {
        return scenario_fail(error, status, "%s", cause.message);
    }
    note_mount(session, command->name);
    return true;
}

bool run_state(scenario_session *session, const scenario_command *command, GError **error) {
    return session_did(session, segue_set_music_state(session->engine, SEGUE_CURRENT_MUSIC, command->name), error);
}

bool run_intensity(scenario_session *session, const scenario_command *command, GError **error) {
    return session_did(session, segue_set_music_intensity(session->engine, SEGUE_CURRENT_MUSIC, command->real), error);
}

bool run_stinger(scenario_session *session, const scenario_command *command, GError **error) {
    segue_status status = segue_play_music_stinger(session->engine, SEGUE_CURRENT_MUSIC, command->name);
    return status == SEGUE_OVERLAP || session_did(session, status, error);
}

bool run_save(scenario_session *session, const scenario_command *command, GError **error) {
    g_autofree char *path = session_path(session, command->name);
    output_file save = {0};
    bool saved = output_open(&save, path, error) &&
                 session_did(session, segue_save_music(session->engine, write_to_file, save.file), error) &&
                 outputs_commit(&save, 1, error);
    output_close(&save);
    return saved;
}

bool run_load(scenario_session *session, const scenario_command *command, GError **error) {
    g_autofree char *path = session_path(session, command->name);
    g_autoptr(GString) save = input_read(path, MAX_SAVE_MIB, error);
    if (!save) {
        return false;
    }
    session_lift_stalls(session, true);
    segue_status status = (command->given & GIVEN_EXACT ? segue_restore_music_exactly
                                                        : segue_restore_music)(session->engine, save->str, save->len);
    session_lift_stalls(session, false);
    return status == SEGUE_OK || scenario_fail(error, status, "%s: %s", path, segue_last_error(session->engine));
}

bool run_deck(scenario_session *session, const scenario_command *command, GError **error) {
    g_autofree const char **words = word_list_array(command->list);
    session_lift_stalls(session, true);
    segue_status status = segue_replay_deck(session->engine, words, command->list.count);
    session_lift_stalls(session, false);
    return session_did(session, status, error);
}
