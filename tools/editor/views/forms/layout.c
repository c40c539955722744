/* Turns a description into cards, rows and labelled cells. */
#include "views/forms/control.h"

/* More would hold up the window, so the rest of a long list follows frame by frame. */
enum { FIRST_ROWS = 6 };

/* Distances mean nothing to a sound that has no position, nor a way of picking to a section with one sequel. */
static bool is_irrelevant(const ed_control *cell) {
    if (g_str_has_suffix(cell->path, "].pick")) {
        return ed_tree_count(ed_control_value(cell->parent), "next") < 2;
    }
    return g_str_has_prefix(cell->path, "spatial.") && strcmp(cell->path, "spatial.mode") != 0 &&
           strcmp(ed_tree_text(ed_control_value(cell->parent), "mode"), "none") == 0 &&
           !g_hash_table_contains(cell->model->mixed, "spatial.mode") &&
           !ed_tree_get(cell->model->current->draft, cell->path);
}

static void show_cell(ed_control *cell, const json_t *value) {
    const ed_field *field = cell->field;
    gtk_widget_set_visible(cell->widget, (value || !field->optional) && !is_irrelevant(cell));
    gtk_widget_set_sensitive(cell->widget,
                             !field->enabled_by ||
                                 json_is_true(ed_tree_get(ed_control_value(cell->parent), field->enabled_by)));
}

static GtkWidget *build_cell(ed_control *cell, bool labelled) {
    ed_field_type type = cell->field->type;
    cell->show = show_cell;
    if (labelled) {
        ed_append(cell->widget, ed_label(cell->field->label, "field-name"));
    }
    gtk_widget_set_tooltip_text(cell->widget, cell->field->help);
    if (type == ED_FIELD_CHOICE) {
        return ed_build_picker(cell);
    }
    return type == ED_FIELD_CURVE ? ed_build_curve(cell) : ed_build_input(cell);
}

static GtkWidget *with_notes(ed_control *control, GtkWidget *content, const char *style) {
    control->notes = ED_COLUMN(4, NULL, NULL);
    gtk_widget_hide(control->notes);
    return ED_COLUMN(6, style, content, control->notes);
}

static GtkWidget *build_heading(const ed_field *field) {
    GtkWidget *title = ed_label(field->label, "heading");
    gtk_label_set_ellipsize(GTK_LABEL(title), PANGO_ELLIPSIZE_NONE);
    return ed_expanding(ED_ROW(10, NULL, title, ed_label(field->help, "dim-label caption")));
}

/* A list's items belong to one document, so they are put away while several are edited together. */
static void show_if_alone(ed_control *control, G_GNUC_UNUSED const json_t *value) {
    gtk_widget_set_visible(control->widget, ed_model_count_together(control->model) < 2);
}

static GtkWidget *build_card(ed_control *card) {
    if (card->field->type == ED_FIELD_LIST) {
        card->show = card->field->is_map || strchr(card->path, '[') ? NULL : show_if_alone;
        return ed_styled(ed_build_list(card), "card");
    }
    GtkWidget *content = ed_build_fields(card, card->field->fields, true);
    if (card->field->label) {
        content = ED_COLUMN(4, NULL, build_heading(card->field), content);
    }
    return with_notes(card, content, "card");
}

static void show_variant(ed_control *variant, const json_t *value) {
    bool is_held = strcmp(ed_tree_text(value, "type"), variant->field->item) == 0;
    if (is_held && variant->children->len == 0) {
        ed_append(variant->widget, ed_build_fields(variant, variant->field->fields, true));
    } else if (!is_held) {
        g_ptr_array_set_size(variant->children, 0);
        ed_empty(variant->widget);
    }
    gtk_widget_set_visible(variant->widget, is_held);
}

static GtkWidget *build_field(ed_control *parent, const ed_field *field, bool labelled) {
    g_autofree char *path = ed_path_join(parent->path, field->key);
    GtkWidget *box = ED_COLUMN(2, NULL, NULL);
    bool shown = field->type == ED_FIELD_SHOWN;
    ed_control *control =
        ed_control_child(parent, field, shown ? ed_path_index(path, parent->model->section) : g_strdup(path), box);
    if (shown) {
        control->show = show_if_alone;
        GtkWidget *content = with_notes(control, ed_build_fields(control, field->fields, true), NULL);
        gtk_box_reorder_child_after(GTK_BOX(content), control->notes, NULL);
        ed_append(box, content);
    } else if (field->type == ED_FIELD_VARIANT) {
        control->show = show_variant;
    } else {
        ed_append(box, ed_field_is_card(field->type) ? build_card(control) : build_cell(control, labelled));
    }
    return box;
}

GtkWidget *ed_build_fields(ed_control *parent, const ed_field *fields, bool labelled) {
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, "column-spacing", 10, "row-spacing", 8,
                                 "hexpand", TRUE, NULL);
    int start = 0;
    int span = 0;
    for (const ed_field *field = fields; field->type != ED_FIELD_END; field++) {
        if (field->span > 0) {
            start += span;
            span = field->span;
        }
        gtk_grid_attach(grid, build_field(parent, field, labelled), start % ED_COLUMNS, start / ED_COLUMNS, span, 1);
    }
    return GTK_WIDGET(grid);
}

/* Rows of a single line make a table, which has its labels only at the top. */
static bool is_table(const ed_field *fields) {
    int span = 0;
    for (; fields->type != ED_FIELD_END; fields++) {
        span += fields->span;
    }
    return span <= ED_COLUMNS;
}

static void on_remove(ed_control *row) {
    ed_control_set(row, NULL, false);
}

static size_t count_rows(const json_t *items) {
    return json_array_size(items) + json_object_size(items);
}

static void show_row(ed_control *row, G_GNUC_UNUSED const json_t *item) {
    gtk_widget_set_sensitive(row->part, count_rows(ed_control_value(row->parent)) > row->field->least);
}

static GtkWidget *build_play_button(ed_model *model, size_t number) {
    g_autofree char *label = g_strdup_printf("%zu", number);
    g_autofree char *name = g_strdup_printf("Play number %zu", number);
    GtkWidget *content =
        ED_ROW(4, NULL, gtk_image_new_from_icon_name("media-playback-start-symbolic"), gtk_label_new(label));
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", content, "valign", GTK_ALIGN_START, NULL);
    return ed_acting(ed_named(ed_styled(button, "flat number"), name, name), model,
                     (ed_action){.type = ED_PLAY_TRACK, .index = number}, NULL);
}

static void add_row(ed_control *list) {
    const ed_field *field = list->field;
    size_t index = list->children->len;
    bool table = is_table(field->fields);
    GtkWidget *box = ED_COLUMN(0, table ? NULL : "item", NULL);
    ed_control *row = ed_control_child(
        list, field, field->is_map ? g_strdup_printf("%s{%zu}", list->path, index) : ed_path_index(list->path, index),
        box);
    g_autofree char *name = g_strdup_printf("Remove this %c%s", g_ascii_tolower(field->item[0]), field->item + 1);
    row->show = show_row;
    row->part = ed_styled(ed_icon_button("list-remove-symbolic", name, NULL, NULL), "flat dim-label");
    gtk_widget_set_valign(row->part, table ? GTK_ALIGN_END : GTK_ALIGN_CENTER);
    g_signal_connect_swapped(row->part, "clicked", G_CALLBACK(on_remove), row);
    GtkWidget *line = ED_ROW(6, NULL, ed_build_fields(row, field->fields, index == 0 || !table), row->part);
    if (field->playable) {
        gtk_box_prepend(GTK_BOX(line), build_play_button(list->model, index));
    }
    ed_append(box, with_notes(row, field->more ? ed_build_fold(row, line) : line, NULL));
    ed_append(list->widget, box);
    ed_control_refresh(row);
}

static gboolean grow(G_GNUC_UNUSED GtkWidget *rows, G_GNUC_UNUSED GdkFrameClock *clock, gpointer data) {
    ed_control *list = data;
    if (list->children->len < count_rows(ed_control_value(list))) {
        add_row(list);
        return G_SOURCE_CONTINUE;
    }
    ed_control *root = list;
    while (root->parent) {
        root = root->parent;
    }
    ed_control_show_problems(root);
    list->growing = 0;
    return G_SOURCE_REMOVE;
}

/* Rows are bound to their index, so only the last ones ever come and go. */
static void show_list(ed_control *list, const json_t *items) {
    size_t count = count_rows(items);
    while (list->children->len > count) {
        ed_control *row = g_ptr_array_steal_index(list->children, list->children->len - 1);
        gtk_box_remove(GTK_BOX(list->widget), row->widget);
    }
    while (list->children->len < MIN(count, FIRST_ROWS)) {
        add_row(list);
    }
    if (list->children->len < count && !list->growing) {
        list->growing = gtk_widget_add_tick_callback(list->widget, grow, list, NULL);
    }
    gtk_widget_set_sensitive(list->part, count < list->field->most);
}

/* Those that an item is made of: its own, or those of its takes. */
static unsigned kinds_held(const ed_field *fields) {
    unsigned kinds = 0;
    for (; fields->type != ED_FIELD_END && !kinds; fields++) {
        kinds = fields->type == ED_FIELD_LIST && strcmp(fields->key, "source") == 0 ? kinds_held(fields->fields)
                                                                                    : fields->resources;
    }
    return kinds;
}

GtkWidget *ed_build_list(ed_control *parent) {
    const ed_field *field = parent->field;
    ed_control *list = ed_control_part(parent, ED_COLUMN(4, NULL, NULL));
    g_autofree char *label = g_strdup_printf("Add %s", field->item);
    list->show = show_list;
    list->part = ed_acting(ed_styled(ed_button(label, NULL, NULL), "flat accent"), list->model,
                           (ed_action){.type = ED_APPEND}, list->path);
    GtkWidget *heading = ED_ROW(6, "list-heading", build_heading(field), list->part);
    GtkWidget *whole = with_notes(parent, ED_COLUMN(2, NULL, heading, list->widget), NULL);
    g_autofree char *name = g_strconcat("List of ", field->label, NULL);
    ed_control_take_drops(list, whole, kinds_held(field->fields));
    return ed_named(whole, name, NULL);
}
