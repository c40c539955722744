#include "music/tuning.h"

#include "content/cue.h"

static sg_revision *tuned_to(const sg_play *play) {
    return play->tuning.latest ? play->tuning.latest : play->revision;
}

const sg_music_def *sg_play_numbers(const sg_play *play) {
    return play->revision ? &tuned_to(play)->document->music : NULL;
}

/* Once the renderer has taken the command, it reads the numbers before those no more. */
static bool settle(sg_play *play, sg_control *control) {
    if (play->tuning.earlier && (int32_t)(control->link.reclaimed - play->tuning.sent_until) >= 0) {
        sg_revision_release(&control->loader, play->tuning.earlier);
        play->tuning.earlier = NULL;
    }
    return !play->tuning.earlier;
}

void sg_play_retune(sg_play *play, sg_control *control) {
    if (!play->revision || !settle(play, control)) {
        return;
    }
    sg_revision *fresh = play->revision->resource->current;
    if (!fresh || fresh->number <= tuned_to(play)->number || fresh->document->kind != SG_KIND_MUSIC) {
        return;
    }
    play->tuning.earlier = play->tuning.latest;
    play->tuning.latest = sg_revision_hold(fresh);
    sg_link_send(&control->link, SG_RETUNE_TRACK, play->slot)->numbers = &fresh->document->music;
    play->tuning.is_outdated =
        sg_play_cue(play) && sg_cues_differ_beyond_numbers(sg_play_cue(play), &fresh->document->music);
    play->tuning.sent_until = control->link.commands.staged;
}

void sg_play_forget_tuning(sg_play *play, sg_control *control) {
    sg_revision_release(&control->loader, play->tuning.earlier);
    sg_revision_release(&control->loader, play->tuning.latest);
    play->tuning.earlier = play->tuning.latest = NULL;
    play->tuning.is_outdated = false;
}
