#include "engine/recording/transcript.h"

#include "control/words.h"

#include <stdlib.h>
#include <string.h>

sg_transcript sg_transcript_begin(sg_heap *heap, const sg_profile *profile, uint64_t last_frame) {
    uint64_t *voice_names = SG_NEW(heap, uint64_t, profile->limits.voices);
    return (sg_transcript){.profile = profile,
                           .lines = {.heap = heap, .failed = !voice_names},
                           .line = {.heap = heap},
                           .last_frame = last_frame,
                           .voice_names = voice_names};
}

void sg_transcript_free(sg_transcript *transcript) {
    sg_free(transcript->lines.heap, transcript->voice_names);
    sg_text_free(&transcript->lines);
    sg_text_free(&transcript->line);
}

static void append(sg_text *text, const char *string) {
    sg_text_append(text, string, strlen(string));
}

static void append_numbered(sg_text *text, const char *before, uint64_t number) {
    append(text, before);
    sg_write_integer(number, text);
}

static uint64_t since(uint64_t time, uint64_t first) {
    return time - SG_MIN(time, first);
}

/* Where the lines of later frames begin. A record comes at most a few updates late, so the search is short. */
static size_t find_place(const sg_text *lines, uint64_t frame) {
    size_t place = lines->length;
    for (size_t at = place; at-- > 0;) {
        if (at == 0 || lines->bytes[at - 1] == '\n') {
            if (strtoull(lines->bytes + at, NULL, 10) <= frame) {
                break;
            }
            place = at;
        }
    }
    return place;
}

static void begin_line(sg_transcript *transcript, uint64_t frame) {
    transcript->line.length = 0;
    sg_write_integer(frame, &transcript->line);
    append(&transcript->line, "f ");
}

static void end_line(sg_transcript *transcript, uint64_t frame) {
    sg_text *lines = &transcript->lines;
    sg_text *line = &transcript->line;
    append(line, "\n");
    size_t length = lines->length;
    size_t place = frame < transcript->latest ? find_place(lines, frame) : length;
    transcript->latest = SG_MAX(transcript->latest, frame);
    lines->failed |= line->failed;
    sg_text_append(lines, line->bytes, line->length);
    if (!lines->failed && place < length) {
        memmove(lines->bytes + place + line->length, lines->bytes + place, length - place);
        memcpy(lines->bytes + place, line->bytes, line->length);
    }
}

/* A numbered track is replayed from the table and layout that are in use. */
static void use_table(sg_transcript *transcript, sg_record *start, uint64_t frame) {
    const char *table = start->values[0].name;
    segue_word_value *layout = sg_record_value(start, "layout");
    if (layout->given && (layout->name != transcript->layout || table != transcript->table)) {
        transcript->table = table;
        transcript->layout = layout->name;
        begin_line(transcript, frame);
        sg_text_print(&transcript->line, "tracks %s layout=", table);
        sg_write_name(layout->name, &transcript->line);
        end_line(transcript, frame);
    }
    layout->given = false;
}

/* Keeps track of the voices and ducks that the scenario has started. False for a record of any other. */
static bool follow_target(sg_transcript *transcript, const sg_record *record, sg_command_target target) {
    if (target == SG_TO_NEW_VOICE) {
        bool has_sound = record->values[0].given;
        transcript->voice_names[record->target] = has_sound ? ++transcript->plays : 0;
        transcript->lacks_game_audio |= !has_sound;
        transcript->play_values = 0;
        return has_sound;
    }
    if (target == SG_TO_NEW_DUCK) {
        transcript->has_duck[record->target] = true;
    }
    bool is_to_voice = target == SG_TO_VOICE || target == SG_TO_VOICE_VALUE;
    return (!is_to_voice || transcript->voice_names[record->target] != 0) &&
           (target != SG_TO_DUCK || transcript->has_duck[record->target]);
}

static void write_target(sg_transcript *transcript, const segue_word *word, uint32_t target) {
    sg_text *line = &transcript->line;
    if (word->type == SEGUE_WORD_LISTENER && target == 0) {
        return;
    }
    sg_write_key(word, line);
    if (word->type == SEGUE_WORD_BUS) {
        sg_write_name(transcript->profile->buses[target].name, line);
    } else if (word->type == SEGUE_WORD_VOICE || word->type == SEGUE_WORD_NEW_VOICE) {
        append_numbered(line, "v", transcript->voice_names[target]);
    } else {
        append_numbered(line, word->type == SEGUE_WORD_LISTENER ? "" : "d", target);
    }
}

/* A target that has a key follows the arguments, some of which may have none. */
static void write_command(sg_transcript *transcript, const sg_record *record, const sg_form *form) {
    const segue_word *target = sg_target_word(form->target);
    if (!target && form->target != SG_TO_ENGINE) {
        sg_text_print(&transcript->line, "deck %u ", record->target);
    }
    append(&transcript->line, form->word);
    if (target && !target->key) {
        write_target(transcript, target, record->target);
    }
    sg_write_values(form, record->values, transcript->profile, &transcript->line);
    if (target && target->key) {
        write_target(transcript, target, record->target);
    }
}

/* Moments of the run count from the scenario's start, as its lines do. The music has a clock of its own. */
static void shift_times(const sg_transcript *transcript, sg_record *record, const sg_form *form) {
    for (uint32_t i = 0; i < form->argument_count; i++) {
        segue_word_value *value = &record->values[i];
        if (form->arguments[i].type == SEGUE_WORD_TIME && value->given) {
            value->integer = since(value->integer, transcript->first_frame);
            value->given = value->integer > 0;
        }
    }
    if (record->type == SG_QUEUE_TRACK || record->type == SG_GIVE_WAY) {
        segue_word_value *after = sg_record_value(record, "after");
        after->integer = since(after->integer, transcript->first_clock);
    }
}

static const segue_word *parameters_word(void) {
    const segue_word *word = sg_form_of(SG_PLAY)->arguments;
    while (word->type != SEGUE_WORD_PARAMETERS) {
        word++;
    }
    return word;
}

/* A play's own value goes at the end of its line, which is the last so far. */
static void add_play_value(sg_transcript *transcript, const sg_record *record) {
    sg_text *lines = &transcript->lines;
    lines->length--;
    if (transcript->play_values++ == 0) {
        sg_write_key(parameters_word(), lines);
    } else {
        append(lines, ",");
    }
    sg_write_value(SEGUE_WORD_PARAMETER, &record->values[0], transcript->profile, lines);
    append(lines, ":");
    sg_write_value(SEGUE_WORD_SETTING, &record->values[1], transcript->profile, lines);
    append(lines, "\n");
}

void sg_transcript_add(sg_transcript *transcript, sg_record *record) {
    if (transcript->lines.failed || !sg_record_form(record->type)->word || record->type == SG_GLIDE_MARK ||
        record->type == SG_TRACK_MARK || record->frame > transcript->last_frame) {
        return;
    }
    uint64_t frame = since(record->frame, transcript->first_frame);
    const sg_form *form = sg_record_form(record->type);
    if (form->target == SG_TO_VOICE_VALUE) {
        record->target = sg_slot_of_value(record->target);
    }
    if (!follow_target(transcript, record, form->target)) {
        return;
    }
    if (record->type == SG_PLAY_VALUE) {
        add_play_value(transcript, record);
        return;
    }
    shift_times(transcript, record, form);
    if (form->target == SG_TO_NEW_TRACK) {
        use_table(transcript, record, frame);
    }
    begin_line(transcript, frame);
    write_command(transcript, record, form);
    end_line(transcript, frame);
}
