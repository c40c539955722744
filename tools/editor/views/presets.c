/* What only a sound has beside its waveform's zoom: the presets, and a button to release it. */
#include "model/timeline.h"
#include "views/bound.h"

typedef struct presets {
    ed_model *model;
    GtkWidget *root, *menu, *release;
} presets;

static void fill(void *window, GtkWidget *menu) {
    static const struct {
        const char *heading, *label;
        ed_recipe_kind kind;
    } recipes[] = {{"Of its variations", "Choose by a Label…", ED_RECIPE_CHOICE},
                   {NULL, "Cross-fade as an Engine…", ED_RECIPE_ENGINE},
                   {"In space", "A Cone: Quieter from Behind", ED_RECIPE_CONE},
                   {NULL, "Air: Duller from Afar", ED_RECIPE_AIR},
                   {NULL, "Occlusion: Muffled by Walls", ED_RECIPE_OCCLUSION}};
    for (size_t i = 0; i < G_N_ELEMENTS(recipes); i++) {
        if (recipes[i].heading) {
            ed_menu_heading(menu, recipes[i].heading);
        }
        ed_recipe_button(ed_menu_item(menu, recipes[i].label), window, recipes[i].kind);
    }
}

static void refresh(void *state) {
    presets *view = state;
    const json_t *sound = ed_model_whole(view->model, view->model->current);
    gtk_widget_set_visible(view->root, ed_tree_get(sound, "variations") != NULL);
    gtk_widget_set_visible(view->menu, ed_model_count_together(view->model) == 1); /* curves belong to one sound */
    gtk_widget_set_visible(view->release, strcmp(ed_tree_text(sound, "pick"), "chain") == 0 ||
                                              ed_latest_repeat(sound) > 0 ||
                                              json_is_true(ed_tree_get(sound, "loop.enabled")));
    gtk_widget_set_sensitive(view->release, view->model->audition.running);
}

GtkWidget *ed_presets_new(ed_window *window) {
    GtkWidget *release = ed_centred(ed_styled(
        ed_button("Release", NULL, "Let it finish its pass and come to its end, as a game can"), "flat small"));
    GtkWidget *menu = ed_menu_new("Presets", "Presets", fill, window);
    GtkWidget *root = ED_ROW(4, NULL, menu, ed_acting(release, window->model, (ed_action){.type = ED_RELEASE}, NULL));
    presets *view = ed_state_new(root, sizeof *view);
    *view = (presets){window->model, root, menu, release};
    ed_window_watch(window, ED_CHANGED_SELECTION | ED_CHANGED_DRAFT | ED_CHANGED_CONTROLS, refresh, view);
    return root;
}
