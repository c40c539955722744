/* The table of commands, as a player of scenarios sees it. */
#include "base/numbers.h"
#include "control/forms.h"
#include "segue/replay.h"
#include "support/studio.h"

#include <math.h>

static studio *open_humming(segue_voice *voice) {
    studio *s = studio_create((profile_spec){0});
    project_level(s->project, "hum", 1000, 0.25F, 0.25F);
    project_sound(s->project, "hum", (sound_spec){.loop_end = 1000});
    s->config.record_bytes = 4096;
    studio_open(s);
    *voice = studio_play(s, "sound/hum", OPTIONS(.flags = 0));
    return s;
}

typedef struct handles {
    uint64_t voice;
    uint64_t duck;
} handles;

static segue_word_value example_of(const segue_word *word, handles *named) {
    static const segue_parameter_value occluded = {.name = "occlusion", .value = 0.5F};
    static const segue_word_value examples[] = {[SEGUE_WORD_LISTENER] = {true, .integer = 1},
                                                [SEGUE_WORD_BUS] = {true, .name = "sfx"},
                                                [SEGUE_WORD_SOUND] = {true, .name = "sound/hum"},
                                                [SEGUE_WORD_NAME] = {true, .name = "occlusion"},
                                                [SEGUE_WORD_PARAMETER] = {true, .name = "occlusion"},
                                                [SEGUE_WORD_SETTING] = {true, .numbers = {0.5F}},
                                                [SEGUE_WORD_NUMBER] = {true, .numbers = {0.5F}},
                                                [SEGUE_WORD_VECTOR] = {true, .numbers = {1, 2, 3}},
                                                [SEGUE_WORD_INTEGER] = {true, .integer = 7},
                                                [SEGUE_WORD_DURATION] = {true, .integer = 8},
                                                [SEGUE_WORD_TIME] = {true, .integer = 9},
                                                [SEGUE_WORD_FRAME] = {true, .integer = 10},
                                                [SEGUE_WORD_PARAMETERS] = {true, .parameters = {&occluded, 1}}};
    if (word->type == SEGUE_WORD_VOICE || word->type == SEGUE_WORD_NEW_VOICE) {
        return (segue_word_value){true, .handle = &named->voice};
    }
    if (word->type == SEGUE_WORD_DUCK || word->type == SEGUE_WORD_NEW_DUCK) {
        return (segue_word_value){true, .handle = &named->duck};
    }
    if (word->type == SEGUE_WORD_CHOICE && !word->key) {
        return (segue_word_value){true, .name = strrchr(word->placeholder, '|') + 1};
    }
    bool would_clash = word->key && (strcmp(word->key, "up") == 0 || strcmp(word->key, "min_distance") == 0);
    return would_clash ? (segue_word_value){0} : examples[word->type];
}

static void make_example(const segue_verb *verb, handles *named, segue_word_value *values) {
    for (size_t i = 0; i < verb->word_count; i++) {
        values[i] = example_of(verb->words[i], named);
    }
}

static segue_status run(studio *s, const char *name, handles *named) {
    segue_verb verb;
    size_t index = 0;
    do {
        assert_that(segue_inspect_verb(index++, &verb), "there is no verb \"%s\"", name);
    } while (strcmp(verb.name, name) != 0);
    segue_word_value values[SEGUE_MAX_WORDS];
    make_example(&verb, named, values);
    return segue_run_verb(s->engine, verb.id, values);
}

TEST(a_verb_is_recorded_with_the_words_that_ran_it) {
    static const char *const cases[][2] = {
        {"play", "0f play sound/hum seed=7 gain=0.5 rate=0.5 pan=0.5 at=1,2,3 velocity=1,2,3 forward=1,2,3 "
                 "max_distance=0.5 fade=8f from=10f start=9f always as=v2"},
        {"set", "0f set v2 gain=0.5 over=8f\n0f set v2 rate=0.5\n0f set v2 at=1,2,3\n0f set v2 velocity=1,2,3\n"
                "0f set v2 forward=1,2,3\n0f set v2 pan=0.5\n"},
        {"pause-voice", "0f pause-voice v2 fade=8f\n"},
        {"resume-voice", "0f resume-voice v2 fade=8f\n"},
        {"seek", "0f seek v2 10f\n"},
        {"release", "0f release v2\n"},
        {"stop", "0f stop v2 fade=8f\n"},
        {"stop-all", "0f stop v1 fade=8f\n"},
        {"pause-bus", "0f pause-bus sfx\n"},
        {"resume-bus", "0f resume-bus sfx\n"},
        {"volume", "0f volume sfx 0.5\n"},
        {"duck", "0f duck d0 sfx 0.5 fade=8f\n"},
        {"duck", "0f unduck d0 fade=8f\n0f duck d1 sfx 0.5 fade=8f\n"},
        {"unduck", "0f unduck d1 fade=8f\n"},
        {"listener", "0f listener at=1,2,3 forward=1,2,3 up=0,1,0 index=1\n0f listener velocity=1,2,3 index=1\n"},
        {"remove-listener", "0f remove-listener index=1\n"},
        {"speakers", "0f speakers headphones\n"},
        {"suspend", "0f suspend\n"},
        {"wake", "0f wake\n"}};
    handles named = {0};
    studio *s = open_humming(&(segue_voice){0});
    for (size_t i = 0; i < SG_COUNT(cases); i++) {
        assert_ok(run(s, cases[i][0], &named));
    }
    studio_run(s, TICK);
    sg_text recording = {.heap = &s->project->heap};
    assert_ok(segue_save_recording(s->engine, keep_text, &recording));
    for (size_t i = 0; i < SG_COUNT(cases); i++) {
        assert_contains(recording.bytes, cases[i][1]);
    }
    sg_text_free(&recording);
    studio_destroy(s);
}

TEST(rows_that_share_a_word_are_neighbours) {
    segue_verb verb;
    segue_verb earlier;
    for (size_t i = 0; segue_inspect_verb(i, &verb); i++) {
        for (size_t j = 0; j < i && segue_inspect_verb(j, &earlier); j++) {
            assert_string_not_equal(verb.name, earlier.name);
        }
    }
}

/* Each number in turn is the only one with a key that its line gives. */
static void refuse_wrong_numbers(studio *s, const segue_verb *verb, handles *named) {
    static const float wrong[] = {NAN, INFINITY, -INFINITY};
    for (size_t word = 0; word < verb->word_count; word++) {
        segue_word_value values[SEGUE_MAX_WORDS];
        make_example(verb, named, values);
        for (size_t i = 0; i < verb->word_count; i++) {
            values[i] = verb->words[i]->key ? (segue_word_value){0} : values[i];
        }
        for (size_t i = 0; i < SG_COUNT(wrong) && sg_floats_in(verb->words[word]->type) > 0; i++) {
            values[word] = (segue_word_value){true, .numbers = {wrong[i]}};
            assert_status(segue_run_verb(s->engine, verb->id, values), SEGUE_BAD_ARGUMENT);
        }
    }
}

TEST(wrong_numbers_are_refused_and_change_nothing) {
    segue_voice voice;
    studio *s = open_humming(&voice);
    segue_verb verb;
    for (size_t i = 0; segue_inspect_verb(i, &verb); i++) {
        refuse_wrong_numbers(s, &verb, &(handles){.voice = voice.id});
    }
    assert_status(segue_set_voice_gain(s->engine, voice, 16.5F), SEGUE_BAD_ARGUMENT);
    assert_contains(segue_last_error(s->engine), "gain must be from 0 to 16");
    studio_run(s, TICK);
    assert_levels(s, 0, TICK, 0.25F, 0.25F);
    studio_destroy(s);
}

TEST(a_deck_line_is_held_to_its_row) {
    static const struct {
        const char *words[5], *cause;
    } cases[] = {{{"9999", "unqueue"}, "there is no deck \"9999\""},
                 {{"0", "rewind"}, "there is none called \"rewind\""},
                 {{"0", "start"}, "a name must follow \"start\""},
                 {{"0", "stop", "fdae=1"}, "does not take \"fdae=1\""},
                 {{"0", "stop", "fade=2147483648"}, "within its range: \"fade=2147483648\""},
                 {{"0", "stop", "fade=-1"}, "within its range: \"fade=-1\""},
                 {{"0", "stop", "on=whim"}, "no kind of boundary: \"whim\""},
                 {{"0", "layers", "intensity=1.5"}, "within its range: \"intensity=1.5\""},
                 {{"0", "mute", "calm", "mask=65536"}, "within its range: \"mask=65536\""}};
    studio *s = open_humming(&(segue_voice){0});
    for (size_t i = 0; i < SG_COUNT(cases); i++) {
        size_t count = 0;
        while (cases[i].words[count]) {
            count++;
        }
        assert_status(segue_replay_deck(s->engine, cases[i].words, count), SEGUE_BAD_ARGUMENT);
        assert_contains(segue_last_error(s->engine), cases[i].cause);
    }
    assert_ok(segue_replay_deck(s->engine, (const char *[]){"0", "stop", "on=bar", "fade=2147483647"}, 4));
    studio_destroy(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_verb_is_recorded_with_the_words_that_ran_it),
                                       cmocka_unit_test(rows_that_share_a_word_are_neighbours),
                                       cmocka_unit_test(a_deck_line_is_held_to_its_row),
                                       cmocka_unit_test(wrong_numbers_are_refused_and_change_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
