#include "authoring/positions.h"

#include <math.h>

enum { SLOWEST = 10, FASTEST = 1000, MOST_BEATS = 32, MOST_PICKUP_BEATS = 64, LAST_BAR = 2 * 4096 + 1 };

static double number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

/* Whatever is absent or wrong leaves things as they are. */
static void take_timing(authoring_position *position, const json_t *owner) {
    const json_t *tempo = json_object_get(owner, "tempo");
    const json_t *meter = json_object_get(owner, "meter");
    double beats_a_minute = number_at(tempo, "numerator") / fmax(number_at(tempo, "denominator"), 1);
    double beats = number_at(meter, "numerator");
    if (beats_a_minute >= SLOWEST && beats_a_minute <= FASTEST) {
        position->seconds = 60 / beats_a_minute;
    }
    if (beats >= 1 && beats <= MOST_BEATS) {
        position->meter =
            (authoring_fraction){(uint32_t)beats, (uint32_t)CLAMP(number_at(meter, "denominator"), 1, MOST_BEATS)};
    }
}

static void take_changes(authoring_position *position) {
    position->changes = false;
    while (position->next_change_bar <= position->bar) {
        const json_t *change = json_array_get(position->change_list, position->next_change);
        position->next_change_bar = change ? number_at(change, "bar") : (double)INFINITY;
        if (position->next_change_bar > position->bar ||
            (position->next_change_bar == position->bar && number_at(change, "beat") > position->beat)) {
            return;
        }
        take_timing(position, change);
        position->changes = true;
        position->next_change++;
    }
}

authoring_position authoring_first_position(const json_t *cue, const json_t *section) {
    authoring_position first = {.bar = 1, .beat = 1, .change_list = json_object_get(section, "changes")};
    take_timing(&first, cue);
    take_timing(&first, section);
    take_changes(&first);
    first.seconds = first.meter.numerator > 0 ? first.seconds : 0;
    first.start = fmin(fmax(number_at(section, "pickup_beats"), 0), MOST_PICKUP_BEATS) * first.seconds;
    return first;
}

void authoring_next_position(authoring_position *position) {
    bool ends_bar = position->beat >= position->meter.numerator;
    position->start += position->seconds;
    position->bar += ends_bar;
    position->beat = ends_bar ? 1 : position->beat + 1;
    take_changes(position);
}

authoring_position authoring_position_of(authoring_position from, double bar, double beat) {
    while (from.bar < LAST_BAR && (from.bar < bar || (from.bar == bar && from.beat < beat))) {
        authoring_next_position(&from);
    }
    return from;
}

authoring_position authoring_position_at(authoring_position from, double seconds) {
    while (from.bar < LAST_BAR && from.start + from.seconds <= seconds) {
        authoring_next_position(&from);
    }
    return from;
}

char *authoring_describe_tempo(const authoring_position *position) {
    return g_strdup_printf("%g %u/%u", round(6000 / position->seconds) / 100, position->meter.numerator,
                           position->meter.denominator);
}
