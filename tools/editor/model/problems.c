/* Problems as the user is told of them, and their cures. */
#include "authoring/positions.h"
#include "model/history.h"
#include "model/timeline.h"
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
static char *remove_field(const json_t *written, json_t *draft, const ed_problem *problem) {
    g_autofree char *parent = parent_of(problem->field);
    g_autofree char *meant = ed_path_join(parent, problem->suggestion);
    if (*problem->suggestion && !ed_tree_get(written, meant)) {
        ed_tree_set(draft, meant, json_incref(ed_tree_get(draft, problem->field)));
    }
    bool is_whole_item = g_str_has_suffix(problem->field, "].frame") || g_str_has_suffix(problem->field, "].points");
    ed_tree_set(draft, is_whole_item ? parent : problem->field, NULL);
    return g_strdup(*problem->suggestion ? "Correct Its Name" : "Remove It");
}

static char *take_suggestion(const ed_model *model, const json_t *written, json_t *draft, const ed_problem *problem) {
    json_t *value = ed_tree_get(draft, problem->field);
    if (misspelt_key(model, problem)) {
        g_autofree char *map = parent_of(problem->field);
        json_object_set(ed_tree_get(draft, map), problem->suggestion, value);
        ed_tree_set(draft, problem->field, NULL);
    } else if (ed_is_used_name(problem->field)) {
        if (ed_is_taken_name(draft, problem->field, problem->suggestion)) {
            return NULL;
        }
        g_autoptr(json_t) name = json_string(problem->suggestion);
        ed_apply_set(model, draft, problem->field, name);
    } else if (json_is_string(value) || json_is_number(value) || json_is_string(ed_tree_get(written, problem->field))) {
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

static char *give_state(json_t *cue, const ed_problem *problem) {
    const char *name = ed_tree_text(ed_tree_get(cue, problem->field), "name");
    json_t *states = ed_tree_get(cue, "states");
    bool is_free = ed_tree_find(states, "name", name) < 0;
    json_array_append_new(states, json_pack("{ss ss}", "name", name, "section", name));
    return is_free ? g_strdup("Let the Game Ask for It") : NULL;
}

/* In the order in which the problem is found: sends, a position, a bus. */
static char *take_from_inner(const ed_model *model, json_t *sound, const ed_problem *problem) {
    const json_t *inner = ed_model_whole(model, ed_model_find(model, problem->suggestion));
    json_t *sends = ed_tree_get(sound, "sends");
    size_t count = json_object_size(sends);
    g_autoptr(json_t) others = json_deep_copy(ed_tree_get(inner, "sends"));
    json_object_update_missing(sends, others);
    if (!inner || json_object_size(sends) > count) {
        return inner ? g_strdup("Take Over Its Sends") : NULL;
    }
    bool is_placed = strcmp(ed_tree_text(inner, "spatial.mode"), "point") == 0 &&
                     strcmp(ed_tree_text(sound, "spatial.mode"), "none") == 0;
    const char *field = is_placed ? "spatial" : "bus";
    ed_tree_set(sound, field, json_deep_copy(ed_tree_get(inner, field)));
    return g_strdup(is_placed ? "Take Over Its Position" : "Take Over Its Bus");
}

static char *play_once(json_t *cue, const ed_problem *problem) {
    g_autofree char *section = parent_of(problem->field);
    ed_tree_set(ed_tree_get(cue, section), "passes", json_real(1));
    return g_strdup("Play It Once");
}

/* The cures that set one field, which with a null `path` is the problem's own, or with a null value remove it. */
static char *set_one_field(json_t *draft, const ed_problem *problem) {
    static const struct {
        const char *code, *within, *path, *json, *label;
    } cures[] = {{"stereo-point", "", "spatial", NULL, "Centre the Sound"},
                 {"no-effect", "spatial", "spatial.mode", "\"point\"", "Make It a Point"},
                 {"no-markers", "", NULL, "\"bar\"", "Use the Bar Line"},
                 {"no-dry", "", NULL, "1", "Let the Sound Through"},
                 {"looping-chain", "", "loop", NULL, "Stop Looping"},
                 {"repeats-pile-up", "", "repeat", NULL, "Stop Repeating"},
                 {"never-chosen", "", NULL, NULL, "Remove the Condition"}};
    /* Where a sound inside does the repeating, this one does the looping. */
    const char *code = is(problem, "repeats-pile-up") && ed_latest_repeat(draft) == 0 ? "looping-chain" : problem->code;
    for (size_t i = 0; i < G_N_ELEMENTS(cures); i++) {
        if (strcmp(code, cures[i].code) == 0 && ed_path_within(problem->field, cures[i].within)) {
            ed_tree_set(draft, cures[i].path ? cures[i].path : problem->field,
                        json_loads(cures[i].json, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL));
            return g_strdup(cures[i].label);
        }
    }
    return NULL;
}

static bool needs_streams(const ed_problem *problem) {
    return (is(problem, "too-few-streams") || is(problem, "streams-between-music")) && *problem->suggestion;
}

/* The document that a cure would change, or null. */
static ed_document *patient_of(const ed_model *model, const ed_problem *problem) {
    ed_document *document = needs_streams(problem) ? model->profile : ed_model_find_path(model, problem->file);
    return document && document->draft ? document : NULL;
}

static char *cure(const ed_model *model, const json_t *written, json_t *draft, const ed_problem *problem) {
    if (needs_streams(problem)) {
        return raise_streams(draft, problem);
    }
    if (!*problem->field || !ed_tree_get(draft, problem->field)) {
        return NULL;
    }
    char *label = set_one_field(draft, problem);
    if (label) {
        return label;
    }
    /* A whole variation is named for what a sound inside it says. */
    if (is(problem, "no-effect") && g_str_has_suffix(problem->field, "]")) {
        return take_from_inner(model, draft, problem);
    }
    if (is(problem, "unknown-field") || is(problem, "no-effect")) {
        return remove_field(written, draft, problem);
    }
    if (is(problem, "never-ends")) {
        return play_once(draft, problem);
    }
    if (is(problem, "no-bus")) {
        return g_strdup_printf("Keep It on %s", ed_tree_text(draft, problem->field));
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
    if (is(problem, "never-reached")) {
        return give_state(draft, problem);
    }
    return *problem->suggestion ? take_suggestion(model, written, draft, problem) : NULL;
}

/* The gain at which a source that peaks too high would fit; 0 for any other problem. */
static double ceiling_of(const ed_model *model, const ed_problem *problem) {
    bool has_one = is(problem, "peak-over-full-scale") && ed_model_find_path(model, problem->file);
    return has_one && model->profile->draft ? g_ascii_strtod(problem->suggestion, NULL) : 0;
}

/* The audio file to turn to, where what is to be done about it is the user's choice; or null. */
static const ed_document *source_to_show(const ed_model *model, const ed_problem *problem) {
    if (is(problem, "peak-over-full-scale") && !*problem->suggestion) {
        return ed_model_find_path(model, problem->file);
    }
    if (!is(problem, "start-times-differ")) {
        return NULL;
    }
    const json_t *takes = ed_tree_get(ed_model_whole(model, patient_of(model, problem)), problem->field);
    return ed_model_find(model, ed_tree_text(takes, json_is_array(takes) ? "[0]" : ""));
}

char *ed_model_describe_cure(const ed_model *model, const ed_problem *problem) {
    if (source_to_show(model, problem)) {
        return g_strdup(is(problem, "start-times-differ") ? "Show the Stem" : "Show the Loudest");
    }
    if (is(problem, "unused-source")) {
        return g_strdup(strchr(problem->suggestion, ' ') ? "Select Them" : "Select It");
    }
    if (ceiling_of(model, problem) > 0) {
        return g_strdup_printf("Play It at %.1f dB", 20 * log10(ceiling_of(model, problem)));
    }
    ed_document *document = patient_of(model, problem);
    g_autoptr(json_t) trial = json_deep_copy(ed_model_whole(model, document));
    return trial ? cure(model, document->draft, trial, problem) : NULL;
}

/* A commit would leave the field out, since it has its default. */
static void write_out(ed_model *model, ed_document *document, const char *field) {
    g_autoptr(json_t) draft = json_deep_copy(document->draft);
    ed_tree_set(draft, field, json_deep_copy(ed_tree_get(ed_model_whole(model, document), field)));
    ed_step_edit(ed_step_for(model, NULL), document, draft);
    model->survey_due = true;
    ed_content_changed(model);
}

static void cure_draft(ed_model *model, ed_document *document, const ed_problem *problem) {
    g_autoptr(json_t) draft = ed_copy_for(model, document, NULL);
    g_autofree char *label = cure(model, document->draft, draft, problem);
    if (label && is(problem, "no-bus")) {
        write_out(model, document, problem->field);
    } else if (label) {
        ed_commit(model, document, g_steal_pointer(&draft), NULL);
    }
    /* Their places may have moved, and the next survey finds those that are left. */
    if (label && document != model->current) {
        ed_document_set_problems(document, NULL);
        ed_announce(model, ED_CHANGED_PROBLEMS);
    }
}

void ed_apply_cure(ed_model *model, const ed_problem *problem) {
    if (is(problem, "unused-source")) {
        g_auto(GStrv) ids = g_strsplit(problem->suggestion, " ", -1);
        ed_select(model, (const char *const *)ids);
    } else if (source_to_show(model, problem)) {
        ed_select(model, (const char *[]){source_to_show(model, problem)->id, NULL});
    } else if (ceiling_of(model, problem) > 0) {
        ed_spread_ceiling(model, ed_model_find_path(model, problem->file)->id, ceiling_of(model, problem));
    } else if (patient_of(model, problem)) {
        cure_draft(model, patient_of(model, problem), problem);
    }
}

/* A message ends with how to mend the file by hand, which a button that does so makes needless. */
char *ed_model_describe_problem(const ed_model *model, const ed_problem *problem) {
    g_autofree char *button = ed_model_describe_cure(model, problem);
    const char *advice = button && !source_to_show(model, problem) ? g_strrstr(problem->message, "; ") : NULL;
    return advice ? g_strndup(problem->message, (gsize)(advice - problem->message)) : g_strdup(problem->message);
}

char *ed_model_describe_place(const ed_model *model, const ed_problem *problem) {
    ed_document *owner = ed_model_find_path(model, problem->file);
    return owner ? ed_path_in_words(ed_model_whole(model, owner), problem->field) : g_strdup(problem->file);
}
