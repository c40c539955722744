/* The controls that stand in for a game in the preview: a sound's place, and a cue's state, intensity and layers. */
#include "model/parts.h"
#include "model/transitions.h"

#include <math.h>

static void adjust(ed_model *model) {
    ed_audition *audition = &model->audition;
    double angle = audition->place.direction * G_PI / 180;
    audition->controls.position = (segue_vec3){(float)(audition->place.distance * sin(angle)), 0,
                                               (float)(-audition->place.distance * cos(angle))};
    double facing = angle + audition->angle * G_PI / 180;
    audition->controls.forward = (segue_vec3){(float)-sin(facing), 0, (float)cos(facing)};
    audition->controls.velocity =
        (segue_vec3){(float)(-audition->speed * sin(angle)), 0, (float)(audition->speed * cos(angle))};
    for (size_t i = 0; i < ED_MOST_SECTIONS; i++) {
        audition->controls.muted[i] = audition->soloed[i] ? (uint16_t)~audition->soloed[i] : audition->muted[i];
    }
    if (audition->running) {
        ed_audition_send(model, &(ed_command){.type = ED_COMMAND_ADJUST, .controls = audition->controls});
    }
    ed_announce(model, ED_CHANGED_CONTROLS);
}

/* Mutes and solos go by place, and would fall on neighbours once a layer or a section has come or gone. */
void ed_controls_follow_layers(ed_model *model) {
    ed_audition *audition = &model->audition;
    const ed_document *cue = ed_model_find(model, audition->id);
    const json_t *sections = ed_tree_get(cue ? cue->draft : NULL, "sections");
    guint layering = 0;
    for (size_t i = 0; i < json_array_size(sections); i++) {
        layering = 33 * layering + 1 + (guint)ed_tree_count(json_array_get(sections, i), "layers");
    }
    if (layering != audition->layering) {
        audition->layering = layering;
        memset(audition->muted, 0, sizeof audition->muted);
        memset(audition->soloed, 0, sizeof audition->soloed);
        adjust(model);
    }
}

/* Without music to change, a state shows its section, which is where the next play starts. */
static void set_state(ed_model *model, const char *name) {
    const json_t *draft = ed_model_whole(model, model->current);
    int section = ed_tree_find(ed_tree_get(draft, "sections"), "name", ed_section_of_state(draft, name));
    g_strlcpy(model->audition.controls.state, name, sizeof model->audition.controls.state);
    if (!model->audition.running && section >= 0) {
        ED_ACT(model, ED_SHOW_SECTION, .index = (size_t)section);
    }
}

/* The engine's own parameters follow from where the sound is, where it faces and how it moves. */
static bool set_measure(ed_audition *audition, const char *name, double value) {
    const struct {
        const char *name;
        double *value;
    } measures[] = {{"distance", &audition->place.distance}, {"angle", &audition->angle}, {"speed", &audition->speed}};
    for (size_t i = 0; i < G_N_ELEMENTS(measures); i++) {
        if (strcmp(measures[i].name, name) == 0) {
            *measures[i].value = value;
            return true;
        }
    }
    return false;
}

void ed_controls_act(ed_model *model, const ed_action *action) {
    ed_audition *audition = &model->audition;
    switch (action->type) {
    case ED_PLACE:
        audition->place = action->place;
        break;
    case ED_SET_PARAMETER:
        if (!set_measure(audition, action->setting.name, action->setting.value)) {
            return;
        }
        break;
    case ED_SET_STATE:
        set_state(model, action->text);
        break;
    case ED_SET_INTENSITY:
        audition->controls.intensity = (float)CLAMP(action->amount, 0, 1);
        audition->intensity_set = true;
        break;
    case ED_TOGGLE_MUTE:
        audition->muted[model->section] ^= (uint16_t)(1U << action->index);
        break;
    case ED_TOGGLE_SOLO:
        audition->soloed[model->section] ^= (uint16_t)(1U << action->index);
        break;
    default:
        return;
    }
    adjust(model);
}
