/* The controls of the mixer and the other drawn views. Unlike a form's, each can be bound to any document or action. */
#ifndef EDITOR_VIEWS_BOUND_H
#define EDITOR_VIEWS_BOUND_H

#include "views/drop.h"
#include "views/widgets.h"

/* text.c: an entry whose text counts once Enter is pressed or the focus leaves. Escape takes it back. */
GtkWidget *ed_text_new(const char *name, int width, const char *unit, void (*entered)(void *user, const char *text),
                       void *user);
void ed_text_show(GtkWidget *entry, const char *shown);
void ed_text_rename(GtkWidget *entry, const char *name);

/* amount.c: a slider with its number beside it, which can be typed. */
typedef enum ed_taper {
    ED_EVEN,
    ED_OCTAVES, /* the least is above 0 */
    ED_SQUARED,
    ED_FADER /* a gain up to +12 dB, shown in decibels; the range is not read */
} ed_taper;

typedef struct ed_scale {
    ed_taper taper;
    double least, most;
    const char *unit;
} ed_scale;

/* From 0 to 1 along a scale, and back. */
double ed_scale_share(const ed_scale *scale, double value);
double ed_scale_value(const ed_scale *scale, double share);

typedef struct ed_amount {
    GtkWidget *slider, *entry; /* for the caller to lay out; the slider owns this struct */
    ed_model *model;
    ed_scale scale;
    ed_action_type action; /* one that takes a setting, or else an ID and a field to set */
    char *id, *field;
} ed_amount;

ed_amount *ed_amount_new(ed_model *model, ed_scale scale, ed_action_type action);

/* `name` is the slider's accessible name. The entry's is that and " value". */
void ed_amount_bind(ed_amount *amount, const char *name, const char *id, const char *field);
void ed_amount_show(ed_amount *amount, double value);

/* menu.c: menus that are filled each time they open. */
typedef void (*ed_fill_fn)(void *user, GtkWidget *menu);

/* With a null label the button shows three dots. */
GtkWidget *ed_menu_new(const char *label, const char *name, ed_fill_fn fill, void *user);
void ed_menu_pop_up(GtkWidget *over, double x, double y, ed_fill_fn fill, void *user);

/* One that shows what is chosen. */
GtkWidget *ed_choice_new(const char *name, ed_fill_fn fill, void *user);
void ed_choice_show(GtkWidget *choice, const char *text);

void ed_menu_close(GtkWidget *item); /* or any widget in it */
void ed_menu_heading(GtkWidget *menu, const char *text);

/* Each returns the item's button. The first does nothing yet but close the menu. */
GtkWidget *ed_menu_item(GtkWidget *menu, const char *label);
GtkWidget *ed_menu_action(GtkWidget *menu, const char *label, ed_model *model, ed_action action, const char *text);

/* Sets a document's field to `value`, which it takes; null removes the field. An `id` of "" is the selection. */
GtkWidget *ed_menu_value(GtkWidget *menu, const char *label, ed_model *model, const char *id, const char *field,
                         json_t *value);

/* Makes any button do that, by an action that takes a field and a value. */
GtkWidget *ed_setting(GtkWidget *button, ed_model *model, ed_action_type action, const char *id, const char *field,
                      json_t *value);

/* Fills a menu with the resources of the kinds in a mask, which typing narrows. An item's name is `verb` and its ID. */
void ed_offer_resources(GtkWidget *menu, ed_model *model, unsigned kinds, const char *verb, ed_drop_fn chosen,
                        void *user);

/* recipes.c: an item that follows a recipe, after asking for its parameter if it has one. */
GtkWidget *ed_recipe_button(GtkWidget *button, ed_window *window, ed_recipe_kind kind);

/* One that asks for a new parameter, and calls `made` once the profile has it. */
typedef void (*ed_made_fn)(void *user, const char *parameter);
void ed_offer_new_parameter(GtkWidget *menu, ed_window *window, ed_made_fn made, void *user);

/* shown.c: as ed_window_watch, but only while the widget is on the screen, and also when it comes there. */
void ed_watch_shown(ed_window *window, GtkWidget *widget, unsigned changes, void (*refresh)(void *view), void *view);

/* parameters.c: a control for each parameter that `collect` adds to `names`. */
GtkWidget *ed_parameters_new(ed_window *window, void (*collect)(const ed_model *model, json_t *names));

#endif
