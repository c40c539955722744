/* The model's side of the preview: what is to be heard, and the transport. */
#include "authoring/catalog.h"
#include "model/mixing.h"
#include "model/parts.h"
#include "model/recipes.h"
#include "model/transitions.h"

#include <math.h>

/* How long before the loop's end the seam is approached, in seconds. */
static const double SEAM_LEAD = 2;

/* Begins the name of a state that only the preview has, to start in a section that no state leads to. */
#define AUDITION_STATE "audition-of-section-"

static void play(ed_model *model, double frame);
static void play_transition(ed_model *model);
static void approach_transition(ed_model *model, size_t from, size_t to);

void ed_audition_send(ed_model *model, const ed_command *command) {
    if (model->audition.preview && !ed_preview_send(model->audition.preview, command)) {
        ed_show_message(model, NULL, "The preview is busy, and missed that");
    }
}

static void lead_in_from(ed_model *model, double frame, ed_lead_in lead_in) {
    ed_audition *audition = &model->audition;
    audition->running = true;
    audition->has_new_rule = false;
    audition->last_heard = frame;
    audition->plays += ed_preview_send(audition->preview, &(ed_command){.type = ED_COMMAND_PLAY,
                                                                        .controls = audition->controls,
                                                                        .frame = (uint64_t)fmax(frame, 0),
                                                                        .lead_in = lead_in});
    ed_announce(model, ED_CHANGED_CONTROLS);
}

static void play_from(ed_model *model, double frame) {
    lead_in_from(model, frame, (ed_lead_in){0});
}

/* The section of the state that was last asked for, or "". */
static const char *aim_of(const ed_model *model) {
    return ed_section_of_state(ed_model_whole(model, ed_model_find(model, model->audition.id)),
                               model->audition.status->music.state);
}

/* Whether the cue waits for the boundary of a change, or plays its fill. */
static bool is_changing(const ed_model *model) {
    const segue_music_info *music = &model->audition.status->music;
    return g_strcmp0(music->section, aim_of(model)) != 0 && g_strcmp0(music->next_section, aim_of(model)) == 0;
}

/* Whether the cue has gone on by itself from its state's section to the one that is shown. */
static bool has_led_on(const ed_model *model) {
    const char *section = model->audition.status->music.section;
    return ed_shown_section(model) && g_strcmp0(section, ed_tree_text(ed_shown_section(model), "name")) == 0 &&
           g_strcmp0(section, aim_of(model)) != 0;
}

/* A one-shot finishes as it began; anything that goes on takes up a new structure where it is, once the user rests and
 * any change of section has been heard out. */
static void follow_revision(ed_model *model, const ed_report *report) {
    ed_audition *audition = &model->audition;
    bool goes_on = report->goes_on && ed_model_find(model, audition->id);
    if (report->stage == SEGUE_STAGE_READY && report->sounding_revision != report->playable_revision && goes_on &&
        !model->rest_timer) {
        if (audition->has_new_rule) {
            approach_transition(model, model->desk.from, model->desk.to);
            return;
        }
        if (is_changing(model)) {
            return;
        }
        ed_timeline timeline = ed_timeline_of(model);
        bool past_end = timeline.loops && audition->last_heard >= timeline.loop_end;
        (has_led_on(model) ? play : play_from)(model, past_end ? timeline.loop_begin : audition->last_heard);
    } else if (!report->playing && (report->stage == SEGUE_STAGE_READY || report->stage == SEGUE_STAGE_FAILED)) {
        audition->running = false;
        ed_announce(model, ED_CHANGED_CONTROLS);
        if (report->refusal[0]) {
            ed_show_message(model, NULL, "Not played: %s", report->refusal);
        }
    }
}

/* Edits go to the section that is shown, so that stays until the user has finished the one in hand. */
static void follow_section(ed_model *model, const char *earlier, const char *section) {
    const ed_listener *listener = &model->listener;
    int index = ed_tree_find(ed_tree_get(model->current ? model->current->draft : NULL, "sections"), "name", section);
    model->audition.has_moved_on |= index >= 0 && earlier && strcmp(earlier, section) != 0;
    if (index >= 0 && model->audition.has_moved_on && !(listener->is_in_hand && listener->is_in_hand(listener->user))) {
        ED_ACT(model, ED_SHOW_SECTION, .index = (size_t)index);
    }
}

/* A layer shows the take that it plays. */
static void follow_takes(ed_model *model, uint32_t seen, const ed_report *report) {
    const json_t *sections = ed_tree_get(ed_model_whole(model, model->current), "sections");
    for (uint32_t take = seen; take < report->take_count; take++) {
        const char *id = g_quark_to_string(report->takes[take % ED_RECENT_TAKES]);
        for (size_t i = 0; i < MIN(json_array_size(sections), ED_MOST_SECTIONS) * ED_MOST_LAYERS; i++) {
            const json_t *layers = ed_tree_get(json_array_get(sections, i / ED_MOST_LAYERS), "layers");
            int index = ed_tree_find(ed_tree_get(json_array_get(layers, i % ED_MOST_LAYERS), "source"), "", id);
            if (index >= 0) {
                model->desk.takes[i / ED_MOST_LAYERS][i % ED_MOST_LAYERS] = (uint8_t)index;
            }
        }
    }
    if (seen < report->take_count) {
        ed_analyse_shown(model);
        ed_announce(model, ED_CHANGED_CONTROLS);
    }
}

static void on_report(void *user, ed_status *status) {
    ed_model *model = user;
    ed_audition *audition = &model->audition;
    ed_status *earlier = audition->status;
    audition->status = status;
    follow_takes(model, earlier ? earlier->report.take_count : 0, &status->report);
    if (audition->running && status->report.plays == audition->plays) {
        follow_section(model, earlier ? earlier->music.section : NULL, status->music.section);
        double frame = status->report.advance > 0 ? (double)status->voice.position : -1;
        frame = status->music.started ? (double)status->music.position : frame;
        audition->last_heard = frame >= 0 ? frame : audition->last_heard;
        follow_revision(model, &status->report);
    }
    ed_status_free(earlier);
    if (audition->approaching) {
        play_transition(model);
    }
    ed_announce(model, ED_CHANGED_STATUS);
}

static void on_quiet(void *user) {
    ed_model *model = user;
    model->audition.closing--;
    ed_continue_intent(model);
}

void ed_audition_close(ed_model *model) {
    ed_audition *audition = &model->audition;
    audition->closing += audition->preview != NULL;
    g_clear_pointer(&audition->preview, ed_preview_close);
    g_clear_handle_id(&audition->hurry, g_source_remove);
    ed_sandbox_stop(model);
    g_clear_pointer(&audition->status, ed_status_free);
    audition->running = false;
    audition->outdated = true;
    audition->plays = 0;
    ed_announce(model, ED_CHANGED_CONTROLS | ED_CHANGED_STATUS);
}

static bool open_preview(ed_model *model) {
    g_autoptr(GError) error = NULL;
    if (!model->audition.preview) {
        ed_preview_listener listener = {model, on_report, on_quiet};
        model->audition.preview = ed_preview_open(model->folder, model->output, listener, &error);
        ed_audition_send(model, &(ed_command){.type = ED_COMMAND_SCENE, .scene = model->desk.scene});
    }
    if (error) {
        ed_show_message(model, error->message, "The preview could not be started");
    }
    return !error;
}

/* An engine plays only definitions, so a source is heard as a track that exists in no file. */
static void wrap_source(const ed_document *source, ed_subject *subject) {
    static const char path[] = ".audition.json";
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, source->id, -1);
    g_snprintf(subject->id, sizeof subject->id, "audition/%.8s", digest);
    authoring_source track = {.id = source->id, .info = SEGUE_INIT(segue_audio_info)};
    json_object_set_new(subject->drafts, path, authoring_default_music(subject->id, &track));
    subject->entry = json_pack("{ss ss ss}", "id", subject->id, "kind", "music", "path", path);
}

/* A new name: of the first state that leads to a section, or else of one that only the preview has. */
static char *state_for(const json_t *cue, size_t index) {
    const json_t *states = ed_tree_get(cue, "states");
    const char *section = ed_tree_text(json_array_get(ed_tree_get(cue, "sections"), index), "name");
    const json_t *state = json_array_get(states, (size_t)ed_tree_find(states, "section", section));
    return state || !*section ? g_strdup(ed_tree_text(state, "name")) : g_strdup_printf(AUDITION_STATE "%zu", index);
}

static void add_audition_state(ed_model *model, ed_document *cue, json_t *drafts) {
    const char *const wanted[] = {model->audition.controls.state, model->audition.lead_in.state};
    for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++) {
        if (!g_str_has_prefix(wanted[i], AUDITION_STATE)) {
            continue;
        }
        json_t *laid = json_object_get(drafts, cue->path);
        json_t *draft = json_deep_copy(laid && laid != cue->draft ? laid : ed_model_whole(model, cue));
        json_t *states = ed_tree_get(draft, "states");
        size_t index = g_ascii_strtoull(wanted[i] + strlen(AUDITION_STATE), NULL, 10);
        const char *section = ed_tree_text(json_array_get(ed_tree_get(draft, "sections"), index), "name");
        if (*section && ed_tree_find(states, "name", wanted[i]) < 0) {
            json_array_append_new(states, json_pack("{ss ss}", "name", wanted[i], "section", section));
        }
        json_object_set_new(drafts, cue->path, draft);
    }
}

static bool can_hear(const ed_model *model, const ed_document *document) {
    return document && model->profile->draft && (document->draft || document->kind == ED_SOURCE);
}

/* With no document it prepares only the mix, for the sandbox. */
static void prepare(ed_model *model, ed_document *document) {
    static const ed_subject_kind kinds[ED_KIND_COUNT] = {ED_SUBJECT_MUSIC, ED_SUBJECT_SOUND, ED_SUBJECT_MUSIC,
                                                         ED_SUBJECT_TRACKS};
    g_autoptr(json_t) drafts = ed_collect_drafts(model);
    ed_command command = {.type = ED_COMMAND_PREPARE,
                          .subject = {.kind = document ? kinds[document->kind] : ED_SUBJECT_SOUND,
                                      .revision = ++model->audition.revision,
                                      .definition = ed_model_whole(model, document),
                                      .profile = model->profile->draft,
                                      .drafts = drafts}};
    g_strlcpy(command.subject.id, document ? document->id : "", sizeof command.subject.id);
    if (document && document->kind == ED_SOURCE) {
        wrap_source(document, &command.subject);
    } else if (document && ed_document_is_cue(document)) {
        add_audition_state(model, document, drafts);
    }
    model->audition.outdated = !ed_preview_send(model->audition.preview, &command);
    json_decref(command.subject.entry);
}

/* While the game runs, only a play brings the preview back. */
void ed_audition_prepare(ed_model *model) {
    ed_document *document = ed_model_find(model, model->audition.id);
    if (document && !model->audition.intensity_set) {
        model->audition.controls.intensity =
            (float)CLAMP(ed_tree_number(ed_model_whole(model, document), "initial.intensity"), 0, 1);
        ed_announce(model, ED_CHANGED_CONTROLS);
    }
    bool held_off = !model->audition.preview && (model->game.process || model->intent.cleared);
    bool is_wanted = can_hear(model, document) || (ed_sandbox_is_playing(model) && model->profile->draft);
    if (model->audition.outdated && !held_off && is_wanted && open_preview(model)) {
        prepare(model, can_hear(model, document) ? document : NULL);
    }
    ed_desk_publish(model);
}

static gboolean hurry(gpointer data) {
    ed_model *model = data;
    model->audition.hurry = 0;
    ed_audition_prepare(model);
    return G_SOURCE_REMOVE;
}

void ed_audition_prepare_now(ed_model *model) {
    if (!model->audition.hurry && (model->audition.running || ed_sandbox_is_playing(model))) {
        model->audition.hurry = g_idle_add_full(G_PRIORITY_DEFAULT, hurry, model, NULL);
    }
}

void ed_audition_wake(ed_model *model) {
    if (open_preview(model)) {
        ed_audition_prepare(model);
    }
}

static void stop(ed_model *model) {
    model->audition.approaching = 0;
    model->audition.running = model->audition.has_moved_on = false;
    ed_audition_send(model, &(ed_command){.type = ED_COMMAND_STOP});
    ed_announce(model, ED_CHANGED_CONTROLS);
}

void ed_audition_follow(ed_model *model) {
    ed_audition *audition = &model->audition;
    const char *id = model->current ? model->current->id : NULL;
    if (model->current == model->profile || g_strcmp0(id, audition->id) == 0) {
        return;
    }
    stop(model);
    ed_set_text(&audition->id, id);
    model->section = 0;
    audition->outdated = true;
    audition->first_revision = audition->revision + 1;
    audition->cursor = 0;
    audition->place = (ed_place){0};
    audition->angle = audition->speed = 0;
    model->desk.item = model->desk.from = model->desk.to = 0;
    audition->controls = (ed_controls){0};
    audition->lead_in = (ed_lead_in){0};
    audition->intensity_set = false;
    memset(model->desk.takes, 0, sizeof model->desk.takes);
    memset(audition->muted, 0, sizeof audition->muted);
    memset(audition->soloed, 0, sizeof audition->soloed);
    ed_controls_follow_layers(model);
}

/* A cue is heard from the section that is shown, by a state that leads there. */
static void aim_at_shown(ed_model *model) {
    ed_controls *controls = &model->audition.controls;
    const json_t *draft = ed_model_whole(model, model->current);
    const char *section = ed_tree_text(ed_shown_section(model), "name");
    const char *asked = controls->state[0] ? controls->state : ed_tree_text(draft, "initial.state");
    bool leads_there = *section && strcmp(ed_section_of_state(draft, asked), section) == 0;
    g_autofree char *name = leads_there ? g_strdup(asked) : state_for(draft, model->section);
    model->audition.outdated |= g_str_has_prefix(name, AUDITION_STATE) && strcmp(name, controls->state) != 0;
    g_strlcpy(controls->state, name, sizeof controls->state);
    g_strlcpy(controls->layout, ed_tree_text(json_array_get(ed_tree_get(draft, "layouts"), model->section), "name"),
              sizeof controls->layout);
}

static void play(ed_model *model, double frame) {
    if (!can_hear(model, ed_model_find(model, model->audition.id)) || !open_preview(model)) {
        return;
    }
    if (model->current != model->profile) {
        aim_at_shown(model);
    }
    ed_catch_up(model);
    ed_audition_prepare(model);
    play_from(model, frame);
}

static void play_seam(ed_model *model) {
    ed_timeline timeline = ed_timeline_of(model);
    double lead = SEAM_LEAD * timeline.rate;
    if (timeline.section) {
        lead = timeline.loop_end -
               ed_timeline_frame(&timeline, ed_timeline_nearest_bar(&timeline, timeline.loop_end) - 1, 1);
    }
    if (timeline.loops) {
        play(model, timeline.loop_end - fmin(lead, (timeline.loop_end - timeline.loop_begin) / 2));
    }
}

/* The section has to be shown for its grid, which needs its stems' rate; until they are read, this waits. */
static void play_transition(ed_model *model) {
    ed_audition *audition = &model->audition;
    const json_t *cue = ed_model_whole(model, model->current);
    ed_timeline timeline = ed_timeline_of(model);
    if (!audition->approaching || !timeline.section || !can_hear(model, model->current) || !open_preview(model)) {
        return;
    }
    g_autoptr(json_t) rule = ed_rule_for(cue, model->section + 1, audition->approaching, NULL);
    ed_approach approach = ed_approach_to(&timeline, cue, rule, audition->approaching);
    g_autofree char *from = state_for(cue, model->section);
    g_autofree char *to = state_for(cue, audition->approaching - 1);
    audition->approaching = 0;
    audition->lead_in.until = (uint64_t)approach.request;
    audition->outdated |= g_str_has_prefix(from, AUDITION_STATE);
    g_strlcpy(audition->lead_in.state, from, sizeof audition->lead_in.state);
    g_strlcpy(audition->controls.state, to, sizeof audition->controls.state);
    ed_catch_up(model);
    ed_audition_prepare(model);
    lead_in_from(model, approach.start, audition->lead_in);
}

static void approach_transition(ed_model *model, size_t from, size_t to) {
    model->audition.has_new_rule = false;
    ED_ACT(model, ED_SHOW_RULE, .pair = {from, to});
    if (!ed_shown_section(model) || !ed_find_example(ed_model_whole(model, model->current), &from, &to)) {
        ed_show_message(model, NULL, "A transition needs another section that the game can ask for");
        return;
    }
    stop(model);
    ED_ACT(model, ED_SHOW_SECTION, .index = from - 1);
    model->audition.approaching = to;
    play_transition(model);
}

/* Back to the beat, or on to the next from its last quarter. A pickup is heard whole. */
static double snap_to_beat(const ed_timeline *timeline, double frame) {
    double quarter = ed_timeline_beat(timeline, frame).seconds * timeline->rate / 4;
    double start =
        ed_timeline_beat(timeline, fmin(frame + quarter, timeline->loop_end - quarter)).start * timeline->rate;
    return start > frame + quarter + 2 ? 0 : round(start);
}

static void seek(ed_model *model, double frame) {
    ed_timeline timeline = ed_timeline_of(model);
    double end = timeline.loops ? timeline.loop_end : timeline.frames;
    frame = fmax(floor(fmin(frame, end - 1) + 0.25), 0);
    model->audition.cursor = timeline.section ? snap_to_beat(&timeline, frame) : frame;
    ed_announce(model, ED_CHANGED_CONTROLS);
    if (model->audition.running) {
        play(model, model->audition.cursor);
    }
}

void ed_audition_act(ed_model *model, const ed_action *action) {
    switch (action->type) {
    case ED_PLAY:
        play(model, model->audition.cursor);
        break;
    case ED_STOP:
        stop(model);
        break;
    case ED_SHOW_SECTION:
        model->audition.approaching = 0;
        model->audition.has_moved_on = false;
        if (model->current && !model->audition.running) {
            aim_at_shown(model);
        }
        break;
    case ED_PLAY_SEAM:
        play_seam(model);
        break;
    case ED_PLAY_TRANSITION:
        approach_transition(model, action->pair.first, action->pair.second);
        break;
    case ED_SEEK:
        seek(model, action->amount);
        break;
    case ED_PLAY_TRACK:
        model->audition.controls.track = (uint32_t)action->index;
        play(model, 0);
        break;
    case ED_PLAY_STINGER:
        ed_audition_send(model, &(ed_command){.type = ED_COMMAND_STINGER, .text = action->text});
        break;
    case ED_MOUNT:
        ed_audition_send(model, &(ed_command){.type = ED_COMMAND_MOUNT, .text = action->text});
        break;
    case ED_RELEASE:
        ed_audition_send(model, &(ed_command){.type = ED_COMMAND_RELEASE});
        break;
    case ED_RECONNECT:
        ed_audition_send(model, &(ed_command){.type = ED_COMMAND_RECONNECT});
        break;
    default:
        ed_controls_act(model, action);
        ed_desk_act(model, action);
        ed_sandbox_act(model, action);
        ed_mixing_act(model, action);
        ed_recipes_act(model, action);
        ed_marks_act(model, action);
        ed_transitions_act(model, action);
    }
}
