/* What the preview is doing: a copy that outlives its engine. */
#ifndef EDITOR_PREVIEW_STATUS_H
#define EDITOR_PREVIEW_STATUS_H

#include "segue/inspect.h"
#include "segue/music.h"

#include <glib.h>

enum { ED_MESSAGE_BYTES = 1024, ED_SPECTRUM_BANDS = 60, ED_RECENT_TAKES = 16 };

/* In LUFS over the last three seconds and since the last reset, and in dBTP. Silence is minus infinity. */
typedef struct ed_loudness {
    double recent, overall, true_peak;
} ed_loudness;

typedef struct ed_sandbox_play {
    const char *id;
    bool sounds;
    const char *failure; /* or null */
} ed_sandbox_play;

/* What the preview knows beyond its engine. A message is empty when there is nothing to say. */
typedef struct ed_report {
    segue_stage stage;          /* of the latest revision */
    uint64_t playable_revision; /* the last good one; 0 if there is none */
    uint64_t sounding_revision;
    bool goes_on;                  /* the sounding one, or one since, would never end by itself */
    uint32_t plays;                /* how many have been asked for */
    bool playing;                  /* also while a play waits for its revision */
    uint64_t from_frame;           /* where the sounding voice began */
    double advance;                /* and the seconds of its source that it has played since */
    double age;                    /* the seconds for which it, or the music, has played */
    uint32_t take_count;           /* how many takes have begun */
    GQuark takes[ED_RECENT_TAKES]; /* a ring of the latest ones' sources */
    char device_problem[ED_MESSAGE_BYTES];
    char failure[ED_MESSAGE_BYTES]; /* of the latest revision */
    char refusal[ED_MESSAGE_BYTES]; /* of the latest play, stinger or mount */
    char deferral[ED_MESSAGE_BYTES];
} ed_report;

typedef struct ed_status {
    ed_report report;
    segue_stats stats;
    segue_voice_info voice; /* the latest, also once it has ended; `sound` is null before the first */
    segue_music_info music;
    const char *bus;     /* that the playable revision names */
    GArray *buses;       /* of segue_bus_info */
    GArray *compressors; /* of segue_compressor_info */
    GArray *sandbox;     /* of ed_sandbox_play */
    ed_loudness loudness;
    float spectrum[ED_SPECTRUM_BANDS]; /* of the scene's watched bus */
    double runway;                     /* the shortest of any stream, in seconds */
    GStringChunk *strings;
} ed_status;

/* Copies the state of `engine`, which may be null. */
ed_status *ed_status_new(segue_engine *engine, const ed_report *report, const segue_voice_info *voice, const char *bus);
void ed_status_free(ed_status *status);

/* Whether it would look the same a moment later. */
bool ed_status_is_still(const ed_status *status);

#endif
