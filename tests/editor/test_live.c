/* The model's live link, to a game in this process that plays a copy of the folder onto the tape. */
#include "editor/tape.h"
#include "model/desk.h"
#include "model/live.h"
#include "model/parts.h"
#include "segue/segue.h"

#include <sys/socket.h>

#define TOKEN "the-token-of-this-game"

/* sound/door holds this level. */
static const double DOOR = 0.5;

static segue_engine *game;
static guint game_loop;

static gboolean update_game(G_GNUC_UNUSED gpointer unused) {
    assert_ok(segue_update(game, 0));
    return G_SOURCE_CONTINUE;
}

static void start_game(const char *folder, double hertz, double level) {
    segue_config config = segue_default_config();
    config.content = folder;
    config.output = tape_output();
    const segue_live_config link = {.size = sizeof link, .name = "Quest", .token = TOKEN};
    assert_ok(segue_open_live(&config, &link, &game, NULL));
    assert_ok(segue_load_all(game));
    assert_ok(segue_play(game, "sound/door", NULL, &(segue_voice){0}));
    game_loop = g_timeout_add(10, update_game, NULL);
    WAIT_FOR_TONE(hertz, level);
}

static void end_game(void) {
    g_clear_handle_id(&game_loop, g_source_remove);
    g_clear_pointer(&game, segue_close);
}

static int open_beside_game(void **state) {
    open_workshop(state);
    start_model(tape_output(), "content");
    SELECT("sound/door");
    set_field("loop.enabled", "true");
    DO(ED_SAVE);
    assert_true(g_spawn_command_line_sync("cp -r content installed", NULL, NULL, NULL, NULL));
    start_model(segue_silent_output(), "content");
    SELECT("sound/door");
    start_game("installed", 0, DOOR);
    WAIT_UNTIL(model->live->games->len == 1);
    return 0;
}

static int close_beside_game(void **state) {
    end_game();
    return close_workshop(state);
}

#define LIVE_TEST(name) cmocka_unit_test_setup_teardown(name, open_beside_game, close_beside_game)

static const char *place(void) {
    return ((const link_game *)model->live->games->pdata[0])->place;
}

static void link_to_game(void) {
    DO(ED_LINK, .text = place());
    WAIT_UNTIL(model->live->is_linked);
}

static void await_answer(void) {
    settle();
    WAIT_UNTIL(model->live->answered == model->live->asked);
}

TEST(a_listed_game_hears_drafts_only_while_it_is_linked) {
    set_field("gain", "0.5");
    settle();
    assert_null(model->live->client);
    link_to_game();
    WAIT_FOR_TONE(0, DOOR / 2);
    WAIT_UNTIL(fabs(ed_heard_bus(model, "sfx") ? ed_heard_bus(model, "sfx")->peak - DOOR / 2 : 1) < 1e-3);
    DO(ED_UNDO);
    WAIT_FOR_TONE(0, DOOR);
    DO(ED_REDO);
    DO(ED_SAVE);
    await_answer();
    WAIT_FOR_TONE(0, DOOR / 2);
    DO(ED_UNLINK);
    WAIT_FOR_TONE(0, DOOR);
    assert_near(number_in_file("installed/sound/door.json", "gain"), 1, 0);
}

TEST(a_wrong_draft_is_kept_back_or_named) {
    link_to_game();
    set_field("gain", "0.5");
    WAIT_FOR_TONE(0, DOOR / 2);
    set_field("gain", "99");
    await_answer();
    assert_null(model->live->failure);
    WAIT_FOR_TONE(0, DOOR / 2);
    set_field("gain", "0.25");
    set_field("bus", "\"nowhere\"");
    WAIT_UNTIL(model->live->failure);
    assert_contains(model->live->failure, "nowhere");
    set_field("bus", "\"sfx\"");
    WAIT_UNTIL(!model->live->failure);
    WAIT_FOR_TONE(0, DOOR / 4);
}

TEST(mutes_and_a_snapshot_in_the_making_are_heard_and_never_saved) {
    link_to_game();
    DO(ED_TOGGLE_BUS_MUTE, .text = "sfx");
    WAIT_FOR_TONE(0, 0);
    assert_int_equal(ed_model_count_dirty(model), 0);
    DO(ED_TOGGLE_BUS_MUTE, .text = "sfx");
    WAIT_FOR_TONE(0, DOOR);
    DO(ED_FOLLOW_RECIPE, .recipe = {ED_RECIPE_SNAPSHOT, "underwater", NULL});
    DO(ED_MIX, .setting = {"buses[2].gain", 0.25});
    WAIT_FOR_TONE(0, DOOR / 4);
    DO(ED_SHOW_SNAPSHOT, .text = NULL);
    WAIT_FOR_TONE(0, DOOR);
    await_answer();
    assert_ok(segue_set_parameter(game, "underwater", 1, NULL));
    WAIT_FOR_TONE(0, DOOR / 4);
}

/* Shuts this process's connections down, as a network that fails would. */
static void cut_connections(void) {
    for (int file = 3; file < 256; file++) {
        struct sockaddr_storage peer;
        if (getpeername(file, (struct sockaddr *)&peer, &(socklen_t){sizeof peer}) == 0 && peer.ss_family == AF_INET) {
            shutdown(file, SHUT_RDWR);
        }
    }
}

TEST(a_dropped_link_loses_no_draft_and_comes_back_with_them) {
    link_to_game();
    set_field("gain", "0.5");
    WAIT_FOR_TONE(0, DOOR / 2);
    cut_connections();
    WAIT_UNTIL(!model->live->is_linked);
    set_field("gain", "0.25");
    WAIT_FOR_TONE(0, DOOR / 4);
    end_game();
    WAIT_UNTIL(!model->live->client && model->live->games->len == 0);
    assert_near(draft_number("gain"), 0.25, 0);
    assert_int_equal(ed_model_count_dirty(model), 1);
    assert_string_equal(failures->str, "");
}

TEST(a_game_elsewhere_needs_its_token) {
    DO(ED_LINK_ELSEWHERE, .list = (const char *[]){place(), "not-the-token-of-this-game", NULL});
    WAIT_UNTIL(!model->live->client);
    assert_contains(failures->str, "the token is wrong");
    DO(ED_LINK_ELSEWHERE, .list = (const char *[]){place(), TOKEN, NULL});
    WAIT_UNTIL(model->live->is_linked);
    assert_string_equal(model->live->name, "Quest");
}

TEST(a_game_elsewhere_is_linked_again_after_a_drop) {
    g_autofree char *address = g_strdup(place());
    g_autofree char *notices = link_games_folder();
    g_autofree char *hidden = g_strconcat(notices, "-hidden", NULL);
    assert_int_equal(rename(notices, hidden), 0);
    ed_live_search(model);
    WAIT_UNTIL(model->live->games->len == 0);
    DO(ED_LINK_ELSEWHERE, .list = (const char *[]){address, TOKEN, NULL});
    WAIT_UNTIL(model->live->is_linked);
    cut_connections();
    WAIT_UNTIL(!model->live->is_linked);
    WAIT_UNTIL(model->live->is_linked);
    DO(ED_UNLINK);
    WAIT_UNTIL(model->live->games->len == 1);
    assert_string_equal(place(), address);
}

/* The preview would put its silence on the tape too. */
static void replay(const char *path) {
    SELECT(NULL);
    ed_audition_close(model);
    settle();
    tape_erase();
    DO(ED_REPLAY, .text = path);
}

static float loudest_of_replay(const char *path) {
    replay(path);
    WAIT_UNTIL(!model->live->replay);
    g_autoptr(GArray) heard = tape_channel(0, 0);
    float loudest = 0;
    for (guint i = 0; i < heard->len; i++) {
        loudest = fmaxf(loudest, g_array_index(heard, float, i));
    }
    return loudest;
}

TEST(a_catch_outlasts_the_editor_and_replays_with_the_drafts_from_its_first_sound) {
    link_to_game();
    WAIT_UNTIL(link_history_end(model->live->history) > link_history_begin(model->live->history) + 0.5);
    DO(ED_CATCH);
    WAIT_UNTIL(model->live->catches->len == 1);
    end_game();
    start_model(tape_output(), "content");
    WAIT_UNTIL(model->live->catches->len == 1);
    SELECT("sound/door");
    set_field("gain", "0.5");
    assert_near(loudest_of_replay(NULL), DOOR / 2, 1e-3);
    assert_string_equal(failures->str, "");
    write_text("long.scenario", "3600s end\n");
    DO(ED_REPLAY, .text = "long.scenario");
}

static const char *music_of_replay(const char *key) {
    const link_history *history = model->live->is_linked ? model->live->history : NULL;
    return ed_tree_text(json_object_get(history ? history->latest : NULL, "music"), key);
}

static void rename_to(const char *id, const char *field, const char *json) {
    SELECT(id);
    set_field(field, json);
    settle();
}

/* The door at half its level, the bell, and the band of the fight. */
static void play_a_fight(void) {
    segue_parameter_value snow = {"surface", 1, NULL};
    segue_play_options options = segue_default_play_options();
    options.parameters = &snow;
    options.parameter_count = 1;
    assert_ok(segue_set_volume(game, "sfx", 0.5F));
    WAIT_FOR_TONE(0, DOOR / 2);
    assert_ok(segue_play(game, "sound/bell", &options, &(segue_voice){0}));
    assert_ok(segue_set_parameter(game, "surface", 1, NULL));
    assert_ok(segue_request_music(game, "music/ruins", NULL, NULL));
    assert_ok(segue_set_music_state(game, SEGUE_CURRENT_MUSIC, "fight"));
    WAIT_FOR_TONE(0, DOOR / 2 + 0.125 + 0.5);
}

TEST(a_catch_follows_every_rename_and_plays_without_what_is_gone) {
    link_to_game();
    rename_to(ED_PROFILE_ID, "parameters", "[{\"name\": \"surface\", \"labels\": [\"grass\", \"snow\"]}]");
    rename_to("sound/bell", "variations[0].when", "{\"surface\": \"snow\"}");
    set_field("loop.enabled", "true");
    await_answer();
    play_a_fight();
    double heard_at = link_history_end(model->live->history);
    WAIT_UNTIL(link_history_end(model->live->history) > heard_at + 3);
    DO(ED_CATCH);
    WAIT_UNTIL(model->live->catches->len == 1);
    assert_contains(news->str, "Caught the last 0:");
    end_game();
    rename_to(ED_PROFILE_ID, "parameters[0].labels", "[\"grass\", \"ice\"]");
    rename_to(ED_PROFILE_ID, "parameters[0].name", "\"ground\"");
    rename_to(ED_PROFILE_ID, "buses[2].name", "\"all effects\"");
    rename_to("music/ruins", "sections[1].name", "\"brawl\"");
    DO(ED_RENAME, .text = "music/keep");
    SELECT("sound/");
    DO(ED_RENAME, .text = "effect");
    SELECT("effect/bell");
    DO(ED_RENAME, .text = "effect/gong");
    DO(ED_SAVE);
    start_model(tape_output(), "content");
    WAIT_UNTIL(model->live->catches->len == 1);
    replay(NULL);
    WAIT_UNTIL(strcmp(music_of_replay("section"), "brawl") == 0);
    assert_string_equal(music_of_replay("id"), "music/keep");
    WAIT_FOR_TONE(0, DOOR / 2 + 0.125 + 0.5);
    WAIT_UNTIL(!model->live->replay);
    assert_null(strstr(news->str, "Replaying without"));

    SELECT("effect/door", "music/keep");
    DO(ED_REMOVE);
    assert_near(loudest_of_replay(NULL), 0.125, 1e-3);
    assert_contains(news->str, "Replaying without what is no longer there: sound/door, music/ruins\n");
    assert_string_equal(failures->str, "");
}

TEST(music_that_no_longer_fits_is_named_and_the_rest_replays) {
    end_game();
    start_model(tape_output(), "content");
    write_text("odd.scenario",
               "0f deck 0 start music/ruins at=0 section=calm origin=999\n0f play sound/bell\n2s end\n");
    assert_near(loudest_of_replay("odd.scenario"), 0.25, 1e-3);
    assert_contains(failures->str, "the cue cannot stand there");
}

/* The level of a sine in both channels at 1 kHz is its loudness. */
TEST(the_game_gives_its_loudness_while_it_is_watched) {
    end_game();
    WAIT_UNTIL(model->live->games->len == 0);
    write_tone("installed/audio/door.wav", RATE, 1000, 0.25);
    start_game("installed", 1000, 0.25);
    WAIT_UNTIL(model->live->games->len == 1);
    DO(ED_WATCH_LOUDNESS, .index = 1);
    link_to_game();
    WAIT_UNTIL(isfinite(ed_heard_loudness(model).overall));
    ed_loudness loudness = ed_heard_loudness(model);
    assert_near(loudness.recent, -12.04, 0.05);
    assert_near(loudness.overall, -12.04, 0.05);
    assert_near(loudness.true_peak, -12.04, 0.05);
    assert_true(link_history_catchable(model->live->history) <= link_history_end(model->live->history) - 0.09);
    set_field("gain", "0.1");
    WAIT_UNTIL(ed_heard_loudness(model).recent < -13);
    DO(ED_RESET_LOUDNESS);
    WAIT_UNTIL(isfinite(ed_heard_loudness(model).overall));
    assert_near(ed_heard_loudness(model).overall, -32.04, 0.05);
    DO(ED_WATCH_LOUDNESS, .index = 0);
    WAIT_UNTIL(!json_object_get(model->live->history->latest, "loudness"));
}

TEST(what_was_saved_while_unlinked_is_heard_once_linked) {
    set_field("gain", "0.5");
    DO(ED_SAVE);
    link_to_game();
    WAIT_FOR_TONE(0, DOOR / 2);
    DO(ED_UNLINK);
    WAIT_FOR_TONE(0, DOOR);
    link_to_game();
    WAIT_FOR_TONE(0, DOOR / 2);
}

TEST(a_game_reads_the_files_that_changed_before_it_was_linked) {
    change_file("installed/sound/door.json", "gain", 0.5);
    link_to_game();
    WAIT_FOR_TONE(0, DOOR / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIVE_TEST(a_listed_game_hears_drafts_only_while_it_is_linked),
        LIVE_TEST(a_wrong_draft_is_kept_back_or_named),
        LIVE_TEST(mutes_and_a_snapshot_in_the_making_are_heard_and_never_saved),
        LIVE_TEST(a_dropped_link_loses_no_draft_and_comes_back_with_them),
        LIVE_TEST(a_game_elsewhere_needs_its_token),
        LIVE_TEST(a_game_elsewhere_is_linked_again_after_a_drop),
        LIVE_TEST(a_catch_outlasts_the_editor_and_replays_with_the_drafts_from_its_first_sound),
        LIVE_TEST(a_catch_follows_every_rename_and_plays_without_what_is_gone),
        LIVE_TEST(music_that_no_longer_fits_is_named_and_the_rest_replays),
        LIVE_TEST(the_game_gives_its_loudness_while_it_is_watched),
        LIVE_TEST(what_was_saved_while_unlinked_is_heard_once_linked),
        LIVE_TEST(a_game_reads_the_files_that_changed_before_it_was_linked),
    };
    return cmocka_run_group_tests(tests, enter_private_home, leave_private_home);
}
