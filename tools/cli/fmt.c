#include "authoring/catalog.h"
#include "authoring/document.h"
#include "cli/command.h"
#include "cli/print.h"
#include "cli/progress.h"

typedef struct formatting {
    const char *folder;
    gboolean only_check;
    bool failed;
} formatting;

static void keep_text(void *kept, const char *text, size_t length) {
    *(GBytes **)kept = g_bytes_new(text, length);
}

/* Null, after saying why, for a document that is wrong. */
static GBytes *canonical_text(const char *kind, const char *path, GBytes *text) {
    segue_document document = SEGUE_INIT(segue_document);
    document.kind = kind;
    document.file = path;
    document.text = g_bytes_get_data(text, &document.length);
    GBytes *canonical = NULL;
    segue_error error = SEGUE_INIT(segue_error);
    if (segue_format_document(&document, keep_text, &canonical, &error) == SEGUE_BAD_CONTENT) {
        segue_check_document(&document, cli_print_diagnostic, NULL, NULL);
    } else if (!canonical) {
        cli_fail("%s", error.message);
    }
    return canonical;
}

/* False if the document could not be read, or is wrong. */
static bool format_one(formatting *job, const char *kind, const char *path) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) text = authoring_read_text(job->folder, kind, path, &error);
    g_autoptr(GBytes) canonical = text ? canonical_text(kind, path, text) : NULL;
    if (canonical && !g_bytes_equal(canonical, text)) {
        g_autofree char *digest = authoring_digest(text);
        if (job->only_check || authoring_save_text(job->folder, path, canonical, digest, &error)) {
            cli_print("%s", path);
        }
        job->failed |= job->only_check;
    }
    if (error) {
        cli_fail("%s", error->message);
    }
    job->failed |= !canonical || error;
    return canonical != NULL;
}

static int format_definitions(formatting *job) {
    g_autoptr(GError) error = NULL;
    g_autoptr(authoring_catalog) catalog = authoring_catalog_read(job->folder, &error);
    if (!catalog) {
        return cli_fail("%s", error->message);
    }
    for (guint i = 0; i < catalog->resources->len; i++) {
        const authoring_resource *resource = catalog->resources->pdata[i];
        if (!cli_progress(NULL, (double)i / catalog->resources->len, resource->path)) {
            return cli_fail("interrupted before %s", resource->path);
        }
        if (authoring_is_definition(resource)) {
            format_one(job, resource->kind, resource->path);
        }
    }
    return job->failed ? CLI_FAILED : CLI_DONE;
}

static int run(char **argv) {
    formatting job = {0};
    const GOptionEntry options[] = {{"check", 0, 0, G_OPTION_ARG_NONE, &job.only_check,
                                     "Change nothing, and fail if a document would change", NULL},
                                    {0}};
    g_auto(GStrv) operands = cli_parse(&cli_fmt_command, options, argv);
    if (!operands) {
        return CLI_USAGE;
    }
    job.folder = operands[0];
    cli_catch_interrupts();
    bool has_catalog = format_one(&job, "catalog", AUTHORING_CATALOG_FILE);
    format_one(&job, "profile", AUTHORING_PROFILE_FILE);
    return has_catalog ? format_definitions(&job) : CLI_FAILED;
}

const cli_command cli_fmt_command = {
    .name = "fmt",
    .operands = "DIR",
    .summary = "rewrites the documents canonically",
    .details = "Prints the path of each document that changes. One that is wrong, or of an unknown\n"
               "version, is reported and left as it is.",
    .example = "  segue fmt content --check",
    .run = run,
};
