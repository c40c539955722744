#include "model/units.h"
#include "views/bound.h"

#include <math.h>

/* A fader's gain is this times the fourth power of its travel, which leaves most of that to the levels in use. */
static const double FADER_TOP = 3.981072;
static const double MOST_GAIN = 16;

double ed_scale_share(const ed_scale *scale, double value) {
    if (scale->taper == ED_FADER) {
        return fmin(pow(fmax(value, 0) / FADER_TOP, 0.25), 1);
    }
    value = CLAMP(value, scale->least, scale->most);
    if (scale->taper == ED_OCTAVES) {
        return log(value / scale->least) / log(scale->most / scale->least);
    }
    double share = scale->most > scale->least ? (value - scale->least) / (scale->most - scale->least) : 0;
    return scale->taper == ED_SQUARED ? sqrt(share) : share;
}

double ed_scale_value(const ed_scale *scale, double share) {
    share = CLAMP(share, 0, 1);
    if (scale->taper == ED_FADER) {
        double decibels = round(200 * log10(FADER_TOP * pow(share, 4))) / 10;
        return decibels > -80 ? ed_round_figures(pow(10, decibels / 20), 4) : 0;
    }
    if (scale->taper == ED_OCTAVES) {
        return ed_round_figures(scale->least * pow(scale->most / scale->least, share), 3);
    }
    double span = scale->most - scale->least;
    double step = span > 0 ? pow(10, floor(log10(span / 100))) : 1;
    double value = scale->least + span * (scale->taper == ED_SQUARED ? share * share : share);
    return CLAMP(ed_round_figures(round(value / step) * step, 9), scale->least, scale->most);
}

static void send(const ed_amount *amount, double value) {
    g_autoptr(json_t) number = json_real(value);
    if (amount->action != ED_MIX && amount->action != ED_SET_PARAMETER) {
        ED_ACT(amount->model, amount->action, .id = amount->id, .set = {amount->field, number, true});
    } else {
        ED_ACT(amount->model, amount->action, .setting = {amount->field, value});
    }
}

static void show_number(const ed_amount *amount, double value) {
    bool is_gain = amount->scale.taper == ED_FADER;
    g_autoptr(json_t) number = json_real(is_gain ? value : ed_round_figures(value, 6));
    g_autofree char *text = ed_unit_format(is_gain ? ED_UNIT_DECIBELS : ED_UNIT_NUMBER, number, 0);
    ed_text_show(amount->entry, text);
}

static void on_slide(void *user, double share) {
    ed_amount *amount = user;
    double value = ed_scale_value(&amount->scale, share);
    show_number(amount, value);
    send(amount, value);
}

static void on_entered(void *user, const char *text) {
    ed_amount *amount = user;
    bool is_gain = amount->scale.taper == ED_FADER;
    g_auto(GStrv) parts = g_strsplit(text, "−", -1);
    g_autofree char *plain = g_strjoinv("-", parts);
    g_autoptr(json_t) value = ed_unit_parse(is_gain ? ED_UNIT_DECIBELS : ED_UNIT_NUMBER, plain, 0);
    if (json_is_number(value)) {
        double number = is_gain ? fmin(json_number_value(value), MOST_GAIN) : json_number_value(value);
        ed_amount_show(amount, number);
        ED_ACT(amount->model, ED_END_GESTURE);
        send(amount, number);
        ED_ACT(amount->model, ED_END_GESTURE);
    } else {
        gtk_widget_error_bell(amount->entry);
    }
}

/* A press begins a new step to undo, and the right button puts a fader back to 0 dB. */
static gboolean on_event(ed_amount *amount, GdkEvent *event) {
    if (gdk_event_get_event_type(event) != GDK_BUTTON_PRESS) {
        return FALSE;
    }
    ED_ACT(amount->model, ED_END_GESTURE);
    bool resets = amount->scale.taper == ED_FADER && gdk_button_event_get_button(event) == GDK_BUTTON_SECONDARY;
    if (resets) {
        ed_amount_show(amount, 1);
        send(amount, 1);
    }
    return resets;
}

static void free_amount(gpointer data) {
    ed_amount *amount = data;
    g_free(amount->id);
    g_free(amount->field);
    g_free(amount);
}

ed_amount *ed_amount_new(ed_model *model, ed_scale scale, ed_action_type action) {
    ed_amount *amount = g_new0(ed_amount, 1);
    const char *unit = scale.taper == ED_FADER ? "dB" : scale.unit;
    *amount = (ed_amount){.slider = ed_styled(ed_slider(0, 1, 0.01), "amount"),
                          .entry = ed_text_new("", 5, unit ? unit : "", on_entered, amount),
                          .model = model,
                          .scale = scale,
                          .action = action};
    g_object_set_data_full(G_OBJECT(amount->slider), "amount", amount, free_amount);
    gtk_range_set_round_digits(GTK_RANGE(amount->slider), -1);
    ed_on_slide(amount->slider, on_slide, amount);
    GtkEventController *events =
        g_object_new(GTK_TYPE_EVENT_CONTROLLER_LEGACY, "propagation-phase", GTK_PHASE_CAPTURE, NULL);
    g_signal_connect_swapped(events, "event", G_CALLBACK(on_event), amount);
    gtk_widget_add_controller(amount->slider, events);
    return amount;
}

void ed_amount_bind(ed_amount *amount, const char *name, const char *id, const char *field) {
    ed_set_text(&amount->id, id);
    ed_set_text(&amount->field, field);
    if (strcmp(gtk_widget_get_name(amount->slider), name) != 0) {
        g_autofree char *entry_name = g_strconcat(name, " value", NULL);
        ed_named(amount->slider, name, NULL);
        ed_text_rename(amount->entry, entry_name);
    }
}

/* A slider that stands for the value already stays where it is, or a small step by the keys could be rounded away. */
void ed_amount_show(ed_amount *amount, double value) {
    if (ed_scale_value(&amount->scale, gtk_range_get_value(GTK_RANGE(amount->slider))) != value) {
        gtk_range_set_value(GTK_RANGE(amount->slider), ed_scale_share(&amount->scale, value));
    }
    show_number(amount, value);
}
