/* What is left of the records that no longer fit: the latest of each type for each target. With a checkpoint, that is
 * enough to put the mix back much as it was. */
#ifndef SG_ENGINE_RECORDING_SUMMARY_H
#define SG_ENGINE_RECORDING_SUMMARY_H

#include "engine/recording/record.h"

typedef struct sg_summary_entry {
    uint64_t order; /* counts the records from 1; 0 if there has been none */
    uint64_t frame;
} sg_summary_entry;

typedef struct sg_summary {
    struct {
        uint32_t targets;
        uint32_t value_count;
        sg_summary_entry *entries; /* for each target */
        segue_word_value *values;  /* those of each entry */
    } types[SG_RECORD_TYPES];
    uint64_t count;
    sg_summary_entry *entries; /* of all types, as are `values` */
    segue_word_value *values;
} sg_summary;

bool sg_summary_init(sg_summary *summary, sg_heap *heap, const sg_profile *profile);
bool sg_summary_copy(sg_summary *copy, sg_heap *heap, const sg_profile *profile, const sg_summary *summary);
void sg_summary_free(sg_summary *summary, sg_heap *heap);

/* Notes a record, and gives the place for its values. */
static inline segue_word_value *sg_summary_add(sg_summary *summary, uint32_t type, uint32_t target, uint64_t frame) {
    summary->types[type].entries[target] = (sg_summary_entry){++summary->count, frame};
    return summary->types[type].values + (size_t)target * summary->types[type].value_count;
}

static inline uint64_t sg_summary_order(const sg_summary *summary, uint32_t type, uint32_t target) {
    return summary->types[type].entries[target].order;
}

/* The latest record of a type for a target. Where there has been none, no value is given. */
sg_record sg_summary_record(const sg_summary *summary, uint32_t type, uint32_t target);

#endif
