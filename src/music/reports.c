#include "music/reports.h"

#include "music/takes.h"

static void emit(const sg_play *play, sg_control *control, segue_event_type type, const sg_notification *notification) {
    segue_event event = sg_play_event(play, type, notification->frame);
    event.number = notification->number;
    event.reason = notification->reason;
    event.intensity = notification->position.intensity;
    sg_emit(control, &event);
}

static const sg_section_def *section_of(const sg_play *play, const sg_notification *notification) {
    return &sg_play_cue(play)->sections[notification->position.visit.section];
}

static void emit_named(const sg_play *play, sg_control *control, segue_event_type type,
                       const sg_notification *notification, const char *name) {
    segue_event event = sg_play_event(play, type, notification->frame);
    event.name = name;
    event.number = type == SEGUE_EVENT_MARKER ? 0 : notification->number;
    sg_emit(control, &event);
}

static void emit_beat(const sg_play *play, sg_control *control, const sg_notification *notification) {
    const sg_section_def *section = section_of(play, notification);
    sg_bar_beat place = sg_bar_beat_of(section, sg_beat_in_section(section, notification->number));
    segue_event event = sg_play_event(play, SEGUE_EVENT_BEAT, notification->frame);
    event.number = notification->position.visit.first_beat + notification->number;
    event.bar = place.bar + 1;
    event.beat = place.beat + 1;
    event.intensity = notification->position.intensity;
    sg_emit(control, &event);
    uint64_t pass = sg_pass_of(section, notification->number);
    if (notification->number == sg_pass_start(section, pass)) {
        sg_report_takes(play, control, notification, pass);
    }
}

/* Those of a pass that is heard from its start are reported with its first beat. */
static void emit_takes_joined(const sg_play *play, sg_control *control, const sg_notification *notification) {
    sg_grid grid = sg_grid_of(sg_play_cue(play), &notification->position.visit, control->rate);
    uint64_t pass = sg_grid_pass_at(&grid, notification->position.transport);
    if (sg_grid_beat_from(&grid, notification->position.transport) > sg_pass_start(grid.section, pass)) {
        sg_report_takes(play, control, notification, pass);
    }
}

/* A cue that starts in its pickup enters its section only on the first bar line, which the renderer reports. */
static void emit_first_section(const sg_play *play, sg_control *control, sg_notification notification) {
    sg_grid grid = sg_grid_of(sg_play_cue(play), &notification.position.visit, control->rate);
    int64_t pickup = (int64_t)(sg_grid_frame(&grid, 0) - notification.position.transport);
    notification.number = pickup > 0 ? (uint64_t)pickup : 0;
    emit_named(play, control, pickup > 0 ? SEGUE_EVENT_PICKUP : SEGUE_EVENT_SECTION, &notification, grid.section->name);
}

static void started(sg_play *play, sg_control *control, const sg_notification *notification) {
    segue_event event = sg_play_event(play, SEGUE_EVENT_MUSIC_START, notification->frame);
    event.number = sg_play_source_frame(play, control, &notification->position);
    play->has_played = true;
    sg_emit(control, &event);
    const sg_music_def *cue = sg_play_cue(play);
    if (cue) {
        emit_first_section(play, control, *notification);
        emit_takes_joined(play, control, notification);
    }
    if (cue && notification->position.intensity != (float)cue->initial.intensity) {
        emit(play, control, SEGUE_EVENT_INTENSITY, notification);
    }
}

static segue_status find_failure(sg_play *play, const sg_control *control) {
    for (sg_deck_streams *deck = play->decks; deck && play->failure == SEGUE_OK; deck = deck->next) {
        segue_status status = sg_deck_streams_poll(deck, &control->log, &play->error);
        play->failure = status == SEGUE_NOT_READY ? SEGUE_OK : status;
    }
    return play->failure;
}

static void ended(sg_play *play, sg_control *control, const sg_notification *notification) {
    segue_event event = sg_play_event(play, SEGUE_EVENT_MUSIC_END, notification->frame);
    event.reason = notification->reason;
    if (notification->reason == SEGUE_REASON_ERROR) {
        event.status = find_failure(play, control);
        event.message = play->error.message;
    }
    if (notification->reason != SEGUE_REASON_NONE) {
        sg_emit(control, &event);
    }
    play->position = notification->position;
    play->phase = SG_PLAY_IDLE;
    sg_play_close_streams(play, control);
}

/* What was to follow a bridge is from now on what follows the section that is playing. */
static void entered_section(sg_play *play, sg_control *control, const sg_notification *notification) {
    if (notification->deck) {
        bool requested = notification->reason == SEGUE_REASON_PLAY;
        sg_grid left = sg_grid_of(sg_play_cue(play), &play->position.visit, control->rate);
        sg_cue_history_enter(&play->history, &left, &notification->position, requested);
        play->current = sg_streams_of(notification->deck);
        play->current->use = SG_USE_PLAYING;
        for (sg_deck_streams *deck = play->decks; deck && requested; deck = deck->next) {
            deck->use = deck->lent && deck->use == SG_USE_DESTINATION ? SG_USE_SUCCESSOR : deck->use;
        }
        play->position = notification->position;
        play->direction.entries++;
        play->retry.reported = false;
    }
    emit_named(play, control, SEGUE_EVENT_SECTION, notification, section_of(play, notification)->name);
    emit_takes_joined(play, control, notification);
}

/* One that has not sounded is kept, since it may well be wanted again, for a later boundary. */
static void take_back(sg_play *play, sg_control *control, const sg_notification *notification) {
    sg_deck_streams *deck = sg_streams_of(notification->deck);
    deck->lent = false;
    if (notification->reason == SEGUE_REASON_FINISHED) {
        sg_play_close_deck(play, control, deck);
    }
}

static void count_starvation(const sg_play *play) {
    for (const sg_deck_streams *deck = play->decks; deck; deck = deck->next) {
        bool sounds = deck->use == SG_USE_PLAYING || deck->use == SG_USE_TAIL;
        for (uint32_t i = 0; i < SG_MAX_SECTION_STREAMS && sounds; i++) {
            if (deck->deck.streams[i]) {
                deck->deck.streams[i]->starvations++;
            }
        }
    }
}

void sg_play_receive(sg_play *play, sg_control *control, const sg_notification *notification) {
    switch (notification->type) {
    case SG_TRACK_STARTED:
        started(play, control, notification);
        break;
    case SG_TRACK_ENDED:
        ended(play, control, notification);
        break;
    case SG_SECTION_ENTERED:
        entered_section(play, control, notification);
        break;
    case SG_DECK_RETURNED:
        take_back(play, control, notification);
        break;
    case SG_LANES_RETURNED:
        sg_deck_streams_close(sg_streams_of(notification->deck), control, notification->number);
        break;
    case SG_MARKER_PASSED:
        emit_named(play, control, SEGUE_EVENT_MARKER, notification,
                   section_of(play, notification)->markers[notification->number].name);
        break;
    case SG_PICKUP_BEGAN:
        emit_named(play, control, SEGUE_EVENT_PICKUP, notification,
                   sg_play_cue(play)->sections[notification->section].name);
        break;
    case SG_TAIL_BEGAN:
        emit_named(play, control, SEGUE_EVENT_TAIL, notification, section_of(play, notification)->name);
        break;
    case SG_BEAT_PASSED:
        emit_beat(play, control, notification);
        break;
    case SG_CHANGE_DEFERRED:
        emit(play, control, SEGUE_EVENT_DEFERRED, notification);
        break;
    case SG_INTENSITY_CHANGED:
        emit(play, control, SEGUE_EVENT_INTENSITY, notification);
        break;
    case SG_TRACK_STARVED:
        count_starvation(play);
        emit(play, control, SEGUE_EVENT_STARVED, notification);
        break;
    case SG_TRACK_RECOVERED:
        emit(play, control, SEGUE_EVENT_RECOVERED, notification);
        break;
    default:
        break;
    }
}
