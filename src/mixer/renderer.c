#include "mixer/renderer.h"

#include "base/thread.h"
#include "content/numbering.h"

#include <string.h>

bool sg_renderer_init(sg_renderer *renderer, sg_heap *heap, sg_graph *graph, const sg_dsp *dsp, sg_link *link,
                      uint32_t rate, segue_speakers speakers) {
    const sg_profile *profile = graph->profile;
    sg_context *context = &renderer->context;
    *context =
        (sg_context){.profile = profile, .dsp = dsp, .link = link, .rate = rate, .declick = sg_declick_frames(rate)};
    sg_parameters_init(&context->parameters, profile);
    renderer->awake = sg_ramp_at(1);
    renderer->channels = sg_output_channels(speakers);
    renderer->limiter = sg_limiter_create(heap, dsp, rate, renderer->channels, profile->limiter);
    sg_loudness_init(&renderer->loudness, dsp, rate);
    sg_buses_init(&renderer->buses, context, graph, speakers);
    return renderer->limiter && sg_voices_init(&renderer->voices, heap, context, speakers) &&
           sg_tracks_init(&renderer->tracks, heap, context, &renderer->voices);
}

void sg_renderer_free(sg_renderer *renderer, sg_heap *heap) {
    sg_tracks_free(&renderer->tracks, heap);
    sg_voices_free(&renderer->voices, heap);
    if (renderer->limiter) {
        sg_limiter_destroy(heap, renderer->limiter);
    }
}

/* Before the first block there is nothing to fade. */
static void set_awake(sg_renderer *renderer, bool awake) {
    sg_ramp_to(&renderer->awake, awake ? 1 : 0, renderer->context.now.clock == 0 ? 0 : renderer->context.declick);
}

void sg_apply_suspend(sg_renderer *renderer, const sg_command *command) {
    (void)command;
    set_awake(renderer, false);
}

void sg_apply_wake(sg_renderer *renderer, const sg_command *command) {
    (void)command;
    set_awake(renderer, true);
}

/* Its work is done by the time that it leaves the queue. */
void sg_apply_hold_until(sg_renderer *renderer, const sg_command *command) {
    (void)renderer, (void)command;
}

void sg_apply_speakers(sg_renderer *renderer, const sg_command *command) {
    renderer->buses.speakers = command->speakers;
}

void sg_apply_look_ahead(sg_renderer *renderer, const sg_command *command) {
    renderer->context.look_ahead = command->frames;
}

static bool target_is_gone(const sg_renderer *renderer, const sg_command *command) {
    sg_command_target target = sg_target_of(command->type);
    if (target == SG_TO_VOICE || target == SG_TO_VOICE_VALUE) {
        return renderer->voices.slots[command->target].phase == SG_VOICE_FREE;
    }
    if (target == SG_TO_TRACK || target == SG_TO_CUE) {
        const sg_track *track = &renderer->tracks.slots[command->target];
        return !track->setup || track == renderer->tracks.queue.track || (target == SG_TO_CUE && track->stopping);
    }
    return false;
}

void sg_apply_nothing(sg_renderer *renderer, const sg_command *command) {
    (void)renderer;
    (void)command;
}

static void apply(sg_renderer *renderer, const sg_command *command) {
    static void (*const handlers[])(sg_renderer *, const sg_command *) = {
#define COMMAND(type, target, word, handler, ...) [type] = (handler),
#include "mixer/commands.inc"
    };
    if (!target_is_gone(renderer, command)) {
        handlers[command->type](renderer, command);
    }
}

static void carry_parameters(sg_renderer *renderer, const sg_profile *profile) {
    sg_context *context = &renderer->context;
    for (uint32_t index = 0; index < sg_parameter_count(profile); index++) {
        sg_glide *glide = &context->parameters.values[index];
        float value = sg_carry_value(context->profile, profile, index, glide->goal);
        if (value != glide->goal) {
            *glide = (sg_glide){.end = context->now.clock, .goal = value};
            context->parameters.rest_from = SG_MAX(context->parameters.rest_from, glide->end);
            renderer->voices.next_shaping = context->now.clock;
        }
    }
}

static void take_graph(sg_renderer *renderer) {
    sg_context *context = &renderer->context;
    sg_graph *graph = atomic_exchange(&context->link->next_graph, NULL);
    carry_parameters(renderer, graph->profile);
    context->profile = graph->profile;
    sg_limiter_enable(renderer->limiter, graph->profile->limiter);
    sg_buses_change_graph(&renderer->buses, graph, context->now.clock == 0 || sg_ramp_silent(&renderer->awake));
    sg_voices_follow_bus_pauses(&renderer->voices, context, &renderer->buses);
    renderer->voices.needs_listing = true;
}

static void take_commands(sg_renderer *renderer) {
    sg_queue *queue = &renderer->context.link->commands;
    uint64_t frame = renderer->context.now.frame;
    uint32_t published = sg_queue_published(queue);
    uint32_t next = sg_queue_taken(queue);
    if (atomic_load(&renderer->context.link->next_graph)) {
        take_graph(renderer);
    }
    for (; next != published; next++) {
        sg_command *command = sg_queue_item(queue, next);
        if (command->type == SG_HOLD_UNTIL && command->frame > frame) {
            break;
        }
        if (command->type == SG_STOP && command->frames == SG_NONE) {
            command->frames = target_is_gone(renderer, command)
                                  ? 0
                                  : sg_link_take_stop_fade(renderer->context.link, command->target, next);
        }
        command->applied_on = frame;
        command->clock = renderer->context.now.clock;
        apply(renderer, command);
    }
    sg_queue_take_until(queue, next);
}

static void mix_block(sg_renderer *renderer) {
    sg_context *context = &renderer->context;
    bool buses_changed = sg_buses_settle(&renderer->buses);
    sg_voices_prepare(&renderer->voices, context, &renderer->buses, buses_changed);
    sg_tracks_mix(&renderer->tracks, context, &renderer->buses);
    sg_voices_mix(&renderer->voices, context, &renderer->buses);
    sg_tracks_finish_block(&renderer->tracks, &renderer->buses);
    sg_buses_mix(&renderer->buses, &renderer->mix);
    sg_buses_pass_time(&renderer->buses, context);
    context->now.clock += SG_BLOCK;
}

/* Time freezes between blocks, so a fade-out shorter than a block is put at its end: no frame passes unheard. */
static sg_planes *fade_for_suspension(sg_renderer *renderer) {
    _Alignas(64) float gains[SG_BLOCK];
    sg_ramp *awake = &renderer->awake;
    uint32_t delay = awake->to == 0 ? SG_BLOCK - SG_MIN(sg_ramp_left(awake), SG_BLOCK) : 0;
    sg_fill_gains(gains, 1, SG_BLOCK);
    sg_ramp_apply(awake, gains + delay, SG_BLOCK - delay);
    sg_clear_planes(&renderer->faded_mix, renderer->buses.channels);
    sg_add_planes(renderer->context.dsp, &renderer->mix, renderer->buses.channels, gains, 1, &renderer->faded_mix,
                  &(sg_signal_level){0});
    return &renderer->faded_mix;
}

static void render_block(sg_renderer *renderer, float *out) {
    sg_context *context = &renderer->context;
    take_commands(renderer);
    sg_clear_planes(&renderer->mix, renderer->buses.channels);
    if (sg_ramp_silent(&renderer->awake)) {
        sg_voices_relist(&renderer->voices, context);
    } else {
        mix_block(renderer);
    }
    sg_planes *mix = sg_ramp_left(&renderer->awake) > 0 ? fade_for_suspension(renderer) : &renderer->mix;
    sg_fold_down(renderer->buses.speakers, mix);
    sg_buses_meter(&renderer->buses);
    if (context->now.frame < atomic_load_explicit(&context->link->hooks.weighs_until, memory_order_relaxed)) {
        context->now.weighed_squares += sg_loudness_run(&renderer->loudness, mix, renderer->channels);
        context->now.weighed_frames += SG_BLOCK;
    }
    context->now.limited_frames += sg_limiter_run(renderer->limiter, mix, out);
    context->now.frame += SG_BLOCK;
}

static void render_and_time_block(sg_renderer *renderer, float *out) {
    bool is_due = renderer->context.now.frame / SG_BLOCK % SG_BLOCKS_FOR_ONE_TIMED == 0;
    sg_costs *costs = renderer->buses.costs = is_due ? atomic_load(&renderer->context.link->hooks.costs) : NULL;
    uint64_t began = sg_cost_begin(costs);
    render_block(renderer, out);
    if (costs) {
        atomic_fetch_add(&costs->whole, sg_now() - began);
        atomic_fetch_add(&costs->blocks, 1);
    }
}

static size_t hand_out_spare(sg_renderer *renderer, float *samples, size_t frames) {
    uint32_t count = (uint32_t)SG_MIN(frames, renderer->spare_frames);
    size_t channels = renderer->channels;
    memcpy(samples, renderer->spare + channels * (SG_BLOCK - renderer->spare_frames), count * channels * sizeof(float));
    renderer->spare_frames -= count;
    return count;
}

static void publish(sg_renderer *renderer, uint64_t began_at, uint64_t began_on) {
    sg_snapshot *now = &renderer->context.now;
    now->taken_at = sg_now();
    now->block_nanoseconds = (now->taken_at - began_at) * SG_BLOCK / SG_MAX(now->frame - began_on, SG_BLOCK);
    now->block_nanoseconds_peak = SG_MAX(now->block_nanoseconds_peak, now->block_nanoseconds);
    sg_tracks_describe(&renderer->tracks, now);
    sg_link_publish(renderer->context.link, now);
}

static void render_blocks(sg_renderer *renderer, float *samples, size_t frames) {
    size_t done = 0;
    uint64_t began_at = sg_now();
    uint64_t began_on = renderer->context.now.frame;
    for (; frames - done >= SG_BLOCK; done += SG_BLOCK) {
        render_and_time_block(renderer, samples + renderer->channels * done);
    }
    if (done < frames) {
        render_and_time_block(renderer, renderer->spare);
        renderer->spare_frames = SG_BLOCK;
        hand_out_spare(renderer, samples + renderer->channels * done, frames - done);
    }
    publish(renderer, began_at, began_on);
}

void sg_render(sg_renderer *renderer, float *samples, size_t frames) {
    size_t done = hand_out_spare(renderer, samples, frames);
    if (done < frames) {
        render_blocks(renderer, samples + renderer->channels * done, frames - done);
    }
    atomic_store_explicit(&renderer->context.link->frames_delivered,
                          renderer->context.now.frame - renderer->spare_frames, memory_order_release);
}
