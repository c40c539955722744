#include "cli/scenario/parameters.h"

#include "cli/scenario/actions.h"
#include "cli/scenario/values.h"

#include <float.h>
#include <string.h>

/* A label may be made of digits, so it goes before a number. A word that is neither is refused as a label. */
bool read_setting(scenario_session *session, const char *name, const char *text, segue_parameter_value *setting,
                  GError **error) {
    static const verb_field number = {
        .type = FIELD_REAL, .offset = offsetof(scenario_command, real), .least = -FLT_MAX, .most = FLT_MAX};
    segue_parameter_info info = SEGUE_INIT(segue_parameter_info);
    if (!session_did(session, segue_get_parameter_info(session->engine, name, NULL, &info), error)) {
        return false;
    }
    *setting = (segue_parameter_value){.name = info.name};
    bool is_label = false;
    for (size_t i = 0; i < info.label_count; i++) {
        is_label |= strcmp(info.labels[i], text) == 0;
    }
    scenario_command parsed = {0};
    if (!is_label && parse_value(&number, (char *)text, 0, &parsed, info.label_count > 0 ? NULL : error)) {
        setting->value = parsed.real;
        return true;
    }
    if (info.label_count == 0) {
        g_prefix_error(error, "%s: ", name);
        return false;
    }
    return session_did(session, segue_find_label(session->engine, name, text, &setting->value), error);
}

bool read_play_values(scenario_session *session, word_list pairs, segue_parameter_value *values, GError **error) {
    if (pairs.count > MAX_PLAY_VALUES) {
        return scenario_fail(error, SEGUE_TOO_LARGE, "with: a play can have at most %d values", MAX_PLAY_VALUES);
    }
    for (; pairs.count > 0; values++) {
        const char *pair = word_list_take(&pairs);
        const char *colon = strchr(pair, ':');
        if (!colon) {
            return scenario_fail(error, SEGUE_BAD_CONTENT, "with: \"%.200s\" is not NAME:VALUE, such as rpm:3000",
                                 pair);
        }
        g_autofree char *name = g_strndup(pair, (size_t)(colon - pair));
        if (!read_setting(session, name, colon + 1, values, error)) {
            return false;
        }
    }
    return true;
}
