/* Reading an audio file with the decoder that plays it, for tools: facts, waveforms, loudness. */
#ifndef SEGUE_ANALYSIS_H
#define SEGUE_ANALYSIS_H

#include "segue/base.h"
#include "segue/files.h"

typedef struct segue_audio_info {
    size_t size;
    const char *format; /* "wav", "flac", "vorbis" or "opus" */
    uint32_t rate;
    uint32_t channels;
    uint64_t frames;
    float peak;          /* 0 from a header alone */
    bool has_loop;       /* the file's own loop points, [loop_begin, loop_end) */
    bool loop_shortened; /* its end was one frame past the file's, and was taken as the file's end */
    uint64_t loop_begin;
    uint64_t loop_end;
    bool has_start_time; /* a `bext` chunk's place on the DAW's timeline, in frames */
    uint64_t start_time;
    uint32_t bits;       /* the integer width in which every sample is exact; 32 for float too, 0 for Vorbis and Opus */
    const char *warning; /* null, or a lasting sentence on a loop that is not taken just as the file gives it */
    bool is_unsupported; /* after a failure: the file's form is one that Segue does not play, and no damage was met */
} segue_audio_info;

/* Receives the next interleaved frames. `info` holds what the header says. Returning false cancels. */
typedef bool (*segue_samples_fn)(void *user, const segue_audio_info *info, const float *samples, size_t frames);

/* Reads only an audio file's header. If that is refused, `info` holds as much as was learnt. Any thread; blocks. */
SEGUE_API segue_status segue_probe_audio(const segue_files *files, const char *path, segue_audio_info *info,
                                         segue_error *error);

/* Decodes a whole file piece by piece, in constant memory, and fails on any damage. `each` may be null.
 * Any thread; blocks. */
SEGUE_API segue_status segue_analyse_audio(const segue_files *files, const char *path, segue_samples_fn each,
                                           void *user, segue_audio_info *info, segue_error *error);

/* Receives one cue point. `label` may be empty, and holds the file's own bytes, whose encoding WAV does not state. */
typedef void (*segue_cue_point_fn)(void *user, uint32_t id, uint64_t frame, const char *label);

/* Gives the first 4,096 cue points of a WAV file, in the file's order, also if Segue does not play its encoding. Other
 * files have none. Any thread; blocks. */
SEGUE_API segue_status segue_list_cue_points(const segue_files *files, const char *path, segue_cue_point_fn each,
                                             void *user, segue_error *error);

#endif
