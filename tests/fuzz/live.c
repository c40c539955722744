/* What a client sends to the live link, and the drafts that it leaves there. */
#include "fuzz/fuzz.h"

#include "live/drafts.h"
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

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *input = (const char *)data;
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
    static const char session[] =
        "segue-live 1 0123456789abcdef\nping\nloudness 1\ndraft 14 profile.json\n{\"version\": 1}"
        "draft 0 sound/a b.json\ndraft 2 profile.json\n{}apply 1\nforget profile.json\n"
        "forget none\nreread\napply 4294967295\ncatch 180\n";
    bytes seed = {0};
    bytes_add(&seed, session, sizeof session - 1);
    add(seed);
}
