/* Decides what becomes of each audio file, and has a thread for each core make it. */
#include "authoring/disk.h"
#include "authoring/formats/wav_writer.h"
#include "authoring/packing/cache.h"
#include "authoring/packing/encode.h"
#include "authoring/packing/packing.h"

#include <math.h>
#include <stdatomic.h>

#define LOOK_AGAIN_AFTER (2 * G_TIME_SPAN_MILLISECOND)

/* A lossy codec's headers alone outweigh a shorter one. */
enum { FEWEST_LOSSY_FRAMES = 256 };

typedef struct encoder_pool {
    const pack_plan *plan;
    const char *cache;
    GPtrArray *sources; /* the largest first, so that no core is left alone with it at the end */
    atomic_uint next;
    atomic_uint working;
    atomic_bool stopped;
} encoder_pool;

typedef struct worker {
    encoder_pool *pool;
    GThread *thread;
    _Atomic(const pack_source *) current;
    atomic_uint_least64_t done; /* in bytes of the sources */
    uint64_t finished;
    GError *error;
    GError *cache_error;
} worker;

static bool examine(const segue_files *files, pack_source *source, GError **error) {
    const char *path = source->resource->path;
    segue_error cause = SEGUE_INIT(segue_error);
    void *file = NULL;
    segue_status status = files->open(files->user, path, &file, &source->bytes_before, &cause);
    if (status != SEGUE_OK) {
        return authoring_fail_with(error, status, path, &cause);
    }
    source->was_lossy = authoring_wav_was_lossy(files, file);
    files->close(files->user, file);
    const segue_audio_info *info = &source->info;
    source->info = SEGUE_INIT(segue_audio_info);
    status = segue_probe_audio(files, path, &source->info, &cause);
    if (status != SEGUE_OK) {
        return authoring_fail_with(error, status, NULL, &cause);
    }
    /* A WAV file with less than its width for each sample is ADPCM. */
    source->is_lossy = info->bits == 0 || (g_str_equal(info->format, "wav") &&
                                           source->bytes_before < info->frames * info->channels * (info->bits / 8));
    return true;
}

static int compare_frames(const void *left, const void *right) {
    return (*(const uint64_t *)left > *(const uint64_t *)right) - (*(const uint64_t *)left < *(const uint64_t *)right);
}

/* False if there are more than a file can hold. */
static bool place_edges(const pack_source *source, pack_recipe *recipe) {
    g_autoptr(GArray) frames = g_array_new(false, false, sizeof(uint64_t));
    for (guint i = 0; i < source->edges->len; i++) {
        pack_edge edge = g_array_index(source->edges, pack_edge, i);
        uint64_t frame = MIN(edge.frame + (uint64_t)llround(edge.seconds * source->info.rate), source->info.frames);
        g_array_append_val(frames, frame);
    }
    g_array_sort(frames, compare_frames);
    for (guint i = 0; i < frames->len; i++) {
        uint64_t frame = g_array_index(frames, uint64_t, i);
        if (i > 0 && frame == g_array_index(frames, uint64_t, i - 1)) {
            continue;
        }
        if (recipe->edge_count == PACK_MOST_EDGES) {
            return false;
        }
        recipe->edges[recipe->edge_count++] = frame;
    }
    return true;
}

/* Whether it is kept from a lossy codec only because it has been through one. */
static bool is_spared(const pack_source *source, const authoring_pack_options *options) {
    authoring_codec codec = options->encoding.codec;
    return source->was_lossy && !options->encode_again && source->quality != PACK_LOSSLESS &&
           (codec == AUTHORING_VORBIS || codec == AUTHORING_OPUS);
}

static pack_recipe choose_recipe(const pack_source *source, const authoring_pack_options *options) {
    const authoring_encoding encoding = options->encoding;
    pack_recipe recipe = {.encoding = encoding};
    if (encoding.codec == AUTHORING_COPY || source->is_lossy) {
        return (pack_recipe){0};
    }
    if (encoding.codec == AUTHORING_FLAC || source->quality == PACK_LOSSLESS || is_spared(source, options) ||
        source->info.frames < FEWEST_LOSSY_FRAMES || !place_edges(source, &recipe)) {
        bool suits_flac = g_str_equal(source->info.format, "wav") && source->info.bits <= 24;
        return (pack_recipe){.encoding.codec = suits_flac ? AUTHORING_FLAC : AUTHORING_COPY};
    }
    if (source->quality == PACK_HIGH) {
        recipe.encoding.level = encoding.codec == AUTHORING_VORBIS ? MIN(encoding.level + 3, 10) : 2 * encoding.level;
    }
    return recipe;
}

static bool follow(void *user, double done, const char *file G_GNUC_UNUSED) {
    worker *self = user;
    atomic_store(&self->done, self->finished + (uint64_t)(done * (double)atomic_load(&self->current)->bytes_before));
    return !atomic_load(&self->pool->stopped);
}

static GBytes *encode_or_find(worker *self, pack_source *source, const pack_recipe *recipe, const authoring_job *job) {
    const pack_plan *plan = self->pool->plan;
    const char *path = source->resource->path;
    authoring_phase reading = {.job = job, .to = 0.1, .total = (double)source->bytes_before};
    g_autofree char *digest = authoring_file_digest(plan->folder, path, &reading, &self->error);
    if (!digest) {
        return NULL;
    }
    g_autofree char *description = pack_describe_recipe(recipe);
    g_autofree char *key =
        g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const guchar *)digest, strlen(digest), description, -1);
    g_autoptr(GBytes) encoded = pack_cache_find(self->pool->cache, key);
    source->from_cache = encoded != NULL;
    if (!encoded) {
        authoring_phase encoding = {.job = job, .from = reading.to, .to = 1, .total = (double)source->info.frames};
        encoded = pack_encode(plan->folder, path, &source->info, recipe, &encoding, &self->error);
        /* Otherwise the cache would give one file's audio for another's digest. */
        if (!encoded || !pack_check_unchanged(plan, path, &self->error)) {
            return NULL;
        }
        pack_cache_keep(self->pool->cache, key, encoded, self->cache_error ? NULL : &self->cache_error);
    }
    return g_steal_pointer(&encoded);
}

static bool stage_source(worker *self, pack_source *source) {
    const pack_plan *plan = self->pool->plan;
    const char *path = source->resource->path;
    const authoring_job job = {.progress = follow, .user = self};
    pack_recipe recipe = choose_recipe(source, &plan->options);
    g_autoptr(GBytes) encoded = recipe.encoding.codec ? encode_or_find(self, source, &recipe, &job) : NULL;
    if (self->error) {
        return false;
    }
    if (encoded && g_bytes_get_size(encoded) < source->bytes_before) {
        source->codec = recipe.encoding.codec;
        source->bytes = g_bytes_get_size(encoded);
        source->digest = authoring_digest(encoded);
        return authoring_write_file(source->staged, encoded, path, &self->error);
    }
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    authoring_phase copying = {.job = &job, .from = encoded ? 1 : 0, .to = 1, .total = (double)source->bytes_before};
    bool copied = authoring_copy(plan->folder, path, source->staged, checksum, &copying, &self->error);
    source->bytes = (uint64_t)copying.done;
    source->digest = g_strdup(g_checksum_get_string(checksum));
    return copied;
}

static void *work(void *user) {
    worker *self = user;
    encoder_pool *pool = self->pool;
    for (guint i; !atomic_load(&pool->stopped) && (i = atomic_fetch_add(&pool->next, 1)) < pool->sources->len;) {
        pack_source *source = pool->sources->pdata[i];
        atomic_store(&self->current, source);
        if (!stage_source(self, source)) {
            atomic_store(&pool->stopped, true);
        }
        self->finished += source->bytes_before;
    }
    atomic_fetch_sub(&pool->working, 1);
    return NULL;
}

/* The job's functions are called on the caller's thread alone. */
static bool watch_workers(encoder_pool *pool, worker *workers, guint count, authoring_phase *phase, GError **error) {
    for (bool is_over = false; !is_over;) {
        is_over = atomic_load(&pool->working) == 0;
        g_usleep(is_over ? 0 : LOOK_AGAIN_AFTER);
        uint64_t done = 0;
        for (guint i = 0; i < count; i++) {
            done += atomic_load(&workers[i].done);
        }
        const pack_source *current = atomic_load(&workers->current);
        if (!authoring_advance(phase, fmax((double)done - phase->done, 0), current ? current->resource->path : "",
                               error)) {
            atomic_store(&pool->stopped, true);
            return false;
        }
    }
    return true;
}

/* Returns how many have started. Any one of them would do all the work. */
static guint start_workers(encoder_pool *pool, worker *workers, guint wanted, GError **error) {
    guint count = 0;
    for (; count < wanted; count++) {
        workers[count].pool = pool;
        atomic_fetch_add(&pool->working, 1);
        workers[count].thread = g_thread_try_new("segue-pack", work, &workers[count], count == 0 ? error : NULL);
        if (!workers[count].thread) {
            atomic_fetch_sub(&pool->working, 1);
            g_prefix_error(error, "cannot start a thread to pack the audio: ");
            break;
        }
    }
    return count;
}

static bool run_workers(encoder_pool *pool, authoring_phase *phase, GError **error) {
    guint wanted = CLAMP(pool->sources->len, 1, g_get_num_processors());
    g_autofree worker *workers = g_new0(worker, wanted);
    guint count = start_workers(pool, workers, wanted, error);
    bool staged = count > 0 && watch_workers(pool, workers, count, phase, error);
    bool has_warned = false;
    for (worker *each = workers; each < workers + count; each++) {
        g_thread_join(each->thread);
        if (staged && each->error && !g_error_matches(each->error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
            g_propagate_error(error, g_steal_pointer(&each->error));
            staged = false;
        }
        if (each->cache_error && !has_warned) {
            authoring_report(pool->plan->job, false, "no-cache", pool->cache, "the next pack will encode again: %s",
                             each->cache_error->message);
            has_warned = true;
        }
        g_clear_error(&each->error);
        g_clear_error(&each->cache_error);
    }
    return staged;
}

/* Such a source is many times the size that it came in, which nobody expects of a package that is encoded. */
static void warn_of_spared(const pack_plan *plan, const GPtrArray *largest_first) {
    const pack_source *largest = NULL;
    size_t count = 0;
    for (guint i = largest_first->len; i-- > 0;) {
        if (is_spared(largest_first->pdata[i], &plan->options)) {
            largest = largest_first->pdata[i];
            count++;
        }
    }
    if (largest) {
        g_autofree char *others = g_strdup_printf(", like %zu more,", count - 1);
        authoring_report(
            plan->job, false, "was-lossy", largest->resource->path,
            "was imported from a lossy format%s and so is not encoded again, which leaves it large; import "
            "the lossless master, or pack with --encode-again",
            count > 1 ? others : ",");
    }
}

static int by_size(const void *left, const void *right) {
    return compare_frames(&(*(pack_source *const *)right)->bytes_before, &(*(pack_source *const *)left)->bytes_before);
}

bool pack_stage_sources(const pack_plan *plan, GHashTable *sources, authoring_stage *stage, authoring_phase phase,
                        GError **error) {
    g_autofree char *usual_cache = g_build_filename(g_get_user_cache_dir(), "segue", "encoded", NULL);
    g_autoptr(GPtrArray) order = authoring_sorted_keys(sources);
    segue_files files = authoring_files(plan->folder);
    for (guint i = 0; i < order->len; i++) {
        pack_source *source = order->pdata[i] = g_hash_table_lookup(sources, order->pdata[i]);
        if (!authoring_advance(&phase, 0, source->resource->path, error) ||
            !pack_check_unchanged(plan, source->resource->path, error) || !examine(&files, source, error)) {
            return false;
        }
        source->staged = authoring_stage_file(stage);
        phase.total += (double)source->bytes_before;
    }
    g_ptr_array_sort(order, by_size);
    warn_of_spared(plan, order);
    encoder_pool pool = {
        .plan = plan, .cache = plan->options.cache ? plan->options.cache : usual_cache, .sources = order};
    if (!run_workers(&pool, &phase, error)) {
        return false;
    }
    if (plan->options.encoding.codec != AUTHORING_COPY) {
        pack_cache_sweep(pool.cache);
    }
    return true;
}
