/* A sound with all the sounds inside it laid out as one tree, whose leaves are audio. The loader makes it, and it never
 * changes. A sound that comes twice has two nodes, since its audio is held as the outermost sound needs it. */
#ifndef SG_CONTENT_TREE_H
#define SG_CONTENT_TREE_H

#include "content/definitions.h"
#include "dsp/source.h"

enum {
    SG_MAX_DEPTH = 8,             /* of sounds inside sounds, the outermost included */
    SG_MAX_NODES = 4096,          /* of one tree */
    SG_MAX_CHOSEN = 32,           /* sources that one play, or one turn of a repeat, can choose */
    SG_MAX_PARTS = 64,            /* and that one voice plays at once, with repeats that overlap */
    SG_ROUND_BITS = 44,           /* of a seed, which tell all that one play takes from shuffles and sequences */
    SG_MAX_SOUND_PARAMETERS = 16, /* that the curves and conditions of one tree follow */
    SG_MAX_FOLLOWED               /* those and `occlusion` */
};

/* How far a sound's shuffle or sequence has come. It is the control thread's, and outlasts reloads. */
typedef struct sg_round {
    uint64_t played[SG_MAX_VARIATIONS / 64 + 1];
    uint32_t next; /* the item after the latest; 0 before the first */
} sg_round;

typedef struct sg_node {
    const sg_item_def *item;   /* the root has one that changes nothing */
    const sg_sound_def *sound; /* null for a leaf */
    const struct sg_node *parent;
    const struct sg_node *children; /* one for each of the sound's variations */
    sg_round *round;

    const sg_clip_shape *shape; /* a leaf's, of whichever it has */

    /* A leaf has one of the first two. Under a sound that repeats it is the first, as the renderer opens no files. */
    const sg_source *in_memory;
    const struct sg_streamed *streamed;
    const char *source_id;
    uint64_t first_frame; /* of the source, at which the leaf's audio begins */
} sg_node;

typedef struct sg_tree {
    const sg_node *nodes; /* the root first, and every parent before its children */
    uint32_t node_count;

    /* By sg_tree_measure. */
    uint32_t most_parts;
    uint32_t most_streams;
    uint8_t parameters[SG_MAX_FOLLOWED];
    uint32_t parameter_count;
    double last_age;       /* from which no curve on `age` changes; below 0 without one */
    bool endless;          /* it has a loop or a repeat */
    bool has_curves;       /* or anything else that sg_part_shape reads */
    bool has_inner_curves; /* or filters, on an item or a sound inside the outermost */
    bool occludes;         /* it is a point with no curve on `occlusion`, so it gets the default */
    bool follows_place;    /* one of them follows a parameter that is measured from where the voice is */
    bool has_conditions;
    bool has_rounds;
    bool is_plain; /* one source at a time, with no delay, markers or repeat */
} sg_tree;

static inline bool sg_node_repeats(const sg_node *node) {
    return node->sound && node->sound->repeat.max_ms > 0;
}

/* Works out the rest from the nodes, whose leaves have their audio. False if they follow too many parameters. */
bool sg_tree_measure(sg_tree *tree);

/* The place of a parameter among those that the tree follows, or SG_NONE. */
uint32_t sg_tree_find_parameter(const sg_tree *tree, uint32_t parameter);

#endif
