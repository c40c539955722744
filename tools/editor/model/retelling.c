#include "model/retelling.h"

#include "model/former_names.h"

/* The places of a line's words. */
enum { VERB = 1, FIRST, SECOND, DECK = FIRST, DECK_VERB = SECOND, DECK_NAME };

typedef struct teller {
    const ed_retelling *names;
    json_t *buses, *parameters; /* sets; each parameter has that of its labels */
    json_t *decks;              /* the "section" and "stinger" sets of the music on each */
    json_t *lost_voices;        /* and ducks */
    GStrv words;
} teller;

static json_t *set_of(const json_t *list, const char *key) {
    json_t *set = json_object();
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        json_object_set_new(set, ed_tree_text(item, key), set_of(ed_tree_get(item, "labels"), ""));
    }
    return set;
}

/* Each of these changes its words, and is false where the line has to go. This one's name begins after `skip` bytes. */
static bool update(const teller *work, char **word, size_t skip, const char *kind, const json_t *present) {
    const char *name = *word ? ed_present_name(work->names->renames, kind, *word + skip, present) : NULL;
    if (name) {
        g_autofree char *earlier = *word;
        *word = g_strdup_printf("%.*s%s", (int)skip, earlier, name);
    } else if (*word) {
        json_object_set_new(work->names->missing, *word + skip, json_true());
    }
    return name != NULL;
}

/* A parameter, and perhaps its value. */
static bool update_setting(const teller *work, char **words) {
    if (!update(work, words, 0, "parameter", work->parameters)) {
        return false;
    }
    const json_t *labels = json_object_get(work->parameters, words[0]);
    return json_object_size(labels) == 0 || !words[1] || strchr(words[1], '=') ||
           update(work, words + 1, 0, "label", labels);
}

/* A play goes ahead without a value that means nothing any more. */
static void update_values(const teller *work, char **word) {
    g_auto(GStrv) pairs = g_strsplit(*word + strlen("with="), ",", -1);
    GString *kept = g_string_new(NULL);
    for (GStrv pair = pairs; *pair; pair++) {
        g_auto(GStrv) setting = g_strsplit(*pair, ":", 2);
        if (update_setting(work, setting) && setting[1]) {
            g_string_append_printf(kept, "%s%s:%s", kept->len ? "," : "with=", setting[0], setting[1]);
        }
    }
    g_free(*word);
    *word = g_string_free(kept, FALSE);
}

static bool update_play(const teller *work) {
    bool plays = update(work, work->words + FIRST, 0, "resource", work->names->resources);
    for (GStrv word = work->words + SECOND; *word; word++) {
        if (g_str_has_prefix(*word, "with=")) {
            update_values(work, word);
        } else if (!plays && g_str_has_prefix(*word, "as=")) {
            json_object_set_new(work->lost_voices, *word + strlen("as="), json_true());
        }
    }
    return plays;
}

static bool update_deck(const teller *work) {
    GStrv words = work->words;
    bool starts = g_strv_contains((const char *[]){"start", "queue", NULL}, words[DECK_VERB]);
    bool has_name = words[DECK_NAME] && !strchr(words[DECK_NAME], '=');
    bool goes_on = !starts || update(work, words + DECK_NAME, 0, "resource", work->names->resources);
    if (starts) {
        const json_t *music = goes_on ? json_object_get(work->names->resources, words[DECK_NAME]) : NULL;
        json_object_set_new(work->decks, words[DECK],
                            json_pack("{so so}", "section", set_of(ed_tree_get(music, "sections"), "name"), "stinger",
                                      set_of(ed_tree_get(music, "stingers"), "name")));
    }
    const json_t *deck = json_object_get(work->decks, words[DECK]);
    if (!starts && has_name) {
        const char *kind = g_str_has_suffix(words[DECK_VERB], "stinger") ? "stinger" : "section";
        goes_on = deck && update(work, words + DECK_NAME, 0, kind, json_object_get(deck, kind));
    }
    for (GStrv word = words + DECK_NAME; goes_on && *word; word++) {
        bool follows = g_str_has_prefix(*word, "after=") && g_str_equal(words[DECK_VERB], "follow");
        if (follows || g_str_has_prefix(*word, "section=") || g_str_has_prefix(*word, "from=")) {
            goes_on = update(work, word, strcspn(*word, "=") + 1, "section", json_object_get(deck, "section"));
        }
    }
    if (starts && !goes_on) {
        json_object_del(work->decks, words[DECK]);
    }
    return goes_on;
}

static bool is_of_lost_voice(const teller *work) {
    const char *last = work->words[g_strv_length(work->words) - 1];
    return json_object_get(work->lost_voices, work->words[FIRST]) ||
           (g_str_has_prefix(last, "voice=") && json_object_get(work->lost_voices, last + strlen("voice=")));
}

static bool update_line(const teller *work) {
    GStrv words = work->words;
    const char *verb = words[VERB];
    if (g_str_equal(verb, "play")) {
        return update_play(work);
    }
    if (g_str_equal(verb, "deck")) {
        return !words[DECK_VERB] || update_deck(work);
    }
    if (g_str_equal(verb, "duck")) {
        bool ducks = update(work, words + SECOND, 0, "bus", work->buses);
        ducks ? json_object_del(work->lost_voices, words[FIRST])
              : json_object_set_new(work->lost_voices, words[FIRST], json_true());
        return ducks;
    }
    if (g_str_equal(verb, "volume") || g_str_has_suffix(verb, "-bus")) {
        return update(work, words + FIRST, 0, "bus", work->buses);
    }
    if (g_str_equal(verb, "tracks")) {
        return update(work, words + FIRST, 0, "resource", work->names->resources);
    }
    if (is_of_lost_voice(work)) {
        return false;
    }
    if (g_str_has_suffix(verb, "-glide")) {
        return update(work, words + (g_str_equal(verb, "join-glide") ? SECOND : FIRST), 0, "parameter",
                      work->parameters);
    }
    return !g_str_has_suffix(verb, "parameter") || update_setting(work, words + FIRST);
}

static void write_words(GString *text, GStrv words) {
    for (; *words; words++) {
        g_autofree char *quoted = strpbrk(*words, " \"'\\#") ? g_shell_quote(*words) : NULL;
        g_string_append_printf(text, "%s ", quoted ? quoted : *words);
    }
}

/* Nearly all of a busy game's lines move a voice, so those are not taken apart. */
static bool retell_motion(const teller *work, GString *text, const char *line) {
    const char *verb = line + strcspn(line, " ");
    if (!g_str_has_prefix(verb, " set ")) {
        return false;
    }
    const char *voice = verb + strlen(" set ");
    g_string_append(text, json_object_getn(work->lost_voices, voice, strcspn(voice, " ")) ? "" : line);
    return true;
}

/* A line that cannot be read stays, for the scenario's reader to say what is wrong with it. */
static void retell_line(teller *work, GString *text, const char *line) {
    int count = 0;
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(line, &count, &words, NULL) || count <= FIRST) {
        g_string_append(text, line);
        return;
    }
    work->words = words;
    if (update_line(work)) {
        write_words(text, words);
    }
}

GString *ed_retell(const ed_retelling *names, char *text) {
    g_autoptr(json_t) buses = set_of(ed_tree_get(names->profile, "buses"), "name");
    g_autoptr(json_t) parameters = set_of(ed_tree_get(names->profile, "parameters"), "name");
    g_autoptr(json_t) decks = json_object();
    g_autoptr(json_t) lost_voices = json_object();
    teller work = {names, buses, parameters, decks, lost_voices, NULL};
    GString *retold = g_string_new(NULL);
    json_object_set_new(parameters, "occlusion", json_object());
    for (char *line = text, *end = NULL; *line; line = end) {
        end = line + strcspn(line, "\n");
        if (*end) {
            *end++ = '\0';
        }
        g_strchomp(line);
        if (!retell_motion(&work, retold, line)) {
            retell_line(&work, retold, line);
        }
        g_string_append_c(retold, '\n');
    }
    return retold;
}
