#include "cli/scenario/plot/timeline.h"

#include "cli/scenario/engine_verbs.h"
#include "segue/parameter.h"

plot_timeline *timeline_new(uint64_t frames, uint32_t rate, uint32_t channels) {
    plot_timeline *timeline = g_new0(plot_timeline, 1);
    timeline->frames = MAX(frames, 1);
    timeline->rate = rate;
    timeline->channels = channels;
    timeline->events = g_array_new(FALSE, FALSE, sizeof(segue_event));
    timeline->overlaps = g_array_new(FALSE, FALSE, sizeof(timeline_overlap));
    return timeline;
}

void timeline_free(plot_timeline *timeline) {
    for (size_t i = 0; i < timeline->layer_count; i++) {
        g_free(timeline->layers[i]);
    }
    g_array_unref(timeline->events);
    g_array_unref(timeline->overlaps);
    g_free(timeline);
}

size_t timeline_column_of(const plot_timeline *timeline, uint64_t frame) {
    return (size_t)MIN(frame * PLOT_COLUMNS / timeline->frames, PLOT_COLUMNS - 1);
}

void timeline_add_audio(plot_timeline *timeline, const float *samples, size_t frames) {
    for (size_t frame = 0; frame < frames; frame++) {
        timeline_column *column = &timeline->columns[timeline_column_of(timeline, timeline->frames_added++)];
        for (size_t channel = 0; channel < timeline->channels; channel++) {
            waveform_slice *slice = &column->channels[channel];
            float sample = samples[timeline->channels * frame + channel];
            slice->low = MIN(slice->low, sample);
            slice->high = MAX(slice->high, sample);
            slice->energy += (double)sample * sample;
            slice->frames++;
        }
    }
}

static bool is_worth_keeping(plot_timeline *timeline, const segue_event *event) {
    timeline_column *column = &timeline->columns[timeline_column_of(timeline, event->frame)];
    bool *seen = event->status == SEGUE_OK ? &column->has_play : &column->has_refusal;
    switch (event->type) {
    case SEGUE_EVENT_PLAY:
        if (*seen) {
            return false;
        }
        *seen = true;
        return true;
    case SEGUE_EVENT_VOICE_END:
    case SEGUE_EVENT_VOICE_LATE:
    case SEGUE_EVENT_VOICE_VIRTUAL:
    case SEGUE_EVENT_VOICE_AUDIBLE:
        return false;
    default:
        return true;
    }
}

void timeline_add_event(void *timeline, const segue_event *event) {
    if (is_worth_keeping(timeline, event)) {
        g_array_append_vals(((plot_timeline *)timeline)->events, event, 1);
    }
}

static void add_command(plot_timeline *timeline, const char *name, uint64_t frame, const char *label, float share) {
    size_t lane = 0;
    while (lane < timeline->command_count && !g_str_equal(timeline->commands[lane].name, name)) {
        lane++;
    }
    if (lane < MAX_COMMAND_LANES) {
        size_t column = timeline_column_of(timeline, frame);
        timeline->command_count = MAX(timeline->command_count, lane + 1);
        timeline->commands[lane].name = name;
        timeline->commands[lane].labels[column] = label;
        timeline->commands[lane].shares[column] = share;
    }
}

static float share_of_range(segue_engine *engine, const char *name, const char *text) {
    segue_parameter_info info = SEGUE_INIT(segue_parameter_info);
    if (segue_get_parameter_info(engine, name, NULL, &info) != SEGUE_OK || info.max <= info.min) {
        return 0;
    }
    float value = (float)g_ascii_strtod(text, NULL);
    for (size_t i = 0; i < info.label_count; i++) {
        value = g_str_equal(info.labels[i], text) ? (float)i : value;
    }
    return CLAMP((value - info.min) / (info.max - info.min), 0, 1);
}

void timeline_follow_commands(plot_timeline *timeline, segue_engine *engine, const scenario_script *scenario) {
    for (size_t i = 0; i < scenario->count; i++) {
        const scenario_command *command = &scenario->commands[i];
        if (g_str_equal(command->verb->name, "parameter")) {
            const char *setting = engine_word_value(command, 1).name;
            add_command(timeline, command->id, command->frame, setting, share_of_range(engine, command->id, setting));
        } else if (g_str_equal(command->verb->name, "release")) {
            add_command(timeline, "release", command->frame, command->name, 0);
        }
    }
}
