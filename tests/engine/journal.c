/* Runs of motion through a journal that wraps many times. */
#include "engine/recording/journal.h"
#include "support/test.h"

enum { VOICES = 200, TICKS = 60, COMMANDS = VOICES * TICKS };

/* Runs of every length, steps between targets of one byte and of two, and residuals of every size. */
static sg_command motion_at(uint32_t count) {
    const uint64_t chance = sg_scramble(count);
    const float place = (float)(chance >> 40) / (float)(1U << chance % 24);
    return (sg_command){count / 97 % 2 ? SG_SET_POSITION : SG_SET_VELOCITY,
                        (uint32_t)(chance % 5 ? count : chance >> 8) % VOICES, .applied_on = count / VOICES * 768ULL,
                        .position = {place, 1, -(float)count}};
}

static void assert_is(const sg_record *record, uint32_t count) {
    const sg_command command = motion_at(count);
    assert_int_equal(record->type, command.type);
    assert_int_equal(record->target, command.target);
    assert_int_equal(record->frame, command.applied_on);
    assert_true(record->values->given);
    assert_memory_equal(record->values->numbers, &command.position, sizeof command.position);
}

static void add_all(sg_journal *journal, sg_summary *summary, sg_heap *heap) {
    sg_queue commands = {0};
    assert_true(sg_queue_init(&commands, heap, COMMANDS, sizeof(sg_command)));
    for (uint32_t count = 0; count < COMMANDS; count++) {
        *(sg_command *)sg_queue_stage(&commands) = motion_at(count);
    }
    for (uint32_t count = 0; count < COMMANDS; count = sg_journal_add_motion(journal, &commands, count, COMMANDS)) {
        sg_journal_drop(journal, summary, sg_journal_full(journal) ? SG_LARGEST_RECORD + count % 500 : 0);
    }
    sg_free(heap, commands.items);
}

TEST(what_is_kept_reads_back_and_the_summary_has_the_latest_of_the_rest) {
    sg_heap heap;
    sg_journal journal = {0};
    sg_summary summary = {0};
    sg_record record;
    sg_heap_init(&heap, NULL);
    assert_true(sg_journal_init(&journal, &heap, 5000, VOICES));
    assert_true(sg_summary_init(&summary, &heap, &(sg_profile){.limits.voices = VOICES}));
    add_all(&journal, &summary, &heap);
    assert_in_range(summary.count, COMMANDS - 1000, COMMANDS - 200);
    uint32_t count = 0;
    for (; count < summary.count; count++) {
        const sg_command command = motion_at(count);
        const uint64_t order = sg_summary_order(&summary, command.type, command.target);
        assert_true(order > count);
        record = sg_summary_record(&summary, command.type, command.target);
        assert_is(&record, (uint32_t)order - 1);
    }
    while (sg_journal_read(&journal, &journal.oldest, &record)) {
        assert_is(&record, count++);
    }
    assert_int_equal(count, COMMANDS);
    sg_summary_free(&summary, &heap);
    sg_journal_free(&journal, &heap);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_kept_reads_back_and_the_summary_has_the_latest_of_the_rest)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
