#include "cli/command.h"

#include "cli/print.h"

#include <stdlib.h>
#include <string.h>

int cli_usage_error(const cli_command *command, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *problem = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    cli_fail("%s", problem);
    cli_note("usage: segue %s %s", command->name, command->operands);
    cli_note("`segue %s --help` has the options and an example.", command->name);
    return CLI_USAGE;
}

static bool check_operands(const cli_command *command, char **operands) {
    g_auto(GStrv) expected = g_strsplit(command->operands, " ", -1);
    guint given = g_strv_length(operands);
    guint most = g_strv_length(expected);
    if (given < most && expected[given][0] != '[') {
        cli_usage_error(command, "%.*s is missing", (int)strcspn(expected[given], "."), expected[given]);
        return false;
    }
    if (given > most && !strstr(command->operands, "...")) {
        cli_usage_error(command, "\"%s\" is one argument too many", operands[most]);
        return false;
    }
    return true;
}

static void print_help(const cli_command *command, GOptionContext *context) {
    g_autofree char *summary =
        g_strdup_printf("%c%s.%s%s", g_ascii_toupper(command->summary[0]), command->summary + 1,
                        command->details ? "\n\n" : "", command->details ? command->details : "");
    g_autofree char *example = g_strconcat("Example:\n", command->example, NULL);
    g_option_context_set_summary(context, summary);
    g_option_context_set_description(context, example);
    g_autofree char *help = g_option_context_get_help(context, TRUE, NULL);
    fputs(help, stdout);
}

GStrv cli_parse(const cli_command *command, const GOptionEntry *options, char **argv) {
    gboolean help = FALSE;
    g_auto(GStrv) operands = NULL;
    const GOptionEntry common[] = {
        {"help", 'h', 0, G_OPTION_ARG_NONE, &help, "Show this help", NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands, NULL, NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new(command->operands);
    /* GLib's own --help would convert the text to the locale's character set, and we never set a locale. */
    g_option_context_set_help_enabled(context, FALSE);
    if (options) {
        g_option_context_add_main_entries(context, options, NULL);
    }
    g_option_context_add_main_entries(context, common, NULL);

    g_auto(GStrv) arguments = g_strdupv(argv);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse_strv(context, &arguments, &error)) {
        cli_usage_error(command, "%s", error->message);
        return NULL;
    }
    if (help) {
        print_help(command, context);
        exit(CLI_DONE);
    }
    if (!operands) {
        operands = g_strdupv((char *[]){NULL});
    }
    return check_operands(command, operands) ? g_steal_pointer(&operands) : NULL;
}
