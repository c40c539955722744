/* From a DAW's folder of stems to a cue with a pickup, tails, a fill and an ending, in the real window. Each part of a
 * stem holds a level of its own, so the tape tells to the frame what was heard. */
#include "editor/desktop.h"
#include "editor/tape.h"
#include "support/signals.h"
#include "views/cue/landing.h"
#include "views/picture.h"

#include <glib/gstdio.h>

/* At 240 beats a minute. Levels are in 256ths. */
enum { BEAT = RATE / 4, MEASURE = 4 * BEAT, TAIL = 15000 };
enum {
    EXPLORE = 16,
    EXPLORE_TAIL = 1,
    OTHER_TAKE = 24,
    HIT = 5,
    CRASH = 7,
    FILL = 48,
    PICKUP = 4,
    FIGHT = 64,
    FIGHT_TAIL = 8,
    ENDING = 96,
    ENDING_TAIL = 3
};

typedef struct stretch {
    int level;     /* on the tape, -1 for one between two 256ths */
    size_t frames; /* 0 ends a list */
} stretch;

static void write_stem(const char *path, const stretch *parts) {
    float *samples = must_allocate(2 * sizeof *samples * 8 * MEASURE);
    size_t frames = 0;
    for (; parts->frames; parts++) {
        for (size_t end = frames + parts->frames; frames < end; frames++) {
            samples[2 * frames] = samples[2 * frames + 1] = (float)parts->level / 256;
        }
    }
    write_wav(path, samples, frames);
}

static GArray *stretches_on_tape(void) {
    g_autoptr(GArray) samples = tape_channel(0, 0);
    GArray *heard = g_array_new(FALSE, FALSE, sizeof(stretch));
    for (guint begin = 0, end = 0; begin < samples->len; begin = end) {
        float level = g_array_index(samples, float, begin);
        while (end < samples->len && g_array_index(samples, float, end) == level) {
            end++;
        }
        int whole = (int)(level * 256);
        g_array_append_vals(heard, &(stretch){(float)whole == level * 256 ? whole : -1, end - begin}, 1);
    }
    return heard;
}

/* Whether these stretches come one after another from `first` on. The first and the last may be longer. */
static bool begin_at(const GArray *heard, guint first, const stretch *parts) {
    for (guint i = 0; parts[i].frames; i++) {
        const stretch *found = first + i < heard->len ? &g_array_index(heard, stretch, first + i) : &(stretch){0};
        bool is_outer = i == 0 || !parts[i + 1].frames;
        if (found->level != parts[i].level || found->frames < parts[i].frames ||
            (found->frames > parts[i].frames && !is_outer)) {
            return false;
        }
    }
    return true;
}

static void wait_to_hear(const stretch *parts, int line) {
    for (gint64 deadline = patience();;) {
        g_autoptr(GArray) heard = stretches_on_tape();
        g_autoptr(GString) awaited = g_string_new(NULL);
        g_string_printf(awaited, "the stretches of line %d were heard. The tape has", line);
        for (guint i = 0; i < heard->len; i++) {
            const stretch *each = &g_array_index(heard, stretch, i);
            if (begin_at(heard, i, parts)) {
                return;
            }
            if (each->frames > 1 && awaited->len < 500) {
                g_string_append_printf(awaited, " %d for %zu,", each->level, each->frames);
            }
        }
        take_a_turn(deadline, awaited->str);
    }
}

#define WAIT_TO_HEAR(...) wait_to_hear((stretch[]){__VA_ARGS__, {0}}, __LINE__)

static int x_of(double share) {
    return ED_SIDE_MARGIN + (int)(share * (gtk_widget_get_width(find("Waveform")) - 2 * ED_SIDE_MARGIN));
}

TEST(stems_become_a_cue_with_tails_and_a_pickup) {
    write_stem("exports/score/calm/Drums.wav", (stretch[]){{EXPLORE, 3 * MEASURE}, {EXPLORE_TAIL, TAIL}, {0}});
    write_stem("exports/score/calm/Pads.wav", (stretch[]){{EXPLORE, 3 * MEASURE}, {EXPLORE_TAIL, TAIL}, {0}});
    write_stem("exports/score/fight/Band.wav",
               (stretch[]){{PICKUP, BEAT}, {FIGHT, 2 * MEASURE}, {FIGHT_TAIL, TAIL}, {0}});
    write_stem("exports/score/fill/Toms.wav", (stretch[]){{FILL, MEASURE}, {0}});
    write_stem("exports/score/victory/Band.wav", (stretch[]){{ENDING, MEASURE}, {ENDING_TAIL, TAIL}, {0}});
    g_mkdir("content", 0700);
    open_window(tape_output());
    choose("ctrl+shift+n", "content");
    WAIT_UNTIL(model->folder && ed_model_is_idle(model));
    choose("ctrl+shift+i", "exports/score");
    WAIT_UNTIL(ed_model_count_selected(model, ED_SOURCE) == 5 && ed_model_is_idle(model));
    click("New Cue");
    fill_in("ID", "music/score");
    submit_text("Tempo in BPM", "240");
    WAIT_UNTIL(current_is("music/score"));
    click("Map");
    click("Section fight");
    drag("Waveform", x_of(0) + 3, x_of((double)BEAT / (BEAT + 2 * MEASURE + TAIL)) + 3, 10);
    assert_near(draft_number("sections[1].pickup_beats"), 1, 0);
    press("space");
    WAIT_TO_HEAR({PICKUP, BEAT}, {FIGHT, 2 * MEASURE}, {FIGHT + FIGHT_TAIL, TAIL}, {FIGHT, 1});
    press("space");
}

TEST(a_fill_is_auditioned_from_just_before_its_boundary) {
    click("Section fill");
    click("The game can ask for it");
    click("Transitions");
    submit_text("Old fades out value", "0");
    click("From calm to fight");
    click("Bridge");
    click_item("fill");
    tape_erase();
    click("Audition calm to fight");
    WAIT_TO_HEAR({FILL, 2 * BEAT}, {FILL + PICKUP, BEAT}, {FIGHT, 1});
    screenshot("transitions");
    press("space");
    assert_near(draft_number("transitions[1].fade_out_ms"), 0, 0);
}

TEST(the_ending_follows_under_the_tail_and_ends_the_cue) {
    click("From any to victory");
    click("Lands");
    click("at the loop’s end");
    click("Map");
    click("Section victory");
    click("How often");
    click("plays once");
    click("Section calm");
    tape_erase();
    press("space");
    WAIT_TO_HEAR({2 * EXPLORE, 1});
    click("State victory");
    WAIT_TO_HEAR({2 * EXPLORE, 1}, {ENDING + 2 * EXPLORE_TAIL, TAIL}, {ENDING, MEASURE - TAIL},
                 {ENDING_TAIL, TAIL / 2});
    WAIT_UNTIL(!model->audition.running);
}

static void bring_in(const char *path, const char *id) {
    choose("ctrl+i", path);
    WAIT_UNTIL(current_is(id));
}

static void make_a_hit(const char *name, int level) {
    g_autofree char *path = g_strdup_printf("exports/%s.wav", name);
    g_autofree char *source = g_strconcat("audio/", name, NULL);
    g_autofree char *id = g_strconcat("sound/", name, NULL);
    write_stem(path, (stretch[]){{level, BEAT}, {2 * level, BEAT}, {0}});
    bring_in(path, source);
    click("New Sound");
    submit_text("ID", id);
    WAIT_UNTIL(current_is(id));
}

TEST(a_layer_gets_a_second_take_and_shows_the_one_that_plays) {
    write_stem("exports/Horns.wav", (stretch[]){{OTHER_TAKE, 2 * MEASURE + BEAT}, {0}});
    bring_in("exports/Horns.wav", "audio/horns");
    click("music/score");
    click("State fight");
    click("Layer band");
    click("Add Takes…");
    click("audio/horns");
    press("alt+a");
    WAIT_UNTIL(strcmp(draft_text("sections[1].layers[0].source[1]"), "audio/horns") == 0);
    tape_erase();
    press("space");
    WAIT_TO_HEAR({OTHER_TAKE, BEAT});
    WAIT_UNTIL(ed_timeline_of(model).rows[0].take == 1);
    WAIT_TO_HEAR({FIGHT, BEAT});
    WAIT_UNTIL(ed_timeline_of(model).rows[0].take == 0);
    press("space");
    click("Layer band");
    click_item("audio/horns");
    click("Layer band");
    screenshot("takes");
    click("Remove This Take");
    assert_string_equal(draft_text("sections[1].layers[0].source"), "audio/score/fight/band");
}

TEST(a_stinger_gets_a_pickup_on_its_waveform_and_another_in_one_section) {
    make_a_hit("hit", HIT);
    make_a_hit("crash", CRASH);
    click("music/score");
    click("Stingers");
    click("Add Stinger");
    click("Add sound/crash");
    drag_onto("sound/hit", "List of Stingers");
    WAIT_UNTIL(strcmp(text_of("Stinger name"), "hit") == 0 && ed_stinger_row(model).source);
    drag("Stinger waveform", ED_LANDING_MARGIN, gtk_widget_get_width(find("Stinger waveform")) / 2, 30);
    assert_near(draft_number("stingers[1].pickup_beats"), 1, 0);
    click("Stinger lands");
    click("at the loop’s end");
    click("By Section");
    click("Another in fight");
    screenshot("stingers");
    tape_erase();
    press("space");
    WAIT_TO_HEAR({2 * EXPLORE, 1});
    click("Stinger hit");
    WAIT_TO_HEAR({2 * EXPLORE + HIT, BEAT}, {2 * EXPLORE + 2 * EXPLORE_TAIL + 2 * HIT, BEAT});
    press("space");
    assert_string_equal(draft_text("stingers[1].by_section[0].stinger"), "crash");
    click("Map");
}

TEST(the_shown_section_stays_while_a_menu_is_open_on_it) {
    click("Section calm");
    const size_t calm = model->section;
    tape_erase();
    press("space");
    WAIT_TO_HEAR({2 * EXPLORE, 1});
    right_click("Waveform");
    WAIT_UNTIL(find("Add a Marker Here"));
    ED_ACT(model, ED_SET_STATE, .text = "fight");
    WAIT_UNTIL(g_strcmp0(model->audition.status->music.section, "fight") == 0);
    assert_int_equal(model->section, calm);
    press("Escape");
    WAIT_UNTIL(strcmp(ed_tree_text(ed_shown_section(model), "name"), "fight") == 0);
    DO(ED_STOP);
}

TEST(markers_and_tempos_are_put_on_the_ruler) {
    click("Section fight");
    right_click("Waveform");
    click("Add a Marker Here");
    assert_near(draft_number("sections[1].markers[0].bar"), 2, 0);
    drag("Waveform", x_of(5.0 * BEAT / (BEAT + 2 * MEASURE + TAIL)), x_of(0.3), ED_RULER_HEIGHT + 20);
    assert_near(draft_number("sections[1].markers[0].beat"), 3, 0);
    click("Section");
    fill_in("Section name", "Big Fight");
    press("Return");
    WAIT_UNTIL(strcmp(text_of("Section name"), "big-fight") == 0);
    assert_false(model->audition.running);
    right_click("Waveform");
    submit_text("Tempo from here", "200 3/4");
    WAIT_UNTIL(draft_number("sections[1].changes[0].meter.numerator") == 3);
    assert_near(draft_number("sections[1].changes[0].tempo.numerator"), 200, 0);
    screenshot("cue");
    press("ctrl+s");
    WAIT_UNTIL(ed_model_count_dirty(model) == 0 && ed_model_is_idle(model));
    assert_null(ed_problems_error(model->problems));
    assert_near(number_in_file("content/music/score.json", "sections[3].passes"), 1, 0);
    close_window();
}

/* Each test goes on from where the one before left the window. */
int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stems_become_a_cue_with_tails_and_a_pickup),
        cmocka_unit_test(a_fill_is_auditioned_from_just_before_its_boundary),
        cmocka_unit_test(the_ending_follows_under_the_tail_and_ends_the_cue),
        cmocka_unit_test(a_layer_gets_a_second_take_and_shows_the_one_that_plays),
        cmocka_unit_test(a_stinger_gets_a_pickup_on_its_waveform_and_another_in_one_section),
        cmocka_unit_test(the_shown_section_stays_while_a_menu_is_open_on_it),
        cmocka_unit_test(markers_and_tempos_are_put_on_the_ruler),
    };
    return cmocka_run_group_tests(tests, enter_desktop, leave_desktop);
}
