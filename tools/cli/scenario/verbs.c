/* The grammar of scenarios: reading, checking, running and the help all come from this table, and from the engine's own
 * (engine_verbs.h). */
#include "cli/scenario/actions.h"
#include "cli/scenario/checks.h"
#include "cli/scenario/engine_verbs.h"
#include "cli/scenario/values.h"

#define IN(member) offsetof(scenario_command, member)

static const verb_field id = {NULL, "ID", FIELD_TEXT, IN(id), 0, 0, 0};
static const verb_field name = {NULL, "NAME", FIELD_TEXT, IN(name), 0, 0, 0};
static const verb_field path = {NULL, "PATH", FIELD_TEXT, IN(name), 0, 0, 0};
static const verb_field channel = {NULL, "CHANNEL", FIELD_TEXT, IN(name), 0, 0, 0};
static const verb_field words = {NULL, "WORD...", FIELD_REST, IN(list), 0, 0, 0};
static const verb_field entity = {NULL, "N", FIELD_INTEGER, IN(number), 0, 0, 0};
static const verb_field track = {NULL, "N", FIELD_INTEGER, IN(number), 0, 0, INT32_MAX};
static const verb_field place = {NULL, "X,Y,Z", FIELD_VECTOR, IN(at), 0, 0, 0};
static const verb_field intensity = {NULL, "X", FIELD_REAL, IN(real), 0, 0, 1};
static const verb_field duration = {NULL, "D", FIELD_TIME, IN(duration), 0, 0, MAX_SCENARIO_SECONDS};
static const verb_field toggle = {NULL, "off|on", FIELD_CHOICE, IN(choice), 0, 0, 0};

static const verb_field layout = {"layout", "NAME", FIELD_TEXT, IN(name), GIVEN_NAME, 0, 0};
static const verb_field music = {"music", "ID", FIELD_TEXT, IN(id), GIVEN_ID, 0, 0};
static const verb_field load = {"load", "ID,ID...", FIELD_LIST, IN(list), GIVEN_LIST, 0, 0};
static const verb_field from = {"from", "FRAME", FIELD_FRAME, IN(from), GIVEN_FROM, 0, 0};
static const verb_field fade = {"fade", "D", FIELD_TIME, IN(duration), GIVEN_FADE, 0, HOUR};
static const verb_field forward = {"forward", "X,Y,Z", FIELD_VECTOR, IN(forward), GIVEN_FORWARD, 0, 0};
static const verb_field velocity = {"velocity", "X,Y,Z", FIELD_VECTOR, IN(velocity), GIVEN_VELOCITY, 0, 0};
static const verb_field on = {"on", "beat|bar|loop|marker", FIELD_CHOICE, IN(choice), GIVEN_ON, 0, 0};

static const verb_field force = {.key = "force", .given = GIVEN_FORCE};
static const verb_field exact = {.key = "exact", .given = GIVEN_EXACT};
static const verb_field soft = {.key = "soft", .given = GIVEN_SOFT};
static const verb_field with_music = {.key = "music", .given = GIVEN_MUSIC};

static const scenario_verb OWN_VERBS[] = {
    {"move", "place an owner", NULL, run_move, .fields = {&entity, &place, &velocity, &forward}},
    {"destroy", "forget an owner and stop its loops", NULL, run_destroy, .fields = {&entity}},
    {"music", "ask for a track or cue", check_music, run_music, .fields = {&id, &force, &fade, &from, &on},
     VERB_OPENS_STREAMS},
    {"track", "ask for a number of the track table", NULL, run_track, .fields = {&track, &force, &fade, &from, &on},
     VERB_OPENS_STREAMS},
    {"music-stop", "end the music", NULL, run_music_stop, .fields = {&fade, &on}},
    {"music-pause", "park the music", NULL, run_music_pause, .fields = {&fade}},
    {"music-resume", "bring the parked music back", NULL, run_music_resume, .fields = {&fade}, VERB_OPENS_STREAMS},
    {"tracks", "pick the track table", check_tracks, run_tracks, .fields = {&id, &layout}, VERB_MUST_SUCCEED},
    {"mount", "mount a folder, disc image or cue sheet", check_mount, run_mount, .fields = {&path}},
    {"state", "move the cue to a state", NULL, run_state, .fields = {&name}, VERB_OPENS_STREAMS},
    {"intensity", "set the cue's intensity", NULL, run_intensity, .fields = {&intensity}},
    {"stinger", "play one of the cue's stingers", NULL, run_stinger, .fields = {&name}},
    {"level", "load and enter a level", check_level, run_level, .fields = {&name, &music, &soft, &load, &fade},
     VERB_OPENS_STREAMS},
    {"pause", "pause the game", NULL, run_pause, .fields = {NULL}},
    {"step", "run one tick of the paused game", NULL, run_step, .fields = {NULL}},
    {"resume", "resume the game", NULL, run_resume, .fields = {NULL}},
    {"restart", "restart the level", NULL, run_restart, .fields = {&with_music}, VERB_OPENS_STREAMS},
    {"save", "save the music's state", check_save, run_save, .fields = {&path}, VERB_MUST_SUCCEED},
    {"load", "restore the music's state", check_load, run_load, .fields = {&path, &exact}, VERB_OPENS_STREAMS},
    {"reload", "pick up changed content", NULL, run_reload, .fields = {NULL}},
    {"stall", "hold a source's reads back, as a slow disk does", check_stall, run_stall, .fields = {&id, &duration}},
    {"status", "print what the engine holds and does", NULL, run_status, .fields = {NULL}},
    {"log", "switch a log channel", check_log, run_log, .fields = {&channel, &toggle}},
    {"deck", "drive the music directly, as recordings do", NULL, run_deck, .fields = {&words}, VERB_MUST_SUCCEED},
    {"end", "finish", NULL, NULL, .fields = {NULL}},
};

const scenario_verb *verb_at(size_t index) {
    static GArray *verbs;
    if (g_once_init_enter(&verbs)) {
        GArray *all = g_array_new(FALSE, FALSE, sizeof(scenario_verb));
        add_engine_verbs(all);
        g_array_append_vals(all, OWN_VERBS, G_N_ELEMENTS(OWN_VERBS));
        g_once_init_leave(&verbs, all);
    }
    return index < verbs->len ? &g_array_index(verbs, scenario_verb, index) : NULL;
}
