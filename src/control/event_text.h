/* Events as text: a line of JSON for the trace (segue_describe_event), and the same fields for the log. */
#ifndef SG_CONTROL_EVENT_TEXT_H
#define SG_CONTROL_EVENT_TEXT_H

#include "control/log.h"
#include "segue/events.h"

void sg_log_event(const sg_log *log, const segue_event *event);

#endif
