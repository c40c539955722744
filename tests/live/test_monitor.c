/* `segue monitor`, against a game in this process and against `segue play --live`. */
#include "live/peer.h"

#include "base/thread.h"
#include "scenario/stage.h"
#include "support/sound_server.h"

#include <signal.h>

static sound_server *server;

static void note_end(G_GNUC_UNUSED GObject *process, G_GNUC_UNUSED GAsyncResult *result, gpointer ended) {
    *(bool *)ended = true;
}

/* Its one voice circles the listener, and a second stands still wherever it was last moved to. */
static studio *open_game(void) {
    studio *s = studio_create((profile_spec){0});
    project_source(s->project, "hum", noise_signal(SECOND, 1, 1), SECOND, 1, SECOND);
    project_sound(s->project, "hum", (sound_spec){.loop_end = SECOND, .point = true});
    project_sound(s->project, "door", (sound_spec){.source = "hum", .cooldown_ms = 600000});
    studio_open_live(s, &(segue_live_config){.size = sizeof(segue_live_config), .name = "Quest\033[2J"});
    studio_play(s, "sound/hum", OPTIONS(.owner = 1, .position = {1, 0, 0}));
    studio_play(s, "sound/hum", OPTIONS(.owner = 2, .position = {1, 0, 0}));
    studio_run(s, TICK);
    assert_ok(segue_move_owner(s->engine, 2, (segue_vec3){-5, 0, 0}));
    studio_run(s, SECOND);
    return s;
}

static run_result play_beside(studio *s, GSubprocess *monitor) {
    bool ended = false;
    g_subprocess_wait_async(monitor, NULL, note_end, &ended);
    const uint64_t began_at = sg_now();
    while (!ended) {
        float angle = (float)s->frames / SECOND;
        assert_ok(segue_move_owner(s->engine, 1, (segue_vec3){3 * cosf(angle), 0, 3 * sinf(angle)}));
        segue_play(s->engine, "sound/door", NULL, NULL);
        run_a_tick(s, began_at);
        g_main_context_iteration(NULL, FALSE);
    }
    return finish_segue(monitor, NULL);
}

static void write_out(const studio *s, const char *folder) {
    for (const memory_file *file = s->project->folder->newest; file; file = file->older) {
        g_autofree char *path = g_build_filename(folder, file->path, NULL);
        if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
            write_bytes(path, file->bytes, file->length);
        }
    }
}

TEST(it_shows_the_figures_and_its_catch_sounds_as_the_game_did) {
    studio *s = open_game();
    run_result run = play_beside(s, start_segue("monitor", "--seconds", "0.4", "--catch", "caught"));
    assert_that(run.status == 0, "%s", run.err);
    assert_contains(run.out, "Quest\\x1b[2J at ");
    assert_contains(run.out, "Refused: within its cooldown of 600000 ms");
    assert_contains(run.out, "Audible on sfx");

    g_autofree char *caught = read_text("caught");
    const char *from = strstr(caught, "from frame ");
    assert_that(from, "%.300s", caught);
    size_t first = g_ascii_strtoull(from + strlen("from frame "), NULL, 10);
    write_out(s, "content");
    run_segue(0, "render", "content", "caught", "-o", "caught.wav");
    g_auto(stereo_audio) replayed = read_rendered("caught.wav");
    assert_true(first >= SECOND && replayed.frames > 2 * TICK);
    /* The voices that were sounding fade in anew. */
    for (size_t i = 2 * 2 * TICK; i < 2 * replayed.frames; i++) {
        assert_near(replayed.samples[i], s->samples[2 * first + i], 1e-6);
    }
    studio_destroy(s);
}

TEST(a_game_elsewhere_is_named_by_its_address_and_needs_its_token) {
    studio *s = open_game();
    char path[256];
    json_t *notice = read_notice(path);
    g_autofree char *place = g_strdup_printf("127.0.0.1:%d", (int)json_integer_value(json_object_get(notice, "port")));
    assert_contains(run_segue(0, "monitor", "--list").out, place);
    assert_int_equal(remove(path), 0);
    assert_contains(run_segue(1, "monitor", place).err, "SEGUE_LIVE_TOKEN");
    g_setenv("SEGUE_LIVE_TOKEN", "not-the-token-of-this-game", TRUE);
    run_result run = play_beside(s, start_segue("monitor", place, "--catch", "caught"));
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "the token is wrong");
    assert_false(g_file_test("caught", G_FILE_TEST_EXISTS));
    g_setenv("SEGUE_LIVE_TOKEN", json_string_value(json_object_get(notice, "token")), TRUE);
    run = play_beside(s, start_segue("monitor", place, "--json", "--seconds", "0"));
    assert_contains(run.out, "[\"sound/hum\",\"sfx\",\"audible\",0.36,-5.0,0.0,0.0,11.0]");
    g_unsetenv("SEGUE_LIVE_TOKEN");
    json_decref(notice);
    studio_destroy(s);
}

static guint count_sockets(void) {
    g_autoptr(GDir) files = g_dir_open("/proc/self/fd", 0, NULL);
    guint count = 0;
    for (const char *name = NULL; (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename("/proc/self/fd", name, NULL);
        g_autofree char *target = g_file_read_link(path, NULL);
        count += target && g_str_has_prefix(target, "socket:");
    }
    return count;
}

TEST(only_a_game_that_asks_has_a_socket_and_only_while_it_runs) {
    guint before = count_sockets();
    studio *s = studio_create((profile_spec){0});
    studio_open(s);
    studio_run(s, SECOND);
    assert_int_equal(count_sockets(), before);
    assert_contains(run_segue(1, "monitor").err, "no game is running");
    studio_destroy(s);
    s = open_game();
    assert_int_equal(count_sockets(), before + 1);
    studio_destroy(s);
    assert_int_equal(count_sockets(), before);
}

TEST(segue_play_is_a_game_to_connect_to_and_is_forgotten_after_a_crash) {
    sound_server_start(server);
    GSubprocess *game = start_segue("play", "content", "sound/hum", "--live");
    g_free(sound_server_listen(server, TICK).samples);
    assert_contains(run_segue(0, "monitor", "segue play", "--seconds", "0", "--catch", "caught").out, "sound/hum");
    g_autofree char *caught = read_text("caught");
    assert_contains(caught, "play sound/hum");
    assert_null(strstr(caught, "warning"));
    g_subprocess_send_signal(game, SIGKILL);
    finish_segue(game, NULL);
    assert_string_equal(run_segue(0, "monitor", "--list").out, "");
    assert_int_equal(remove("segue/live"), 0);
    sound_server_kill(server);
}

int main(void) {
    server = sound_server_new();
    keep_notices_here();
    const struct CMUnitTest tests[] = {
        scratch_test(it_shows_the_figures_and_its_catch_sounds_as_the_game_did),
        scratch_test(a_game_elsewhere_is_named_by_its_address_and_needs_its_token),
        scratch_test(only_a_game_that_asks_has_a_socket_and_only_while_it_runs),
        staged_test(segue_play_is_a_game_to_connect_to_and_is_forgotten_after_a_crash),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    sound_server_free(server);
    return failures;
}
