/* Typed values, sliders and switches. A value that has two units has an entry for each. */
#include "model/timeline.h"
#include "views/forms/control.h"

#include <math.h>

typedef struct reading {
    ed_unit unit;
    const char *suffix; /* null: the field's own */
    int width;          /* in characters; 0 takes what room there is */
} reading;

/* A slider runs from `low` to `high`, in doublings where it is `logarithmic`. */
static const struct {
    reading readings[2];
    size_t count;
    double low, high;
    bool logarithmic;
} INPUTS[] = {
    [ED_FIELD_TEXT] = {.readings = {{ED_UNIT_TEXT, NULL, 0}}, .count = 1},
    [ED_FIELD_NUMBER] = {.readings = {{ED_UNIT_NUMBER, NULL, 0}}, .count = 1},
    [ED_FIELD_TEMPO] = {.readings = {{ED_UNIT_TEMPO, NULL, 0}}, .count = 1},
    [ED_FIELD_WORDS] = {.readings = {{ED_UNIT_WORDS, NULL, 0}}, .count = 1},
    [ED_FIELD_CONDITION] = {.readings = {{ED_UNIT_CONDITION, NULL, 0}}, .count = 1},
    [ED_FIELD_FRAMES] = {.readings = {{ED_UNIT_NUMBER, "frames", 0}, {ED_UNIT_SECONDS, "s", 7}}, .count = 2},
    [ED_FIELD_SHARE] = {{{ED_UNIT_NUMBER, NULL, 5}}, 1, 0, 1, false},
    [ED_FIELD_GAIN] = {{{ED_UNIT_NUMBER, "×", 5}, {ED_UNIT_DECIBELS, "dB", 4}}, 2, 0, 1, false},
    [ED_FIELD_RATE] = {{{ED_UNIT_NUMBER, "×", 5}, {ED_UNIT_SEMITONES, "st", 4}}, 2, -2, 2, true},
};

static uint32_t rate_for(const ed_control *entry) {
    return entry->unit == ED_UNIT_SECONDS ? ed_rate_of_field(entry->model, entry->path) : 0;
}

/* Whether the user has emptied the entry, which has taken its field out of the draft or left it mixed. */
static bool is_cleared(const ed_control *entry) {
    return json_is_null(entry->typed) && entry->model->current &&
           (entry->was_mixed || !ed_tree_get(entry->model->current->draft, entry->path));
}

/* What the user is typing is left as it is typed: "0." must not turn into "0", nor nothing into the default. */
static void show_entry(ed_control *entry, const json_t *value) {
    if (json_equal(value, entry->typed) || is_cleared(entry) || g_object_get_data(G_OBJECT(entry->part), "held for")) {
        return;
    }
    bool is_mixed = entry->was_mixed = ed_control_is_mixed(entry);
    const char *otherwise = gtk_widget_get_hexpand(entry->widget) ? entry->field->otherwise : NULL;
    const char *hint = is_mixed ? "mixed" : otherwise ? otherwise : "";
    if (g_strcmp0(hint, gtk_text_get_placeholder_text(GTK_TEXT(entry->part))) != 0) {
        gtk_text_set_placeholder_text(GTK_TEXT(entry->part), hint);
    }
    g_autofree char *text = ed_unit_format(entry->unit, is_mixed ? NULL : value, rate_for(entry));
    ed_tree_hold(&entry->typed, NULL);
    if (strcmp(text, gtk_editable_get_text(GTK_EDITABLE(entry->part))) != 0) {
        gtk_editable_set_text(GTK_EDITABLE(entry->part), text);
    }
}

/* A name is held until it is whole, spaces and all, for the document that it was typed for. To empty an entry whose
 * documents differed leaves each as it was. */
static void on_typed(ed_control *entry) {
    const char *text = gtk_editable_get_text(GTK_EDITABLE(entry->part));
    if (entry->showing) {
        return;
    }
    if (ed_model_is_followed(entry->model, entry->path)) {
        g_object_set_data_full(G_OBJECT(entry->part), "held for", g_strdup(entry->model->current->id), g_free);
        ed_set_style(entry->part, "prose", true);
    } else if (!*text && entry->was_mixed) {
        ed_tree_hold(&entry->typed, json_null());
        ED_ACT(entry->model, ED_CANCEL_GESTURE);
    } else {
        json_t *value = *text || !entry->field->has_default ? ed_unit_parse(entry->unit, text, rate_for(entry)) : NULL;
        ed_tree_hold(&entry->typed, value ? value : json_null());
        ed_control_set(entry, value, true);
    }
}

static void on_finished(ed_control *entry) {
    g_autofree char *id = g_object_steal_data(G_OBJECT(entry->part), "held for");
    if (id) {
        g_autoptr(json_t) name = ed_unit_parse(entry->unit, gtk_editable_get_text(GTK_EDITABLE(entry->part)), 0);
        ed_set_style(entry->part, "prose", entry->field->prose);
        ED_ACT(entry->model, ED_SET, .id = id, .set = {entry->path, name, false});
    } else if (entry->typed) {
        ed_tree_hold(&entry->typed, NULL);
        ED_ACT(entry->model, ED_END_GESTURE);
        ed_control_refresh(entry);
    }
}

static GtkWidget *build_entry(ed_control *parent, const reading *kind) {
    const ed_field *field = parent->field;
    const char *suffix = kind->suffix ? kind->suffix : field->unit;
    g_autofree char *name = g_strjoin(" ", field->label, suffix, NULL);
    GtkWidget *frame = g_object_new(GTK_TYPE_BOX, "css-name", "entry", "hexpand", kind->width == 0, NULL);
    ed_control *entry = ed_control_part(parent, frame);
    entry->unit = kind->unit;
    entry->show = show_entry;
    entry->part = g_object_new(GTK_TYPE_TEXT, "accessible-role", GTK_ACCESSIBLE_ROLE_TEXT_BOX, "hexpand", TRUE,
                               "width-chars", MAX(kind->width, 2), "max-width-chars", MAX(kind->width, 2),
                               "enable-undo", FALSE, "truncate-multiline", TRUE, NULL);
    ed_append(frame, ed_named(ed_styled(entry->part, field->prose ? "prose" : "numeric"), name, NULL));
    if (kind->unit == ED_UNIT_DECIBELS) {
        gtk_widget_set_tooltip_text(frame, "In decibels: 0 leaves the level as it is, and −6 about halves it");
    }
    if (suffix) {
        ed_append(frame, ed_styled(gtk_label_new(suffix), "dim-label caption"));
    }
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_finished), entry);
    gtk_widget_add_controller(entry->part, focus);
    g_signal_connect_swapped(entry->part, "activate", G_CALLBACK(on_finished), entry);
    g_signal_connect_swapped(entry->part, "changed", G_CALLBACK(on_typed), entry);
    return ed_centred(frame);
}

static void show_slider(ed_control *slider, const json_t *value) {
    double number = json_number_value(value);
    ed_set_style(slider->widget, "mixed", ed_control_is_mixed(slider));
    gtk_range_set_value(GTK_RANGE(slider->widget),
                        INPUTS[slider->field->type].logarithmic ? log2(fmax(number, 1e-3)) : number);
}

static void on_slide(void *user, double position) {
    ed_control *slider = user;
    double number = INPUTS[slider->field->type].logarithmic ? exp2(position) : position;
    ed_control_set(slider, json_real(round(number * 100) / 100), true);
}

/* A press begins a new step to undo. */
static gboolean on_slider_event(ed_model *model, GdkEvent *event) {
    if (gdk_event_get_event_type(event) == GDK_BUTTON_PRESS) {
        ED_ACT(model, ED_END_GESTURE);
    }
    return FALSE;
}

static GtkWidget *build_slider(ed_control *parent, double low, double high) {
    ed_control *slider = ed_control_part(parent, ed_slider(low, high, (high - low) / 100));
    slider->show = show_slider;
    ed_on_slide(slider->widget, on_slide, slider);
    GtkEventController *events =
        g_object_new(GTK_TYPE_EVENT_CONTROLLER_LEGACY, "propagation-phase", GTK_PHASE_CAPTURE, NULL);
    g_signal_connect_swapped(events, "event", G_CALLBACK(on_slider_event), parent->model);
    gtk_widget_add_controller(slider->widget, events);
    gtk_scale_set_has_origin(GTK_SCALE(slider->widget), low == 0);
    return ed_named(slider->widget, parent->field->label, NULL);
}

static void show_switch(ed_control *control, const json_t *value) {
    ed_set_style(control->widget, "mixed", ed_control_is_mixed(control));
    gtk_switch_set_active(GTK_SWITCH(control->widget), json_is_true(value));
}

static void on_switched(ed_control *control) {
    ed_control_set(control, json_boolean(gtk_switch_get_active(GTK_SWITCH(control->widget))), false);
}

static GtkWidget *build_switch(ed_control *parent) {
    ed_control *control = ed_control_part(parent, g_object_new(GTK_TYPE_SWITCH, "halign", GTK_ALIGN_START, NULL));
    control->show = show_switch;
    g_signal_connect_swapped(control->widget, "notify::active", G_CALLBACK(on_switched), control);
    return ed_named(control->widget, parent->field->label, NULL);
}

GtkWidget *ed_build_input(ed_control *parent) {
    ed_field_type type = parent->field->type;
    if (type == ED_FIELD_SWITCH) {
        return build_switch(parent);
    }
    GtkWidget *row = ED_ROW(4, NULL, NULL);
    if (INPUTS[type].high > INPUTS[type].low) {
        ed_append(row, build_slider(parent, INPUTS[type].low, INPUTS[type].high));
    }
    for (size_t i = 0; i < INPUTS[type].count; i++) {
        ed_append(row, build_entry(parent, &INPUTS[type].readings[i]));
    }
    return row;
}
