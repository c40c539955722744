/* The rules, routes and auditions of a cue's transitions. */
#include "editor/tape.h"
#include "model/routes.h"

enum { ANY, CALM, FIGHT };

static void set_rule(size_t from, size_t to, const char *key, const char *json) {
    g_autoptr(json_t) value = json ? json_loads(json, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL) : NULL;
    ED_ACT(model, ED_SHOW_RULE, .pair = {from, to});
    DO(ED_SET_RULE, .set = {key, value, false});
}

static double fade_of(size_t from, size_t to) {
    g_autoptr(json_t) rule = ed_rule_for(ed_model_whole(model, model->current), from, to, NULL);
    return ed_tree_number(rule, "fade_out_ms");
}

TEST(a_change_follows_the_narrowest_rule_until_it_has_its_own) {
    SELECT("music/ruins");
    set_rule(ANY, FIGHT, "fade_out_ms", "100");
    set_rule(CALM, ANY, "fade_out_ms", "200");
    assert_true(fade_of(CALM, FIGHT) == 200 && fade_of(FIGHT, CALM) == 500);
    set_rule(CALM, FIGHT, "on", "\"beat\"");
    set_rule(CALM, ANY, "", NULL);
    assert_true(fade_of(CALM, FIGHT) == 200);
    set_rule(CALM, FIGHT, "", NULL);
    assert_true(fade_of(CALM, FIGHT) == 100);
    set_field("transitions", "[]");
    assert_true(fade_of(CALM, FIGHT) == 500);
}

/* The frames for which the calm section was heard, once the fight has begun. */
static guint frames_before_the_fight(void) {
    g_autoptr(GArray) heard = tape_channel(0, 0);
    guint calm = 0;
    for (guint i = 0; i < heard->len; i++) {
        if (g_array_index(heard, float, i) == 0.5F) {
            return calm;
        }
        calm += g_array_index(heard, float, i) != 0;
    }
    return 0;
}

TEST(each_kind_of_boundary_is_heard_from_shortly_before) {
    static const char *const boundaries[] = {"\"bar\"", "\"loop\"", "\"marker\""};
    static const double first_bars[] = {0, 36, 25};
    write_level("content/audio/ruins/calm/drums.wav", 40 * BAR, 0.125F);
    write_level("content/audio/ruins/calm/pads.wav", 40 * BAR, 0.25F);
    start_model(tape_output(), "content");
    SELECT("music/ruins");
    set_field("sections[0].loop.bars", "40");
    set_field("sections[0].markers", "[{\"name\": \"hit\", \"bar\": 30, \"beat\": 1}]");
    set_rule(ANY, ANY, "fade_out_ms", "0");
    for (size_t i = 0; i < G_N_ELEMENTS(boundaries); i++) {
        set_rule(CALM, FIGHT, "on", boundaries[i]);
        tape_erase();
        ED_ACT(model, ED_PLAY_TRANSITION, .pair = {CALM, FIGHT});
        WAIT_UNTIL(model->audition.status && model->audition.status->report.plays == i + 1);
        double start = (double)model->audition.status->report.from_frame;
        assert_near(start, first_bars[i] * BAR, 0);
        WAIT_UNTIL(frames_before_the_fight() > 0);
        assert_true(frames_before_the_fight() >= 2 * RATE - 2);
        ED_ACT(model, ED_STOP);
        WAIT_FOR_TONE(0, 0);
    }
}

TEST(an_edit_waits_for_a_change_that_is_under_way_and_an_idle_marker_restarts_nothing) {
    write_level("content/audio/ruins/calm/drums.wav", 10 * BAR, 0.125F);
    write_level("content/audio/ruins/calm/pads.wav", 10 * BAR, 0.25F);
    start_model(tape_output(), "content");
    SELECT("music/ruins");
    set_field("sections[0].loop.bars", "10");
    set_rule(ANY, ANY, "fade_out_ms", "0");
    set_rule(ANY, ANY, "on", "\"loop\"");
    tape_erase();
    ED_ACT(model, ED_PLAY);
    WAIT_FOR_TONE(0, 0.375);
    set_field("sections[0].markers", "[{\"name\": \"hit\", \"bar\": 2, \"beat\": 1}]");
    settle();
    WAIT_UNTIL(model->audition.status->report.playable_revision == model->audition.revision);
    assert_int_equal(model->audition.status->report.sounding_revision, model->audition.revision);
    assert_int_equal(model->audition.plays, 1);
    ED_ACT(model, ED_SET_STATE, .text = "fight");
    WAIT_UNTIL(model->audition.status->music.next_section);
    set_field("sections[1].passes", "99");
    WAIT_UNTIL(frames_before_the_fight() > 0);
    assert_true(frames_before_the_fight() >= 10 * BAR - 2);
    WAIT_UNTIL(model->audition.plays == 2);
}

TEST(the_map_has_each_route_and_the_end) {
    SELECT("music/ruins");
    ED_ACT(model, ED_TOGGLE_NEXT, .text = "fight");
    ED_ACT(model, ED_SHOW_SECTION, .index = 1);
    ED_ACT(model, ED_SET_PASSES, .index = 2);
    DO(ED_TOGGLE_STATE);
    assert_null(ed_problems_error(model->problems));
    const json_t *cue = ed_model_whole(model, model->current);
    assert_true(ed_section_can_be_left(cue, "fight") && !ed_section_has_state(cue, "fight"));
    g_auto(ed_routes) routes = ed_routes_of(cue);
    assert_int_equal(routes.count, 3);
    assert_memory_equal(routes.places, ((size_t[]){CALM, FIGHT, ED_THE_END}), 3 * sizeof(size_t));
    assert_int_equal(routes.all->len, 2);
}

TEST(a_tempo_that_is_no_tempo_is_refused) {
    SELECT("music/ruins");
    DO(ED_ADD_MARK, .mark = {.kind = ED_MARK_TEMPO, .frame = BAR, .text = "fast"});
    DO(ED_ADD_MARK, .mark = {.kind = ED_MARK_TEMPO, .frame = BAR, .text = ""});
    assert_contains(news->str, "fast");
    assert_false(ed_document_is_dirty(model->current));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(a_change_follows_the_narrowest_rule_until_it_has_its_own),
        WORKSHOP_TEST(each_kind_of_boundary_is_heard_from_shortly_before),
        WORKSHOP_TEST(an_edit_waits_for_a_change_that_is_under_way_and_an_idle_marker_restarts_nothing),
        WORKSHOP_TEST(the_map_has_each_route_and_the_end),
        WORKSHOP_TEST(a_tempo_that_is_no_tempo_is_refused),
    };
    return cmocka_run_group_tests(tests, enter_private_home, leave_private_home);
}
