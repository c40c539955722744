/* What a client sends to the live link, and the drafts that it leaves there. What begins with the token is also sent to
 * a game, which must sound as before once the client has gone. */
#include "fuzz/fuzz.h"

#include "live/drafts.h"
#include "live/peer.h"
#include "live/request.h"

#include <string.h>

static void require_read_back(sg_drafts *drafts, const sg_client_request *request) {
    const segue_files files = sg_drafts_files(drafts);
    segue_error error = SEGUE_INIT(segue_error);
    char *read = malloc(request->number + 1);
    void *file = NULL;
    uint64_t length = 0;
    size_t got = 0;
    fuzz_require(read && files.open(files.user, request->text, &file, &length, &error) == SEGUE_OK);
    fuzz_require(files.read(files.user, file, read, request->number + 1, &got, &error) == SEGUE_OK);
    fuzz_require(length == request->number && got == length && memcmp(read, request->bytes, got) == 0);
    files.close(files.user, file);
    free(read);
}

#define TOKEN "0123456789abcdef"
#define GREETING "segue-live 1 " TOKEN "\n"

/* Sends the requests that `input` begins with, and runs the game until it has carried them out. Gives their length. */
static size_t have_obeyed(peer *client, const char *input, size_t size) {
    size_t length = 0;
    for (sg_client_request request; sg_parse_request(input + length, size - length, &request) == SEGUE_OK;) {
        length += request.length;
    }
    peer_send_bytes(client, input, length);
    peer_send(client, "apply 987654321\n");
    while (json_integer_value(json_object_get(peer_await(client, "applied"), "number")) != 987654321) {
    }
    return length;
}

static void send_to_game(const char *input, size_t size) {
    studio *s = studio_create((profile_spec){.voices = 4});
    project_level(s->project, "hum", TICK, 0.25F, 0.25F);
    project_sound(s->project, "hum", (sound_spec){.loop_end = TICK});
    s->config.record_bytes = 4096;
    keep_notices_here();
    studio_open_live(s, &(segue_live_config){sizeof(segue_live_config), .token = TOKEN});
    studio_play(s, "sound/hum", OPTIONS(.owner = 1));
    peer *client = peer_connect(s, "127.0.0.1");
    const size_t obeyed = have_obeyed(client, input, size);
    peer_send_bytes(client, input + obeyed, size - obeyed);
    studio_run(s, s->frames + 3 * (size_t)TICK);
    /* No request is so long, so this ends whichever was begun, and the game hangs up. */
    char filler[SG_MOST_LINE_BYTES] = "";
    for (uint64_t began_at = sg_now(); sg_os_send(client->socket, filler, sizeof filler) >= 0;) {
        assert_patience(began_at, "the game to hang up");
        studio_update(s);
    }
    peer_leave(client);
    /* The next editor's answer comes after the game is back at its files. */
    peer *next = peer_join(s);
    fuzz_require(*peer_apply(next) == '\0');
    peer_leave(next);
    segue_stop_all_voices(s->engine, 0.001);
    studio_run(s, s->frames + 3 * (size_t)TICK);
    studio_play(s, "sound/hum", OPTIONS(.owner = 1));
    studio_run(s, s->frames + 2 * (size_t)TICK);
    /* A loud draft leaves the limiter letting go. */
    for (size_t last = s->frames + SECOND; level_now(s) < 0.2495F && s->frames < last;) {
        studio_run(s, s->frames + TICK);
    }
    fuzz_require(fabsf(level_now(s) - 0.25F) < 0.001F);
    studio_destroy(s);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *input = (const char *)data;
    if (size >= strlen(GREETING) && memcmp(input, GREETING, strlen(GREETING)) == 0) {
        send_to_game(input, size);
    }
    sg_drafts drafts = {0};
    sg_client_request request;
    fuzz_require(sg_drafts_init(&drafts, NULL));
    for (; sg_parse_request(input, size, &request) == SEGUE_OK; input += request.length, size -= request.length) {
        fuzz_require(request.length > 0 && request.length <= size && strlen(request.text) <= SG_MOST_PATH_BYTES);
        /* However the network cuts it, a request is neither taken early nor found wrong. */
        sg_client_request part;
        fuzz_require(sg_parse_request(input, request.length - 1, &part) == SEGUE_NOT_READY);
        fuzz_require(sg_parse_request(input, request.length / 2, &part) == SEGUE_NOT_READY);
        if (request.type == SG_REQUEST_FORGET) {
            sg_drafts_forget(&drafts, request.text);
        } else if (request.type == SG_REQUEST_DRAFT &&
                   sg_drafts_put(&drafts, request.text, request.bytes, request.number) == SEGUE_OK) {
            require_read_back(&drafts, &request);
        }
    }
    sg_drafts_free(&drafts);
    fuzz_require(drafts.bytes == 0);
    return 0;
}

void fuzz_seeds(seed_fn add) {
    add(bytes_of(
        GREETING
        "ping\nloudness 1\ndraft 14 profile.json\n{\"version\": 1}draft 0 sound/a b.json\ndraft 2 profile.json\n{}"
        "apply 1\nforget profile.json\nforget none\nreread\napply 4294967295\ncatch 180\n"));
    add(bytes_of(GREETING
                 "draft 68 sound/hum\n{\"version\":1,\"id\":\"sound/hum\",\"variations\":[\"audio/hum\"],\"gain\":5.5}"
                 "draft 14 profile.json\n{\"version\": 1}apply 1\ndraft 4 audio/hum\nRIFFdraft 0 catalog.json\n"));
}
