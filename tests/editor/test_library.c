/* Import, new definitions, removal and packages. */
#include "authoring/lock.h"
#include "authoring/package.h"
#include "editor/workshop.h"
#include "support/bytes.h"
#include "support/signals.h"

#define IMPORT(type, ...) DO(type, .list = (const char *[]){__VA_ARGS__, NULL})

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

TEST(dialogue_and_its_undoing_join_what_is_not_saved) {
    write_level("en/Hello.wav", 100, 0.5F);
    write_level("de/Hello.wav", 100, 0.25F);
    SELECT(ED_PROFILE_ID);
    set_field("buses[2].gain", "0.5");
    set_field("parameters", "[{\"name\": \"rpm\"}]");
    DO(ED_IMPORT_DIALOGUE, .dialogue = {(const char *[]){"en", NULL}, "en"});
    SELECT("sound/hello");
    set_field("variations[0].gain", "0.25");
    DO(ED_IMPORT_DIALOGUE, .dialogue = {(const char *[]){"de", NULL}, "de"});
    assert_int_equal(model->profile->conflict, ED_NO_CONFLICT);
    assert_string_equal(ed_tree_text(model->profile->draft, "parameters[0].name"), "rpm");
    assert_string_equal(ed_tree_text(model->profile->draft, "parameters[1].labels[1]"), "de");
    assert_near(number_in_file("content/profile.json", "buses[2].gain"), 1, 0);
    DO(ED_UNDO);
    assert_int_equal(ed_tree_count(model->profile->draft, "parameters[1].labels"), 1);
    assert_int_equal(ed_tree_count(ed_model_find(model, "sound/hello")->draft, "variations"), 1);
    DO(ED_REDO);
    DO(ED_SAVE);
    assert_string_equal(failures->str, "");
    assert_near(number_in_file("content/profile.json", "buses[2].gain"), 0.5, 0);
    assert_near(number_in_file("content/sound/hello.json", "variations[0].gain"), 0.25, 0);
    SELECT("sound/hello");
    assert_string_equal(draft_text("variations[1].when.language"), "de");
}

TEST(undoing_imports_keeps_the_earlier_edits_that_were_saved_after_them) {
    write_level("en/Hello.wav", 100, 0.5F);
    write_level("de/Hello.wav", 100, 0.25F);
    SELECT(ED_PROFILE_ID);
    set_field("buses[2].gain", "0.5");
    DO(ED_IMPORT_DIALOGUE, .dialogue = {(const char *[]){"en", NULL}, "en"});
    DO(ED_IMPORT_DIALOGUE, .dialogue = {(const char *[]){"de", NULL}, "de"});
    DO(ED_SAVE);
    for (size_t languages = 2; languages-- > 0;) {
        DO(ED_UNDO);
        assert_int_equal(ed_tree_count(model->profile->saved, "parameters[0].labels"), languages);
        assert_near(number_in_file("content/profile.json", "buses[2].gain"), 0.5, 0);
        assert_int_equal(ed_model_count_dirty(model), 0);
    }
    DO(ED_REDO);
    DO(ED_REDO);
    assert_string_equal(ed_tree_text(model->profile->saved, "parameters[0].labels[1]"), "de");
    assert_near(number_in_file("content/profile.json", "buses[2].gain"), 0.5, 0);
    assert_string_equal(failures->str, "");
}

TEST(undoing_an_import_keeps_a_sound_s_saved_edit_and_waits_for_one_in_its_way) {
    write_level("en/Hello.wav", 100, 0.5F);
    write_level("de/Hello.wav", 100, 0.25F);
    DO(ED_IMPORT_DIALOGUE, .dialogue = {(const char *[]){"en", NULL}, "en"});
    SELECT("sound/hello");
    set_field("variations[0].gain", "0.25");
    DO(ED_IMPORT_DIALOGUE, .dialogue = {(const char *[]){"de", NULL}, "de"});
    SELECT("sound/hello");
    set_field("variations[1].gain", "0.5");
    DO(ED_SAVE);
    DO(ED_UNDO);
    DO(ED_UNDO);
    assert_contains(failures->str, "sound/hello has a later change in the same place");
    DO(ED_SAVE);
    DO(ED_UNDO);
    assert_null(ed_model_find(model, "audio/de/hello"));
    assert_int_equal(ed_tree_count(ed_model_find(model, "sound/hello")->saved, "variations"), 1);
    assert_near(number_in_file("content/sound/hello.json", "variations[0].gain"), 0.25, 0);
}

TEST(dialogue_waits_for_a_renamed_bus_to_be_saved) {
    write_level("en/Hello.wav", 100, 0.5F);
    SELECT(ED_PROFILE_ID);
    set_field("buses[4].name", "\"speech\"");
    settle();
    DO(ED_IMPORT_DIALOGUE, .dialogue = {(const char *[]){"en", NULL}, "en"});
    assert_contains(failures->str, "Save, and import them again");
    assert_null(ed_model_find(model, "sound/hello"));
}

static void save_bytes(const char *path, bytes file) {
    assert_true(g_file_set_contents(path, (const char *)file.data, (gssize)file.length, NULL));
    free(file.data);
}

static void write_tempo(const char *path, unsigned beats_a_minute) {
    static const char head[] = "MThd\0\0\0\6\0\0\0\1\0\x60MTrk\0\0\0\x0b\0\xff\x51\3";
    bytes file = {0};
    bytes_add(&file, head, sizeof head - 1);
    for (int shift = 16; shift >= 0; shift -= 8) {
        bytes_add_number(&file, 60000000 / beats_a_minute >> shift, 1);
    }
    bytes_add(&file, "\0\xff\x2f\0", 4);
    save_bytes(path, file);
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

static void assert_files_are_right(void) {
    segue_files files = SEGUE_INIT(segue_files);
    segue_validation validation = SEGUE_INIT(segue_validation);
    segue_folder_files("content", &files);
    validation.files = &files;
    assert_ok(segue_validate(&validation, NULL));
}

TEST(what_relies_on_an_unsaved_bus_stays_out_of_new_files) {
    SELECT(ED_PROFILE_ID);
    set_field("buses[5]", "{\"name\": \"cave\", \"parent\": \"master\"}");
    SELECT("audio/bell");
    DO(ED_NEW, .definition = {.kind = ED_SOUND, .id = "sound/drip", .settings.bus = "cave"});
    assert_string_equal(draft_text("bus"), "cave");
    set_field("sends", "{\"cave\": 0.5}");
    DO(ED_DUPLICATE, .text = "sound/drop");
    DO(ED_UNDO);
    DO(ED_REDO);
    SELECT("sound/drop");
    assert_string_equal(draft_text("bus"), "cave");
    assert_files_are_right();
    DO(ED_SAVE);
    assert_string_equal(failures->str, "");
    assert_near(number_in_file("content/sound/drop.json", "sends.cave"), 0.5, 0);
    assert_files_are_right();
}

static void write_cue_point(const char *path, uint32_t frame) {
    static const float silence[100];
    size_t length = 0;
    char *wav = float_wav(silence, G_N_ELEMENTS(silence), 1, RATE, &length);
    bytes file = {0};
    bytes_add(&file, wav, length);
    free(wav);
    bytes_add_text(&file, "cue ");
    const uint32_t fields[] = {28, 1, 1, 0, 0, 0, 0, frame};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        bytes_add_number(&file, fields[i], 4);
    }
    bytes_set_number(&file, 4, file.length - 8, 4);
    save_bytes(path, file);
}

TEST(an_item_has_the_cue_points_of_the_source_that_it_is_given) {
    write_cue_point("exports/knock.wav", 30);
    write_cue_point("exports/tap.wav", 70);
    IMPORT(ED_IMPORT, "exports/knock.wav", "exports/tap.wav");
    SELECT("sound/door");
    DO(ED_PUT, .put = {"", (const char *[]){"audio/knock", "audio/bell", NULL}});
    assert_near(draft_number("variations[1].markers[0].frame"), 30, 0);
    assert_true(json_is_string(ed_tree_get(model->current->draft, "variations[2]")));
    set_field("variations[1].source", "\"audio/tap\"");
    settle();
    assert_int_equal(ed_tree_count(model->current->draft, "variations[1].markers"), 1);
    assert_near(draft_number("variations[1].markers[0].frame"), 70, 0);
    set_field("variations[1].markers", NULL);
    set_field("variations[0]", NULL);
    settle();
    assert_int_equal(ed_tree_count(model->current->draft, "variations[0].markers"), 0);
    for (int i = 0; i < 4; i++) {
        DO(ED_UNDO);
    }
    assert_int_equal(ed_model_count_dirty(model), 0);
    assert_non_null(ed_model_find(model, "audio/tap"));
}

TEST(an_unsaved_item_s_markers_follow_a_reimport_and_its_undoing) {
    write_cue_point("exports/knock.wav", 30);
    IMPORT(ED_IMPORT, "exports/knock.wav");
    SELECT("sound/door");
    DO(ED_PUT, .put = {"", (const char *[]){"audio/knock", NULL}});
    const ed_document *door = model->current;
    write_cue_point("exports/knock.wav", 70);
    SELECT("audio/knock");
    IMPORT(ED_REIMPORT, "exports/knock.wav");
    assert_near(ed_tree_number(door->draft, "variations[1].markers[0].frame"), 70, 0);
    DO(ED_SAVE);
    DO(ED_UNDO);
    assert_near(ed_tree_number(door->draft, "variations[1].markers[0].frame"), 30, 0);
    assert_near(number_in_file("content/sound/door.json", "variations[1].markers[0].frame"), 30, 0);
    DO(ED_REDO);
    assert_int_equal(ed_model_count_dirty(model), 0);
    SELECT("sound/door");
    set_field("variations[1].gain", "0.5");
    write_cue_point("exports/knock.wav", 90);
    SELECT("audio/knock");
    IMPORT(ED_REIMPORT, "exports/knock.wav");
    assert_int_equal(ed_tree_count(door->draft, "variations[1].markers"), 1);
    assert_near(ed_tree_number(door->draft, "variations[1].markers[0].frame"), 90, 0);
    DO(ED_UNDO);
    assert_int_equal(door->conflict, ED_NO_CONFLICT);
    assert_near(ed_tree_number(door->draft, "variations[1].markers[0].frame"), 70, 0);
    assert_near(ed_tree_number(door->draft, "variations[1].gain"), 0.5, 0);
    assert_string_equal(failures->str, "");
}

TEST(a_draft_with_two_slices_of_a_source_follows_its_reimport) {
    write_cue_point("exports/knock.wav", 30);
    IMPORT(ED_IMPORT, "exports/knock.wav");
    DO(ED_NEW, .definition = {.kind = ED_SOUND, .id = "sound/knock"});
    const ed_document *sound = model->current;
    set_field("variations[1]", "{\"source\": \"audio/knock\", \"begin_frame\": 10}");
    write_cue_point("exports/knock.wav", 70);
    SELECT("audio/knock");
    IMPORT(ED_REIMPORT, "exports/knock.wav");
    assert_int_equal(sound->conflict, ED_NO_CONFLICT);
    assert_near(ed_tree_number(sound->draft, "variations[0].markers[0].frame"), 70, 0);
    DO(ED_UNDO);
    assert_int_equal(sound->conflict, ED_NO_CONFLICT);
    assert_near(ed_tree_number(sound->draft, "variations[0].markers[0].frame"), 30, 0);
    assert_near(ed_tree_number(sound->draft, "variations[1].begin_frame"), 10, 0);
}

TEST(undo_keeps_a_language_that_another_saved_sound_has_taken_up) {
    write_level("de/Hello.wav", 100, 0.25F);
    DO(ED_IMPORT_DIALOGUE, .dialogue = {(const char *[]){"de", NULL}, "de"});
    SELECT("sound/door");
    set_field("variations[0].when", "{\"language\": \"de\"}");
    DO(ED_SAVE);
    DO(ED_UNDO);
    DO(ED_UNDO);
    assert_contains(failures->str, "sound/door.json uses a name that would leave the profile");
    assert_files_are_right();
    DO(ED_SAVE);
    DO(ED_UNDO);
    assert_null(ed_model_find(model, "sound/hello"));
    assert_files_are_right();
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
        WORKSHOP_TEST(dialogue_and_its_undoing_join_what_is_not_saved),
        WORKSHOP_TEST(undoing_imports_keeps_the_earlier_edits_that_were_saved_after_them),
        WORKSHOP_TEST(undoing_an_import_keeps_a_sound_s_saved_edit_and_waits_for_one_in_its_way),
        WORKSHOP_TEST(dialogue_waits_for_a_renamed_bus_to_be_saved),
        WORKSHOP_TEST(each_section_takes_the_midi_file_beside_its_stems),
        WORKSHOP_TEST(loose_stems_take_a_midi_file_only_for_want_of_a_tempo),
        WORKSHOP_TEST(a_tempo_that_does_not_fit_the_stems_is_warned_of),
        WORKSHOP_TEST(what_relies_on_an_unsaved_bus_stays_out_of_new_files),
        WORKSHOP_TEST(an_item_has_the_cue_points_of_the_source_that_it_is_given),
        WORKSHOP_TEST(an_unsaved_item_s_markers_follow_a_reimport_and_its_undoing),
        WORKSHOP_TEST(a_draft_with_two_slices_of_a_source_follows_its_reimport),
        WORKSHOP_TEST(undo_keeps_a_language_that_another_saved_sound_has_taken_up),
    };
    return cmocka_run_group_tests(tests, enter_private_home, leave_private_home);
}
