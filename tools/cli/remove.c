#include "authoring/folder.h"
#include "cli/command.h"
#include "cli/print.h"

static int run(char **argv) {
    g_auto(GStrv) operands = cli_parse(&cli_remove_command, NULL, argv);
    if (!operands) {
        return CLI_USAGE;
    }
    g_autoptr(GError) error = NULL;
    if (!authoring_remove(operands[0], (const char *const *)operands + 1, &error)) {
        return cli_fail("%s", error->message);
    }
    for (char **id = operands + 1; *id; id++) {
        cli_print("removed %s from the catalog; its file is still in the folder", *id);
    }
    return CLI_DONE;
}

const cli_command cli_remove_command = {
    .name = "remove",
    .operands = "DIR ID...",
    .summary = "takes resources out of the catalog",
    .details = "Their files stay. A resource that others use is refused, unless those go with it.",
    .example = "  segue remove content sound/door audio/door",
    .run = run,
};
