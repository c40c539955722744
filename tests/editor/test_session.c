/* Leaving with unsaved work or with work under way, crashes, and the game. */
#include "editor/workshop.h"

#include <signal.h>
#include <sys/resource.h>

#define DOOR "content/sound/door.json"

static void leave_with_a_draft(ed_answer answer) {
    make_folder("other", RATE);
    set_field("gain", "0.5");
    DO(ED_OPEN_FOLDER, .text = "other");
    assert_int_equal(model->question, ED_ASK_UNSAVED);
    DO(ED_ANSWER, .answer = answer);
    assert_int_equal(model->question, ED_NO_QUESTION);
}

TEST(another_document_keeps_the_draft_without_asking) {
    set_field("gain", "0.5");
    SELECT("sound/bell");
    SELECT("sound/door");
    assert_int_equal(model->question, ED_NO_QUESTION);
    assert_near(draft_number("gain"), 0.5, 0);
}

TEST(cancelling_a_switch_keeps_the_folder_and_the_draft) {
    leave_with_a_draft(ED_DECLINE);
    assert_true(g_str_has_suffix(model->folder, "/content"));
    assert_near(draft_number("gain"), 0.5, 0);
}

TEST(saving_on_a_switch_writes_the_draft_first) {
    leave_with_a_draft(ED_ACCEPT);
    assert_true(g_str_has_suffix(model->folder, "/other"));
    assert_near(number_in_file(DOOR, "gain"), 0.5, 0);
}

TEST(discarding_on_a_switch_leaves_no_trace) {
    leave_with_a_draft(ED_DISCARD);
    assert_true(g_str_has_suffix(model->folder, "/other"));
    DO(ED_OPEN_FOLDER, .text = "content");
    assert_int_equal(ed_model_count_dirty(model), 0);
    assert_near(number_in_file(DOOR, "gain"), 1, 0);
}

TEST(a_full_disk_stops_the_quit_and_keeps_both_versions) {
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    set_field("gain", "0.5");
    DO(ED_QUIT);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){16, usual.rlim_max});
    DO(ED_ANSWER, .answer = ED_ACCEPT);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(model->ended);
    assert_contains(failures->str, "sound/door");
    assert_near(number_in_file(DOOR, "gain"), 1, 0);
    DO(ED_SAVE);
    assert_near(number_in_file(DOOR, "gain"), 0.5, 0);
    assert_false(model->ended);
}

TEST(an_edit_during_a_save_stays_unsaved_and_saves_next) {
    set_field("gain", "0.5");
    ED_ACT(model, ED_SAVE);
    set_field("gain", "0.25");
    settle();
    assert_near(number_in_file(DOOR, "gain"), 0.5, 0);
    assert_true(ed_document_is_dirty(model->current));
    ED_ACT(model, ED_SAVE);
    set_field("gain", "0.125");
    DO(ED_SAVE);
    assert_string_equal(failures->str, "");
    assert_near(number_in_file(DOOR, "gain"), 0.125, 0);
}

/* Results arrive only through the main loop, so these jobs are certain to be late. */
static void start_analysis_and_import(void) {
    start_model(segue_silent_output(), "content");
    ED_ACT(model, ED_SELECT, .list = (const char *[]){"audio/door", NULL});
    WAIT_UNTIL(model->current->analysis);
    write_level("exports/late.wav", RATE, 0.5F);
    ED_ACT(model, ED_IMPORT, .list = (const char *[]){"exports/late.wav", NULL});
}

TEST(results_for_the_last_folder_are_dropped) {
    make_folder("other", 100);
    start_analysis_and_import();
    DO(ED_OPEN_FOLDER, .text = "other");
    assert_null(ed_model_find(model, "audio/door")->peaks);
    assert_null(ed_model_find(model, "audio/late"));
    assert_string_equal(news->str, "");
    SELECT("audio/door");
    assert_int_equal(model->current->peaks->frames, 100);
}

TEST(the_check_of_an_earlier_revision_is_dropped) {
    set_field("gain", "17");
    WAIT_UNTIL(model->check);
    set_field("gain", "0.5");
    for (gint64 deadline = patience(); !ed_model_is_idle(model); take_a_turn(deadline, "idle")) {
        assert_false(ed_document_is_invalid(model->current));
    }
}

TEST(quitting_during_analysis_returns_at_once_and_ends_when_all_is_quiet) {
    start_analysis_and_import();
    ED_ACT(model, ED_PLAY);
    ED_ACT(model, ED_QUIT);
    assert_false(model->ended);
    WAIT_UNTIL(model->ended);
    assert_int_equal(ed_jobs_count(model->jobs), 0);
    assert_int_equal(model->audition.closing, 0);
}

TEST(a_folder_without_a_catalog_can_become_one) {
    DO(ED_OPEN_FOLDER, .text = "exports");
    assert_int_equal(model->question, ED_ASK_CREATE);
    DO(ED_ANSWER, .answer = ED_ACCEPT);
    assert_true(g_str_has_suffix(model->folder, "/exports"));
    assert_non_null(model->profile->draft);
    write_text("broken/catalog.json", "{");
    DO(ED_OPEN_FOLDER, .text = "broken");
    assert_contains(failures->str, "catalog.json");
}

/* Runs in a process of its own. */
static int edit_and_crash(void) {
    start_model(segue_silent_output(), "content");
    SELECT("sound/door");
    set_field("gain", "0.5");
    SELECT("sound/bell");
    set_field("gain", "\"half-typed\"");
    SELECT("audio/door");
    DO(ED_RENAME, .text = "audio/slam");
    return raise(SIGKILL);
}

TEST(drafts_come_back_after_a_crash) {
    int status = 0;
    DO(ED_QUIT);
    assert_true(g_spawn_sync(NULL, (char *[]){"/proc/self/exe", "crash", NULL}, NULL, 0, NULL, NULL, NULL, NULL,
                             &status, NULL));
    assert_int_equal(status, SIGKILL);
    change_file("content/sound/bell.json", "priority", 1);
    start_model(segue_silent_output(), "content");
    assert_contains(news->str, "Recovered 2 unsaved drafts");
    SELECT("sound/bell");
    assert_string_equal(draft_text("gain"), "half-typed");
    assert_int_equal(model->current->conflict, ED_FILE_CHANGED);
    DO(ED_REVERT);
    DO(ED_SAVE);
    assert_string_equal(failures->str, "");
    assert_near(number_in_file(DOOR, "gain"), 0.5, 0);
    start_model(segue_silent_output(), "content");
    assert_int_equal(ed_model_count_dirty(model), 0);
}

TEST(two_windows_on_a_folder_keep_their_drafts_apart) {
    int status = 0;
    set_field("priority", "1");
    settle();
    assert_true(g_spawn_sync(NULL, (char *[]){"/proc/self/exe", "crash", NULL}, NULL, 0, NULL, NULL, NULL, NULL,
                             &status, NULL));
    assert_int_equal(status, SIGKILL);
    set_field("priority", "2");
    settle();
    start_model(segue_silent_output(), "content");
    assert_contains(news->str, "Recovered 2 unsaved drafts");
    SELECT("sound/door");
    assert_near(draft_number("gain"), 0.5, 0);
    assert_near(draft_number("priority"), 4, 0);
}

TEST(the_game_runs_on_saved_work_without_a_shell_once_the_preview_is_quiet) {
    DO(ED_SET_GAME, .text = "grep -h gain 'content/sound/door.json' $HOME;x");
    start_model(segue_silent_output(), "content");
    SELECT("sound/door");
    set_field("gain", "0.5");
    DO(ED_PLAY);
    DO(ED_RUN_GAME);
    assert_int_equal(model->question, ED_ASK_UNSAVED);
    ED_ACT(model, ED_ANSWER, .answer = ED_ACCEPT);
    WAIT_UNTIL(model->game.process);
    assert_true(!model->audition.preview && model->audition.closing == 0);
    WAIT_UNTIL(!model->game.process);
    assert_contains(model->game.output->str, "\"gain\": 0.5");
    assert_contains(model->game.output->str, "grep: $HOME;x");
    DO(ED_SET_GAME, .text = "./no-such-game");
    DO(ED_RUN_GAME);
    assert_contains(failures->str, "no-such-game");
}

TEST(the_game_runs_without_saving_but_nothing_else_does) {
    DO(ED_SET_GAME, .text = "echo running");
    set_field("gain", "0.5");
    DO(ED_RUN_GAME);
    DO(ED_ANSWER, .answer = ED_RUN_UNSAVED);
    WAIT_UNTIL(strstr(model->game.output->str, "The game has ended"));
    assert_int_equal(model->question, ED_NO_QUESTION);
    DO(ED_QUIT);
    DO(ED_ANSWER, .answer = ED_RUN_UNSAVED);
    assert_int_equal(model->question, ED_ASK_UNSAVED);
    assert_near(draft_number("gain"), 0.5, 0);
    assert_near(number_in_file(DOOR, "gain"), 1, 0);
}

int main(int argc, G_GNUC_UNUSED char **argv) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(another_document_keeps_the_draft_without_asking),
        WORKSHOP_TEST(cancelling_a_switch_keeps_the_folder_and_the_draft),
        WORKSHOP_TEST(saving_on_a_switch_writes_the_draft_first),
        WORKSHOP_TEST(discarding_on_a_switch_leaves_no_trace),
        WORKSHOP_TEST(a_full_disk_stops_the_quit_and_keeps_both_versions),
        WORKSHOP_TEST(an_edit_during_a_save_stays_unsaved_and_saves_next),
        WORKSHOP_TEST(results_for_the_last_folder_are_dropped),
        WORKSHOP_TEST(the_check_of_an_earlier_revision_is_dropped),
        WORKSHOP_TEST(quitting_during_analysis_returns_at_once_and_ends_when_all_is_quiet),
        WORKSHOP_TEST(a_folder_without_a_catalog_can_become_one),
        WORKSHOP_TEST(drafts_come_back_after_a_crash),
        WORKSHOP_TEST(two_windows_on_a_folder_keep_their_drafts_apart),
        WORKSHOP_TEST(the_game_runs_on_saved_work_without_a_shell_once_the_preview_is_quiet),
        WORKSHOP_TEST(the_game_runs_without_saving_but_nothing_else_does),
    };
    return argc > 1 ? edit_and_crash() : cmocka_run_group_tests(tests, enter_private_home, leave_private_home);
}
