#include "music/replay.h"

#include <inttypes.h>

static void write_start(const sg_command *command, sg_text *text) {
    const sg_track_setup *setup = command->start.setup;
    const sg_place *place = &setup->place;
    sg_text_print(text, "%s %s at=%" PRIu64 " fade=%u", command->type == SG_START_TRACK ? "start" : "queue", setup->id,
                  place->transport, command->start.fade);
    if (command->type == SG_QUEUE_TRACK) {
        sg_text_print(text, " after=%" PRIu64, command->start.not_before);
    }
    if (setup->number >= 0) {
        sg_text_print(text, " track=%d", setup->number);
    }
    if (setup->cue) {
        sg_text_print(text, " section=%s origin=%" PRIu64 " intensity=%s", setup->cue->sections[place->section].name,
                      place->origin, sg_float_numeral(place->intensity).text);
    }
}

static void write_cue_command(const sg_command *command, sg_text *text) {
    if (command->type == SG_PLAN_CHANGE) {
        sg_text_print(text, "change %s from=%s", command->change.to_name, command->change.from_name);
    } else if (command->type == SG_SUPPLY_DECK) {
        sg_text_print(text, "supply %s at=%" PRIu64, command->supply.name, command->supply.cursor);
    } else if (command->type == SG_SET_INTENSITY) {
        sg_text_print(text, "layers intensity=%s", sg_float_numeral(command->intensity.value).text);
    } else {
        sg_text_print(text, "mute %s mask=%u", command->mute.name, command->mute.mask);
    }
}

void sg_write_deck_command(const sg_command *command, sg_text *text) {
    uint32_t deck = command->type == SG_PLAY ? command->play.track : command->target;
    sg_text_print(text, "%u ", deck);
    switch (command->type) {
    case SG_SET_LOOK_AHEAD:
        sg_text_print(text, "look-ahead frames=%u", command->frames);
        break;
    case SG_PLAY:
        sg_text_print(text, "%s %s seed=%" PRIu64, command->play.on == SEGUE_ON_NOW ? "change-stinger" : "stinger",
                      command->play.stinger->name, command->play.seed);
        break;
    case SG_START_TRACK:
    case SG_QUEUE_TRACK:
        write_start(command, text);
        break;
    case SG_GIVE_WAY:
        sg_text_print(text, "give-way after=%" PRIu64 " fade=%u", command->start.not_before, command->start.fade);
        break;
    case SG_CANCEL_QUEUE:
        sg_text_print(text, "unqueue");
        break;
    case SG_STOP_TRACK:
        sg_text_print(text, "%s fade=%u", command->stop.reason == SEGUE_REASON_REPLACED ? "replace" : "stop",
                      command->stop.fade);
        break;
    case SG_PAUSE_TRACK:
    case SG_RESUME_TRACK:
        sg_text_print(text, "%s fade=%u", command->type == SG_PAUSE_TRACK ? "pause" : "resume", command->frames);
        break;
    default:
        write_cue_command(command, text);
    }
}
