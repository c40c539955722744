/* The output that nobody hears: it renders by the system's clock and throws the samples away. */
#include "engine/engine.h"

typedef struct silence {
    segue_engine *engine;
    uint32_t rate;
    uint64_t began_at;
    uint64_t frames;
    sg_thread *thread;
} silence;

/* After a long stall, such as a machine's sleep, it goes on from now as a device would. */
static sg_pace keep_time(void *user) {
    silence *output = user;
    float samples[2 * SG_BLOCK];
    uint64_t due = sg_scale_down(sg_now() - output->began_at, output->rate, 1000000000);
    uint64_t longest_lag = output->rate / 4;
    output->frames = SG_MAX(output->frames + longest_lag, due) - longest_lag;
    for (; output->frames + SG_BLOCK <= due; output->frames += SG_BLOCK) {
        segue_render(output->engine, samples, SG_BLOCK);
    }
    return SG_WAITING;
}

static void close_silence(void *user, void *stream) {
    (void)user;
    silence *output = stream;
    sg_thread_stop(&output->engine->heap, output->thread);
    sg_free(&output->engine->heap, output);
}

static segue_status open_silence(void *user, segue_engine *engine, uint32_t rate, void **stream, uint32_t *latency,
                                 segue_error *error) {
    silence *output = SG_NEW(&engine->heap, silence, 1);
    if (!output) {
        return sg_no_memory(error);
    }
    *output = (silence){.engine = engine, .rate = rate, .began_at = sg_now()};
    segue_status status = SEGUE_OK;
    if (engine->work == SEGUE_WORK_THREADS) {
        status = sg_thread_start(&engine->heap, "the silent output", keep_time, output, &output->thread, error);
    }
    if (status != SEGUE_OK) {
        close_silence(user, output);
        return status;
    }
    *stream = output;
    *latency = 0;
    return SEGUE_OK;
}

/* Each update asks, which is when an engine without threads keeps time. */
static segue_output_state silence_state(void *user, void *stream) {
    (void)user;
    if (!((silence *)stream)->thread) {
        keep_time(stream);
    }
    return SEGUE_OUTPUT_READY;
}

const segue_output *segue_silent_output(void) {
    static const segue_output output = {sizeof output, NULL, open_silence, silence_state, close_silence};
    return &output;
}
