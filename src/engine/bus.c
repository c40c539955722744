/* Volumes, ducks and spectra, and the player's volumes as a document. */
#include "engine/engine.h"

#include "content/cue.h"

static uint32_t bus_named(const segue_engine *engine, const char *name) {
    const sg_profile *profile = engine->control.profile;
    uint32_t bus = SG_FIND_NAMED(profile->buses, profile->bus_count, name);
    return bus != SG_NONE && profile->buses[bus].removed ? SG_NONE : bus;
}

static segue_status find_bus(segue_engine *engine, const char *name, uint32_t *bus) {
    SG_REQUIRE(engine, name, "the bus's name is null");
    *bus = bus_named(engine, name);
    return *bus == SG_NONE ? sg_logged(&engine->control, sg_fail(&engine->control.error, SEGUE_NOT_FOUND,
                                                                 "the profile has no bus named \"%s\"", name))
                           : SEGUE_OK;
}

static void send_volume(segue_engine *engine, uint32_t bus, float volume) {
    if (volume != engine->volumes[bus]) {
        sg_link_send(&engine->control.link, SG_SET_VOLUME, bus)->value = engine->volumes[bus] = volume;
    }
}

segue_status segue_set_volume(segue_engine *engine, const char *bus, float volume) {
    uint32_t index = 0;
    SG_REQUIRE(engine, sg_within(volume, 0, 1), "a volume must be from 0 to 1");
    SG_TRY(find_bus(engine, bus, &index));
    SG_TRY(sg_need_room(&engine->control, 1));
    send_volume(engine, index, volume);
    return sg_finish(engine, SEGUE_OK);
}

segue_status segue_begin_duck(segue_engine *engine, const char *bus, float gain, double fade, segue_duck *duck) {
    uint32_t index = 0;
    uint32_t frames = 0;
    SG_REQUIRE(engine, duck, "there is nowhere to put the duck");
    SG_REQUIRE(engine, sg_within(gain, 0, 1), "a duck's gain must be from 0 to 1");
    SG_TRY(find_bus(engine, bus, &index));
    SG_TRY(sg_fade_frames(engine, fade, &frames));
    if (sg_handles_full(&engine->ducks)) {
        return sg_logged(&engine->control,
                         sg_fail(&engine->control.error, SEGUE_TOO_LARGE, "all %d ducks are in use", SG_MAX_DUCKS));
    }
    SG_TRY(sg_need_room(&engine->control, 1));
    uint32_t slot = sg_handles_take(&engine->ducks);
    sg_command *command = sg_link_send(&engine->control.link, SG_BEGIN_DUCK, slot);
    command->duck.bus = index;
    command->duck.gain = gain;
    command->duck.frames = frames;
    engine->duck_ending[slot] = false;
    duck->id = sg_handle_of(&engine->ducks, slot);
    return sg_finish(engine, SEGUE_OK);
}

segue_status segue_end_duck(segue_engine *engine, segue_duck duck, double fade) {
    uint32_t frames = 0;
    SG_TRY(sg_fade_frames(engine, fade, &frames));
    uint32_t slot = sg_handles_find(&engine->ducks, duck.id);
    if (slot == SG_NONE || engine->duck_ending[slot]) {
        return sg_fail(&engine->control.error, SEGUE_STALE, "the duck has ended, or is not this engine's");
    }
    engine->duck_ending[slot] = true;
    sg_link_send(&engine->control.link, SG_END_DUCK, slot)->frames = frames;
    return sg_finish(engine, SEGUE_OK);
}

static segue_status set_paused(segue_engine *engine, const char *bus, bool paused) {
    uint32_t index = 0;
    SG_TRY(find_bus(engine, bus, &index));
    if (engine->game.paused_buses[index] != paused) {
        SG_TRY(sg_need_room(&engine->control, 1));
        engine->game.paused_buses[index] = paused;
        sg_link_send(&engine->control.link, paused ? SG_PAUSE_BUS : SG_RESUME_BUS, index);
    }
    return sg_finish(engine, SEGUE_OK);
}

segue_status segue_pause_bus(segue_engine *engine, const char *bus) {
    return set_paused(engine, bus, true);
}

segue_status segue_resume_bus(segue_engine *engine, const char *bus) {
    return set_paused(engine, bus, false);
}

/* The ring is twice as long as what is read, so the renderer can go on writing meanwhile. */
static void analyse(sg_spectrum *spectrum, sg_bus_history *history, uint32_t channels) {
    uint32_t first = atomic_load_explicit(&history->written, memory_order_acquire) - SG_SPECTRUM_FRAMES;
    for (size_t channel = 0; channel < channels; channel++) {
        _Atomic float *ring = history->samples + channel * SG_HISTORY_FRAMES;
        for (uint32_t i = 0; i < SG_SPECTRUM_FRAMES; i++) {
            spectrum->pair[channel % 2][i] =
                atomic_load_explicit(&ring[(first + i) % SG_HISTORY_FRAMES], memory_order_relaxed);
        }
        if (channel % 2 == 1) {
            sg_spectrum_add_pair(spectrum);
        }
    }
}

segue_status segue_get_spectrum(segue_engine *engine, const char *bus, float *levels, size_t count) {
    uint32_t index = 0;
    SG_REQUIRE(engine, levels && count >= 1 && count <= 1024, "a spectrum needs room for 1 to 1024 levels");
    SG_TRY(find_bus(engine, bus, &index));
    sg_hooks *hooks = &engine->control.link.hooks;
    uint32_t channels = engine->renderer.buses.channels;
    if (!engine->spectrum) {
        engine->spectrum = SG_NEW(&engine->heap, sg_spectrum, 1);
        if (!engine->spectrum) {
            return sg_no_memory(&engine->control.error);
        }
        sg_spectrum_init(engine->spectrum);
    }
    sg_bus_history *history = atomic_load(&hooks->histories[index]);
    if (!history) {
        history = sg_alloc(&engine->heap, 1, sizeof *history + sizeof *history->samples * channels * SG_HISTORY_FRAMES);
        if (!history) {
            return sg_no_memory(&engine->control.error);
        }
        atomic_store(&hooks->histories[index], history);
        atomic_store(&hooks->watched, true);
    }
    analyse(engine->spectrum, history, channels);
    sg_spectrum_take(engine->spectrum, engine->control.rate, levels, count);
    return SEGUE_OK;
}

segue_status segue_save_volumes(segue_engine *engine, segue_text_fn write, void *user) {
    SG_REQUIRE(engine, write, "there is nowhere to write");
    const sg_numbered_profile *numbered = &engine->profile->numbered;
    const sg_profile *profile = &numbered->written->profile;
    sg_volume_def volumes[SG_MAX_BUSES];
    for (uint32_t bus = 0; bus < profile->bus_count; bus++) {
        volumes[bus] = (sg_volume_def){profile->buses[bus].name,
                                       sg_float_as_decimal(engine->volumes[numbered->numbering.buses[bus]])};
    }
    sg_text text = {.heap = &engine->heap};
    sg_document_write(&(sg_document){.kind = SG_KIND_VOLUMES, .version = 1, .volumes = {volumes, profile->bus_count}},
                      &text);
    return sg_text_deliver(&text, write, user, &engine->control.error);
}

/* A bus that the document does not name is new since then, and stays as it is. */
static segue_status apply_volumes(segue_engine *engine, const sg_volumes_def *saved) {
    segue_status status = SEGUE_OK;
    SG_TRY(sg_need_room(&engine->control, saved->volume_count));
    for (uint32_t i = 0; i < saved->volume_count; i++) {
        uint32_t bus = bus_named(engine, saved->volumes[i].bus);
        if (bus == SG_NONE) {
            status = sg_fail(&engine->control.error, SEGUE_CHANGED, "the profile no longer has a bus named \"%s\"",
                             saved->volumes[i].bus);
        } else {
            send_volume(engine, bus, (float)saved->volumes[i].volume);
        }
    }
    return sg_finish(engine, status);
}

segue_status segue_restore_volumes(segue_engine *engine, const char *text, size_t length) {
    SG_REQUIRE(engine, text, "the text is null");
    sg_report report = {.error = &engine->control.error};
    sg_document *document = NULL;
    SG_TRY(sg_document_parse(&engine->heap, SG_KIND_VOLUMES, "the saved volumes", text, length, &report, &document));
    segue_status status = apply_volumes(engine, &document->volumes);
    sg_document_free(document);
    return status;
}
