#include "mixer/voices.h"

#include "base/prefetch.h"
#include "mixer/ring_voice.h"
#include "mixer/values.h"

#include <string.h>

bool sg_voices_init(sg_voices *voices, sg_heap *heap, sg_context *context, segue_speakers speakers) {
    const sg_profile *profile = context->profile;
    uint32_t capacity = profile->limits.voices;
    uint32_t parts = sg_part_capacity(profile);
    voices->slots = SG_NEW(heap, sg_voice, capacity);
    voices->parts = SG_NEW(heap, sg_part, parts);
    voices->heads = SG_NEW(heap, sg_playhead, parts);
    voices->values = SG_NEW(heap, sg_glide, (size_t)capacity * SG_MAX_FOLLOWED);
    voices->live = SG_NEW(heap, sg_voice *, capacity);
    voices->changed = SG_NEW(heap, sg_voice *, capacity);
    voices->ringed = SG_NEW(heap, sg_voice *, capacity);
    voices->mixed = SG_NEW(heap, sg_playhead *, parts);
    voices->bus_ends = SG_NEW(heap, uint32_t, SG_MAX_BUSES);
    voices->next_start = voices->next_deadline = voices->next_alarm = voices->next_shaping = SG_NEVER;
    context->listeners = SG_DEFAULT_LISTENERS;
    while (voices->parts && voices->heads && parts-- > 0) {
        voices->parts[parts] =
            (sg_part){.next = context->free_parts, .head = &voices->heads[parts], .strips = &voices->strips};
        context->free_parts = &voices->parts[parts];
    }
    return voices->slots && context->free_parts && voices->values && voices->live && voices->changed &&
           voices->ringed && voices->mixed && voices->bus_ends && sg_ranking_init(&voices->ranking, heap, profile) &&
           sg_strips_init(&voices->strips, heap, context, speakers);
}

void sg_voices_free(sg_voices *voices, sg_heap *heap) {
    sg_free(heap, voices->slots);
    sg_free(heap, voices->parts);
    sg_free(heap, voices->heads);
    sg_free(heap, voices->values);
    sg_free(heap, voices->live);
    sg_free(heap, voices->changed);
    sg_free(heap, voices->ringed);
    sg_free(heap, voices->mixed);
    sg_free(heap, voices->bus_ends);
    sg_strips_free(&voices->strips, heap);
    sg_ranking_free(&voices->ranking, heap);
}

sg_voice *sg_voices_add(sg_voices *voices, sg_context *context, uint32_t slot, const sg_play_command *play) {
    sg_voice *voice = &voices->slots[slot];
    uint64_t frame = context->now.frame;
    voice->slot = slot;
    voice->values = voices->values + (size_t)slot * SG_MAX_FOLLOWED;
    sg_voice_init(voice, context, play);
    if (play->start_frame != 0 && play->start_frame < frame) {
        sg_notify(context, 0,
                  (sg_notification){.type = SG_VOICE_LATE, .subject = slot, .number = frame - play->start_frame});
    }
    voices->live[voices->live_count++] = voice;
    voices->next_start = SG_MIN(voices->next_start, voice->due);
    return voice;
}

void sg_voices_pause(sg_voices *voices, sg_voice *voice, const sg_context *context, uint8_t cause, bool paused,
                     uint32_t fade) {
    sg_voice_pause(voice, context, cause, paused, fade);
    voices->needs_ranking = true;
    voices->next_start = 0;
}

void sg_voices_follow_bus_pauses(sg_voices *voices, const sg_context *context, const sg_buses *buses) {
    for (uint32_t i = 0; i < voices->live_count; i++) {
        sg_voice *voice = voices->live[i];
        if (voice->phase == SG_VOICE_FREE) {
            continue;
        }
        bool paused = buses->items[voice->play.bus].route_paused;
        if (paused != ((voice->pauses & SG_PAUSED_WITH_BUS) != 0)) {
            sg_voices_pause(voices, voice, context, SG_PAUSED_WITH_BUS, paused, 0);
        }
    }
}

void sg_voices_begin(sg_voices *voices, sg_voice *voice, sg_context *context, uint32_t offset) {
    sg_voice_begin(voice, context, offset);
    voices->needs_ranking = true;
}

void sg_voices_drop(sg_voices *voices, sg_voice *voice, sg_context *context, uint32_t offset, segue_reason reason) {
    sg_voice_end(voice, context, offset, reason);
    voices->needs_listing = true;
}

static inline void watch(sg_voices *voices, const sg_voice *voice) {
    voices->next_deadline = SG_MIN(voices->next_deadline, sg_voice_deadline(voice));
    voices->next_alarm = SG_MIN(voices->next_alarm, sg_voice_alarm(voice));
}

static inline void note_change(sg_voices *voices, const sg_voice *voice, const sg_context *context,
                               const sg_buses *buses) {
    watch(voices, voice);
    voices->needs_ranking = voices->needs_ranking || !sg_ranking_holds(&voices->ranking, voice, buses, context);
}

static inline void refresh(sg_voices *voices, sg_voice *voice, const sg_context *context, const sg_buses *buses) {
    bool reshaped = voice->reshaped;
    voice->changed = false;
    if (sg_voice_has_begun(voice) && (sg_voice_refresh(voice, context) || reshaped)) {
        note_change(voices, voice, context, buses);
    }
}

static void follow_game_values(sg_voices *voices, const sg_context *context) {
    for (uint32_t i = 0; i < voices->live_count; i++) {
        if (sg_voice_has_begun(voices->live[i]) && sg_voice_sees_change(voices->live[i], context)) {
            sg_voices_change(voices, voices->live[i])->reshaped = true;
        }
    }
    uint64_t next = context->now.clock + sg_shaping_step(context);
    voices->next_shaping = context->parameters.rest_from > next ? next : SG_NEVER;
}

static void wake_due(sg_voices *voices, sg_context *context, const sg_buses *buses) {
    for (uint32_t i = 0; i < voices->live_count; i++) {
        sg_voice *voice = voices->live[i];
        if (voice->wakes_at <= context->now.clock && sg_voice_has_begun(voice) && voice->phase != SG_VOICE_HELD) {
            sg_voice_wake(voice, context);
            note_change(voices, voice, context, buses);
            voices->needs_listing |= !voice->play.tree->is_plain;
        }
    }
}

/* Only now is it known which voices move in this block. */
static void pass_markers(sg_voices *voices, sg_context *context) {
    voices->next_alarm = SG_NEVER;
    for (uint32_t i = 0; i < voices->live_count; i++) {
        sg_voice *voice = voices->live[i];
        if (voice->marker_at <= context->now.clock && voice->phase != SG_VOICE_HELD && !voice->seeking) {
            sg_voice_pass_markers(voice, context);
        }
        watch(voices, voice);
    }
}

static const sg_voice *reshaped_at(const sg_voices *voices, uint32_t index) {
    const sg_voice *voice = index < voices->changed_count ? voices->changed[index] : NULL;
    return voice && voice->reshaped && voice->parts ? voice : NULL;
}

/* A voice's curves lie at the end of a chain of pointers, which the audio has pushed out of the caches since they were
 * last read. So while one voice is refreshed, each of three later ones has one more link fetched. */
static void prefetch_curves(const sg_voices *voices, uint32_t refreshed) {
    const sg_voice *voice = reshaped_at(voices, refreshed + 6);
    if (voice) {
        SG_PREFETCH_NEAR(&voice->play.sound->spatial);
        SG_PREFETCH_NEAR(&voice->play.sound->send_count);
        SG_PREFETCH_NEAR(&voice->play.sound->curves);
        SG_PREFETCH_NEAR(voice->play.tree);
        SG_PREFETCH_NEAR(&voice->play.tree->is_plain);
        SG_PREFETCH_NEAR(&voice->parts->treatment);
        SG_PREFETCH_NEAR(&voice->parts->slice.lead);
    }
    voice = reshaped_at(voices, refreshed + 4);
    for (uint32_t i = 0; voice && i < voice->play.sound->curve_count; i++) {
        SG_PREFETCH_NEAR(voice->play.tree->nodes);
        SG_PREFETCH_NEAR(&voice->play.sound->curves[i].points);
        SG_PREFETCH_NEAR(&voice->play.sound->curves[i].in_octaves);
    }
    voice = reshaped_at(voices, refreshed + 2);
    for (uint32_t i = 0; voice && i < voice->play.sound->curve_count; i++) {
        SG_PREFETCH_NEAR(voice->play.sound->curves[i].points);
    }
}

static void refresh_changed(sg_voices *voices, const sg_context *context, const sg_buses *buses) {
    for (uint32_t i = 0; voices->listener_moved && i < voices->live_count; i++) {
        if (!voices->live[i]->changed) {
            refresh(voices, voices->live[i], context, buses);
        }
    }
    for (uint32_t i = 0; i < voices->changed_count; i++) {
        if (voices->changed[i]->reshaped) {
            prefetch_curves(voices, i);
        }
        refresh(voices, voices->changed[i], context, buses);
    }
    voices->changed_count = 0;
    voices->listener_moved = false;
}

static void begin_scheduled(sg_voices *voices, sg_context *context) {
    voices->next_start = SG_NEVER;
    for (uint32_t i = 0; i < voices->live_count; i++) {
        sg_voice *voice = voices->live[i];
        bool waiting = voice->phase == SG_VOICE_SCHEDULED && !voice->pauses;
        if (waiting && voice->due < context->now.clock + SG_BLOCK) {
            uint64_t start = SG_MAX(voice->due, context->now.clock);
            sg_voices_begin(voices, voice, context, (uint32_t)(start - context->now.clock));
        } else if (waiting) {
            voices->next_start = SG_MIN(voices->next_start, voice->due);
        }
    }
}

void sg_voices_prepare(sg_voices *voices, sg_context *context, const sg_buses *buses, bool buses_changed) {
    voices->needs_ranking |= buses_changed;
    voices->listener_moved |= sg_strips_prepare(&voices->strips, context, buses);
    if (voices->next_shaping <= context->now.clock) {
        follow_game_values(voices, context);
    }
    refresh_changed(voices, context, buses);
    if (voices->next_alarm <= context->now.clock) {
        wake_due(voices, context, buses);
    }
    if (voices->next_start < context->now.clock + SG_BLOCK) {
        begin_scheduled(voices, context);
    }
}

static uint32_t count_mixed_parts(const sg_voice *voice) {
    uint32_t count = 0;
    for (const sg_part *part = voice->parts; part && sg_voice_is_mixed(voice); part = part->next) {
        count += sg_part_sounds(part) && !part->strip;
    }
    return count;
}

static void list_mixed(sg_voices *voices, const sg_profile *profile) {
    uint32_t *ends = voices->bus_ends;
    for (uint32_t bus = 0, begin = 0; bus < profile->bus_count; bus++) {
        begin += ends[bus];
        ends[bus] = begin - ends[bus];
    }
    for (uint32_t i = 0; i < voices->live_count; i++) {
        const sg_voice *voice = voices->live[i];
        for (const sg_part *part = voice->parts; part && sg_voice_is_mixed(voice); part = part->next) {
            if (sg_part_sounds(part) && part->strip) {
                sg_strip_list(part->strip, voice->play.bus);
            } else if (sg_part_sounds(part)) {
                voices->mixed[ends[voice->play.bus]++] = part->head;
            }
        }
    }
}

void sg_voices_relist(sg_voices *voices, sg_context *context) {
    if (!voices->needs_listing && !voices->strips.changed) {
        return;
    }
    uint32_t kept = 0;
    voices->ringed_count = 0;
    memset(voices->bus_ends, 0, context->profile->bus_count * sizeof *voices->bus_ends);
    voices->needs_listing = false;
    voices->next_deadline = voices->next_alarm = SG_NEVER;
    context->now.voices_audible = context->now.voices_virtual = 0;
    for (uint32_t i = 0; i < voices->live_count; i++) {
        sg_voice *voice = voices->live[i];
        if (voice->phase != SG_VOICE_FREE) {
            voices->live[kept++] = voice;
            watch(voices, voice);
            voices->bus_ends[voice->play.bus] += count_mixed_parts(voice);
            context->now.voices_audible += voice->phase == SG_VOICE_MIXED;
            context->now.voices_virtual += voice->is_virtual && !voice->pauses;
            voices->ringed[voices->ringed_count] = voice;
            voices->ringed_count += voice->play.readers && sg_voice_has_begun(voice);
        }
    }
    voices->live_count = kept;
    list_mixed(voices, context->profile);
    sg_strips_sweep(&voices->strips);
}

static void pass_time(sg_voices *voices, sg_context *context) {
    uint32_t count = voices->live_count;
    for (uint32_t i = 0; i < count; i++) {
        if (sg_voice_deadline(voices->live[i]) <= context->now.clock + SG_BLOCK) {
            voices->needs_ranking |= sg_voice_pass_time(voices->live[i], context);
        }
    }
    voices->needs_listing = true;
    sg_voices_relist(voices, context);
    voices->needs_ranking |= voices->ranking.contested && voices->live_count < count;
}

static void supply_ringed(sg_voices *voices, sg_context *context) {
    for (uint32_t i = 0; i < voices->ringed_count; i++) {
        sg_voice *voice = voices->ringed[i];
        sg_voice_phase phase = voice->phase;
        bool was_virtual = voice->is_virtual;
        sg_keep_up_with_ring(voice, context);
        voices->needs_listing |= voice->phase != phase || voice->is_virtual != was_virtual;
        voices->needs_ranking |= voice->phase == SG_VOICE_FREE;
        watch(voices, voice);
    }
}

void sg_voices_mix(sg_voices *voices, sg_context *context, sg_buses *buses) {
    if (voices->needs_ranking) {
        sg_rank(&voices->ranking, voices->live, voices->live_count, buses, context);
        voices->needs_ranking = false;
        voices->needs_listing = true;
    }
    sg_voices_relist(voices, context);
    supply_ringed(voices, context);
    sg_voices_relist(voices, context);
    if (voices->next_alarm <= context->now.clock) {
        pass_markers(voices, context);
    }
    for (uint32_t bus = 0, begin = 0; bus < context->profile->bus_count; begin = voices->bus_ends[bus++]) {
        uint32_t count = voices->bus_ends[bus] - begin;
        if (count > 0) {
            uint64_t began = sg_cost_begin(buses->costs);
            sg_mix_playheads(context->dsp, voices->mixed + begin, count, sg_bus_input(buses, bus));
            sg_cost_end(buses->costs, bus, SG_OWN_COST, began);
        }
    }
    sg_strips_mix(&voices->strips, buses);
    if (voices->next_deadline <= context->now.clock + SG_BLOCK) {
        pass_time(voices, context);
    }
}
