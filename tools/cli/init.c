#include "authoring/folder.h"
#include "cli/command.h"
#include "cli/print.h"

static int run(char **argv) {
    g_auto(GStrv) operands = cli_parse(&cli_init_command, NULL, argv);
    if (!operands) {
        return CLI_USAGE;
    }
    g_autoptr(GError) error = NULL;
    if (!authoring_init(operands[0], &error)) {
        return cli_fail("%s", error->message);
    }
    cli_print("made the content folder %s", operands[0]);
    return CLI_DONE;
}

const cli_command cli_init_command = {
    .name = "init",
    .operands = "DIR",
    .summary = "makes a content folder",
    .details = "It gets an empty catalog and the default profile. Files that are there already are left alone.",
    .example = "  segue init content",
    .run = run,
};
