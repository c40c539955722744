/* The picture of a render. */
#ifndef CLI_SCENARIO_PLOT_PLOT_H
#define CLI_SCENARIO_PLOT_PLOT_H

#include "cli/scenario/files.h"
#include "cli/scenario/plot/timeline.h"

/* Draws a timeline that has followed its music, as a PNG file. */
bool plot_write(const plot_timeline *timeline, const char *title, const output_file *png, GError **error);

#endif
