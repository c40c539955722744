/* The window's commands: what each does, when it can, and its keys. */
#include "model/live.h"
#include "model/timeline.h"
#include "views/dialogs.h"
#include "views/widgets.h"

/* It does one of three things: calls `run`, opens a chooser, or sends `action`. */
typedef struct command {
    const char *name, *title, *keys;
    bool (*possible)(const ed_model *model); /* null: always */
    void (*run)(ed_window *window);
    ed_choice choice;
    ed_action_type action;
} command;

static bool in_folder(const ed_model *model) {
    return model->folder;
}

static bool has_sources(const ed_model *model) {
    return ed_model_count_selected(model, ED_SOURCE) > 0;
}

static bool has_playable(const ed_model *model) {
    return ed_model_count_selected(model, ED_SOUND) + ed_model_count_selected(model, ED_MUSIC) > 0;
}

static bool has_resource(const ed_model *model) {
    return model->current && model->current != model->profile;
}

static bool has_definition(const ed_model *model) {
    return has_resource(model) && model->current->draft && model->selection->len == 1;
}

static bool has_one_name(const ed_model *model) {
    return has_resource(model) && model->chosen->len == 1;
}

static bool has_origins(const ed_model *model) {
    bool found = false;
    for (guint i = 0; !found && i < model->selection->len; i++) {
        found = ed_model_origin(model, model->selection->pdata[i]);
    }
    return found;
}

static bool is_missing(const ed_model *model) {
    return has_resource(model) && ed_document_is_missing(model->current);
}

static bool is_dirty(const ed_model *model) {
    bool found = false;
    for (guint i = 0; !found && i < model->selection->len; i++) {
        found = ed_document_is_dirty(ed_model_find(model, model->selection->pdata[i]));
    }
    return found;
}

static bool can_undo(const ed_model *model) {
    return ed_model_next_step(model, ED_UNDO) || model->reshaping;
}

static bool can_redo(const ed_model *model) {
    return ed_model_next_step(model, ED_REDO) || model->reshaping;
}

static bool can_play(const ed_model *model) {
    return model->audition.id;
}

static bool has_loop(const ed_model *model) {
    return ed_timeline_of(model).loops;
}

static bool can_catch(const ed_model *model) {
    return model->live->is_linked && !model->live->replay;
}

static bool can_replay(const ed_model *model) {
    return (!model->live->client || model->live->replay) && model->live->catches->len > 0;
}

static void new_sound(ed_window *window) {
    ed_prompt_definition(window, ED_SOUND, false);
}

static void new_music(ed_window *window) {
    ed_prompt_definition(window, ED_MUSIC, false);
}

static void new_cue(ed_window *window) {
    ed_prompt_definition(window, ED_MUSIC, true);
}

static void new_table(ed_window *window) {
    ed_prompt_definition(window, ED_TRACKS, false);
}

static void toggle_play(ed_window *window) {
    ED_ACT(window->model, window->model->audition.running ? ED_STOP : ED_PLAY);
}

static void run_game(ed_window *window) {
    g_autofree char *game = ed_model_game_command(window->model);
    if (game) {
        ED_ACT(window->model, ED_RUN_GAME);
    } else {
        ed_prompt_game(window, true);
    }
}

static void set_game(ed_window *window) {
    ed_prompt_game(window, false);
}

static void find(ed_window *window) {
    gtk_widget_grab_focus(window->search);
    gtk_editable_select_region(GTK_EDITABLE(window->search), 0, -1);
}

static void toggle_panel(ed_window *window) {
    gtk_widget_set_visible(window->panel, !gtk_widget_get_visible(window->panel));
}

static void toggle_theme(G_GNUC_UNUSED ed_window *window) {
    AdwStyleManager *styles = adw_style_manager_get_default();
    adw_style_manager_set_color_scheme(styles, adw_style_manager_get_dark(styles) ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                                                                  : ADW_COLOR_SCHEME_FORCE_DARK);
}

static void reimport(ed_window *window) {
    g_action_group_activate_action(G_ACTION_GROUP(window->frame),
                                   has_origins(window->model) ? "reimport-again" : "replace", NULL);
}

static void add_to_sandbox(ed_window *window) {
    ed_window_show_page(window, "Mixer");
    ED_ACT(window->model, ED_ADD_TO_SANDBOX, .list = (const char *const *)window->model->selection->pdata);
}

static void locate(ed_window *window) {
    ed_choose_missing(window, window->model->current->id);
}

static void copy_ids(ed_window *window) {
    g_autofree char *ids = g_strjoinv("\n", (GStrv)window->model->selection->pdata);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(window->frame)), ids);
}

GtkWidget *ed_focused_field(const ed_window *window) {
    GtkWidget *focus = gtk_window_get_focus(window->frame);
    return focus && GTK_IS_TEXT(focus) && GTK_IS_BOX(gtk_widget_get_parent(focus)) ? focus : NULL;
}

void ed_finish_typing(ed_window *window) {
    GtkWidget *field = ed_focused_field(window);
    if (field) {
        g_signal_emit_by_name(field, "activate");
    }
}

static void show_shortcuts(ed_window *window);

static const command COMMANDS[] = {
    {"play", "Play or stop", "space", can_play, .run = toggle_play},
    {"seam", "Audition the seam", "<Shift>space", has_loop, .action = ED_PLAY_SEAM},
    {"save", "Save", "<Control>s", in_folder, .action = ED_SAVE},
    {"undo", "Undo", "<Control>z", can_undo, .action = ED_UNDO},
    {"redo", "Redo", "<Control><Shift>z", can_redo, .action = ED_REDO},
    {"redo-too", NULL, "<Control>y", can_redo, .action = ED_REDO},
    {"find", "Search", "<Control>f", in_folder, .run = find},
    {"import", "Import files", "<Control>i", in_folder, .choice = {"Import Audio", "_Import", ED_IMPORT, false, true}},
    {"import-folder", "Import a folder", "<Control><Shift>i", in_folder,
     .choice = {"Import a Folder", "_Import", ED_IMPORT, true, true}},
    {"import-dialogue", NULL, NULL, in_folder, .run = ed_prompt_dialogue},
    {"reimport", "Reimport", "<Control>r", has_sources, .run = reimport},
    {"reimport-again", NULL, NULL, has_origins, .action = ED_REIMPORT_SELECTED},
    {"reimport-changed", "Reimport new exports", "<Control><Shift>r", in_folder, .action = ED_REIMPORT_CHANGED},
    {"replace", NULL, NULL, has_sources, .choice = {"Replace the Audio", "_Replace", ED_REIMPORT, false, true}},
    {"locate", NULL, NULL, is_missing, .run = locate},
    {"new-sound", "New sound", "<Control>n", has_sources, .run = new_sound},
    {"new-music", "New music", "<Control>m", has_sources, .run = new_music},
    {"new-cue", "New cue", "<Control>k", has_sources, .run = new_cue},
    {"new-table", NULL, NULL, in_folder, .run = new_table},
    {"duplicate", "Duplicate", "<Control>d", has_definition, .run = ed_prompt_duplicate},
    {"rename", "Rename", "F2", has_one_name, .run = ed_prompt_rename},
    {"move", "Move to a folder", "<Shift>F2", has_resource, .run = ed_prompt_move},
    {"sandbox", NULL, NULL, has_playable, .run = add_to_sandbox},
    {"copy-id", NULL, NULL, has_resource, .run = copy_ids},
    {"remove", NULL, NULL, has_resource, .action = ED_REMOVE},
    {"revert", NULL, NULL, is_dirty, .action = ED_REVERT},
    {"package", "Package", "<Control>b", in_folder, .run = ed_prompt_package},
    {"run", "Run game", "F5", in_folder, .run = run_game},
    {"catch", "Catch that", "F6", can_catch, .action = ED_CATCH},
    {"replay", "Replay the catch", "F7", can_replay, .action = ED_REPLAY},
    {"set-game", NULL, NULL, in_folder, .run = set_game},
    {"mount-folder", NULL, NULL, in_folder, .choice = {"Mount a Folder", "_Mount", ED_MOUNT, true, false}},
    {"mount-disc", NULL, NULL, in_folder, .choice = {"Mount a Disc Image", "_Mount", ED_MOUNT, false, false}},
    {"open", "Open a folder", "<Control>o", NULL,
     .choice = {"Open a Content Folder", "_Open", ED_OPEN_FOLDER, true, false}},
    {"create", "New folder", "<Control><Shift>n", NULL,
     .choice = {"Choose or Make a Folder for the Content", "_Start Here", ED_CREATE_FOLDER, true, false}},
    {"panel", "Diagnostics", "F9", in_folder, .run = toggle_panel},
    {"theme", "Light or dark", "<Control>t", NULL, .run = toggle_theme},
    {"shortcuts", "Shortcuts", "<Control>question", NULL, .run = show_shortcuts},
    {"quit", "Quit", "<Control>q", NULL, .action = ED_QUIT},
    {"close", NULL, "<Control>w", NULL, .action = ED_QUIT},
};

static void show_shortcuts(ed_window *window) {
    enum { ROWS = 12 };
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 18, "row-spacing", 6, NULL);
    for (int i = 0, shown = 0; i < (int)G_N_ELEMENTS(COMMANDS); i++) {
        if (COMMANDS[i].title) {
            gtk_grid_attach(grid, gtk_shortcut_label_new(COMMANDS[i].keys), shown / ROWS * 2, shown % ROWS, 1, 1);
            GtkWidget *title = g_object_new(GTK_TYPE_LABEL, "label", COMMANDS[i].title, "xalign", 0.0F, NULL);
            gtk_grid_attach(grid, title, shown / ROWS * 2 + 1, shown % ROWS, 1, 1);
            shown++;
        }
    }
    GtkWidget *dialog = adw_message_dialog_new(window->frame, "Keyboard Shortcuts", NULL);
    adw_message_dialog_set_extra_child(ADW_MESSAGE_DIALOG(dialog), GTK_WIDGET(grid));
    adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", "_Close");
    gtk_window_present(GTK_WINDOW(dialog));
}

static void on_activate(GSimpleAction *action, G_GNUC_UNUSED GVariant *parameter, ed_window *window) {
    const command *chosen = g_object_get_data(G_OBJECT(action), "command");
    ed_finish_typing(window);
    if (chosen->run) {
        chosen->run(window);
    } else if (chosen->choice.title) {
        ed_choose(window, &chosen->choice);
    } else {
        ED_ACT(window->model, chosen->action);
    }
}

void ed_commands_refresh(void *window) {
    const ed_window *own = window;
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        GAction *action = g_action_map_lookup_action(G_ACTION_MAP(own->frame), COMMANDS[i].name);
        g_simple_action_set_enabled(G_SIMPLE_ACTION(action), !COMMANDS[i].possible || COMMANDS[i].possible(own->model));
    }
}

/* The space bar plays wherever the focus is, even in a number, except in text that takes spaces. */
static gboolean on_key(ed_window *window, guint key, G_GNUC_UNUSED guint code, GdkModifierType modifiers) {
    GtkWidget *focus = gtk_window_get_focus(window->frame);
    bool prose = focus && GTK_IS_TEXT(focus) &&
                 (gtk_widget_has_css_class(focus, "prose") || GTK_IS_SEARCH_ENTRY(gtk_widget_get_parent(focus)));
    if (key != GDK_KEY_space || prose || !can_play(window->model) || modifiers & GDK_CONTROL_MASK) {
        return FALSE;
    }
    g_action_group_activate_action(G_ACTION_GROUP(window->frame), modifiers & GDK_SHIFT_MASK ? "seam" : "play", NULL);
    return TRUE;
}

/* A press may change what an entry stands for, such as the bus or the point that is shown, before it takes the focus.
 */
static gboolean on_event(ed_window *window, GdkEvent *event) {
    GdkEventType type = gdk_event_get_event_type(event);
    GtkWidget *focus = gtk_window_get_focus(window->frame);
    GtkWidget *entry = focus ? gtk_widget_get_parent(focus) : NULL;
    if ((type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN) && entry &&
        !(gtk_widget_get_state_flags(entry) & GTK_STATE_FLAG_PRELIGHT)) {
        ed_finish_typing(window);
    }
    return FALSE;
}

/* GTK would offer its inspector for Ctrl+Shift+D, and for Ctrl+Shift+I while nothing can be imported. */
static gboolean on_enable_debugging(GtkWindow *frame) {
    g_signal_stop_emission_by_name(frame, "enable-debugging");
    return TRUE;
}

void ed_commands_install(ed_window *window, GtkApplication *application) {
    for (const command *each = COMMANDS; each < COMMANDS + G_N_ELEMENTS(COMMANDS); each++) {
        g_autoptr(GSimpleAction) action = g_simple_action_new(each->name, NULL);
        g_object_set_data(G_OBJECT(action), "command", (void *)each);
        g_signal_connect(action, "activate", G_CALLBACK(on_activate), window);
        g_action_map_add_action(G_ACTION_MAP(window->frame), G_ACTION(action));
        g_autofree char *name = g_strconcat("win.", each->name, NULL);
        if (each->keys && !g_str_has_suffix(each->keys, "space")) {
            gtk_application_set_accels_for_action(application, name, (const char *[]){each->keys, NULL});
        }
    }
    GtkEventController *keys =
        g_object_new(GTK_TYPE_EVENT_CONTROLLER_KEY, "propagation-phase", GTK_PHASE_CAPTURE, NULL);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), window);
    gtk_widget_add_controller(GTK_WIDGET(window->frame), keys);
    GtkEventController *events =
        g_object_new(GTK_TYPE_EVENT_CONTROLLER_LEGACY, "propagation-phase", GTK_PHASE_CAPTURE, NULL);
    g_signal_connect_swapped(events, "event", G_CALLBACK(on_event), window);
    gtk_widget_add_controller(GTK_WIDGET(window->frame), events);
    g_signal_connect(window->frame, "enable-debugging", G_CALLBACK(on_enable_debugging), NULL);
    ed_window_watch(
        window, ED_CHANGED_GAME | ED_CHANGED_SESSION | ED_CHANGED_SELECTION | ED_CHANGED_DRAFT | ED_CHANGED_PROBLEMS,
        ed_commands_refresh, window);
}
