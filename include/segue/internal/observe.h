/* What the live link (live.h) needs of an engine. The calls are exported only because the link is a library of its own,
 * of the same release. This header is not installed, and may change in any release. */
#ifndef SEGUE_INTERNAL_OBSERVE_H
#define SEGUE_INTERNAL_OBSERVE_H

#include "segue/events.h"
#include "segue/inspect.h"

/* Its functions are called on the control thread, and each may be null. */
typedef struct segue_observer {
    size_t size;
    void *user;
    /* Within each segue_update, with the frames that have been mixed. It may make any call but that one and
     * segue_close. */
    void (*updated)(void *user, uint64_t frame);
    /* Each event while the engine is watched, which the game still gets too. A refused play has its cause as its
     * `message`. It must not call the engine. */
    void (*event)(void *user, const segue_event *event);
    void (*closing)(void *user); /* as segue_close begins */
    void (*closed)(void *user);  /* once the engine has gone, and its files are all closed */
    /* The recording begins anew each time that the engine comes to be watched, and so costs next to nothing between. */
    bool records_when_watched;
} segue_observer;

/* An engine takes one observer, for the rest of its life; its `user` must outlive the engine.
 * Control thread; never blocks. */
SEGUE_API segue_status segue_observe(segue_engine *engine, const segue_observer *observer);

/* Starts or ends the work that is only worth doing while somebody looks: timing the mix, and showing the observer the
 * events. Control thread; never blocks. */
SEGUE_API segue_status segue_set_watched(segue_engine *engine, bool watched);

/* A voice, as a list or a map shows it. Its strings stay valid until the engine closes. */
typedef struct segue_emitter_info {
    size_t size;
    const char *sound;
    const char *bus;
    segue_voice_state state;
    float gain; /* its own, that of its distance and that of its route together */
    bool is_spatial;
    float right; /* where it is, seen from the nearest listener */
    float up;
    float ahead;
    float max_distance;
} segue_emitter_info;

typedef void (*segue_emitter_fn)(void *user, const segue_emitter_info *emitter);

/* Calls `each` for every voice of the game's. Control thread; never blocks. */
SEGUE_API segue_status segue_list_emitters(segue_engine *engine, segue_emitter_fn each, void *user);

/* The time that a part of the mix takes. Its strings are valid until the function that receives it returns. */
typedef struct segue_cost_info {
    size_t size;
    const char *bus;    /* null for the whole mix */
    const char *effect; /* its name, or else its type; null for the bus's own voices, music and sends */
    double load;        /* as a share of one core */
} segue_cost_info;

typedef void (*segue_cost_fn)(void *user, const segue_cost_info *cost);

/* Calls `each` for the whole mix, and then for each bus and its effects, with what they have taken since the previous
 * call. One block in 17 is timed, while the engine is watched; SEGUE_NOT_READY means that none has been since.
 * Control thread; never blocks. */
SEGUE_API segue_status segue_list_costs(segue_engine *engine, segue_cost_fn each, void *user);

/* The highest peak since the previous call, of the bus that segue_inspect_bus has at `index`; or 0.
 * Control thread; never blocks. */
SEGUE_API float segue_take_peak(segue_engine *engine, size_t index);

/* Running sums: the seconds that have been measured, and the mix's power before the limiter, weighted as in ITU-R
 * BS.1770, times those seconds. It is measured only for a second after each call, and so costs nothing otherwise.
 * Control thread; never blocks. */
SEGUE_API void segue_measure_loudness(segue_engine *engine, double *seconds, double *energy);

/* From now on, a cue that is playing begins again in its state when a reload changes its sections or its transitions.
 * Otherwise those count from its next start, which a game may never come to. Control thread; never blocks. */
SEGUE_API void segue_renew_edited_cues(segue_engine *engine);

/* As segue_reload, but it takes only the documents at these `count` paths to have changed, at most 256, and no audio
 * file. So its time does not grow with what is loaded. `lease` may be null. Control thread; never blocks. */
SEGUE_API segue_status segue_reload_documents(segue_engine *engine, const char *const *paths, size_t count,
                                              segue_lease *lease);

#endif
