/* What a client may send: a line of a word, a number and a text with one space between them, of which each word has
 * those that it needs. docs/live.md lists them. */
#ifndef SEGUE_LIVE_REQUEST_H
#define SEGUE_LIVE_REQUEST_H

#include "segue/base.h"

enum { SG_LIVE_VERSION = 1, SG_MOST_PATH_BYTES = 1024, SG_MOST_LINE_BYTES = 1100, SG_MOST_DRAFT_BYTES = 1 << 20 };

typedef enum sg_client_request_type {
    SG_REQUEST_GREETING, /* the version, and the token */
    SG_REQUEST_DRAFT,    /* the length of the bytes that follow the line, and their path */
    SG_REQUEST_FORGET,   /* a path */
    SG_REQUEST_REREAD,
    SG_REQUEST_APPLY, /* a number for the answer to carry */
    SG_REQUEST_CATCH, /* seconds */
    SG_REQUEST_PING,
    SG_REQUEST_LOUDNESS /* 1 to have it reported, and 0 no longer */
} sg_client_request_type;

typedef struct sg_client_request {
    sg_client_request_type type;
    uint32_t number;
    char text[SG_MOST_PATH_BYTES + 1];
    const char *bytes; /* of a draft, within the input */
    size_t length;     /* that the whole request takes of the input */
} sg_client_request;

/* SEGUE_NOT_READY if the input ends before the request does, and SEGUE_BAD_CONTENT if it cannot be one. */
segue_status sg_parse_request(const char *input, size_t length, sg_client_request *request);

#endif
