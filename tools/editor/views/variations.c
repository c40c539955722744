/* How a sound chooses among its variations: the pick, and for each lane its condition on one parameter and its weight.
 */
#include "model/desk.h"
#include "model/timeline.h"
#include "model/units.h"
#include "views/boards.h"
#include "views/condition.h"
#include "views/cue/words.h"
#include "views/paint.h"

static ed_term PICKS[] = {{"random", "one at random"}, {"shuffle", "one, shuffled"},   {"sequence", "one, in turn"},
                          {"all", "all together"},     {"chain", "one after another"}, {0}};

typedef struct row {
    ed_model *model;
    size_t item;
    GtkWidget *condition, *weight; /* each may be null */
} row;

typedef struct variations {
    ed_window *window;
    ed_model *model;
    GtkWidget *pick, *parameter, *add, *rows;
    char shown[65]; /* the parameter whose conditions are shown; empty for none */
    row lanes[ED_MOST_LAYERS];
} variations;

static void refresh(void *state);

static json_t *sound_of(const ed_model *model) {
    return ed_model_whole(model, model->current);
}

/* A key for each parameter that a variation has a condition on. */
static json_t *find_conditions(const ed_model *model) {
    const json_t *items = ed_tree_get(sound_of(model), "variations");
    json_t *names = json_object();
    for (size_t i = 0; i < json_array_size(items); i++) {
        json_object_update(names, ed_tree_get(json_array_get(items, i), "when"));
    }
    return names;
}

static void offer_picks(void *model, GtkWidget *menu) {
    for (ed_term *term = PICKS; (*term)[0]; term++) {
        ed_menu_value(menu, (*term)[1], model, "", "pick", json_string((*term)[0]));
    }
}

static void show_parameter(void *user, const char *parameter) {
    variations *view = user;
    g_strlcpy(view->shown, parameter, sizeof view->shown);
    refresh(view);
}

static void on_parameter(GtkWidget *item, variations *view) {
    show_parameter(view, gtk_widget_get_name(item) + strlen("By "));
}

static void offer_parameters(void *user, GtkWidget *menu) {
    static const char *const built_in[] = {"distance", "angle", "speed", "occlusion"};
    variations *view = user;
    g_autoptr(json_t) used = find_conditions(view->model);
    size_t declared = json_array_size(ed_parameters(view->model));
    for (size_t i = 0; i < declared + G_N_ELEMENTS(built_in); i++) {
        const char *name =
            i < declared ? ed_tree_text(json_array_get(ed_parameters(view->model), i), "name") : built_in[i - declared];
        g_autofree char *label = g_strconcat("By ", name, NULL);
        GtkWidget *item = ed_menu_item(menu, label);
        ed_set_style(item, "accent", json_object_get(used, name));
        g_signal_connect(item, "clicked", G_CALLBACK(on_parameter), view);
    }
    ed_offer_new_parameter(menu, view->window, show_parameter, view);
}

static void add(void *user, const char *const *ids, G_GNUC_UNUSED double x, G_GNUC_UNUSED double y) {
    ed_model *model = user;
    if (!g_strv_contains(ids, model->current->id)) {
        ED_ACT(model, ED_PUT, .id = model->current->id, .put = {"variations", ids});
    }
}

static void offer_resources(void *model, GtkWidget *menu) {
    ed_offer_resources(menu, model, 1U << ED_SOURCE | 1U << ED_SOUND, "Add", add, model);
}

static void on_weight(void *user, const char *text) {
    const row *own = user;
    g_autofree char *field = g_strdup_printf("variations[%zu].weight", own->item);
    g_autoptr(json_t) weight = ed_unit_parse(ED_UNIT_NUMBER, text, 0);
    if (json_number_value(weight) > 0) {
        ED_ACT(own->model, ED_SET, .id = own->model->current->id, .set = {field, weight, false});
    } else {
        gtk_widget_error_bell(own->weight);
    }
}

static void add_row(variations *view, const ed_timeline *timeline, size_t index, bool has_weights) {
    const char *id = timeline->rows[index].name;
    size_t item = timeline->first_item + index;
    g_autofree char *name = g_strdup_printf("Weight of variation %zu", item + 1);
    row *own = &view->lanes[index];
    *own = (row){view->model, item, *view->shown ? ed_condition_new(view->model, item, view->shown) : NULL,
                 has_weights ? ed_text_new(name, 3, "", on_weight, own) : NULL};
    GtkWidget *title = ed_label(strrchr(id, '/') ? strrchr(id, '/') + 1 : id, NULL);
    g_object_set(title, "width-request", 130, "max-width-chars", 1, "hexpand", !own->condition, NULL);
    ed_append(view->rows, ED_ROW(8, "lane", ed_layer_swatch(item), title, own->condition ? own->condition : ed_spacer(),
                                 own->weight ? ED_ROW(6, NULL, ed_label("Weight", "field-name"), own->weight) : NULL));
}

/* Another sound begins with the first parameter that it has conditions on. */
static void choose_parameter(variations *view) {
    g_autoptr(json_t) used = find_conditions(view->model);
    bool is_other = ed_differs(view->parameter, g_strdup(view->model->current->id));
    if (is_other || !ed_parameter_named(view->model, view->shown).is_known) {
        g_strlcpy(view->shown, json_object_size(used) > 0 ? ed_tree_key(used, 0) : "", sizeof view->shown);
    }
    g_autofree char *words = g_strconcat("by ", view->shown, NULL);
    ed_choice_show(view->parameter, *view->shown ? words : "with no condition");
}

static void show_rows(variations *view) {
    ed_timeline timeline = ed_timeline_of(view->model);
    bool has_weights = timeline.count > 1 && strcmp(ed_tree_text(sound_of(view->model), "pick"), "random") == 0;
    g_autofree char *labels = ed_unit_format(ED_UNIT_WORDS, ed_parameter_named(view->model, view->shown).labels, 0);
    GString *structure = g_string_new(NULL);
    g_string_printf(structure, "%zu %d %s %s", timeline.first_item, has_weights, view->shown, labels);
    for (size_t i = 0; i < timeline.count; i++) {
        g_string_append_printf(structure, "\n%s", timeline.rows[i].name);
    }
    if (ed_differs(view->rows, g_string_free(structure, FALSE))) {
        ed_empty(view->rows);
        for (size_t i = 0; i < timeline.count; i++) {
            add_row(view, &timeline, i, has_weights);
        }
    }
    for (size_t i = 0; i < timeline.count; i++) {
        g_autofree char *weight = ed_unit_format(ED_UNIT_NUMBER, ed_tree_get(timeline.rows[i].item, "weight"), 0);
        if (view->lanes[i].condition) {
            ed_condition_show(view->lanes[i].condition);
        }
        if (view->lanes[i].weight) {
            ed_text_show(view->lanes[i].weight, weight);
        }
    }
}

static void refresh(void *state) {
    variations *view = state;
    const ed_model *model = view->model;
    if (!model->current || model->current->kind != ED_SOUND) {
        return;
    }
    bool is_alone = ed_model_count_together(model) < 2;
    bool is_mixed = g_hash_table_contains(model->mixed, "pick");
    ed_choice_show(view->pick, is_mixed ? "mixed" : ed_term_words(PICKS, ed_tree_text(sound_of(model), "pick")));
    gtk_widget_set_visible(view->parameter, is_alone);
    gtk_widget_set_visible(view->add, is_alone);
    gtk_widget_set_visible(view->rows, is_alone);
    choose_parameter(view);
    show_rows(view);
}

GtkWidget *ed_variations_new(ed_window *window) {
    GtkWidget *root = ed_named(ED_COLUMN(6, NULL, NULL), "List of Variations", NULL);
    variations *view = ed_state_new(root, sizeof *view);
    *view = (variations){.window = window,
                         .model = window->model,
                         .pick = ed_choice_new("Pick", offer_picks, window->model),
                         .parameter = ed_choice_new("Condition", offer_parameters, view),
                         .add = ed_menu_new("Add Variation", "Add Variation", offer_resources, window->model),
                         .rows = ED_COLUMN(2, "card", NULL)};
    ed_append(root, ED_ROW(8, NULL, ed_label("A play takes", "heading"), view->pick, view->parameter, ed_spacer(),
                           view->add));
    ed_append(root, view->rows);
    ed_on_drop(root, view->model, 1U << ED_SOURCE | 1U << ED_SOUND, add, view->model);
    ed_watch_shown(window, root, ED_CHANGED_SELECTION | ED_CHANGED_DRAFT | ED_CHANGED_CONTROLS, refresh, view);
    return root;
}
