#include "content/check_curves.h"

#include "content/cue.h"
#include "content/nearest.h"
#include "content/parameters.h"

#include <math.h>

static uint32_t resolve_label(const sg_location *location, const sg_parameter_def *parameter, const char *label) {
    uint32_t index = SG_FIND_NAMED(parameter->labels, parameter->label_count, label);
    if (index == SG_NONE && sg_is_read(label)) {
        sg_phrase owner = {""};
        sg_phrase_add(&owner, "parameter \"%s\"", parameter->name);
        sg_report_unknown_name(location, label,
                               SG_NAME_LIST("label", owner.text, parameter->labels, parameter->label_count));
    }
    return index;
}

static void check_range(const sg_location *location, sg_parameter_def *parameter) {
    double last = parameter->label_count > 0 ? parameter->label_count - 1 : 1;
    parameter->max = isinf(parameter->max) ? last : parameter->max;
    if (parameter->label_count > 0 && (fabs(parameter->min) > 0 || fabs(parameter->max - last) > 0)) {
        sg_report_error(SG_AT_KEY(location, fabs(parameter->min) > 0 ? "min" : "max"), "bad-range",
                        "a parameter with labels has no range; remove \"min\" and \"max\", or the labels");
        parameter->max = NAN;
    } else if (parameter->label_count == 0 && parameter->min >= parameter->max) {
        sg_report_error(SG_AT_KEY(location, "max"), "bad-range", "is %s, but it must be greater than min, which is %s",
                        sg_double_numeral(parameter->max).text, sg_double_numeral(parameter->min).text);
        parameter->max = NAN;
    }
}

static void check_default(const sg_location *location, sg_parameter_def *parameter) {
    if (parameter->initial_label) {
        parameter->fallback = resolve_label(location, parameter, parameter->initial_label);
    } else if (isinf(parameter->fallback)) {
        parameter->fallback = parameter->min;
    } else if (parameter->label_count > 0 && parameter->fallback != floor(parameter->fallback) &&
               !isnan(parameter->fallback)) {
        sg_report_error(location, "out-of-range", "found %s, but it must be one of the parameter's labels",
                        sg_double_numeral(parameter->fallback).text);
    } else if (!isnan(parameter->min + parameter->max) &&
               (parameter->fallback < parameter->min || parameter->fallback > parameter->max)) {
        sg_report_error(location, "out-of-range", "found %s, but the parameter runs from %s to %s",
                        sg_double_numeral(parameter->fallback).text, sg_double_numeral(parameter->min).text,
                        sg_double_numeral(parameter->max).text);
    }
}

static void check_only(const sg_location *location, sg_parameter_def *parameter) {
    parameter->initial = parameter->fallback;
    memset(parameter->absent_bits, parameter->only_count > 0 ? 0xFF : 0, sizeof parameter->absent_bits);
    bool has_default = false;
    for (uint32_t i = parameter->only_count; i-- > 0;) {
        uint32_t label = resolve_label(SG_AT_INDEX(location, i), parameter, parameter->only[i]);
        if (label != SG_NONE) {
            parameter->absent_bits[label / 64] &= ~(1ULL << label % 64);
            has_default |= label == parameter->fallback;
            parameter->initial = has_default ? parameter->fallback : label;
        }
    }
}

void sg_check_parameters(const sg_location *file, sg_profile *profile) {
    for (uint32_t i = 0; i < profile->parameter_count; i++) {
        sg_parameter_def *parameter = &profile->parameters[i];
        const sg_location *location = SG_AT_ITEM(file, "parameters", i);
        if (sg_parameter_named(profile, parameter->name) < SG_OWN_PARAMETERS) {
            sg_report_error(SG_AT_KEY(location, "name"), "duplicate",
                            "\"%s\" is one of the engine's own parameters, which are always there; remove this one, or "
                            "give it another name",
                            parameter->name);
        }
        check_range(location, parameter);
        check_default(SG_AT_KEY(location, "default"), parameter);
        check_only(SG_AT_KEY(location, "only"), parameter);
    }
}

static bool is_offered(const sg_choice *offer, const char *target) {
    switch (offer->value) {
    case SG_TARGET_SEND:
        return strncmp(target, SG_SEND_PREFIX, strlen(SG_SEND_PREFIX)) == 0;
    case SG_TARGET_EFFECT:
        return strchr(target, '.') != NULL;
    default:
        return strcmp(target, offer->name) == 0;
    }
}

static void report_unknown_target(const sg_reference *target) {
    sg_nearest nearest = sg_nearest_to(*target->name);
    sg_phrase known = {""};
    for (const sg_choice *offer = target->field->offers; offer->name; offer++) {
        const char *joint = offer[1].name ? ", " : " or ";
        if (offer->value < SG_TARGET_SEND) {
            sg_nearest_offer(&nearest, offer->name);
        }
        sg_phrase_add(&known, "%s\"%s%s\"", *known.text ? joint : "",
                      offer->value == SG_TARGET_EFFECT ? "EFFECT.FIELD" : offer->name,
                      offer->value == SG_TARGET_SEND ? "BUS" : "");
    }
    sg_report_problem(target->location, &(sg_problem){.code = "unknown-choice", .suggestion = nearest.best},
                      "found %s, but it must be %s%s", sg_quoted(*target->name).text, known.text,
                      sg_did_you_mean(nearest.best).text);
}

static void check_points(const sg_location *location, const sg_curve_def *curve) {
    static const double ranges[][2] = {
        [SG_TARGET_GAIN] = {0, SG_MAX_GAIN}, [SG_TARGET_SEMITONES] = {-SG_MAX_SEMITONES, SG_MAX_SEMITONES},
        [SG_TARGET_PAN] = {-1, 1},           [SG_TARGET_LOWPASS] = {0, 96000},
        [SG_TARGET_HIGHPASS] = {0, 96000},   [SG_TARGET_SPREAD] = {0, 1},
        [SG_TARGET_SEND] = {0, SG_MAX_GAIN}, [SG_TARGET_EFFECT] = {-SG_MAX_VALUE, SG_MAX_VALUE}};
    const double *range = ranges[curve->target_kind];
    for (uint32_t i = 0; i < curve->point_count; i++) {
        const sg_point *point = &curve->points[i];
        if (i > 0 && point->x <= point[-1].x) {
            sg_report_error(SG_AT_INDEX(SG_AT_ITEM(location, "points", i), 0), "bad-curve",
                            "found %s after %s, but the parameter's value must rise from point to point",
                            sg_double_numeral(point->x).text, sg_double_numeral(point[-1].x).text);
        }
        if (point->y < range[0] || point->y > range[1]) {
            sg_report_error(SG_AT_INDEX(SG_AT_ITEM(location, "points", i), 1), "out-of-range",
                            "found %s, but %s must be a number from %s to %s", sg_double_numeral(point->y).text,
                            sg_quoted(curve->target).text, sg_double_numeral(range[0]).text,
                            sg_double_numeral(range[1]).text);
        }
    }
}

void sg_check_curve(const sg_reference *target) {
    sg_curve_def *curve = target->holder;
    const sg_choice *offer = target->field->offers;
    while (offer->name && !is_offered(offer, curve->target)) {
        offer++;
    }
    if (offer->name) {
        curve->target_kind = (sg_curve_target)offer->value;
        curve->in_octaves = offer->value == SG_TARGET_LOWPASS || offer->value == SG_TARGET_HIGHPASS;
        check_points(target->location->outer, curve);
    } else if (sg_is_read(curve->target)) {
        report_unknown_target(target);
        curve->target = SG_UNREAD;
    }
}

static void check_unplaced(const sg_location *location, const sg_curve_def *curves, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (sg_is_read(curves[i].parameter) && sg_parameter_is_measured(curves[i].parameter_index) &&
            curves[i].parameter_index != SG_PARAMETER_AGE) {
            sg_report_error(SG_AT_KEY(SG_AT_ITEM(location, "curves", i), "parameter"), "bad-curve",
                            "music has no position, and so no %s; declare a parameter for the game to set",
                            curves[i].parameter);
        }
    }
}

void sg_check_music_curves(const sg_location *file, const sg_music_def *music) {
    check_unplaced(file, music->curves, music->curve_count);
    for (uint32_t i = 0; i < music->section_count; i++) {
        const sg_location *section = SG_AT_ITEM(file, "sections", i);
        const sg_layer_def *layers = music->sections[i].layers;
        for (uint32_t j = 0; j < music->sections[i].layer_count; j++) {
            check_unplaced(SG_AT_ITEM(section, "layers", j), layers[j].curves, layers[j].curve_count);
        }
    }
}

void sg_resolve_send(const sg_reference *target, const sg_profile *profile) {
    sg_curve_def *curve = target->holder;
    if (curve->target_kind != SG_TARGET_SEND) {
        return;
    }
    const char *bus = curve->target + strlen(SG_SEND_PREFIX);
    curve->target_index = SG_FIND_NAMED(profile->buses, profile->bus_count, bus);
    if (curve->target_index == SG_NONE) {
        sg_report_unknown_name(target->location, bus,
                               SG_NAME_LIST("bus", "profile", profile->buses, profile->bus_count));
    }
}

static void resolve_condition(const sg_location *location, sg_condition_def *condition,
                              const sg_parameter_def *parameter) {
    if (condition->label_count > 0 && parameter->label_count == 0) {
        sg_report_error(location, "wrong-type", "\"%s\" has no labels, so it takes a range, as [least, most]",
                        parameter->name);
    } else if (condition->label_count == 0 && parameter->label_count > 0) {
        sg_report_error(location, "wrong-type", "\"%s\" has labels, so it takes one or a list of them, such as \"%s\"",
                        parameter->name, parameter->labels[0]);
    } else if (condition->least > condition->most) {
        sg_report_error(location, "bad-range", "the range runs from %s down to %s; write its least value first",
                        sg_double_numeral(condition->least).text, sg_double_numeral(condition->most).text);
    } else if (condition->label_count == 0 && !isnan(parameter->min + parameter->max) &&
               (condition->most < parameter->min || condition->least > parameter->max)) {
        sg_report_warning(location, "never-chosen", "\"%s\" runs from %s to %s, so this can never hold",
                          parameter->name, sg_double_numeral(parameter->min).text,
                          sg_double_numeral(parameter->max).text);
    }
    for (uint32_t i = 0; i < condition->label_count && parameter->label_count > 0; i++) {
        uint32_t label =
            resolve_label(condition->is_bare ? location : SG_AT_INDEX(location, i), parameter, condition->labels[i]);
        if (label != SG_NONE) {
            condition->label_bits[label / 64] |= 1ULL << label % 64;
        }
    }
}

static void check_reach(const sg_location *location, const sg_curve_def *curve, const sg_parameter_def *parameter) {
    double first = curve->point_count > 1 ? curve->points[0].x : (double)NAN;
    double last = curve->point_count > 1 ? curve->points[curve->point_count - 1].x : (double)NAN;
    if (first < last && parameter->min < parameter->max && (last <= parameter->min || first >= parameter->max)) {
        sg_report_warning(SG_AT_KEY(location, "points"), "no-effect",
                          "they run from %s to %s and \"%s\" from %s to %s, so the curve never moves; begin each point "
                          "with a value of the parameter",
                          sg_double_numeral(first).text, sg_double_numeral(last).text, parameter->name,
                          sg_double_numeral(parameter->min).text, sg_double_numeral(parameter->max).text);
    }
}

static void report_unknown_parameter(const sg_reference *reference, const sg_profile *profile) {
    const char *names[SG_MAX_PARAMETERS];
    uint32_t count = sg_parameter_count(profile);
    for (uint32_t i = 0; i < count; i++) {
        names[i] = sg_parameter_at(profile, (i + SG_OWN_PARAMETERS) % count)->name;
    }
    sg_report_unknown_name(reference->location, *reference->name, SG_NAME_LIST("parameter", "profile", names, count));
}

void sg_resolve_parameter(const sg_reference *reference, const sg_profile *profile) {
    *reference->index = sg_parameter_named(profile, *reference->name);
    if (*reference->index == SG_NONE) {
        report_unknown_parameter(reference, profile);
    } else if (reference->field->names == SG_NAMES_CONDITION) {
        resolve_condition(reference->location, reference->holder, sg_parameter_at(profile, *reference->index));
    } else {
        check_reach(reference->location->outer, reference->holder, sg_parameter_at(profile, *reference->index));
    }
}
