#include "authoring/import.h"
#include "authoring/midi.h"
#include "authoring/new_cue.h"
#include "cli/command.h"
#include "cli/print.h"
#include "cli/progress.h"
#include "cli/warnings.h"

typedef struct import_options {
    char *id;
    char *prefix;
    char *as;
    gboolean variations;
    gboolean replace;
    gboolean force;
    gboolean skip_bad;
    char *bus;
    char *gain;
    gboolean loop;
    char *spatial;
    char *load;
    char *tempo;
    char *meter;
    char *intro_bars;
    char *bars;
    char *section;
    char *pickup_beats;
    char *tempo_map;
    char *language;
} import_options;

static void clear_options(import_options *options) {
    g_free(options->id);
    g_free(options->prefix);
    g_free(options->as);
    g_free(options->bus);
    g_free(options->gain);
    g_free(options->spatial);
    g_free(options->load);
    g_free(options->tempo);
    g_free(options->meter);
    g_free(options->intro_bars);
    g_free(options->bars);
    g_free(options->section);
    g_free(options->pickup_beats);
    g_free(options->tempo_map);
    g_free(options->language);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(import_options, clear_options)

static bool refuse(GError **error, const char *why) {
    return authoring_fail(error, AUTHORING_ERROR_REQUEST, "%s", why);
}

static bool makes_sounds(authoring_import_as as) {
    return as == AUTHORING_AS_SOUND || as == AUTHORING_AS_DIALOGUE;
}

static bool read_kind(const import_options *options, authoring_import_as *as, GError **error) {
    static const char *const names[] = {[AUTHORING_AS_SOUND] = "sound",
                                        [AUTHORING_AS_MUSIC] = "music",
                                        [AUTHORING_AS_CUE] = "cue",
                                        [AUTHORING_AS_DIALOGUE] = "dialogue"};
    *as = options->variations ? AUTHORING_AS_SOUND : AUTHORING_AS_SOURCE;
    for (authoring_import_as each = AUTHORING_AS_SOUND; options->as && each <= AUTHORING_AS_DIALOGUE; each++) {
        if (g_str_equal(options->as, names[each])) {
            *as = each;
            return !options->variations || each != AUTHORING_AS_MUSIC ||
                   refuse(error, "--variations makes a sound, or the takes of a cue's layers");
        }
    }
    return !options->as || authoring_fail(error, AUTHORING_ERROR_REQUEST,
                                          "--as takes sound, dialogue, music or cue, not \"%s\"", options->as);
}

static bool read_pickup(const char *text, double *beats, GError **error) {
    bool right = authoring_parse_pickup(text, beats, error);
    *beats = *beats > 0 ? *beats : AUTHORING_NO_PICKUP;
    return right;
}

static bool read_grid(const import_options *options, authoring_grid *grid, GError **error) {
    return (!options->tempo || authoring_parse_tempo(options->tempo, &grid->tempo, error)) &&
           (!options->meter || authoring_parse_meter(options->meter, &grid->meter, error)) &&
           (!options->intro_bars ||
            authoring_parse_bars("--intro-bars", options->intro_bars, 0, &grid->intro_bars, error)) &&
           (!options->bars || authoring_parse_bars("--bars", options->bars, 1, &grid->bars, error)) &&
           (!options->pickup_beats || read_pickup(options->pickup_beats, &grid->pickup_beats, error));
}

static bool read_settings(const import_options *options, authoring_import_as as, authoring_settings *settings,
                          GError **error) {
    *settings = (authoring_settings){.bus = options->bus, .load = options->load, .loop = options->loop};
    if ((options->spatial || options->load) && !makes_sounds(as)) {
        return refuse(error, "--spatial and --load need --as sound or --as dialogue");
    }
    if (options->loop && as != AUTHORING_AS_SOUND && as != AUTHORING_AS_MUSIC) {
        return refuse(error, "--loop needs --as sound or --as music");
    }
    if ((options->bus || options->gain) && as == AUTHORING_AS_SOURCE) {
        return refuse(error, "--bus and --gain need --as sound, --as dialogue, --as music or --as cue");
    }
    return (!options->gain || authoring_parse_gain(options->gain, settings, error)) &&
           (!options->spatial || authoring_parse_spatial(options->spatial, settings, error));
}

static bool make_request(const import_options *options, char **paths, authoring_import_request *request,
                         GError **error) {
    *request = (authoring_import_request){.paths = (const char *const *)paths,
                                          .id = options->id,
                                          .prefix = options->prefix,
                                          .skip_bad = options->skip_bad,
                                          .variations = options->variations,
                                          .replace = options->replace,
                                          .force = options->force,
                                          .section = options->section,
                                          .language = options->language};
    if (!read_kind(options, &request->as, error)) {
        return false;
    }
    if (options->force && !options->replace) {
        return refuse(error, "--force needs --replace");
    }
    if ((options->language != NULL) != (request->as == AUTHORING_AS_DIALOGUE)) {
        return refuse(error, "--as dialogue and --language need each other");
    }
    bool describes_cue = options->tempo || options->meter || options->intro_bars || options->bars || options->section ||
                         options->pickup_beats || options->tempo_map;
    if (describes_cue && request->as != AUTHORING_AS_CUE) {
        return refuse(
            error, "--tempo, --tempo-map, --meter, --pickup-beats, --intro-bars, --bars and --section need --as cue");
    }
    return read_settings(options, request->as, &request->settings, error) && read_grid(options, &request->grid, error);
}

static int explain(const GError *error) {
    if (g_error_matches(error, AUTHORING_ERROR, AUTHORING_ERROR_REQUEST)) {
        return cli_usage_error(&cli_import_command, "%s", error->message);
    }
    cli_fail("%s", error->message);
    if (g_error_matches(error, AUTHORING_ERROR, AUTHORING_ERROR_WOULD_BREAK)) {
        cli_note("Files that belong together can be replaced in one call; --force replaces them whatever breaks.");
    } else if (g_error_matches(error, AUTHORING_ERROR, AUTHORING_ERROR_TAKEN)) {
        cli_note("--prefix NAME keeps both, with these files in a folder of IDs; --id gives one file or cue another "
                 "ID; --replace reimports under the same IDs.");
    } else if (g_error_matches(error, AUTHORING_ERROR, AUTHORING_ERROR_BAD_FILES)) {
        cli_note("--skip-bad imports the others.");
    }
    return CLI_FAILED;
}

static int import(char **operands, const import_options *options) {
    static const char *const verbs[] = {[AUTHORING_ADDED] = "added",
                                        [AUTHORING_REPLACED] = "replaced",
                                        [AUTHORING_EXTENDED] = "extended",
                                        [AUTHORING_CHANGED] = "changed"};
    authoring_import_request request;
    g_autoptr(GError) error = NULL;
    if (!make_request(options, operands + 1, &request, &error)) {
        return explain(error);
    }
    g_autoptr(authoring_midi) tempo_map = options->tempo_map ? authoring_read_midi(options->tempo_map, &error) : NULL;
    if (error) {
        return explain(error);
    }
    request.grid.tempo_map = tempo_map;
    g_autoptr(GPtrArray) results = authoring_import(operands[0], &request, cli_start_job(), &error);
    cli_flush_warnings();
    if (!results) {
        return explain(error);
    }
    for (guint i = 0; i < results->len; i++) {
        const authoring_imported *result = results->pdata[i];
        cli_print("%s %s (%s)", verbs[result->outcome], result->id, result->summary);
    }
    return CLI_DONE;
}

static int run(char **argv) {
    g_auto(import_options) given = {0};
    const GOptionEntry options[] = {
        {"id", 0, 0, G_OPTION_ARG_FILENAME, &given.id,
         "The ID of the one file, the one sound of variations, or the cue", "ID"},
        {"prefix", 0, 0, G_OPTION_ARG_FILENAME, &given.prefix, "A folder for the IDs: cave gives audio/cave/drip",
         "NAME"},
        {"as", 0, 0, G_OPTION_ARG_FILENAME, &given.as, "Also write a definition: sound, dialogue, music or cue",
         "KIND"},
        {"language", 0, 0, G_OPTION_ARG_FILENAME, &given.language, "The language of dialogue: de, pt-BR", "LABEL"},
        {"variations", 0, 0, G_OPTION_ARG_NONE, &given.variations, "Make one sound, or one layer, of step-1, step-2...",
         NULL},
        {"replace", 0, 0, G_OPTION_ARG_NONE, &given.replace, "Reimport: keep the IDs and every setting", NULL},
        {"force", 0, 0, G_OPTION_ARG_NONE, &given.force, "Replace even where a definition would break", NULL},
        {"skip-bad", 0, 0, G_OPTION_ARG_NONE, &given.skip_bad, "Leave out files that cannot be played", NULL},
        {"bus", 0, 0, G_OPTION_ARG_FILENAME, &given.bus, "The bus of each definition", "NAME"},
        {"gain", 0, 0, G_OPTION_ARG_FILENAME, &given.gain, "The gain of each definition: 0.5, -6dB", "GAIN"},
        {"loop", 0, 0, G_OPTION_ARG_NONE, &given.loop, "Loop all of each file that has no loop of its own", NULL},
        {"spatial", 0, 0, G_OPTION_ARG_FILENAME, &given.spatial, "Place each sound: full up to MIN, silent from MAX",
         "MIN,MAX"},
        {"load", 0, 0, G_OPTION_ARG_FILENAME, &given.load, "How each sound is held: auto, decoded, streamed, fast",
         "HOW"},
        {"tempo", 0, 0, G_OPTION_ARG_FILENAME, &given.tempo, "Each new section's beats a minute: 120, 127.5, 400/3",
         "BPM"},
        {"meter", 0, 0, G_OPTION_ARG_FILENAME, &given.meter, "Each new section's meter (4/4)", "N/D"},
        {"tempo-map", 0, 0, G_OPTION_ARG_FILENAME, &given.tempo_map,
         "Tempos, meters and markers (the MIDI file beside the stems)", "FILE.mid"},
        {"pickup-beats", 0, 0, G_OPTION_ARG_FILENAME, &given.pickup_beats,
         "Beats that the stems have before bar 1 (the MIDI file's, or 0)", "N"},
        {"intro-bars", 0, 0, G_OPTION_ARG_FILENAME, &given.intro_bars, "Bars that are heard once, before the loop (0)",
         "N"},
        {"bars", 0, 0, G_OPTION_ARG_FILENAME, &given.bars, "Bars that repeat (the rest); what follows is a tail", "N"},
        {"section", 0, 0, G_OPTION_ARG_FILENAME, &given.section,
         "The section of stems that are in no sub-folder (main)", "NAME"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = cli_parse(&cli_import_command, options, argv);
    return operands ? import(operands, &given) : CLI_USAGE;
}

const cli_command cli_import_command = {
    .name = "import",
    .operands = "DIR PATH...",
    .summary = "copies audio files and folders into a content folder",
    .details = "IDs come from the names: \"Door Slam 01.WAV\" becomes audio/door-slam-01. Either all the files\n"
               "arrive or none. A cue takes all the files as its stems, and each sub-folder as a section.\n"
               "A .json file is a definition that you wrote, and is entered in the catalog under its own ID.",
    .example = "  segue import content \"Door Slam 01.WAV\" --as sound\n"
               "  segue import content footsteps/ --as sound --variations\n"
               "  segue import content drips/ --as sound --prefix cave --loop --spatial 2,30\n"
               "  segue import content lines/de --as dialogue --language de\n"
               "  segue import content ruins/ --as cue --tempo 127.5 --meter 4/4\n"
               "  segue import content content/sound/engine.json\n"
               "  segue import content \"take 2.wav\" --id audio/door-slam-01 --replace",
    .run = run,
};
