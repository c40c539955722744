#include "content/document.h"

#include "content/arena.h"
#include "content/check.h"
#include "content/defaults.h"
#include "content/read.h"
#include "content/references.h"
#include "content/write.h"
#include "source/file.h"

enum { MIB = 1 << 20 };

size_t sg_size_limit(sg_kind kind) {
    return kind == SG_KIND_CATALOG ? 128 * MIB : MIB;
}

static sg_document *create_document(sg_heap *heap, sg_kind kind, const char *file) {
    sg_arena *arena = sg_arena_create(heap);
    sg_document *document = arena ? sg_arena_take(arena, sizeof *document) : NULL;
    const char *name = document ? sg_arena_copy(arena, file) : NULL;
    if (!name) {
        sg_arena_destroy(arena);
        return NULL;
    }
    document->kind = kind;
    document->file = name;
    document->arena = arena;
    return document;
}

static segue_status parse_tree(const sg_location *file, sg_kind kind, const char *text, size_t length, json_t **tree) {
    size_t limit = sg_size_limit(kind);
    if (length > limit) {
        sg_report_error(file, "too-large", "is %zu bytes long, but a %s may have at most %zu MiB", length,
                        sg_kind_name(kind), limit / MIB);
        return SEGUE_TOO_LARGE;
    }
    return sg_json_parse(file, text, length, tree);
}

/* Only the text tells a forgotten mode from one that says "none", beside distances that are kept for later. */
static void warn_of_no_mode(const sg_location *file, const json_t *tree, const sg_sound_def *sound) {
    const json_t *spatial = json_object_get(tree, "spatial");
    if (json_object_size(spatial) > 0 && !json_object_get(spatial, "mode") && sound->spatial.mode == SG_SPATIAL_NONE) {
        sg_report_warning(
            SG_AT_KEY(file, "spatial"), "no-effect",
            "these settings are those of a point, and a sound is not one by default; add \"mode\": \"point\"");
    }
}

/* The caller releases `*tree`, whatever the result. */
static segue_status fill_document(const sg_location *file, const char *text, size_t length, sg_document *document,
                                  json_t **tree) {
    uint32_t errors = file->report->errors;
    SG_TRY(parse_tree(file, document->kind, text, length, tree));
    SG_TRY(sg_read_tree(file, *tree, document));
    document->digest = sg_digest(0, text, length);
    sg_resolve_within(document, file->report);
    sg_check_document(file, document);
    if (document->kind == SG_KIND_SOUND && file->report->errors == errors) {
        warn_of_no_mode(file, *tree, &document->sound);
    }
    return SEGUE_OK;
}

static segue_status parse_keeping_tree(sg_heap *heap, sg_kind kind, const char *file, const char *text, size_t length,
                                       sg_report *report, sg_document **document, json_t **tree) {
    uint32_t errors = report->errors;
    *document = create_document(heap, kind, file);
    segue_status status =
        *document ? fill_document(SG_IN_FILE(report, file), text, length, *document, tree) : SEGUE_NO_MEMORY;
    if (status != SEGUE_OK) {
        sg_document_free(*document);
        *document = NULL;
        if (status == SEGUE_NO_MEMORY) {
            return sg_no_memory(report->error);
        }
        return status;
    }
    return report->errors == errors ? SEGUE_OK : SEGUE_BAD_CONTENT;
}

segue_status sg_document_parse_partly(sg_heap *heap, sg_kind kind, const char *file, const char *text, size_t length,
                                      sg_report *report, sg_document **document) {
    json_t *tree = NULL;
    segue_status status = parse_keeping_tree(heap, kind, file, text, length, report, document, &tree);
    json_decref(tree);
    return status;
}

segue_status sg_document_format(sg_kind kind, const char *file, const char *text, size_t length, sg_report *report,
                                sg_text *canonical) {
    sg_document *document = NULL;
    json_t *tree = NULL;
    segue_status status = parse_keeping_tree(canonical->heap, kind, file, text, length, report, &document, &tree);
    if (status == SEGUE_OK) {
        sg_write_given(document, tree, canonical);
    }
    json_decref(tree);
    sg_document_free(document);
    return status;
}

segue_status sg_document_fill_defaults(sg_kind kind, const char *file, const char *text, size_t length,
                                       const sg_profile *profile, sg_report *report, sg_text *filled) {
    const sg_location *location = SG_IN_FILE(report, file);
    json_t *tree = NULL;
    segue_status status = parse_tree(location, kind, text, length, &tree);
    const sg_field *schema = tree ? sg_read_version(location, tree, kind) : NULL;
    json_t *whole = schema ? sg_with_defaults(schema, tree, profile) : NULL;
    if (whole) {
        sg_json_dump(whole, filled);
    } else if (tree) {
        status = schema ? SEGUE_NO_MEMORY : SEGUE_BAD_CONTENT;
    }
    json_decref(whole);
    json_decref(tree);
    if (status == SEGUE_NO_MEMORY) {
        return sg_no_memory(report->error);
    }
    return status;
}

segue_status sg_document_read_partly(sg_heap *heap, sg_kind kind, const segue_files *files, const char *path,
                                     sg_report *report, sg_document **document) {
    segue_error cause = SEGUE_INIT(segue_error);
    char *text = NULL;
    size_t length = 0;
    *document = NULL;
    segue_status status = sg_read_file(heap, files, path, sg_size_limit(kind), &text, &length, &cause);
    if (status != SEGUE_OK) {
        return sg_report_file_error(SG_IN_FILE(report, path), status, &cause);
    }
    status = sg_document_parse_partly(heap, kind, path, text, length, report, document);
    sg_free(heap, text);
    return status;
}

static segue_status keep_if_whole(segue_status status, sg_document *read, sg_document **document) {
    if (status == SEGUE_OK) {
        *document = read;
    } else {
        sg_document_free(read);
    }
    return status;
}

segue_status sg_document_parse(sg_heap *heap, sg_kind kind, const char *file, const char *text, size_t length,
                               sg_report *report, sg_document **document) {
    sg_document *read = NULL;
    segue_status status = sg_document_parse_partly(heap, kind, file, text, length, report, &read);
    return keep_if_whole(status, read, document);
}

segue_status sg_document_read(sg_heap *heap, sg_kind kind, const segue_files *files, const char *path,
                              sg_report *report, sg_document **document) {
    sg_document *read = NULL;
    segue_status status = sg_document_read_partly(heap, kind, files, path, report, &read);
    return keep_if_whole(status, read, document);
}

void sg_document_free(sg_document *document) {
    if (document) {
        sg_arena_destroy(document->arena);
    }
}
