/* What other calls need of parameter.c. */
#ifndef SG_ENGINE_PARAMETER_H
#define SG_ENGINE_PARAMETER_H

#include "game/outbox.h"
#include "segue/parameter.h"

/* Checks the values in a request's options, and moves them into the request. */
segue_status sg_take_play_parameters(segue_engine *engine, sg_play_request *request);

/* The lines that only recordings have (mixer/commands.inc). */
segue_status sg_replay_join(segue_engine *engine, segue_voice voice, const char *name, float value);
segue_status sg_replay_glide(segue_engine *engine, const char *name, float slope, double seconds);
segue_status sg_replay_under_way(segue_engine *engine);

#endif
