/* The order in which the mounts are searched, and what a miss says. */
#include "iso.h"
#include "mounts.h"
#include "names.h"
#include "track.h"

#include <string.h>

typedef struct search {
    const char *path;
    unsigned cd_track; /* 0 for a plain file */
    char spelt[SG_DISC_PATH_LIMIT];
    sg_disc_hit hit;
    segue_error origin;
    segue_error cause;  /* of the last failure */
    segue_error causes; /* of all that were more than a miss */
} search;

/* Looks in one mount, for the spellings [first, end). */
typedef segue_status (*look_fn)(search *state, const sg_mount *mount, int first, int end);

static bool spell(search *state, int spelling) {
    return state->path[0] && sg_disc_spell(state->path, spelling, state->spelt, sizeof state->spelt);
}

static segue_status look_in_folder(search *state, const sg_mount *mount, int first, int end) {
    segue_status status = SEGUE_NOT_FOUND;
    for (int spelling = first; spelling < end && status == SEGUE_NOT_FOUND; spelling++) {
        if (mount->kind == SG_FOLDER_MOUNT && spell(state, spelling)) {
            status = sg_disc_open_in_folder(&mount->files, mount->path, strlen(mount->path), state->spelt, &state->hit,
                                            &state->cause);
            sg_disc_say(&state->origin, "%s", state->hit.path);
        }
    }
    return status;
}

/* Looks in the file system that begins at `offset` in the open file. */
static segue_status look_in_file_system(search *state, const sg_mount *mount, uint64_t offset, int first, int end) {
    sg_iso iso;
    SG_DISC_TRY(sg_iso_open(&iso, &state->hit.view, offset, &state->cause));
    segue_status status = SEGUE_NOT_FOUND;
    for (int spelling = first; spelling < end && status == SEGUE_NOT_FOUND; spelling++) {
        if (spell(state, spelling)) {
            status = sg_iso_find(&iso, state->spelt, &state->cause);
            sg_disc_say(&state->origin, "%s in %s", state->spelt, mount->path);
        }
    }
    return status;
}

static segue_status look_in_image(search *state, const sg_mount *mount, int first, int end) {
    if (mount->kind == SG_IMAGE_MOUNT) {
        SG_DISC_TRY(sg_view_open(&state->hit.view, &mount->files, mount->path, &state->cause));
        return look_in_file_system(state, mount, 0, first, end);
    }
    segue_status status = SEGUE_NOT_FOUND;
    for (int number = 1; mount->sheet && number <= SG_LAST_TRACK && status == SEGUE_NOT_FOUND; number++) {
        const sg_sheet_track *track = &mount->sheet->tracks[number];
        if (track->file && !track->is_audio) {
            sg_view_close(&state->hit.view);
            SG_DISC_TRY(sg_track_open_file(&mount->files, mount->path, track, &state->hit, &state->cause));
            status = look_in_file_system(state, mount, track->offset, first, end);
        }
    }
    return status;
}

static segue_status look_in_sheet(search *state, const sg_mount *mount, int first, int end) {
    (void)first;
    (void)end;
    const sg_sheet_track *track = mount->sheet ? &mount->sheet->tracks[state->cd_track] : NULL;
    if (!track || !track->file) {
        return SEGUE_NOT_FOUND;
    }
    if (!track->is_audio) {
        return sg_disc_fail(&state->cause, SEGUE_BAD_CONTENT, "track %u holds data, not audio", state->cd_track);
    }
    SG_DISC_TRY(sg_track_open_file(&mount->files, mount->path, track, &state->hit, &state->cause));
    sg_disc_say(&state->origin, "track %u of %s, in %s%s", state->cd_track, mount->path, state->hit.path,
                track->has_emphasis ? ", whose pre-emphasis (FLAGS PRE) is not undone" : "");
    return sg_track_narrow(track, &state->hit.view, &state->cause);
}

static const struct {
    look_fn look;
    int first_spelling;
    int end_spelling;
} steps[] = {{look_in_folder, 0, 1},
             {look_in_folder, 1, SG_DISC_SPELLINGS},
             {look_in_image, 0, 1},
             {look_in_image, 1, SG_DISC_SPELLINGS},
             {look_in_sheet, 0, 0}};

static void note_cause(search *state, const sg_mount *mount, const char *cause) {
    sg_disc_say(&state->cause, "%s: %s; ", mount->path, cause);
    if (!strstr(state->causes.message, state->cause.message)) {
        sg_disc_add(&state->causes, "%s", state->cause.message);
    }
}

/* A broken disc does not hide a good one. Any other failure ends the search, which would else find the wrong file. */
static segue_status run(search *state, segue_mounts *mounts) {
    segue_status miss = SEGUE_NOT_FOUND;
    for (size_t step = 0; step < sizeof steps / sizeof *steps; step++) {
        for (sg_mount *mount = atomic_load(&mounts->first); mount; mount = atomic_load(&mount->next)) {
            segue_status status = steps[step].look(state, mount, steps[step].first_spelling, steps[step].end_spelling);
            if (status == SEGUE_OK) {
                return status;
            }
            sg_view_close(&state->hit.view);
            if (status != SEGUE_NOT_FOUND) {
                note_cause(state, mount, state->cause.message);
                miss = status;
            }
            if (miss != SEGUE_NOT_FOUND && miss != SEGUE_BAD_CONTENT) {
                return miss;
            }
        }
    }
    return miss;
}

static bool was_mounted_later(sg_mount *broken) {
    sg_mount *mount = atomic_load(&broken->next);
    while (mount && strcmp(mount->path, broken->path) != 0) {
        mount = atomic_load(&mount->next);
    }
    return mount;
}

static void list_mounts(segue_mounts *mounts, bool only_sheets, const char *none, segue_error *error) {
    const char *comma = "";
    for (sg_mount *mount = atomic_load(&mounts->first); mount; mount = atomic_load(&mount->next)) {
        if (only_sheets ? mount->kind == SG_SHEET_MOUNT : mount->kind != SG_BROKEN_MOUNT) {
            sg_disc_add(error, "%s%s", comma, mount->path[0] ? mount->path : ".");
            comma = ", ";
        }
    }
    sg_disc_add(error, "%s", comma[0] ? "" : none);
}

static void explain(search *state, segue_mounts *mounts, segue_error *error) {
    for (sg_mount *mount = atomic_load(&mounts->first); mount; mount = atomic_load(&mount->next)) {
        if (mount->kind == SG_BROKEN_MOUNT && !was_mounted_later(mount)) {
            note_cause(state, mount, mount->cause.message);
        }
    }
    sg_disc_say(error, "%stried ", state->causes.message[0] ? state->causes.message : "not found; ");
    for (int spelling = 0; spelling < SG_DISC_SPELLINGS; spelling++) {
        if (spell(state, spelling)) {
            sg_disc_add(error, "%s%s", spelling > 0 ? ", " : "", state->spelt);
        }
    }
    if (state->path[0]) {
        sg_disc_add(error, "%s", " in ");
        list_mounts(mounts, false, "no place, since nothing is mounted", error);
    }
    if (state->cd_track > 0) {
        sg_disc_add(error, "%strack %u of ", state->path[0] ? "; and " : "", state->cd_track);
        list_mounts(mounts, true, "no disc, since no cue sheet is mounted", error);
    }
}

static bool stays_inside(const char *path) {
    for (; *path; path += strspn(path, SG_DISC_SLASHES)) {
        size_t length = strcspn(path, SG_DISC_SLASHES);
        if (length == 0 || sg_disc_same_name("..", path, length)) {
            return false;
        }
        path += length;
    }
    return true;
}

static segue_status take_request(search *state, const char *request, segue_error *error) {
    state->path = request;
    if (strncmp(request, "cd:", 3) == 0 && strspn(request + 3, "0123456789") == 2 && request[5] == ':') {
        state->cd_track = (unsigned)((request[3] - '0') * 10 + request[4] - '0');
        state->path = request + 6;
    }
    if (!stays_inside(state->path) || (!state->path[0] && state->cd_track == 0)) {
        return sg_disc_fail(error, SEGUE_BAD_ARGUMENT, "not a path within a mount");
    }
    return SEGUE_OK;
}

static segue_status hand_over(search *state, const sg_disc_host *host, sg_mounted_file **file, segue_error *error) {
    size_t origin_bytes = strlen(state->origin.message) + 1;
    SG_DISC_TRY(sg_view_seek(&state->hit.view, 0, error));
    *file = sg_disc_allocate(host, sizeof **file + origin_bytes);
    if (!*file) {
        return sg_disc_no_memory(error);
    }
    memcpy((*file)->origin, state->origin.message, origin_bytes);
    (*file)->view = state->hit.view;
    state->hit.view = (sg_view){0};
    return SEGUE_OK;
}

static segue_status find(search *state, segue_mounts *mounts, sg_mounted_file **file, segue_error *error) {
    segue_status status = run(state, mounts);
    if (status == SEGUE_OK) {
        return hand_over(state, &mounts->host, file, error);
    }
    explain(state, mounts, error);
    return status;
}

segue_status sg_mounts_search(segue_mounts *mounts, const char *request, sg_mounted_file **file, segue_error *error) {
    search *state = sg_disc_allocate(&mounts->host, sizeof *state);
    if (!state) {
        return sg_disc_no_memory(error);
    }
    state->cause.size = sizeof state->cause;
    segue_status status = take_request(state, request, error);
    status = status == SEGUE_OK ? find(state, mounts, file, error) : status;
    sg_view_close(&state->hit.view);
    sg_disc_release(&mounts->host, state);
    return status;
}
