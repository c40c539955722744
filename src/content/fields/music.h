/* Music, as a single track or a cue: its structs, and its rows of the table of fields. */
#ifndef SG_CONTENT_FIELDS_MUSIC_H
#define SG_CONTENT_FIELDS_MUSIC_H

#include "content/fields/curves.h"

enum {
    SG_MAX_SECTIONS = 64,
    SG_MAX_LAYERS = 16,
    SG_MAX_TAKES = 16, /* the sources of one layer */
    SG_MAX_CURVE_POINTS = 16,
    SG_MAX_SECTION_STREAMS = 64
};

typedef struct sg_fraction {
    uint32_t numerator;
    uint32_t denominator;
} sg_fraction;

/* See content/tempo.h. */
typedef struct sg_time {
    uint64_t seconds;
    uint64_t fraction;
} sg_time;

/* A stretch of a section in one tempo and one meter. Its bars and beats count from 0. */
typedef struct sg_span {
    sg_fraction tempo;
    sg_fraction meter;
    sg_time start; /* since the section's first bar line */
    sg_time beat_length;
    uint32_t first_beat;
    uint32_t bar; /* where that beat is */
    uint32_t beat_in_bar;
} sg_span;

/* Here and in a section, a tempo or a meter that is not given is all zero. */
typedef struct sg_tempo_change {
    uint32_t bar;
    uint32_t beat;
    sg_fraction tempo;
    sg_fraction meter;
    sg_span span;
} sg_tempo_change;

typedef struct sg_cue_marker {
    const char *name;
    uint32_t bar;
    uint32_t beat;
    uint32_t beat_in_section;
} sg_cue_marker;

typedef struct sg_section_name {
    const char *name;
    uint32_t index;
} sg_section_name;

typedef enum sg_next_pick { SG_NEXT_RANDOM, SG_NEXT_SHUFFLE, SG_NEXT_SEQUENCE } sg_next_pick;

typedef struct sg_curve_point {
    double intensity;
    double gain;
} sg_curve_point;

typedef struct sg_layer_def {
    const char *name;
    const char **sources; /* its *takes*, of which each pass plays one */
    uint32_t source_count;
    bool source_is_bare;
    sg_curve_point *curve;
    uint32_t point_count;
    sg_curve_def *curves;
    uint32_t curve_count;
} sg_layer_def;

typedef struct sg_section_def {
    const char *name;
    struct {
        uint32_t intro_bars;
        uint32_t bars;
    } loop;
    sg_layer_def *layers;
    uint32_t layer_count;
    sg_fraction tempo;
    sg_fraction meter;
    sg_tempo_change *changes;
    uint32_t change_count;
    uint32_t marker_count;
    sg_cue_marker *markers;
    double pickup_beats;
    bool tail;
    uint32_t passes; /* 0 for no end */
    sg_section_name *next;
    uint32_t next_count;
    sg_next_pick pick;

    /* Its tempo map, whose later spans are in `changes`. */
    struct {
        sg_span span;
        uint32_t intro_beats;
        uint32_t beats; /* up to the loop's end; 0 if the section is too wrong to have a map */
        sg_time pickup; /* these three are lengths */
        sg_time intro;
        sg_time loop;
    } map;
    double tail_seconds; /* of its longest stem, once that is known */
} sg_section_def;

static inline bool sg_is_mapped(const sg_section_def *section) {
    return section->map.beats > 0;
}

typedef struct sg_state_def {
    const char *name;
    const char *section;
    uint32_t section_index;
} sg_state_def;

typedef enum sg_entry { SG_ENTRY_START, SG_ENTRY_SAME_POSITION, SG_ENTRY_RESUME } sg_entry;

typedef struct sg_rule_def {
    const char *from;
    const char *to;
    segue_boundary on;
    sg_entry entry;
    uint32_t fade_out_ms;
    uint32_t fade_in_ms;
    const char *stinger;    /* or null */
    uint32_t stinger_index; /* or SG_NONE */
    const char *via;        /* likewise */
    uint32_t via_index;
    uint32_t from_index; /* SG_NONE for "*", as is the next */
    uint32_t to_index;
} sg_rule_def;

typedef struct sg_stand_in {
    const char *section;
    const char *stinger;
    uint32_t section_index;
    uint32_t stinger_index;
} sg_stand_in;

typedef struct sg_stinger_def {
    const char *name;
    const char *sound;
    segue_boundary on;
    uint32_t max_overlap;
    double pickup_beats;
    sg_stand_in *by_section;
    uint32_t stand_in_count;
} sg_stinger_def;

/* Version 1 has `source` and `loop`; version 2, a cue, has all that follows them. */
typedef struct sg_music_def {
    const char *id;
    const char *bus;   /* null where the document leaves it to the profile */
    uint32_t priority; /* only kept to be written back */
    double gain;
    uint32_t fade_in_ms;
    uint32_t fade_out_ms;
    uint32_t bus_index;
    double lowpass_hz;
    double highpass_hz;
    sg_send_def *sends;
    sg_curve_def *curves;
    uint32_t send_count;
    uint32_t curve_count;
    sg_quality quality;

    const char *source;
    sg_loop_def loop;

    sg_fraction tempo;
    sg_fraction meter;
    struct {
        const char *state;
        double intensity;
        uint32_t state_index;
    } initial;
    struct {
        segue_boundary on;
        uint32_t ramp_ms;
    } layer_change;
    sg_section_def *sections;
    uint32_t section_count; /* 0 in version 1 */
    sg_state_def *states;
    uint32_t state_count;
    sg_rule_def *transitions;
    uint32_t transition_count;
    sg_stinger_def *stingers;
    uint32_t stinger_count;
} sg_music_def;

#endif

#ifdef SG_FIELD_ROWS

static json_t *state_for_each_section(const json_t *cue, const json_t *record) {
    (void)record;
    const json_t *sections = json_object_get(cue, "sections");
    json_t *states = json_array();
    for (size_t i = 0; states && i < json_array_size(sections); i++) {
        json_t *state = json_pack("{so}", "name", member_or_null(json_array_get(sections, i), "name"));
        if (json_array_append_new(states, state) != 0) {
            json_decref(states);
            return NULL;
        }
    }
    return states;
}

static json_t *own_name(const json_t *cue, const json_t *state) {
    (void)cue;
    return member_or_null(state, "name");
}

static json_t *first_state(const json_t *cue, const json_t *initial) {
    (void)initial;
    const json_t *states = json_object_get(cue, "states");
    return first_name(states ? states : json_object_get(cue, "sections"));
}

/* clang-format off */

enum { MOST_TEMPO_TERM = 1000000000, MOST_CHANGES = 4096, MOST_MARKERS = 256, MOST_PICKUP_BEATS = 64 };
enum { MOST_BARS = 4096, MOST_RULES = (SG_MAX_SECTIONS + 1) * (SG_MAX_SECTIONS + 1) };
enum { PAGE_STATES = 1, PAGE_TRANSITIONS, PAGE_STINGERS, PAGE_TEMPO };

#define FADE(key, member) WHOLE(key, member, 0, 30000), .unit = "ms"
#define ON(member) CHOICE("on", member, {"beat", SEGUE_ON_BEAT, "Beat"}, {"bar", SEGUE_ON_BAR, "Bar"}, \
                          {"loop", SEGUE_ON_LOOP, "Loop end"}, {"marker", SEGUE_ON_MARKER, "Marker"})
#define TEMPO .view = "fraction", .unit = "BPM", GROUP("tempo", \
    {WHOLE("numerator", tempo.numerator, 1, MOST_TEMPO_TERM), \
        ABOUT("Beats", "So many beats")}, \
    {WHOLE("denominator", tempo.denominator, 1, MOST_TEMPO_TERM), DEFAULT(1), \
        ABOUT("Minutes", "In so many minutes: 255 in 2 is exactly 127.5")})
#define METER(...) GROUP("meter", \
    {WHOLE("numerator", meter.numerator, 1, 32), \
        ABOUT("Beats in a bar", "How many beats make a bar"), __VA_ARGS__}, \
    {WHOLE("denominator", meter.denominator, 1, 32), DEFAULT(4), \
        CHOICES({"1", 1, "Whole note"}, {"2", 2, "Half note"}, {"4", 4, "Quarter note"}, \
                {"8", 8, "Eighth note"}, {"16", 16, "Sixteenth note"}, {"32", 32, "Thirty-second note"}), \
        ABOUT("A beat is a", "The note that is one beat")})
#define BAR WHOLE("bar", bar, 1, 2 * MOST_BARS), ABOUT("Bar", "From 1, the intro included")
#define BEAT WHOLE("beat", beat, 1, 32), DEFAULT(1), ABOUT("Beat", "In that bar, from 1")
#define PICKUP(help) REAL("pickup_beats", pickup_beats, 0, MOST_PICKUP_BEATS), DEFAULT(0), .unit = "beats", \
                     ABOUT("Pickup", help)
#define MUSIC_FADE_IN FADE("fade_in_ms", fade_in_ms), DEFAULT(0), \
                      ABOUT("Fade in", "When it starts, unless the game gives a fade")
#define MUSIC_FADE_OUT FADE("fade_out_ms", fade_out_ms), DEFAULT(0), \
                       ABOUT("Fade out", "When it is stopped or replaced, unless the game gives a fade")
#define MUSIC_SENDS SENDS("Shares of it, as it is heard, that go to other buses too")
#define MUSIC_CURVES CURVES(music_curve_fields, "How the whole of it follows the game’s parameters")
#define PRIORITY WHOLE("priority", priority, 0, 7), UNSET(0, "none"), .ignored = true, \
                 ABOUT("Priority", "Has no effect on music")

#define OF sg_curve_point
static const sg_field point_fields[] = {
    {REAL("intensity", intensity, 0, 1), DEFAULT(0),
        ABOUT("Intensity", "Rises from point to point")},
    {GAIN("The layer’s gain at that intensity")},
    {0}};
#undef OF

#define OF sg_curve_def
static const sg_field layer_curve_fields[] = CURVE_ROWS(TO_GAIN);
static const sg_field music_curve_fields[] = CURVE_ROWS(TO_GAIN, TO_LOWPASS, TO_HIGHPASS, TO_SEND);
#undef OF

#define OF sg_layer_def
static const sg_field layer_fields[] = {
    {TEXT("name", name, NAME),
        ABOUT("Name", "What the game calls the layer")},
    {LIST("source", sources, source_count, 1, SG_MAX_TAKES), OR_ONE(source_is_bare), .unique = true,
        FIELDS({.type = SG_FIELD_TEXT, .spelling = SG_SPELL_ID, RESOURCE(AUDIO_SOURCE), .label = "Take"}),
        ABOUT("Audio file", "The stem. Of several, each pass takes one, never the same twice running")},
    {LIST("curve", curve, point_count, 1, SG_MAX_CURVE_POINTS), ITEMS("Point", point_fields), .view = "curve",
        DEFAULT([{}]), .default_words = "a gain of 1 throughout",
        ABOUT("Gain by intensity", "Straight from point to point, and level before the first and after the last")},
    {CURVES(layer_curve_fields, "Gains that follow the game’s parameters. They multiply, also with the intensity’s")},
    {0}};
#undef OF

#define OF sg_tempo_change
static const sg_field change_fields[] = {
    {BAR},
    {BEAT},
    {ABOUT("Tempo", "From here on"), UNSET(0, "as before"), TEMPO},
    {ABOUT("Meter", "From this bar line on"), UNSET(0, "as before"), METER(.default_json = NULL)},
    {0}};
#undef OF

#define OF sg_cue_marker
static const sg_field cue_marker_fields[] = {
    {TEXT("name", name, NAME),
        ABOUT("Name", "What its event is called")},
    {BAR},
    {BEAT},
    {0}};
#undef OF

#define OF sg_section_name
static const sg_field next_fields[] = {
    {TEXT(NULL, name, NAME), NAMING(SECTION, index), .label = "Section"},
    {0}};
#undef OF

#define OF sg_section_def
static const sg_field section_fields[] = {
    {TEXT("name", name, NAME),
        ABOUT("Section name", "What states and transitions call it")},
    {ABOUT("Loop", "Its length, in whole bars"), GROUP("loop",
        {WHOLE("intro_bars", loop.intro_bars, 0, MOST_BARS), DEFAULT(0), .unit = "bars",
            ABOUT("Intro", "Heard once")},
        {WHOLE("bars", loop.bars, 1, MOST_BARS), .unit = "bars",
            ABOUT("Loop", "Repeated after the intro")})},
    {LIST("layers", layers, layer_count, 1, SG_MAX_LAYERS), ITEMS("Layer", layer_fields), .unique = true,
        ABOUT("Layers", "Stems that play in lockstep")},
    {PICKUP("How long before the first bar line the stems begin")},
    {FLAG("tail", tail), DEFAULT(false),
        ABOUT("Tail", "What lies past the loop’s end rings on over whatever follows")},
    {ABOUT("Own tempo", "In place of the cue’s"), UNSET(0, "the cue’s"), TEMPO},
    {ABOUT("Own meter", "In place of the cue’s"), UNSET(0, "the cue’s"), METER(.default_json = NULL)},
    {LIST("changes", changes, change_count, 0, MOST_CHANGES), ITEMS("Change", change_fields), DEFAULT([]),
        ABOUT("Changes of tempo and meter", "In their order. Each holds until the next")},
    {LIST("markers", markers, marker_count, 0, MOST_MARKERS), ITEMS("Marker", cue_marker_fields), DEFAULT([]),
        ABOUT("Markers", "Each is an event, and a boundary for changes")},
    {WHOLE("passes", passes, 1, 4096), UNSET(0, "no end"),
        ABOUT("Passes", "How often its loop is played before the section ends")},
    {LIST("next", next, next_count, 0, SG_MAX_SECTIONS), .fields = next_fields, DEFAULT([]),
        ABOUT("Followed by", "The sections that may follow its end. With none, the cue ends there")},
    {CHOICE("pick", pick, {"random", SG_NEXT_RANDOM, "At random"}, {"shuffle", SG_NEXT_SHUFFLE, "Shuffled"},
            {"sequence", SG_NEXT_SEQUENCE, "In turn"}), DEFAULT("random"),
        ABOUT("Pick", "Which of those follows. A shuffle plays each once in a round, and none twice running")},
    {0}};
#undef OF

#define OF sg_state_def
static const sg_field state_fields[] = {
    {TEXT("name", name, NAME),
        ABOUT("Name", "What the game asks for")},
    {TEXT("section", section, NAME), NAMING(SECTION, section_index), DERIVED(own_name, "the one of its own name"),
        ABOUT("Section", "What it leads to. Several states may share one")},
    {0}};
#undef OF

#define OF sg_rule_def
static const sg_field rule_fields[] = {
    {TEXT("from", from, NAME_OR_ANY), NAMING(SECTION, from_index), DEFAULT("*"),
        ABOUT("From", "The section that is playing")},
    {TEXT("to", to, NAME_OR_ANY), NAMING(SECTION, to_index), DEFAULT("*"),
        ABOUT("To", "The section that is asked for")},
    {ON(on), DEFAULT("bar"),
        ABOUT("On the next", "The boundary on which the change lands")},
    {CHOICE("entry", entry, {"start", SG_ENTRY_START, "Its start"},
            {"same_position", SG_ENTRY_SAME_POSITION, "The same position"},
            {"resume", SG_ENTRY_RESUME, "The bar where it was left"}), DEFAULT("start"),
        ABOUT("Enter at", "Where the new section begins. The same bar and beat needs the same counts of bars")},
    {TEXT("via", via, NAME), NAMING(SECTION, via_index), OR_NULL("None"), DEFAULT(null),
        ABOUT("By way of", "A section that is played once on the way: a fill or a bridge")},
    {FADE("fade_out_ms", fade_out_ms), DEFAULT(500),
        ABOUT("Fade out", "Of the old section, from the boundary. 0 is a cut")},
    {FADE("fade_in_ms", fade_in_ms), DEFAULT(0),
        ABOUT("Fade in", "Of the new section, from its first sound")},
    {TEXT("stinger", stinger, NAME), NAMING(STINGER, stinger_index), OR_NULL("None"), DEFAULT(null),
        ABOUT("Stinger", "Lands on the boundary")},
    {0}};
#undef OF

#define OF sg_stand_in
static const sg_field stand_in_fields[] = {
    {TEXT("section", section, NAME), NAMING(SECTION, section_index),
        ABOUT("In the section", "While this one is playing")},
    {TEXT("stinger", stinger, NAME), NAMING(STINGER, stinger_index),
        ABOUT("Play instead", "Another of the cue’s stingers")},
    {0}};
#undef OF

#define OF sg_stinger_def
static const sg_field stinger_fields[] = {
    {TEXT("name", name, NAME),
        ABOUT("Name", "What the game and transitions call it")},
    {TEXT("sound", sound, ID), RESOURCE(SOUND),
        ABOUT("Sound", "One that does not loop. If it names no bus, it plays through the cue’s")},
    {ON(on), DEFAULT("beat"),
        ABOUT("On the next", "The boundary on which it lands when the game asks for it")},
    {WHOLE("max_overlap", max_overlap, 1, 8), DEFAULT(1),
        ABOUT("At once", "How many may sound together. One more is refused, and counted")},
    {PICKUP("How long before that boundary it starts")},
    {LIST("by_section", by_section, stand_in_count, 0, SG_MAX_SECTIONS), ITEMS("Choice", stand_in_fields),
        .unique = true, DEFAULT([]),
        ABOUT("By section", "Stingers that take its place, to suit the key of the section that is playing")},
    {0}};
#undef OF

#define OF sg_music_def
static const sg_field music_versions[] = {
    {ABOUT("Music", "A single track"), PAGES("Music", "Curves"), DOCUMENT("source", 1,
        {OWN_ID},
        {TEXT("source", source, ID), RESOURCE(AUDIO_SOURCE),
            ABOUT("Audio file", "The track")},
        {BUS("music")},
        {PRIORITY},
        {OWN_GAIN},
        {MUSIC_FADE_IN},
        {MUSIC_FADE_OUT},
        {PACKED_QUALITY},
        {LOOP},
        {LOWPASS},
        {HIGHPASS},
        {MUSIC_SENDS},
        {MUSIC_CURVES, .page = 1})},

    {ABOUT("Cue", "Adaptive music"), PAGES("Section", "States", "Transitions", "Stingers", "Tempo and Mix"),
     DOCUMENT("sections", 2,
        {OWN_ID},
        {BUS("music"), .page = PAGE_TEMPO},
        {PRIORITY},
        {OWN_GAIN, .page = PAGE_TEMPO},
        {MUSIC_FADE_IN, .page = PAGE_TEMPO},
        {MUSIC_FADE_OUT, .page = PAGE_TEMPO},
        {PACKED_QUALITY, .page = PAGE_TEMPO},
        {ABOUT("Tempo", "Beats a minute, from 10 to 1,000. In 6/8, a beat is an eighth"), .page = PAGE_TEMPO, TEMPO},
        {ABOUT("Meter", "The time signature"), DEFAULT({}), .page = PAGE_TEMPO, METER(DEFAULT(4))},
        {ABOUT("At the start", "How the cue begins"), DEFAULT({}), .page = PAGE_STATES, GROUP("initial",
            {TEXT("state", initial.state, NAME), NAMING(STATE, initial.state_index), DERIVED(first_state, "the first"),
                ABOUT("First state", "Holds until the game sets another")},
            {REAL("intensity", initial.intensity, 0, 1), DEFAULT(0),
                ABOUT("First intensity", "Holds until the game sets another")})},
        {ABOUT("When the intensity changes", "How the layers follow the intensity"), DEFAULT({}), .page = PAGE_TEMPO,
            GROUP("layer_change",
            {ON(layer_change.on), DEFAULT("beat"),
                ABOUT("Layers follow on the next", "The boundary on which a new intensity takes effect")},
            {FADE("ramp_ms", layer_change.ramp_ms), DEFAULT(250),
                ABOUT("Over", "How long the layers take to reach their new gains")})},
        {LIST("sections", sections, section_count, 1, SG_MAX_SECTIONS), ITEMS("Section", section_fields),
            .unique = true, .view = "tabs",
            ABOUT("Sections", "Each is a loop of whole bars, perhaps after an intro")},
        {LIST("states", states, state_count, 1, 64), ITEMS("State", state_fields), .unique = true,
            DERIVED(state_for_each_section, "one for each section, of its name"), .page = PAGE_STATES,
            ABOUT("States", "The game sets a state, which picks the section")},
        {LIST("transitions", transitions, transition_count, 0, MOST_RULES), ITEMS("Rule", rule_fields),
            DEFAULT([{}]), .default_words = "one rule, with every default", .page = PAGE_TRANSITIONS,
            ABOUT("Transitions", "How one section leads to another. The most specific rule wins, and with none the defaults hold")},
        {LIST("stingers", stingers, stinger_count, 0, 64), ITEMS("Stinger", stinger_fields), .unique = true,
            DEFAULT([]), .page = PAGE_STINGERS,
            ABOUT("Stingers", "Short sounds, placed on the beat")},
        {LOWPASS, .page = PAGE_TEMPO},
        {HIGHPASS, .page = PAGE_TEMPO},
        {MUSIC_SENDS, .page = PAGE_TEMPO},
        {MUSIC_CURVES, .page = PAGE_TEMPO})},
    {0}};
#undef OF

#undef TEMPO
#undef METER
#undef BAR
#undef BEAT
#undef PICKUP

/* clang-format on */
#endif
