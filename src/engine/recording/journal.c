/* A record is a series of integers of seven bits a byte: its type and flags; the step to its frame, and a mask of the
 * values that are not given, where the flags say so; the step to its target; and its values. A number or a vector is
 * instead coded as trends.h has it. */
#include "engine/recording/journal.h"

#include <string.h>

enum { NEW_FRAME = 1, SOME_ABSENT = 2, FLAG_BITS = 2 };

/* Up to this many types of command have trends of their own for every voice. Sharing one only costs bytes. */
enum { TREND_TYPES = 4, TRENDS_A_TARGET = 4 };

bool sg_journal_init(sg_journal *journal, sg_heap *heap, size_t capacity, uint32_t voices) {
    journal->capacity = SG_CLAMP(capacity, 4 * SG_LARGEST_RECORD, SIZE_MAX / 2);
    journal->trend_count = 256;
    while (journal->trend_count < voices * TREND_TYPES * TRENDS_A_TARGET) {
        journal->trend_count *= 2;
    }
    journal->ring = sg_alloc(heap, journal->capacity + SG_LARGEST_RECORD, 1);
    journal->oldest.trends = SG_NEW(heap, sg_trend, journal->trend_count);
    journal->end.trends = SG_NEW(heap, sg_trend, journal->trend_count);
    return journal->ring && journal->oldest.trends && journal->end.trends;
}

void sg_journal_free(sg_journal *journal, sg_heap *heap) {
    sg_free(heap, journal->ring);
    sg_free(heap, journal->oldest.trends);
    sg_free(heap, journal->end.trends);
}

sg_journal_cursor sg_journal_begin(const sg_journal *journal, sg_heap *heap) {
    sg_journal_cursor cursor = journal->oldest;
    cursor.trends = SG_NEW(heap, sg_trend, journal->trend_count);
    if (cursor.trends) {
        memcpy(cursor.trends, journal->oldest.trends, journal->trend_count * sizeof(sg_trend));
    }
    return cursor;
}

bool sg_journal_copy(sg_journal *copy, sg_heap *heap, const sg_journal *journal) {
    size_t used = journal->end.bytes < journal->capacity ? journal->end.at : journal->capacity + SG_LARGEST_RECORD;
    *copy = (sg_journal){.ring = sg_alloc(heap, used + SG_RESIDUAL_BYTES, 1),
                         .capacity = journal->capacity,
                         .trend_count = journal->trend_count,
                         .oldest = sg_journal_begin(journal, heap),
                         .end = {.bytes = journal->end.bytes, .records = journal->end.records}};
    if (copy->ring) {
        memcpy(copy->ring, journal->ring, used);
    }
    return copy->ring && copy->oldest.trends;
}

static inline uint8_t *put(uint8_t *at, uint64_t integer) {
    for (; integer >= 0x80; integer >>= 7) {
        *at++ = (uint8_t)(integer | 0x80);
    }
    *at = (uint8_t)integer;
    return at + 1;
}

static inline uint64_t get(const uint8_t **at) {
    uint64_t integer = 0;
    for (uint32_t shift = 0;; shift += 7) {
        uint8_t byte = *(*at)++;
        integer |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            return integer;
        }
    }
}

/* A record is never cut in two: one that passes the ring's end lies in the spare bytes there, and the next begins as
 * far in from the start. */
static void pass(const sg_journal *journal, sg_journal_cursor *cursor, const uint8_t *end, uint32_t records) {
    size_t at = (size_t)(end - journal->ring);
    cursor->bytes += at - cursor->at;
    cursor->at = at >= journal->capacity ? at - journal->capacity : at;
    cursor->records += records;
}

/* A step either way, in arithmetic that wraps, has its sign in the lowest bit, so that small ones stay short. */
static uint64_t fold_sign(uint64_t step) {
    return step << 1 ^ (0 - (step >> 63));
}

static uint64_t unfold_sign(uint64_t folded) {
    return folded >> 1 ^ (0 - (folded & 1));
}

static uint32_t trend_of(const sg_journal *journal, uint32_t type, uint32_t target) {
    return type * (journal->trend_count / TREND_TYPES) + target * TRENDS_A_TARGET;
}

/* A play has nothing to do with the last one in its slot, and most to do with the play before it. */
static uint32_t first_trend(const sg_journal *journal, const sg_record *record) {
    uint32_t target = record->type == SG_PLAY ? 0 : record->target;
    if (record->type == SG_SET_VOICE_VALUE) {
        return record->type * (journal->trend_count / TREND_TYPES) + sg_slot_of_value(target) * TRENDS_A_TARGET +
               target % SG_MAX_FOLLOWED;
    }
    return trend_of(journal, record->type, target);
}

static uint8_t *put_values(uint8_t *at, const sg_journal *journal, const sg_record *record, const sg_form *form) {
    sg_trend_run run = {journal->end.trends, journal->trend_count - 1, first_trend(journal, record)};
    for (uint32_t i = 0; i < form->argument_count; i++) {
        const segue_word_value *value = &record->values[i];
        const uint32_t floats = sg_floats_in(form->arguments[i].type);
        if (value->given && floats > 0) {
            at = sg_put_floats(at, &run, value->numbers, floats);
        } else if (value->given) {
            at = put(at, sg_is_name(form->arguments[i].type) ? (uintptr_t)value->name : value->integer);
        }
    }
    return at;
}

static const uint8_t *get_values(const uint8_t *at, sg_trend_run run, uint64_t absent, sg_record *record) {
    const sg_form *form = sg_record_form(record->type);
    for (uint32_t i = 0; i < form->argument_count; i++) {
        segue_word_value *value = &record->values[i];
        const uint32_t floats = sg_floats_in(form->arguments[i].type);
        *value = (segue_word_value){.given = !(absent >> i & 1)};
        if (!value->given) {
            continue;
        }
        if (floats > 0) {
            at = sg_get_floats(at, &run, value->numbers, floats);
        } else if (sg_is_name(form->arguments[i].type)) {
            value->name = (const char *)(uintptr_t)get(&at); /* NOLINT(performance-no-int-to-ptr) */
        } else {
            value->integer = get(&at);
        }
    }
    return at;
}

static inline uint8_t *put_head(sg_journal *journal, uint32_t type, uint32_t target, uint64_t frame, uint32_t absent) {
    const sg_journal_cursor end = journal->end;
    journal->end.frame = frame;
    journal->end.target = target;
    uint8_t *at = put(journal->ring + end.at,
                      type << FLAG_BITS | (frame != end.frame ? NEW_FRAME : 0U) | (absent ? SOME_ABSENT : 0U));
    at = frame != end.frame ? put(at, fold_sign(frame - end.frame)) : at;
    at = absent ? put(at, absent) : at;
    return put(at, fold_sign((uint64_t)target - end.target));
}

void sg_journal_add(sg_journal *journal, const sg_record *record) {
    const sg_form *form = sg_record_form(record->type);
    uint32_t absent = 0;
    for (uint32_t i = 0; i < form->argument_count; i++) {
        absent |= record->values[i].given ? 0 : 1U << i;
    }
    uint8_t *at = put_head(journal, record->type, record->target, record->frame, absent);
    pass(journal, &journal->end, put_values(at, journal, record, form), 1);
}

/* Its trends lie side by side, so they need no mask. */
static inline sg_trend_run trends_of_motion(const sg_journal *journal, sg_trend *trends, uint32_t type,
                                            uint32_t target) {
    return (sg_trend_run){&trends[trend_of(journal, type, target) & (journal->trend_count - 1)], UINT32_MAX, 0};
}

/* A run mostly goes through the voices in order, and the mix has pushed all that it needs out of the caches. */
enum { VOICES_AHEAD = 12 };

static inline void prefetch_motion(const sg_journal *journal, sg_trend *trends, uint32_t type, uint32_t target,
                                   const uint8_t *at) {
    SG_PREFETCH_NEAR(trends_of_motion(journal, trends, type, target + VOICES_AHEAD).trends);
    SG_PREFETCH_NEAR(at + SG_LARGEST_RECORD / 2);
}

uint32_t sg_journal_add_motion(sg_journal *journal, const sg_queue *commands, uint32_t first, uint32_t end) {
    const sg_command *command = sg_queue_item(commands, first);
    const sg_command_type type = command->type;
    const uint64_t frame = command->applied_on;
    uint32_t target = command->target;
    uint8_t *at = put_head(journal, type, target, frame, 0);
    const sg_journal kept = *journal; /* which the bytes that are written cannot change */
    const size_t room = kept.capacity - (size_t)(kept.end.bytes - kept.oldest.bytes) - SG_LARGEST_RECORD;
    const uint8_t *const limit = kept.ring + SG_MIN(kept.end.at + room, kept.capacity);
    for (uint32_t count = first + 1;; count++) {
        const float numbers[] = {command->position.x, command->position.y, command->position.z};
        sg_trend_run run = trends_of_motion(&kept, kept.end.trends, type, target);
        prefetch_motion(&kept, kept.end.trends, type, target, at);
        SG_PREFETCH_NEAR(&((const sg_command *)sg_queue_item(commands, count + VOICES_AHEAD))->position);
        SG_PREFETCH_NEAR(sg_queue_item(commands, count + VOICES_AHEAD));
        at = sg_put_floats(at, &run, numbers, SG_COUNT(numbers));
        command = sg_queue_item(commands, count);
        if (count == end || at >= limit || command->type != type || command->applied_on != frame) {
            journal->end.target = target;
            pass(journal, &journal->end, at, count - first);
            return count;
        }
        const uint64_t step = (uint64_t)command->target - target;
        target = command->target;
        at = put(put(at, type << FLAG_BITS), fold_sign(step));
    }
}

bool sg_journal_read(const sg_journal *journal, sg_journal_cursor *cursor, sg_record *record) {
    if (cursor->records == journal->end.records) {
        return false;
    }
    const uint8_t *at = journal->ring + cursor->at;
    uint64_t head = get(&at);
    cursor->frame += head & NEW_FRAME ? unfold_sign(get(&at)) : 0;
    uint64_t absent = head & SOME_ABSENT ? get(&at) : 0;
    cursor->target += (uint32_t)unfold_sign(get(&at));
    record->type = (uint32_t)(head >> FLAG_BITS);
    record->target = cursor->target;
    record->frame = cursor->frame;
    sg_trend_run run = {cursor->trends, journal->trend_count - 1, first_trend(journal, record)};
    pass(journal, cursor, get_values(at, run, absent, record), 1);
    return true;
}

/* Those that come next and have the same type and frame as the last, as far as the journal's byte `end`. */
static void drop_motion(sg_journal *journal, sg_summary *summary, uint32_t type, uint64_t end) {
    const sg_journal kept = *journal;
    const uint8_t *const limit = kept.ring + SG_MIN(kept.oldest.at + (end - kept.oldest.bytes), kept.capacity);
    const uint8_t *at = kept.ring + kept.oldest.at;
    uint32_t target = kept.oldest.target;
    uint32_t count = 0;
    for (const uint8_t *next = at; at < limit && get(&next) == type << FLAG_BITS; at = next, count++) {
        target += (uint32_t)unfold_sign(get(&next));
        sg_trend_run run = trends_of_motion(&kept, kept.oldest.trends, type, target);
        segue_word_value *value = sg_summary_add(summary, type, target, kept.oldest.frame);
        prefetch_motion(&kept, kept.oldest.trends, type, target, at);
        SG_PREFETCH_NEAR(summary->types[type].entries + target + VOICES_AHEAD); /* other types' follow */
        SG_PREFETCH_NEAR(value + VOICES_AHEAD);
        value->given = true;
        next = sg_get_floats(next, &run, value->numbers, 3);
    }
    journal->oldest.target = target;
    pass(journal, &journal->oldest, at, count);
}

void sg_journal_drop(sg_journal *journal, sg_summary *summary, size_t bytes) {
    const uint64_t end = SG_MIN(journal->oldest.bytes + bytes, journal->end.bytes);
    for (sg_record record; journal->oldest.bytes < end && sg_journal_read(journal, &journal->oldest, &record);) {
        memcpy(sg_summary_add(summary, record.type, record.target, record.frame), record.values,
               summary->types[record.type].value_count * sizeof *record.values);
        if (sg_is_motion(record.type) && journal->oldest.bytes < end) {
            drop_motion(journal, summary, record.type, end);
        }
    }
}
