#include "preview/stage.h"

#include "authoring/catalog.h"
#include "segue/engine.h"

enum { TICK_RATE = 60 };

void ed_report_say(char *message, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(message, ED_MESSAGE_BYTES, format, arguments);
    va_end(arguments);
    const char *valid_end = NULL;
    g_utf8_validate(message, -1, &valid_end);
    message[valid_end - message] = '\0';
}

void ed_stage_init(ed_stage *stage, const char *folder, const segue_output *output) {
    *stage = (ed_stage){.output = output, .overlay = authoring_overlay_new(folder)};
}

void ed_stage_clear(ed_stage *stage) {
    segue_close(stage->engine);
    ed_gauge_free(stage->gauge);
    authoring_overlay_free(stage->overlay);
    json_decref(stage->laid);
    json_decref(stage->profile);
    json_decref(stage->structure.parts);
    ed_subject_hold(&stage->next, NULL);
    ed_subject_hold(&stage->wanted, NULL);
    ed_subject_hold(&stage->playable, NULL);
}

void ed_stage_connect(ed_stage *stage) {
    stage->report.device_problem[0] = '\0';
    if (stage->engine && segue_reopen_output(stage->engine, stage->output) != SEGUE_OK) {
        ed_report_say(stage->report.device_problem, "%s", segue_last_error(stage->engine));
    }
}

static void release(ed_stage *stage, segue_lease *lease) {
    if (lease->id) {
        segue_release_lease(stage->engine, *lease);
        lease->id = 0;
    }
}

static void unload(ed_stage *stage) {
    release(stage, &stage->held);
    ed_subject_hold(&stage->playable, NULL);
    stage->report.playable_revision = 0;
}

static void fail(ed_stage *stage, const char *cause) {
    ed_report_say(stage->report.failure, "%s", cause);
    stage->report.stage = SEGUE_STAGE_FAILED;
    release(stage, &stage->work);
}

ed_library ed_stage_library(const ed_stage *stage) {
    return (ed_library){stage->engine, authoring_overlay_folder(stage->overlay), stage->laid, stage->wanted.profile};
}

/* New numbers have reached what is sounding, which therefore need not be played again. */
static bool is_heard_already(ed_stage *stage, uint32_t built) {
    const ed_subject *old = &stage->playable;
    const ed_subject *new = &stage->wanted;
    ed_library library = ed_stage_library(stage);
    bool is_untouched = old->revision && built == stage->built && old->definition == new->definition;
    bool is_same = is_untouched || !ed_structure_renew(&stage->structure, &library, new->id, new->definition);
    return is_same && old->revision && stage->report.sounding_revision == old->revision;
}

static void succeed(ed_stage *stage) {
    segue_resource_info info = SEGUE_INIT(segue_resource_info);
    segue_get_resource_info(stage->engine, stage->wanted.id, &info);
    if (is_heard_already(stage, info.revision)) {
        stage->report.sounding_revision = stage->wanted.revision;
    }
    stage->built = info.revision;
    stage->report.goes_on |= stage->structure.goes_on;
    if (stage->reloading) {
        release(stage, &stage->work);
    } else {
        stage->held = stage->work;
        stage->work.id = 0;
    }
    ed_subject_hold(&stage->playable, &stage->wanted);
    stage->report.playable_revision = stage->wanted.revision;
    stage->report.stage = SEGUE_STAGE_READY;
}

static void begin_work(ed_stage *stage, bool reloading) {
    const char *id = stage->wanted.id;
    release(stage, &stage->work);
    stage->reloading = reloading;
    segue_status status =
        reloading ? segue_reload(stage->engine, &stage->work) : segue_load(stage->engine, &id, 1, &stage->work);
    if (status != SEGUE_OK) {
        fail(stage, segue_last_error(stage->engine));
    }
}

/* The old engine goes only once the new one has opened, so a wrong profile leaves it playable. */
static bool replace_engine(ed_stage *stage) {
    segue_config config = segue_default_config();
    config.files = authoring_overlay_files(stage->overlay);
    config.tick_rate = TICK_RATE;
    config.log_to_stderr = false;
    segue_engine *engine = NULL;
    segue_error error = SEGUE_INIT(segue_error);
    segue_status status = segue_open(&config, &engine, &error);
    if (status != SEGUE_OK) {
        fail(stage, error.message);
        return false;
    }
    release(stage, &stage->work);
    unload(stage);
    segue_close(stage->engine);
    ed_gauge_free(stage->gauge);
    stage->engine = engine;
    stage->gauge = ed_gauge_new(engine);
    json_decref(stage->profile);
    stage->profile = json_incref(stage->wanted.profile);
    ed_stage_connect(stage);
    begin_work(stage, !stage->wanted.id[0]);
    return true;
}

/* A reload takes any other change to the profile, and the sound plays on. */
static bool has_same_limits(const json_t *profile, const json_t *other) {
    const json_t *limits = json_object_get(profile, "limits");
    const json_t *others = json_object_get(other, "limits");
    return limits == others || json_equal(limits, others);
}

static json_t *catalog_with(const ed_stage *stage, const ed_subject *subject) {
    const char *folder = authoring_overlay_folder(stage->overlay);
    const json_t *draft = json_object_get(subject->drafts, AUTHORING_CATALOG_FILE);
    json_t *catalog =
        draft ? json_deep_copy(draft) : authoring_read(folder, "catalog", AUTHORING_CATALOG_FILE, NULL, NULL);
    json_array_append(json_object_get(catalog, "resources"), subject->entry);
    return catalog;
}

static void lay(ed_stage *stage, const ed_subject *subject) {
    g_autoptr(json_t) earlier = stage->laid;
    g_autoptr(json_t) drafts = json_copy(subject->drafts);
    if (subject->entry) {
        json_object_set_new(drafts, AUTHORING_CATALOG_FILE, catalog_with(stage, subject));
    }
    stage->laid = ed_lay_drafts(stage->overlay, earlier, drafts);
    authoring_overlay_put_json(stage->overlay, AUTHORING_PROFILE_FILE, subject->profile);
    ed_subject_hold(&stage->wanted, subject);
    ed_subject_hold(&stage->next, NULL);
    stage->report.failure[0] = '\0';
    stage->report.stage = SEGUE_STAGE_READING;
}

static void lay_and_reload(ed_stage *stage, const ed_subject *subject) {
    lay(stage, subject);
    begin_work(stage, true);
}

/* A drag sends many revisions. Each waits for the work under way, unless a later one has taken its place by then. */
bool ed_stage_prepare(ed_stage *stage, const ed_subject *subject) {
    if (strcmp(subject->id, stage->playable.id) != 0) {
        unload(stage);
    }
    if (!stage->engine || !has_same_limits(stage->profile, subject->profile)) {
        lay(stage, subject);
        return replace_engine(stage);
    }
    if (stage->work.id && strcmp(subject->id, stage->wanted.id) == 0) {
        ed_subject_hold(&stage->next, subject);
    } else {
        lay_and_reload(stage, subject);
    }
    return false;
}

bool ed_stage_is_busy(const ed_stage *stage) {
    return stage->work.id != 0;
}

static void follow_work(ed_stage *stage) {
    segue_stage reached = SEGUE_STAGE_NONE;
    segue_status status = segue_poll_lease(stage->engine, stage->work, &reached);
    if (status == SEGUE_NOT_READY) {
        stage->report.stage = CLAMP(reached, SEGUE_STAGE_READING, SEGUE_STAGE_PREPARING);
    } else if (stage->reloading && !stage->held.id && stage->wanted.id[0]) {
        /* That reload only brought the catalog up to date. */
        begin_work(stage, false);
    } else if (status == SEGUE_OK) {
        succeed(stage);
    } else {
        fail(stage, segue_last_error(stage->engine));
    }
}

void ed_stage_update(ed_stage *stage) {
    segue_update(stage->engine, (uint64_t)g_get_monotonic_time() * TICK_RATE / G_USEC_PER_SEC);
    segue_stats stats = SEGUE_INIT(segue_stats);
    segue_get_stats(stage->engine, &stats);
    if (stats.output == SEGUE_OUTPUT_READY) {
        stage->report.device_problem[0] = '\0';
    } else if (stats.output == SEGUE_OUTPUT_LOST && !stage->report.device_problem[0]) {
        ed_report_say(stage->report.device_problem, "the audio device is missing or has stalled");
    }
    if (stage->work.id) {
        follow_work(stage);
    }
    if (!stage->work.id && stage->next.revision) {
        lay_and_reload(stage, &stage->next);
    }
}
