#include "catcher.h"

#include "segue/engine.h"

static void keep(void *user, const char *text, size_t length) {
    sg_buffer *answer = user;
    sg_put_count(answer, "{\"type\":\"caught\",\"bytes\":", length);
    sg_put(answer, "}\n");
    sg_buffer_add(answer, text, length);
}

static void run(void *user) {
    sg_catcher *catcher = user;
    segue_write_recording(catcher->recording, keep, &catcher->answer, NULL);
    segue_destroy_recording(catcher->recording);
    if (catcher->answer.failed) {
        sg_buffer_free(&catcher->answer);
    }
    atomic_store(&catcher->is_done, true);
}

static bool refuse(sg_buffer *refusal, const char *cause) {
    sg_put_refusal(refusal, "catch", cause);
    if (refusal->failed) {
        sg_buffer_free(refusal);
    }
    return false;
}

bool sg_catcher_begin(sg_catcher *catcher, segue_engine *engine, uint32_t seconds, sg_buffer *refusal) {
    if (segue_copy_recording(engine, seconds, &catcher->recording) != SEGUE_OK) {
        return refuse(refusal, segue_last_error(engine));
    }
    atomic_store(&catcher->is_done, false);
    catcher->thread = sg_os_start(run, catcher);
    if (!catcher->thread) {
        segue_destroy_recording(catcher->recording);
        return refuse(refusal, "the game cannot start a thread for it");
    }
    return true;
}

bool sg_catcher_is_done(const sg_catcher *catcher) {
    return catcher->thread && atomic_load(&catcher->is_done);
}

sg_buffer sg_catcher_finish(sg_catcher *catcher) {
    sg_os_join(catcher->thread);
    sg_buffer answer = catcher->answer;
    catcher->answer = (sg_buffer){0};
    catcher->thread = NULL;
    return answer;
}
