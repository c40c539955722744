#include "request.h"

#include <string.h>

static const struct {
    const char *word;
    uint32_t most; /* of its number; 0 if it has none */
    bool has_text;
} FORMS[] = {[SG_REQUEST_GREETING] = {"segue-live", UINT32_MAX, true},
             [SG_REQUEST_DRAFT] = {"draft", SG_MOST_DRAFT_BYTES, true},
             [SG_REQUEST_FORGET] = {"forget", 0, true},
             [SG_REQUEST_REREAD] = {"reread", 0, false},
             [SG_REQUEST_APPLY] = {"apply", UINT32_MAX, false},
             [SG_REQUEST_CATCH] = {"catch", 86400, false},
             [SG_REQUEST_PING] = {"ping", 0, false},
             [SG_REQUEST_LOUDNESS] = {"loudness", 1, false}};

/* Each of these takes its part of a line that ends with a newline, and gives what follows, or null. */

static const char *take_word(const char *line, const char *end, sg_client_request *request) {
    const char *space = memchr(line, ' ', (size_t)(end - line));
    size_t length = (size_t)((space ? space : end) - line);
    for (size_t type = 0; type < sizeof FORMS / sizeof *FORMS; type++) {
        if (strlen(FORMS[type].word) == length && memcmp(FORMS[type].word, line, length) == 0) {
            request->type = (sg_client_request_type)type;
            return line + length;
        }
    }
    return NULL;
}

static const char *take_number(const char *at, sg_client_request *request) {
    if (*at++ != ' ' || *at < '0' || *at > '9') {
        return NULL;
    }
    uint64_t number = 0;
    for (; *at >= '0' && *at <= '9' && number <= UINT32_MAX; at++) {
        number = 10 * number + (uint64_t)(*at - '0');
    }
    request->number = (uint32_t)number;
    return number <= FORMS[request->type].most ? at : NULL;
}

static const char *take_text(const char *at, const char *end, sg_client_request *request) {
    if (*at++ != ' ' || at == end || end - at > SG_MOST_PATH_BYTES || memchr(at, '\0', (size_t)(end - at))) {
        return NULL;
    }
    memcpy(request->text, at, (size_t)(end - at));
    request->text[end - at] = '\0';
    return end;
}

segue_status sg_parse_request(const char *input, size_t length, sg_client_request *request) {
    const char *end =
        length > 0 ? memchr(input, '\n', length < SG_MOST_LINE_BYTES ? length : SG_MOST_LINE_BYTES) : NULL;
    if (!end) {
        return length < SG_MOST_LINE_BYTES ? SEGUE_NOT_READY : SEGUE_BAD_CONTENT;
    }
    request->number = 0;
    request->text[0] = '\0';
    const char *at = take_word(input, end, request);
    at = at && FORMS[request->type].most > 0 ? take_number(at, request) : at;
    at = at && FORMS[request->type].has_text ? take_text(at, end, request) : at;
    if (at != end) {
        return SEGUE_BAD_CONTENT;
    }
    request->bytes = end + 1;
    request->length = (size_t)(end + 1 - input) + (request->type == SG_REQUEST_DRAFT ? request->number : 0);
    return request->length <= length ? SEGUE_OK : SEGUE_NOT_READY;
}
