/* What is heard, read off the master bus's meter: every source holds one level throughout. */
#include "editor/workshop.h"
#include "model/timeline.h"

static const ed_report *report(void) {
    static const ed_report none;
    return model->audition.status ? &model->audition.status->report : &none;
}

static bool hearing(double level) {
    const ed_status *status = model->audition.status;
    return status && status->buses->len > 0 &&
           fabs(g_array_index(status->buses, segue_bus_info, 0).peak - level) < 1e-4;
}

static void loop_the_door(void) {
    set_field("loop.enabled", "true");
    ED_ACT(model, ED_PLAY);
    WAIT_UNTIL(hearing(0.5));
}

TEST(a_loop_takes_up_each_draft_and_saves_none) {
    loop_the_door();
    set_field("gain", "0.5");
    WAIT_UNTIL(hearing(0.25));
    assert_string_equal(model->audition.status->voice.variation, "audio/door");
    assert_near(number_in_file("content/sound/door.json", "gain"), 1, 0);
    ED_ACT(model, ED_STOP);
    WAIT_UNTIL(hearing(0));
}

TEST(a_one_shot_ends_by_itself) {
    SELECT("sound/bell");
    ED_ACT(model, ED_PLAY);
    WAIT_UNTIL(!model->audition.running);
    assert_string_equal(report()->refusal, "");
}

TEST(a_wrong_draft_leaves_the_last_good_revision_playable) {
    loop_the_door();
    uint64_t good = report()->playable_revision;
    ED_ACT(model, ED_STOP);
    WAIT_UNTIL(hearing(0));
    set_field("gain", "17");
    ED_ACT(model, ED_PLAY);
    WAIT_UNTIL(hearing(0.5));
    assert_int_equal(report()->stage, SEGUE_STAGE_FAILED);
    assert_int_equal(report()->sounding_revision, good);
    assert_contains(report()->failure, "gain");
    set_field("gain", "0.25");
    WAIT_UNTIL(hearing(0.125));
}

TEST(the_profile_s_draft_is_heard_and_a_wrong_one_is_not) {
    loop_the_door();
    SELECT(ED_PROFILE_ID);
    uint64_t plays = report()->plays;
    set_field("buses[2].gain", "0.5");
    WAIT_UNTIL(hearing(0.25));
    WAIT_UNTIL(report()->stage == SEGUE_STAGE_READY);
    assert_true(report()->plays == plays && report()->sounding_revision == report()->playable_revision);
    set_field("limits.streams", "0");
    WAIT_UNTIL(report()->stage == SEGUE_STAGE_FAILED);
    assert_true(report()->playing);
}

TEST(a_point_sound_is_heard_from_where_it_is_placed) {
    loop_the_door();
    set_field("spatial", "{\"mode\": \"point\", \"min_distance\": 1, \"max_distance\": 21}");
    ED_ACT(model, ED_PLACE, .place = {11, 90});
    WAIT_UNTIL(hearing(0.125));
    assert_near(model->audition.status->voice.pan, 1, 1e-4);
}

TEST(the_seam_starts_shortly_before_the_loop_s_end) {
    ED_ACT(model, ED_MOVE_LOOP, .loop = {1000, 5000});
    ED_ACT(model, ED_PLAY_SEAM);
    WAIT_UNTIL(report()->advance > 0.2);
    assert_int_equal(report()->from_frame, 3000);
    ed_timeline timeline = ed_timeline_of(model);
    assert_in_range(ed_timeline_playhead(model, &timeline), 1000, 4999);
}

TEST(a_source_is_heard_without_a_definition) {
    write_level("content/audio/bell.wav", 20 * RATE, 0.25F);
    SELECT("audio/bell");
    ED_ACT(model, ED_PLAY);
    WAIT_UNTIL(hearing(0.25));
    SELECT("sound/door");
    loop_the_door();
}

TEST(a_source_is_heard_though_the_catalog_has_a_byte_order_mark) {
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents("content/catalog.json", &text, NULL, NULL));
    g_autofree char *marked = g_strconcat("\xEF\xBB\xBF", text, NULL);
    write_text("content/catalog.json", marked);
    write_level("content/audio/bell.wav", 20 * RATE, 0.25F);
    SELECT("audio/bell");
    ED_ACT(model, ED_PLAY);
    WAIT_UNTIL(hearing(0.25));
}

TEST(a_cue_follows_mute_solo_intensity_and_state) {
    SELECT("music/ruins");
    set_field("sections[0].layers[0].curve", "[{\"intensity\": 0, \"gain\": 0}, {\"intensity\": 1, \"gain\": 1}]");
    ED_ACT(model, ED_PLAY);
    WAIT_UNTIL(hearing(0.25));
    ED_ACT(model, ED_SET_INTENSITY, .amount = 1);
    WAIT_UNTIL(hearing(0.375));
    ED_ACT(model, ED_TOGGLE_MUTE, .index = 0);
    WAIT_UNTIL(hearing(0.25));
    ED_ACT(model, ED_TOGGLE_SOLO, .index = 0);
    WAIT_UNTIL(hearing(0.125));
    set_field("gain", "0.5");
    WAIT_UNTIL(hearing(0.0625));
    ED_ACT(model, ED_SET_STATE, .text = "fight");
    WAIT_UNTIL(hearing(0.25) && model->section == 1);
}

TEST(a_solo_ends_with_its_layer) {
    SELECT("music/ruins");
    ED_ACT(model, ED_PLAY);
    ED_ACT(model, ED_TOGGLE_SOLO, .index = 1);
    WAIT_UNTIL(hearing(0.25));
    ED_ACT(model, ED_SET, .set = {"sections[0].layers[1]", NULL, false});
    WAIT_UNTIL(hearing(0.125));
}

TEST(a_track_table_plays_from_a_mounted_folder) {
    write_level("game/MUSIC/track02.wav", RATE, 0.75F);
    SELECT("music/ruins");
    DO(ED_NEW, .definition = {.kind = ED_TRACKS, .id = "tracks/main"});
    set_field("layouts[0].cd_track_path", "\"MUSIC/Track{nn}.wav\"");
    set_field("layouts[0].tracks[1]", "{\"cd_track\": 2, \"bus\": \"music\", \"gain\": 1, \"loop\": \"whole\"}");
    ED_ACT(model, ED_PLAY_TRACK, .index = 1);
    WAIT_UNTIL(report()->refusal[0] && !model->audition.running);
    ED_ACT(model, ED_MOUNT, .text = "game");
    ED_ACT(model, ED_PLAY_TRACK, .index = 1);
    WAIT_UNTIL(hearing(0.75));
    ED_ACT(model, ED_PLAY_TRACK, .index = 0);
    WAIT_UNTIL(hearing(0.375));
}

static segue_status refuse(G_GNUC_UNUSED void *user, G_GNUC_UNUSED segue_engine *engine, G_GNUC_UNUSED uint32_t rate,
                           G_GNUC_UNUSED void **stream, uint32_t *latency, segue_error *error) {
    *latency = 0;
    g_strlcpy(error->message, "unplugged", sizeof error->message);
    return SEGUE_NO_DEVICE;
}

TEST(a_missing_device_is_said_and_stops_nothing) {
    static segue_output missing;
    missing = *segue_silent_output();
    missing.open = refuse;
    start_model(&missing, "content");
    SELECT("sound/door");
    loop_the_door();
    assert_contains(report()->device_problem, "unplugged");
    DO(ED_SAVE);
    assert_int_equal(ed_model_count_dirty(model), 0);
    assert_true(json_is_true(ed_tree_get(model->current->saved, "loop.enabled")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(a_loop_takes_up_each_draft_and_saves_none),
        WORKSHOP_TEST(a_one_shot_ends_by_itself),
        WORKSHOP_TEST(a_wrong_draft_leaves_the_last_good_revision_playable),
        WORKSHOP_TEST(the_profile_s_draft_is_heard_and_a_wrong_one_is_not),
        WORKSHOP_TEST(a_point_sound_is_heard_from_where_it_is_placed),
        WORKSHOP_TEST(the_seam_starts_shortly_before_the_loop_s_end),
        WORKSHOP_TEST(a_source_is_heard_without_a_definition),
        WORKSHOP_TEST(a_source_is_heard_though_the_catalog_has_a_byte_order_mark),
        WORKSHOP_TEST(a_cue_follows_mute_solo_intensity_and_state),
        WORKSHOP_TEST(a_solo_ends_with_its_layer),
        WORKSHOP_TEST(a_track_table_plays_from_a_mounted_folder),
        WORKSHOP_TEST(a_missing_device_is_said_and_stops_nothing),
    };
    return cmocka_run_group_tests(tests, enter_private_home, leave_private_home);
}
