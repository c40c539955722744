#include "content/json.h"

#include "base/c_locale.h"
#include "content/syntax.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

/* The largest catalog has 2,000,000 values, and a cue is 7 deep. */
enum { MOST_VALUES = 2100000, MOST_DEPTH = 32, LONGEST_VALUE = 1 << 20, ENTRY_DEPTH = 2 };

enum { FLAGS = JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL | JSON_DECODE_ANY };

static int append_piece(const char *bytes, size_t count, void *text) {
    sg_text_append(text, bytes, count);
    return 0;
}

void sg_json_dump(const json_t *tree, sg_text *text) {
    sg_locale earlier;
    if (!sg_enter_c_locale(&earlier)) {
        text->failed = true;
        return;
    }
    int result = json_dump_callback(tree, append_piece, text, JSON_COMPACT | JSON_ENCODE_ANY);
    sg_leave_c_locale(&earlier);
    text->failed |= result != 0;
}

typedef struct json_size {
    size_t values;
    size_t entries; /* objects in the top object's lists */
    size_t deepest;
    size_t longest; /* token, in bytes */
} json_size;

/* Where the string, number, word or single mark that begins at `at` ends. */
static size_t token_end(const char *text, size_t length, size_t at) {
    size_t end = at + 1;
    if (text[at] == '"') {
        while (end < length && text[end] != '"') {
            end += text[end] == '\\' ? 2 : 1;
        }
        return end + 1;
    }
    while (end < length &&
           (isalnum((unsigned char)text[end]) || text[end] == '.' || text[end] == '+' || text[end] == '-')) {
        end++;
    }
    return end;
}

/* Jansson's memory and stack grow with the number and the depth of values, so they are counted before it sees them. */
static json_size measure(const char *text, size_t length) {
    json_size size = {0};
    for (size_t at = 0, end = 0, depth = 0; at < length && size.values <= MOST_VALUES; at = end) {
        bool opens = text[at] == '{' || text[at] == '[';
        size.values += opens || text[at] == ',';
        size.entries += text[at] == '{' && depth == ENTRY_DEPTH;
        depth += opens;
        depth -= (text[at] == '}' || text[at] == ']') && depth > 0;
        size.deepest = SG_MAX(size.deepest, depth);
        end = token_end(text, length, at);
        size.longest = SG_MAX(size.longest, end - at);
    }
    return size;
}

/* If Jansson cannot enlarge its buffer for a token, it goes on all the same, and drops a byte or overruns the buffer.
 * That never shrinks, so the text is given as `["PADDING",TEXT]`, and the padding is not closed if it has failed. */
typedef struct padded_text {
    struct piece {
        const char *bytes; /* null for spaces */
        size_t length;
    } pieces[5], *next;
} padded_text;

static size_t read_padded(void *buffer, size_t room, void *user) {
    padded_text *text = user;
    while (text->next->length == 0 && text->next < &text->pieces[SG_COUNT(text->pieces) - 1]) {
        text->next++;
    }
    struct piece *piece = text->next;
    size_t count = piece == &text->pieces[2] && errno == ENOMEM ? 0 : SG_MIN(room, piece->length);
    if (piece->bytes) {
        memcpy(buffer, piece->bytes, count);
        piece->bytes += count;
    } else {
        memset(buffer, ' ', count);
    }
    piece->length -= count;
    return count;
}

/* The padding has room for what Jansson reads past a token, and is odd, so that its closing quote needs no more. */
static json_t *load_padded(const char *text, size_t length, size_t longest) {
    padded_text padded = {{{"[\"", 2}, {NULL, (longest + 8) | 1}, {"\",", 2}, {text, length}, {"]", 1}}, padded.pieces};
    errno = 0;
    json_t *both = json_load_callback(read_padded, &padded, FLAGS, NULL);
    json_t *tree = json_array_size(both) == 2 ? json_incref(json_array_get(both, 1)) : NULL;
    json_decref(both);
    return tree;
}

/* Jansson converts numbers in the current locale, and aborts where its decimal point is several bytes long. */
static json_t *load(const char *text, size_t length, size_t longest, json_error_t *error) {
    sg_locale earlier;
    if (!sg_enter_c_locale(&earlier)) {
        return NULL;
    }
    json_t *tree = load_padded(text, length, longest);
    /* A malloc that succeeds only by its second means, such as mmap after brk, leaves ENOMEM too. */
    tree = !tree && errno == ENOMEM ? load_padded(text, length, longest) : tree;
    /* Only a reading of the text alone gives the right words for what is wrong with it. */
    if (!tree && errno != ENOMEM && error) {
        json_decref(json_loadb(text, length, FLAGS, error));
    }
    sg_leave_c_locale(&earlier);
    return tree;
}

json_t *sg_json_load(const char *text, size_t length) {
    return load(text, length, measure(text, length).longest, NULL);
}

static segue_status check_size(const sg_location *file, json_size size) {
    if (size.entries > SG_MAX_RESOURCES) {
        sg_report_error(file, "too-large", "has more than the %d entries that are allowed", SG_MAX_RESOURCES);
    } else if (size.values > MOST_VALUES) {
        sg_report_error(file, "too-large", "has more than the %d values that are allowed", MOST_VALUES);
    } else if (size.longest > LONGEST_VALUE) {
        sg_report_error(file, "too-large", "has a value of more than the %d bytes that are allowed", LONGEST_VALUE);
    } else if (size.deepest > MOST_DEPTH) {
        sg_report_error(file, "too-large", "is nested %zu deep, but at most %d is allowed", size.deepest, MOST_DEPTH);
    } else {
        return SEGUE_OK;
    }
    return SEGUE_TOO_LARGE;
}

static bool begins_with(const char *text, size_t length, const char *mark) {
    return length >= strlen(mark) && memcmp(text, mark, strlen(mark)) == 0;
}

segue_status sg_json_parse(const sg_location *file, const char *text, size_t length, json_t **tree) {
    const char *utf8_mark = "\xEF\xBB\xBF";
    if (begins_with(text, length, utf8_mark)) {
        text += strlen(utf8_mark);
        length -= strlen(utf8_mark);
    }
    if (begins_with(text, length, "\xFF\xFE") || begins_with(text, length, "\xFE\xFF") || memchr(text, 0, length)) {
        sg_report_problem(file, &(sg_problem){.code = "syntax", .line = 1, .column = 1},
                          "this is UTF-16, or no text at all; save the file as UTF-8");
        return SEGUE_BAD_CONTENT;
    }
    json_size size = measure(text, length);
    SG_TRY(check_size(file, size));
    json_error_t error = {0};
    *tree = load(text, length, size.longest, &error);
    if (*tree) {
        return SEGUE_OK;
    }
    /* Jansson reports some failed allocations as wrong syntax, and others not at all. */
    if (errno == ENOMEM || !*error.text) {
        return SEGUE_NO_MEMORY;
    }
    sg_report_syntax_error(file, text, length, &error);
    return SEGUE_BAD_CONTENT;
}
