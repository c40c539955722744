/* A game that follows the manual of Segue 0.1, and uses nothing later. It runs in tests/fixtures/0.1.
 *
 * Many structs have grown since. Each one here ends where its memory does, so a library that reads or writes past the
 * size that the game knows ends the program. */
#include <segue/segue.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { RATE = 8000, FRAMES = 256 };

static void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "not so: %s\n", what);
        exit(1);
    }
}

#define REQUIRE(condition) require(condition, #condition)
#define DO(call) require((call) == SEGUE_OK, #call)

static void *fence(const void *value, size_t bytes) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(pages != MAP_FAILED && bytes <= page && mprotect(pages + page, page, PROT_NONE) == 0);
    return memcpy(pages + page - bytes, value, bytes);
}

/* NOLINTNEXTLINE(bugprone-macro-parentheses): a type takes none */
#define FENCED_AS(type, value) ((type *)fence((type[]){value}, sizeof(type)))
#define FENCED(type) FENCED_AS(type, SEGUE_INIT(type))

static char text[1 << 14];

static void keep_text(void *user, const char *given, size_t length) {
    (void)user;
    REQUIRE(length < sizeof text);
    memcpy(text, given, length + 1);
}

/* An output of the game's own, which it renders for by itself. */
static segue_status open_output(void *user, segue_engine *engine, uint32_t rate, void **stream, uint32_t *latency,
                                segue_error *error) {
    (void)user, (void)engine, (void)rate, (void)error;
    *stream = text;
    *latency = 77;
    return SEGUE_OK;
}

static segue_output_state output_state(void *user, void *stream) {
    (void)user, (void)stream;
    return SEGUE_OUTPUT_READY;
}

static void close_output(void *user, void *stream) {
    (void)user, (void)stream;
}

static segue_engine *open_game(segue_work work, const segue_output *output) {
    segue_files *files = FENCED(segue_files);
    segue_folder_files("package", files);
    segue_config *config = FENCED_AS(segue_config, segue_default_config());
    config->files = files;
    config->rate = RATE;
    config->work = work;
    config->output = output;
    config->record_bytes = 1 << 16;
    segue_engine *engine = NULL;
    DO(segue_open(config, &engine, FENCED(segue_error)));
    DO(segue_load_all(engine));
    return engine;
}

/* The short sound is on the left, at once. The music is on the right, and has faded in by the end. */
static void expect_to_hear(segue_engine *engine, float left, float right) {
    float samples[2 * FRAMES];
    DO(segue_update(engine, 0));
    segue_render(engine, samples, FRAMES);
    DO(segue_update(engine, 0));
    if (samples[0] != left || samples[2 * FRAMES - 1] != right) {
        fprintf(stderr, "heard %g, %g, not %g, %g\n", samples[0], samples[2 * FRAMES - 1], left, right);
        exit(1);
    }
}

static void play(segue_engine *engine) {
    segue_play_options *options = FENCED_AS(segue_play_options, segue_default_play_options());
    segue_music_options *forced = FENCED(segue_music_options);
    options->gain = 0.5F;
    options->owner = 7;
    forced->force = true;
    segue_sound blip;
    DO(segue_find_sound(engine, "sound/blip", &blip));
    DO(segue_post(engine, segue_current_world(engine), 1, blip, options));
    DO(segue_play(engine, "sound/blip", options, NULL));
    DO(segue_request_music(engine, "music/cue", forced, NULL));
    DO(segue_set_music_state(engine, SEGUE_CURRENT_MUSIC, "fight"));
    expect_to_hear(engine, 0.25F, 0.25F);

    segue_event *event = FENCED(segue_event);
    bool has_beat = false;
    while (segue_poll_event(engine, event)) {
        segue_describe_event(event, keep_text, NULL);
        has_beat |= event->type == SEGUE_EVENT_BEAT && event->beat == 1 && strstr(text, "\"bar\": 1");
    }
    REQUIRE(has_beat);
}

static void inspect(segue_engine *engine) {
    segue_stats *stats = FENCED(segue_stats);
    segue_music_info *music = FENCED(segue_music_info);
    segue_voice_info *voice = FENCED(segue_voice_info);
    segue_bus_info *bus = FENCED(segue_bus_info);
    segue_stream_info *stream = FENCED(segue_stream_info);
    segue_resource_info *resource = FENCED(segue_resource_info);
    DO(segue_get_stats(engine, stats));
    DO(segue_get_music_info(engine, music));
    REQUIRE(stats->voices_peak == 2 && strcmp(music->section, "fight") == 0);
    DO(segue_play(engine, "sound/blip", NULL, NULL));
    REQUIRE(segue_inspect_voice(engine, 0, voice) && strcmp(voice->sound, "sound/blip") == 0);
    DO(segue_get_voice_info(engine, voice->voice, voice));
    REQUIRE(segue_inspect_bus(engine, 0, bus) && bus->volume == 1);
    REQUIRE(segue_inspect_stream(engine, 0, stream) && stream->starvations == 0);
    REQUIRE(segue_inspect_resource(engine, 0, resource));
    DO(segue_get_resource_info(engine, "sound/blip", resource));
    REQUIRE(resource->revision == 1);
}

static void go_through_levels(segue_engine *engine) {
    DO(segue_save_music(engine, keep_text, NULL));
    DO(segue_stop_all_voices(engine, 0));
    segue_level *level = FENCED(segue_level);
    level->music = "music/theme";
    DO(segue_load(engine, &level->music, 1, &level->lease));
    DO(segue_wait_lease(engine, level->lease));
    DO(segue_enter_level(engine, level));
    expect_to_hear(engine, 0, 0.0625F);
    DO(segue_restore_music(engine, text, strlen(text)));
    expect_to_hear(engine, 0, 0.25F);
    DO(segue_save_recording(engine, keep_text, NULL));
}

static void play_from_a_disc(void) {
    segue_mounts *mounts = NULL;
    segue_files *files = FENCED(segue_files);
    DO(segue_create_mounts(NULL, NULL, &mounts, FENCED(segue_error)));
    DO(segue_mount(mounts, "game", FENCED(segue_error)));
    segue_mounted_files(mounts, files);
    segue_engine *engine = open_game(SEGUE_WORK_OFFLINE, NULL);
    DO(segue_use_track_table(engine, "tracks/main", NULL, files));
    DO(segue_request_track(engine, 0, FENCED(segue_music_options), NULL));
    expect_to_hear(engine, 0, 0.03125F);
    segue_close(engine);
    segue_destroy_mounts(mounts);
}

static void use_an_output(void) {
    segue_output *output = FENCED(segue_output);
    output->open = open_output;
    output->state = output_state;
    output->close = close_output;
    segue_engine *engine = open_game(SEGUE_WORK_THREADS, output);
    segue_stats *stats = FENCED(segue_stats);
    DO(segue_reopen_output(engine, output));
    DO(segue_update(engine, 0));
    DO(segue_get_stats(engine, stats));
    REQUIRE(stats->output == SEGUE_OUTPUT_READY && stats->output_latency == 77);
    DO(segue_reopen_output(engine, segue_silent_output()));
    segue_close(engine);
}

static void use_the_tools_calls(void) {
    segue_files *files = FENCED(segue_files);
    segue_folder_files("content", files);
    segue_audio_info *audio = FENCED(segue_audio_info);
    DO(segue_probe_audio(files, "audio/blip.wav", audio, FENCED(segue_error)));
    DO(segue_analyse_audio(files, "audio/blip.wav", NULL, NULL, audio, NULL));
    REQUIRE(audio->rate == RATE && audio->peak == 0.25F);
    segue_validation *validation = FENCED(segue_validation);
    validation->files = files;
    DO(segue_validate(validation, NULL));
    segue_document *document = FENCED(segue_document);
    document->kind = "catalog";
    document->file = "catalog.json";
    document->text = "{\"version\": 1, \"resources\": []}";
    document->length = strlen(document->text);
    DO(segue_format_document(document, keep_text, NULL, NULL));
}

int main(void) {
    segue_engine *engine = open_game(SEGUE_WORK_OFFLINE, NULL);
    play(engine);
    inspect(engine);
    go_through_levels(engine);
    segue_close(engine);
    play_from_a_disc();
    use_an_output();
    use_the_tools_calls();
    printf("A game of Segue %s runs with %s.\n", SEGUE_VERSION, segue_version());
    return 0;
}
