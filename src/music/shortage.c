#include "music/shortage.h"

void sg_music_disarm(sg_music *music) {
    sg_play *play = sg_music_play(music, music->armed);
    if (music->armed) {
        sg_link_send(&music->control->link, SG_CANCEL_QUEUE, 0);
        music->armed = 0;
    }
    if (play && play->phase == SG_PLAY_QUEUED) {
        play->phase = SG_PLAY_LEAVING;
        play->hurried = true;
    }
}

void sg_music_hurry(sg_music *music, sg_play *play) {
    if (play->phase == SG_PLAY_LEAVING && !play->hurried) {
        play->hurried = true;
        sg_play_stop(play, music->control, 0, SEGUE_REASON_REPLACED);
    }
}

static void take_from_queue(sg_music *music) {
    sg_play *queued = sg_music_play(music, music->player.live.queued.play);
    if (queued && queued->phase == SG_PLAY_QUEUED) {
        sg_music_disarm(music);
    } else if (queued && queued->phase == SG_PLAY_IDLE) {
        sg_play_close_streams(queued, music->control);
    }
}

/* Hurries leaving plays of one sort until `coming` instances are `needed`, and returns how many that makes. */
static uint32_t take_from_leaving(sg_music *music, bool hurried, uint32_t coming, uint32_t needed) {
    for (uint32_t slot = 0; slot < music->handles.capacity && coming < needed; slot++) {
        sg_play *play = sg_music_play_in(music, slot);
        if (play && play->phase == SG_PLAY_LEAVING && play->hurried == hurried) {
            coming += sg_play_instances(play);
            sg_music_hurry(music, play);
        }
    }
    return coming;
}

/* Those that are hurrying already count first, so that no more fades are cut short than must be. */
bool sg_music_free_instances(sg_music *music, uint32_t needed) {
    if (needed > sg_streams_spare(&music->control->streams)) {
        take_from_queue(music);
    }
    uint32_t coming = take_from_leaving(music, true, sg_streams_spare(&music->control->streams), needed);
    return take_from_leaving(music, false, coming, needed) >= needed;
}

void sg_music_report_gap(sg_music *music, sg_play *play) {
    if (!play->gap_reported) {
        segue_event event = sg_play_event(play, SEGUE_EVENT_MUSIC_GAP, sg_next_frame(music->control));
        event.message = "too few stream instances to prepare it beside the old track; raise the profile's streams";
        play->gap_reported = true;
        sg_emit(music->control, &event);
    }
}
