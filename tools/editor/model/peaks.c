#include "model/peaks.h"

#include <glib.h>
#include <math.h>

enum { MOST_BUCKETS = 1 << 17, READ_BYTES = 1 << 16 };

/* Finding the digest is taken as this share of the work. */
static const double DIGEST_SHARE = 0.5;
static const ed_range EMPTY = {INT16_MAX, -INT16_MAX};

typedef struct analysis {
    const segue_files *files;
    const char *path;
    segue_progress_fn progress;
    void *user;
    segue_error *error;
    ed_peaks *peaks;
} analysis;

static size_t bytes_for(size_t buckets) {
    return sizeof(ed_peaks) + buckets * sizeof(ed_range[2]);
}

static ed_range widest(ed_range a, ed_range b) {
    return (ed_range){MIN(a.low, b.low), MAX(a.high, b.high)};
}

/* Doubling the span whenever the buckets run out bounds the memory without knowing the length. */
static void halve(ed_peaks *peaks) {
    peaks->count /= 2;
    peaks->span *= 2;
    for (size_t i = 0; i < peaks->count; i++) {
        for (size_t channel = 0; channel < 2; channel++) {
            peaks->buckets[i][channel] = widest(peaks->buckets[2 * i][channel], peaks->buckets[2 * i + 1][channel]);
        }
    }
}

static void begin_bucket(ed_peaks *peaks) {
    if (peaks->count == MOST_BUCKETS) {
        halve(peaks);
    }
    peaks->buckets[peaks->count][0] = peaks->buckets[peaks->count][1] = EMPTY;
    peaks->count++;
}

static ed_range range_of(const float *samples, size_t frames, size_t stride) {
    float low = 1;
    float high = -1;
    for (size_t i = 0; i < frames; i++) {
        low = MIN(low, samples[i * stride]);
        high = MAX(high, samples[i * stride]);
    }
    return (ed_range){(int16_t)(fmaxf(low, -1) * INT16_MAX), (int16_t)(fminf(high, 1) * INT16_MAX)};
}

static bool add_samples(void *user, const segue_audio_info *info, const float *samples, size_t frames) {
    analysis *work = user;
    ed_peaks *peaks = work->peaks;
    while (frames > 0) {
        if (peaks->frames == peaks->count * peaks->span) {
            begin_bucket(peaks);
        }
        size_t taken = MIN(frames, peaks->count * peaks->span - peaks->frames);
        for (uint32_t channel = 0; channel < info->channels; channel++) {
            ed_range *bucket = &peaks->buckets[peaks->count - 1][channel];
            *bucket = widest(*bucket, range_of(samples + channel, taken, info->channels));
        }
        samples += taken * info->channels;
        frames -= taken;
        peaks->frames += taken;
    }
    double done = info->frames > 0 ? (double)peaks->frames / (double)info->frames : 0;
    return work->progress(work->user, DIGEST_SHARE + (1 - DIGEST_SHARE) * done, work->path);
}

static ed_peaks *decode(analysis *work) {
    g_autofree ed_peaks *peaks = g_malloc0(bytes_for(MOST_BUCKETS));
    peaks->span = 1;
    work->peaks = peaks;
    segue_audio_info info = SEGUE_INIT(segue_audio_info);
    if (segue_analyse_audio(work->files, work->path, add_samples, work, &info, work->error) != SEGUE_OK) {
        return NULL;
    }
    peaks->rate = info.rate;
    peaks->channels = info.channels;
    peaks->peak = info.peak;
    return g_memdup2(peaks, bytes_for(peaks->count));
}

/* Null where the file cannot be read to its end; decoding then says why. */
static char *cache_path(const analysis *work) {
    const segue_files *files = work->files;
    void *file = NULL;
    uint64_t length = 0;
    if (files->open(files->user, work->path, &file, &length, work->error) != SEGUE_OK) {
        return NULL;
    }
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree guchar *buffer = g_malloc(READ_BYTES);
    uint64_t read = 0;
    size_t got = READ_BYTES;
    while (got == READ_BYTES && files->read(files->user, file, buffer, READ_BYTES, &got, work->error) == SEGUE_OK &&
           work->progress(work->user, DIGEST_SHARE * (double)read / (double)(length + 1), work->path)) {
        g_checksum_update(digest, buffer, (gssize)got);
        read += got;
    }
    files->close(files->user, file);
    return read == length
               ? g_build_filename(g_get_user_cache_dir(), "segue", "peaks-1", g_checksum_get_string(digest), NULL)
               : NULL;
}

static ed_peaks *read_cache(const char *path) {
    g_autofree char *bytes = NULL;
    gsize length = 0;
    if (!g_file_get_contents(path, &bytes, &length, NULL) || length < sizeof(ed_peaks)) {
        return NULL;
    }
    const ed_peaks *peaks = (void *)bytes;
    bool sound = length == bytes_for(peaks->count) && peaks->span > 0 && peaks->rate > 0 && peaks->channels - 1 < 2;
    return sound ? (void *)g_steal_pointer(&bytes) : NULL;
}

/* A cache that cannot be written only costs time. */
static void write_cache(const char *path, const ed_peaks *peaks) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    g_file_set_contents(path, (const char *)peaks, (gssize)bytes_for(peaks->count), NULL);
}

ed_peaks *ed_peaks_load(const segue_files *files, const char *path, segue_progress_fn progress, void *user,
                        segue_error *error) {
    analysis work = {.files = files, .path = path, .progress = progress, .user = user, .error = error};
    g_autofree char *cached = cache_path(&work);
    ed_peaks *peaks = cached ? read_cache(cached) : NULL;
    if (!peaks) {
        peaks = decode(&work);
        if (peaks && cached) {
            write_cache(cached, peaks);
        }
    }
    return peaks;
}

ed_range ed_peaks_range(const ed_peaks *peaks, uint32_t channel, uint64_t begin, uint64_t end) {
    ed_range range = EMPTY;
    uint64_t last = MIN(end / peaks->span + 1, peaks->count);
    for (uint64_t i = begin / peaks->span; i < last; i++) {
        range = widest(range, peaks->buckets[i][channel]);
    }
    return range;
}
