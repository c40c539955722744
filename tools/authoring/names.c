#include "authoring/names.h"

#include "authoring/disk.h"

#define ID_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789-/"

enum { ID_BYTES = 128, DIGEST_DIGITS = 8, FIRST_GREEK = 0x3b1, FIRST_CYRILLIC = 0x430 };

/* Lower-case letters in the order of their code points. GLib has no spelling for these alphabets. */
static const char *const greek[] = {"a", "v", "g", "d", "e", "z", "i", "th", "i", "k",  "l",  "m", "n",
                                    "x", "o", "p", "r", "s", "s", "t", "y",  "f", "ch", "ps", "o"};
static const char *const cyrillic[] = {"a",  "b",  "v",  "g",    "d", "e", "zh", "z", "i",  "y", "k",
                                       "l",  "m",  "n",  "o",    "p", "r", "s",  "t", "u",  "f", "kh",
                                       "ts", "ch", "sh", "shch", "",  "y", "",   "e", "yu", "ya"};

bool authoring_is_id(const char *text) {
    size_t length = strlen(text);
    return length > 0 && length <= ID_BYTES && strspn(text, ID_CHARACTERS) == length && text[0] != '/' &&
           text[length - 1] != '/' && !strstr(text, "//");
}

bool authoring_check_id(const char *text, GError **error) {
    return authoring_is_id(text) ||
           authoring_fail(error, AUTHORING_ERROR_REQUEST,
                          "\"%s\" is no ID: give up to 128 of a-z, 0-9 and -, in parts joined by /", text);
}

/* The 5 of "take 1.5" is no ending. */
const char *authoring_ending(const char *path) {
    const char *name = authoring_last_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name && g_ascii_isalpha(dot[1]) ? dot + 1 : "";
}

char *authoring_folder_name(const char *path) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_file_test(whole, G_FILE_TEST_IS_DIR) ? g_strdup(whole) : g_path_get_dirname(whole);
    return g_path_get_basename(folder);
}

/* Shortens an ID that is too long, keeping it apart from others by a digest of the whole. Takes over `id`. */
static char *fitted(char *id) {
    if (strlen(id) > ID_BYTES) {
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, id, -1);
        g_snprintf(id + ID_BYTES - DIGEST_DIGITS, DIGEST_DIGITS + 1, "%.*s", DIGEST_DIGITS, digest);
    }
    return id;
}

static const char *alphabet_spelling(gunichar letter) {
    if (letter - FIRST_GREEK < G_N_ELEMENTS(greek)) {
        return greek[letter - FIRST_GREEK];
    }
    return letter - FIRST_CYRILLIC < G_N_ELEMENTS(cyrillic) ? cyrillic[letter - FIRST_CYRILLIC] : NULL;
}

/* A letter or digit in ASCII. One with no such spelling is written as its code point, "u6249". */
static char *spelled(gunichar letter) {
    gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
    g_unichar_fully_decompose(letter, FALSE, parts, G_N_ELEMENTS(parts));
    const char *spelling = alphabet_spelling(letter) ? alphabet_spelling(letter) : alphabet_spelling(parts[0]);
    if (spelling) {
        return g_strdup(spelling);
    }
    char encoded[8] = {0};
    g_unichar_to_utf8(parts[0], encoded);
    g_autofree char *latin = g_str_to_ascii(encoded, "C");
    return *latin && strspn(latin, ID_CHARACTERS) == strlen(latin) ? g_steal_pointer(&latin)
                                                                   : g_strdup_printf("u%04x", letter);
}

char *authoring_slug(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *composed = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC);
    GString *slug = g_string_new(NULL);
    bool after_gap = false;
    for (const char *next = composed; *next; next = g_utf8_next_char(next)) {
        gunichar character = g_unichar_tolower(g_utf8_get_char(next));
        bool in_word = g_unichar_isalnum(character) || g_unichar_ismark(character);
        if (in_word) {
            g_autofree char *spelling = spelled(character);
            g_string_append_printf(slug, "%s%s", after_gap && slug->len ? "-" : "", spelling);
        }
        after_gap = !in_word;
    }
    if (slug->len == 0) {
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, composed, -1);
        g_string_append_len(slug, digest, DIGEST_DIGITS);
    }
    return fitted(g_string_free(slug, FALSE));
}

char *authoring_id_under(const char *prefix, const char *folders) {
    GString *id = g_string_new(prefix);
    g_auto(GStrv) names = g_strsplit(folders ? folders : "", "/", -1);
    for (char **name = names; *name; name++) {
        if (**name) {
            g_autofree char *slug = authoring_slug(*name);
            g_string_append_printf(id, "/%s", slug);
        }
    }
    return fitted(g_string_free(id, FALSE));
}

char *authoring_id_from_file(const char *prefix, const char *relative_path) {
    size_t ending = strlen(authoring_ending(relative_path));
    g_autofree char *without = g_strndup(relative_path, strlen(relative_path) - (ending ? ending + 1 : 0));
    return authoring_id_under(prefix, without);
}

char *authoring_tagged_id(const char *id, const char *tag) {
    return fitted(g_strconcat(id, "--", tag, NULL));
}

char *authoring_id_from_source(const char *prefix, const char *source_id) {
    const char *slash = strchr(source_id, '/');
    return fitted(g_strconcat(prefix, "/", slash ? slash + 1 : source_id, NULL));
}

char *authoring_without_number(const char *id) {
    size_t length = strlen(id);
    while (length > 0 && g_ascii_isdigit(id[length - 1])) {
        length--;
    }
    while (length > 0 && (id[length - 1] == '-' || id[length - 1] == '/')) {
        length--;
    }
    /* "audio/steps/1" is a variation of "audio/steps", but "audio/1" is one of nothing. */
    return memchr(id, '/', length) ? g_strndup(id, length) : g_strdup(id);
}
