#include "music/player.h"

static const sg_pick NO_PICK = {0};
static const sg_programme NO_PROGRAMME = {0};

static bool is_empty(const sg_programme *programme) {
    return !programme->current.play && !programme->queued.play;
}

static bool has_aside(sg_pause pause) {
    return pause == SG_PARKED_ASIDE || pause == SG_PARKED_SILENT;
}

/* A pause with nothing left to bring back is over, unless a second one still silences a track. */
static sg_player tidy(sg_player player) {
    if (player.pause == SG_PARKED_SILENT && is_empty(&player.live)) {
        player.pause = SG_PARKED_ASIDE;
    }
    if (has_aside(player.pause) && is_empty(&player.aside)) {
        player.pause = player.pause == SG_PARKED_SILENT ? SG_PARKED_LIVE : SG_UNPAUSED;
        player.aside = NO_PROGRAMME;
    }
    if (player.pause == SG_PARKED_LIVE && is_empty(&player.live)) {
        player.pause = SG_UNPAUSED;
    }
    return player;
}

const sg_programme *sg_player_parked(const sg_player *player) {
    if (player->pause == SG_UNPAUSED) {
        return NULL;
    }
    return player->pause == SG_PARKED_LIVE ? &player->live : &player->aside;
}

const sg_programme *sg_player_programme_of(const sg_player *player, uint64_t play) {
    if (player->live.current.play == play) {
        return &player->live;
    }
    return player->aside.current.play == play ? &player->aside : NULL;
}

bool sg_player_wants(const sg_player *player, uint64_t play) {
    return sg_player_programme_of(player, play) || player->live.queued.play == play ||
           player->aside.queued.play == play;
}

segue_reason sg_player_decide(const sg_player *player, uint64_t track, bool force) {
    const sg_programme *live = &player->live;
    if (live->current.play && live->current.track == track) {
        return SEGUE_REASON_SAME;
    }
    return !live->current.play || force || live->forced ? SEGUE_REASON_PLAY : SEGUE_REASON_QUEUED;
}

sg_player sg_player_request(sg_player player, sg_pick pick, bool force) {
    segue_reason outcome = sg_player_decide(&player, pick.track, force);
    if (outcome == SEGUE_REASON_PLAY) {
        player.aside = player.pause == SG_PARKED_LIVE ? player.live : player.aside;
        player.pause = player.pause == SG_UNPAUSED ? SG_UNPAUSED : SG_PARKED_ASIDE;
        player.live.current = pick;
    }
    /* A track that is queued already keeps its play, and with it its window. */
    if (outcome != SEGUE_REASON_QUEUED) {
        player.live.queued = NO_PICK;
    } else if (!player.live.queued.play || player.live.queued.track != pick.track) {
        player.live.queued = pick;
    }
    player.live.forced = force;
    return player;
}

sg_player sg_player_stop(sg_player player) {
    player.live = NO_PROGRAMME;
    return tidy(player);
}

sg_player sg_player_pause(sg_player player) {
    player.pause = has_aside(player.pause) ? SG_PARKED_SILENT : SG_PARKED_LIVE;
    return tidy(player);
}

sg_player sg_player_resume(sg_player player) {
    player.live = has_aside(player.pause) ? player.aside : player.live;
    return sg_player_end_pause(player);
}

sg_player sg_player_end_pause(sg_player player) {
    return (sg_player){.live = player.live};
}

sg_player sg_player_enter_level(sg_player player, sg_pick pick, bool force) {
    player = sg_player_end_pause(player);
    if (pick.play) {
        player = sg_player_request(player, pick, force);
    } else if (player.live.forced) {
        player = sg_player_stop(player);
    }
    player.live.forced = false;
    return player;
}

static sg_programme without(sg_programme programme, uint64_t play) {
    if (programme.current.play == play) {
        programme.current = NO_PICK;
        programme.forced = false;
    }
    programme.queued = programme.queued.play == play ? NO_PICK : programme.queued;
    return programme;
}

sg_player sg_player_drop(sg_player player, uint64_t play) {
    player.live = without(player.live, play);
    player.aside = without(player.aside, play);
    return tidy(player);
}

sg_player sg_player_fall_back(sg_player player, sg_pick lead, bool forced) {
    if (player.aside.current.play == lead.play) {
        return (sg_player){.live = player.aside, .pause = SG_PARKED_LIVE};
    }
    player.live.current = lead;
    player.live.forced = forced && !player.live.queued.play;
    player.live.queued = player.live.queued.track == lead.track ? NO_PICK : player.live.queued;
    return player;
}

static sg_programme promoted(sg_programme programme, uint64_t play) {
    return programme.queued.play == play ? (sg_programme){.current = programme.queued} : programme;
}

sg_player sg_player_promote(sg_player player, uint64_t play) {
    player.live = promoted(player.live, play);
    player.aside = promoted(player.aside, play);
    return player;
}
