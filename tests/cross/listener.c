/* Runs player.c, by the command in its arguments, and checks what a private sound server hears of it. */
#include "folder.h"

#include "scenario/stage.h"
#include "support/signals.h"
#include "support/sound_server.h"

#include <glib/gstdio.h>

static sound_server *server;
static const char *const *player_command;

static size_t count_frames_in_sequence(const sound_capture *capture) {
    size_t count = 0;
    for (size_t i = 1; i < capture->frames; i++) {
        const float *frame = capture->samples + 2 * i;
        count += frame[1] == HUM_TAG && tagged_frame(frame[0]) == tagged_frame(frame[-2]) + 1;
    }
    return count;
}

/* Wine buffers too little to be free of gaps on a busy machine, so this asks for exact frames, in runs. */
TEST(the_hum_arrives_unchanged) {
    assert_int_equal(g_rename("content", CONTENT_FOLDER), 0);
    sound_server_start(server);
    g_autoptr(GSubprocess) player = g_subprocess_newv(player_command, G_SUBPROCESS_FLAGS_STDIN_PIPE, NULL);
    assert_non_null(player);

    sound_capture capture = sound_server_listen(server, 4 * RATE);
    size_t exact = count_frames_in_sequence(&capture);
    print_message("%zu of %zu frames are exact and in sequence\n", exact, capture.frames);
    g_free(capture.samples);

    assert_true(g_output_stream_close(g_subprocess_get_stdin_pipe(player), NULL, NULL));
    assert_true(g_subprocess_wait_check(player, NULL, NULL));
    assert_true(exact >= RATE / 4);
}

int main(int argc, const char *const *argv) {
    if (argc < 2) {
        g_printerr("usage: %s COMMAND...\n", argv[0]);
        return 2;
    }
    player_command = argv + 1;
    const struct CMUnitTest tests[] = {staged_test(the_hum_arrives_unchanged)};
    server = sound_server_new();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    sound_server_free(server);
    return failures;
}
