/* The latest records, packed into a ring of bytes. Each depends on those before it, through the trends of its floats,
 * and whoever reads or writes carries those along in a cursor. */
#ifndef SG_ENGINE_RECORDING_JOURNAL_H
#define SG_ENGINE_RECORDING_JOURNAL_H

#include "base/queue.h"
#include "engine/recording/summary.h"
#include "engine/recording/trends.h"

/* The most bytes that a record takes. */
enum { SG_LARGEST_RECORD = 32 + 15 * SG_MAX_ARGUMENTS };

typedef struct sg_journal_cursor {
    uint64_t bytes; /* passed so far, as are `records` */
    uint64_t records;
    size_t at;      /* in the ring */
    uint64_t frame; /* of the last record, as is `target` */
    uint32_t target;
    sg_trend *trends;
} sg_journal_cursor;

typedef struct sg_journal {
    uint8_t *ring;
    size_t capacity;
    uint32_t trend_count; /* a power of two */
    sg_journal_cursor oldest;
    sg_journal_cursor end;
} sg_journal;

bool sg_journal_init(sg_journal *journal, sg_heap *heap, size_t capacity, uint32_t voices);

/* Fills a zeroed journal with the same records, and no room for more. Free it after a failure too. */
bool sg_journal_copy(sg_journal *copy, sg_heap *heap, const sg_journal *journal);
void sg_journal_free(sg_journal *journal, sg_heap *heap);

/* Whether room must be made before the next record is added. */
static inline bool sg_journal_full(const sg_journal *journal) {
    return journal->end.bytes - journal->oldest.bytes + SG_LARGEST_RECORD > journal->capacity;
}

/* Moves the oldest records into the summary: the fewest that take that many bytes, or all. */
void sg_journal_drop(sg_journal *journal, sg_summary *summary, size_t bytes);

void sg_journal_add(sg_journal *journal, const sg_record *record);

/* The same for the motion at `first` in a queue of commands, and for as many of those before `end` that follow it with
 * its type and frame as there is room for. Gives the count of the next. */
uint32_t sg_journal_add_motion(sg_journal *journal, const sg_queue *commands, uint32_t first, uint32_t end);

/* Reads the record at a cursor and moves past it; false at the end. */
bool sg_journal_read(const sg_journal *journal, sg_journal_cursor *cursor, sg_record *record);

/* A cursor at the oldest record that leaves the journal as it is. Free its `trends`, which are null without memory. */
sg_journal_cursor sg_journal_begin(const sg_journal *journal, sg_heap *heap);

#endif
