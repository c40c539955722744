/* What the definitions ask of each audio file: its quality, and where its seams are. */
#include "authoring/defaults.h"
#include "authoring/markers.h"
#include "authoring/packing/packing.h"
#include "authoring/positions.h"

#define FILE_END UINT64_MAX

typedef struct survey {
    GHashTable *sources;   /* by path */
    GHashTable *by_id;     /* the resources that are packed */
    GHashTable *documents; /* from a resource to its tree, with its defaults */
    GHashTable *asked;     /* from a resource to the best quality that has been passed down to it */
} survey;

static double number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static uint64_t end_of(const json_t *object) {
    return number_at(object, "end_frame") > 0 ? (uint64_t)number_at(object, "end_frame") : FILE_END;
}

static const json_t *loop_of(const json_t *document) {
    const json_t *loop = json_object_get(document, "loop");
    return json_is_true(json_object_get(loop, "enabled")) ? loop : NULL;
}

static pack_source *find_source(const survey *work, const char *id) {
    const authoring_resource *resource = id ? g_hash_table_lookup(work->by_id, id) : NULL;
    return resource ? g_hash_table_lookup(work->sources, resource->path) : NULL;
}

static void add_edges(pack_source *source, uint64_t begin, uint64_t end) {
    g_array_append_vals(source->edges, (pack_edge[]){{.frame = begin}, {.frame = end}}, 2);
}

static void ask_quality(survey *work, const authoring_resource *resource, pack_quality quality) {
    if (quality <= GPOINTER_TO_UINT(g_hash_table_lookup(work->asked, resource))) {
        return;
    }
    g_hash_table_insert(work->asked, (void *)resource, GUINT_TO_POINTER(quality));
    pack_source *source = g_hash_table_lookup(work->sources, resource->path);
    if (source) {
        source->quality = MAX(source->quality, quality);
    }
    for (guint i = 0; i < resource->uses->len; i++) {
        ask_quality(work, resource->uses->pdata[i], quality);
    }
}

/* A loop and a chain both reach into the sounds below them. Validation has bounded the tree. */
static void survey_sound(survey *work, const json_t *sound, const json_t *loop, bool is_chained) {
    const json_t *items = json_object_get(sound, "variations");
    loop = loop_of(sound) ? loop_of(sound) : loop;
    is_chained |= g_strcmp0(authoring_text_of(sound, "pick"), "chain") == 0;
    for (size_t i = 0; (loop || is_chained) && i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        const char *id = authoring_item_source(item);
        pack_source *source = find_source(work, id);
        uint64_t begin = (uint64_t)number_at(item, "begin_frame");
        if (!source) {
            survey_sound(work, g_hash_table_lookup(work->documents, g_hash_table_lookup(work->by_id, id)), loop,
                         is_chained);
            continue;
        }
        if (loop) {
            add_edges(source, MAX(begin, (uint64_t)number_at(loop, "begin_frame")), MIN(end_of(item), end_of(loop)));
        }
        if (is_chained) {
            add_edges(source, begin, end_of(item));
        }
    }
}

/* Its first bar line is an edge too, since another section leads into it. */
static void survey_section(survey *work, const json_t *cue, const json_t *section) {
    const json_t *loop = json_object_get(section, "loop");
    authoring_position first = authoring_first_position(cue, section);
    authoring_position begin = authoring_position_of(first, number_at(loop, "intro_bars") + 1, 1);
    authoring_position end = authoring_position_of(begin, begin.bar + number_at(loop, "bars"), 1);
    const pack_edge edges[] = {{.seconds = first.start}, {.seconds = begin.start}, {.seconds = end.start}};
    const json_t *layers = json_object_get(section, "layers");
    for (size_t i = 0; i < json_array_size(layers); i++) {
        const json_t *takes = json_object_get(json_array_get(layers, i), "source");
        for (size_t take = 0; take < MAX(json_array_size(takes), 1); take++) {
            pack_source *source =
                find_source(work, json_string_value(json_is_array(takes) ? json_array_get(takes, take) : takes));
            if (source) {
                source->is_music = true;
                g_array_append_vals(source->edges, edges, G_N_ELEMENTS(edges));
            }
        }
    }
}

static void survey_definition(survey *work, const authoring_resource *resource) {
    const json_t *document = g_hash_table_lookup(work->documents, resource);
    const char *quality = authoring_text_of(document, "quality");
    ask_quality(work, resource,
                g_strcmp0(quality, "lossless") == 0 ? PACK_LOSSLESS
                : g_strcmp0(quality, "high") == 0   ? PACK_HIGH
                                                    : PACK_STANDARD);
    survey_sound(work, document, NULL, false);
    const json_t *sections = json_object_get(document, "sections");
    for (size_t i = 0; i < json_array_size(sections); i++) {
        survey_section(work, document, json_array_get(sections, i));
    }
    pack_source *track = find_source(work, authoring_text_of(document, "source"));
    if (track) {
        track->is_music = true;
    }
    if (track && loop_of(document)) {
        add_edges(track, (uint64_t)number_at(loop_of(document), "begin_frame"), end_of(loop_of(document)));
    }
}

static json_t *read_definition(const pack_plan *plan, const authoring_resource *resource, GError **error) {
    GBytes *text = g_hash_table_lookup(plan->rewritten, resource->path);
    g_autoptr(json_t) tree = text ? authoring_parse(text, resource->path, error)
                                  : authoring_read(plan->folder, resource->kind, resource->path, NULL, error);
    if (!tree || !pack_check_unchanged(plan, resource->path, error)) {
        return NULL;
    }
    return json_object_get(tree, "sections") ? authoring_with_defaults(tree, "music", NULL) : g_steal_pointer(&tree);
}

static void free_source(void *memory) {
    pack_source *source = memory;
    g_array_unref(source->edges);
    g_free(source->staged);
    g_free(source->digest);
    g_free(source);
}

static void release_tree(void *tree) {
    json_decref(tree);
}

GHashTable *pack_find_sources(const pack_plan *plan, GError **error) {
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) documents = g_hash_table_new_full(NULL, NULL, NULL, release_tree);
    g_autoptr(GHashTable) asked = g_hash_table_new(NULL, NULL);
    survey work = {g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_source), by_id, documents, asked};
    for (guint i = 0; i < plan->resources->len; i++) {
        authoring_resource *resource = plan->resources->pdata[i];
        g_hash_table_insert(by_id, resource->id, resource);
        if (authoring_is_definition(resource)) {
            json_t *document = read_definition(plan, resource, error);
            if (!document) {
                g_hash_table_unref(work.sources);
                return NULL;
            }
            g_hash_table_insert(documents, resource, document);
        } else if (!g_hash_table_contains(work.sources, resource->path)) {
            pack_source source = {resource, .edges = g_array_new(false, false, sizeof(pack_edge))};
            g_hash_table_insert(work.sources, resource->path, g_memdup2(&source, sizeof source));
        }
    }
    for (guint i = 0; i < plan->resources->len; i++) {
        survey_definition(&work, plan->resources->pdata[i]);
    }
    return work.sources;
}
