/* Fails each read and thread start of an encoding pack in turn. The linker routes them through here. */
#include "authoring/fixtures.h"
#include "authoring/package.h"
#include "base/error.h"

#include <stdatomic.h>

static atomic_long calls_left = -1;

typedef segue_status read_fn(void *user, void *file, void *buffer, size_t bytes, size_t *got, segue_error *error);
read_fn real_read __asm__("__real_sg_system_read");
read_fn failing_read __asm__("__wrap_sg_system_read");

segue_status failing_read(void *user, void *file, void *buffer, size_t bytes, size_t *got, segue_error *error) {
    if (atomic_fetch_sub(&calls_left, 1) == 0) {
        return sg_fail(error, SEGUE_FILE_ERROR, "a planned fault");
    }
    return real_read(user, file, buffer, bytes, got, error);
}

typedef GThread *start_fn(const char *name, GThreadFunc run, void *user, GError **error);
start_fn real_start __asm__("__real_g_thread_try_new");
start_fn failing_start __asm__("__wrap_g_thread_try_new");

GThread *failing_start(const char *name, GThreadFunc run, void *user, GError **error) {
    if (atomic_fetch_sub(&calls_left, 1) == 0) {
        g_set_error_literal(error, G_THREAD_ERROR, G_THREAD_ERROR_AGAIN, "a planned fault");
        return NULL;
    }
    return real_start(name, run, user, error);
}

static void note_problem(void *said, const segue_diagnostic *problem) {
    g_string_append(said, problem->message);
}

/* Each has a cache of its own, so that it encodes. */
static bool pack(long good_calls, GString *said) {
    g_autofree char *cache = g_strdup_printf("cache/%ld", good_calls);
    const authoring_pack_options options = {
        .only = STRINGS("language=de"), .encoding = {AUTHORING_OPUS, 32}, .cache = cache};
    g_autoptr(GError) error = NULL;
    atomic_store(&calls_left, good_calls);
    if (!authoring_pack("content", "ship/game.segue", &options, &(authoring_job){.report = note_problem, .user = said},
                        &(authoring_account){0}, &error)) {
        assert_contains(g_string_append(said, error->message)->str, "a planned fault");
    }
    return atomic_exchange(&calls_left, -1) < 0;
}

TEST(it_fails_with_the_cause_and_keeps_the_old_package_or_makes_the_same) {
    write_noise("in/a.wav", 2400, 1, 48000, 1);
    write_noise("in/b.wav", 100, 1, 48000, 2);
    run_segue(0, "import", "content", "in", "--as=sound", "--loop");
    write_noise("line/hello.wav", 100, 1, 48000, 3);
    run_segue(0, "import", "content", "line", "--as=dialogue", "--language=en");
    run_segue(0, "import", "content", "line", "--as=dialogue", "--language=de");
    g_autoptr(GString) said = g_string_new(NULL);
    pack(-1, said);
    g_autofree char *before = snapshot("ship");
    long count = 0;
    for (; pack(count, g_string_truncate(said, 0)); count++) {
        assert_unchanged("ship", before);
    }
    print_message("%ld faults injected\n", count);
    assert_true(count > 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        content_test(it_fails_with_the_cause_and_keeps_the_old_package_or_makes_the_same)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
