/* The rest of a list's row. Its widgets are made when it is first opened, and its button says what is set there. */
#include "views/forms/control.h"

static void describe(GString *words, const ed_field *field, json_t *value) {
    const char *key = NULL;
    json_t *entry = NULL;
    if (field->is_map) {
        json_object_foreach(value, key, entry) {
            g_autofree char *text = ed_unit_format(ED_UNIT_NUMBER, entry, 0);
            g_string_append_printf(words, "%s%s: %s", words->len > 0 ? " · " : "", key, text);
        }
    } else if (field->type == ED_FIELD_LIST && json_array_size(value) > 0) {
        g_string_append_printf(words, "%s%s: %zu", words->len > 0 ? " · " : "", field->label, json_array_size(value));
    } else if (field->type != ED_FIELD_LIST && value) {
        g_autofree char *text = ed_unit_format(ED_UNIT_NUMBER, value, 0);
        g_string_append_printf(words, "%s%s %s", words->len > 0 ? " · " : "", field->label, text);
    }
}

static void show_summary(ed_control *fold, G_GNUC_UNUSED const json_t *item) {
    const ed_document *current = fold->model->current;
    const json_t *written = current ? ed_tree_get(current->draft, fold->path) : NULL;
    g_autoptr(GString) words = g_string_new(NULL);
    for (const ed_field *field = fold->field->more; field->type != ED_FIELD_END; field++) {
        describe(words, field, ed_tree_get(written, field->key));
    }
    ed_print(fold->part, "%s", words->len > 0 ? words->str : "More");
    gtk_widget_set_tooltip_text(fold->part, words->str);
    ed_set_style(fold->part, "dim-label", words->len == 0);
}

static void on_toggled(GtkToggleButton *button, ed_control *fold) {
    bool is_open = gtk_toggle_button_get_active(button);
    if (is_open && fold->children->len == 0) {
        ed_append(fold->widget, ed_build_fields(fold, fold->field->more, true));
        ed_control_refresh(fold);
    }
    gtk_widget_set_visible(fold->widget, is_open);
    gtk_image_set_from_icon_name(GTK_IMAGE(gtk_widget_get_prev_sibling(fold->part)),
                                 is_open ? "pan-down-symbolic" : "pan-end-symbolic");
    ed_control *root = fold;
    while (root->parent) {
        root = root->parent;
    }
    ed_control_show_problems(root);
}

GtkWidget *ed_build_fold(ed_control *row, GtkWidget *line) {
    ed_control *fold = ed_control_part(row, ED_COLUMN(0, "fold", NULL));
    g_autofree char *name = g_strdup_printf("More of %s %u", row->field->item, row->parent->children->len);
    fold->show = show_summary;
    fold->part = ed_label("", "caption");
    gtk_label_set_max_width_chars(GTK_LABEL(fold->part), 1);
    gtk_label_set_ellipsize(GTK_LABEL(fold->part), PANGO_ELLIPSIZE_END);
    gtk_widget_hide(fold->widget);
    GtkWidget *content = ED_ROW(4, NULL, gtk_image_new_from_icon_name("pan-end-symbolic"), ed_expanding(fold->part));
    GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", content, "valign", GTK_ALIGN_END, "hexpand",
                                     FALSE, "width-request", row->field->fields[1].type ? 110 : 340, NULL);
    g_signal_connect(button, "toggled", G_CALLBACK(on_toggled), fold);
    gtk_box_insert_child_after(GTK_BOX(line), ed_named(ed_styled(button, "flat summary"), name, NULL),
                               gtk_widget_get_first_child(line));
    return ED_COLUMN(0, NULL, line, fold->widget);
}
