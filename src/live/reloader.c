#include "reloader.h"

#include "segue/engine.h"

#include <stdlib.h>
#include <string.h>

void sg_reloader_note(sg_reloader *reloader, const char *path) {
    for (size_t i = 0; path && !reloader->everything && i < reloader->count; i++) {
        if (strcmp(reloader->paths[i], path) == 0) {
            return;
        }
    }
    bool fits = path && !reloader->everything && reloader->count < SG_MOST_NAMED_PATHS;
    char *copy = fits ? malloc(strlen(path) + 1) : NULL;
    if (copy) {
        reloader->paths[reloader->count++] = memcpy(copy, path, strlen(path) + 1);
    } else {
        reloader->everything = true;
    }
}

void sg_reloader_apply(sg_reloader *reloader, uint32_t number) {
    reloader->asked = (sg_reload_order){number, .is_awaited = true};
    reloader->is_due = true;
}

void sg_reloader_abandon(sg_reloader *reloader) {
    reloader->asked.is_awaited = reloader->serving.is_awaited = false;
    reloader->everything = reloader->is_due = true;
}

bool sg_reloader_is_busy(const sg_reloader *reloader) {
    return reloader->is_due || reloader->lease.id;
}

static void forget_paths(sg_reloader *reloader) {
    while (reloader->count > 0) {
        free(reloader->paths[--reloader->count]);
    }
    reloader->everything = false;
}

/* Without the memory to begin, it stays due. */
static void begin(sg_reloader *reloader, segue_engine *engine) {
    const char *const *paths = (const char *const *)reloader->paths;
    segue_renew_edited_cues(engine);
    segue_status status = reloader->everything
                              ? segue_reload(engine, &reloader->lease)
                              : segue_reload_documents(engine, paths, reloader->count, &reloader->lease);
    if (status == SEGUE_OK) {
        reloader->serving = reloader->asked;
        reloader->is_due = false;
        forget_paths(reloader);
    }
}

static void follow(sg_reloader *reloader, segue_engine *engine, sg_buffer *answers) {
    segue_status status = segue_poll_lease(engine, reloader->lease, NULL);
    if (status == SEGUE_NOT_READY) {
        return;
    }
    if (reloader->serving.is_awaited) {
        sg_put_count(answers, "{\"type\":\"applied\",\"number\":", reloader->serving.number);
        sg_put_text(answers, ",\"failure\":", status == SEGUE_OK ? NULL : segue_last_error(engine));
        sg_put(answers, "}\n");
    }
    /* An editor that has left cannot ask again, and its drafts would be heard for good. */
    reloader->is_repeating = !reloader->serving.is_awaited && status == SEGUE_NO_MEMORY && !reloader->is_repeating;
    reloader->everything |= reloader->is_repeating;
    reloader->is_due |= reloader->is_repeating;
    segue_release_lease(engine, reloader->lease);
    reloader->lease.id = 0;
}

void sg_reloader_update(sg_reloader *reloader, segue_engine *engine, sg_buffer *answers) {
    if (reloader->lease.id) {
        follow(reloader, engine, answers);
    }
    if (!reloader->lease.id && reloader->is_due) {
        begin(reloader, engine);
    }
}

void sg_reloader_free(sg_reloader *reloader) {
    forget_paths(reloader);
}
