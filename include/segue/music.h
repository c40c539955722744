/* The music player, and the cue that it plays. */
#ifndef SEGUE_MUSIC_H
#define SEGUE_MUSIC_H

#include "segue/base.h"
#include "segue/files.h"
#include "segue/sound.h"

/* One play of a track or cue. Where a call takes one, SEGUE_CURRENT_MUSIC means whichever is current. */
typedef struct segue_music {
    uint64_t id;
} segue_music;

#ifdef __cplusplus
#define SEGUE_CURRENT_MUSIC (segue_music{0})
#else
#define SEGUE_CURRENT_MUSIC ((segue_music){0})
#endif

/* SEGUE_INIT gives the defaults: a soft request with no fade. */
typedef struct segue_music_options {
    size_t size;
    bool force;          /* replace the current track instead of queueing behind it */
    double fade;         /* the cross-fade, when this track starts; with 0, each one's own fade_in_ms or fade_out_ms */
    uint64_t from_frame; /* the source frame to begin at */
    segue_boundary on;   /* of the cue that it takes over from; with no cue playing, it is left out */
} segue_music_options;

/* Asks for a track or cue, loading it if need be. The decision, and any later failure to prepare the track, arrive as
 * SEGUE_EVENT_MUSIC_REQUEST; after a failure the old track plays on. `options` and `music` may be null.
 * Control thread; never blocks. */
SEGUE_API segue_status segue_request_music(segue_engine *engine, const char *id, const segue_music_options *options,
                                           segue_music *music);

/* Picks the loaded track table, and its layout (null: the default), that give numbers their meaning. Its files are
 * opened through `files` (disc.h), whose `user` must outlive the engine: an entry's path as it stands, and a CD track
 * as "cd:NN:PATH". Control thread; never blocks. */
SEGUE_API segue_status segue_use_track_table(segue_engine *engine, const char *id, const char *layout,
                                             const segue_files *files);

/* As segue_request_music, for a number in the track table. Control thread; never blocks. */
SEGUE_API segue_status segue_request_track(segue_engine *engine, uint32_t number, const segue_music_options *options,
                                           segue_music *music);

/* Ends the live track and empties the queue. With a fade of 0 the track takes its own `fade_out_ms`.
 * Control thread; never blocks. */
SEGUE_API segue_status segue_stop_music(segue_engine *engine, double fade);

/* The same, but a cue plays on until its next such boundary. At its loop's end, with no fade, its tail rings out.
 * Control thread; never blocks. */
SEGUE_API segue_status segue_stop_music_on(segue_engine *engine, segue_boundary on, double fade);

/* Silences the music and parks it with its position and queue. Control thread; never blocks. */
SEGUE_API segue_status segue_pause_music(segue_engine *engine, double fade);

/* Brings back what is parked, where it left off, in place of anything played meanwhile.
 * Control thread; never blocks. */
SEGUE_API segue_status segue_resume_music(segue_engine *engine, double fade);

/* Moves a cue to a state's section, by its transition rule. A cue that has not started yet starts there,
 * and none starts before the first segue_update after its request. Control thread; never blocks. */
SEGUE_API segue_status segue_set_music_state(segue_engine *engine, segue_music music, const char *state);

/* Sets a cue's intensity, 0 to 1, from its next `layer_change` boundary. Control thread; never blocks. */
SEGUE_API segue_status segue_set_music_intensity(segue_engine *engine, segue_music music, float intensity);

/* Plays one of a cue's stingers on its next boundary. The result arrives as SEGUE_EVENT_STINGER.
 * Control thread; never blocks. */
SEGUE_API segue_status segue_play_music_stinger(segue_engine *engine, segue_music music, const char *stinger);

/* Silences one layer of a loaded cue at once, or lets it be heard again. Control thread; never blocks. */
SEGUE_API segue_status segue_mute_music_layer(segue_engine *engine, segue_music music, const char *section,
                                              const char *layer, bool muted);

/* The strings stay valid until the engine closes, and are null where there is nothing to name. */
typedef struct segue_music_info {
    size_t size;
    segue_music music;  /* the current play; zero from the moment it ends */
    const char *id;     /* its ID, or its track table entry's path */
    int32_t track;      /* the number it was asked for by, or -1 */
    uint32_t revision;  /* of its definition */
    const char *queued; /* as `id` */
    const char *parked;
    bool forced;
    bool paused;
    bool started; /* false while it is being prepared */
    bool starved;
    uint64_t position; /* the source frame being rendered */
    /* The rest is for cues. The position never runs backwards within a section, except that bars wrap with its loop. */
    const char *state;
    const char *section;
    float intensity;          /* in effect */
    uint32_t bar;             /* in the section, from 1; 0, as is the beat, in the pickup that a cue starts with */
    uint32_t beat;            /* in the bar, from 1 */
    double fraction;          /* of the beat, 0 to below 1 */
    uint64_t beat_index;      /* in the cue, from 0 */
    uint64_t sequence;        /* of the latest state or intensity request; events carry the same numbers */
    const char *next_section; /* of the pending transition, or else what will follow by itself */
    segue_boundary next_on;
    uint32_t next_bar; /* where in the playing section it will land */
    uint32_t next_beat;
    uint64_t next_frame;  /* and on which render frame, if nothing holds the music */
    const char *next_via; /* the bridge that begins there, on the way to `next_section` */
    double tempo;         /* beats a minute, at this beat */
    uint32_t beats_in_bar;
    uint64_t pass; /* of the section's loop since it was entered, from 1 */
} segue_music_info;

/* What is playing, and where it is. Cheap enough for every frame. Control thread; never blocks. */
SEGUE_API segue_status segue_get_music_info(segue_engine *engine, segue_music_info *info);

#endif
