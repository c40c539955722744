/* The runtime words its problems for those who edit the files, in frames. A composer thinks in bars and seconds. */
#include "model/parts.h"

/* In a pattern, "file" is an audio file, "length" its frames, and "cure" the value that would mend it. In the words,
 * {name} stands for a group's text, and {name s} for its frames in seconds. */
static const struct {
    const char *code, *pattern, *words;
} WORDINGS[] = {
    {"stems-too-short",
     "end of bar (?<bars>\\d+), need (?<need>\\d+) frames.* stem \\((?<file>.*)\\) has (?<length>\\d+);",
     "bar {bars} ends at {need s}, but its longest stem, {file}, lasts only {length s}"},
    {"unheard-audio",
     "ends after (?<bars>\\d+) bars, at frame (?<end>\\d+), but (?<file>.*) has (?<length>\\d+) frames",
     "it ends after bar {bars}, at {end s}, but {file} lasts {length s}, so a bar or more is never heard"},
    {"start-times-differ", "\\(bext\\) of (?<file>.*) is frame (?<own>\\d+), but that of (?<other>.*) is (?<its>\\d+);",
     "{file} was exported from {own s} in the session, but {other} from {its s}; export them from one point"},
    {"seam-jumps", "^(?<file>.*) jumps by (?<jump>\\S+) .* goes from (?<from>\\S+) s back to (?<to>\\S+) s ",
     "{file} jumps by {jump} of full scale from {from} s back to {to} s, which may click"},
    {"layers-over-full-scale", "^at intensity (?<level>\\S+) .* which is (?<over>.* s in);.* gain to (?<cure>\\S+)$",
     "at intensity {level} they sum to {over}"},
    {"stereo-point", "^(?<file>.*) is stereo,", "{file} is stereo, and a point plays the mean of its channels"},
    {"peak-over-full-scale", "^\"[^\"]*\" (?<peak>peaks .* s in);.* gain of (?<cure>\\S+)$", "it {peak}"},
    {"peak-over-full-scale", "^(?<count>\\d+) sources play .*? \\((?<over>\\S+ dB)\\)",
     "{count} audio files play a little over full scale, and this one most, by {over}. That matters only where no bus "
     "turns them down and the limiter is off"},
    {"no-effect", "^\"(?<cure>[^\"]*)\" has \"\\w+\", but only the outermost",
     "{cure} has a bus, sends or a position of its own, but only those of the outermost sound count"},
    {"never-ends", "so \"(?<next>[^\"]*)\" could never follow", "it loops for ever, so {next} could never follow it"},
    {"unused-source", "^nothing refers to \"(?<cure>[^\"]*)\"", "nothing uses it"},
    {"no-dry", "^is 0, so of \"(?<name>[^\"]*)\"", "only the echoes of {name} are heard, which plays through this bus"},
    {NULL, "^found \\d+, but it must be greater than begin_frame", "it must come after the beginning"},
    {"missing-file", "catalog.json gives \"(?<name>.*)\" as the path", "its file, {name}, is missing"},
    {NULL, "^found (?<found>\\d+), but (?<file>.*) has only (?<length>\\d+) frames",
     "it is at {found s}, but {file} lasts only {length s}"},
    {"no-effect", "^found \\d+, but only frames", "it lies outside the part that is played, so it is never reached"},
};

static void append_group(GString *text, const GMatchInfo *match, const char *name, uint32_t rate) {
    g_autofree char *group = g_strndup(name, strcspn(name, " }"));
    g_autofree char *value = g_match_info_fetch_named(match, group);
    if (name[strlen(group)] == ' ') {
        g_string_append_printf(text, "%.3f s", g_ascii_strtod(value, NULL) / rate);
    } else {
        g_string_append(text, strrchr(value, '/') ? strrchr(value, '/') + 1 : value);
    }
}

static void reword(ed_problem *problem, const GMatchInfo *match, const char *words, const segue_files *files) {
    g_autofree char *file = g_match_info_fetch_named(match, "file");
    g_autofree char *cure = g_match_info_fetch_named(match, "cure");
    segue_audio_info audio = SEGUE_INIT(segue_audio_info);
    if (file && segue_probe_audio(files, file, &audio, NULL) != SEGUE_OK) {
        return;
    }
    g_autofree char *length = g_match_info_fetch_named(match, "length");
    g_autoptr(GString) text = g_string_new(NULL);
    for (; *words; words++) {
        if (*words == '{') {
            append_group(text, match, words + 1, audio.rate);
            words = strchr(words, '}');
        } else {
            g_string_append_c(text, *words);
        }
    }
    problem->seconds = length ? g_ascii_strtod(length, NULL) / audio.rate : 0;
    ed_set_text(&problem->message, text->str);
    ed_set_text(&problem->suggestion, cure ? cure : problem->suggestion);
}

void ed_reword(ed_problem *problem, const segue_files *files) {
    g_autofree char *message = g_strdup(problem->message);
    for (size_t i = 0; i < G_N_ELEMENTS(WORDINGS); i++) {
        if (WORDINGS[i].code ? strcmp(WORDINGS[i].code, problem->code) == 0 : strstr(message, "frame") != NULL) {
            g_autoptr(GRegex) pattern = g_regex_new(WORDINGS[i].pattern, 0, 0, NULL);
            g_autoptr(GMatchInfo) match = NULL;
            if (g_regex_match(pattern, message, 0, &match)) {
                reword(problem, match, WORDINGS[i].words, files);
                return;
            }
        }
    }
}
