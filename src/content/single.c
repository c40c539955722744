/* The public calls on a single document. */
#include "base/sized.h"
#include "content/json_schema.h"
#include "content/references.h"

static segue_status find_kind(const char *name, sg_kind *kind, segue_error *error) {
    for (*kind = SG_KIND_SOUND; *kind <= SG_KIND_PROFILE; (*kind)++) {
        if (strcmp(name, sg_kind_name(*kind)) == 0) {
            return SEGUE_OK;
        }
    }
    return sg_fail(error, SEGUE_BAD_ARGUMENT,
                   "%s is no kind of document; those are catalog, profile, sound, music and track-table",
                   sg_quoted(name).text);
}

/* The caller's document at this version's size, with a file and a text. */
static segue_status take_given(const segue_document *theirs, segue_document *given, sg_kind *kind, segue_error *error) {
    *given = SEGUE_INIT(segue_document);
    if (!SG_TAKE_SIZED(given, theirs) || !given->kind || (!given->text && given->length > 0)) {
        return sg_fail(error, SEGUE_BAD_ARGUMENT, "a document needs its size, its kind and its text");
    }
    given->file = given->file ? given->file : given->kind;
    given->text = given->text ? given->text : "";
    return find_kind(given->kind, kind, error);
}

/* Sets `*document` as sg_document_parse_partly does. */
static segue_status parse_given(sg_heap *heap, const segue_document *theirs, sg_report *report,
                                sg_document **document) {
    sg_heap_init(heap, NULL);
    segue_document given;
    sg_kind kind = SG_KIND_SOUND;
    SG_TRY(take_given(theirs, &given, &kind, report->error));
    return sg_document_parse_partly(heap, kind, given.file, given.text, given.length, report, document);
}

/* Hands over the text if all went well, and frees it. */
static segue_status deliver(segue_status status, sg_text *text, segue_text_fn write, void *user, segue_error *error) {
    if (status == SEGUE_OK && write) {
        return sg_text_deliver(text, write, user, error);
    }
    sg_text_free(text);
    if (!write) {
        return sg_fail(error, SEGUE_BAD_ARGUMENT, "there is no function to receive the text");
    }
    return status;
}

segue_status segue_check_document(const segue_document *document, segue_diagnostic_fn report, void *user,
                                  segue_error *error) {
    sg_heap heap;
    sg_document *read = NULL;
    segue_status status = parse_given(&heap, document, &(sg_report){report, user, error, 0}, &read);
    sg_document_free(read);
    return status;
}

segue_status segue_format_document(const segue_document *document, segue_text_fn write, void *user,
                                   segue_error *error) {
    segue_document given;
    sg_kind kind = SG_KIND_SOUND;
    SG_TRY(take_given(document, &given, &kind, error));
    sg_heap heap;
    sg_heap_init(&heap, NULL);
    sg_text text = {.heap = &heap};
    segue_status status =
        sg_document_format(kind, given.file, given.text, given.length, &(sg_report){.error = error}, &text);
    if (text.length > sg_size_limit(kind)) {
        status = sg_fail(error, SEGUE_TOO_LARGE, "%s: written canonically, it would pass the limit of %zu bytes",
                         given.file, sg_size_limit(kind));
    }
    return deliver(status, &text, write, user, error);
}

/* A profile with wrong fields serves as far as it can be read. */
static segue_status parse_profile(sg_heap *heap, const segue_document *theirs, sg_document **profile,
                                  segue_error *error) {
    segue_document given;
    sg_kind kind = SG_KIND_PROFILE;
    SG_TRY(take_given(theirs, &given, &kind, error));
    if (kind != SG_KIND_PROFILE) {
        return sg_fail(error, SEGUE_BAD_ARGUMENT, "the profile is of the kind %s", given.kind);
    }
    segue_status status =
        sg_document_parse_partly(heap, kind, given.file, given.text, given.length, &(sg_report){0}, profile);
    return status == SEGUE_NO_MEMORY ? sg_no_memory(error) : SEGUE_OK;
}

segue_status segue_fill_defaults(const segue_document *document, const segue_document *profile, segue_text_fn write,
                                 void *user, segue_error *error) {
    segue_document given;
    sg_kind kind = SG_KIND_SOUND;
    SG_TRY(take_given(document, &given, &kind, error));
    sg_heap heap;
    sg_heap_init(&heap, NULL);
    sg_document *read = NULL;
    SG_TRY(profile ? parse_profile(&heap, profile, &read, error) : SEGUE_OK);
    sg_text text = {.heap = &heap};
    segue_status status = sg_document_fill_defaults(kind, given.file, given.text, given.length,
                                                    read ? &read->profile : NULL, &(sg_report){.error = error}, &text);
    sg_document_free(read);
    return deliver(status, &text, write, user, error);
}

segue_status segue_write_schema(const char *kind, segue_text_fn write, void *user, segue_error *error) {
    sg_kind first = SG_KIND_SOUND;
    SG_TRY(kind ? find_kind(kind, &first, error) : SEGUE_OK);
    sg_heap heap;
    sg_heap_init(&heap, NULL);
    sg_text text = {.heap = &heap};
    sg_write_json_schema(first, kind ? first : SG_KIND_PROFILE, &text);
    return deliver(SEGUE_OK, &text, write, user, error);
}

typedef struct listing {
    sg_name_kind named;
    segue_reference_fn each;
    void *user;
} listing;

static void list_reference(void *user, const sg_reference *reference) {
    const listing *list = user;
    const sg_curve_def *curve = reference->holder;
    sg_name_kind named = reference->field->names;
    bool is_send = named == SG_NAMES_CURVE_TARGET && curve->target_kind == SG_TARGET_SEND;
    if (named == SG_NAMES_PARENT || is_send) {
        named = SG_NAMES_BUS;
    } else if (named == SG_NAMES_CONDITION) {
        named = SG_NAMES_PARAMETER;
    }
    if (named == list->named && sg_is_read(*reference->name)) {
        list->each(list->user, *reference->name + (is_send ? strlen(SG_SEND_PREFIX) : 0),
                   sg_field_path(reference->location).text);
    }
}

static segue_status list_references(const segue_document *document, listing list, segue_error *error) {
    if (!list.each) {
        return sg_fail(error, SEGUE_BAD_ARGUMENT, "there is no function to receive the references");
    }
    sg_heap heap;
    sg_report report = {.error = error};
    sg_document *read = NULL;
    segue_status status = parse_given(&heap, document, &report, &read);
    if (!read) {
        return status;
    }
    sg_each_reference(read, &report, list_reference, &list);
    sg_document_free(read);
    return SEGUE_OK;
}

segue_status segue_list_references(const segue_document *document, segue_reference_fn each, void *user,
                                   segue_error *error) {
    return list_references(document, (listing){SG_NAMES_RESOURCE, each, user}, error);
}

segue_status segue_list_names(const segue_document *document, const char *kind, segue_reference_fn each, void *user,
                              segue_error *error) {
    static const sg_choice kinds[] = {
        {"bus", SG_NAMES_BUS, NULL}, {"group", SG_NAMES_GROUP, NULL}, {"parameter", SG_NAMES_PARAMETER, NULL}};
    for (size_t i = 0; kind && i < SG_COUNT(kinds); i++) {
        if (strcmp(kind, kinds[i].name) == 0) {
            return list_references(document, (listing){(sg_name_kind)kinds[i].value, each, user}, error);
        }
    }
    return sg_fail(error, SEGUE_BAD_ARGUMENT, "the kind of name is \"bus\", \"group\" or \"parameter\"");
}
