/* Dialogs that ask for a few words before an action: a name, a tempo, a path, a command. */
#include "authoring/import.h"
#include "authoring/names.h"
#include "authoring/references.h"
#include "model/new_cue.h"
#include "views/dialogs.h"
#include "views/widgets.h"

enum { MOST_VARIATIONS = 256 };

typedef struct prompt {
    ed_window *window;
    ed_model *model;
    AdwMessageDialog *dialog;
    GtkWidget *body, *complaint;
    GtkWidget *text, *each; /* all but the first may be null */
    GtkWidget *tempo, *meter, *pickup, *bars, *midi, *length;
    GtkWidget *bus, *gain, *distances, *loop;
    GtkWidget *codec, *level, *one_file;
    authoring_encoding encoding;
    const char *unchanged; /* null, or the text with which there is nothing to do */
    bool is_folder;
    ed_action_type action;
    ed_new_definition definition;
} prompt;

static const char *text_of(GtkWidget *entry) {
    return gtk_editable_get_text(GTK_EDITABLE(entry));
}

static bool one_for_each(const prompt *view) {
    return view->each && gtk_check_button_get_active(GTK_CHECK_BUTTON(view->each));
}

static bool asks_for_id(const prompt *view) {
    return view->action == ED_NEW || view->action == ED_DUPLICATE || view->action == ED_RENAME ||
           view->action == ED_MOVE;
}

/* The first choice of bus, like an empty entry, sets nothing. */
static bool read_settings(prompt *view, GError **error) {
    authoring_settings *settings = &view->definition.settings;
    *settings = (authoring_settings){.loop = view->loop && gtk_check_button_get_active(GTK_CHECK_BUTTON(view->loop))};
    if (gtk_drop_down_get_selected(GTK_DROP_DOWN(view->bus)) > 0) {
        settings->bus = gtk_string_object_get_string(gtk_drop_down_get_selected_item(GTK_DROP_DOWN(view->bus)));
    }
    const char *gain = text_of(view->gain);
    const char *distances = view->distances ? text_of(view->distances) : "";
    return (!*gain || authoring_parse_gain(gain, settings, error)) &&
           (!*distances || authoring_parse_spatial(distances, settings, error)) &&
           authoring_check_settings(settings, view->model->profile->draft, error);
}

static bool read_grid(prompt *view, GError **error) {
    authoring_grid *grid = &view->definition.grid;
    *grid = (authoring_grid){0};
    view->definition.midi_path = *text_of(view->midi) ? text_of(view->midi) : NULL;
    return (!*text_of(view->tempo) || authoring_parse_tempo(text_of(view->tempo), &grid->tempo, error)) &&
           (!*text_of(view->meter) || authoring_parse_meter(text_of(view->meter), &grid->meter, error)) &&
           (!*text_of(view->pickup) || authoring_parse_pickup(text_of(view->pickup), &grid->pickup_beats, error)) &&
           (!*text_of(view->bars) || authoring_parse_bars("Bars", text_of(view->bars), 1, &grid->bars, error));
}

/* The choices are in the order of authoring_codec. */
static bool read_encoding(prompt *view, GError **error) {
    static const char *const codecs[] = {NULL, "flac", "vorbis", "opus"};
    static const char *const usual[] = {"", "", "5, of -1 to 10", "128 kbit/s"};
    guint codec = gtk_drop_down_get_selected(GTK_DROP_DOWN(view->codec));
    bool has_level = *usual[codec] && *text_of(view->level);
    g_autofree char *text = g_strjoin(":", codecs[codec], has_level ? text_of(view->level) : NULL, NULL);
    gtk_widget_set_sensitive(view->level, *usual[codec] != '\0');
    gtk_entry_set_placeholder_text(GTK_ENTRY(view->level), usual[codec]);
    view->encoding = (authoring_encoding){0};
    return codec == AUTHORING_COPY || authoring_parse_encoding(text, &view->encoding, error);
}

/* Also reads the grid, the settings and the encoding. */
static char *find_complaint(prompt *view) {
    const char *text = text_of(view->text);
    bool names = asks_for_id(view) && !one_for_each(view);
    g_autoptr(GError) error = NULL;
    if (names && !authoring_is_id(text)) {
        return g_strdup("Use lower-case letters, digits and hyphens, with / between the parts.");
    }
    if (g_strcmp0(text, view->unchanged) == 0) {
        return g_strdup("");
    }
    if (names && !view->is_folder && ed_model_find(view->model, text)) {
        return g_strdup("That ID is taken.");
    }
    if (view->action == ED_IMPORT_DIALOGUE && *text && !authoring_check_language(text, NULL)) {
        return g_strdup("Use letters, digits, hyphens and underscores, as in de or pt-BR.");
    }
    if (view->tempo) {
        read_grid(view, &error);
    }
    if (view->codec) {
        read_encoding(view, &error);
    }
    if (view->bus && !error) {
        read_settings(view, &error);
    }
    return error ? g_strdup(error->message) : NULL;
}

/* A wrong tempo shows as a broken number of bars. A MIDI file brings tempos of its own. */
static void show_length(prompt *view) {
    const ed_document *stem = view->model->current;
    const authoring_grid *grid = &view->definition.grid;
    if (!read_grid(view, NULL) || view->definition.midi_path || !grid->tempo.numerator || !stem ||
        stem->audio.frames == 0) {
        ed_print(view->length, "%s", "");
        return;
    }
    double minutes = (double)stem->audio.frames / stem->audio.rate / 60;
    double beats = minutes * grid->tempo.numerator / grid->tempo.denominator - grid->pickup_beats;
    ed_print(view->length, "That makes %.2f bars of %s.", MAX(beats, 0) / ed_beats_in_a_bar(grid), stem->id);
}

static void on_changed(prompt *view) {
    g_autofree char *complaint = find_complaint(view);
    ed_print(view->complaint, "%s", complaint ? complaint : "");
    gtk_widget_set_visible(view->complaint, complaint && *complaint);
    if (view->length) {
        show_length(view);
    }
    gtk_widget_set_sensitive(view->text, !one_for_each(view));
    adw_message_dialog_set_response_enabled(view->dialog, "accept", !complaint && *text_of(view->text));
}

static void on_accept(prompt *view) {
    const char *text = text_of(view->text);
    if (view->action == ED_NEW) {
        view->definition.id = one_for_each(view) ? NULL : text;
        ED_ACT(view->model, ED_NEW, .definition = view->definition);
        return;
    }
    if (view->action == ED_IMPORT_DIALOGUE) {
        ed_choose_dialogue(view->window, text);
        return;
    }
    if (view->action == ED_PACKAGE) {
        ED_ACT(view->model, ED_PACKAGE, .package = {text, view->encoding});
        return;
    }
    if (view->action == ED_MOVE) {
        g_autofree char *folder = g_strconcat(text, "/", NULL);
        g_auto(GStrv) names = g_strdupv((GStrv)view->model->chosen->pdata);
        ED_ACT(view->model, ED_MOVE, .move = {(const char *const *)names, folder});
        return;
    }
    if (view->action == ED_RUN_GAME) {
        ED_ACT(view->model, ED_SET_GAME, .text = text);
    }
    ED_ACT(view->model, view->action, .text = text);
}

static GtkWidget *add_entry(prompt *view, GtkWidget *box, const char *name, const char *text) {
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", text, "activates-default", TRUE, "width-chars", 6, NULL);
    g_signal_connect_swapped(entry, "changed", G_CALLBACK(on_changed), view);
    ed_append(box, ed_expanding(ED_COLUMN(2, NULL, ed_label(name, "field-name"), ed_named(entry, name, NULL))));
    return entry;
}

static prompt *begin(ed_window *window, AdwMessageDialog *dialog, ed_action_type action, const char *name,
                     const char *text) {
    prompt *view = ed_state_new(GTK_WIDGET(dialog), sizeof *view);
    *view = (prompt){.window = window,
                     .model = window->model,
                     .dialog = dialog,
                     .body = ED_COLUMN(10, NULL, NULL),
                     .action = action};
    gtk_widget_set_size_request(view->body, 340, -1);
    view->text = add_entry(view, view->body, name, text);
    return view;
}

static void present(prompt *view) {
    view->complaint = ed_paragraph("", "error caption");
    ed_append(view->body, view->complaint);
    adw_message_dialog_set_extra_child(view->dialog, view->body);
    g_signal_connect_swapped(view->dialog, "response::accept", G_CALLBACK(on_accept), view);
    on_changed(view);
    gtk_window_present(GTK_WINDOW(view->dialog));
    gtk_widget_grab_focus(view->text);
    const char *text = text_of(view->text);
    const char *slash = asks_for_id(view) ? (view->unchanged ? strrchr : strchr)(text, '/') : NULL;
    if (view->action == ED_MOVE) {
        gtk_editable_set_position(GTK_EDITABLE(view->text), -1);
        return;
    }
    gtk_editable_select_region(GTK_EDITABLE(view->text), slash ? (int)(slash - text) + 1 : 0, -1);
}

static void add_each_choice(prompt *view, guint sources) {
    bool needed = view->definition.kind == ED_MUSIC || sources > MOST_VARIATIONS;
    g_autofree char *label = g_strdup_printf("One for each of the %u files, named after it", sources);
    view->each = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", label, "active", needed, "sensitive", !needed, NULL);
    g_signal_connect_swapped(view->each, "toggled", G_CALLBACK(on_changed), view);
    ed_append(view->body, ed_named(view->each, "One for each file", NULL));
}

static void add_settings(prompt *view) {
    g_autoptr(GPtrArray) buses = authoring_declared_names(view->model->profile->draft, AUTHORING_BUS);
    g_ptr_array_insert(buses, 0, g_strdup("(default)"));
    GtkWidget *row = ED_ROW(10, NULL, NULL);
    view->bus = ed_named(gtk_drop_down_new_from_strings((const char *const *)buses->pdata), "Bus", NULL);
    g_signal_connect_swapped(view->bus, "notify::selected", G_CALLBACK(on_changed), view);
    ed_append(row, ED_COLUMN(2, NULL, ed_label("Bus", "field-name"), view->bus));
    view->gain = add_entry(view, row, "Gain", "");
    gtk_entry_set_placeholder_text(GTK_ENTRY(view->gain), "0 dB");
    if (view->definition.kind == ED_SOUND) {
        view->distances = add_entry(view, row, "Spatial, in game units", "");
        g_object_set(view->distances, "placeholder-text", "near,far", "tooltip-text",
                     "At full level within the first distance, and silent beyond the second, as in 2,30", NULL);
    }
    ed_append(view->body, row);
    if (!view->definition.cue) {
        view->loop = gtk_check_button_new_with_label("Loop");
        g_signal_connect_swapped(view->loop, "toggled", G_CALLBACK(on_changed), view);
        ed_append(view->body, view->loop);
    }
}

static void on_midi_chosen(GtkFileChooser *chooser, int response, GtkEditable *entry) {
    g_autoptr(GFile) file = response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;
    if (file && g_file_peek_path(file)) {
        gtk_editable_set_text(entry, g_file_peek_path(file));
    }
    g_object_unref(chooser);
}

static void choose_midi(prompt *view) {
    GtkFileChooserNative *chooser = gtk_file_chooser_native_new("Choose a MIDI File", GTK_WINDOW(view->dialog),
                                                                GTK_FILE_CHOOSER_ACTION_OPEN, "_Choose", NULL);
    g_signal_connect_object(chooser, "response", G_CALLBACK(on_midi_chosen), view->midi, 0);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

static void add_grid(prompt *view) {
    GtkWidget *row = ED_ROW(10, NULL, NULL);
    view->tempo = add_entry(view, row, "Tempo in BPM", "");
    view->meter = add_entry(view, row, "Meter", "");
    view->pickup = add_entry(view, row, "Pickup beats", "");
    view->bars = add_entry(view, row, "Bars", "");
    ed_append(view->body, row);
    view->length = ed_named(ed_label("", "dim-label caption"), "Length in bars", NULL);
    gtk_label_set_max_width_chars(GTK_LABEL(view->length), 1);
    ed_append(view->body, view->length);
    view->midi = add_entry(view, view->body, "MIDI file, for tempos, meters and markers", "");
    g_object_set(view->tempo, "placeholder-text", "120", NULL);
    g_object_set(view->meter, "placeholder-text", "4/4", NULL);
    g_object_set(view->pickup, "placeholder-text", "0", NULL);
    g_object_set(view->bars, "placeholder-text", "all", NULL);
    g_object_set(view->midi, "placeholder-text", "any beside the exported stems", "secondary-icon-name",
                 "document-open-symbolic", "secondary-icon-tooltip-text", "Choose a MIDI file", NULL);
    g_signal_connect_swapped(view->midi, "icon-press", G_CALLBACK(choose_midi), view);
}

void ed_prompt_definition(ed_window *window, ed_kind kind, bool cue) {
    static const char *const words[ED_KIND_COUNT + 1][2] = {
        [ED_SOUND] = {"New Sound", "The game plays it by this ID. Several files become its variations."},
        [ED_MUSIC] = {"New Music", "The game asks for it by this ID."},
        [ED_TRACKS] = {"New Track Table", "For a game that asks for music by number. Selected music fills it."},
        [ED_KIND_COUNT] = {
            "New Cue",
            "Stems of one folder become the layers of one section. What follows their last bar rings on as a tail."}};
    const char *const *chosen = words[cue ? ED_KIND_COUNT : kind];
    g_autofree char *id = ed_model_suggest_id(window->model, kind);
    prompt *view = begin(window, ed_dialog_new(window, chosen[0], chosen[1], "C_reate"), ED_NEW, "ID", id);
    view->definition = (ed_new_definition){.kind = kind, .cue = cue};
    guint sources = ed_model_count_selected(window->model, ED_SOURCE);
    if (cue) {
        add_grid(view);
    } else if (kind != ED_TRACKS && sources > 1) {
        add_each_choice(view, sources);
    }
    if (kind != ED_TRACKS && window->model->profile->draft) {
        add_settings(view);
    }
    present(view);
}

void ed_prompt_dialogue(ed_window *window) {
    AdwMessageDialog *dialog = ed_dialog_new(window, "Import Dialogue",
                                             "Each file becomes a line, or the translation of the line with its name. "
                                             "The first language is heard where a translation is missing.",
                                             "Choose a _Folder…");
    present(begin(window, dialog, ED_IMPORT_DIALOGUE, "Language", "en"));
}

void ed_prompt_duplicate(ed_window *window) {
    g_autofree char *id = ed_model_unused_id(window->model, window->model->current->id);
    present(begin(window, ed_dialog_new(window, "Duplicate", NULL, "_Duplicate"), ED_DUPLICATE, "ID", id));
}

/* Takes the name that there is now. */
static void ask_for_name(ed_window *window, ed_action_type action, const char *heading, char *name, bool is_folder) {
    AdwMessageDialog *dialog =
        ed_dialog_new(window, heading, "Whatever refers to it here follows. The game's own code does not.",
                      action == ED_MOVE ? "_Move" : "_Rename");
    prompt *view = begin(window, dialog, action, is_folder ? "Folder" : "ID", name);
    g_object_set_data_full(G_OBJECT(dialog), "name", name, g_free);
    view->unchanged = name;
    view->is_folder = is_folder;
    present(view);
}

void ed_prompt_rename(ed_window *window) {
    const char *name = window->model->chosen->pdata[0];
    bool is_folder = g_str_has_suffix(name, "/");
    ask_for_name(window, ED_RENAME, is_folder ? "Rename the Folder" : "Rename",
                 g_strndup(name, strlen(name) - is_folder), is_folder);
}

void ed_prompt_move(ed_window *window) {
    g_autofree char *name = g_strdup(window->model->chosen->pdata[0]);
    name[strlen(name) - (g_str_has_suffix(name, "/") ? 1 : 0)] = '\0';
    ask_for_name(window, ED_MOVE, "Move to a Folder, New or Old",
                 strchr(name, '/') ? g_path_get_dirname(name) : g_strdup(""), true);
}

static bool names_one_file(const prompt *view) {
    return g_str_has_suffix(text_of(view->text), AUTHORING_PACKAGE_ENDING);
}

/* It is the name's ending that decides, so the box and the name follow each other. */
static void on_one_file(prompt *view) {
    if (gtk_check_button_get_active(GTK_CHECK_BUTTON(view->one_file)) != names_one_file(view)) {
        const char *name = text_of(view->text);
        g_autofree char *other = names_one_file(view) ? g_strndup(name, strlen(name) - strlen(AUTHORING_PACKAGE_ENDING))
                                                      : g_strconcat(name, AUTHORING_PACKAGE_ENDING, NULL);
        gtk_editable_set_text(GTK_EDITABLE(view->text), other);
    }
}

static void on_package_named(prompt *view) {
    gtk_check_button_set_active(GTK_CHECK_BUTTON(view->one_file), names_one_file(view));
}

static void add_encoding(prompt *view) {
    view->one_file = ed_named(gtk_check_button_new_with_label("As one file"), "As one file", NULL);
    g_signal_connect_swapped(view->one_file, "toggled", G_CALLBACK(on_one_file), view);
    g_signal_connect_swapped(view->text, "changed", G_CALLBACK(on_package_named), view);
    GtkWidget *codec =
        gtk_drop_down_new_from_strings((const char *const[]){"As it is", "FLAC", "Vorbis", "Opus", NULL});
    GtkWidget *row =
        ED_ROW(10, NULL, ED_COLUMN(2, NULL, ed_label("Audio", "field-name"), ed_named(codec, "Audio", NULL)));
    view->level = add_entry(view, row, "Quality", "");
    gtk_drop_down_set_selected(GTK_DROP_DOWN(codec), view->model->encoding.codec);
    view->codec = codec;
    g_signal_connect_swapped(codec, "notify::selected", G_CALLBACK(on_changed), view);
    ed_append(view->body, view->one_file);
    ed_append(view->body, row);
}

void ed_prompt_package(ed_window *window) {
    g_autofree char *folder = g_filename_display_name(window->model->folder);
    g_autofree char *out = g_strconcat(folder, "-package", NULL);
    AdwMessageDialog *dialog = ed_dialog_new(
        window, "Package", "Checks everything, and writes just what the game needs. An earlier package is replaced.",
        "_Package");
    prompt *view = begin(window, dialog, ED_PACKAGE, "Into", out);
    add_encoding(view);
    present(view);
}

void ed_prompt_game(ed_window *window, bool then_run) {
    g_autofree char *command = ed_model_game_command(window->model);
    AdwMessageDialog *dialog = ed_dialog_new(window, "Game Command",
                                             "It runs beside the content folder, without a shell. Put quotes around a "
                                             "path with spaces. It is kept in your own settings.",
                                             then_run ? "_Run" : "_Set");
    present(begin(window, dialog, then_run ? ED_RUN_GAME : ED_SET_GAME, "Command", command ? command : ""));
}
