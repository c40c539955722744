/* Splitting lines into words. GLib's splitter allocates for each word, which a recording's million lines feel. */
#include "cli/scenario/command.h"

#include <string.h>

char *word_list_take(word_list *words) {
    if (words->count == 0) {
        return NULL;
    }
    char *word = words->first;
    words->first += strlen(word) + 1;
    words->count--;
    return word;
}

const char **word_list_array(word_list words) {
    const char **array = g_new0(const char *, words.count + 1);
    for (size_t i = 0; words.count > 0; i++) {
        array[i] = word_list_take(&words);
    }
    return array;
}

static bool escapes(char quote, char next) {
    return next != '\0' && (quote == '\0' || (quote == '"' && strchr("\"\\$`", next)));
}

/* Copies one word without its quotes, and moves both cursors past it. The copy never overtakes the original. */
static bool unquote_word(char **from, char **to, GError **error) {
    char *in = *from;
    char *out = *to;
    char quote = '\0';
    for (; *in && (quote || !g_ascii_isspace(*in)); in++) {
        if (*in == quote) {
            quote = '\0';
        } else if (!quote && (*in == '"' || *in == '\'')) {
            quote = *in;
        } else if (*in == '\\' && escapes(quote, in[1])) {
            *out++ = *++in;
        } else {
            *out++ = *in;
        }
    }
    if (quote) {
        return scenario_fail(error, SEGUE_BAD_CONTENT, "the quote %c is never closed", quote);
    }
    *from = *in ? in + 1 : in;
    *out = '\0';
    if (!g_utf8_validate(*to, -1, NULL)) {
        return scenario_fail(error, SEGUE_BAD_CONTENT, "the text is not UTF-8; save it in that encoding");
    }
    *to = out + 1;
    return true;
}

bool split_words(char *line, word_list *words, GError **error) {
    *words = (word_list){.first = line};
    for (char *in = line, *out = line;; words->count++) {
        while (g_ascii_isspace(*in)) {
            in++;
        }
        if (*in == '\0' || *in == '#') {
            return true;
        }
        if (!unquote_word(&in, &out, error)) {
            return false;
        }
    }
}
