/* SuperTuxKart's audio, and libvorbis to read it with. */
#ifndef BENCH_GAME_AUDIO_H
#define BENCH_GAME_AUDIO_H

#include "../content.h"

#include <vorbis/vorbisfile.h>

/* The game's data folder; null if there is none, and then nothing here is measured. */
extern char *game_folder;

/* The paths of its sounds within that folder: all but the music. */
GPtrArray *game_list_sounds(void);

/* Copies a file into the content, as the source "audio-N". */
void game_add_source(content *folder, size_t number, const char *path);

/* Gives its format, as 16-bit samples. */
clip_format game_open(const char *path, OggVorbis_File *file);

/* Interleaved samples. Gives the frames, which are fewer only at the end. */
size_t game_read(OggVorbis_File *file, int16_t *samples, size_t frames);

#endif
