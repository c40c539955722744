#include "content/validate/routes.h"

#include "content/cue.h"
#include "content/references.h"

typedef struct routing {
    const sg_profile *profile;
    const sg_surveyed *definition;     /* the one at hand */
    const char *players[SG_MAX_BUSES]; /* the ID of something that plays through each bus, or null */
    bool is_sent_to[SG_MAX_BUSES];
} routing;

/* The game may never play it by itself, so its own bus and position say nothing. */
static bool is_inner(const sg_surveyed *definition) {
    return definition->is_used && definition->entry->kind == SG_KIND_SOUND;
}

/* Buses. */

static void note_player(routing *work, uint32_t bus) {
    for (; bus < work->profile->bus_count && !work->players[bus]; bus = work->profile->buses[bus].parent_index) {
        work->players[bus] = work->definition->entry->id;
    }
}

static void follow_bus(void *user, const sg_reference *reference) {
    routing *work = user;
    const sg_profile *profile = work->profile;
    const char *usual = reference->field->preferred;
    if (reference->field->names != SG_NAMES_BUS || *reference->index >= profile->bus_count) {
        return;
    }
    if (!usual) {
        work->is_sent_to[*reference->index] = true;
        return;
    }
    if (is_inner(work->definition) || (*reference->name && !sg_is_read(*reference->name))) {
        return;
    }
    note_player(work, *reference->index);
    const char *taken = profile->buses[*reference->index].name;
    if (!*reference->name && profile->bus_count > 1 && sg_is_read(taken) && strcmp(taken, usual) != 0) {
        sg_report_warning(
            reference->location, "no-bus",
            "it names no bus, and the profile has no \"%s\", so it plays straight on %s, past the volumes "
            "and effects of the others; name its bus, even if it is that one",
            usual, sg_quoted(taken).text);
    }
}

static bool is_all_wet(const sg_bus_def *bus, uint32_t index) {
    const sg_effect_def *effect = &bus->effects[index];
    uint32_t dry = effect->type == SG_EFFECT_DELAY ? (uint32_t)SG_DELAY_DRY : (uint32_t)SG_REVERB_DRY;
    for (const sg_curve_def *curve = bus->curves; curve < bus->curves + bus->curve_count; curve++) {
        if (curve->target_kind == SG_TARGET_EFFECT && curve->target_index == index && curve->target_field == dry) {
            return false;
        }
    }
    return (effect->type == SG_EFFECT_DELAY || effect->type == SG_EFFECT_REVERB) && effect->numbers[dry] == 0;
}

static void check_inserts(routing *work, const sg_location *file) {
    const sg_profile *profile = work->profile;
    for (const sg_bus_def *bus = profile->buses; bus < profile->buses + profile->bus_count; bus++) {
        for (uint32_t i = 0; i < bus->send_count; i++) {
            if (bus->sends[i].bus_index < profile->bus_count) {
                work->is_sent_to[bus->sends[i].bus_index] = true;
            }
        }
    }
    for (uint32_t index = 0; index < profile->bus_count; index++) {
        const sg_bus_def *bus = &profile->buses[index];
        for (uint32_t i = 0; i < bus->effect_count && work->players[index] && !work->is_sent_to[index]; i++) {
            if (is_all_wet(bus, i)) {
                sg_report_warning(SG_AT_KEY(SG_AT_ITEM(SG_AT_ITEM(file, "buses", index), "effects", i), "dry"),
                                  "no-dry",
                                  "is 0, so of \"%s\", which plays through this bus, only the echoes are heard; set "
                                  "\"dry\" to 1, or give the effect a bus of its own and send to that",
                                  work->players[index]);
            }
        }
    }
}

/* Sounds inside sounds. */

/* The field of an inner sound that the outermost overrules by saying nothing, or null. */
static const char *lost_field(const sg_sound_def *inner, const sg_sound_def *outermost) {
    for (uint32_t i = 0; i < inner->send_count; i++) {
        if (sg_is_read(inner->sends[i].bus) &&
            SG_FIND_NAMED(outermost->sends, outermost->send_count, inner->sends[i].bus) == SG_NONE) {
            return "sends";
        }
    }
    if (inner->spatial.mode == SG_SPATIAL_POINT && outermost->spatial.mode == SG_SPATIAL_NONE) {
        return "spatial";
    }
    return !outermost->bus && sg_is_read(inner->bus) && inner->bus_index != outermost->bus_index ? "bus" : NULL;
}

static void check_inner_sounds(const sg_location *file, const sg_tree *tree) {
    const sg_node *root = tree->nodes;
    for (const sg_node *node = root + 1; node < root + tree->node_count; node++) {
        const char *field = node->sound ? lost_field(node->sound, root->sound) : NULL;
        if (!field) {
            continue;
        }
        const sg_node *item = node;
        while (item->parent != root) {
            item = item->parent;
        }
        sg_report_warning(SG_AT_ITEM(file, "variations", (uint32_t)(item - root->children)), "no-effect",
                          "\"%s\" has \"%s\", but only the outermost sound's bus, sends and position count; give this "
                          "sound that field",
                          node->sound->id, field);
        return;
    }
}

static void check_scatter(const sg_location *file, const sg_tree *tree) {
    for (uint32_t i = 0; i < tree->node_count && tree->nodes->sound->spatial.mode == SG_SPATIAL_NONE; i++) {
        const sg_sound_def *sound = tree->nodes[i].sound;
        if (sound && sound->repeat.radius > 0) {
            sg_report_warning(SG_AT_KEY(SG_AT_KEY(file, "spatial"), "mode"), "no-effect",
                              "only a point is scattered by the repeat.radius of \"%s\"; set the mode to \"point\", or "
                              "remove the radius",
                              sound->id);
            return;
        }
    }
}

void sg_survey_routes(sg_survey *survey) {
    routing work = {.profile = survey->profile};
    for (const sg_surveyed *each = survey->resources; each < survey->end; each++) {
        if (!each->definition) {
            continue;
        }
        work.definition = each;
        sg_each_reference(each->definition, &survey->report, follow_bus, &work);
        const sg_tree tree = is_inner(each) ? (sg_tree){0} : sg_survey_tree(survey, each);
        if (tree.nodes) {
            check_inner_sounds(SG_IN_FILE(&survey->report, each->definition->file), &tree);
        }
        if (tree.nodes && !survey->request.ids) { /* else a point that holds it may not have been read */
            check_scatter(SG_IN_FILE(&survey->report, each->definition->file), &tree);
        }
    }
    check_inserts(&work, SG_IN_FILE(&survey->report, "profile.json"));
}
