#include "content.h"

#include <glib/gstdio.h>
#include <string.h>

char *chosen_cpu;
segue_status (*open_engine)(const segue_config *config, segue_engine **engine, segue_error *error) = segue_open;

/* The pitch stays about W4's, so that the resampler has as much to do. */
static const char CURVES[] =
    "\"curves\": [{\"parameter\": \"load\", \"target\": \"gain\", \"points\": [[0, 0.5], [1, 1]]},"
    "{\"parameter\": \"rpm\", \"target\": \"semitones\", \"points\": [[0, -2], [1, 2]]}],";

static const char DUCKING[] = "{\"type\": \"compressor\", \"key\": \"ui\", \"threshold_db\": -36, \"ratio\": 2}";

content content_create(void) {
    g_autoptr(GError) error = NULL;
    char *folder = g_dir_make_tmp("segue-bench-XXXXXX", &error);
    if (!folder) {
        g_error("%s", error->message);
    }
    return (content){.folder = folder, .entries = g_string_new(NULL)};
}

static void write_file(const content *self, const char *name, const char *data, size_t length) {
    g_autofree char *path = g_build_filename(self->folder, name, NULL);
    g_autoptr(GError) error = NULL;
    if (!g_file_set_contents_full(path, data, (gssize)length, G_FILE_SET_CONTENTS_NONE, 0600, &error)) {
        g_error("%s", error->message);
    }
}

void content_add(content *self, const char *kind, const char *id, const char *ending, const void *data, size_t length) {
    g_autofree char *name = g_strdup_printf("%s.%s", id, ending);
    write_file(self, name, data, length);
    g_string_append_printf(self->entries, "%s{\"id\": \"%s\", \"kind\": \"%s\", \"path\": \"%s\"}",
                           self->entries->len ? ",\n" : "", id, kind, name);
}

void content_add_definition(content *self, const char *kind, const char *id, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *fields = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = g_strdup_printf("{\"id\": \"%s\", %s}", id, fields);
    content_add(self, kind, id, "json", text, strlen(text));
}

void content_add_sound(content *self, size_t number, const sound_file *sound) {
    g_autofree char *source = g_strdup_printf("audio-%zu", number);
    g_autofree char *id = g_strdup_printf("sound-%zu", number);
    content_add(self, "audio-source", source, sound->ending, sound->file.data, sound->file.length);
    g_autofree char *filter =
        g_strdup_printf("\"lowpass_hz\": %d, \"sends\": {\"reverb\": %g},", LOWPASS_HZ, self->reverb.send);
    content_add_definition(self, "sound", id,
                           "\"version\": 1, \"load\": \"%s\", \"variations\": [\"%s\"], %s%s"
                           "\"bus\": \"sfx\", \"group\": \"default\", \"priority\": 4, \"gain\": 1, \"rate\": 1,"
                           "\"policy\": {\"cooldown_ms\": 0, \"suppress_while_active\": false},"
                           "\"spatial\": {\"mode\": \"%s\", \"min_distance\": %d, \"max_distance\": %d},"
                           "\"loop\": {\"enabled\": %s, \"begin_frame\": 0, \"end_frame\": %zu}",
                           sound->load ? sound->load : "auto", source, self->filtered ? filter : "",
                           self->curved ? CURVES : "", sound->channels == 1 ? "point" : "none", NEAR, FAR,
                           sound->loop_frames ? "true" : "false", sound->loop_frames);
}

bytes wav_of(const void *samples, size_t frames, uint32_t channels, uint32_t rate, uint32_t sample_bytes) {
    const uint32_t length = (uint32_t)frames * channels * sample_bytes;
    uint32_t header[] = {0,
                         36 + length,
                         0,
                         0,
                         16,
                         (sample_bytes == sizeof(float) ? 3U : 1U) | channels << 16,
                         rate,
                         rate * channels * sample_bytes,
                         channels * sample_bytes | 8 * sample_bytes << 16,
                         0,
                         length};
    memcpy(&header[0], "RIFF", 4);
    memcpy(&header[2], "WAVEfmt ", 8);
    memcpy(&header[9], "data", 4);
    bytes wav = {0};
    bytes_add(&wav, header, sizeof header);
    bytes_add(&wav, samples, length);
    return wav;
}

/* What follows the gain of the bus "sfx". */
static char *describe_reverb(const scene_reverb *reverb, bool bus_sends) {
    if (reverb->send == 0) {
        return g_strdup("}");
    }
    return g_strdup_printf(", \"sends\": {\"reverb\": %g}}, {\"name\": \"reverb\", \"parent\": \"master\", \"effects\":"
                           "[{\"type\": \"reverb\", \"decay_s\": %g, \"damping\": %g, \"size\": %g}]}",
                           bus_sends ? reverb->send : 0, reverb->decay_s, reverb->damping, reverb->size);
}

void content_finish(const content *self, size_t voices, size_t audible_voices, size_t streams) {
    size_t admitted = MAX(voices, 1024);
    size_t audible = MAX(audible_voices, 256);
    g_autofree char *catalog = g_strdup_printf("{\"version\": 1, \"resources\": [%s]}", self->entries->str);
    g_autofree char *reverb = describe_reverb(&self->reverb, !self->filtered);
    g_autofree char *profile = g_strdup_printf(
        "{\"version\": 1, \"buses\": [{\"name\": \"master\", \"parent\": null, \"gain\": 1},"
        "{\"name\": \"music\", \"parent\": \"master\", \"gain\": 1, \"effects\": [%s]},"
        "{\"name\": \"sfx\", \"parent\": \"master\", \"gain\": 1%s,"
        "{\"name\": \"ui\", \"parent\": \"master\", \"gain\": 1}],"
        "\"groups\": [{\"name\": \"default\", \"max_voices\": %zu, \"max_audible\": %zu},"
        "{\"name\": \"impacts\", \"max_voices\": 32, \"max_audible\": 8}],"
        "\"limits\": {\"voices\": %zu, \"audible_voices\": %zu, \"streams\": %zu, \"resident_mib\": 256},"
        "\"parameters\": [{\"name\": \"load\", \"glide_ms\": %u}, {\"name\": \"rpm\", \"glide_ms\": %u}],"
        "\"limiter\": true}",
        self->ducked ? DUCKING : "", reverb, admitted, audible, admitted, audible, MAX(streams, 4), self->glide_ms,
        self->glide_ms);
    write_file(self, "catalog.json", catalog, strlen(catalog));
    write_file(self, "profile.json", profile, strlen(profile));
}

segue_engine *content_open_unloaded(const content *self, segue_work work) {
    segue_config config = segue_default_config();
    config.content = self->folder;
    config.work = work;
    config.cpu = chosen_cpu;
    config.speakers = self->speakers;
    segue_engine *engine = NULL;
    segue_error error = SEGUE_INIT(segue_error);
    if (open_engine(&config, &engine, &error) != SEGUE_OK) {
        g_error("%s", error.message);
    }
    return engine;
}

segue_engine *content_open(const content *self, segue_work work) {
    segue_engine *engine = content_open_unloaded(self, work);
    must(engine, segue_load_all(engine));
    return engine;
}

static void remove_tree(const char *path) {
    g_autoptr(GDir) folder = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        remove_tree(child);
    }
    g_remove(path);
}

void content_remove(content *self) {
    remove_tree(self->folder);
    g_free(self->folder);
    g_string_free(self->entries, TRUE);
}

segue_engine *open_scene(const scene *stage, bool looped) {
    content sounds = content_create();
    sounds.reverb = stage->reverb;
    sounds.filtered = stage->filtered;
    sounds.curved = stage->curved;
    sounds.glide_ms = stage->glide_ms;
    sounds.speakers = stage->headphones ? SEGUE_SPEAKERS_HEADPHONES : SEGUE_SPEAKERS_STEREO;
    for (size_t i = 0; i < stage->clip_count; i++) {
        const clip_format *clip = &stage->format;
        bytes wav = wav_of(stage->clips[i], clip->frames, clip->channels, clip->rate, clip->sample_bytes);
        content_add_sound(&sounds, i, &(sound_file){"wav", wav, clip->channels, looped ? clip->frames : 0, clip->load});
        free(wav.data);
    }
    content_finish(&sounds, stage->voice_count, stage->audible_count, 0);
    segue_engine *engine = content_open(&sounds, SEGUE_WORK_THREADS);
    content_remove(&sounds);
    return engine;
}

void play_voice(segue_engine *engine, const scene *stage, size_t index, const char *sound) {
    segue_play_options options = segue_default_play_options();
    options.gain = stage->voices[index].gain;
    options.rate = stage->voices[index].rate;
    options.from_frame = stage->voices[index].from_frame;
    if (stage->format.channels == 1) {
        options.position = scene_positions(stage, 0)[index];
    }
    options.owner = index + 1;
    must(engine, segue_play(engine, sound, &options, NULL));
}

void must(const segue_engine *engine, segue_status status) {
    if (status != SEGUE_OK) {
        g_error("%s: %s", segue_status_name(status), segue_last_error(engine));
    }
}

segue_stats stats_of(segue_engine *engine) {
    segue_stats stats = SEGUE_INIT(segue_stats);
    must(engine, segue_get_stats(engine, &stats));
    return stats;
}
