#include "authoring/disk.h"
#include "authoring/fixtures.h"

#include <glib/gstdio.h>

#define rename_in_content(status, ...) run_segue(status, "rename", "content", __VA_ARGS__)

/* A table that names a cue, whose stinger is a sound. Only the table names its bus. */
static int enter_game(void **state) {
    if (enter_content(state) != 0) {
        return 1;
    }
    write_noise("hit.wav", 1000, 1, 8000, 1);
    write_noise("ruins/calm/pads.wav", 16000, 1, 8000, 2);
    run_segue(0, "import", "content", "hit.wav", "--as", "sound");
    run_segue(0, "import", "content", "ruins", "--as", "cue", "--tempo", "120");
    edit_text("content/music/ruins.json", "\"sections\"",
              "\"stingers\": [{\"name\": \"hit\", \"sound\": \"sound/hit\"}], \"sections\"");
    g_autoptr(json_t) table =
        json_loads("{\"version\": 1, \"id\": \"tracks/main\", \"layouts\": [{\"name\": \"all\", "
                   "\"tracks\": [{\"music\": \"music/ruins\"}, {\"cd_track\": 2, \"bus\": \"sfx\"}]}]}",
                   0, NULL);
    g_autoptr(GError) error = NULL;
    g_autofree char *path = authoring_add("content", "track-table", table, &error);
    assert_done(path);
    return 0;
}

#define game_test(name) cmocka_unit_test_setup_teardown(name, enter_game, leave_scratch)

static void assert_files(const char *expected) {
    g_autoptr(GPtrArray) paths = authoring_list_tree("content", NULL);
    g_autofree char *all = authoring_join(paths);
    assert_string_equal(all, expected);
}

TEST(references_and_files_follow_each_kind_of_resource) {
    assert_contains(rename_in_content(0, "audio/hit", "audio/hits/big").out, "followed in 1 definition\n");
    rename_in_content(0, "sound/hit", "sound/stingers/");
    rename_in_content(0, "music/ruins", "music/temple");
    rename_in_content(0, "tracks/main", "tracks/cd");
    assert_ids("content", "audio/hits/big audio/ruins/calm/pads music/temple sound/stingers/hit tracks/cd");
    assert_files("audio/hits/big.wav, audio/ruins/calm/pads.wav, catalog.json, music/temple.json, profile.json, "
                 "sound/stingers/hit.json, tracks/cd.json");
    assert_same_file("content/audio/hits/big.wav", "hit.wav");
    assert_field("content/sound/stingers/hit.json", "variations", "['audio/hits/big']");
    assert_validates("content");
}

TEST(parameters_and_inner_sounds_are_followed_into_items) {
    write_text("content/profile.json", "{\"version\": 1, \"parameters\": [{\"name\": \"a\", \"labels\": [\"a\"]}]}");
    g_autoptr(json_t) outer = json_loads(
        "{\"version\": 1, \"id\": \"sound/outer\", \"variations\": [\"sound/hit\", {\"source\": \"sound/hit\", "
        "\"when\": "
        "{\"a\": \"a\"}, \"curves\": [{\"parameter\": \"a\", \"target\": \"pan\", \"points\": [[0.5, 0.5]]}]}]}",
        0, NULL);
    g_autoptr(GError) error = NULL;
    g_autofree char *path = authoring_add("content", "sound", outer, &error);
    assert_done(path);
    rename_in_content(0, "--parameter", "a", "b");
    rename_in_content(0, "sound/hit", "sound/blow");
    assert_field("content/sound/outer.json", "variations",
                 "['sound/blow',{'source':'sound/blow','when':{'b':'a'},"
                 "'curves':[{'parameter':'b','target':'pan','points':[[0.5,0.5]]}]}]");
    assert_validates("content");
}

TEST(a_folder_of_ids_moves_also_into_itself) {
    rename_in_content(0, "audio/ruins", "audio/temple");
    assert_false(g_file_test("content/audio/ruins", G_FILE_TEST_EXISTS));
    rename_in_content(0, "audio/", "audio/old/");
    assert_ids("content", "audio/old/hit audio/old/temple/calm/pads music/ruins sound/hit tracks/main");
    assert_same_file("content/audio/old/temple/calm/pads.wav", "ruins/calm/pads.wav");
    assert_validates("content");
}

TEST(a_file_with_a_name_of_its_own_stays_and_a_stranger_is_not_overwritten) {
    assert_int_equal(g_rename("content/sound/hit.json", "content/My Hit.json"), 0);
    edit_text("content/catalog.json", "sound/hit.json", "My Hit.json");
    rename_in_content(0, "sound/hit", "sound/blow");
    assert_field("content/My Hit.json", "id", "'sound/blow'");
    write_text("content/audio/blow.wav", "someone's");
    rename_in_content(0, "audio/hit", "audio/blow");
    assert_same_file("content/audio/blow_2.wav", "hit.wav");
    assert_validates("content");
}

/* So that sound/hit is an ordinary sound. */
static void remove_stinger(void) {
    edit_text("content/music/ruins.json", "{\"name\": \"hit\", \"sound\": \"sound/hit\"}", "");
}

TEST(a_stinger_that_names_no_bus_stays_on_that_of_its_cue) {
    g_autofree char *before = snapshot("content/sound");
    rename_in_content(0, "--bus", "sfx", "effects");
    assert_unchanged("content/sound", before);
    assert_null(strstr(run_segue(0, "validate", "content", "--json").out, "no-bus"));
    rename_in_content(0, "--bus", "ui", "sfx");
    assert_unchanged("content/sound", before);
    edit_text("content/sound/hit.json", "\"variations\"", "\"bus\": \"sfx\", \"variations\"");
    rename_in_content(0, "--bus", "sfx", "ui");
    assert_field("content/sound/hit.json", "bus", "'ui'");
}

TEST(a_bus_or_group_is_followed_also_where_it_was_the_default) {
    remove_stinger();
    rename_in_content(0, "--bus", "sfx", "Effects & \"Foley\"");
    rename_in_content(0, "--bus", "Effects & \"Foley\"", "effects");
    rename_in_content(0, "--bus", "master", "out");
    rename_in_content(0, "--group", "default", "all");
    assert_field("content/sound/hit.json", "bus", "'effects'");
    assert_files("audio/hit.wav, audio/ruins/calm/pads.wav, catalog.json, music/ruins.json, profile.json, "
                 "sound/hit.json, tracks/main.json");
    assert_false(g_file_test("content/profile.json", G_FILE_TEST_IS_SYMLINK));
    assert_validates("content");
}

TEST(a_bus_that_becomes_the_default_gains_no_sounds) {
    remove_stinger();
    write_text("content/profile.json", "{\"version\": 1}");
    rename_in_content(0, "--bus", "sfx", "effects");
    edit_text("content/sound/hit.json", "\"bus\": \"effects\",", "");
    rename_in_content(0, "--bus", "ui", "sfx");
    assert_field("content/sound/hit.json", "bus", "'master'");
    assert_validates("content");
}

TEST(a_refusal_changes_nothing) {
    edit_text("content/sound/hit.json", "\"variations\"", "\"gian\": 1, \"variations\"");
    write_text("content/tracks/main.json", "{\"music\": \"music/ruins\", oops");
    g_autofree char *before = snapshot("content");
    assert_contains(rename_in_content(1, "sound/hit", "audio/hit").err, "audio/hit is taken");
    assert_contains(rename_in_content(1, "sound/none", "sound/a").err, "no resource \"sound/none\"");
    assert_contains(rename_in_content(1, "sound/hit", "../Hit").err, "is no ID");
    assert_contains(rename_in_content(1, "audio/hit", "audio/a").err, "sound/hit.json");
    assert_contains(rename_in_content(1, "music/ruins", "music/a").err, "tracks/main.json");
    assert_contains(rename_in_content(1, "--bus", "sfx", "ui").err, "already");
    assert_contains(rename_in_content(1, "--group", "sfx", "a").err, "only default, impacts");
    assert_contains(rename_in_content(1, "--bus", "ui", "").err, "name");
    rename_in_content(2, "--bus", "--group", "a", "b");
    assert_unchanged("content", before);
    rename_in_content(0, "audio/ruins/calm/pads", "audio/pads");
}

TEST(a_new_sound_never_falls_to_the_root_in_silence) {
    run_segue(0, "import", "content", "hit.wav", "--as", "sound", "--id", "sound/a", "--bus", "sfx");
    assert_field("content/sound/a.json", "bus", "'sfx'");
    rename_in_content(0, "--bus", "sfx", "effects");
    assert_null(
        strstr(run_segue(0, "import", "content", "hit.wav", "--as", "sound", "--id", "sound/b", "--bus", "master").err,
               "no-bus"));
    assert_contains(run_segue(0, "import", "content", "hit.wav", "--as", "sound", "--id", "sound/c").err, "[no-bus]");
    assert_contains(run_segue(0, "validate", "content", "--json").out, "\"no-bus\"");
}

TEST(a_profile_is_written_without_empty_fields) {
    for (int renamed = 0; renamed < 2; renamed++) {
        g_autofree char *profile = read_text("content/profile.json");
        assert_contains(profile, "    { \"name\": \"ui\", \"parent\": \"master\", \"gain\": 1.0 },\n");
        assert_true(!strstr(profile, "[]") && !strstr(profile, "{}"));
        write_text("content/profile.json", "{\"version\": 1}");
        rename_in_content(0, "--bus", "voice", "speech");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(a_new_sound_never_falls_to_the_root_in_silence),
        game_test(a_profile_is_written_without_empty_fields),

        game_test(references_and_files_follow_each_kind_of_resource),
        game_test(parameters_and_inner_sounds_are_followed_into_items),
        game_test(a_folder_of_ids_moves_also_into_itself),
        game_test(a_file_with_a_name_of_its_own_stays_and_a_stranger_is_not_overwritten),
        game_test(a_stinger_that_names_no_bus_stays_on_that_of_its_cue),
        game_test(a_bus_or_group_is_followed_also_where_it_was_the_default),
        game_test(a_bus_that_becomes_the_default_gains_no_sounds),
        game_test(a_refusal_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
