#include "authoring/catalog.h"
#include "authoring/document.h"
#include "cli/command.h"
#include "cli/print.h"
#include "cli/progress.h"

#include <string.h>

static json_t *ids_as_json(const GPtrArray *resources) {
    json_t *ids = json_array();
    for (guint i = 0; i < resources->len; i++) {
        json_array_append_new(ids, json_string(((const authoring_resource *)resources->pdata[i])->id));
    }
    return ids;
}

static void print_json(const GPtrArray *resources) {
    cli_clear_bar();
    fputs("{\"resources\": [", stdout);
    for (guint i = 0; i < resources->len; i++) {
        const authoring_resource *each = resources->pdata[i];
        g_autoptr(json_t) object =
            json_pack("{s:s, s:s, s:s, s:o, s:o}", "id", each->id, "kind", each->kind, "path", each->path, "uses",
                      ids_as_json(each->uses), "used_by", ids_as_json(each->used_by));
        fputs(i == 0 ? "\n  " : ",\n  ", stdout);
        json_dumpf(object, stdout, 0);
    }
    cli_print("]}");
}

static char *describe_users(const authoring_resource *resource) {
    GString *users =
        g_string_new(resource->used_by->len == 0 && !authoring_is_definition(resource) ? "  (unused)" : "");
    for (guint i = 0; i < resource->used_by->len; i++) {
        const authoring_resource *user = resource->used_by->pdata[i];
        g_string_append_printf(users, "%s%s", i == 0 ? "  used by " : ", ", user->id);
    }
    return g_string_free(users, FALSE);
}

static void print_table(const GPtrArray *resources) {
    int width = 0;
    for (guint i = 0; i < resources->len; i++) {
        width = MAX(width, (int)strlen(((const authoring_resource *)resources->pdata[i])->id));
    }
    for (guint i = 0; i < resources->len; i++) {
        const authoring_resource *each = resources->pdata[i];
        g_autofree char *users = describe_users(each);
        cli_print("%-*s  %-12s  %s%s", width, each->id, each->kind, each->path, users);
    }
}

static int run(char **argv) {
    gboolean as_json = FALSE;
    const GOptionEntry options[] = {{"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON", NULL}, {0}};
    g_auto(GStrv) operands = cli_parse(&cli_list_command, options, argv);
    if (!operands) {
        return CLI_USAGE;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(authoring_catalog) catalog = authoring_catalog_read(operands[0], &error);
    if (!catalog || !authoring_catalog_link(catalog, operands[0], &(authoring_job){.progress = cli_progress}, &error)) {
        return cli_fail("%s", error->message);
    }
    (as_json ? print_json : print_table)(catalog->resources);
    return CLI_DONE;
}

const cli_command cli_list_command = {
    .name = "list",
    .operands = "DIR",
    .summary = "lists the resources, and who uses each",
    .example = "  segue list content",
    .run = run,
};
