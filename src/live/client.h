/* One connection, and the bytes on their way in and out. Nothing here waits. */
#ifndef SEGUE_LIVE_CLIENT_H
#define SEGUE_LIVE_CLIENT_H

#include "buffer.h"
#include "os.h"
#include "request.h"

typedef struct sg_client {
    bool is_open;
    bool is_admitted; /* it has given the token */
    sg_os_handle socket;
    uint64_t heard_at; /* of its latest request, or when it came */
    sg_buffer input;
    size_t taken;
    sg_buffer queued;  /* lines */
    sg_buffer caught;  /* a catch, which is too large to copy */
    sg_buffer sending; /* one of those two, from `sent` on */
    size_t sent;
    bool wants_loudness;
    bool wants_catch;
    uint32_t catch_seconds;
} sg_client;

/* Whether a whole one has been received, be it right or wrong. */
bool sg_client_has_request(const sg_client *client);

/* Reads once, unless a whole request is there already. False once the connection has ended. */
bool sg_client_receive(sg_client *client);

/* As sg_parse_request, for what has been received. A draft's bytes last until more is. */
segue_status sg_client_take(sg_client *client, sg_client_request *request);

/* Whether it has left too much unread, or memory has run out for it. */
bool sg_client_is_swamped(const sg_client *client);

bool sg_client_has_output(const sg_client *client);

/* Sends a bounded share of what waits. False once the connection has ended. */
bool sg_client_send(sg_client *client);

void sg_client_close(sg_client *client);

#endif
