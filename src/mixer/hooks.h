/* Where the game reaches into the mix. The control thread fills each of these in before it shows it to the renderer,
 * and never takes one back. */
#ifndef SG_MIXER_HOOKS_H
#define SG_MIXER_HOOKS_H

#include "content/definitions.h"
#include "dsp/dsp.h"
#include "mixer/costs.h"
#include "segue/effect.h"

enum { SG_MAX_FUNCTIONS = 64, SG_HISTORY_FRAMES = 8192 };

typedef struct sg_function {
    char name[SG_MAX_NAME + 1];
    segue_effect_fn effect;
    void *user;
} sg_function;

/* The latest output of a bus whose spectrum has been asked for: a ring for each channel. */
typedef struct sg_bus_history {
    atomic_uint written;
    _Atomic float samples[];
} sg_bus_history;

typedef struct sg_hooks {
    sg_function functions[SG_MAX_FUNCTIONS];
    atomic_uint function_count;
    _Atomic(segue_tap_fn) tap;
    void *tap_user;
    _Atomic(sg_bus_history *) histories[SG_MAX_BUSES];
    atomic_bool watched;           /* there is a tap, or a history */
    _Atomic uint64_t weighs_until; /* the frame up to which loudness is measured */
    _Atomic(sg_costs *) costs;     /* null again while nobody profiles, but it lasts */
} sg_hooks;

/* Null if none has been registered by that name. */
static inline const sg_function *sg_find_function(sg_hooks *hooks, const char *name) {
    uint32_t count = atomic_load(&hooks->function_count);
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(hooks->functions[i].name, name) == 0) {
            return &hooks->functions[i];
        }
    }
    return NULL;
}

#endif
