/* The problems of the whole project: each once, whatever is selected, and with its cure. */
#include "editor/workshop.h"
#include "support/signals.h"

/* Each as the window tells it, and a line for each. */
static const char *all_told(void) {
    static char text[4096];
    settle();
    g_autoptr(GPtrArray) all = ed_model_all_problems(model);
    text[0] = '\0';
    for (guint i = 0; i < all->len; i++) {
        const ed_document *owner = ed_model_find_path(model, ((ed_problem *)all->pdata[i])->file);
        DO(ED_READ_AHEAD, .text = owner ? owner->id : "");
        g_autofree char *message = ed_model_describe_problem(model, all->pdata[i]);
        g_autofree char *cure = ed_model_describe_cure(model, all->pdata[i]);
        g_autofree char *line = g_strdup_printf("%s: %s [%s]\n", owner ? owner->id : "", message, cure ? cure : "");
        g_strlcat(text, line, sizeof text);
    }
    return text;
}

static void cure_first(void) {
    g_autoptr(GPtrArray) all = ed_model_all_problems(model);
    DO(ED_CURE, .problem = all->pdata[0]);
}

static void cure(const char *code) {
    g_autoptr(GPtrArray) all = ed_model_all_problems(model);
    guint index = 0;
    while (strcmp(((ed_problem *)all->pdata[index])->code, code) != 0) {
        assert_true(++index < all->len);
    }
    DO(ED_CURE, .problem = all->pdata[index]);
}

static void reopen_on(const char *id) {
    DO(ED_SAVE);
    start_model(segue_silent_output(), "content");
    SELECT(id);
}

/* It rises all the way, so as a loop it jumps. */
static void write_ramp(const char *path) {
    float *samples = must_allocate(2 * sizeof *samples * RATE);
    for (size_t i = 0; i < 2 * (size_t)RATE; i++) {
        samples[i] = (float)i / (4 * RATE);
    }
    write_wav(path, samples, RATE);
}

TEST(what_only_decoding_finds_is_told_and_cured_from_anywhere) {
    assert_string_equal(all_told(), "");
    set_field("loop.enabled", "true");
    reopen_on("music/ruins");
    assert_string_equal(all_told(), "");
    write_ramp("content/audio/door.wav");
    write_level("content/audio/bell.wav", BAR, 2);
    const char *both = "audio/bell: it peaks 6 dB over full scale, 0 s in [Play It at -6.0 dB]\n"
                       "sound/door: door.wav jumps by 0.5 of full scale from 1 s back to 0 s, which may click "
                       "[Blend the Seam]\n";
    reopen_on("music/ruins");
    assert_string_equal(all_told(), both);
    reopen_on("sound/bell");
    assert_string_equal(all_told(), both);
    SELECT("music/ruins");
    cure_first();
    assert_near(ed_tree_number(ed_model_find(model, "sound/bell")->draft, "gain"), 0.5, 0);
    assert_string_equal(all_told(), strchr(both, '\n') + 1);
    cure_first();
    assert_string_equal(all_told(), "");
    assert_string_equal(model->current->id, "music/ruins");
    DO(ED_UNDO);
    SELECT("sound/door");
    assert_string_equal(all_told(), strchr(both, '\n') + 1);
    cure_first();
    assert_string_equal(all_told(), "");
}

TEST(unused_audio_is_one_problem_until_it_is_used) {
    write_level("exports/a.wav", 100, 0.5F);
    write_level("exports/b.wav", 100, 0.5F);
    DO(ED_IMPORT, .list = (const char *[]){"exports/a.wav", "exports/b.wav", NULL});
    SELECT("sound/door");
    assert_string_equal(all_told(), ": No sound or music uses 2 of the audio files [Select Them]\n");
    cure_first();
    assert_int_equal(ed_model_count_selected(model, ED_SOURCE), 2);
    SELECT("sound/door");
    DO(ED_PUT, .put = {"", (const char *[]){"audio/a", NULL}});
    assert_string_equal(all_told(), ": No sound or music uses audio/b [Select It]\n");
}

#define TWO_VARIATIONS "[\"audio/door\", \"audio/bell\"]"

TEST(each_warning_is_told_once_without_json_and_its_button_cures_it) {
    static const struct {
        const char *id, *fields[2][2], *cure;
    } cases[] = {
        {"sound/door", {{"variations", TWO_VARIATIONS}, {"spatial.mode", "\"point\""}}, "[Centre the Sound]"},
        {"sound/door",
         {{"variations", TWO_VARIATIONS}, {"variations[0].when", "{\"occlusion\": [2, 3]}"}},
         "[Remove the Condition]"},
        {"sound/door", {{"loop.enabled", "true"}, {"repeat.min_ms", "100"}}, "[Stop Repeating]"},
        {"sound/door",
         {{"curves", "[{\"parameter\": \"occlusion\", \"target\": \"gain\", \"points\": [[2, 0], [3, 1]]}]"}},
         "[Remove It]"},
        {"music/ruins", {{"states[1]", NULL}}, "[Let the Game Ask for It]"},
        {"music/ruins", {{"sections[0].next", "[\"fight\"]"}}, "[Play It Once]"},
        {"music/ruins", {{"transitions[0].on", "\"marker\""}}, "[Use the Bar Line]"},
        {ED_PROFILE_ID, {{"buses[2].effects", "[{\"type\": \"reverb\", \"decay_s\": 1}]"}}, "[Let the Sound Through]"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        SELECT(cases[i].id);
        for (size_t j = 0; j < 2 && cases[i].fields[j][0]; j++) {
            set_field(cases[i].fields[j][0], cases[i].fields[j][1]);
        }
        g_autofree char *selected = g_strdup(all_told());
        SELECT("sound/bell");
        assert_string_equal(all_told(), selected);
        assert_contains(selected, cases[i].cure);
        assert_string_equal(strchr(selected, '\n'), "\n");
        assert_null(strstr(selected, "; "));
        cure_first();
        assert_string_equal(all_told(), "");
    }
}

TEST(the_outermost_sound_takes_over_what_is_lost_of_an_inner_one) {
    SELECT("sound/bell");
    set_field("sends", "{\"voice\": 0.5}");
    set_field("bus", "\"ui\"");
    SELECT("sound/door");
    DO(ED_PUT, .put = {"", (const char *[]){"sound/bell", NULL}});
    assert_contains(all_told(), "[Take Over Its Sends]");
    cure_first();
    assert_near(draft_number("sends.voice"), 0.5, 0);
    assert_contains(all_told(), "[Take Over Its Bus]");
    cure_first();
    assert_string_equal(draft_text("bus"), "ui");
    assert_string_equal(all_told(), "");
    SELECT("sound/bell");
    set_field("spatial.mode", "\"point\"");
    set_field("spatial.max_distance", "77");
    SELECT("sound/door");
    assert_contains(all_told(), "[Take Over Its Position]");
    cure("no-effect");
    assert_near(draft_number("spatial.max_distance"), 77, 0);
    assert_null(strstr(all_told(), "outermost"));
}

TEST(a_loop_around_a_sound_that_repeats_is_taken_away) {
    SELECT("sound/bell");
    set_field("repeat.min_ms", "500");
    SELECT("sound/door");
    set_field("variations", "[\"sound/bell\"]");
    set_field("loop.enabled", "true");
    assert_contains(all_told(), "pile up until the oldest are cut off, at 64 [Stop Looping]");
    cure("repeats-pile-up");
    assert_null(strstr(all_told(), "pile up"));
    assert_near(ed_tree_number(ed_model_find(model, "sound/bell")->draft, "repeat.min_ms"), 500, 0);
}

TEST(a_sound_with_no_bus_is_kept_on_the_root_through_later_edits) {
    write_text("content/profile.json", "{\"version\": 1, \"buses\": [{\"name\": \"master\", \"parent\": null},"
                                       "{\"name\": \"music\", \"parent\": \"master\"}]}");
    start_model(segue_silent_output(), "content");
    SELECT("sound/door");
    assert_contains(all_told(), "[Keep It on master]");
    cure_first();
    set_field("gain", "0.5");
    assert_null(strstr(all_told(), "sound/door"));
    cure_first();
    assert_string_equal(all_told(), "");
    DO(ED_SAVE);
    assert_string_equal(all_told(), "");
}

TEST(slight_peaks_lead_to_the_loudest_and_its_cure) {
    write_level("content/audio/door.wav", BAR, 1.1F);
    write_level("content/audio/bell.wav", BAR, 1.2F);
    reopen_on("music/ruins");
    assert_contains(all_told(), "audio/bell: 2 audio files play a little over full scale");
    assert_contains(all_told(), "[Show the Loudest]");
    cure_first();
    assert_string_equal(model->current->id, "audio/bell");
    assert_contains(all_told(), "[Play It at -1.6 dB]");
}

/* Appends the chunk in which a DAW notes where in its session a file begins. */
static void stamp(const char *path, uint8_t frame) {
    enum { CHUNK = 610, TIME_AT = 346 };
    const uint8_t chunk[CHUNK] = {'b', 'e', 'x', 't', (CHUNK - 8) % 256, (CHUNK - 8) / 256, [TIME_AT] = frame};
    char *bytes = NULL;
    gsize length = 0;
    assert_true(g_file_get_contents(path, &bytes, &length, NULL));
    g_autoptr(GByteArray) file = g_byte_array_append(g_byte_array_new_take((guint8 *)bytes, length), chunk, CHUNK);
    memcpy(file->data + 4, &(guint32){GUINT32_TO_LE(file->len - 8)}, 4);
    assert_true(g_file_set_contents(path, (const char *)file->data, file->len, NULL));
}

TEST(differing_start_times_lead_to_the_stem) {
    stamp("content/audio/ruins/calm/drums.wav", 48);
    stamp("content/audio/ruins/calm/pads.wav", 96);
    reopen_on("sound/door");
    assert_contains(all_told(), "export them from one point [Show the Stem]");
    cure_first();
    assert_string_equal(model->current->id, "audio/ruins/calm/pads");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(what_only_decoding_finds_is_told_and_cured_from_anywhere),
        WORKSHOP_TEST(unused_audio_is_one_problem_until_it_is_used),
        WORKSHOP_TEST(each_warning_is_told_once_without_json_and_its_button_cures_it),
        WORKSHOP_TEST(the_outermost_sound_takes_over_what_is_lost_of_an_inner_one),
        WORKSHOP_TEST(a_loop_around_a_sound_that_repeats_is_taken_away),
        WORKSHOP_TEST(a_sound_with_no_bus_is_kept_on_the_root_through_later_edits),
        WORKSHOP_TEST(slight_peaks_lead_to_the_loudest_and_its_cure),
        WORKSHOP_TEST(differing_start_times_lead_to_the_stem),
    };
    return cmocka_run_group_tests(tests, enter_private_home, leave_private_home);
}
