/* A temporary content folder, and engines that play from it. */
#ifndef BENCH_CONTENT_H
#define BENCH_CONTENT_H

#include "scene.h"
#include "segue/segue.h"
#include "support/bytes.h"

#include <glib.h>

/* The kernels that engines are opened with; null for the fastest. */
extern char *chosen_cpu;

/* How they are opened: segue_open, but for measuring the live link. */
extern segue_status (*open_engine)(const segue_config *config, segue_engine **engine, segue_error *error);

typedef struct content {
    char *folder;
    GString *entries;    /* of the catalog */
    scene_reverb reverb; /* to which the bus "sfx" sends */
    bool filtered;       /* its sounds have a low-pass, and send to the reverb in place of their bus */
    segue_speakers speakers;
    bool curved; /* its sounds' gain follows the parameter "load", and their pitch "rpm" */
    uint32_t glide_ms;
    bool ducked; /* the bus "music" gives way to "ui" */
} content;

content content_create(void);

/* Writes a resource's file, and enters it in the catalog. */
void content_add(content *self, const char *kind, const char *id, const char *ending, const void *data, size_t length);

/* The fields follow the document's `id`. */
void content_add_definition(content *self, const char *kind, const char *id, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

typedef struct sound_file {
    const char *ending;
    bytes file;
    uint32_t channels;  /* mono is spatial */
    size_t loop_frames; /* 0 for no loop */
    const char *load;   /* null for the default */
} sound_file;

/* Adds "sound-N" and its source. */
void content_add_sound(content *self, size_t number, const sound_file *sound);

/* Of 16-bit integers or of floats. */
bytes wav_of(const void *samples, size_t frames, uint32_t channels, uint32_t rate, uint32_t sample_bytes);

/* Writes the catalog, and the profile that `segue init` writes with its limits raised as far as need be. */
void content_finish(const content *self, size_t voices, size_t audible_voices, size_t streams);

/* Opens an engine and loads everything. */
segue_engine *content_open(const content *self, segue_work work);
segue_engine *content_open_unloaded(const content *self, segue_work work);

void content_remove(content *self);

/* An engine that has loaded the clips of a scene as sounds, and plays nothing yet. */
segue_engine *open_scene(const scene *stage, bool looped);

/* Plays one of its voices. */
void play_voice(segue_engine *engine, const scene *stage, size_t index, const char *sound);

void must(const segue_engine *engine, segue_status status);
segue_stats stats_of(segue_engine *engine);

#endif
