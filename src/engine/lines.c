#include "engine/engine.h"

#include "engine/parameter.h"

static segue_status check_name(segue_engine *engine, const char *queue) {
    SG_REQUIRE(engine, queue && queue[0] && strlen(queue) < SG_QUEUE_NAME_BYTES,
               "a queue needs a name of 1 to %d bytes", SG_QUEUE_NAME_BYTES - 1);
    return SEGUE_OK;
}

segue_status segue_queue_line(segue_engine *engine, const char *queue, const char *id,
                              const segue_play_options *options) {
    sg_play_request request = {0};
    SG_TRY(check_name(engine, queue));
    SG_TRY(sg_take_play_options(engine, options, &request.options));
    SG_REQUIRE(engine, !request.options.start_frame && !request.options.feed.id,
               "a line of a queue can have no `start_frame` and no `feed`");
    SG_TRY(sg_take_play_parameters(engine, &request));
    SG_TRY(sg_logged(&engine->control,
                     sg_loader_find_sound(&engine->control.loader, id, &request.sound, &engine->control.error)));
    return sg_finish(engine, sg_lines_add(&engine->game, queue, &request));
}

segue_status segue_skip_line(segue_engine *engine, const char *queue, double fade) {
    SG_TRY(check_name(engine, queue));
    SG_TRY(sg_fade_frames(engine, fade, &(uint32_t){0}));
    const sg_line_queue *found = sg_lines_find_queue(&engine->game, queue);
    return found && sg_queue_is_playing(&engine->game, found) ? segue_stop_voice(engine, found->voice, fade) : SEGUE_OK;
}

segue_status segue_clear_line_queue(segue_engine *engine, const char *queue) {
    SG_TRY(check_name(engine, queue));
    const sg_line_queue *found = sg_lines_find_queue(&engine->game, queue);
    if (found) {
        sg_lines_clear(&engine->game, found);
    }
    return SEGUE_OK;
}

segue_status segue_get_line_queue_info(segue_engine *engine, const char *queue, segue_line_queue_info *info) {
    SG_TRY(check_name(engine, queue));
    const sg_line_queue *found = sg_lines_find_queue(&engine->game, queue);
    segue_line_queue_info ours = {.size = sizeof ours, .waiting = found ? found->waiting : 0};
    if (found && sg_queue_is_playing(&engine->game, found)) {
        ours.voice = found->voice;
    }
    return SG_ANSWER(engine, info, &ours);
}
