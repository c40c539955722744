#include "engine/recording/summary.h"

#include "mixer/link.h"

#include <string.h>

static uint32_t count_targets(uint32_t type, const sg_profile *profile) {
    if (sg_is_game_value(type)) {
        return SG_MAX_PARAMETERS;
    }
    if (sg_is_mark(type)) {
        return type == SG_VOICE_MARK ? profile->limits.voices : 1;
    }
    switch (sg_record_form(type)->target) {
    case SG_TO_BUS:
        return SG_MAX_BUSES;
    case SG_TO_LISTENER:
        return SEGUE_MAX_LISTENERS;
    case SG_TO_NEW_DUCK:
    case SG_TO_DUCK:
        return SG_MAX_DUCKS;
    case SG_TO_NEW_VOICE:
    case SG_TO_VOICE:
        return profile->limits.voices;
    case SG_TO_VOICE_VALUE:
        return profile->limits.voices * SG_MAX_FOLLOWED;
    case SG_TO_NEW_TRACK:
    case SG_TO_TRACK:
    case SG_TO_CUE:
    case SG_TO_NEW_STINGER:
        return sg_track_capacity(profile);
    case SG_TO_ENGINE:
    case SG_TO_MUSIC:
        break;
    }
    return 1;
}

bool sg_summary_init(sg_summary *summary, sg_heap *heap, const sg_profile *profile) {
    size_t entry_count = 0;
    size_t value_count = 0;
    for (uint32_t type = 0; type < SG_RECORD_TYPES; type++) {
        summary->types[type].targets = count_targets(type, profile);
        summary->types[type].value_count = sg_record_form(type)->argument_count;
        entry_count += summary->types[type].targets;
        value_count += (size_t)summary->types[type].targets * summary->types[type].value_count;
    }
    summary->entries = SG_NEW(heap, sg_summary_entry, entry_count);
    summary->values = SG_NEW(heap, segue_word_value, value_count);
    if (!summary->entries || !summary->values) {
        return false;
    }
    sg_summary_entry *entries = summary->entries;
    segue_word_value *values = summary->values;
    for (uint32_t type = 0; type < SG_RECORD_TYPES; type++) {
        summary->types[type].entries = entries;
        summary->types[type].values = values;
        entries += summary->types[type].targets;
        values += (size_t)summary->types[type].targets * summary->types[type].value_count;
    }
    return true;
}

bool sg_summary_copy(sg_summary *copy, sg_heap *heap, const sg_profile *profile, const sg_summary *summary) {
    if (!sg_summary_init(copy, heap, profile)) {
        return false;
    }
    for (uint32_t type = 0; type < SG_RECORD_TYPES; type++) {
        size_t targets = summary->types[type].targets;
        memcpy(copy->types[type].entries, summary->types[type].entries, targets * sizeof(sg_summary_entry));
        memcpy(copy->types[type].values, summary->types[type].values,
               targets * summary->types[type].value_count * sizeof(segue_word_value));
    }
    copy->count = summary->count;
    return true;
}

void sg_summary_free(sg_summary *summary, sg_heap *heap) {
    sg_free(heap, summary->entries);
    sg_free(heap, summary->values);
}

sg_record sg_summary_record(const sg_summary *summary, uint32_t type, uint32_t target) {
    size_t count = summary->types[type].value_count;
    sg_record record = {.type = type, .target = target, .frame = summary->types[type].entries[target].frame};
    memcpy(record.values, summary->types[type].values + target * count, count * sizeof(segue_word_value));
    return record;
}
