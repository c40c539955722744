#include "views/forms/control.h"

#include "views/drop.h"

enum { MANY_ROWS = 16 };

static void free_control(gpointer data) {
    ed_control *control = data;
    g_ptr_array_unref(control->children);
    json_decref(control->typed);
    json_decref(control->key);
    g_free(control->path);
    g_free(control);
}

ed_control *ed_control_root(ed_model *model, GtkWidget *widget) {
    ed_control *control = g_new(ed_control, 1);
    *control = (ed_control){.model = model, .path = g_strdup(""), .children = g_ptr_array_new(), .widget = widget};
    g_object_set_data_full(G_OBJECT(widget), "control", control, free_control);
    return control;
}

ed_control *ed_control_child(ed_control *parent, const ed_field *field, char *path, GtkWidget *widget) {
    ed_control *control = ed_control_root(parent->model, widget);
    g_free(control->path);
    control->path = path;
    control->field = field;
    control->parent = parent;
    g_ptr_array_add(parent->children, control);
    return control;
}

ed_control *ed_control_part(ed_control *parent, GtkWidget *widget) {
    return ed_control_child(parent, parent->field, g_strdup(parent->path), widget);
}

static gboolean remove_next(gpointer parts) {
    g_autoptr(GtkWidget) part = g_queue_pop_head(parts);
    gtk_widget_unparent(part);
    return !g_queue_is_empty(parts);
}

/* The rows of a long list go one at a time, as they came, or they would hold up the window. */
static void list_rows(ed_control *control, GQueue *parts) {
    if (control->growing) {
        gtk_widget_remove_tick_callback(control->widget, control->growing);
    }
    for (guint i = 0; i < control->children->len; i++) {
        ed_control *child = control->children->pdata[i];
        list_rows(child, parts);
        if (control->children->len > MANY_ROWS) {
            g_queue_push_tail(parts, g_object_ref(child->widget));
        }
    }
}

void ed_control_take_down(ed_control *root) {
    GQueue *parts = g_queue_new();
    gtk_widget_hide(root->widget);
    list_rows(root, parts);
    g_queue_push_tail(parts, g_object_ref(root->widget));
    g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, remove_next, parts, (GDestroyNotify)g_queue_free);
}

json_t *ed_control_value(ed_control *control) {
    const json_t *whole = ed_model_whole(control->model, control->model->current);
    size_t place = 0;
    g_autofree char *map = ed_path_of_map(control->path, &place);
    if (!map) {
        return ed_tree_get(whole, control->path);
    }
    const char *key = ed_tree_key(ed_tree_get(whole, map), place);
    if (g_strcmp0(key, json_string_value(control->key)) != 0) {
        json_decref(control->key);
        control->key = json_string(key);
    }
    return control->key;
}

bool ed_control_is_mixed(const ed_control *control) {
    return g_hash_table_contains(control->model->mixed, control->path);
}

static void on_drop(void *user, const char *const *ids, G_GNUC_UNUSED double x, G_GNUC_UNUSED double y) {
    const ed_control *control = user;
    ED_ACT(control->model, ED_PUT, .put = {control->path, ids});
}

void ed_control_take_drops(ed_control *control, GtkWidget *widget, unsigned kinds) {
    if (kinds) {
        ed_on_drop(widget, control->model, kinds, on_drop, control);
    }
}

void ed_control_set(ed_control *control, json_t *value, bool gesture) {
    if (!control->showing) {
        ED_ACT(control->model, ED_SET, .set = {control->path, value, gesture});
    }
    json_decref(value);
}

void ed_control_refresh(ed_control *control) {
    if (control->show) {
        control->showing = true;
        control->show(control, ed_control_value(control));
        control->showing = false;
    }
    for (guint i = 0; i < control->children->len; i++) {
        ed_control_refresh(control->children->pdata[i]);
    }
}

static void clear_problems(ed_control *control) {
    ed_set_style(control->widget, "wrong", false);
    if (control->notes) {
        ed_empty(control->notes);
        gtk_widget_hide(control->notes);
    }
    for (guint i = 0; i < control->children->len; i++) {
        clear_problems(control->children->pdata[i]);
    }
}

/* The outermost of the controls whose path is closest to the field's. */
static ed_control *closest(ed_control *control, const char *field) {
    if (!ed_path_within(field, control->path) || !gtk_widget_get_visible(control->widget)) {
        return NULL;
    }
    ed_control *best = control;
    for (guint i = 0; i < control->children->len; i++) {
        ed_control *found = closest(control->children->pdata[i], field);
        best = found && strlen(found->path) > strlen(best->path) ? found : best;
    }
    return best;
}

/* The first control inside a group of fields that has no control of its own, such as a section's "loop". */
static ed_control *first_within(ed_control *control, const char *field) {
    if (ed_path_within(control->path, field)) {
        return control;
    }
    ed_control *found = NULL;
    for (guint i = 0; !found && i < control->children->len; i++) {
        found = first_within(control->children->pdata[i], field);
    }
    return found;
}

static void show_problem(ed_control *root, const ed_problem *problem) {
    ed_control *at = *problem->field ? first_within(root, problem->field) : NULL;
    at = at ? at : closest(root, problem->field);
    ed_control *writer = at;
    while (writer && !writer->notes) {
        writer = writer->parent;
    }
    if (writer) {
        bool is_input = at != writer;
        if (is_input) {
            ed_set_style(at->widget, "wrong", true);
        }
        gtk_widget_show(writer->notes);
        const char *heading = is_input && ed_path_within(problem->field, at->path) ? at->field->label : "";
        GtkWidget *note = ed_problem_note(root->model, problem, heading, GTK_ORIENTATION_HORIZONTAL);
        ed_claim_problem(note, problem);
        ed_append(writer->notes, note);
    }
}

/* Warnings are left to the list of problems. */
void ed_control_show_problems(ed_control *root) {
    const GPtrArray *problems = root->model->current ? root->model->current->problems : NULL;
    clear_problems(root);
    for (guint i = 0; problems && i < problems->len; i++) {
        if (((ed_problem *)problems->pdata[i])->is_error) {
            show_problem(root, problems->pdata[i]);
        }
    }
}
