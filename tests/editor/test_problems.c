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

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(what_only_decoding_finds_is_told_and_cured_from_anywhere),
        WORKSHOP_TEST(unused_audio_is_one_problem_until_it_is_used),
        WORKSHOP_TEST(each_warning_is_told_once_without_json_and_its_button_cures_it),
    };
    return cmocka_run_group_tests(tests, enter_private_home, leave_private_home);
}
