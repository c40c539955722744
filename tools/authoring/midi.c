#include "authoring/midi.h"

#include "authoring/disk.h"
#include "authoring/midi_events.h"

#include <math.h>

enum { MOST_MEBIBYTES = 16, TIMECODE_BIT = 0x8000, TEMPO_BYTES = 3, METER_BYTES = 4, MOST_NOTE_POWER = 16 };

/* A section keeps 256, but each track may repeat them, and some may lie past the stems. */
enum { MOST_MARKERS = 16384 };

typedef struct reading {
    authoring_midi *midi;
    GByteArray *bytes;
    GError *error;
} reading;

bool authoring_is_midi(const char *path) {
    return g_regex_match_simple("\\.(midi?|smf)$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static bool refuse(reading *read, const char *cause) {
    return authoring_fail(&read->error, AUTHORING_ERROR_INVALID, "%s: %s", read->midi->path, cause);
}

static bool damaged(reading *read, const midi_event *event, const char *cause) {
    return authoring_fail(&read->error, AUTHORING_ERROR_INVALID,
                          "%s: the MIDI file is damaged at byte %zu (%s); export it again", read->midi->path,
                          event->end, cause);
}

static bool take_header(reading *read, int format, int division) {
    read->midi->quarter_ticks = (unsigned)division;
    if (format > 1) {
        return refuse(read, "the MIDI file has neither format 0 nor format 1; export it as one of those");
    }
    if (division & TIMECODE_BIT) {
        return refuse(read, "the MIDI file counts SMPTE timecode, and so has no bars; export it in bars and beats");
    }
    return division > 0 || refuse(read, "the MIDI file is damaged: its quarter note has 0 ticks");
}

/* The file names no encoding. What is not UTF-8 most likely comes from Windows, and Latin-1 takes any byte. */
static char *decode_text(const char *bytes, size_t length) {
    g_autofree char *text = g_strndup(bytes, length);
    if (g_utf8_validate(text, -1, NULL)) {
        return g_steal_pointer(&text);
    }
    char *converted = g_convert(text, -1, "UTF-8", "WINDOWS-1252", NULL, NULL, NULL);
    return converted ? converted : g_convert(text, -1, "UTF-8", "ISO-8859-1", NULL, NULL, NULL);
}

/* The parser does not look at an event's length, which is the byte before its data. */
static bool has_length(const reading *read, const midi_event *event, size_t length) {
    return read->bytes->data[event->end - length - 1] == length;
}

static gboolean take_event(void *user, const midi_event *event) {
    reading *read = user;
    authoring_midi *midi = read->midi;
    authoring_midi_event taken = {.tick = (double)event->tick};
    if (event->tick < 0) {
        return damaged(read, event, "a time is out of range");
    }
    switch (event->kind) {
    case MIDI_HEADER:
        return take_header(read, event->values[0], event->values[1]);
    case MIDI_TEMPO:
        taken.microseconds = (uint32_t)event->values[0];
        g_array_append_val(midi->tempos, taken);
        return (has_length(read, event, TEMPO_BYTES) || damaged(read, event, "a tempo has the wrong length")) &&
               (taken.microseconds > 0 || damaged(read, event, "a tempo is 0"));
    case MIDI_METER:
        taken.meter = (authoring_fraction){(uint32_t)event->values[0], 1U << MIN(event->values[1], MOST_NOTE_POWER)};
        g_array_append_val(midi->meters, taken);
        return (has_length(read, event, METER_BYTES) || damaged(read, event, "a meter has the wrong length")) &&
               (taken.meter.numerator > 0 || damaged(read, event, "a meter has 0 beats"));
    case MIDI_MARKER:
        taken.text = decode_text(event->text, (size_t)event->values[0]);
        g_array_append_val(midi->markers, taken);
        return midi->markers->len <= MOST_MARKERS ||
               authoring_fail(&read->error, AUTHORING_ERROR_INVALID, "%s: a MIDI file may have at most %d markers",
                              midi->path, MOST_MARKERS);
    case MIDI_NOTE:
        midi->first_note = MIN(midi->first_note, taken.tick);
        return true;
    default:
        return strstr(event->text, "EOF") ? refuse(read, "the MIDI file is cut off; export it again")
                                          : damaged(read, event, event->text);
    }
}

static bool add_piece(void *user, const void *piece, size_t bytes, uint64_t length, GError **error) {
    reading *read = user;
    g_byte_array_append(read->bytes, piece, (guint)bytes);
    return length <= (uint64_t)MOST_MEBIBYTES << 20 ||
           authoring_fail(error, AUTHORING_ERROR_INVALID, "%s: a MIDI file may have at most %d MiB", read->midi->path,
                          MOST_MEBIBYTES);
}

static int compare_ticks(const void *left, const void *right) {
    double a = ((const authoring_midi_event *)left)->tick;
    double b = ((const authoring_midi_event *)right)->tick;
    return (a > b) - (a < b);
}

static void clear_marker(void *marker) {
    g_free(((authoring_midi_event *)marker)->text);
}

static GArray *new_events(void) {
    return g_array_new(FALSE, FALSE, sizeof(authoring_midi_event));
}

authoring_midi *authoring_read_midi(const char *path, GError **error) {
    g_autoptr(authoring_midi) midi = g_new(authoring_midi, 1);
    *midi = (authoring_midi){g_strdup(path), 0, new_events(), new_events(), new_events(), INFINITY};
    g_array_set_clear_func(midi->markers, clear_marker);
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    reading read = {midi, bytes, NULL};
    if (!authoring_read_pieces(NULL, path, add_piece, &read, error)) {
        return NULL;
    }
    if (bytes->len < strlen("MThd") || memcmp(bytes->data, "MThd", strlen("MThd")) != 0) {
        refuse(&read,
               bytes->len ? "it is no standard MIDI file, which begins with \"MThd\"" : "the MIDI file is empty");
    } else {
        g_autoptr(GBytes) file = g_bytes_new_static(bytes->data, bytes->len);
        midi_read_events(file, take_event, &read);
    }
    if (read.error) {
        g_propagate_error(error, read.error);
        return NULL;
    }
    g_array_sort(midi->tempos, compare_ticks);
    g_array_sort(midi->meters, compare_ticks);
    g_array_sort(midi->markers, compare_ticks);
    return g_steal_pointer(&midi);
}

void authoring_midi_free(authoring_midi *midi) {
    if (midi) {
        g_free(midi->path);
        g_array_unref(midi->tempos);
        g_array_unref(midi->meters);
        g_array_unref(midi->markers);
        g_free(midi);
    }
}

static bool same_events(const GArray *one, const GArray *other) {
    bool same = one->len == other->len;
    for (guint i = 0; same && i < one->len; i++) {
        const authoring_midi_event *a = &g_array_index(one, authoring_midi_event, i);
        const authoring_midi_event *b = &g_array_index(other, authoring_midi_event, i);
        same = a->tick == b->tick && a->microseconds == b->microseconds && authoring_same_terms(a->meter, b->meter);
    }
    return same;
}

static bool same_timing(const authoring_midi *one, const authoring_midi *other) {
    return one->quarter_ticks == other->quarter_ticks && same_events(one->tempos, other->tempos) &&
           same_events(one->meters, other->meters);
}

bool authoring_weigh_midi(authoring_midi **best, const char *path, GError **error) {
    g_autoptr(authoring_midi) midi = authoring_read_midi(path, error);
    if (!midi) {
        return false;
    }
    if (*best && !same_timing(midi, *best)) {
        return authoring_fail(error, AUTHORING_ERROR_INVALID,
                              "%s and %s differ in their tempos or meters; leave one beside the stems, or name it as "
                              "the tempo map",
                              (*best)->path, path);
    }
    if (!*best || midi->markers->len > (*best)->markers->len) {
        g_clear_pointer(best, authoring_midi_free);
        *best = g_steal_pointer(&midi);
    }
    return true;
}

bool authoring_weigh_midi_in(authoring_midi **best, const char *folder, GError **error) {
    g_autoptr(GPtrArray) names = authoring_list_folder(folder, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (name[0] != '.' && authoring_is_midi(name) && !authoring_weigh_midi(best, path, error)) {
            return false;
        }
    }
    return true;
}
