#include "audio.h"

#include <glib/gstdio.h>

/* Some tracks keep their music beside their sounds, and only its size tells it apart. */
enum { LEAST_MUSIC_BYTES = 1400000 };

char *game_folder;

static void list_under(GPtrArray *paths, const char *path) {
    g_autofree char *whole = g_build_filename(game_folder, path, NULL);
    g_autoptr(GDir) folder = g_dir_open(whole, 0, NULL);
    GStatBuf status;
    if (g_str_has_suffix(path, ".ogg") && g_stat(whole, &status) == 0 && status.st_size < LEAST_MUSIC_BYTES) {
        g_ptr_array_add(paths, g_strdup(path));
    }
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        list_under(paths, child);
    }
}

GPtrArray *game_list_sounds(void) {
    static const char *const folders[] = {"sfx", "karts", "tracks", "library"};
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        list_under(paths, folders[i]);
    }
    if (paths->len == 0 || paths->len >= MOST_CLIPS - 16) {
        g_error("%s is not the data folder of SuperTuxKart 1.4", game_folder);
    }
    return paths;
}

void game_add_source(content *folder, size_t number, const char *path) {
    g_autofree char *whole = g_build_filename(game_folder, path, NULL);
    g_autofree char *id = g_strdup_printf("audio-%zu", number);
    g_autofree char *data = NULL;
    g_autoptr(GError) error = NULL;
    size_t length = 0;
    if (!g_file_get_contents(whole, &data, &length, &error)) {
        g_error("%s", error->message);
    }
    content_add(folder, "audio-source", id, "ogg", data, length);
}

clip_format game_open(const char *path, OggVorbis_File *file) {
    g_autofree char *whole = g_build_filename(game_folder, path, NULL);
    if (ov_fopen(whole, file) != 0) {
        g_error("libvorbis cannot open %s", whole);
    }
    const vorbis_info *info = ov_info(file, -1);
    return (clip_format){(uint32_t)info->channels, (uint32_t)info->rate, (uint32_t)ov_pcm_total(file, -1),
                         sizeof(int16_t), NULL};
}

size_t game_read(OggVorbis_File *file, int16_t *samples, size_t frames) {
    const size_t frame_bytes = (size_t)ov_info(file, -1)->channels * sizeof *samples;
    size_t done = 0;
    for (long got = 1; got > 0 && done < frames * frame_bytes; done += (size_t)MAX(got, 0)) {
        got = ov_read(file, (char *)samples + done, (int)(frames * frame_bytes - done), 0, sizeof *samples, 1, NULL);
    }
    return done / frame_bytes;
}
