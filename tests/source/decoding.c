#include "source/decoding.h"

#include "base/error.h"
#include "base/numbers.h"
#include "support/faults.h"
#include "support/signals.h"

#define NAME "a.snd"

typedef struct session {
    sg_heap heap;
    sg_file file;
    sg_decoder *decoder;
} session;

static segue_status begin(session *run, const segue_files *files, const segue_allocator *allocator, const char *path,
                          bool lenient, segue_error *error) {
    run->decoder = NULL;
    sg_heap_init(&run->heap, allocator);
    SG_TRY(sg_file_open(&run->file, files, path, error));
    return sg_decoder_open(&run->heap, &run->file, lenient, &run->decoder, error);
}

static void end(session *run) {
    sg_decoder_close(run->decoder);
    sg_file_close(&run->file);
    assert_int_equal(atomic_load(&run->heap.bytes.now), 0);
}

static segue_status read_rest(session *run, bytes *samples, segue_error *error) {
    float step[2 * SG_DECODE_STEP];
    for (size_t got = 1; got > 0;) {
        SG_TRY(sg_decoder_read(run->decoder, step, SG_DECODE_STEP, &got, error));
        bytes_add(samples, step, got * sg_decoder_info(run->decoder)->channels * sizeof(float));
    }
    return SEGUE_OK;
}

decoded decode_path(const segue_files *files, const char *path, bool lenient) {
    decoded result = {.error = SEGUE_INIT(segue_error)};
    session run;
    result.status = result.opening = begin(&run, files, NULL, path, lenient, &result.error);
    if (result.opening == SEGUE_OK) {
        bytes samples = {0};
        result.info = *sg_decoder_info(run.decoder);
        result.status = read_rest(&run, &samples, &result.error);
        result.samples = (float *)(void *)samples.data;
        result.frames = samples.length / sizeof(float) / result.info.channels;
        result.heap_bytes = atomic_load(&run.heap.bytes.now);
    }
    end(&run);
    return result;
}

static void assert_samples(const float *actual, const float *expected, size_t count, double tolerance) {
    for (size_t at = 0; at < count; at++) {
        assert_near(actual[at], expected[at], tolerance);
    }
}

void assert_path_seeks(const segue_files *files, const char *path, const decoded *straight, double tolerance) {
    session run;
    uint64_t seed = 7;
    assert_ok(begin(&run, files, NULL, path, true, NULL));
    const size_t ends[] = {straight->frames - 1, 0, straight->frames, 1, 0};
    for (size_t round = 0; round < 8; round++) {
        size_t frame = round < SG_COUNT(ends) ? ends[round] : random_below(&seed, (uint32_t)straight->frames);
        size_t channels = straight->info.channels;
        bytes rest = {0};
        assert_ok(sg_decoder_seek(run.decoder, frame, NULL));
        assert_status(read_rest(&run, &rest, NULL), straight->status);
        assert_int_equal(rest.length / sizeof(float), (straight->frames - frame) * channels);
        assert_samples((float *)(void *)rest.data, straight->samples + frame * channels, rest.length / sizeof(float),
                       tolerance);
        free(rest.data);
    }
    end(&run);
}

static memory_files *folder_with(bytes file) {
    memory_files *folder = memory_files_create();
    memory_files_take(folder, NAME, file);
    return folder;
}

decoded decode(bytes file, bool lenient) {
    memory_files *folder = folder_with(file);
    decoded result = decode_path(&folder->files, NAME, lenient);
    memory_files_destroy(folder);
    return result;
}

segue_audio_info assert_decodes(bytes file, const float *expected, size_t frames, double tolerance) {
    decoded result = decode(file, false);
    assert_that(result.status == SEGUE_OK, "%s", result.error.message);
    assert_int_equal(result.info.frames, frames);
    assert_int_equal(result.frames, frames);
    assert_samples(result.samples, expected, expected ? frames * result.info.channels : 0, tolerance);
    free(result.samples);
    return result.info;
}

void assert_refused(bytes file, segue_status status, const char *cause) {
    decoded result = decode(file, false);
    assert_contains(result.error.message, cause);
    assert_status(result.status, status);
    assert_memory_equal(result.error.message, NAME ": ", strlen(NAME ": "));
    free(result.samples);
}

void assert_seeks(bytes file, double tolerance) {
    memory_files *folder = folder_with(file);
    decoded straight = decode_path(&folder->files, NAME, true);
    assert_true(straight.frames > 0);
    assert_path_seeks(&folder->files, NAME, &straight, tolerance);
    free(straight.samples);
    memory_files_destroy(folder);
}

static segue_status play_twice(session *run, faults *plan, bytes *samples, segue_error *error) {
    SG_TRY(begin(run, &plan->files, &plan->allocator, NAME, false, error));
    SG_TRY(read_rest(run, samples, error));
    SG_TRY(sg_decoder_seek(run->decoder, sg_decoder_info(run->decoder)->frames / 2, error));
    return read_rest(run, samples, error);
}

void assert_reports_faults(bytes file) {
    memory_files *folder = folder_with(file);
    faults plan;
    size_t good_calls = 0;
    do {
        session run;
        bytes samples = {0};
        segue_error error = SEGUE_INIT(segue_error);
        faults_init(&plan, &folder->files, good_calls++);
        segue_status status = play_twice(&run, &plan, &samples, &error);
        assert_status(status, plan.struck);
        assert_contains(error.message, status == SEGUE_OK ? "" : NAME ": ");
        end(&run);
        free(samples.data);
        assert_int_equal(atomic_load(&folder->open_count), 0);
    } while (plan.struck != SEGUE_OK);
    assert_true(good_calls > 8);
    memory_files_destroy(folder);
}
