/* What a game has to write around a peer for the race: decoding, a stream of music, curves, Doppler and ducking. */
#include "peer.h"

#include "audio.h"

#include <math.h>

enum { MUSIC_BUFFER_FRAMES = 4096, SPEED_OF_SOUND = 343 };

typedef struct game {
    const contestant *who;
    const peer *calls;
    void *mixer;
    peer_clip clips[MOST_CLIPS];
    const peer_clip *race_clips[MOST_CLIPS]; /* of RACE_SOUNDS */
    race_play voices[PEER_VOICES];           /* a free one has no gain */
    OggVorbis_File music;
    size_t buffers_queued;
    float music_gain;
} game;

static void load_sound(game *self, peer_clip *clip, const char *path) {
    OggVorbis_File file;
    clip->format = game_open(path, &file);
    clip->samples = g_new(int16_t, (size_t)clip->format.frames * clip->format.channels);
    game_read(&file, clip->samples, clip->format.frames);
    ov_clear(&file);
    self->calls->load(self->mixer, clip);
    if (!self->who->borrows_clips) {
        g_clear_pointer(&clip->samples, g_free);
    }
    for (size_t i = 0; i < RACE_SOUND_COUNT; i++) {
        self->race_clips[i] = g_str_equal(RACE_SOUNDS[i].path, path) ? clip : self->race_clips[i];
    }
}

static void stream_music(game *self) {
    for (size_t queued = self->calls->count_queued(self->mixer, MUSIC_VOICE); queued < MUSIC_BUFFERS; queued++) {
        const peer_clip *buffer = &self->clips[self->buffers_queued++ % MUSIC_BUFFERS];
        game_read(&self->music, buffer->samples, MUSIC_BUFFER_FRAMES);
        self->calls->load(self->mixer, buffer);
        self->calls->queue(self->mixer, MUSIC_VOICE, buffer, false, false);
    }
}

static void *open_game(const contestant *who, G_GNUC_UNUSED bool paced) {
    g_autoptr(GPtrArray) paths = game_list_sounds();
    const scene stage = {.clip_count = MUSIC_BUFFERS + paths->len, .voice_count = PEER_VOICES, .reverb = USUAL_REVERB};
    game *self = g_new0(game, 1);
    self->who = who;
    self->calls = who == &faudio_contestant ? &faudio_peer : &openal_peer;
    self->mixer = self->calls->open(who, &stage);
    self->music_gain = RACE_MUSIC_GAIN;
    clip_format music = game_open(RACE_MUSIC, &self->music);
    music.frames = MUSIC_BUFFER_FRAMES;
    for (size_t i = 0; i < stage.clip_count; i++) {
        self->clips[i].number = i;
        if (i < MUSIC_BUFFERS) {
            self->clips[i].format = music;
            self->clips[i].samples = g_new0(int16_t, (size_t)music.frames * music.channels);
        } else {
            load_sound(self, &self->clips[i], paths->pdata[i - MUSIC_BUFFERS]);
        }
    }
    stream_music(self);
    return self;
}

static void start(game *self, const race_play *play) {
    size_t voice = MUSIC_VOICE + 1;
    while (self->voices[voice].gain > 0) {
        if (++voice == PEER_VOICES) {
            g_error("%s has no voice left", self->who->name);
        }
    }
    const race_role role = RACE_SOUNDS[play->sound].role;
    self->voices[voice] = *play;
    self->calls->queue(self->mixer, voice, self->race_clips[play->sound], race_loops(role), role != ANNOUNCEMENT);
}

static peer_setting setting_of(const race_play *play, const race_tick *tick) {
    const race_role role = RACE_SOUNDS[play->sound].role;
    if (role == ANNOUNCEMENT) {
        return (peer_setting){NULL, play->gain, play->rate, 0};
    }
    const race_emitter *emitter = &tick->emitters[play->emitter];
    const segue_vec3 at = emitter->position;
    const float distance = sqrtf(at.x * at.x + at.y * at.y + at.z * at.z);
    const float receding = (at.x * emitter->velocity.x + at.z * emitter->velocity.z) / distance;
    const float semitones =
        role == ENGINE ? LOWEST_SEMITONES + (HIGHEST_SEMITONES - LOWEST_SEMITONES) * emitter->rpm : 0;
    return (peer_setting){&emitter->position, play->gain,
                          play->rate * exp2f(semitones / 12) * SPEED_OF_SOUND / (SPEED_OF_SOUND + receding),
                          NEAR_HZ * powf((float)FAR_HZ / NEAR_HZ, fminf(distance / FAR, 1))};
}

static void update(void *user, const race_tick *tick) {
    game *self = user;
    bool ducks = false;
    stream_music(self);
    self->calls->defer(true);
    for (size_t i = 0; i < tick->play_count; i++) {
        start(self, &tick->plays[i]);
    }
    for (size_t voice = MUSIC_VOICE + 1; voice < PEER_VOICES; voice++) {
        race_play *play = &self->voices[voice];
        if (play->gain > 0 && self->calls->count_queued(self->mixer, voice) > 0) {
            const peer_setting setting = setting_of(play, tick);
            self->calls->set(self->mixer, voice, &setting);
            ducks |= play->emitter == ANNOUNCER;
        } else {
            play->gain = 0;
        }
    }
    self->music_gain += (RACE_MUSIC_GAIN * (ducks ? 0.3F : 1) - self->music_gain) / 8;
    self->calls->set(self->mixer, MUSIC_VOICE, &(peer_setting){NULL, self->music_gain, 1, 0});
    self->calls->defer(false);
}

static void render(void *user, float *samples) {
    const game *self = user;
    self->who->render(self->mixer, samples);
}

static void close_game(void *user) {
    game *self = user;
    self->who->close(self->mixer);
    ov_clear(&self->music);
    for (size_t i = 0; i < MOST_CLIPS; i++) {
        g_free(self->clips[i].samples);
    }
    g_free(self);
}

const racer peer_racer = {open_game, update, render, close_game};
