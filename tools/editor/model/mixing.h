/* The mixer's edits of the profile. A number is named by its path, such as "buses[2].gain", "buses[2].sends{0}" or
 * "buses[2].effects[0].hz". While a snapshot is shown, it stands for what that snapshot makes of the number. */
#ifndef EDITOR_MODEL_MIXING_H
#define EDITOR_MODEL_MIXING_H

#include "model/desk.h"

double ed_mixed_value(const ed_model *model, const char *field);

/* Whether the snapshot that is shown changes it. */
bool ed_is_in_snapshot(const ed_model *model, const char *field);

/* A parameter from 0 to 1 that glides or that a bus follows. */
bool ed_is_snapshot(const ed_model *model, const json_t *parameter);

/* Whether sound from one bus reaches another, or is it. A route the other way would then be a loop. */
bool ed_bus_leads_to(const json_t *buses, const char *from, const char *to);

typedef struct ed_effect_preset {
    const char *title; /* null ends an array */
    const char *json;
} ed_effect_preset;

json_t *ed_preset_tree(const ed_effect_preset *preset);

/* What ED_ADD_EFFECT and ED_SET_ROOM count in. */
const ed_effect_preset *ed_effect_presets(void);
const ed_effect_preset *ed_rooms(void);

/* A filter or an equaliser. */
typedef struct ed_band {
    const char *shape; /* its type, or an equaliser's shape; null for any other effect */
    double hz, q, gain_db;
} ed_band;

ed_band ed_band_at(const ed_model *model, const char *path);

/* Its gain at a frequency, in decibels. */
double ed_band_response(const ed_band *band, double hz);

/* For the model's own files. The first three change a copy of the whole profile. A snapshot only scales a level, so the
 * first is false for one that another snapshot keeps silent. */
bool ed_mix_into(const ed_model *model, json_t *profile, const char *field, double value);
void ed_name_effect(const json_t *effects, json_t *effect); /* if it has no name, for curves to find it by */
void ed_drop_curves(json_t *bus, const char *key, const char *prefix, bool whole_word);
bool ed_is_mixing(ed_action_type type);
void ed_mixing_act(ed_model *model, const ed_action *action);

#endif
