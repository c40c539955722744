/* The curves of one document as a flat list, wherever in it they lie, and what each can be given. */
#ifndef EDITOR_MODEL_CURVES_H
#define EDITOR_MODEL_CURVES_H

#include "model/desk.h"

/* Something that has curves: a sound or one of its items, music or a layer of the shown section, or a bus. */
typedef struct ed_curve_owner {
    char *path;
    const char *title; /* empty for the whole document */
    const json_t *tree;
    const json_t *sends; /* that its curves can change */
    int lane;            /* its row on the timeline, or -1 */
} ed_curve_owner;

typedef struct ed_curve {
    char *path;
    const json_t *tree;
    const ed_curve_owner *owner;
} ed_curve;

/* Valid until the model changes. For the profile it has those of the shown bus. */
typedef struct ed_curves {
    const char *id;
    GPtrArray *owners, *all;
} ed_curves;

ed_curves ed_curves_of(const ed_model *model, ed_document *document);
void ed_curves_clear(ed_curves *curves);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ed_curves, ed_curves_clear)

/* Null where there is none. */
const ed_curve *ed_curves_find(const ed_curves *curves, const char *path);

double ed_curve_value(const json_t *curve, double x);
double ed_gain_at_distance(const json_t *sound, double distance); /* by its rolloff alone */
bool ed_target_is_frequency(const char *target);

/* The targets that an owner's curves can have. */
GStrv ed_curve_targets(const ed_curve_owner *owner);

/* A new curve that changes nothing yet. */
json_t *ed_level_curve(const ed_model *model, const ed_curve_owner *owner, const char *parameter, const char *target);

/* A copy whose points are stretched over another parameter's range. */
json_t *ed_curve_following(const ed_model *model, const json_t *curve, const char *parameter);

#endif
