#include "model/desk.h"

#include "model/live.h"
#include "model/parts.h"

#include <math.h>

enum { FASTEST = 100, OLDEST = 10 };

const GArray *ed_heard_buses(const ed_model *model) {
    const GArray *previewed = model->audition.status ? model->audition.status->buses : NULL;
    return ed_live_is_heard(model) ? model->live->buses : previewed;
}

const segue_bus_info *ed_heard_bus(const ed_model *model, const char *name) {
    const GArray *buses = ed_heard_buses(model);
    for (guint i = 0; buses && i < buses->len; i++) {
        if (strcmp(g_array_index(buses, segue_bus_info, i).name, name) == 0) {
            return &g_array_index(buses, segue_bus_info, i);
        }
    }
    return NULL;
}

ed_loudness ed_heard_loudness(const ed_model *model) {
    const link_loudness *game = &model->live->loudness;
    if (ed_live_is_heard(model)) {
        return (ed_loudness){link_loudness_recent(game), link_loudness_overall(game), 20 * log10(game->peak)};
    }
    return model->audition.status ? model->audition.status->loudness : (ed_loudness){-INFINITY, -INFINITY, -INFINITY};
}

double ed_heard_reduction(const ed_model *model, const char *bus, size_t effect) {
    const GArray *compressors = model->audition.status ? model->audition.status->compressors : NULL;
    compressors = ed_live_is_heard(model) ? model->live->compressors : compressors;
    for (guint i = 0; compressors && i < compressors->len; i++) {
        const segue_compressor_info *info = &g_array_index(compressors, segue_compressor_info, i);
        if (info->effect_index == effect && strcmp(info->bus, bus) == 0) {
            return info->reduction;
        }
    }
    return 0;
}

json_t *ed_buses(const ed_model *model) {
    return ed_tree_get(ed_model_whole(model, model->profile), "buses");
}

json_t *ed_parameters(const ed_model *model) {
    return ed_tree_get(ed_model_whole(model, model->profile), "parameters");
}

size_t ed_shown_bus(const ed_model *model) {
    return model->desk.bus < json_array_size(ed_buses(model)) ? model->desk.bus : 0;
}

bool ed_bus_is_muted(const ed_model *model, const char *bus) {
    return json_object_get(model->desk.muted, bus);
}

bool ed_bus_is_soloed(const ed_model *model, const char *bus) {
    return json_object_get(model->desk.soloed, bus);
}

bool ed_bus_is_silenced(const ed_model *model, const char *bus) {
    return json_object_get(json_object_get(model->desk.scene, "silenced"), bus);
}

static ed_parameter engine_parameter(const ed_model *model, const char *name) {
    const ed_audition *audition = &model->audition;
    if (strcmp(name, "distance") == 0) {
        double reach = ed_tree_number(ed_model_whole(model, model->current), "spatial.max_distance");
        return (ed_parameter){0, reach > 0 ? reach : 30, audition->place.distance, NULL, NULL, true};
    }
    if (strcmp(name, "angle") == 0) {
        return (ed_parameter){0, 180, audition->angle, NULL, "°", true};
    }
    if (strcmp(name, "speed") == 0) {
        return (ed_parameter){0, FASTEST, audition->speed, NULL, NULL, true};
    }
    if (strcmp(name, "age") == 0) {
        double age = audition->running && audition->status ? audition->status->report.age : 0;
        return (ed_parameter){0, OLDEST, age, NULL, "s", true};
    }
    double value = json_number_value(json_object_get(model->desk.values, name));
    return (ed_parameter){0, 1, value, NULL, NULL, strcmp(name, "occlusion") == 0};
}

static double default_of(const json_t *declared, double least) {
    const json_t *labels = ed_tree_get(declared, "labels");
    const json_t *given = ed_tree_get(declared, "default");
    for (size_t i = 0; i < json_array_size(labels); i++) {
        if (json_equal(json_array_get(labels, i), given)) {
            return (double)i;
        }
    }
    return json_is_number(given) ? json_number_value(given) : least;
}

ed_parameter ed_parameter_named(const ed_model *model, const char *name) {
    const json_t *declared =
        json_array_get(ed_parameters(model), (size_t)ed_tree_find(ed_parameters(model), "name", name));
    if (!declared) {
        return engine_parameter(model, name);
    }
    size_t labels = ed_tree_count(declared, "labels");
    ed_parameter parameter = {.least = labels ? 0 : ed_tree_number(declared, "min"),
                              .most = ed_tree_get(declared, "max") ? ed_tree_number(declared, "max") : 1,
                              .labels = labels ? ed_tree_get(declared, "labels") : NULL,
                              .is_known = true};
    parameter.most = labels ? (double)labels - 1 : fmax(parameter.most, parameter.least);
    const json_t *set = json_object_get(model->desk.values, name);
    parameter.value = set ? json_number_value(set) : default_of(declared, parameter.least);
    parameter.value = CLAMP(parameter.value, parameter.least, parameter.most);
    parameter.value = g_strcmp0(name, model->desk.snapshot) == 0 ? 1 : parameter.value;
    return parameter;
}

/* `seen` keeps a sound that is inside itself, or inside many others, from being gone through again. */
static void collect(const ed_model *model, const json_t *tree, json_t *names, GHashTable *seen) {
    static const char *const lists[] = {"curves", "variations", "sections", "layers", "buses"};
    json_object_update(names, ed_tree_get(tree, "when"));
    if (*ed_tree_text(tree, "parameter")) {
        json_object_set_new(names, ed_tree_text(tree, "parameter"), json_true());
    }
    ed_document *inner =
        ed_model_find(model, json_string_value(json_is_string(tree) ? tree : json_object_get(tree, "source")));
    if (inner && inner->kind == ED_SOUND && g_hash_table_add(seen, inner)) {
        collect(model, inner->draft, names, seen);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        const json_t *list = json_object_get(tree, lists[i]);
        for (size_t j = 0; j < json_array_size(list); j++) {
            collect(model, json_array_get(list, j), names, seen);
        }
    }
}

void ed_collect_parameters(const ed_model *model, const json_t *tree, json_t *names) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    collect(model, tree, names, seen);
}

static bool add(json_t *set, const char *name) {
    return *name && !json_object_get(set, name) && json_object_set_new(set, name, json_true()) == 0;
}

/* Adds the buses that those in the set lead to, or with `upstream` those that lead to them. */
static void spread(const json_t *buses, json_t *set, bool upstream) {
    for (bool grown = true; grown;) {
        grown = false;
        for (size_t i = 0; i < json_array_size(buses); i++) {
            const json_t *bus = json_array_get(buses, i);
            const json_t *sends = ed_tree_get(bus, "sends");
            for (size_t j = 0; j <= json_object_size(sends); j++) {
                const char *ends[] = {ed_tree_text(bus, "name"),
                                      j ? ed_tree_key(sends, j - 1) : ed_tree_text(bus, "parent")};
                grown |= json_object_get(set, ends[upstream]) && add(set, ends[!upstream]);
            }
        }
    }
}

/* It passes none of its input on, so it is there to be sent to, perhaps by sounds of a soloed bus. */
static bool is_return(const json_t *bus) {
    const json_t *effects = ed_tree_get(bus, "effects");
    const json_t *reverb = json_array_get(effects, (size_t)ed_tree_find(effects, "type", "reverb"));
    const json_t *echo = reverb ? reverb : json_array_get(effects, (size_t)ed_tree_find(effects, "type", "delay"));
    return echo && ed_tree_number(echo, "dry") == 0;
}

/* A solo spares all that feeds the soloed buses, and all that they feed. */
static json_t *find_silenced(const ed_model *model) {
    const json_t *buses = ed_buses(model);
    g_autoptr(json_t) spared = json_object();
    json_t *silenced = json_object();
    for (size_t i = 0; i < json_array_size(buses); i++) {
        const char *name = ed_tree_text(json_array_get(buses, i), "name");
        add(spared, ed_bus_is_soloed(model, name) ? name : "");
    }
    bool has_solo = json_object_size(spared) > 0;
    spread(buses, spared, true);
    for (size_t i = 0; i < json_array_size(buses); i++) {
        add(spared, is_return(json_array_get(buses, i)) ? ed_tree_text(json_array_get(buses, i), "name") : "");
    }
    spread(buses, spared, false);
    for (size_t i = 0; i < json_array_size(buses); i++) {
        const char *name = ed_tree_text(json_array_get(buses, i), "name");
        add(silenced, ed_bus_is_muted(model, name) || (has_solo && !json_object_get(spared, name)) ? name : "");
    }
    return silenced;
}

static json_t *find_watched(const ed_model *model) {
    const json_t *bus = json_array_get(ed_buses(model), ed_shown_bus(model));
    const json_t *effects = ed_tree_get(bus, "effects");
    for (size_t i = 0; i < json_array_size(effects); i++) {
        if (ed_tree_get(json_array_get(effects, i), "hz")) {
            return json_string(ed_tree_text(bus, "name"));
        }
    }
    return NULL;
}

static json_t *find_playing(const ed_model *model) {
    json_t *playing = json_array();
    for (size_t i = 0; i < json_array_size(model->desk.sandbox); i++) {
        const json_t *row = json_array_get(model->desk.sandbox, i);
        if (json_is_true(ed_tree_get(row, "playing")) && ed_model_find(model, ed_tree_text(row, "id"))) {
            json_array_append_new(playing, json_deep_copy(row));
        }
    }
    return playing;
}

void ed_desk_publish(ed_model *model) {
    ed_desk *desk = &model->desk;
    if (desk->snapshot && ed_tree_find(ed_parameters(model), "name", desk->snapshot) < 0) {
        g_clear_pointer(&desk->snapshot, g_free);
        ed_announce(model, ED_CHANGED_CONTROLS);
    }
    json_t *values = desk->values ? json_deep_copy(desk->values) : json_object();
    if (desk->snapshot) {
        json_object_set_new(values, desk->snapshot, json_real(1));
    }
    g_autoptr(json_t) scene = json_pack("{so so so* so}", "parameters", values, "silenced", find_silenced(model),
                                        "watched", find_watched(model), "sandbox", find_playing(model));
    if (!json_equal(scene, desk->scene)) {
        ed_tree_hold(&desk->scene, scene);
        ed_audition_send(model, &(ed_command){.type = ED_COMMAND_SCENE, .scene = scene});
        ed_announce(model, ED_CHANGED_CONTROLS);
    }
}

void ed_desk_clear(ed_model *model) {
    ed_desk *desk = &model->desk;
    json_t *trees[] = {desk->scene, desk->values, desk->muted, desk->soloed, desk->sandbox};
    for (size_t i = 0; i < G_N_ELEMENTS(trees); i++) {
        json_decref(trees[i]);
    }
    g_free(desk->snapshot);
    *desk = (ed_desk){0};
}

static void rename_keys(json_t *set, json_t *names) {
    const char *name = NULL;
    json_t *new_name = NULL;
    json_object_foreach(names, name, new_name) {
        if (json_object_set(set, json_string_value(new_name), json_object_get(set, name)) == 0) {
            json_object_del(set, name);
        }
    }
}

void ed_desk_follow_renames(ed_model *model, json_t *buses, json_t *parameters) {
    ed_desk *desk = &model->desk;
    rename_keys(desk->muted, buses);
    rename_keys(desk->soloed, buses);
    rename_keys(desk->values, parameters);
    if (desk->snapshot && authoring_text_of(parameters, desk->snapshot)) {
        ed_set_text(&desk->snapshot, authoring_text_of(parameters, desk->snapshot));
    }
    ed_desk_publish(model);
}

static void toggle(json_t **set, const char *name) {
    *set = *set ? *set : json_object();
    if (!add(*set, name)) {
        json_object_del(*set, name);
    }
}

/* The engine works its own out from where the sound is, which the audition sets. */
static void set_parameter(ed_model *model, const char *name, double value) {
    if (g_strcmp0(name, model->desk.snapshot) == 0) {
        g_clear_pointer(&model->desk.snapshot, g_free);
    }
    if (!g_strv_contains((const char *[]){"distance", "angle", "speed", "age", NULL}, name)) {
        model->desk.values = model->desk.values ? model->desk.values : json_object();
        json_object_set_new(model->desk.values, name, json_real(value));
    }
}

void ed_desk_act(ed_model *model, const ed_action *action) {
    switch (action->type) {
    case ED_SET_PARAMETER:
        set_parameter(model, action->setting.name, action->setting.value);
        break;
    case ED_SHOW_BUS:
        model->desk.bus = action->index;
        break;
    case ED_SHOW_SNAPSHOT:
        ed_set_text(&model->desk.snapshot, action->text);
        break;
    case ED_TOGGLE_BUS_MUTE:
        toggle(&model->desk.muted, action->text);
        break;
    case ED_TOGGLE_BUS_SOLO:
        toggle(&model->desk.soloed, action->text);
        break;
    case ED_RESET_LOUDNESS:
        ed_audition_send(model, &(ed_command){.type = ED_COMMAND_RESET_LOUDNESS});
        break;
    default:
        return;
    }
    ed_desk_publish(model);
    ed_announce(model, ED_CHANGED_CONTROLS);
}
