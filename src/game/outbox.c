#include "game/outbox.h"

#include <string.h>

static uint64_t *word_of(sg_outbox *outbox, uint64_t number) {
    return &outbox->seen[number % SG_NUMBER_WINDOW / 64];
}

static uint64_t bit_of(uint64_t number) {
    return 1ULL << number % 64;
}

static void slide_to(sg_outbox *outbox, uint64_t number) {
    if (number - outbox->highest >= SG_NUMBER_WINDOW) {
        sg_outbox_forget_numbers(outbox);
        outbox->highest = number;
    }
    while (outbox->highest < number) {
        outbox->highest++;
        *word_of(outbox, outbox->highest) &= ~bit_of(outbox->highest);
    }
}

bool sg_outbox_claim_number(sg_outbox *outbox, uint64_t number) {
    if (number > outbox->highest) {
        slide_to(outbox, number);
    }
    if (outbox->highest - number >= SG_NUMBER_WINDOW || *word_of(outbox, number) & bit_of(number)) {
        return false;
    }
    *word_of(outbox, number) |= bit_of(number);
    return true;
}

void sg_outbox_forget_numbers(sg_outbox *outbox) {
    memset(outbox->seen, 0, sizeof outbox->seen);
    outbox->highest = 0;
}
