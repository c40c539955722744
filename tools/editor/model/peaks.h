/* A source's waveform as coarse peaks: at most 1 MiB, however long it is. */
#ifndef EDITOR_MODEL_PEAKS_H
#define EDITOR_MODEL_PEAKS_H

#include "segue/analysis.h"
#include "segue/content.h"

/* The extremes of some samples, with full scale at INT16_MAX. */
typedef struct ed_range {
    int16_t low, high;
} ed_range;

/* One allocation, which is also the cache's file. */
typedef struct ed_peaks {
    uint64_t frames;
    uint64_t span; /* frames in each bucket */
    uint32_t rate;
    uint32_t channels;
    uint32_t count;
    float peak;
    ed_range buckets[][2];
} ed_peaks;

/* Takes a file's peaks from the user's cache, by the digest of its bytes, or else decodes it and caches them.
 * Null on failure or when `progress` cancels. Free with g_free. Blocks. */
ed_peaks *ed_peaks_load(const segue_files *files, const char *path, segue_progress_fn progress, void *user,
                        segue_error *error);

/* The extremes of one channel over the buckets that hold the frames from `begin` to `end`. */
ed_range ed_peaks_range(const ed_peaks *peaks, uint32_t channel, uint64_t begin, uint64_t end);

#endif
