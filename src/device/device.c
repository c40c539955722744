/* The system's default output, through cubeb. */
#include "segue/device.h"

#include "device/host.h"

#include <cubeb/cubeb.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

/* A device that has been asleep can take seconds to ask for its first frames. */
enum { START_TIMEOUT_MS = 5000, DRAIN_TIMEOUT_MS = 3000, SHORTEST_BUFFER_MS = 10 };

typedef struct device {
    segue_engine *engine;
    uint32_t rate;
    uint32_t latency;
    sg_host *host;
    cubeb *context;
    cubeb_stream *stream;
    const char *failure;      /* why it did not start */
    atomic_long largest_call; /* in frames */
    atomic_bool has_rendered;
    atomic_bool is_closing;
    atomic_bool has_drained;
    atomic_bool is_lost;
} device;

static long render(cubeb_stream *stream, void *user, const void *input, void *output, long frames) {
    (void)stream;
    (void)input;
    device *self = user;
    if (atomic_load(&self->is_closing)) {
        return 0; /* asks cubeb to play out what it holds */
    }
    segue_render(self->engine, output, (size_t)frames);
    if (frames > atomic_load(&self->largest_call)) {
        atomic_store(&self->largest_call, frames);
    }
    atomic_store(&self->has_rendered, true);
    return frames;
}

static void note_state(cubeb_stream *stream, void *user, cubeb_state state) {
    (void)stream;
    device *self = user;
    if (state == CUBEB_STATE_ERROR) {
        atomic_store(&self->is_lost, true);
    } else if (state == CUBEB_STATE_DRAINED) {
        atomic_store(&self->has_drained, true);
    }
}

static bool open_stream(device *self) {
    cubeb_stream_params format = {
        .format = CUBEB_SAMPLE_FLOAT32NE, .rate = self->rate, .channels = 2, .layout = CUBEB_LAYOUT_STEREO};
    uint32_t shortest = self->rate * SHORTEST_BUFFER_MS / 1000;
    if (cubeb_get_min_latency(self->context, &format, &self->latency) != CUBEB_OK || self->latency < shortest) {
        self->latency = shortest;
    }
    cubeb_stream *stream = NULL;
    if (cubeb_stream_init(self->context, &stream, "Game audio", NULL, NULL, NULL, &format, self->latency, render,
                          note_state, self) != CUBEB_OK) {
        return false;
    }
    self->stream = stream;
    return true;
}

static bool wait_for(device *self, atomic_bool *flag, int timeout_ms) {
    for (int waited = 0; waited < timeout_ms && !atomic_load(&self->is_lost); waited++) {
        if (atomic_load(flag)) {
            return true;
        }
        sg_host_sleep_a_millisecond();
    }
    return false;
}

/* Asked once and at the start, since cubeb aborts the process if it is asked after the sound server has died. That
 * early its answer can be too low, but the latency is no less than the buffer we asked for, or than one call's frames.
 */
static void measure_latency(device *self) {
    uint32_t measured = 0;
    if (cubeb_stream_get_latency(self->stream, &measured) == CUBEB_OK && measured > self->latency) {
        self->latency = measured;
    }
    uint32_t largest_call = (uint32_t)atomic_load(&self->largest_call);
    if (largest_call > self->latency) {
        self->latency = largest_call;
    }
}

static void start(void *user) {
    device *self = user;
    if (cubeb_init(&self->context, "Segue", NULL) != CUBEB_OK) {
        self->context = NULL;
        self->failure = "the system has no sound service";
    } else if (!open_stream(self)) {
        self->failure = "no sound server or sound card would open a stereo output";
    } else if (cubeb_stream_start(self->stream) != CUBEB_OK || !wait_for(self, &self->has_rendered, START_TIMEOUT_MS)) {
        self->failure = "the output opened, but did not start";
    } else {
        measure_latency(self);
    }
}

/* What has been rendered is played out first, so that closing cuts no sound's end off. */
static void stop(void *user) {
    device *self = user;
    if (!self->failure) {
        atomic_store(&self->is_closing, true);
        wait_for(self, &self->has_drained, DRAIN_TIMEOUT_MS);
    }
    if (self->stream) {
        cubeb_stream_stop(self->stream);
        cubeb_stream_destroy(self->stream);
    }
    if (self->context) {
        cubeb_destroy(self->context);
    }
}

static void close_device(void *user, void *stream) {
    (void)user;
    device *self = stream;
    sg_host_call(self->host, stop, self);
    sg_host_close(self->host);
    free(self);
}

static segue_status refuse(segue_status status, const char *cause, segue_error *error) {
    if (error) {
        snprintf(error->message, sizeof error->message, "no audio device: %s", cause);
    }
    return status;
}

static segue_status open_device(void *user, segue_engine *engine, uint32_t rate, void **stream, uint32_t *latency,
                                segue_error *error) {
    device *self = calloc(1, sizeof *self);
    segue_status status = self ? sg_host_open(&self->host) : SEGUE_NO_MEMORY;
    if (status != SEGUE_OK) {
        free(self);
        return refuse(status, status == SEGUE_NO_THREAD ? "cannot start its thread" : "out of memory", error);
    }
    self->engine = engine;
    self->rate = rate;
    sg_host_call(self->host, start, self);
    const char *failure = self->failure;
    if (failure) {
        close_device(user, self);
        return refuse(SEGUE_NO_DEVICE, failure, error);
    }
    *stream = self;
    *latency = self->latency;
    return SEGUE_OK;
}

static segue_output_state device_state(void *user, void *stream) {
    (void)user;
    return atomic_load(&((device *)stream)->is_lost) ? SEGUE_OUTPUT_LOST : SEGUE_OUTPUT_READY;
}

const segue_output *segue_device_output(void) {
    static const segue_output output = {
        .size = sizeof output, .open = open_device, .state = device_state, .close = close_device};
    return &output;
}
