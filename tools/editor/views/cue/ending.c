/* How the shown section ends and what follows it, as a sentence of choices. */
#include "views/boards.h"
#include "views/cue/words.h"

typedef struct ending {
    ed_model *model;
    GtkWidget *name, *passes, *next, *pick, *asked;
} ending;

static char *describe_passes(size_t passes) {
    static const char *const words[] = {"loops until it is left", "plays once", "plays twice"};
    return passes < G_N_ELEMENTS(words) ? g_strdup(words[passes]) : g_strdup_printf("plays %zu times", passes);
}

static void offer_passes(void *model, GtkWidget *menu) {
    static const size_t counts[] = {0, 1, 2, 3, 4, 8};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        g_autofree char *label = describe_passes(counts[i]);
        ed_menu_action(menu, label, model, (ed_action){.type = ED_SET_PASSES, .index = counts[i]}, NULL);
    }
}

static void offer_next(void *user, GtkWidget *menu) {
    ed_model *model = user;
    const json_t *cue = ed_model_whole(model, model->current);
    const json_t *next = ed_tree_get(ed_shown_section(model), "next");
    g_autofree char *field = g_strdup_printf("sections[%zu].next", model->section);
    ed_menu_value(menu, "the cue ends", model, model->current->id, field, json_array());
    ed_menu_heading(menu, "Or any of");
    for (size_t number = 1; number <= ed_tree_count(cue, "sections"); number++) {
        const char *name = ed_section_name(cue, number);
        ed_set_style(ed_menu_action(menu, name, model, (ed_action){.type = ED_TOGGLE_NEXT}, name), "accent",
                     ed_tree_find(next, "", name) >= 0);
    }
}

static void offer_picks(void *user, GtkWidget *menu) {
    ed_model *model = user;
    g_autofree char *field = g_strdup_printf("sections[%zu].pick", model->section);
    for (ed_term *term = ED_PICKS; (*term)[0]; term++) {
        ed_menu_value(menu, (*term)[1], model, model->current->id, field, json_string((*term)[0]));
    }
}

static bool has_state(const ed_model *model) {
    return ed_section_has_state(ed_model_whole(model, model->current), ed_tree_text(ed_shown_section(model), "name"));
}

static bool is_only_a_fill(const ed_model *model) {
    const json_t *cue = ed_model_whole(model, model->current);
    const char *name = ed_tree_text(ed_shown_section(model), "name");
    return !ed_section_can_be_left(cue, name) && ed_tree_find(ed_tree_get(cue, "transitions"), "via", name) >= 0;
}

static void on_asked(GtkCheckButton *check, ed_model *model) {
    if (gtk_check_button_get_active(check) != has_state(model)) {
        ED_ACT(model, ED_TOGGLE_STATE);
        gtk_check_button_set_active(check, has_state(model));
    }
}

static void refresh(void *state) {
    ending *view = state;
    const json_t *section = ed_shown_section(view->model);
    const json_t *next = ed_tree_get(section, "next");
    size_t passes = (size_t)CLAMP(ed_tree_number(section, "passes"), 0, G_MAXINT);
    g_autofree char *how_often = describe_passes(passes);
    g_autoptr(GString) then = g_string_new(json_array_size(next) ? "then " : "then the cue ends");
    for (size_t i = 0; i < json_array_size(next); i++) {
        g_string_append_printf(then, "%s%s", i ? " or " : "", ed_tree_text(json_array_get(next, i), ""));
    }
    ed_print(view->name, "%s", ed_tree_text(section, "name"));
    ed_choice_show(view->passes, how_often);
    ed_choice_show(view->next, then->str);
    ed_choice_show(view->pick, ed_term_words(ED_PICKS, ed_tree_text(section, "pick")));
    /* One that is only ever a fill plays once, whatever it says. */
    gtk_widget_set_visible(view->passes, passes > 0 || !is_only_a_fill(view->model));
    gtk_widget_set_visible(view->next, passes > 0);
    gtk_widget_set_visible(view->pick, json_array_size(next) > 1);
    gtk_check_button_set_active(GTK_CHECK_BUTTON(view->asked), has_state(view->model));
}

GtkWidget *ed_ending_new(ed_window *window) {
    ed_model *model = window->model;
    ending made = {model,
                   ed_label("", "heading"),
                   ed_choice_new("How often", offer_passes, model),
                   ed_choice_new("What follows", offer_next, model),
                   ed_choice_new("Which of them", offer_picks, model),
                   ed_named(gtk_check_button_new_with_label("The game can ask for it"), "The game can ask for it",
                            "Whether a state leads to it. A fill needs none")};
    GtkWidget *root = ED_ROW(6, "card line", made.name, made.passes, made.next, made.pick, ed_spacer(), made.asked);
    ending *view = ed_state_new(root, sizeof *view);
    *view = made;
    g_signal_connect(view->asked, "toggled", G_CALLBACK(on_asked), model);
    ed_watch_shown(window, root, ED_CHANGED_SELECTION | ED_CHANGED_DRAFT, refresh, view);
    return root;
}
