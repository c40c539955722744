/* Whether a ring is ready is the one thing about a voice that does not follow from the commands. So each change of the
 * answer is sent to the recorder, and a replay gives the same answers with `withheld`. */
#include "mixer/ring_voice.h"

#include "mixer/parts.h"

/* A start that takes longer than this share of a second is worth telling the game of. */
enum { SLOW_STARTS_A_SECOND = 10 };

/* A live sender's backlog of this many times its latency, as after a pause, is skipped and not played out. */
enum { STALE_LATENCIES = 4 };

/* A smaller change of a feed's rate is not worth a glide. */
static const float LEAST_DRIFT = 1e-5F;

static void notify(const sg_voice *voice, sg_context *context, sg_notification_type type) {
    sg_notify(context, 0, (sg_notification){.type = type, .subject = voice->slot});
}

/* The frames of output that a fade-out takes, with the block before it. */
static uint32_t notice(const sg_context *context) {
    return SG_MAX(context->declick, SG_BLOCK) + SG_BLOCK;
}

/* The fade begins while the ring still holds enough for it, so a voice never reads what is not there. */
static bool is_supplied(const sg_voice *voice, const sg_part *part, const sg_context *context) {
    uint64_t frame = sg_part_frame(part);
    uint64_t reach = sg_playhead_reach(part->head, notice(context));
    if (sg_voice_is_mixed(voice)) {
        return !voice->starved && sg_reader_holds(part->reader, frame, reach);
    }
    return voice->phase == SG_VOICE_UNMIXED && voice->play.feed
               ? sg_reader_holds(part->reader, frame, reach)
               : sg_reader_primed(part->reader, frame, reach, voice->underrun);
}

/* The first reader that is short, or null. A part that is about to start counts, so that the voice can halt before it.
 */
static const sg_reader *find_shortage(const sg_voice *voice, const sg_context *context) {
    uint64_t now = voice->phase == SG_VOICE_HELD ? voice->held_since : context->now.clock;
    for (const sg_part *part = voice->parts; part; part = part->next) {
        if (!part->reader) {
            continue;
        }
        bool coming = !sg_part_sounds(part) && sg_parts_may_start(voice, part, now, notice(context) + SG_BLOCK);
        if (sg_part_sounds(part) ? !is_supplied(voice, part, context)
                                 : coming && !sg_reader_primed(part->reader, 0, 1, false)) {
            return part->reader;
        }
    }
    return NULL;
}

/* A sudden release or change of rate can leave no time to fade. What is missing is then silence, which no replay has.
 */
static bool reads_past_its_rings(const sg_voice *voice) {
    bool past = false;
    for (const sg_part *part = voice->parts; part && sg_voice_is_mixed(voice); part = part->next) {
        past |= part->reader && sg_part_sounds(part) &&
                !sg_reader_holds(part->reader, sg_part_frame(part), sg_playhead_reach(part->head, SG_BLOCK));
    }
    return past;
}

/* The ring of a part that is next in its chain is filled ahead, and those further on hold no file yet. */
static void move_rings(const sg_voice *voice) {
    uint64_t waiting = 0;
    for (const sg_part *part = voice->parts; part; part = part->next) {
        if (part->reader && !(part->chosen.after & waiting)) {
            sg_reader_move(part->reader, sg_part_sounds(part) ? sg_part_frame(part) : 0);
        }
        waiting |= (uint64_t)(part->phase == SG_PART_WAITING) << part->number;
    }
}

static bool has_failed(const sg_voice *voice) {
    const sg_reader *reader = voice->play.readers;
    while (reader && !atomic_load(&reader->ring->failed)) {
        reader = reader->next;
    }
    return reader != NULL;
}

static void set_starved(sg_voice *voice, sg_context *context, bool starved) {
    if (starved != voice->starved) {
        uint64_t dropped = context->now.notifications_dropped;
        notify(voice, context, starved ? SG_VOICE_WAITS : SG_VOICE_GOES_ON);
        context->now.wait_dropped |= context->now.notifications_dropped > dropped;
    }
    voice->starved = starved;
    voice->waited = starved && !voice->underrun ? voice->waited + SG_BLOCK : 0;
    bool noticed = sg_voice_is_mixed(voice) || voice->waited > context->rate / SLOW_STARTS_A_SECOND;
    bool underrun = starved && (voice->underrun || (noticed && !has_failed(voice)));
    if (underrun != voice->underrun) {
        notify(voice, context, underrun ? SG_VOICE_STARVED : SG_VOICE_RECOVERED);
    }
    voice->underrun = underrun;
}

/* After a fault it plays what it has, and ends where that runs out. */
static void supply_from_files(sg_voice *voice, sg_context *context) {
    if (!sg_voice_has_place(voice) && !sg_voice_is_mixed(voice)) {
        for (sg_reader *reader = voice->play.readers; reader; reader = reader->next) {
            sg_reader_rest(reader);
        }
        set_starved(voice, context, false);
        return;
    }
    sg_voice_catch_up(voice, context);
    move_rings(voice);
    bool failed = has_failed(voice);
    if (context->offline_streams && find_shortage(voice, context)) {
        sg_streams_work(context->offline_streams);
    }
    const sg_reader *lacking = find_shortage(voice, context);
    set_starved(voice, context, lacking || voice->withheld);
    context->now.wait_dropped |= voice->starved && reads_past_its_rings(voice);
    if (lacking && failed && atomic_load(&lacking->ring->failed) && !sg_voice_is_mixed(voice)) {
        sg_voice_end(voice, context, 0, SEGUE_REASON_ERROR);
    }
}

/* A virtual voice goes on taking what the game sends, so that it comes back in time with it. */
static void supply_from_game(sg_voice *voice, sg_context *context) {
    sg_reader *reader = voice->play.readers;
    const sg_feed *feed = reader->feed;
    if (feed->follows_drift && !sg_voice_is_mixed(voice) && sg_feed_queued(feed) > STALE_LATENCIES * feed->latency) {
        sg_voice_seek(voice, context, atomic_load(&feed->ring.written) - feed->latency);
    }
    sg_voice_catch_up(voice, context);
    uint64_t frame = sg_part_frame(voice->parts);
    sg_reader_move(reader, frame);
    if (frame >= atomic_load(&reader->ring->end)) {
        sg_voice_end(voice, context, 0, voice->stopping ? voice->stopping : SEGUE_REASON_FINISHED);
        return;
    }
    voice->starved = !is_supplied(voice, voice->parts, context);
    if (voice->stopping && voice->starved && !sg_voice_is_mixed(voice)) {
        sg_voice_end(voice, context, 0, voice->stopping);
    } else if (feed->follows_drift && !voice->starved) {
        float drift = sg_reader_drift(reader);
        if (fabsf(drift - voice->drift) > LEAST_DRIFT) {
            voice->drift = drift;
            sg_voice_follow_rate(voice, context);
        }
    }
}

/* A paused voice keeps its ring as it is, ready to go on. */
void sg_keep_up_with_ring(sg_voice *voice, sg_context *context) {
    if (!voice->pauses || sg_voice_is_mixed(voice)) {
        (voice->play.feed ? supply_from_game : supply_from_files)(voice, context);
    }
    if (voice->phase != SG_VOICE_FREE) {
        sg_voice_settle(voice, context);
    }
}
