/* Memory, messages and limits for the whole disc library. */
#ifndef SG_DISC_SUPPORT_H
#define SG_DISC_SUPPORT_H

#include "segue/files.h"

enum { SG_DISC_PATH_LIMIT = 4096 };

/* What the game supplied. */
typedef struct sg_disc_host {
    segue_files files;
    segue_allocator allocator;
} sg_disc_host;

/* Zeroed; null when there is none. */
void *sg_disc_allocate(const sg_disc_host *host, size_t bytes);
void sg_disc_release(const sg_disc_host *host, void *memory);

/* Both cut what does not fit, between characters. The arguments may point into the old message. */
#if defined(__GNUC__) && !defined(__MINGW32__)
#define SG_DISC_PRINTF __attribute__((format(printf, 2, 3)))
#else
#define SG_DISC_PRINTF
#endif
void sg_disc_say(segue_error *error, const char *format, ...) SG_DISC_PRINTF;
#define sg_disc_add(error, format, ...) sg_disc_say(error, "%s" format, (error)->message, __VA_ARGS__)

#define sg_disc_fail(error, status, ...) (sg_disc_say(error, __VA_ARGS__), (status))
#define sg_disc_no_memory(error) sg_disc_fail(error, SEGUE_NO_MEMORY, "out of memory")

/* Returns from the calling function unless the call succeeds. */
#define SG_DISC_TRY(call)                                                                                              \
    do {                                                                                                               \
        segue_status outcome = (call);                                                                                 \
        if (outcome != SEGUE_OK) {                                                                                     \
            return outcome;                                                                                            \
        }                                                                                                              \
    } while (0)

static inline uint64_t sg_disc_least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

#endif
