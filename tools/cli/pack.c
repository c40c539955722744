#include "authoring/package.h"
#include "cli/command.h"
#include "cli/print.h"
#include "cli/progress.h"

/* GLib's no-break space is two bytes wide, which would put the columns out of line. */
static char *format_size(uint64_t bytes) {
    g_autofree char *size = g_format_size(bytes);
    return g_utf8_normalize(size, -1, G_NORMALIZE_NFKC);
}

static void print_share(const char *name, authoring_share share, const authoring_account *account) {
    g_autofree char *bytes = format_size(share.bytes);
    g_autofree char *before = format_size(share.bytes_before);
    bool shrank = share.bytes != share.bytes_before;
    if (share.files > 0) {
        cli_print("  %-10s %10s %3.0f%%  %zu file%s%s%s", name, bytes,
                  100 * (double)share.bytes / (double)account->whole.bytes, share.files, cli_plural(share.files),
                  shrank ? ", from " : "", shrank ? before : "");
    }
}

static void print_account(const authoring_account *account, const char *out, bool encodes) {
    g_autofree char *bytes = format_size(account->whole.bytes);
    cli_print("packed %zu files, %s, into %s", account->whole.files, bytes, out);
    print_share("music", account->music, account);
    print_share("sounds", account->sounds, account);
    print_share("documents", account->documents, account);
    for (size_t i = 0; i < account->largest_count; i++) {
        const authoring_large_source *source = &account->largest[i];
        g_autofree char *size = format_size(source->bytes);
        cli_print("  %-10s %10s %3.0f%%  %s (%s, %.1f s)", i == 0 ? "largest" : "", size,
                  100 * (double)source->bytes / (double)account->whole.bytes, source->id, source->format,
                  source->seconds);
    }
    if (encodes) {
        cli_print("%zu encoded (%zu from the cache), %zu lossy already, %zu kept lossless as they are",
                  account->encoded, account->from_cache, account->lossy, account->lossless);
    } else if (account->lossless > 0) {
        cli_print("%zu lossless source%s copied; --encode vorbis or --encode opus makes a smaller package",
                  account->lossless, cli_plural(account->lossless));
    }
}

static int run(char **argv) {
    g_autofree char *out = NULL;
    g_autofree char *encoding = NULL;
    g_autofree char *cache = NULL;
    gboolean again = FALSE;
    g_auto(GStrv) roots = NULL;
    g_auto(GStrv) only = NULL;
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &out, "The package: a folder, or one file that ends in .segue",
         "OUT"},
        {"encode", 0, 0, G_OPTION_ARG_FILENAME, &encoding,
         "vorbis[:QUALITY], opus[:KBPS] or flac; 5 and 128 by default", "CODEC"},
        {"encode-again", 0, 0, G_OPTION_ARG_NONE, &again, "Also encode what was imported from MP3, AAC or the like",
         NULL},
        {"cache", 0, 0, G_OPTION_ARG_FILENAME, &cache, "Keep encoded audio here, and not in the user's cache", "DIR"},
        {"root", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &roots,
         "Pack this, or all in FOLDER/, and what it refers to; may be repeated", "ID"},
        {"only", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &only, "Keep only these labels of a parameter; may be repeated",
         "NAME=LABEL,..."},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = cli_parse(&cli_pack_command, options, argv);
    if (!operands) {
        return CLI_USAGE;
    }
    if (!out || !*out) {
        return cli_usage_error(&cli_pack_command, "-o OUT is missing");
    }
    authoring_account account;
    g_autoptr(GError) error = NULL;
    authoring_pack_options wanted = {(const char *const *)roots, (const char *const *)only, .encode_again = again,
                                     .cache = cache};
    if ((encoding && !authoring_parse_encoding(encoding, &wanted.encoding, &error)) ||
        !authoring_pack(operands[0], out, &wanted, cli_start_job(), &account, &error)) {
        return g_error_matches(error, AUTHORING_ERROR, AUTHORING_ERROR_REQUEST)
                   ? cli_usage_error(&cli_pack_command, "%s", error->message)
                   : cli_fail("%s", error->message);
    }
    print_account(&account, out, encoding != NULL);
    return CLI_DONE;
}

const cli_command cli_pack_command = {
    .name = "pack",
    .operands = "DIR",
    .summary = "writes a package, to ship with a game",
    .details = "It holds the roots (without any, every definition) and all that they refer to, validated.\n"
               "--encode leaves lossy sources as they are, and keeps lengths, loops, markers and grids exact.\n"
               "An earlier package at OUT stays whole until the new one takes its place.",
    .example = "  segue pack content -o build/game.segue --encode opus\n"
               "  segue pack content -o build/audio --root music/ruins --root sound/door\n"
               "  segue pack content -o build/german --only language=de",
    .run = run,
};
