/* Adding and removing buses, sends and effects, so that the profile stays valid. */
#include "model/mixing.h"

#include "model/curves.h"
#include "model/parts.h"

enum { REVERB_PRESET = 5 };

static const double FIRST_SEND = 0.25;

/* "rest" holds the numbers at which an effect does nothing, as it must outside a snapshot that adds it. */
static const ed_effect_preset EFFECTS[] = {
    {"Equaliser", "{'type': 'eq', 'hz': 1000, 'gain_db': 0}"},
    {"Low-pass", "{'type': 'lowpass', 'hz': 1000, 'rest': {'hz': 20000}}"},
    {"High-pass", "{'type': 'highpass', 'hz': 200, 'rest': {'hz': 10}}"},
    {"Compressor", "{'type': 'compressor', 'threshold_db': -18, 'ratio': 3, 'knee_db': 6, 'rest': {'ratio': 1}}"},
    {"Ducker", "{'type': 'compressor', 'threshold_db': -36, 'ratio': 2, 'attack_ms': 30, 'release_ms': 500,"
               " 'key': '', 'rest': {'ratio': 1}}"},
    [REVERB_PRESET] = {"Reverb", "{'type': 'reverb', 'decay_s': 2, 'size': 0.6, 'predelay_ms': 20, 'wet': 0.25,"
                                 " 'dry': 1, 'rest': {'wet': 0}}"},
    {"Delay", "{'type': 'delay', 'ms': 300, 'feedback': 0.3, 'wet': 0.25, 'dry': 1, 'rest': {'wet': 0}}"},
    {"Distortion", "{'type': 'distortion', 'wet': 1, 'dry': 0, 'rest': {'wet': 0, 'dry': 1}}"},
    {"The Game’s Own", "{'type': 'custom', 'function': 'my-effect'}"},
    {0}};

static const ed_effect_preset ROOMS[] = {
    {"Small Room", "{'decay_s': 0.4, 'size': 0.1, 'damping': 0.6, 'predelay_ms': 3}"},
    {"Tiled Room", "{'decay_s': 1.2, 'size': 0.1, 'damping': 0.15, 'predelay_ms': 3}"},
    {"Hall", "{'decay_s': 2, 'size': 0.6, 'damping': 0.5, 'predelay_ms': 20}"},
    {"Cave", "{'decay_s': 3.5, 'size': 0.8, 'damping': 0.3, 'predelay_ms': 30}"},
    {"Cathedral", "{'decay_s': 6, 'size': 1, 'damping': 0.6, 'predelay_ms': 40}"},
    {0}};

const ed_effect_preset *ed_effect_presets(void) {
    return EFFECTS;
}

const ed_effect_preset *ed_rooms(void) {
    return ROOMS;
}

json_t *ed_preset_tree(const ed_effect_preset *preset) {
    g_autofree char *text = g_strdelimit(g_strdup(preset->json), "'", '"');
    return json_loads(text, JSON_DECODE_INT_AS_REAL, NULL);
}

static json_t *bus_named(const json_t *buses, const char *name) {
    return json_array_get(buses, (size_t)ed_tree_find(buses, "name", name));
}

static bool leads_to(const json_t *buses, const char *from, const char *to, GHashTable *seen) {
    const json_t *bus = bus_named(buses, from);
    if (!bus || strcmp(from, to) == 0 || !g_hash_table_add(seen, (void *)bus)) {
        return bus && strcmp(from, to) == 0;
    }
    bool leads = leads_to(buses, ed_tree_text(bus, "parent"), to, seen);
    for (size_t i = 0; !leads && i < json_object_size(ed_tree_get(bus, "sends")); i++) {
        leads = leads_to(buses, ed_tree_key(ed_tree_get(bus, "sends"), i), to, seen);
    }
    for (size_t i = 0; !leads && i < json_array_size(buses); i++) {
        const json_t *other = json_array_get(buses, i);
        leads = ed_tree_find(ed_tree_get(other, "effects"), "key", from) >= 0 &&
                leads_to(buses, ed_tree_text(other, "name"), to, seen);
    }
    return leads;
}

bool ed_bus_leads_to(const json_t *buses, const char *from, const char *to) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    return leads_to(buses, from, to, seen);
}

/* One edit of the shown bus, on a copy of the profile. */
typedef struct edit {
    ed_model *model;
    json_t *profile, *buses, *bus, *effects;
    const char *name;
} edit;

static void mix_effect(const edit *work, size_t index, json_t *numbers, const json_t *values) {
    const char *key = NULL;
    json_t *unused = NULL;
    json_object_foreach(numbers, key, unused) {
        g_autofree char *field = g_strdup_printf("buses[%zu].effects[%zu].%s", work->model->desk.bus, index, key);
        ed_mix_into(work->model, work->profile, field, ed_tree_number(values, key));
    }
}

static bool is_sent_to(const edit *work) {
    bool is_target = false;
    for (size_t i = 0; i < json_array_size(work->buses); i++) {
        is_target |= json_object_get(ed_tree_get(json_array_get(work->buses, i), "sends"), work->name) != NULL;
    }
    return is_target;
}

/* Dialogue, or else the first bus that this one does not feed. */
static json_t *likely_key(const edit *work) {
    for (size_t i = 0; i <= json_array_size(work->buses); i++) {
        const char *name = i ? ed_tree_text(json_array_get(work->buses, i - 1), "name") : "voice";
        if (bus_named(work->buses, name) && !ed_bus_leads_to(work->buses, work->name, name)) {
            return json_string(name);
        }
    }
    return json_null();
}

static void add_effect(const edit *work, size_t preset) {
    g_autoptr(json_t) wanted = ed_preset_tree(&EFFECTS[preset]);
    g_autoptr(json_t) rest = json_incref(json_object_get(wanted, "rest"));
    json_object_del(wanted, "rest");
    if (json_object_get(wanted, "key")) {
        json_object_set_new(wanted, "key", likely_key(work));
    }
    if (ed_tree_number(wanted, "dry") == 1 && is_sent_to(work) && !work->model->desk.snapshot) {
        json_object_update_new(wanted, json_pack("{sf sf}", "wet", 1.0, "dry", 0.0));
    }
    json_t *effect = json_deep_copy(wanted);
    ed_name_effect(work->effects, effect);
    json_array_append_new(work->effects, effect);
    if (work->model->desk.snapshot) {
        json_object_update(effect, rest);
        mix_effect(work, json_array_size(work->effects) - 1, rest, wanted);
    }
}

static void set_room(const edit *work, size_t effect, size_t room) {
    g_autoptr(json_t) numbers = ed_preset_tree(&ROOMS[room]);
    mix_effect(work, effect, numbers, numbers);
}

static void move_effect(const edit *work, size_t from, size_t to) {
    g_autoptr(json_t) effect = json_incref(json_array_get(work->effects, from));
    if (effect && to < json_array_size(work->effects)) {
        json_array_remove(work->effects, from);
        json_array_insert(work->effects, to, effect);
    }
}

static void remove_effect(const edit *work, size_t index) {
    g_autofree char *prefix = g_strconcat(ed_tree_text(json_array_get(work->effects, index), "name"), ".", NULL);
    ed_drop_curves(work->bus, "target", prefix, false);
    json_array_remove(work->effects, index);
}

/* Returns its name. */
static const char *add_bus(const edit *work, bool is_reverb) {
    const char *stem = is_reverb ? "reverb" : "bus";
    g_autofree char *name = g_strdup(stem);
    for (int number = 2; bus_named(work->buses, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s-%d", stem, number);
    }
    const json_t *root = json_array_get(work->buses, (size_t)ed_tree_find(work->buses, "parent", ""));
    json_t *bus = json_pack("{ss ss}", "name", name, "parent", ed_tree_text(root, "name"));
    if (is_reverb) {
        json_t *reverb = ed_preset_tree(&EFFECTS[REVERB_PRESET]);
        json_object_del(reverb, "rest");
        json_object_del(reverb, "wet");
        json_object_del(reverb, "dry");
        ed_name_effect(NULL, reverb);
        ed_tree_set(bus, "effects[0]", reverb);
    }
    json_array_append_new(work->buses, bus);
    return ed_tree_text(bus, "name");
}

/* One that a snapshot adds is silent outside it. */
static void add_send(const edit *work, const char *to) {
    const char *snapshot = work->model->desk.snapshot;
    g_autofree char *target = g_strconcat("send:", to, NULL);
    json_object_set_new(ed_tree_get(work->bus, "sends"), to, json_real(FIRST_SEND));
    if (snapshot) {
        json_array_append_new(ed_tree_get(work->bus, "curves"), json_pack("{ss ss s[[ff][ff]]}", "parameter", snapshot,
                                                                          "target", target, "points", 0., 0., 1., 1.));
    }
}

static void send_selected(const edit *work, const char *to) {
    g_autoptr(json_t) sends = json_copy(ed_tree_get(ed_model_whole(work->model, work->model->current), "sends"));
    if (json_object_set_new(sends, to, json_real(FIRST_SEND)) != 0) {
        return;
    }
    if (!json_equal(work->profile, ed_model_whole(work->model, work->model->profile))) {
        ed_commit(work->model, work->model->profile, json_deep_copy(work->profile), NULL);
    }
    ED_ACT(work->model, ED_SET, .set = {"sends", sends, false});
}

static void remove_send(json_t *bus, const char *to) {
    g_autofree char *target = g_strconcat("send:", to, NULL);
    ed_drop_curves(bus, "target", target, true);
    json_object_del(ed_tree_get(bus, "sends"), to);
}

/* Its children go to its parent, and nothing sends or listens to it any more. */
static void remove_bus(const edit *work) {
    if (!*ed_tree_text(work->bus, "parent")) {
        return;
    }
    for (size_t i = 0; i < json_array_size(work->buses); i++) {
        json_t *other = json_array_get(work->buses, i);
        json_t *effects = ed_tree_get(other, "effects");
        if (strcmp(ed_tree_text(other, "parent"), work->name) == 0) {
            ed_tree_set(other, "parent", json_copy(ed_tree_get(work->bus, "parent")));
        }
        remove_send(other, work->name);
        for (int at; (at = ed_tree_find(effects, "key", work->name)) >= 0;) {
            ed_tree_set(json_array_get(effects, (size_t)at), "key", json_null());
        }
    }
    json_array_remove(work->buses, work->model->desk.bus);
    work->model->desk.bus = 0;
}

/* What is left sounds as the mix did while the snapshot was off. */
static void fold_snapshot_into(json_t *bus, const char *name) {
    g_autoptr(json_t) curves = json_copy(ed_tree_get(bus, "curves"));
    for (size_t i = 0; i < json_array_size(curves); i++) {
        const json_t *curve = json_array_get(curves, i);
        const char *target = ed_tree_text(curve, "target");
        const char *to = g_str_has_prefix(target, "send:") ? strchr(target, ':') + 1 : NULL;
        json_t *level = to ? json_object_get(ed_tree_get(bus, "sends"), to) : json_object_get(bus, target);
        if (!level || strcmp(ed_tree_text(curve, "parameter"), name) != 0) {
            continue;
        }
        json_real_set(level, json_number_value(level) * ed_curve_value(curve, 0));
        if (to && ed_curve_value(curve, 0) == 0) {
            remove_send(bus, to);
        }
    }
    ed_drop_curves(bus, "parameter", name, true);
}

static void remove_snapshot(const edit *work, const char *name) {
    json_t *parameters = ed_tree_get(work->profile, "parameters");
    for (size_t i = 0; name && i < json_array_size(work->buses); i++) {
        fold_snapshot_into(json_array_get(work->buses, i), name);
    }
    json_array_remove(parameters, (size_t)ed_tree_find(parameters, "name", name));
}

static void move_band(const edit *work, const ed_action *action) {
    g_autoptr(json_t) numbers = json_pack("{sf sf}", "hz", action->band.hz, "gain_db", action->band.gain_db);
    mix_effect(work, action->band.effect, numbers, numbers);
}

/* Returns the gesture that it belongs to, or null. */
static const char *apply(const edit *work, const ed_action *action) {
    switch (action->type) {
    case ED_MIX:
        if (!ed_mix_into(work->model, work->profile, action->setting.name, action->setting.value)) {
            ed_show_message(
                work->model, NULL,
                "Only another snapshot raises this from silence: press Done, and raise it in the mix first");
            ed_announce(work->model, ED_CHANGED_DRAFT);
        }
        return action->setting.name;
    case ED_MOVE_BAND:
        move_band(work, action);
        return "band";
    case ED_ADD_EFFECT:
        add_effect(work, action->index);
        break;
    case ED_SET_ROOM:
        set_room(work, action->pair.first, action->pair.second);
        break;
    case ED_MOVE_EFFECT:
        move_effect(work, action->pair.first, action->pair.second);
        break;
    case ED_REMOVE_EFFECT:
        remove_effect(work, action->index);
        break;
    case ED_ADD_SEND:
        add_send(work, action->text ? action->text : add_bus(work, true));
        break;
    case ED_SEND_SELECTED:
        send_selected(work, action->text ? action->text : add_bus(work, true));
        break;
    case ED_REMOVE_SEND:
        remove_send(work->bus, action->text);
        break;
    case ED_ADD_BUS:
        add_bus(work, action->index);
        work->model->desk.bus = json_array_size(work->buses) - 1;
        break;
    case ED_REMOVE_BUS:
        remove_bus(work);
        break;
    default:
        remove_snapshot(work, work->model->desk.snapshot);
    }
    return NULL;
}

bool ed_is_mixing(ed_action_type type) {
    switch (type) {
    case ED_MIX:
    case ED_MOVE_BAND:
    case ED_ADD_EFFECT:
    case ED_SET_ROOM:
    case ED_MOVE_EFFECT:
    case ED_REMOVE_EFFECT:
    case ED_ADD_SEND:
    case ED_SEND_SELECTED:
    case ED_REMOVE_SEND:
    case ED_ADD_BUS:
    case ED_REMOVE_BUS:
    case ED_REMOVE_SNAPSHOT:
        return true;
    default:
        return false;
    }
}

void ed_mixing_act(ed_model *model, const ed_action *action) {
    if (!ed_is_mixing(action->type) || json_array_size(ed_buses(model)) == 0) {
        return;
    }
    g_autoptr(json_t) profile = json_deep_copy(ed_model_whole(model, model->profile));
    edit work = {.model = model, .profile = profile, .buses = ed_tree_get(profile, "buses")};
    model->desk.bus = ed_shown_bus(model);
    work.bus = json_array_get(work.buses, model->desk.bus);
    work.effects = ed_tree_get(work.bus, "effects");
    work.name = ed_tree_text(work.bus, "name");
    const char *gesture = apply(&work, action);
    if (action->type != ED_SEND_SELECTED) {
        ed_commit(model, model->profile, g_steal_pointer(&profile), gesture);
    }
    ed_desk_publish(model);
}
