/* Running a scenario as fast as the processor allows. */
#ifndef CLI_SCENARIO_OFFLINE_H
#define CLI_SCENARIO_OFFLINE_H

#include "cli/scenario/session.h"

/* Receives the next frames of the rendered file. Returning false ends the run. */
typedef bool (*audio_sink_fn)(void *user, const float *samples, size_t frames, GError **error);

/* Renders the session's scenario in calls of at most `block` frames, without the limiter's latency. */
bool run_offline(scenario_session *session, size_t block, audio_sink_fn sink, void *user, GError **error);

#endif
