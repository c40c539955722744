#include "cli/scenario/engine_verbs.h"

#include "cli/scenario/actions.h"
#include "cli/scenario/checks.h"
#include "cli/scenario/parameters.h"
#include "cli/scenario/results.h"
#include "cli/scenario/values.h"

#include <string.h>

struct engine_verb {
    segue_verb described;
    verb_field fields[SEGUE_MAX_WORDS]; /* one for each of its words */
    bool plays;
};

#define IN(member) offsetof(scenario_command, member)

/* How each type of word is read and looked up. One with no `offset` is packed among the command's other values. */
static const struct {
    field_type type;
    size_t bytes;
    size_t offset;
    command_check_fn check;
} WORDS[] = {[SEGUE_WORD_VOICE] = {FIELD_TEXT, 0, IN(name), check_voice},
             [SEGUE_WORD_NEW_VOICE] = {FIELD_TEXT, .offset = IN(name)},
             [SEGUE_WORD_DUCK] = {FIELD_TEXT, 0, IN(name), check_duck},
             [SEGUE_WORD_NEW_DUCK] = {FIELD_TEXT, .offset = IN(name)},
             [SEGUE_WORD_LISTENER] = {FIELD_INTEGER, .bytes = sizeof(uint64_t)},
             [SEGUE_WORD_BUS] = {FIELD_TEXT, sizeof(char *), IN(id), check_bus},
             [SEGUE_WORD_SOUND] = {FIELD_TEXT, sizeof(char *), IN(id), check_sound},
             [SEGUE_WORD_NAME] = {FIELD_TEXT, .bytes = sizeof(char *)},
             [SEGUE_WORD_CHOICE] = {FIELD_KEYWORD, .bytes = sizeof(char *)},
             [SEGUE_WORD_PARAMETER] = {FIELD_TEXT, sizeof(char *), IN(id), check_parameter},
             [SEGUE_WORD_SETTING] = {FIELD_TEXT, .bytes = sizeof(char *)},
             [SEGUE_WORD_FLAG] = {.type = FIELD_FLAG},
             [SEGUE_WORD_REQUIRED] = {.type = FIELD_FLAG},
             [SEGUE_WORD_NUMBER] = {FIELD_REAL, .bytes = sizeof(float)},
             [SEGUE_WORD_VECTOR] = {FIELD_VECTOR, .bytes = sizeof(segue_vec3)},
             [SEGUE_WORD_INTEGER] = {FIELD_INTEGER, .bytes = sizeof(uint64_t)},
             [SEGUE_WORD_DURATION] = {FIELD_TIME, .bytes = sizeof(uint64_t)},
             [SEGUE_WORD_TIME] = {FIELD_TIME, .bytes = sizeof(uint64_t)},
             [SEGUE_WORD_FRAME] = {FIELD_FRAME, .bytes = sizeof(uint64_t)},
             [SEGUE_WORD_PARAMETERS] = {FIELD_LIST, .offset = IN(list)}};

segue_word_value engine_word_value(const scenario_command *command, size_t word) {
    const engine_verb *verb = command->verb->from_engine;
    const verb_field *field = &verb->fields[word];
    segue_word_value value;
    memset(&value, 0, sizeof value);
    value.given = !field->key || command->given & field->given;
    memcpy(value.numbers, (const char *)command + field->offset, WORDS[verb->described.words[word]->type].bytes);
    return value;
}

static bool has_key(const scenario_command *command, const char *key) {
    for (const verb_field *const *field = command->verb->fields; *field; field++) {
        if (g_strcmp0((*field)->key, key) == 0) {
            return command->given & (*field)->given;
        }
    }
    return false;
}

static bool check_word(scenario_session *session, scenario_command *command, const segue_word *word,
                       segue_word_value value, GError **error) {
    if (word->excludes && has_key(command, word->excludes)) {
        return scenario_fail(error, SEGUE_BAD_CONTENT, "give either %s or %s, not both", word->key, word->excludes);
    }
    if (word->type == SEGUE_WORD_TIME && value.integer > command->frame + (uint64_t)word->most * session->rate) {
        return scenario_fail(error, SEGUE_BAD_CONTENT, "%s is more than %g seconds after the command's own time",
                             word->key, word->most);
    }
    if (word->type == SEGUE_WORD_SETTING) {
        return read_setting(session, command->id, value.name, &(segue_parameter_value){0}, error);
    }
    if (word->type == SEGUE_WORD_PARAMETERS) {
        segue_parameter_value parameters[MAX_PLAY_VALUES];
        return read_play_values(session, command->list, parameters, error);
    }
    if (word->type == SEGUE_WORD_NEW_VOICE || word->type == SEGUE_WORD_NEW_DUCK) {
        GHashTable *names = word->type == SEGUE_WORD_NEW_VOICE ? session->voices : session->ducks;
        command->handle = define_name(names, command->name);
    }
    return !WORDS[word->type].check || WORDS[word->type].check(session, command, error);
}

static bool check_line(scenario_session *session, scenario_command *command, GError **error) {
    const segue_verb *verb = &command->verb->from_engine->described;
    for (size_t i = 0; i < verb->word_count; i++) {
        segue_word_value value = engine_word_value(command, i);
        if (value.given && !check_word(session, command, verb->words[i], value, error)) {
            return false;
        }
    }
    return true;
}

static bool run_line(scenario_session *session, const scenario_command *command, GError **error) {
    const engine_verb *verb = command->verb->from_engine;
    segue_parameter_value parameters[MAX_PLAY_VALUES];
    if (!read_play_values(session, command->list, parameters, error)) {
        return false;
    }
    segue_word_value values[SEGUE_MAX_WORDS];
    for (size_t i = 0; i < verb->described.word_count; i++) {
        values[i] = engine_word_value(command, i);
        if (verb->fields[i].offset == IN(name)) {
            values[i].handle = command->handle;
        } else if (verb->fields[i].offset == IN(list)) {
            values[i].parameters.items = parameters;
            values[i].parameters.count = command->list.count;
        } else if (verb->described.words[i]->type == SEGUE_WORD_TIME && values[i].given) {
            values[i].integer += session->origin;
        } else if (verb->described.words[i]->type == SEGUE_WORD_SETTING) {
            segue_parameter_value setting;
            if (!read_setting(session, command->id, values[i].name, &setting, error)) {
                return false;
            }
            values[i].numbers[0] = setting.value;
        }
    }
    segue_status status = segue_run_verb(session->engine, verb->described.id, values);
    /* A play that is refused is an event of the trace. */
    bool is_outcome = verb->plays && is_refusal(status) && !(command->given & GIVEN_REQUIRED);
    return is_outcome || did_unless_ended(session, status, error);
}

/* `packed` counts the bytes that the words before it have taken. */
static verb_field field_for(const segue_word *word, size_t index, size_t *packed) {
    verb_field field = {.key = word->key,
                        .placeholder = word->placeholder,
                        .type = WORDS[word->type].type,
                        .offset = WORDS[word->type].offset,
                        .given = word->type == SEGUE_WORD_REQUIRED ? GIVEN_REQUIRED : 1U << index,
                        .least = word->least,
                        .most = word->type == SEGUE_WORD_TIME ? MAX_SCENARIO_SECONDS : word->most};
    if (field.offset == 0) {
        size_t bytes = WORDS[word->type].bytes;
        *packed += bytes == sizeof(uint64_t) ? *packed % bytes : 0;
        field.offset = IN(packed) + *packed;
        *packed += bytes;
        g_assert(*packed <= G_SIZEOF_MEMBER(scenario_command, packed));
    }
    return field;
}

static scenario_verb verb_for(const segue_verb *described) {
    engine_verb *own = g_new0(engine_verb, 1);
    own->described = *described;
    scenario_verb verb = {described->name, described->summary, check_line, run_line, .from_engine = own};
    size_t packed = 0;
    size_t count = 0;
    for (size_t i = 0; i < described->word_count; i++) {
        own->fields[i] = field_for(described->words[i], i, &packed);
        own->plays |= described->words[i]->type == SEGUE_WORD_SOUND;
        /* With a listener out of place, all that follows would be misleading. */
        verb.traits |= described->words[i]->type == SEGUE_WORD_LISTENER ? VERB_MUST_SUCCEED : 0;
        if (!own->fields[i].key) {
            verb.fields[count++] = &own->fields[i];
        }
    }
    for (size_t i = 0; i < described->word_count; i++) {
        if (own->fields[i].key) {
            verb.fields[count++] = &own->fields[i];
        }
    }
    return verb;
}

void add_engine_verbs(GArray *verbs) {
    segue_verb described;
    for (size_t index = 0; segue_inspect_verb(index, &described); index++) {
        scenario_verb verb = verb_for(&described);
        g_array_append_val(verbs, verb);
    }
}
