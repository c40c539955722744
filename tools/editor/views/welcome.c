/* What the window shows while no folder is open. */
#include "views/widgets.h"

typedef struct welcome {
    ed_model *model;
    GtkWidget *recent;
} welcome;

static void refresh(void *state) {
    welcome *view = state;
    g_auto(GStrv) folders = ed_model_recent_folders(view->model);
    if (!folders || !ed_differs(view->recent, g_strjoinv("\n", folders))) {
        return;
    }
    ed_empty(view->recent);
    ed_append(view->recent, ed_eyebrow("Recent folders"));
    for (GStrv folder = folders; *folder; folder++) {
        GtkWidget *row = ED_ROW(10, NULL, gtk_image_new_from_icon_name("folder-symbolic"), ed_label(*folder, "body"));
        GtkWidget *button = ed_named(g_object_new(GTK_TYPE_BUTTON, "child", row, NULL), *folder, NULL);
        ed_append(view->recent,
                  ed_acting(ed_styled(button, "flat"), view->model, (ed_action){.type = ED_OPEN_FOLDER}, *folder));
    }
}

GtkWidget *ed_welcome_new(ed_window *window) {
    GtkWidget *recent = ED_COLUMN(2, NULL, NULL);
    GtkWidget *buttons = ED_ROW(12, NULL, ed_styled(ed_button("Open a Folder…", "win.open", NULL), "pill"),
                                ed_styled(ed_button("Start a New One…", "win.create", NULL), "pill suggested-action"));
    gtk_box_set_homogeneous(GTK_BOX(buttons), TRUE);
    GtkWidget *choices =
        g_object_new(ADW_TYPE_CLAMP, "maximum-size", 440, "child", ED_COLUMN(30, NULL, buttons, recent), NULL);
    GtkWidget *page =
        g_object_new(ADW_TYPE_STATUS_PAGE, "icon-name", ED_APPLICATION_ID, "title", "Welcome to Segue", "description",
                     "A content folder holds a game’s audio, and how it plays.", "child", choices, NULL);
    welcome *view = ed_state_new(page, sizeof *view);
    *view = (welcome){window->model, recent};
    ed_window_watch(window, ED_CHANGED_SESSION, refresh, view);
    return page;
}
