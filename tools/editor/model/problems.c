/* Problems as the user is told of them, and their cures. */
#include "authoring/positions.h"
#include "model/parts.h"
#include "model/units.h"

#include <math.h>

enum { BLEND_MILLISECONDS = 10 };

static bool is(const ed_problem *problem, const char *code) {
    return strcmp(problem->code, code) == 0;
}

static char *parent_of(const char *field) {
    const char *dot = strrchr(field, '.');
    return g_strndup(field, dot ? (gsize)(dot - field) : 0);
}

/* The field's last step, if that is a map's key which the profile does not know. */
static const char *misspelt_key(const ed_model *model, const ed_problem *problem) {
    const char *dot = strrchr(problem->field, '.');
    g_autofree char *map = g_strndup(problem->field, dot ? (gsize)(dot - problem->field) : 0);
    const char *list = g_str_has_suffix(map, "when") ? "parameters" : g_str_has_suffix(map, "sends") ? "buses" : NULL;
    bool is_unknown = dot && list && !strchr(dot, '[') && strcmp(problem->code, "unknown-name") == 0 &&
                      ed_tree_find(ed_tree_get(ed_model_whole(model, model->profile), list), "name", dot + 1) < 0;
    return is_unknown ? dot + 1 : NULL;
}

/* Each cure changes `draft`, and returns its button's label; or null where it does not apply. */

static char *raise_streams(json_t *profile, const ed_problem *problem) {
    ed_tree_set(profile, "limits.streams", ed_unit_parse(ED_UNIT_NUMBER, problem->suggestion, 0));
    return g_strdup_printf("Allow %s Streams", problem->suggestion);
}

/* A misspelt field hands its value to the one that was meant, if that is missing. */
static char *remove_field(const ed_model *model, json_t *draft, const ed_problem *problem) {
    g_autofree char *parent = parent_of(problem->field);
    g_autofree char *meant = ed_path_join(parent, problem->suggestion);
    if (*problem->suggestion && !ed_tree_get(model->current->draft, meant)) {
        ed_tree_set(draft, meant, json_incref(ed_tree_get(draft, problem->field)));
    }
    ed_tree_set(draft, g_str_has_suffix(problem->field, "].frame") ? parent : problem->field, NULL);
    return g_strdup(*problem->suggestion ? "Correct Its Name" : "Remove It");
}

static char *take_suggestion(const ed_model *model, json_t *draft, const ed_problem *problem) {
    json_t *value = ed_tree_get(draft, problem->field);
    if (misspelt_key(model, problem)) {
        g_autofree char *map = parent_of(problem->field);
        json_object_set(ed_tree_get(draft, map), problem->suggestion, value);
        ed_tree_set(draft, problem->field, NULL);
    } else if (json_is_string(value) || json_is_number(value) ||
               json_is_string(ed_tree_get(model->current->draft, problem->field))) {
        bool is_send = g_str_has_prefix(ed_tree_text(value, ""), "send:") && is(problem, "unknown-name");
        g_autofree char *text = g_strconcat(is_send ? "send:" : "", problem->suggestion, NULL);
        ed_tree_set(draft, problem->field,
                    ed_unit_parse(json_is_number(value) ? ED_UNIT_NUMBER : ED_UNIT_TEXT, text, 0));
    } else {
        return NULL;
    }
    return g_str_has_suffix(problem->field, "end_frame") ? g_strdup("End With the File")
                                                         : g_strdup_printf("Use %s", problem->suggestion);
}

/* Stems that go on for less than half as long again were most likely exported with their tail. */
static char *fit_to_stems(json_t *cue, const ed_problem *problem) {
    g_autofree char *path = parent_of(problem->field);
    json_t *section = ed_tree_get(cue, path);
    authoring_position first = authoring_first_position(cue, section);
    double intro = ed_tree_number(section, "loop.intro_bars");
    double bars = first.seconds > 0 ? authoring_position_at(first, problem->seconds + 0.001).bar - 1.0 - intro : 0;
    if (bars < 1) {
        return NULL;
    }
    if (is(problem, "unheard-audio") && bars <= 1.5 * ed_tree_number(section, "loop.bars")) {
        ed_tree_set(section, "tail", json_true());
        return g_strdup("Let It Ring On");
    }
    ed_tree_set(section, "loop.bars", json_real(bars));
    return g_strdup_printf("Loop %.0f %s", bars, bars == 1 ? "Bar" : "Bars");
}

static char *lower_gain(json_t *draft, const ed_problem *problem) {
    double gain = g_ascii_strtod(problem->suggestion, NULL);
    ed_tree_set(draft, "gain", json_real(gain));
    return gain > 0 ? g_strdup_printf("Set the Gain to %.1f dB", 20 * log10(gain)) : NULL;
}

static char *add_send(json_t *draft, const ed_problem *problem) {
    const char *bus = strchr(ed_tree_text(draft, problem->field), ':');
    g_autofree char *owner = g_strndup(problem->field, (gsize)(g_strrstr(problem->field, "curves[") - problem->field));
    g_autofree char *send = bus ? g_strconcat(owner, "sends.", bus + 1, NULL) : NULL;
    if (send) {
        ed_tree_set(draft, send, json_real(1));
    }
    return send ? g_strdup("Add the Send") : NULL;
}

static char *blend_seam(json_t *draft) {
    const json_t *blend = ed_tree_get(draft, "loop.crossfade_ms");
    bool is_abrupt = blend && json_number_value(blend) == 0;
    ed_tree_set(draft, "loop.crossfade_ms", json_real(BLEND_MILLISECONDS));
    return is_abrupt ? g_strdup("Blend the Seam") : NULL;
}

static bool needs_streams(const ed_problem *problem) {
    return (is(problem, "too-few-streams") || is(problem, "streams-between-music")) && *problem->suggestion;
}

/* The document that a cure would change, or null. */
static ed_document *document_with(const ed_model *model, const ed_problem *problem) {
    ed_document *document = needs_streams(problem) ? model->profile : model->current;
    return document && document->draft && (needs_streams(problem) || strcmp(problem->file, document->path) == 0)
               ? document
               : NULL;
}

static char *cure(const ed_model *model, json_t *draft, const ed_problem *problem) {
    if (needs_streams(problem)) {
        return raise_streams(draft, problem);
    }
    if (!*problem->field || !ed_tree_get(draft, problem->field)) {
        return NULL;
    }
    if (is(problem, "unknown-field") || is(problem, "no-effect")) {
        return remove_field(model, draft, problem);
    }
    if (is(problem, "unheard-audio") || is(problem, "stems-too-short")) {
        return fit_to_stems(draft, problem);
    }
    if (is(problem, "layers-over-full-scale")) {
        return lower_gain(draft, problem);
    }
    if (is(problem, "no-send") && strstr(problem->field, "curves[")) {
        return add_send(draft, problem);
    }
    if (is(problem, "seam-jumps")) {
        return blend_seam(draft);
    }
    return *problem->suggestion ? take_suggestion(model, draft, problem) : NULL;
}

char *ed_model_describe_cure(const ed_model *model, const ed_problem *problem) {
    g_autoptr(json_t) trial = json_deep_copy(ed_model_whole(model, document_with(model, problem)));
    return trial ? cure(model, trial, problem) : NULL;
}

void ed_apply_cure(ed_model *model, const ed_problem *problem) {
    ed_document *document = document_with(model, problem);
    g_autoptr(json_t) draft = document ? ed_copy_for(model, document, NULL) : NULL;
    g_autofree char *label = draft ? cure(model, draft, problem) : NULL;
    if (label) {
        ed_commit(model, document, g_steal_pointer(&draft), NULL);
    }
}

/* A message ends with how to mend the file by hand, which a button that does so makes needless. */
char *ed_model_describe_problem(const ed_model *model, const ed_problem *problem) {
    bool has_button = (needs_streams(problem) || is(problem, "no-send")) && document_with(model, problem);
    const char *advice = has_button ? g_strrstr(problem->message, "; ") : NULL;
    return advice ? g_strndup(problem->message, (gsize)(advice - problem->message)) : g_strdup(problem->message);
}

char *ed_model_describe_place(const ed_model *model, const ed_problem *problem) {
    const ed_document *owner = ed_model_find_path(model, problem->file);
    return owner && owner == model->current ? ed_path_in_words(ed_model_whole(model, model->current), problem->field)
                                            : g_strdup(owner ? owner->id : problem->file);
}
