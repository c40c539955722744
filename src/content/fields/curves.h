/* Parameters, and the curves and conditions that follow them: what sounds, buses and music have in common. */
#ifndef SG_CONTENT_FIELDS_CURVES_H
#define SG_CONTENT_FIELDS_CURVES_H

#include "content/fields/common.h"

enum {
    SG_MAX_PARAMETERS = 256, /* the engine's own included */
    SG_MAX_LABELS = 256,
    SG_MAX_CURVES = 32, /* of one sound, item, bus or layer */
    SG_MAX_POINTS = 64,
    SG_MAX_CONDITIONS = 16, /* of one `when` */
    SG_MAX_SENDS = 4
};

#define SG_MAX_VALUE 1e9 /* of a parameter, either way */
#define SG_MAX_SEMITONES 48.0
#define SG_LOWEST_LOWPASS 10
#define SG_NO_LOWPASS 20000 /* and above */
#define SG_SEND_PREFIX "send:"

/* Parameters are numbered with the engine's own first, and then the profile's. */
typedef enum sg_own_parameter {
    SG_PARAMETER_DISTANCE,
    SG_PARAMETER_SPEED,
    SG_PARAMETER_AGE,
    SG_PARAMETER_ANGLE,
    SG_PARAMETER_OCCLUSION, /* the first that a game can set */
    SG_OWN_PARAMETERS
} sg_own_parameter;

/* The value of a labelled one is the number of its label, and its range runs over those. */
typedef struct sg_parameter_def {
    const char *name;
    double min;
    double max;
    double initial;
    double fallback; /* its default, which `only` may keep it from starting at */
    double glide_ms;
    const char **labels;
    const char **only;
    uint32_t label_count;
    uint32_t only_count;
    uint64_t absent_bits[SG_MAX_LABELS / 64]; /* the labels that `only` leaves out */
    const char *initial_label;                /* where the default is written as one */
    bool removed;                             /* by a reload; see numbering.h */
} sg_parameter_def;

typedef enum sg_curve_target {
    SG_TARGET_GAIN,
    SG_TARGET_SEMITONES,
    SG_TARGET_PAN,
    SG_TARGET_LOWPASS,
    SG_TARGET_HIGHPASS,
    SG_TARGET_SPREAD,
    SG_TARGET_SEND,  /* to the bus `target_index` */
    SG_TARGET_EFFECT /* the number `target_field` of the bus's effect `target_index` */
} sg_curve_target;

typedef enum sg_curve_shape { SG_SHAPE_LINEAR, SG_SHAPE_SMOOTH, SG_SHAPE_EQUAL_POWER } sg_curve_shape;

typedef struct sg_point {
    double x;
    double y;
} sg_point;

typedef struct sg_curve_def {
    const char *parameter;
    const char *target;
    sg_point *points; /* by rising x */
    uint32_t point_count;
    sg_curve_shape shape;

    uint32_t parameter_index;
    sg_curve_target target_kind;
    uint32_t target_index;
    uint32_t target_field;
    bool in_octaves; /* its values are frequencies */
} sg_curve_def;

typedef struct sg_send_def {
    const char *bus;
    double gain;
    uint32_t bus_index;
} sg_send_def;

/* One entry of a `when`: some labels, or else a range with both of its ends. */
typedef struct sg_condition_def {
    const char *parameter;
    const char **labels;
    uint32_t label_count;
    bool is_bare;
    double least;
    double most;

    uint32_t parameter_index;
    uint64_t label_bits[SG_MAX_LABELS / 64];
} sg_condition_def;

#endif

/* The other kinds' files include this one for its structs, and its rows must stand only once. */
#if defined(SG_FIELD_ROWS) && !defined(CURVE_ROWS)
/* clang-format off */

#define VALUE(key, member) REAL(key, member, -SG_MAX_VALUE, SG_MAX_VALUE)
#define LABELS FIELDS({.type = SG_FIELD_TEXT, .spelling = SG_SPELL_WORD, .label = "Label"})

static const sg_choice own_parameters[] = {
    {"distance", SG_PARAMETER_DISTANCE, "distance"}, {"speed", SG_PARAMETER_SPEED, "speed"},
    {"age", SG_PARAMETER_AGE, "age"}, {"angle", SG_PARAMETER_ANGLE, "angle"},
    {"occlusion", SG_PARAMETER_OCCLUSION, "occlusion"}, {0}};

#define OF sg_parameter_def
static const sg_field parameter_fields[] = {
    {TEXT("name", name, WORD),
        ABOUT("Name", "What the game, curves and conditions call it")},
    {VALUE("min", min), DEFAULT(0),
        ABOUT("Least", "Its values are kept from here")},
    {VALUE("max", max), UNSET(INFINITY, "1"),
        ABOUT("Most", "Up to here")},
    {LIST("labels", labels, label_count, 0, SG_MAX_LABELS), LABELS, .unique = true, DEFAULT([]), .view = "words",
        ABOUT("Labels", "The values of one that is a choice, such as a surface. It then has no range")},
    {.key = "default", UNSET(INFINITY, "the least, or the first label"),
        EITHER({VALUE(NULL, fallback), .label = "Number"}, {TEXT(NULL, initial_label, WORD), .label = "Label"}),
        ABOUT("Default", "Its value until the game sets one")},
    {REAL("glide_ms", glide_ms, 0, 3600000), DEFAULT(0), .unit = "ms",
        ABOUT("Glide", "How long it takes to cross its whole range, at a steady speed")},
    {LIST("only", only, only_count, 0, SG_MAX_LABELS), LABELS, .unique = true, DEFAULT([]), .view = "words",
        ABOUT("Only", "Keeps it to these labels, as a package for one language does. Any other counts as the default "
                      "if that is listed, or else as the first")},
    {0}};
#undef OF

#define OF sg_point
static const sg_field curve_point_fields[] = {
    {PAIR({VALUE("x", x), ABOUT("At", "A value of the parameter. It rises from point to point")},
          {VALUE("y", y), ABOUT("Value", "That of the target there")}), .label = "Point"},
    {0}};
#undef OF

/* The rows of a curve, where OF is sg_curve_def. Its arguments are the targets that it may have. "send:" stands for
 * that and a bus, and "." for an effect's name, a dot and one of its numbers, which the bus's own checks look up. */
#define CURVE_ROWS(...) {                                                                                              \
    {TEXT("parameter", parameter, WORD), NAMING(PARAMETER, parameter_index), .offers = own_parameters,                 \
        ABOUT("Follows", "One of the profile’s parameters, or of the engine’s")},                                      \
    {TEXT("target", target, LABEL), .names = SG_NAMES_CURVE_TARGET, .offers = (const sg_choice[]){__VA_ARGS__, {0}},           \
        ABOUT("Changes", "What the curve gives a value to")},                                                          \
    {CHOICE("shape", shape, {"linear", SG_SHAPE_LINEAR, "Straight"}, {"smooth", SG_SHAPE_SMOOTH, "Smooth"},            \
            {"equal_power", SG_SHAPE_EQUAL_POWER, "Equal power"}), DEFAULT("linear"),                                  \
        ABOUT("Shape", "How it runs from point to point")},                                                            \
    {LIST("points", points, point_count, 1, SG_MAX_POINTS), .fields = curve_point_fields,                              \
        ABOUT("Points", "It is level before the first and after the last")},                                           \
    {0}}

#define TO_GAIN {"gain", SG_TARGET_GAIN, "Gain"}
#define TO_SEMITONES {"semitones", SG_TARGET_SEMITONES, "Pitch, in semitones"}
#define TO_PAN {"pan", SG_TARGET_PAN, "Pan"}
#define TO_LOWPASS {"lowpass_hz", SG_TARGET_LOWPASS, "Low-pass, in Hz"}
#define TO_HIGHPASS {"highpass_hz", SG_TARGET_HIGHPASS, "High-pass, in Hz"}
#define TO_SPREAD {"spread", SG_TARGET_SPREAD, "Spread"}
#define TO_SEND {SG_SEND_PREFIX, SG_TARGET_SEND, "Send"}
#define TO_EFFECT {".", SG_TARGET_EFFECT, "An effect’s number"}

#define OF sg_send_def
static const sg_field send_fields[] = {
    {TEXT("bus", bus, LABEL), NAMING(BUS, bus_index), .label = "Bus"},
    {REAL("gain", gain, 0, SG_MAX_GAIN), .view = "gain", ABOUT("Share", "How much it gets")},
    {0}};
#undef OF

#define LOWPASS REAL("lowpass_hz", lowpass_hz, SG_LOWEST_LOWPASS, SG_NO_LOWPASS), DEFAULT(20000), .unit = "Hz",            \
    ABOUT("Low-pass", "Muffles what lies above this. At 20,000 there is no filter")
#define HIGHPASS REAL("highpass_hz", highpass_hz, 0, 20000), DEFAULT(0), .unit = "Hz",                                \
    ABOUT("High-pass", "Thins out what lies below this. At 0 there is no filter")
#define SENDS(help) MAP("sends", sends, send_count, SG_MAX_SENDS, send_fields), ABOUT("Sends", help)

#define OF sg_condition_def
static const sg_field condition_fields[] = {
    {TEXT("parameter", parameter, WORD), NAMING(CONDITION, parameter_index), .offers = own_parameters,
        .label = "Parameter"},
    {EITHER({PAIR({VALUE("least", least), .label = "From"}, {VALUE("most", most), .label = "To"}), .label = "Range"},
            {LIST(NULL, labels, label_count, 1, SG_MAX_LABELS), LABELS, OR_ONE(is_bare), .label = "Labels"}),
        .view = "condition", ABOUT("Is", "One label or several, or a range such as 0 to 1")},
    {0}};
#undef OF

/* clang-format on */
#endif
