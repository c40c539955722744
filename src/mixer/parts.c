/* A resampler rings before a source's first frame and after its last. A join is seamless if both parts ring, so that
 * they add up to what one unbroken source would give. So the part that follows starts early, on a slice with silence in
 * front, at the very fraction of a frame that brings it to its first frame as the other reaches its end. */
#include "mixer/parts.h"

#include "mixer/level.h"
#include "mixer/values.h"

enum {
    RINGING = 32,           /* frames of the source or of the output, whichever are longer */
    LONGEST_RINGING = 1024, /* of the output */
};

/* A layer that curves keep this far below what follows it in a chain would be heard as a gap. */
static const float MUTED = 0.1F;

static double age_at(const sg_voice *voice, uint64_t now) {
    return (double)(int64_t)(now - voice->origin);
}

static uint64_t clock_at(const sg_voice *voice, double age) {
    double clock = (double)voice->origin + age;
    return clock > 0 ? (uint64_t)clock : 0;
}

static double frames_of(const sg_context *context, double milliseconds) {
    return milliseconds * context->rate / 1000;
}

static bool is_repeat(const sg_part *part) {
    return part->chosen.node->sound && !part->reader;
}

float sg_parts_rate(const sg_voice *voice, const sg_part *part) {
    double rate = part->chosen.rate * voice->play.params.rate * part->shaping.rate * voice->drift * voice->doppler;
    return (float)SG_CLAMP(rate, SG_MIN_RATE, SG_MAX_RATE);
}

static double speed_of(const sg_part *part) {
    const sg_clip_shape *shape = &sg_part_source(part)->shape;
    return (double)part->rate * shape->source_rate / shape->engine_rate;
}

/* Making and freeing. */

static sg_reader *reader_for(const sg_voice *voice, const sg_node *leaf) {
    sg_reader *reader = voice->play.readers;
    while (reader && reader->leaf != leaf) {
        reader = reader->next;
    }
    return reader;
}

static void add_choice(sg_voice *voice, sg_context *context, const sg_choice_list *list, double start) {
    sg_part **end = &voice->parts;
    while (*end) {
        end = &(*end)->next;
    }
    voice->turns++;
    for (uint32_t i = 0; i < list->count && context->free_parts; i++) {
        const sg_chosen *chosen = &list->items[i];
        sg_part *part = *end = context->free_parts;
        context->free_parts = part->next;
        *part = (sg_part){.head = part->head,
                          .strips = part->strips,
                          .phase = chosen->after ? SG_PART_WAITING : SG_PART_DUE,
                          .awaited = list->awaited >> i & 1,
                          .number = (uint8_t)i,
                          .shaping = {.gain = 1, .rate = 1},
                          .chosen = *chosen,
                          .turn = voice->turns,
                          .start = chosen->after ? 0 : floor(start + frames_of(context, chosen->delay_ms) + 0.5),
                          .reader = reader_for(voice, chosen->node)};
        sg_chosen_tune(&part->chosen);
        end = &part->next;
        voice->part_count++;
    }
}

static void free_part(sg_voice *voice, sg_context *context, sg_part **link) {
    sg_part *part = *link;
    if (part->reader) {
        sg_reader_rest(part->reader);
    }
    *link = part->next;
    part->next = context->free_parts;
    context->free_parts = part;
    voice->part_count--;
}

void sg_parts_free(sg_voice *voice, sg_context *context) {
    while (voice->parts) {
        free_part(voice, context, &voice->parts);
    }
}

void sg_parts_choose(sg_voice *voice, sg_context *context) {
    const sg_node *root = voice->play.tree->nodes;
    float values[SG_MAX_PARAMETERS];
    sg_choice_list list;
    if (voice->play.feed) {
        list.items[0] = (sg_chosen){.node = root, .random_gain = 1, .random_rate = 1};
        list.count = 1;
        list.awaited = 0;
    } else {
        sg_voice_goals(voice, context, values);
        sg_choose(&(sg_choice_context){voice->play.tree, context->profile, values}, voice->play.seed, &list);
    }
    add_choice(voice, context, &list, 0);
}

void sg_parts_retune(sg_voice *voice, const sg_tree *tree) {
    const sg_node *old = voice->play.tree->nodes;
    for (sg_reader *reader = voice->play.readers; reader; reader = reader->next) {
        reader->leaf = tree->nodes + (reader->leaf - old);
    }
    for (sg_part *part = voice->parts; part; part = part->next) {
        part->chosen.node = tree->nodes + (part->chosen.node - old);
        part->shaping = (sg_shaping){.gain = 1, .rate = 1};
        sg_part_treat(part, &(sg_treatment){0});
        sg_chosen_tune(&part->chosen);
    }
}

/* Markers. Their frames count along the part's slice, in which a loop is unrolled. */

static void find_marker(sg_part *part, uint64_t from) {
    const sg_node *leaf = part->chosen.node;
    const sg_clip_shape *shape = &sg_part_source(part)->shape;
    uint64_t period = shape->loop_end - shape->loop_begin;
    uint64_t passed = period && from >= shape->loop_end ? (from - shape->loop_begin) / period * period : 0;
    part->marker_frame = SG_NEVER;
    for (uint32_t i = 0; i < leaf->item->marker_count; i++) {
        uint64_t frame = leaf->item->markers[i].frame - leaf->first_frame;
        bool looped = period && frame >= shape->loop_begin;
        bool reached = period ? frame < shape->loop_end : frame <= shape->frames;
        frame += looped ? passed + (frame + passed < from ? period : 0) : 0;
        if (reached && frame >= from && frame < part->marker_frame) {
            part->marker = i;
            part->marker_frame = frame;
        }
    }
}

/* The output frames from the playhead to the next marker, below 0 for one that it has just passed. */
static double time_to_marker(const sg_part *part) {
    bool comes =
        part->marker_frame != SG_NEVER && (part->slice.end == SG_NEVER || part->marker_frame < part->slice.end);
    return comes ? ceil(sg_playhead_time_to(part->head, part->marker_frame + part->slice.lead) - 1e-4) : INFINITY;
}

static void pass_marker(const sg_voice *voice, sg_part *part, sg_context *context, double offset) {
    const sg_item_def *item = part->chosen.node->item;
    uint64_t leaf = (uint64_t)(part->chosen.node - voice->play.tree->nodes);
    for (uint32_t i = part->marker; i < item->marker_count; i++) {
        if (item->markers[i].frame == item->markers[part->marker].frame) {
            sg_notify(context, (uint32_t)SG_CLAMP(offset, 0, SG_BLOCK),
                      (sg_notification){.type = SG_VOICE_MARKER, .subject = voice->slot, .number = leaf << 32 | i});
        }
    }
    find_marker(part, part->marker_frame + 1);
}

void sg_parts_pass_markers(sg_voice *voice, sg_context *context) {
    for (sg_part *part = voice->parts; part; part = part->next) {
        double offset = 0;
        while (part->phase == SG_PART_PLAYING && (offset = time_to_marker(part)) < SG_BLOCK) {
            pass_marker(voice, part, context, offset);
        }
    }
}

/* Starting. */

/* The end of the pass of its loop in which a frame lies. */
static uint64_t end_of_pass(const sg_part *part, uint64_t frame) {
    const sg_clip_shape *shape = &sg_part_source(part)->shape;
    uint64_t period = shape->loop_end - shape->loop_begin;
    if (period == 0) {
        return SG_NEVER;
    }
    return shape->loop_end + (frame < shape->loop_end ? 0 : ((frame - shape->loop_end) / period + 1) * period);
}

/* What to play from `frame` on. A slice costs a copy of each block, so it is used only where it is needed. */
static const sg_source *source_for(const sg_voice *voice, sg_part *part, uint32_t lead, uint64_t frame) {
    const sg_source *whole = sg_part_source(part);
    uint64_t end = voice->released ? end_of_pass(part, frame) : SG_NEVER;
    part->stereo = whole->shape.channels == 2;
    part->rate = sg_parts_rate(voice, part);
    part->slice = (sg_slice){.end = SG_NEVER};
    find_marker(part, frame);
    if (lead == 0 && end == SG_NEVER && part->marker_frame == SG_NEVER) {
        return whole;
    }
    sg_slice_init(&part->slice, whole, lead, end);
    return &part->slice.source;
}

static void start_at_frame(const sg_voice *voice, sg_part *part, uint64_t source_frame, uint32_t delay) {
    uint64_t frame = source_frame - SG_MIN(source_frame, part->chosen.node->first_frame);
    const sg_source *source = source_for(voice, part, 0, frame);
    sg_playhead_start(part->head, source, frame, delay, part->rate, 0, 0);
}

static void start_joined(const sg_voice *voice, sg_part *part, double time_to_join) {
    part->rate = sg_parts_rate(voice, part);
    double early = SG_MAX(time_to_join, 0) * speed_of(part);
    uint32_t lead = (uint32_t)early + 1;
    sg_playhead_start_between(part->head, source_for(voice, part, lead, 0), lead - early, part->rate);
}

static bool joins(const sg_part *part) {
    return part->joined && !is_repeat(part);
}

static void start_part(sg_voice *voice, sg_part *part, const sg_context *context, double age) {
    sg_level_place_part(voice, part, context);
    if (joins(part)) {
        start_joined(voice, part, part->start - age);
    } else {
        bool first = part->turn == 1 && part->start == 0;
        start_at_frame(voice, part, first ? voice->play.from_frame : 0, (uint32_t)SG_MAX(part->start - age, 0));
    }
    part->phase = SG_PART_PLAYING;
    if (sg_voice_is_mixed(voice)) {
        sg_level_start_part(voice, part, context);
    }
}

void sg_parts_seek(sg_voice *voice) {
    for (sg_part *part = voice->parts; part; part = part->next) {
        if (part->phase == SG_PART_PLAYING) {
            start_at_frame(voice, part, voice->play.from_frame, 0);
        }
    }
}

/* Chains. */

static bool waits_for(const sg_part *part, const sg_part *before) {
    return part->turn == before->turn && part->chosen.after >> before->number & 1;
}

static void tell_end(const sg_context *context, sg_part *ended, double age) {
    ended->awaited = false;
    for (sg_part *part = ended->next; part; part = part->next) {
        if (!waits_for(part, ended)) {
            continue;
        }
        part->chosen.after &= ~(1ULL << ended->number);
        part->start = SG_MAX(part->start, age);
        if (part->chosen.after == 0) {
            part->phase = SG_PART_DUE;
            part->joined = part->chosen.delay_ms == 0 && !is_repeat(ended);
            part->start =
                joins(part) ? part->start : floor(part->start + frames_of(context, part->chosen.delay_ms) + 0.5);
        }
    }
}

static double time_to_end(const sg_part *part) {
    const sg_clip_shape *shape = part->slice.whole ? &part->slice.source.shape : &sg_part_source(part)->shape;
    return shape->loop_end ? INFINITY : sg_playhead_time_to(part->head, shape->frames);
}

static double notice_for_join(const sg_part *part) {
    return SG_BLOCK + SG_MIN(RINGING / SG_MIN(speed_of(part), 1), LONGEST_RINGING);
}

/* A curve on `age` may be about to bring a layer in, but that is no reason to wait for the pass of a released loop. */
static bool is_muted(const sg_voice *voice, const sg_part *layer, const sg_part *follower) {
    return layer->phase == SG_PART_PLAYING && layer->shaping.gain < MUTED * follower->shaping.gain &&
           (sg_part_source(layer)->shape.loop_end ? voice->released : voice->play.tree->last_age < 0);
}

static void fade_out(sg_part *part, const sg_context *context, double age) {
    part->phase = SG_PART_MAKING_WAY;
    part->start = age + context->declick;
    sg_part_ramp(part, 0, context->declick);
}

/* Its `start` is the latest end that it has been told of. */
static bool waits_for_last_layers(const sg_part *part) {
    return part->phase == SG_PART_WAITING && part->start > 0;
}

/* Once the layers that are heard have ended, the chain goes on without the others. */
static void leave_muted_layers(sg_voice *voice, sg_part *follower, const sg_context *context, double age) {
    for (const sg_part *layer = voice->parts; layer != follower; layer = layer->next) {
        if (waits_for(follower, layer) && !is_muted(voice, layer, follower)) {
            return;
        }
    }
    double join = SG_MAX(follower->start, age);
    for (sg_part *layer = voice->parts; layer != follower; layer = layer->next) {
        if (!waits_for(follower, layer)) {
            continue;
        }
        tell_end(context, layer, join);
        if (sg_part_source(layer)->shape.loop_end) {
            fade_out(layer, context, age);
        }
    }
}

bool sg_parts_may_start(const sg_voice *voice, const sg_part *part, uint64_t now, uint32_t frames) {
    double soon = age_at(voice, now) + frames;
    bool has_muted = false;
    bool has_ending = waits_for_last_layers(part);
    for (const sg_part *before = voice->parts; before != part; before = before->next) {
        if (!waits_for(part, before)) {
            continue;
        }
        bool ends_soon = before->phase == SG_PART_PLAYING ? time_to_end(before) < notice_for_join(before) + frames
                                                          : before->phase == SG_PART_DUE && is_repeat(before) &&
                                                                voice->released && before->start < soon;
        if (!ends_soon && !is_muted(voice, before, part)) {
            return false;
        }
        has_muted |= !ends_soon;
        has_ending |= ends_soon;
    }
    return part->phase == SG_PART_WAITING ? has_ending || !has_muted : part->start < soon;
}

/* Repeats. */

static void make_way(sg_voice *voice, const sg_context *context, uint32_t count, double age) {
    for (sg_part *part = voice->parts; part && count > 0; part = part->next) {
        if (part->phase == SG_PART_PLAYING && part->chosen.repeated && !part->awaited) {
            fade_out(part, context, age);
            count--;
        }
    }
}

/* Once its parts run short, each turn fades out the oldest to make room for the next. */
static void take_turn(sg_voice *voice, sg_part *repeat, sg_context *context, double age) {
    float values[SG_MAX_PARAMETERS];
    sg_choice_list list;
    sg_voice_goals(voice, context, values);
    sg_choose_again(&(sg_choice_context){voice->play.tree, context->profile, values}, &repeat->chosen, &list);
    if (voice->part_count + list.count <= voice->play.tree->most_parts) {
        add_choice(voice, context, &list, repeat->start);
    }
    if (voice->part_count + list.count > voice->play.tree->most_parts) {
        make_way(voice, context, list.count, age);
    }
}

/* False once it is over. Its first turn was chosen with it, and a released one ends when its next was to come. */
static bool run_repeat(sg_voice *voice, sg_part *repeat, sg_context *context, double age) {
    while (repeat->start + 0.5 < age + SG_BLOCK) {
        if (repeat->running && voice->released) {
            tell_end(context, repeat, repeat->start);
            return false;
        }
        if (repeat->running) {
            take_turn(voice, repeat, context, age);
        }
        repeat->running = true;
        repeat->start += frames_of(context, sg_repeat_interval_ms(&repeat->chosen));
    }
    return !voice->released || repeat->awaited;
}

/* False once it is over. */
static bool advance_part(sg_voice *voice, sg_part *part, sg_context *context, double age) {
    if (waits_for_last_layers(part)) {
        leave_muted_layers(voice, part, context, age);
    }
    if (part->phase == SG_PART_DUE && is_repeat(part)) {
        return run_repeat(voice, part, context, age);
    }
    if (part->phase == SG_PART_DUE && (joins(part) || part->start < age + SG_BLOCK)) {
        if (!sg_part_source(part)) { /* the control thread chose otherwise, and opened no file for it */
            tell_end(context, part, part->start);
            return false;
        }
        start_part(voice, part, context, age);
    }
    if (part->phase == SG_PART_PLAYING && part->awaited && time_to_end(part) < notice_for_join(part)) {
        tell_end(context, part, age + time_to_end(part));
    }
    if (part->phase == SG_PART_MAKING_WAY) {
        return age < part->start;
    }
    return part->phase != SG_PART_PLAYING || voice->part_count == 1 || sg_playhead_frames_left(part->head) > 0;
}

/* A part only ever waits for earlier ones, and a turn's parts are added at the end, so one pass does it all. */
void sg_parts_advance(sg_voice *voice, sg_context *context) {
    double age = age_at(voice, context->now.clock);
    for (sg_part **link = &voice->parts; *link;) {
        if (advance_part(voice, *link, context, age)) {
            link = &(*link)->next;
        } else {
            free_part(voice, context, link);
        }
    }
}

void sg_parts_release(sg_voice *voice) {
    voice->released = true;
    for (sg_part *part = voice->parts; part; part = part->next) {
        if (part->phase != SG_PART_PLAYING || !sg_part_source(part)->shape.loop_end || part->slice.end != SG_NEVER) {
            continue;
        }
        sg_slice_init(&part->slice, sg_part_source(part), part->slice.lead, SG_NEVER);
        sg_playhead_set_source(part->head, &part->slice.source);
        sg_slice_init(&part->slice, sg_part_source(part), part->slice.lead, end_of_pass(part, sg_part_frame(part)));
        sg_playhead_set_source(part->head, &part->slice.source);
    }
}

/* Planning. */

static uint64_t later(uint64_t now, double frames) {
    return frames < 0x1p60 ? now + (uint64_t)SG_MAX(frames, 0) : SG_NEVER;
}

static void plan_playing(sg_voice *voice, const sg_part *part, uint64_t now) {
    uint64_t end = sg_add(now, sg_playhead_frames_left(part->head));
    voice->ends_at = SG_MAX(voice->ends_at, end);
    if (voice->play.tree->is_plain) {
        return;
    }
    uint64_t wake = part->awaited ? later(now, time_to_end(part) - notice_for_join(part) + 1) : SG_NEVER;
    uint64_t marker = later(now, time_to_marker(part) - SG_BLOCK + 1);
    wake = voice->part_count > 1 ? SG_MIN(wake, end) : wake;
    voice->wakes_at = SG_MIN(voice->wakes_at, wake);
    voice->marker_at = SG_MIN(voice->marker_at, marker);
}

void sg_parts_plan(sg_voice *voice, uint64_t now) {
    voice->ends_at = now;
    voice->wakes_at = SG_NEVER;
    voice->marker_at = SG_NEVER;
    for (const sg_part *part = voice->parts; part; part = part->next) {
        if (part->phase == SG_PART_PLAYING) {
            plan_playing(voice, part, now);
        } else if (part->phase == SG_PART_MAKING_WAY) {
            voice->ends_at = SG_MAX(voice->ends_at, clock_at(voice, part->start));
            voice->wakes_at = SG_MIN(voice->wakes_at, clock_at(voice, part->start));
        } else {
            uint64_t wake = part->phase == SG_PART_DUE ? clock_at(voice, part->start - SG_BLOCK) : SG_NEVER;
            bool may_be_muted = voice->released && voice->play.tree->has_curves && waits_for_last_layers(part);
            voice->ends_at = SG_NEVER;
            voice->wakes_at = SG_MIN(voice->wakes_at, may_be_muted ? now : wake);
        }
    }
}
