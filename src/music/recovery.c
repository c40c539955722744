#include "music/recovery.h"

#include "music/stems.h"
#include "music/tuning.h"

#include <string.h>

enum { TRIES_A_SECOND = 10, SILENT_SECONDS_AT_MOST = 30 };

static bool needs_renewal(const sg_play *play, const sg_control *control) {
    sg_stems stems;
    return play->revision && !play->current &&
           (play->renews ||
            !sg_find_stems(control->loader.index, play->revision, play->position.visit.section, &stems));
}

/* A cue keeps its state, by name, and its intensity, and begins that state's section. A plain track keeps its place. */
static void forget_revision(sg_play *play, sg_control *control) {
    const sg_music_def *cue = sg_play_cue(play);
    const sg_document *latest = play->item.resource->current->document;
    sg_direction *direction = &play->direction;
    if (cue) {
        const char *state = cue->states[direction->state].name;
        memcpy(direction->early_state, state, strlen(state) + 1);
        memset(direction->muted, 0, sizeof direction->muted);
    }
    if (cue || (latest->kind == SG_KIND_MUSIC && latest->music.section_count > 0)) {
        play->position = (sg_music_position){0};
        play->is_exact = false;
        sg_play_close_streams(play, control);
    }
    sg_play_forget_tuning(play, control);
    sg_revision_release(&control->loader, play->revision);
    play->revision = NULL;
    play->renews = false;
}

void sg_play_renew(sg_play *play, sg_control *control) {
    play->renews = true;
    sg_play_stop(play, control, 0, SEGUE_REASON_REPLACED);
}

segue_status sg_play_load_or_renew(sg_play *play, sg_control *control) {
    if (needs_renewal(play, control)) {
        /* A snapshot from before the play ended would be read against the wrong definition. */
        if (sg_link_snapshot(&control->link)->lead.serial == play->handle.id) {
            return SEGUE_NOT_READY;
        }
        forget_revision(play, control);
    }
    return sg_play_load(play, control);
}

static bool reload_may_help(const sg_deck_streams *streams, const sg_control *control) {
    return streams->reloads_finished != control->loader.reloads_begun;
}

static void try_later(sg_play *play, sg_control *control) {
    if (!play->retry.reported) {
        sg_log_print(&control->log, SG_CHANNEL_MUSIC, SEGUE_LOG_WARNING,
                     "%s is waiting for a file, which a reload may find: %s", sg_music_item_name(&play->item),
                     play->error.message);
    }
    play->retry.reported = true;
    play->retry.at = sg_next_frame(control) + control->rate / TRIES_A_SECOND;
}

/* A file that is half written fails in many ways, so once one has changed, any failure is borne for a while. */
static bool worth_waiting(sg_play *play, sg_control *control, segue_status failure) {
    uint64_t now = sg_next_frame(control);
    bool has_gone = failure == SEGUE_NOT_FOUND && play->has_played && play->revision && !play->retry.reported;
    if (failure == SEGUE_CHANGED || has_gone) {
        play->retry.until = now + (uint64_t)SILENT_SECONDS_AT_MOST * control->rate;
    }
    return now < play->retry.until;
}

segue_status sg_play_prefill_or_retry(sg_play *play, sg_control *control) {
    segue_status status = sg_play_may_open(play, control) ? sg_play_prefill(play, control) : SEGUE_NOT_READY;
    play->retry.reported &= status != SEGUE_OK;
    if (status == SEGUE_OK || status == SEGUE_NOT_READY ||
        !(worth_waiting(play, control, status) || (play->current && reload_may_help(play->current, control)))) {
        return status;
    }
    sg_play_close_streams(play, control);
    try_later(play, control);
    return SEGUE_NOT_READY;
}

bool sg_play_retry_after_end(sg_play *play, sg_control *control) {
    if (!worth_waiting(play, control, play->failure)) {
        return false;
    }
    play->failure = SEGUE_OK;
    return true;
}

bool sg_play_retry_next_section(sg_play *play, sg_control *control, sg_deck_streams *deck, segue_status failure) {
    if (!worth_waiting(play, control, failure) && failure != SEGUE_NOT_FOUND && !reload_may_help(deck, control)) {
        return false;
    }
    sg_play_close_deck(play, control, deck);
    try_later(play, control);
    return true;
}
