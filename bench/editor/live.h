/* The parts of segue-live-bench. */
#ifndef BENCH_EDITOR_LIVE_H
#define BENCH_EDITOR_LIVE_H

#include "../content.h"
#include "../contestant.h"

/* For `open_engine`. */
segue_status open_live(const segue_config *config, segue_engine **engine, segue_error *error);

/* Of g_get_monotonic_time. */
void sleep_until(gint64 time);

/* Takes the scene. */
void measure_cost(const char *name, scene *stage);

/* With so many sounds loaded. */
void measure_delay(size_t count);

#endif
