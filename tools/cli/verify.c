#include "authoring/package.h"
#include "cli/command.h"
#include "cli/print.h"
#include "cli/progress.h"

static int run(char **argv) {
    g_auto(GStrv) operands = cli_parse(&cli_verify_command, NULL, argv);
    if (!operands) {
        return CLI_USAGE;
    }
    authoring_package_size size;
    g_autoptr(GError) error = NULL;
    if (!authoring_verify(operands[0], cli_start_job(), &size, &error)) {
        return cli_fail("%s", error->message);
    }
    cli_print("%s is whole: %zu files match its manifest", operands[0], size.files);
    return CLI_DONE;
}

const cli_command cli_verify_command = {
    .name = "verify",
    .operands = "PACKAGE",
    .summary = "checks a package against its manifest",
    .details = "It names each file that is missing, altered or not in the manifest.",
    .example = "  segue verify build/audio",
    .run = run,
};
