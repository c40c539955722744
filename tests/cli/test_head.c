/* segue head. */
#include "authoring/fixtures.h"

static GBytes *rendered(void) {
    char *bytes = NULL;
    gsize length = 0;
    run_segue(0, "render", "content", "run.scenario", "-o", "out.wav", "--speakers", "headphones");
    assert_true(g_file_get_contents("out.wav", &bytes, &length, NULL));
    assert_int_equal(remove("out.wav"), 0);
    return g_bytes_new_take(bytes, length);
}

static double largest_difference(GBytes *first, GBytes *second) {
    enum { COMPARED = 8000 };
    static float samples[2][COMPARED];
    GBytes *const files[] = {first, second};
    for (size_t i = 0; i < 2; i++) {
        const char *end = (const char *)g_bytes_get_data(files[i], NULL) + g_bytes_get_size(files[i]);
        memcpy(samples[i], end - sizeof samples[i], sizeof samples[i]);
    }
    double most = 0;
    for (size_t i = 0; i < COMPARED; i++) {
        most = fmax(most, fabsf(samples[0][i] - samples[1][i]));
    }
    return most;
}

static void make_content(void) {
    run_segue(0, "init", "content");
    write_noise("a.wav", 9600, 1, 48000, 1);
    run_segue(0, "import", "content", "a.wav", "--as=sound", "--spatial=1,30");
    write_text("run.scenario", "0s play sound/a at=1,1,1\n0.1s end\n");
}

/* Replaces the first text of the profile's head. */
static void change_first_filter(const char *text) {
    g_autofree char *profile = read_text("content/profile.json");
    g_autoptr(GString) changed = g_string_new(profile);
    gssize at = strchr(strstr(profile, "\"head\"") + strlen("\"head\""), '"') + 1 - profile;
    g_string_insert(g_string_erase(changed, at, (gssize)strcspn(profile + at, "\"")), at, text);
    write_text("content/profile.json", changed->str);
}

TEST(the_head_of_a_sofa_file_is_played_and_kemar_gives_the_built_in_one) {
    make_content();
    g_autoptr(GBytes) built_in = rendered();
    run_segue(0, "head", "content", KEMAR_SOFA);
    run_segue(0, "validate", "content");
    g_autoptr(GBytes) fitted = rendered();
    assert_true(largest_difference(built_in, fitted) < 0.001);

    g_autofree char *zeros = g_strnfill(384, '0');
    change_first_filter(zeros);
    g_autoptr(GBytes) changed = rendered();
    assert_true(largest_difference(built_in, changed) > 0.02);
    change_first_filter("00ff");
    run_result result = run_segue(1, "validate", "content");
    assert_true(strstr(result.out, "384 hexadecimal digits") || strstr(result.err, "384 hexadecimal digits"));
}

TEST(a_file_that_is_no_head_changes_nothing) {
    make_content();
    g_autofree char *before = read_text("content/profile.json");
    assert_contains(run_segue(1, "head", "content", "a.wav").err, "a.wav: it is not a SOFA file");
    assert_contains(run_segue(1, "head", "content", "none.sofa").err, "none.sofa: No such file");
    g_autofree char *after = read_text("content/profile.json");
    assert_string_equal(before, after);
}

/* libmysofa stops reading the list of arrays at an entry of version 0, and opens the file without the rest. */
TEST(a_file_that_has_lost_an_array_is_refused) {
    static const char name[] = "\nData.Delay";
    enum { VERSION_BEFORE_NAME = 10 };
    g_autofree char *sofa = NULL;
    gsize length = 0;
    assert_true(g_file_get_contents(KEMAR_SOFA, &sofa, &length, NULL));
    for (size_t at = VERSION_BEFORE_NAME; at + strlen(name) <= length; at++) {
        if (memcmp(sofa + at, name, strlen(name)) == 0) {
            sofa[at - VERSION_BEFORE_NAME] = 0;
        }
    }
    write_bytes("damaged.sofa", sofa, length);
    run_segue(0, "init", "content");
    assert_contains(run_segue(1, "head", "content", "damaged.sofa").err, "its measurements are incomplete");
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(the_head_of_a_sofa_file_is_played_and_kemar_gives_the_built_in_one),
                                       scratch_test(a_file_that_is_no_head_changes_nothing),
                                       scratch_test(a_file_that_has_lost_an_array_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
