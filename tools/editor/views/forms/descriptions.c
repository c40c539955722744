/* Every field of every document, in a composer's words. Ranges are left to validation, which alone knows them. */
#include "views/forms/fields.h"

#define FIELDS(...) ((const ed_field[]){__VA_ARGS__, {.type = ED_FIELD_END}})
#define OPTIONS(...) ((const ed_option[]){__VA_ARGS__, {NULL, NULL}})

/* One field: its type, key, label and span, and then whatever else it needs. */
#define FIELD(kind, path, name, ...)                                                                                   \
    { .type = ED_FIELD_##kind, .key = path, .label = name, .span = __VA_ARGS__ }

#define NAME(span) FIELD(TEXT, "name", "Name", span, .help = "Lower-case letters, digits and hyphens")
#define FREE_NAME(span) FIELD(TEXT, "name", "Name", span, .prose = true)
#define GAIN(...) FIELD(GAIN, "gain", "Gain", __VA_ARGS__, .help = "From silence at 0 to the file’s own level at 1")
#define BUS(...) FIELD(CHOICE, "bus", "Bus", __VA_ARGS__, .names = "buses", .help = "The bus that it plays on")
#define PRIORITY(span)                                                                                                 \
    FIELD(NUMBER, "priority", "Priority", span, .help = "0 to 7. When voices run short, the higher wins")
#define SOURCE(path, span) FIELD(CHOICE, path, "Audio file", span, .resources = 1U << ED_SOURCE)

static const ed_option BOUNDARIES[] = {
    {"Beat", "\"beat\""}, {"Bar", "\"bar\""}, {"Loop end", "\"loop\""}, {NULL, NULL}};

static const ed_field LOOP[] = {
    FIELD(SWITCH, "enabled", "On", 2, .help = "Repeat from the begin to the end. What comes before is heard once"),
    FIELD(FRAMES, "begin_frame", "Begin", 5, .enabled_by = "loop.enabled", .help = "The loop’s first frame"),
    FIELD(FRAMES, "end_frame", "End", 5, .enabled_by = "loop.enabled", .help = "The first frame after the loop"),
    {.type = ED_FIELD_END}};

static const ed_page SOUND[] = {
    {"Sound",
     FIELDS(FIELD(GROUP, "", "Level and pitch", 12,
                  .fields = FIELDS(GAIN(6), FIELD(RATE, "rate", "Speed", 6,
                                                  .help = "0.25 to 4. Changes pitch and length together"))),
            FIELD(GROUP, "loop", "Loop", 12, .fields = LOOP),
            FIELD(GROUP, "spatial", "Position", 12,
                  .fields = FIELDS(FIELD(CHOICE, "mode", "Heard", 4,
                                         .options = OPTIONS({"Centred", "\"none\""}, {"From a point", "\"point\""}),
                                         .help = "A point sound is panned and faded by where it is in the world"),
                                   FIELD(NUMBER, "min_distance", "Full level within", 4, .unit = "units"),
                                   FIELD(NUMBER, "max_distance", "Silent beyond", 4, .unit = "units"))))},
    {"Variations", FIELDS(FIELD(LIST, "variations", "One is picked for each play", 12, .item = "Variation", .least = 1,
                                .most = 16, .fields = FIELDS(SOURCE("", 12))))},
    {"Routing", FIELDS(FIELD(GROUP, "", "Mixing", 12,
                             .fields = FIELDS(BUS(4),
                                              FIELD(CHOICE, "group", "Voice group", 4, .names = "groups",
                                                    .help = "The sounds of a group share its limits"),
                                              PRIORITY(4))),
                       FIELD(GROUP, "policy", "Repeats", 12,
                             .fields = FIELDS(FIELD(NUMBER, "cooldown_ms", "Cooldown", 4, .unit = "ms",
                                                    .help = "How long one owner must wait to play it again"),
                                              FIELD(SWITCH, "suppress_while_active", "One at a time", 8,
                                                    .help = "Refuse it while the same owner is still playing it"))))},
    {NULL, NULL}};

static const ed_page MUSIC[] = {
    {"Music",
     FIELDS(FIELD(GROUP, "", "Track", 12, .fields = FIELDS(SOURCE("source", 12), GAIN(6), BUS(3), PRIORITY(3))),
            FIELD(GROUP, "loop", "Loop", 12, .fields = LOOP))},
    {NULL, NULL}};

static const ed_field POINT[] = {FIELD(NUMBER, "intensity", "Intensity", 3), GAIN(9), {.type = ED_FIELD_END}};

static const ed_field SECTION[] = {
    FIELD(GROUP, "", NULL, 12,
          .fields = FIELDS(FIELD(TEXT, "name", "Section name", 6, .help = "Lower-case letters, digits and hyphens"),
                           FIELD(NUMBER, "loop.intro_bars", "Intro", 3, .unit = "bars", .help = "Heard once"),
                           FIELD(NUMBER, "loop.bars", "Loop", 3, .unit = "bars", .help = "Repeated after the intro"))),
    FIELD(LIST, "layers", "Layers", 12, .item = "Layer", .least = 1, .most = 16,
          .fields =
              FIELDS(NAME(3), SOURCE("source", 5),
                     FIELD(CURVE, "curve", "Gain by intensity", 4, .item = "Point", .least = 1, .most = 16,
                           .fields = POINT, .help = "Drag a point. Click to add one; right-click to remove one"))),
    {.type = ED_FIELD_END}};

static const ed_option ANY_SECTION[] = {{"Any", "\"*\""}, {NULL, NULL}};

static const ed_field TRANSITION[] = {
    FIELD(CHOICE, "from", "From", 3, .options = ANY_SECTION, .names = "sections"),
    FIELD(CHOICE, "to", "To", 3, .options = ANY_SECTION, .names = "sections"),
    FIELD(CHOICE, "on", "On the next", 3, .options = BOUNDARIES),
    FIELD(CHOICE, "entry", "Enter at", 3,
          .options = OPTIONS({"Its start", "\"start\""}, {"The same position", "\"same_position\""}),
          .help = "The same position needs sections with the same intro and loop"),
    FIELD(NUMBER, "fade_out_ms", "Fade out", 3, .unit = "ms", .help = "Of the old section. 0 is a cut"),
    FIELD(NUMBER, "fade_in_ms", "Fade in", 3, .unit = "ms", .help = "Of the new section"),
    FIELD(CHOICE, "stinger", "Stinger", 6, .options = OPTIONS({"None", "null"}), .names = "stingers",
          .help = "Starts on the transition’s boundary"),
    {.type = ED_FIELD_END}};

static const ed_page CUE[] = {
    {"Section", FIELDS(FIELD(SHOWN, "sections", NULL, 12, .fields = SECTION))},
    {"States",
     FIELDS(FIELD(LIST, "states", "The game sets a state, which picks the section", 12, .item = "State", .least = 1,
                  .most = 64, .fields = FIELDS(NAME(6), FIELD(CHOICE, "section", "Section", 6, .names = "sections"))),
            FIELD(GROUP, "initial", "At the start", 12,
                  .fields = FIELDS(FIELD(CHOICE, "state", "First state", 6, .names = "states"),
                                   FIELD(SHARE, "intensity", "First intensity", 6))))},
    {"Transitions", FIELDS(FIELD(LIST, "transitions", "The most specific rule wins", 12, .item = "Rule",
                                 .most = SIZE_MAX, .fields = TRANSITION))},
    {"Stingers", FIELDS(FIELD(LIST, "stingers", "Short sounds, placed on the beat", 12, .item = "Stinger", .most = 64,
                              .fields = FIELDS(NAME(3), FIELD(CHOICE, "sound", "Sound", 4, .resources = 1U << ED_SOUND),
                                               FIELD(CHOICE, "on", "On the next", 3, .options = BOUNDARIES),
                                               FIELD(NUMBER, "max_overlap", "At once", 2,
                                                     .help = "1 to 8: how many may sound together"))))},
    {"Tempo and Mix",
     FIELDS(FIELD(GROUP, "", "Time", 12,
                  .fields = FIELDS(FIELD(TEMPO, "tempo", "Tempo", 4, .unit = "BPM",
                                         .help = "10 to 1,000, such as 127.5. In 6/8, a beat is an eighth"),
                                   FIELD(NUMBER, "meter.numerator", "Beats in a bar", 4),
                                   FIELD(CHOICE, "meter.denominator", "A beat is a", 4,
                                         .options = OPTIONS({"Whole note", "1"}, {"Half note", "2"},
                                                            {"Quarter note", "4"}, {"Eighth note", "8"},
                                                            {"Sixteenth note", "16"}, {"Thirty-second note", "32"})))),
            FIELD(GROUP, "", "Mixing", 12, .fields = FIELDS(GAIN(6), BUS(3), PRIORITY(3))),
            FIELD(GROUP, "layer_change", "When the intensity changes", 12,
                  .fields = FIELDS(FIELD(CHOICE, "on", "Layers follow on the next", 6, .options = BOUNDARIES),
                                   FIELD(NUMBER, "ramp_ms", "Over", 6, .unit = "ms"))))},
    {NULL, NULL}};

static const ed_field TRACK[] = {
    FIELD(CHOICE, "", "Plays", 2,
          .options = OPTIONS({"Nothing", "null"}, {"Music", "{\"music\": \"\"}"},
                             {"CD track", "{\"cd_track\": 2, \"bus\": \"music\", \"gain\": 1, \"loop\": \"whole\"}"},
                             {"File", "{\"file\": \"\", \"bus\": \"music\", \"gain\": 1, \"loop\": \"whole\"}"})),
    FIELD(CHOICE, "music", "Music", 10, .optional = true, .resources = 1U << ED_MUSIC),
    FIELD(NUMBER, "cd_track", "CD track", 0, .optional = true, .help = "1 to 99"),
    FIELD(TEXT, "file", "File", 0, .optional = true, .prose = true,
          .help = "Its path in the player’s copy of the game"),
    GAIN(6, .optional = true),
    BUS(3, .optional = true),
    FIELD(CHOICE, "loop", "Loop", 3, .optional = true,
          .options = OPTIONS({"None", "\"none\""}, {"Whole", "\"whole\""}, {"As the file says", "\"file\""})),
    {.type = ED_FIELD_END}};

static const ed_field LAYOUT[] = {
    FIELD(GROUP, "", "Layout", 12,
          .fields = FIELDS(FREE_NAME(4), FIELD(TEXT, "cd_track_path", "Where CD tracks are", 8, .prose = true,
                                               .help = "{nn} stands for the track’s two-digit number"))),
    FIELD(LIST, "tracks", "Numbers", 12, .item = "Number", .most = SIZE_MAX, .playable = true, .fields = TRACK),
    {.type = ED_FIELD_END}};

static const ed_page TRACKS[] = {
    {"Table", FIELDS(FIELD(GROUP, "", NULL, 12,
                           .fields = FIELDS(FIELD(CHOICE, "default_layout", "Default layout", 12, .names = "layouts",
                                                  .help = "Used unless the game picks another"))),
                     FIELD(SHOWN, "layouts", NULL, 12, .fields = LAYOUT))},
    {NULL, NULL}};

static const ed_field LIMITS[] = {
    FIELD(NUMBER, "limits.voices", "Voices", 3, .help = "Sounds that can play at once, heard or not"),
    FIELD(NUMBER, "limits.audible_voices", "Audible voices", 3, .help = "Of those, how many are mixed"),
    FIELD(NUMBER, "limits.streams", "Streams", 2, .help = "2 to 64. Each playing or prepared stem takes one"),
    FIELD(NUMBER, "limits.resident_mib", "Sound memory", 2, .unit = "MiB"),
    FIELD(SWITCH, "limiter", "Limiter", 2, .help = "Keeps the output within full scale"),
    {.type = ED_FIELD_END}};

static const ed_page PROFILE[] = {
    {"Profile", FIELDS(FIELD(LIST, "buses", "Buses", 12, .item = "Bus", .least = 1, .most = 256,
                             .fields = FIELDS(FREE_NAME(3),
                                              FIELD(CHOICE, "parent", "Feeds", 3,
                                                    .options = OPTIONS({"The output", "null"}), .names = "buses"),
                                              GAIN(6))),
                       FIELD(LIST, "groups", "Voice groups", 12, .item = "Group", .least = 1, .most = 256,
                             .fields = FIELDS(FREE_NAME(6), FIELD(NUMBER, "max_voices", "Most voices", 3),
                                              FIELD(NUMBER, "max_audible", "Most audible", 3))),
                       FIELD(GROUP, "", "Limits", 12, .fields = LIMITS))},
    {NULL, NULL}};

const ed_page *ed_pages_of(const ed_document *document) {
    static const ed_page *const pages[ED_KIND_COUNT] = {NULL, SOUND, MUSIC, TRACKS, PROFILE};
    if (!document || !document->draft) {
        return NULL;
    }
    return ed_document_is_cue(document) ? CUE : pages[document->kind];
}
