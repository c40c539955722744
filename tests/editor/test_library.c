/* Import, new definitions, removal and packages. */
#include "authoring/lock.h"
#include "authoring/package.h"
#include "editor/workshop.h"
#include "support/bytes.h"

static void assert_suggests(ed_kind kind, const char *expected) {
    g_autofree char *id = ed_model_suggest_id(model, kind);
    assert_string_equal(id, expected);
}

TEST(imported_files_are_selected_and_make_one_sound_or_many) {
    write_level("exports/Step 1.wav", 100, 0.5F);
    write_level("exports/Step 2.wav", 100, 0.5F);
    IMPORT(ED_IMPORT, "exports/Step 1.wav", "exports/Step 2.wav");
    assert_int_equal(ed_model_count_selected(model, ED_SOURCE), 2);
    assert_suggests(ED_SOUND, "sound/step");
    DO(ED_NEW, .definition = {.kind = ED_SOUND, .id = "sound/step"});
    assert_string_equal(draft_text("variations[1].source"), "audio/step-2");
    SELECT("audio/step-1", "audio/step-2");
    assert_suggests(ED_SOUND, "sound/step-2");
    DO(ED_NEW, .definition = {.kind = ED_MUSIC});
    SELECT("music/step-2");
    assert_string_equal(draft_text("source"), "audio/step-2");
}

TEST(dialogue_is_imported_language_by_language) {
    write_level("en/Hello.wav", 100, 0.5F);
    write_level("de/Hello.wav", 100, 0.25F);
    DO(ED_IMPORT_DIALOGUE, .dialogue = {(const char *[]){"en", NULL}, "en"});
    SELECT("sound/hello");
    assert_string_equal(draft_text("bus"), "voice");
    DO(ED_IMPORT_DIALOGUE, .dialogue = {(const char *[]){"de", NULL}, "de"});
    assert_string_equal(model->current->id, "audio/de/hello");
    SELECT("sound/hello");
    assert_string_equal(draft_text("variations[1].when.language"), "de");
    assert_int_equal(ed_tree_count(model->profile->draft, "parameters[0].labels"), 2);
    assert_false(ed_document_is_invalid(model->current));
}

TEST(stems_of_two_lengths_make_two_sections) {
    write_level("exports/cave-calm-pads.wav", 2 * BAR, 0.25F);
    write_level("exports/cave-calm-bass.wav", 2 * BAR, 0.25F);
    write_level("exports/cave-boss.wav", 3 * BAR, 0.25F);
    IMPORT(ED_IMPORT, "exports/cave-calm-pads.wav", "exports/cave-calm-bass.wav", "exports/cave-boss.wav");
    SELECT("audio/cave-calm-pads", "audio/cave-calm-bass", "audio/cave-boss");
    assert_suggests(ED_MUSIC, "music/cave");
    DO(ED_NEW,
       .definition = {.kind = ED_MUSIC, .cue = true, .id = "music/cave", .grid = {.tempo = {480, 1}, .meter = {4, 4}}});
    assert_string_equal(draft_text("sections[0].name"), "cave-calm");
    assert_int_equal(ed_tree_count(model->current->draft, "sections[0].layers"), 2);
    assert_near(draft_number("sections[1].loop.bars"), 3, 0);
    assert_false(ed_document_is_invalid(model->current));
}

TEST(stems_of_one_length_make_one_section) {
    SELECT("audio/ruins/calm/drums", "audio/ruins/calm/pads");
    DO(ED_NEW,
       .definition = {.kind = ED_MUSIC, .cue = true, .id = "music/calm", .grid = {.tempo = {480, 1}, .meter = {4, 4}}});
    assert_int_equal(ed_tree_count(model->current->draft, "sections"), 1);
}

TEST(a_stem_that_is_a_little_longer_is_a_tail_and_no_section) {
    write_level("exports/gong.wav", 6000 + 24000 + 3, 0.1F);
    write_level("exports/drum.wav", 6000 + 24000, 0.1F);
    IMPORT(ED_IMPORT, "exports/gong.wav", "exports/drum.wav");
    SELECT("audio/gong", "audio/drum");
    ed_new_definition cue = {.kind = ED_MUSIC,
                             .cue = true,
                             .id = "music/gongs",
                             .midi_path = "exports/gong.wav",
                             .grid = {.tempo = {480, 1}, .meter = {4, 4}, .pickup_beats = 1}};
    DO(ED_NEW, .definition = cue);
    assert_contains(failures->str, "exports/gong.wav: it is no standard MIDI file");
    cue.midi_path = NULL;
    DO(ED_NEW, .definition = cue);
    assert_int_equal(ed_tree_count(model->current->draft, "sections"), 1);
    assert_near(draft_number("sections[0].pickup_beats"), 1, 0);
    assert_true(json_is_true(ed_tree_get(model->current->draft, "sections[0].tail")));
    assert_false(ed_document_is_invalid(model->current));
}

TEST(a_bad_file_is_named_and_nothing_is_imported) {
    write_text("exports/notes.wav", "not audio");
    IMPORT(ED_IMPORT, "exports/notes.wav");
    assert_contains(failures->str, "notes.wav");
    assert_null(ed_model_find(model, "audio/notes"));
}

TEST(the_good_files_are_offered_and_each_skipped_one_is_named) {
    write_level("cave/drip.wav", 100, 0.5F);
    write_text("cave/broken.wav", "not audio");
    write_text("cave/notes.txt", "words");
    IMPORT(ED_IMPORT, "cave");
    assert_int_equal(model->question, ED_ASK_SKIP);
    assert_contains(model->question_detail, "broken.wav");
    DO(ED_ANSWER, .answer = ED_ACCEPT);
    assert_contains(failures->str, "Imported 1 file, and skipped 2");
    assert_contains(failures->str, "broken.wav");
    assert_contains(failures->str, "notes.txt");
    assert_non_null(ed_model_find(model, "audio/cave/drip"));
}

TEST(a_folder_of_stems_has_the_ids_that_the_command_gives_a_cue) {
    write_level("new/Ruins/Calm/Pads.wav", 2 * BAR, 0.25F);
    IMPORT(ED_IMPORT, "new/Ruins");
    assert_int_equal(model->question, ED_ASK_REPLACE);
    assert_contains(model->question_detail, "audio/ruins/calm/pads");
    DO(ED_ANSWER, .answer = ED_KEEP_BOTH);
    assert_string_equal(model->current->id, "audio/ruins-2/calm/pads");
}

TEST(new_sounds_share_their_settings) {
    SELECT("audio/ruins/calm/drums", "audio/ruins/calm/pads");
    DO(ED_NEW, .definition = {.kind = ED_SOUND, .settings = {.bus = "ui", .has_gain = true, .gain = 0.5}});
    SELECT("sound/ruins/calm/pads");
    assert_string_equal(draft_text("bus"), "ui");
    assert_near(number_in_file("content/sound/ruins/calm/drums.json", "gain"), 0.5, 0);
}

TEST(a_cancelled_import_changes_nothing) {
    write_level("exports/late.wav", 100, 0.5F);
    g_autoptr(authoring_lock) other_writer = authoring_lock_folder("content", NULL, NULL);
    assert_non_null(other_writer);
    ED_ACT(model, ED_IMPORT, .list = (const char *[]){"exports/late.wav", NULL});
    DO(ED_CANCEL);
    assert_contains(news->str, "Cancelled");
    assert_null(ed_model_find(model, "audio/late"));
}

TEST(replacing_asks_and_asks_again_where_a_definition_would_break) {
    set_field("loop.enabled", "true");
    set_field("loop.end_frame", "1000");
    DO(ED_SAVE);
    write_level("exports/door.wav", 100, 0.5F);
    IMPORT(ED_IMPORT, "exports/door.wav");
    assert_int_equal(model->question, ED_ASK_REPLACE);
    DO(ED_ANSWER, .answer = ED_ACCEPT);
    assert_int_equal(model->question, ED_ASK_FORCE);
    assert_contains(model->question_detail, "sound/door");
    assert_int_equal(ed_model_find(model, "audio/door")->audio.frames, RATE);
    DO(ED_ANSWER, .answer = ED_ACCEPT);
    assert_int_equal(ed_model_find(model, "audio/door")->audio.frames, 100);
    assert_true(ed_document_is_invalid(ed_model_find(model, "sound/door")));
}

TEST(stems_are_reimported_together_by_their_names) {
    write_level("longer/Drums.wav", 3 * BAR, 0.25F);
    write_level("longer/Pads.wav", 3 * BAR, 0.25F);
    SELECT("audio/ruins/calm/drums", "audio/ruins/calm/pads");
    IMPORT(ED_REIMPORT, "longer/Pads.wav", "longer/Drums.wav");
    assert_string_equal(failures->str, "");
    assert_int_equal(ed_model_find(model, "audio/ruins/calm/pads")->audio.frames, 3 * BAR);
}

TEST(a_duplicate_is_of_the_draft) {
    set_field("gain", "0.5");
    DO(ED_DUPLICATE, .text = "sound/soft-door");
    assert_string_equal(model->current->id, "sound/soft-door");
    assert_near(number_in_file("content/sound/soft-door.json", "gain"), 0.5, 0);
}

TEST(what_is_in_use_is_not_removed) {
    set_field("gain", "0.5");
    SELECT("audio/door");
    DO(ED_REMOVE);
    assert_contains(failures->str, "sound/door");
    SELECT("sound/door", "audio/door");
    DO(ED_REMOVE);
    assert_null(ed_model_find(model, "sound/door"));
    assert_null(model->current);
}

TEST(a_package_holds_the_saved_work) {
    set_field("gain", "0.5");
    DO(ED_PACKAGE, .package.out = "package");
    DO(ED_ANSWER, .answer = ED_ACCEPT);
    assert_contains(news->str, "Packaged");
    authoring_package_size size;
    assert_true(authoring_verify("package", NULL, &size, NULL));
    assert_near(number_in_file("package/sound/door.json", "gain"), 0.5, 0);
    DO(ED_PACKAGE, .package = {"game.segue", {AUTHORING_VORBIS, 5}});
    assert_true(authoring_verify("game.segue", NULL, &size, NULL));
    g_autoptr(GBytes) catalog = authoring_read_text("game.segue", "catalog", "catalog.json", NULL);
    assert_contains((const char *)g_bytes_get_data(catalog, NULL), ".ogg");
    DO(ED_PACKAGE, .package.out = "exports");
    assert_contains(failures->str, "exports");
}

TEST(search_needs_every_word) {
    g_autoptr(GPtrArray) found = ed_model_search(model, 1U << ED_SOURCE, "PAD ruins ");
    assert_int_equal(found->len, 1);
    assert_string_equal(((ed_document *)found->pdata[0])->id, "audio/ruins/calm/pads");
}

static void write_tempo(const char *path, unsigned beats_a_minute) {
    static const char head[] = "MThd\0\0\0\6\0\0\0\1\0\x60MTrk\0\0\0\x0b\0\xff\x51\3";
    bytes file = {0};
    bytes_add(&file, head, sizeof head - 1);
    for (int shift = 16; shift >= 0; shift -= 8) {
        bytes_add_number(&file, 60000000 / beats_a_minute >> shift, 1);
    }
    bytes_add(&file, "\0\xff\x2f\0", 4);
    write_bytes(path, (const char *)file.data, file.length);
    free(file.data);
}

static void new_cue(const char *id, uint32_t tempo) {
    DO(ED_NEW, .definition = {.kind = ED_MUSIC, .cue = true, .id = id, .grid.tempo = {tempo, 1}});
}

TEST(each_section_takes_the_midi_file_beside_its_stems) {
    write_level("cave/calm/pads.wav", 2 * BAR, 0.25F);
    write_level("cave/fight/band.wav", 2 * BAR, 0.25F);
    write_level("cave/rest/wind.wav", 4 * BAR, 0.25F);
    write_tempo("cave/calm/calm.mid", 240);
    write_tempo("cave/fight/fight.mid", 480);
    IMPORT(ED_IMPORT, "cave");
    assert_contains(failures->str, "New Cue reads it");
    g_string_truncate(failures, 0);
    SELECT("audio/cave/");
    new_cue("music/cave", 0);
    assert_string_equal(failures->str, "");
    assert_near(draft_number("tempo.numerator"), 240, 0);
    assert_near(draft_number("sections[1].tempo.numerator"), 480, 0);
    assert_near(draft_number("sections[2].tempo.numerator"), 120, 0);
    SELECT("audio/cave/calm/");
    new_cue("music/calm", 100);
    assert_contains(failures->str, "calm.mid: its tempo was taken, and not the 100");
    write_tempo("cave/calm/other.mid", 120);
    SELECT("audio/cave/calm/");
    new_cue("music/torn", 0);
    assert_contains(failures->str, "other.mid differ in their tempos");
    assert_null(ed_model_find(model, "music/torn"));
}

TEST(loose_stems_take_a_midi_file_only_for_want_of_a_tempo) {
    write_tempo("exports/any.mid", 240);
    write_level("exports/gong.wav", 2 * BAR, 0.25F);
    IMPORT(ED_IMPORT, "exports/gong.wav");
    new_cue("music/typed", 480);
    assert_near(draft_number("tempo.numerator"), 480, 0);
    SELECT("audio/gong");
    new_cue("music/found", 0);
    assert_near(draft_number("tempo.numerator"), 240, 0);
    DO(ED_BRING, .bring = {.paths = (const char *[]){"exports/gong.wav", NULL}, .folder = "audio/boss/"});
    SELECT("audio/boss/gong");
    new_cue("music/boss", 480);
    assert_near(draft_number("tempo.numerator"), 480, 0);
}

TEST(a_tempo_that_does_not_fit_the_stems_is_warned_of) {
    SELECT("audio/ruins/calm/");
    new_cue("music/calm", 470);
    assert_contains(failures->str, "it is 1.958 bars long");
    assert_contains(failures->str, "do not die away");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(imported_files_are_selected_and_make_one_sound_or_many),
        WORKSHOP_TEST(dialogue_is_imported_language_by_language),
        WORKSHOP_TEST(stems_of_two_lengths_make_two_sections),
        WORKSHOP_TEST(stems_of_one_length_make_one_section),
        WORKSHOP_TEST(a_stem_that_is_a_little_longer_is_a_tail_and_no_section),
        WORKSHOP_TEST(a_bad_file_is_named_and_nothing_is_imported),
        WORKSHOP_TEST(the_good_files_are_offered_and_each_skipped_one_is_named),
        WORKSHOP_TEST(a_folder_of_stems_has_the_ids_that_the_command_gives_a_cue),
        WORKSHOP_TEST(new_sounds_share_their_settings),
        WORKSHOP_TEST(a_cancelled_import_changes_nothing),
        WORKSHOP_TEST(replacing_asks_and_asks_again_where_a_definition_would_break),
        WORKSHOP_TEST(stems_are_reimported_together_by_their_names),
        WORKSHOP_TEST(a_duplicate_is_of_the_draft),
        WORKSHOP_TEST(what_is_in_use_is_not_removed),
        WORKSHOP_TEST(a_package_holds_the_saved_work),
        WORKSHOP_TEST(search_needs_every_word),
        WORKSHOP_TEST(each_section_takes_the_midi_file_beside_its_stems),
        WORKSHOP_TEST(loose_stems_take_a_midi_file_only_for_want_of_a_tempo),
        WORKSHOP_TEST(a_tempo_that_does_not_fit_the_stems_is_warned_of),
    };
    return cmocka_run_group_tests(tests, enter_private_home, leave_private_home);
}
