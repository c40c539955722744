/* Packages in memory and in a game's archive, and several of them at once. */
#include "support/packages.h"
#include "support/mix.h"

#include "support/faults.h"
#include "support/studio.h"

typedef struct shelf {
    studio *s;
    segue_packages *packages;
    segue_files files;
    segue_error error;
} shelf;

static void put_sound(project *content, const char *name, float level) {
    project_level(content, name, SECOND / 10, level, 0);
    project_sound(content, name, (sound_spec){0});
}

/* The studio's own project, with the sounds "a" and "b", is not added yet. */
static void begin(shelf *game) {
    *game = (shelf){studio_create((profile_spec){0}), NULL, SEGUE_INIT(segue_files), SEGUE_INIT(segue_error)};
    put_sound(game->s->project, "a", 0.25F);
    put_sound(game->s->project, "b", 0.5F);
    assert_ok(segue_create_packages(NULL, &game->packages, NULL));
    segue_packaged_files(game->packages, &game->files);
    game->s->config.files = &game->files;
}

static void end(shelf *game) {
    studio_destroy(game->s);
    segue_destroy_packages(game->packages);
}

static segue_status add_folder(shelf *game, const project *content) {
    return segue_add_package(game->packages, &content->folder->files, "", &game->error);
}

static bytes packed(const project *content) {
    return package_sealed(package_payload(content->folder));
}

static void assert_plays(studio *s, const char *id, float level) {
    size_t from = s->frames;
    studio_play(s, id, OPTIONS(.flags = 0));
    studio_run(s, from + SECOND / 5);
    assert_levels(s, from + TICK, from + SECOND / 10, level, 0);
}

TEST(a_package_plays_from_memory) {
    shelf game;
    begin(&game);
    bytes file = packed(game.s->project);
    assert_ok(segue_add_package_memory(game.packages, file.data, file.length, NULL));
    studio_open(game.s);
    assert_plays(game.s, "sound/b", 0.5F);
    end(&game);
    free(file.data);
}

TEST(a_games_archive_holds_a_package_as_a_file_or_as_a_folder) {
    shelf game;
    begin(&game);
    memory_files *archive = memory_files_create();
    memory_files_take(archive, "data/game.pak", packed(game.s->project));
    memory_files_put_text(
        archive, "mod/catalog.json",
        "{\"version\": 1, \"resources\": [{\"id\": \"audio/a\", \"kind\": \"audio-source\", \"path\": \"b\"}]}");
    const memory_file *louder = project_file(game.s->project, "audio/b");
    memory_files_put(archive, "mod/b", louder->bytes, louder->length);
    assert_ok(segue_add_package(game.packages, &archive->files, "data/game.pak", NULL));
    assert_ok(segue_add_package(game.packages, &archive->files, "mod/", NULL));
    assert_status(segue_add_package(game.packages, &archive->files, "none.segue", &game.error), SEGUE_NOT_FOUND);
    assert_contains(game.error.message, "none.segue");
    studio_open(game.s);
    assert_plays(game.s, "sound/a", 0.5F);
    end(&game);
    assert_int_equal(archive->open_count, 0);
    memory_files_destroy(archive);
}

/* The mod has a file of its own where the game has "audio/b". */
TEST(a_later_package_overrides_by_id_also_in_a_running_engine) {
    shelf game;
    begin(&game);
    assert_ok(add_folder(&game, game.s->project));
    studio_open(game.s);
    project *mod = project_create((profile_spec){0});
    put_sound(mod, "b", 0.125F);
    memory_files_put_text(
        mod->folder, "catalog.json",
        "{\"version\": 1, \"resources\": [{\"id\": \"audio/a\", \"kind\": \"audio-source\", \"path\": \"audio/b\"}]}");
    assert_ok(add_folder(&game, mod));
    assert_plays(game.s, "sound/a", 0.25F);
    segue_lease lease;
    assert_ok(segue_reload(game.s->engine, &lease));
    assert_ok(segue_wait_lease(game.s->engine, lease));
    assert_plays(game.s, "sound/a", 0.125F);
    assert_plays(game.s, "sound/b", 0.5F);
    end(&game);
    project_destroy(mod);
}

static void assert_profile_has(shelf *game, const char *part) {
    char text[4096] = "";
    void *file = NULL;
    assert_ok(game->files.open(game->files.user, "profile.json", &file, &(uint64_t){0}, &game->error));
    assert_ok(game->files.read(game->files.user, file, text, sizeof text - 1, &(size_t){0}, &game->error));
    game->files.close(game->files.user, file);
    for (char *quote = text; (quote = strchr(quote, '"'));) {
        *quote = '\'';
    }
    assert_contains(text, part);
}

TEST(profiles_add_up_and_one_that_does_not_fit_is_turned_away) {
    shelf game;
    begin(&game);
    project *mod = project_create((profile_spec){0});
    project *bad = project_create((profile_spec){0});
    put_sound(mod, "c", 1);
    put_sound(bad, "d", 1);
    memory_files_put_text(game.s->project->folder, "profile.json",
                          "{\"version\": 1, \"limiter\": false, \"limits\": {\"voices\": 2000}, \"buses\": [{\"name\": "
                          "\"master\"}, {\"name\": \"sfx\", \"gain\": 0.5}, {\"name\": \"ui\", \"gain\": 0.5}], "
                          "\"parameters\": [{\"name\": \"language\", \"labels\": [\"en\", \"fr\"]}]}");
    memory_files_put_text(
        mod->folder, "profile.json",
        "{\"version\": 1, \"limiter\": true, \"limits\": {\"voices\": 1024, \"resident_mib\": 300}, "
        "\"buses\": [{\"name\": \"sfx\", \"gain\": 1}, {\"name\": \"ui\", \"gain\": 0.25}, {\"name\": "
        "\"radio\"}], \"parameters\": [{\"name\": \"language\", \"labels\": [\"de\", \"en\"]}]}");
    memory_files_put_text(bad->folder, "profile.json",
                          "{\"version\": 1, \"buses\": [{\"name\": \"a\", \"parent\": \"none\"}]}");
    assert_ok(add_folder(&game, game.s->project));
    assert_ok(add_folder(&game, mod));
    assert_status(add_folder(&game, bad), SEGUE_BAD_CONTENT);
    assert_contains(game.error.message, "\"none\"");
    assert_profile_has(&game, "{'name':'sfx','gain':0.5},{'name':'ui','gain':0.25},{'name':'radio'}]");
    assert_profile_has(&game, "'limiter':false,'limits':{'voices':2000.0,'resident_mib':300.0}");
    assert_profile_has(&game, "['en','fr','de']");
    studio_open(game.s);
    end(&game);
    project_destroy(mod);
    project_destroy(bad);
}

static segue_status add_and_validate(const segue_allocator *allocator, const segue_files *files, segue_error *error) {
    segue_packages *packages = NULL;
    segue_status status = segue_create_packages(allocator, &packages, error);
    for (int count = 0; count < 2 && status == SEGUE_OK; count++) {
        status = segue_add_package(packages, files, "game.segue", error);
    }
    segue_files packaged = SEGUE_INIT(segue_files);
    segue_packaged_files(packages, &packaged);
    if (status == SEGUE_OK) {
        status = segue_validate(&(segue_validation){sizeof(segue_validation), .files = &packaged}, error);
    }
    segue_destroy_packages(packages);
    return status;
}

static memory_files *archive_of_one_sound(void) {
    project *content = project_create((profile_spec){0});
    project_level(content, "a", 1200, 0.5F, 0);
    project_sound(content, "a", (sound_spec){0});
    memory_files *archive = memory_files_create();
    memory_files_take(archive, "game.segue", packed(content));
    project_destroy(content);
    return archive;
}

TEST(no_cut_and_no_changed_byte_goes_unnoticed) {
    memory_files *archive = archive_of_one_sound();
    memory_file *file = memory_files_find(archive, "game.segue");
    segue_error error = SEGUE_INIT(segue_error);
    const size_t length = file->length;
    for (size_t at = 0; at < length; at += at < 32 ? 1 : 97) {
        file->bytes[at] ^= 4;
        assert_status(add_and_validate(NULL, &archive->files, &error), SEGUE_BAD_CONTENT);
        assert_contains(error.message, at < 8 ? "nor a package" : "damaged");
        file->bytes[at] ^= 4;
        file->length = at;
        assert_status(add_and_validate(NULL, &archive->files, &error), SEGUE_BAD_CONTENT);
        assert_contains(error.message, at == 0 ? "empty" : "cut off");
        file->length = length;
    }
    assert_ok(add_and_validate(NULL, &archive->files, &error));
    memory_files_destroy(archive);
}

TEST(a_failure_of_memory_or_of_a_file_leaves_nothing_behind) {
    memory_files *archive = archive_of_one_sound();
    faults plan = {.struck = SEGUE_NO_MEMORY};
    for (size_t good_calls = 0; plan.struck != SEGUE_OK; good_calls++) {
        segue_error error = SEGUE_INIT(segue_error);
        faults_init(&plan, &archive->files, good_calls);
        assert_true(add_and_validate(&plan.allocator, &plan.files, &error) == SEGUE_OK || *error.message);
        assert_true(plan.blocks == 0 && archive->open_count == 0);
    }
    memory_files_destroy(archive);
}

TEST(adding_a_package_reads_those_beneath_only_before_it_is_refused) {
    shelf game;
    begin(&game);
    project *mod = project_create((profile_spec){0});
    const memory_file *profile = project_file(game.s->project, "profile.json");
    assert_ok(add_folder(&game, game.s->project));
    for (int count = 0; count < 20; count++) {
        assert_ok(add_folder(&game, mod));
    }
    assert_int_equal(profile->bytes_read, profile->length);

    project *late = project_create((profile_spec){0});
    project_profile_of(late, "'buses': [{'name': 'drips', 'parent': 'cave'}]");
    assert_status(add_folder(&game, late), SEGUE_BAD_CONTENT);
    project_mix(game.s->project, "{'name': 'cave'}", "");
    assert_ok(add_folder(&game, late));
    end(&game);
    project_destroy(mod);
    project_destroy(late);
}

TEST(labels_are_not_merged_past_their_limit) {
    shelf game;
    begin(&game);
    project *mod = project_create((profile_spec){0});
    sg_text fields = {.heap = &mod->heap};
    sg_text_print(&fields, "'parameters': [{'name': 'p', 'labels': []}");
    for (int label = 0; label < 500; label++) {
        sg_text_print(&fields, ", {'name': 'p', 'labels': ['%d']}", label);
    }
    sg_text_print(&fields, "]");
    project_profile_of(mod, fields.bytes);
    assert_ok(add_folder(&game, game.s->project));
    assert_status(add_folder(&game, mod), SEGUE_BAD_CONTENT);
    assert_contains(game.error.message, "labels: found 257 items");
    sg_text_free(&fields);
    end(&game);
    project_destroy(mod);
}

TEST(an_index_with_no_free_slot_is_not_searched_to_its_end) {
    enum { SLOTS = 2000 };
    shelf game;
    begin(&game);
    bytes payload = bytes_of("\x89SEGUE\r\n");
    bytes_add_number(&payload, 1, 4);
    bytes_add_number(&payload, SLOTS, 4);
    for (int number = 0; number <= 2 * SLOTS; number++) {
        bytes_add_number(&payload, 1, 8);
    }
    bytes file = package_sealed(payload);
    assert_status(segue_add_package_memory(game.packages, file.data, file.length, &game.error), SEGUE_BAD_CONTENT);
    assert_contains(game.error.message, "no free slot");
    end(&game);
    free(file.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_package_plays_from_memory),
        cmocka_unit_test(a_games_archive_holds_a_package_as_a_file_or_as_a_folder),
        cmocka_unit_test(a_later_package_overrides_by_id_also_in_a_running_engine),
        cmocka_unit_test(profiles_add_up_and_one_that_does_not_fit_is_turned_away),
        cmocka_unit_test(no_cut_and_no_changed_byte_goes_unnoticed),
        cmocka_unit_test(a_failure_of_memory_or_of_a_file_leaves_nothing_behind),
        cmocka_unit_test(adding_a_package_reads_those_beneath_only_before_it_is_refused),
        cmocka_unit_test(labels_are_not_merged_past_their_limit),
        cmocka_unit_test(an_index_with_no_free_slot_is_not_searched_to_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
