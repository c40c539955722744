#include "engine/recording/transcript.h"

#include "content/parameters.h"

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
    sg_value *layout = sg_record_value(start, "layout");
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

/* Writes the word and the target. False for a voice or duck that is not in the scenario. */
static bool write_head(sg_transcript *transcript, const sg_record *record) {
    sg_text *line = &transcript->line;
    const char *word = sg_record_form(record->type)->word;
    switch (sg_target_of((sg_command_type)record->type)) {
    case SG_TO_ENGINE:
    case SG_TO_NEW_VOICE:
        append(line, word);
        break;
    case SG_TO_BUS:
        sg_text_print(line, "%s ", word);
        sg_write_name(transcript->profile->buses[record->target].name, line);
        break;
    case SG_TO_LISTENER:
        append(line, word);
        if (record->target > 0) {
            append_numbered(line, " index=", record->target);
        }
        break;
    case SG_TO_DUCK:
        sg_text_print(line, "%s d%u", word, record->target);
        transcript->has_duck[record->target] |= record->type == SG_BEGIN_DUCK;
        return transcript->has_duck[record->target];
    case SG_TO_VOICE:
        append(line, word);
        append_numbered(line, " v", transcript->voice_names[record->target]);
        return transcript->voice_names[record->target] != 0;
    case SG_TO_MUSIC:
    case SG_TO_NEW_TRACK:
    case SG_TO_TRACK:
    case SG_TO_CUE:
    case SG_TO_NEW_STINGER:
        sg_text_print(line, "deck %u %s", record->target, word);
        break;
    }
    return true;
}

/* The two values that name a moment of the run count from the scenario's start, as its lines do. */
static void shift_times(const sg_transcript *transcript, sg_record *record) {
    if (record->type == SG_PLAY) {
        sg_value *start = sg_record_value(record, "start");
        start->integer = since(start->integer, transcript->first_frame);
        start->given = start->given && start->integer > 0;
    } else if (record->type == SG_QUEUE_TRACK || record->type == SG_GIVE_WAY) {
        sg_value *after = sg_record_value(record, "after");
        after->integer = since(after->integer, transcript->first_clock);
    }
}

static void write_setting(const sg_transcript *transcript, const sg_record *record, const char *between,
                          sg_text *text) {
    const sg_parameter_def *parameter = sg_parameter_at(transcript->profile, (uint32_t)record->values[0].integer);
    append(text, parameter->name);
    if (record->type == SG_CLEAR_VOICE_VALUE) {
        return;
    }
    append(text, between);
    if (parameter->label_count > 0) {
        append(text, parameter->labels[(uint32_t)sg_parameter_clamp(parameter, record->values[1].numbers[0])]);
    } else {
        sg_write_float(record->values[1].numbers[0], text);
    }
}

/* Values are written as a person would: by name and label, and a play's own at the end of its line, the last so far. */
static void add_value(sg_transcript *transcript, const sg_record *record, uint64_t frame) {
    bool of_voice = sg_is_voice_value(record->type);
    uint64_t voice = of_voice ? transcript->voice_names[sg_slot_of_value(record->target)] : 0;
    if (of_voice && voice == 0) {
        return;
    }
    if (record->type == SG_PLAY_VALUE) {
        transcript->lines.length--;
        append(&transcript->lines, transcript->play_values++ == 0 ? " with=" : ",");
        write_setting(transcript, record, ":", &transcript->lines);
        append(&transcript->lines, "\n");
        return;
    }
    begin_line(transcript, frame);
    append(&transcript->line, sg_record_form(record->type)->word);
    append(&transcript->line, " ");
    write_setting(transcript, record, " ", &transcript->line);
    if (of_voice) {
        append_numbered(&transcript->line, " voice=v", voice);
    }
    end_line(transcript, frame);
}

void sg_transcript_add(sg_transcript *transcript, sg_record *record) {
    if (transcript->lines.failed || !sg_record_form(record->type)->word || record->type == SG_GLIDE_MARK ||
        record->type == SG_TRACK_MARK || record->frame > transcript->last_frame) {
        return;
    }
    uint64_t frame = since(record->frame, transcript->first_frame);
    if (sg_is_game_value(record->type) || sg_is_voice_value(record->type)) {
        add_value(transcript, record, frame);
        return;
    }
    sg_command_target target = sg_target_of((sg_command_type)record->type);
    if (target == SG_TO_NEW_VOICE && !record->values[0].given) {
        transcript->voice_names[record->target] = 0;
        transcript->lacks_game_audio = true;
        return;
    }
    shift_times(transcript, record);
    if (target == SG_TO_NEW_TRACK) {
        use_table(transcript, record, frame);
    }
    begin_line(transcript, frame);
    if (!write_head(transcript, record)) {
        return;
    }
    sg_write_values((sg_command_type)record->type, record->values, &transcript->line);
    if (target == SG_TO_NEW_VOICE) {
        transcript->voice_names[record->target] = ++transcript->plays;
        transcript->play_values = 0;
        append_numbered(&transcript->line, " always as=v", transcript->plays);
    }
    end_line(transcript, frame);
}
