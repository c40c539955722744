#include "cli/scenario/checks.h"

#include "cli/scenario/overwrites.h"

#include <string.h>

static bool find_kind(scenario_session *session, const char *id, const char **kind, GError **error) {
    segue_resource_info info = SEGUE_INIT(segue_resource_info);
    if (!session_did(session, segue_get_resource_info(session->engine, id, &info), error)) {
        return false;
    }
    *kind = info.kind;
    return true;
}

static bool check_kind(scenario_session *session, const char *id, const char *wanted, GError **error) {
    const char *kind = NULL;
    return find_kind(session, id, &kind, error) &&
           (strcmp(kind, wanted) == 0 ||
            scenario_fail(error, SEGUE_BAD_CONTENT, "%s is of the kind \"%s\", not \"%s\"", id, kind, wanted));
}

/* Notes a definition for session_prepare to load, and the first command that needs it. */
static void need(scenario_session *session, const char *id, scenario_command *command) {
    if (!g_hash_table_contains(session->loaded, id) && !g_hash_table_contains(session->needed, id)) {
        g_hash_table_insert(session->needed, (char *)id, command);
    }
}

uint64_t *define_name(GHashTable *names, const char *name) {
    uint64_t *handle = g_hash_table_lookup(names, name);
    if (!handle) {
        handle = g_new0(uint64_t, 1);
        g_hash_table_insert(names, g_strdup(name), handle);
    }
    return handle;
}

static bool find_name(GHashTable *names, const char *definer, scenario_command *command, GError **error) {
    command->handle = g_hash_table_lookup(names, command->name);
    return command->handle ||
           scenario_fail(error, SEGUE_NOT_FOUND, "no earlier %s gave the name \"%.200s\"", definer, command->name);
}

bool check_sound(scenario_session *session, scenario_command *command, GError **error) {
    if (!check_kind(session, command->id, "sound", error)) {
        return false;
    }
    need(session, command->id, command);
    return true;
}

bool check_voice(scenario_session *session, scenario_command *command, GError **error) {
    return find_name(session->voices, "\"play ... as=NAME\"", command, error);
}

bool check_parameter(scenario_session *session, scenario_command *command, GError **error) {
    return session_did(session, segue_find_parameter(session->engine, command->id, &(segue_parameter){0}), error);
}

bool check_bus(scenario_session *session, scenario_command *command, GError **error) {
    g_autoptr(GString) known = g_string_new(NULL);
    segue_bus_info bus = SEGUE_INIT(segue_bus_info);
    for (size_t i = 0; segue_inspect_bus(session->engine, i, &bus); i++) {
        if (strcmp(bus.name, command->id) == 0) {
            return true;
        }
        g_string_append_printf(known, "%s%s", i ? ", " : "", bus.name);
    }
    return scenario_fail(error, SEGUE_NOT_FOUND, "there is no bus \"%.200s\"; the profile has %s", command->id,
                         known->str);
}

bool check_duck(scenario_session *session, scenario_command *command, GError **error) {
    return find_name(session->ducks, "\"duck\"", command, error);
}

bool check_music(scenario_session *session, scenario_command *command, GError **error) {
    return check_kind(session, command->id, "music", error);
}

bool check_tracks(scenario_session *session, scenario_command *command, GError **error) {
    need(session, command->id, command);
    return check_kind(session, command->id, "track-table", error);
}

bool check_level(scenario_session *session, scenario_command *command, GError **error) {
    for (word_list ids = command->list; ids.count > 0;) {
        const char *id = word_list_take(&ids);
        const char *kind = NULL;
        if (!find_kind(session, id, &kind, error)) {
            return false;
        }
        if (strcmp(kind, "audio-source") == 0) {
            return scenario_fail(error, SEGUE_BAD_CONTENT, "%s is an audio source; name a definition that uses it", id);
        }
        if (strcmp(kind, "sound") == 0) {
            need(session, id, command);
        }
    }
    return !command->id || check_music(session, command, error);
}

bool check_mount(scenario_session *session, scenario_command *command, GError **error) {
    g_autofree char *path = session_path(session, command->name);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        return scenario_fail(error, SEGUE_NOT_FOUND, "%s: no such file or folder", path);
    }
    return spare_mount(session, path, error);
}

bool check_save(scenario_session *session, scenario_command *command, GError **error) {
    g_autofree char *path = session_path(session, command->name);
    g_autofree char *folder = g_path_get_dirname(path);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        return scenario_fail(error, SEGUE_NOT_FOUND, "%s: no such folder", folder);
    }
    g_hash_table_insert(session->saves, resolve_path(path), NULL);
    return may_save(session, path, error);
}

bool check_load(scenario_session *session, scenario_command *command, GError **error) {
    g_autofree char *path = session_path(session, command->name);
    g_autofree char *resolved = resolve_path(path);
    if (!g_hash_table_contains(session->saves, resolved) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return scenario_fail(error, SEGUE_NOT_FOUND, "%s: no such file, and no earlier \"save\" writes it", path);
    }
    return spare_file(session, path, "a save that the scenario loads", error);
}

bool check_stall(scenario_session *session, scenario_command *command, GError **error) {
    return check_kind(session, command->id, "audio-source", error);
}

static bool check_log_channel(const char *name, GError **error) {
    static const char *const channels[] = {"music", "voice", "stream", "load", "device", "game", "all", NULL};
    if (g_strv_contains(channels, name)) {
        return true;
    }
    g_autofree char *known = g_strjoinv(", ", (char **)channels);
    return scenario_fail(error, SEGUE_NOT_FOUND, "there is no log channel \"%.200s\"; there are %s", name, known);
}

bool check_log_channels(const char *channels, GError **error) {
    g_auto(GStrv) names = g_strsplit(channels ? channels : "", ",", -1);
    for (char **name = names; *name; name++) {
        if (!check_log_channel(*name, error)) {
            return false;
        }
    }
    return true;
}

bool check_log(scenario_session *session G_GNUC_UNUSED, scenario_command *command, GError **error) {
    return check_log_channel(command->name, error);
}

bool read_speakers(const char *name, segue_speakers *speakers, GError **error) {
    for (unsigned each = 0; segue_speakers_name((segue_speakers)each); each++) {
        if (g_str_equal(name, segue_speakers_name((segue_speakers)each))) {
            *speakers = (segue_speakers)each;
            return true;
        }
    }
    return scenario_fail(error, SEGUE_BAD_ARGUMENT, "\"%s\" is not stereo, mono, 5.1, 7.1 or headphones", name);
}
