/* Where sources came from, files that are missing, stems that fit, and warnings in a composer's words. */
#include "editor/workshop.h"
#include "model/units.h"
#include "support/signals.h"

#include <glib/gstdio.h>

#define LIST(...) ((const char *[]){__VA_ARGS__, NULL})

static const ed_problem *problem_of(const char *code) {
    settle();
    for (guint i = 0; i < model->problems->len; i++) {
        if (strcmp(((ed_problem *)model->problems->pdata[i])->code, code) == 0) {
            return model->problems->pdata[i];
        }
    }
    return NULL;
}

/* Checks how it is told, and that its cure is one. */
static void assert_cured(const char *code, const char *wanted) {
    const ed_problem *problem = problem_of(code);
    assert_that(problem, "there is no %s", code);
    g_autofree char *place = ed_model_describe_place(model, problem);
    g_autofree char *message = ed_model_describe_problem(model, problem);
    g_autofree char *cure = ed_model_describe_cure(model, problem);
    g_autofree char *told = g_strdup_printf("%s: %s [%s]", place, message, cure ? cure : "");
    assert_contains(told, wanted);
    DO(ED_CURE, .problem = problem);
    assert_null(problem_of(code));
    assert_null(ed_problems_error(model->problems));
}

TEST(a_new_export_is_noticed_after_a_rename_and_a_restart_and_its_reimport_is_undone) {
    write_level("exports/creak.wav", 100, 0.5F);
    DO(ED_IMPORT, .list = LIST("exports/creak.wav"));
    DO(ED_RENAME, .text = "audio/hinge");
    start_model(segue_silent_output(), "content");
    assert_true(g_str_has_suffix(ed_model_origin(model, "audio/hinge"), "/exports/creak.wav"));
    assert_int_equal(json_object_size(model->new_exports), 0);
    SELECT("audio/hinge");
    write_level("exports/creak.wav", 200, 0.5F);
    WAIT_UNTIL(json_object_get(model->new_exports, "audio/hinge"));
    DO(ED_REIMPORT_CHANGED);
    assert_int_equal(model->current->audio.frames, 200);
    assert_int_equal(json_object_size(model->new_exports), 0);
    DO(ED_UNDO);
    assert_int_equal(model->current->audio.frames, 100);
    assert_int_equal(json_object_size(model->new_exports), 1);
    DO(ED_REDO);
    assert_int_equal(model->current->audio.frames, 200);
    assert_string_equal(failures->str, "");
}

TEST(undoing_a_reimport_spares_what_another_program_has_written_since) {
    write_level("exports/creak.wav", 200, 0.5F);
    SELECT("audio/bell");
    DO(ED_REIMPORT, .list = LIST("exports/creak.wav"));
    write_level("content/audio/bell.wav", 300, 0.5F);
    WAIT_UNTIL(model->current->audio.frames == 300);
    DO(ED_UNDO);
    assert_contains(failures->str, "another program has changed audio/bell");
    assert_int_equal(model->current->audio.frames, 300);
}

TEST(locating_one_missing_file_finds_its_neighbours) {
    assert_int_equal(g_rename("content/audio/ruins/calm", "elsewhere"), 0);
    start_model(segue_silent_output(), "content");
    assert_string_equal(problem_of("missing-file")->message + strlen("its file, "), "drums.wav, is missing");
    DO(ED_LOCATE, .id = "audio/ruins/calm/pads", .text = "elsewhere/pads.wav");
    assert_string_equal(failures->str, "");
    assert_true(g_file_test("content/audio/ruins/calm/drums.wav", G_FILE_TEST_EXISTS));
    assert_null(ed_problems_error(model->problems));
}

TEST(a_missing_definition_is_located) {
    assert_int_equal(g_rename("content/sound/bell.json", "bell.json"), 0);
    SELECT("sound/bell");
    assert_true(ed_document_is_missing(model->current));
    DO(ED_LOCATE, .text = "bell.json");
    assert_string_equal(draft_text("variations[0].source"), "audio/bell");
}

TEST(add_layer_asks_and_offers_only_stems_that_fit) {
    write_level("new/ruins/calm/strings.wav", 2 * BAR + 3, 0.1F);
    write_level("new/ruins/calm/sketch.wav", 5 * BAR, 0.1F);
    DO(ED_IMPORT, .list = LIST("new/ruins"));
    SELECT("music/ruins");
    DO(ED_APPEND, .text = "sections[0].layers");
    assert_int_equal(model->question, ED_ASK_STEMS);
    assert_int_equal(ed_model_count_dirty(model), 0);
    const char *fitting[] = {"audio/ruins/calm/strings", "audio/ruins/fight/band", "audio/door"};
    assert_int_equal(model->stems->len, G_N_ELEMENTS(fitting));
    for (size_t i = 0; i < G_N_ELEMENTS(fitting); i++) {
        assert_string_equal(g_array_index(model->stems, ed_stem, i).id, fitting[i]);
        assert_int_equal(g_array_index(model->stems, ed_stem, i).is_beside, i == 0);
    }
    ED_ACT(model, ED_PUT, .put = {model->question_detail, LIST(fitting[0])});
    DO(ED_ANSWER, .answer = ED_ACCEPT);
    assert_string_equal(draft_text("sections[0].layers[2].name"), "strings");
    assert_null(ed_problems_error(model->problems));
}

TEST(a_cue_s_problems_are_told_by_name_in_bars_and_seconds) {
    SELECT("music/ruins");
    set_field("sections[1].loop.bars", "3");
    assert_cured("stems-too-short", "Section “fight” › loop: bar 3 ends at 1.500 s, but its longest stem, band.wav, "
                                    "lasts only 1.000 s [Loop 2 Bars]");
    set_field("sections[1].loop.bars", "1");
    assert_cured(
        "unheard-audio",
        "it ends after bar 1, at 0.500 s, but band.wav lasts 1.000 s, so a bar or more is never heard [Loop 2 Bars]");
    set_field("gain", "4");
    assert_cured("layers-over-full-scale", "s in [Set the Gain to");
}

TEST(a_sound_s_problems_are_told_in_seconds) {
    set_field("loop", "{\"enabled\": true, \"end_frame\": 72000}");
    assert_cured("loop-past-end", "it is at 1.500 s, but door.wav lasts only 1.000 s [End With the File]");
    set_field("variations[0].end_frame", "96000");
    assert_cured("bad-trim", "Variation “door” › end frame: it is at 2.000 s");
    set_field("variations[0].end_frame", "100");
    set_field("variations[0].markers", "[{\"name\": \"shut\", \"frame\": 200}]");
    assert_cured("no-effect",
                 "marker “shut” › frame: it lies outside the part that is played, so it is never reached [Remove It]");
    set_field("curves", "[{\"parameter\": \"age\", \"target\": \"send:ui\", \"points\": [[0, 0], [1, 1]]}]");
    assert_cured("no-send", "there is none to \"ui\" [Add the Send]");
}

TEST(a_seam_that_jumps_is_blended) {
    set_field("loop", "{\"enabled\": true, \"begin_frame\": 24000, \"end_frame\": 12000}");
    settle();
    assert_string_equal(ed_problems_error(model->problems)->message, "it must come after the beginning");
    g_autofree float *ramp = g_new(float, RATE);
    for (int i = 0; i < RATE; i++) {
        ramp[i] = 0.5F * (float)i / RATE;
    }
    size_t length = 0;
    g_autofree char *bytes = float_wav(ramp, RATE, 1, RATE, &length);
    assert_true(g_file_set_contents("content/audio/door.wav", bytes, (gssize)length, NULL));
    start_model(segue_silent_output(), "content");
    SELECT("sound/door");
    set_field("loop", "{\"enabled\": true}");
    assert_cured("seam-jumps", "from 1 s back to 0 s, which may click [Blend the Seam]");
}

TEST(decibels_are_read_as_people_write_them) {
    const char *texts[] = {"-6", "−6", "-6 dB", "−6,0db"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(json_t) gain = ed_unit_parse(ED_UNIT_DECIBELS, texts[i], 0);
        assert_near(json_number_value(gain), 0.50119, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(a_new_export_is_noticed_after_a_rename_and_a_restart_and_its_reimport_is_undone),
        WORKSHOP_TEST(undoing_a_reimport_spares_what_another_program_has_written_since),
        WORKSHOP_TEST(locating_one_missing_file_finds_its_neighbours),
        WORKSHOP_TEST(a_missing_definition_is_located),
        WORKSHOP_TEST(add_layer_asks_and_offers_only_stems_that_fit),
        WORKSHOP_TEST(a_cue_s_problems_are_told_by_name_in_bars_and_seconds),
        WORKSHOP_TEST(a_sound_s_problems_are_told_in_seconds),
        WORKSHOP_TEST(a_seam_that_jumps_is_blended),
        WORKSHOP_TEST(decibels_are_read_as_people_write_them),
    };
    return cmocka_run_group_tests(tests, enter_private_home, leave_private_home);
}
