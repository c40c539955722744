#include "engine/recording/record.h"

#include <string.h>

const sg_form *sg_record_form(uint32_t type) {
    static const segue_word mark[] = {[SG_MARK_POSITION] = {.type = SEGUE_WORD_INTEGER}};
    static const segue_word checkpoint[SG_CHECKPOINT_VALUES] = {
        [SG_AT_CLOCK] = {.type = SEGUE_WORD_INTEGER},     [SG_AT_QUEUED] = {.type = SEGUE_WORD_INTEGER},
        [SG_AT_TRACK] = {.type = SEGUE_WORD_INTEGER},     [SG_AT_CHANGE_IN] = {.type = SEGUE_WORD_INTEGER},
        [SG_AT_NEXT_SECTION] = {.type = SEGUE_WORD_NAME}, [SG_AT_RESUME_BAR] = {.type = SEGUE_WORD_INTEGER},
        [SG_AT_SUPPLIES] = {.type = SEGUE_WORD_INTEGER}};
    static const sg_form mark_form = {.arguments = mark, SG_COUNT(mark)};
    static const sg_form checkpoint_form = {.arguments = checkpoint, SG_COUNT(checkpoint)};
    if (type < SG_COMMAND_COUNT) {
        return sg_form_of((sg_command_type)type);
    }
    if (type == SG_TRACK_MARK) {
        return sg_form_of(SG_START_TRACK);
    }
    if (type == SG_GLIDE_MARK || type == SG_PLAY_VALUE) {
        return sg_form_of(type == SG_GLIDE_MARK ? SG_RESUME_GLIDE : SG_SET_VOICE_VALUE);
    }
    return type == SG_VOICE_MARK ? &mark_form : &checkpoint_form;
}

segue_word_value *sg_record_value(sg_record *record, const char *key) {
    const sg_form *form = sg_record_form(record->type);
    for (uint32_t i = 0; i < form->argument_count; i++) {
        if (form->arguments[i].key && strcmp(form->arguments[i].key, key) == 0) {
            return &record->values[i];
        }
    }
    return NULL;
}
