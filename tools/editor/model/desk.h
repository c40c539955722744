/* The desk: what is set only in order to listen, and is saved nowhere. That is the parameters' values, mutes and solos,
 * the sandbox, and which bus, snapshot and item are being worked on. */
#ifndef EDITOR_MODEL_DESK_H
#define EDITOR_MODEL_DESK_H

#include "model/model.h"

/* The meters that the mixer shows. Null while there are none. */
const GArray *ed_heard_buses(const ed_model *model);
const segue_bus_info *ed_heard_bus(const ed_model *model, const char *name);

/* A game gives the peak of its samples, in place of the true one. */
ed_loudness ed_heard_loudness(const ed_model *model);

/* In decibels; 0 for an effect that is no compressor. */
double ed_heard_reduction(const ed_model *model, const char *bus, size_t effect);

/* The profile's lists, with their defaults. */
json_t *ed_buses(const ed_model *model);
json_t *ed_parameters(const ed_model *model);

/* The index of the bus that is being worked on. */
size_t ed_shown_bus(const ed_model *model);

bool ed_bus_is_muted(const ed_model *model, const char *bus);
bool ed_bus_is_soloed(const ed_model *model, const char *bus);
bool ed_bus_is_silenced(const ed_model *model, const char *bus);

/* One of the profile's or of the engine's. Labels count from 0. */
typedef struct ed_parameter {
    double least, most, value;
    const json_t *labels; /* null for a number */
    const char *unit;     /* may be null */
    bool is_known;
} ed_parameter;

ed_parameter ed_parameter_named(const ed_model *model, const char *name);

/* Adds to the object `names` a key for each parameter that a tree follows, the sounds inside it included. */
void ed_collect_parameters(const ed_model *model, const json_t *tree, json_t *names);

/* The sandbox's rows: objects with an "id", "playing", and what scene.h lists. */
json_t *ed_sandbox_rows(const ed_model *model);
bool ed_sandbox_is_playing(const ed_model *model);

/* For the model's own files. */
void ed_desk_act(ed_model *model, const ed_action *action);
void ed_sandbox_act(ed_model *model, const ed_action *action);
void ed_sandbox_stop(ed_model *model);
void ed_desk_clear(ed_model *model);
void ed_desk_follow_renames(ed_model *model, json_t *buses, json_t *parameters); /* new names under the old */

/* Makes the scene anew, and sends it to the preview if it has changed. */
void ed_desk_publish(ed_model *model);

#endif
