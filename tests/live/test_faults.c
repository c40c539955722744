/* Fails each allocation and thread start in turn, while a game opens its link and serves an editor. The linker routes
 * them through here. */
#include "live/peer.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>

static atomic_long calls_left;
static _Thread_local bool is_spared; /* while the test's own code runs */

static bool strikes(void) {
    return !is_spared && atomic_fetch_sub(&calls_left, 1) == 0;
}

#define FAILING(type, name, parameters, arguments, failure)                                                            \
    type real_##name parameters __asm__("__real_" #name);                                                              \
    type failing_##name parameters __asm__("__wrap_" #name);                                                           \
    type failing_##name parameters {                                                                                   \
        return strikes() ? (errno = ENOMEM, failure) : real_##name arguments;                                          \
    }

FAILING(void *, malloc, (size_t bytes), (bytes), NULL)
FAILING(void *, calloc, (size_t count, size_t bytes), (count, bytes), NULL)
FAILING(void *, realloc, (void *memory, size_t bytes), (memory, bytes), NULL)
FAILING(int, pthread_create, (pthread_t * id, const pthread_attr_t *how, void *(*run)(void *), void *user),
        (id, how, run, user), EAGAIN)

static segue_status open_spared(void *user, const char *path, void **file, uint64_t *length, segue_error *error) {
    const memory_files *folder = user;
    const bool was_spared = is_spared;
    is_spared = true;
    segue_status status = folder->files.open(user, path, file, length, error);
    is_spared = was_spared;
    return status;
}

/* Returns the level of its last frame. */
static float run_game(const studio *s) {
    float samples[2 * TICK];
    is_spared = false;
    segue_status status = segue_update(s->engine, 0);
    is_spared = true;
    assert_ok(status);
    segue_render(s->engine, samples, TICK);
    return samples[2 * TICK - 2];
}

static bool has_come(const peer *client, const char *part) {
    return strstr(client->received.bytes, part) != NULL;
}

/* Until both of its requests have an answer, or the game has hung up. */
static void await_answers(const studio *s, peer *client) {
    sg_buffer *received = &client->received;
    for (uint64_t began_at = sg_now(); !client->has_ended; sg_nap()) {
        assert_patience(began_at, "the answers");
        run_game(s);
        assert_true(sg_buffer_reserve(received, 1 << 16));
        ptrdiff_t got = sg_os_receive(client->socket, received->bytes + received->length, (1 << 16) - 1);
        client->has_ended = got < 0;
        received->length += got > 0 ? (size_t)got : 0;
        received->bytes[received->length] = '\0';
        if (has_come(client, "\"applied\"") && (has_come(client, "\"caught\"") || has_come(client, "\"catch\""))) {
            return;
        }
    }
}

static void await_level(const studio *s, float level) {
    for (uint64_t began_at = sg_now(); fabsf(run_game(s) - level) > 1e-6F;) {
        assert_patience(began_at, "a level");
    }
}

static void edit(studio *s) {
    assert_ok(segue_load_all(s->engine));
    studio_play(s, "sound/hum", OPTIONS(.owner = 1));
    assert_status(segue_play(s->engine, "sound/none", NULL, NULL), SEGUE_NOT_FOUND);
    peer *client = peer_connect(s, "127.0.0.1");
    peer_send(client, "segue-live 1 0123456789abcdef\n");
    peer_draft(
        client, "profile.json",
        "{'version': 1, 'buses': [{'name': 'master'}, {'name': 'sfx', 'gain': 0.5}], 'groups': [{'name': 'default'}]}");
    peer_send(client, "apply 1\ncatch 1\n");
    await_answers(s, client);
    assert_true(client->has_ended || has_come(client, "\"failure\":null") || has_come(client, "out of memory"));
    const long left = atomic_exchange(&calls_left, -1);
    if (left >= 0) {
        assert_true(has_come(client, "\"caught\""));
        await_level(s, 0.125F);
    }
    atomic_store(&calls_left, left);
    peer_leave(client);
    await_level(s, 0.25F);
}

static bool try_with_fault(long good_calls) {
    studio *s = studio_create((profile_spec){.voices = 4});
    project_level(s->project, "hum", TICK, 0.25F, 0.25F);
    project_sound(s->project, "hum", (sound_spec){.loop_end = TICK});
    segue_files files = s->project->folder->files;
    segue_error error = SEGUE_INIT(segue_error);
    files.open = open_spared;
    s->config.files = &files;
    s->config.log = NULL;
    s->config.record_bytes = 4096;
    atomic_store(&calls_left, good_calls);
    is_spared = false;
    segue_status status = segue_open_live(
        &s->config, &(segue_live_config){sizeof(segue_live_config), .token = "0123456789abcdef"}, &s->engine, &error);
    is_spared = true;
    if (status == SEGUE_OK) {
        edit(s);
    } else if (status == SEGUE_NO_THREAD) {
        assert_contains(error.message, "cannot start a thread");
    } else {
        assert_status(status, SEGUE_NO_MEMORY);
        assert_contains(error.message, "out of memory");
    }
    studio_destroy(s);
    assert_null(read_notice(NULL));
    return atomic_load(&calls_left) < 0;
}

TEST(each_allocation_and_thread_start_can_fail) {
    long count = 0;
    while (try_with_fault(count)) {
        count++;
    }
    printf("%ld faults injected\n", count);
    assert_true(count > 100);
}

int main(void) {
    is_spared = true;
    keep_notices_here();
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_allocation_and_thread_start_can_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
