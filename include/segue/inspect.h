/* Diagnostics: what the engine holds and does now, as values and as text.
 *
 * The segue_inspect_ functions take an index from 0 and return false past the last item. Strings stay valid until the
 * engine closes. */
#ifndef SEGUE_INSPECT_H
#define SEGUE_INSPECT_H

#include "segue/base.h"
#include "segue/load.h"
#include "segue/output.h"
#include "segue/sound.h"

typedef struct segue_stats {
    size_t size;
    uint64_t frame; /* the render frame: the first of the next block, counted before the limiter */
    uint32_t rate;
    const char *cpu;
    segue_output_state output;
    bool suspended;
    bool game_paused;
    uint32_t limiter_latency; /* frames */
    uint32_t output_latency;  /* frames */
    uint32_t look_ahead;      /* frames */
    double report_age;        /* seconds since the renderer last ran */
    uint32_t voices;          /* admitted and not yet ended */
    uint32_t voices_audible;
    uint32_t voices_virtual;
    uint32_t voices_peak;
    uint32_t streams; /* of music */
    uint32_t streams_peak;
    uint64_t resident_bytes; /* clips, which `resident_mib` limits */
    uint64_t resident_bytes_peak;
    uint64_t memory_bytes; /* all that came from the allocator */
    uint64_t memory_bytes_peak;
    uint64_t starved_frames;
    uint64_t limited_frames;
    uint64_t events_dropped;
    double block_seconds;      /* the time to render 128 frames, in the latest call */
    double block_seconds_peak; /* and in the slowest */
} segue_stats;

/* Control thread; never blocks. */
SEGUE_API segue_status segue_get_stats(segue_engine *engine, segue_stats *stats);

/* How many plays and stingers have been refused for this cause. Control thread; never blocks. */
SEGUE_API uint64_t segue_count_refusals(const segue_engine *engine, segue_status cause);

/* Whether a voice is heard, and if not, why. */
typedef enum segue_voice_state {
    SEGUE_VOICE_WAITING, /* for its block, frame or beat */
    SEGUE_VOICE_AUDIBLE,
    SEGUE_VOICE_STOPPING,
    SEGUE_VOICE_PAUSED,       /* held by its own pause, a bus's or the game's */
    SEGUE_VOICE_OUT_OF_RANGE, /* this and the next four are virtual */
    SEGUE_VOICE_BUS_MUTED,
    SEGUE_VOICE_TOO_QUIET,
    SEGUE_VOICE_LOST_TO_GROUP,
    SEGUE_VOICE_LOST_TO_LIMIT,
    SEGUE_VOICE_STARVED /* held until its file or its feed delivers */
} segue_voice_state;

typedef struct segue_voice_info {
    size_t size;
    segue_voice voice;
    segue_voice_state state;
    const char *sound;
    uint32_t revision;
    const char *variation;
    uint64_t seed;
    const char *bus; /* segue_bus_info gives the rest of the route */
    const char *group;
    float gain; /* the definition's times the play's */
    float distance_gain;
    float bus_gain; /* of its whole route */
    float pan;
    float rate;
    uint64_t position; /* the source frame being rendered; for a feed, counted from its first */
    double seconds;    /* the same as a time in the source */
    uint64_t tag;
} segue_voice_info;

/* One voice by its handle, or SEGUE_STALE once it has ended. Control thread; never blocks. */
SEGUE_API segue_status segue_get_voice_info(segue_engine *engine, segue_voice voice, segue_voice_info *info);

/* Each of the game's voices. Control thread; never blocks. */
SEGUE_API bool segue_inspect_voice(segue_engine *engine, size_t index, segue_voice_info *info);

typedef struct segue_bus_info {
    size_t size;
    const char *name;
    const char *parent; /* null for the root */
    float volume;       /* the player's */
    float gain;         /* profile gain, volume and ducks together */
    float peak;         /* after that gain, over the latest 50 ms or so */
    float rms;
    bool paused; /* itself, whatever its parents are */
} segue_bus_info;

/* Each bus, in the profile's order. Control thread; never blocks. */
SEGUE_API bool segue_inspect_bus(segue_engine *engine, size_t index, segue_bus_info *info);

typedef struct segue_compressor_info {
    size_t size;
    const char *bus;
    uint32_t effect_index; /* among all of that bus's effects, from 0 */
    float reduction;       /* in decibels, at the end of the latest block and before the make-up; 0 at rest */
} segue_compressor_info;

/* Each compressor, in the profile's order. Control thread; never blocks. */
SEGUE_API bool segue_inspect_compressor(segue_engine *engine, size_t index, segue_compressor_info *info);

typedef struct segue_stream_info {
    size_t size;
    const char *source; /* the audio source's ID, or a track table entry's path */
    double runway;      /* seconds decoded and not yet rendered */
    uint32_t starvations;
} segue_stream_info;

/* Each stream, of music or of a voice, prepared or playing. Control thread; never blocks. */
SEGUE_API bool segue_inspect_stream(segue_engine *engine, size_t index, segue_stream_info *info);

typedef struct segue_resource_info {
    size_t size;
    const char *id;
    const char *kind; /* as the catalog spells it */
    const char *path;
    segue_stage stage; /* FAILED with a revision: the latest reload failed, and that revision is still in use */
    uint32_t revision; /* counts up from 1 as the resource changes; 0 when not loaded */
    uint32_t leases;
} segue_resource_info;

/* Each entry of the catalog. Control thread; never blocks. */
SEGUE_API bool segue_inspect_resource(segue_engine *engine, size_t index, segue_resource_info *info);

/* One entry of the catalog by its ID. Control thread; never blocks. */
SEGUE_API segue_status segue_get_resource_info(segue_engine *engine, const char *id, segue_resource_info *info);

/* Writes all of the above, and the music, as lines for a person to read. Control thread; never blocks. */
SEGUE_API segue_status segue_describe_engine(segue_engine *engine, segue_text_fn write, void *user);

#endif
