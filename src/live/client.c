#include "client.h"

#include <string.h>

enum { BYTES_A_ROUND = 1 << 18, MOST_QUEUED_BYTES = 1 << 22 };

static segue_status parse(const sg_client *client, sg_client_request *request) {
    size_t length = client->input.length - client->taken;
    return length > 0 ? sg_parse_request(client->input.bytes + client->taken, length, request) : SEGUE_NOT_READY;
}

bool sg_client_has_request(const sg_client *client) {
    sg_client_request request;
    return parse(client, &request) != SEGUE_NOT_READY;
}

bool sg_client_receive(sg_client *client) {
    sg_buffer *input = &client->input;
    if (sg_client_has_request(client)) {
        return true;
    }
    if (client->taken > 0) {
        input->length -= client->taken;
        memmove(input->bytes, input->bytes + client->taken, input->length);
        client->taken = 0;
    }
    /* A stranger has room for a greeting, and no more. */
    size_t room = client->is_admitted ? BYTES_A_ROUND : SG_MOST_LINE_BYTES - input->length;
    ptrdiff_t got = room > 0 && sg_buffer_reserve(input, room)
                        ? sg_os_receive(client->socket, input->bytes + input->length, room)
                        : -1;
    input->length += got > 0 ? (size_t)got : 0;
    return got >= 0;
}

segue_status sg_client_take(sg_client *client, sg_client_request *request) {
    segue_status status = parse(client, request);
    client->taken += status == SEGUE_OK ? request->length : 0;
    return status;
}

static void take_next_to_send(sg_client *client) {
    sg_buffer spare = client->sending;
    spare.length = client->sent = 0;
    if (spare.capacity > MOST_QUEUED_BYTES || client->caught.length > 0) {
        sg_buffer_free(&spare);
    }
    sg_buffer *next = client->caught.length > 0 ? &client->caught : &client->queued;
    client->sending = *next;
    *next = spare;
}

bool sg_client_is_swamped(const sg_client *client) {
    return client->queued.failed || client->queued.length > MOST_QUEUED_BYTES;
}

bool sg_client_send(sg_client *client) {
    if (client->sent == client->sending.length) {
        take_next_to_send(client);
    }
    size_t left = client->sending.length - client->sent;
    ptrdiff_t sent = left == 0 ? 0
                               : sg_os_send(client->socket, client->sending.bytes + client->sent,
                                            left < BYTES_A_ROUND ? left : BYTES_A_ROUND);
    client->sent += sent > 0 ? (size_t)sent : 0;
    return sent >= 0;
}

bool sg_client_has_output(const sg_client *client) {
    return client->sent < client->sending.length || client->queued.length > 0 || client->caught.length > 0;
}

void sg_client_close(sg_client *client) {
    sg_os_close_socket(client->socket);
    sg_buffer_free(&client->input);
    sg_buffer_free(&client->queued);
    sg_buffer_free(&client->caught);
    sg_buffer_free(&client->sending);
    *client = (sg_client){0};
}
