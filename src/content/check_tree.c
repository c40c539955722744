/* A sound against what the headers of its sources say. It answers for its own items, and for what it asks of the sounds
 * inside it: that they hold its loop, or be mono. The rest of those is said when they are checked themselves. */
#include "content/check.h"
#include "content/usage.h"

#include <string.h>

typedef struct checking {
    const sg_location *file;
    const sg_node *root;
    const sg_catalog *catalog;
    const sg_known *known;
    sg_known_source first_looped;
    sg_known_source shortest_looped;
    bool has_warned_of_piling;
} checking;

/* The item of the sound that leads to a node. */
static uint32_t item_toward(const sg_node *root, const sg_node *node) {
    while (node->parent != root) {
        node = node->parent;
    }
    return (uint32_t)(node - node->parent->children);
}

#define AT_NODE(work, node) SG_AT_ITEM((work)->file, "variations", item_toward((work)->root, node))

static void check_inner_sound(const sg_location *location, const sg_item_def *item) {
    const char *key = item->begin_frame > 0 ? "begin_frame" : item->end_frame > 0 ? "end_frame" : "markers";
    if (item->begin_frame > 0 || item->end_frame > 0 || item->marker_count > 0) {
        sg_report_error(
            SG_AT_KEY(location, key), "bad-trim",
            "\"%s\" is a sound, and only an audio source has frames; move \"%s\" to the items of that sound",
            item->source, key);
    }
}

static void check_frames(const sg_location *location, const sg_item_def *item, sg_known_source source) {
    if (item->end_frame > source.frames || item->begin_frame >= source.frames) {
        bool is_end = item->end_frame > source.frames;
        sg_numeral cure = sg_double_numeral((double)source.frames);
        sg_report_problem(SG_AT_KEY(location, is_end ? "end_frame" : "begin_frame"),
                          &(sg_problem){.code = "bad-trim", .suggestion = is_end ? cure.text : NULL},
                          "found %llu, but %s has only %llu frames",
                          (unsigned long long)(is_end ? item->end_frame : item->begin_frame), source.path,
                          source.frames);
        return;
    }
    unsigned long long begin = item->begin_frame;
    unsigned long long end = item->end_frame ? item->end_frame : source.frames;
    for (uint32_t i = 0; i < item->marker_count; i++) {
        const sg_location *at = SG_AT_KEY(SG_AT_ITEM(location, "markers", i), "frame");
        unsigned long long frame = item->markers[i].frame;
        if (frame > source.frames && frame != SG_NEVER) {
            sg_report_error(at, "marker-past-end", "found %llu, but %s has only %llu frames", frame, source.path,
                            source.frames);
        } else if ((frame < begin || frame > end) && frame != SG_NEVER) {
            sg_report_warning(at, "no-effect",
                              "found %llu, but only frames %llu to %llu are played, so it is never reached; a marker's "
                              "frame counts from the source's start",
                              frame, begin, end);
        }
    }
}

static void check_looped(checking *work, const sg_node *leaf, const sg_usage *usage, sg_known_source source) {
    const sg_loop_def *loop = &usage->loop;
    sg_known_source *first = &work->first_looped;
    *first = first->path ? *first : source;
    if ((loop->begin_frame > 0 || loop->end_frame > 0) && source.rate != first->rate) {
        sg_report_error(AT_NODE(work, leaf), "rates-differ",
                        "%s is at %u Hz and %s at %u Hz, but the variations of a loop share its frame numbers; export "
                        "them at one sample rate",
                        source.path, source.rate, first->path, first->rate);
        return;
    }
    if (!work->shortest_looped.path || source.frames < work->shortest_looped.frames) {
        work->shortest_looped = source;
    }
    bool each_fits =
        sg_usage_fits(&(sg_usage){.loop = *loop}, source.frames) &&
        sg_usage_fits(&(sg_usage){.begin_frame = usage->begin_frame, .end_frame = usage->end_frame}, source.frames);
    if (each_fits && !sg_usage_fits(usage, source.frames)) {
        sg_report_error(AT_NODE(work, leaf), "bad-trim",
                        "the part of %s that is played lies wholly outside the loop; the frames of both count from the "
                        "source's start",
                        source.path);
    }
}

/* What both loops and repeats, whichever sound is the outer, would be started again and again, and never end. */
static void check_repeated(checking *work, const sg_node *leaf, const sg_usage *usage, sg_known_source source) {
    const sg_sound_def *sound = work->root->sound;
    uint64_t end = usage->end_frame ? usage->end_frame : source.frames;
    double ms = 1000 * ((double)end - (double)usage->begin_frame) / source.rate / usage->rate;
    double overlapping = 2 * ms / (sound->repeat.min_ms + sound->repeat.max_ms);
    if (work->has_warned_of_piling || !(usage->looper || overlapping >= SG_MAX_PARTS)) {
        return;
    }
    work->has_warned_of_piling = true;
    sg_report_warning(AT_NODE(work, leaf), "repeats-pile-up",
                      "%s %s, so its repeats pile up until the oldest are cut off, at %d; %s", source.path,
                      usage->looper ? "loops" : "lasts far longer than the time between starts", SG_MAX_PARTS,
                      usage->looper ? "remove the loop or the repeat" : "shorten it, or repeat it less often");
}

/* A source may come twice where that means something. Twice the same in a draw is a slip, as of a merge. */
static void check_draw(checking *work, const sg_node *leaf) {
    const sg_item_def *item = leaf->item;
    const sg_sound_def *sound = work->root->sound;
    for (const sg_item_def *earlier = sound->variations; sound->pick == SG_PICK_RANDOM && earlier < item; earlier++) {
        if (item->is_bare && earlier->is_bare && sg_is_read(earlier->source) &&
            strcmp(earlier->source, item->source) == 0) {
            sg_report_error(AT_NODE(work, leaf), "duplicate",
                            "\"%s\" is in the draw twice; remove one, and give the other a \"weight\" to favour it",
                            item->source);
            return;
        }
    }
}

static void check_leaf(checking *work, const sg_node *leaf) {
    sg_known_source source = sg_know_source(work->catalog, work->known, leaf->item->source);
    if (!source.path) {
        return;
    }
    sg_usage usage = sg_usage_of(leaf);
    if (leaf->parent == work->root) {
        check_frames(AT_NODE(work, leaf), leaf->item, source);
        check_draw(work, leaf);
    }
    if (usage.looper == work->root) {
        check_looped(work, leaf, &usage, source);
    }
    if (sg_node_repeats(work->root) || (usage.repeated && usage.looper == work->root)) {
        check_repeated(work, leaf, &usage, source);
    }
    if (source.channels == 2 && usage.mono) {
        sg_report_warning(
            AT_NODE(work, leaf), "stereo-point",
            "%s is stereo, and a point sound plays it as the mean of both channels; export it in mono, or "
            "set spatial.mode to \"none\"",
            source.path);
    }
}

static void check_items(checking *work, const sg_node *parent) {
    for (const sg_node *node = parent->children; node < parent->children + parent->sound->variation_count; node++) {
        if (!node->sound) {
            check_leaf(work, node);
            continue;
        }
        if (parent == work->root) {
            check_inner_sound(AT_NODE(work, node), node->item);
        }
        check_items(work, node);
    }
}

segue_status sg_check_tree(const sg_document *document, const sg_node *root, const sg_catalog *catalog,
                           const sg_known *known, sg_report *report) {
    uint32_t errors = report->errors;
    checking work = {SG_IN_FILE(report, document->file), root, catalog, .known = known};
    check_items(&work, root);
    sg_check_loop_fits(work.file, &document->sound.loop, work.shortest_looped);
    return report->errors == errors ? SEGUE_OK : SEGUE_BAD_CONTENT;
}
