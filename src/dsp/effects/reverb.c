/* A diffuser that feeds a feedback delay network.
 *
 *   left, right -> 4 x (8 delays -> scatter) -> + --------------> scatter -> speakers
 *                                               ^  \-> rotate -> 16 loops -.
 *                                               '---- scatter <- shelves <-'
 *
 * The diffuser makes 4,096 echoes of one, with no feedback to ring, and lasts about as long as a loop. So the sound is
 * dense from its beginning, and the loops only have to carry it on.
 *
 * A fixed network has fixed resonances, and a long tail sinks into the few strongest, which sounds metallic. Sweeping
 * the delays cures that, but interpolation dulls the treble. Here the mixing turns slowly instead, which moves the
 * resonances and loses nothing.
 *
 * Every loop is at least a block long, so each step is done for a whole block. */
#include "dsp/effects/delay_line.h"
#include "dsp/effects/room.h"

enum { FADE_MS = 20, SIDES = 2 };

#define ROOT_HALF 0.70710678F
#define ROOT_EIGHTH 0.35355339F

/* How fast each pair of loops turns. This spreads a held note by about 1 Hz: less lets a long tail ring, and more would
 * be heard as a chorus. */
static const double TURNS_A_SECOND[SG_PATHS] = {0.56, -0.31, 0.77, -0.67, 0.23, -0.85, 0.41, -0.52};

typedef struct phasor {
    double cosine, sine;
} phasor;

typedef struct lines {
    sg_delay_line inputs[SIDES];
    sg_delay_line stages[SG_STAGES - 1][SG_PATHS]; /* those after the first */
    sg_delay_line loops[SG_LOOPS];
} lines;

typedef struct reverb {
    sg_effect_setup setup;
    const sg_effect_kernels *kernels;
    float numbers[SG_EFFECT_NUMBERS];
    bool changed; /* so that the room is not yet what the numbers ask for */
    sg_slope wet, dry;
    sg_room room;
    sg_room next; /* during a crossfade */
    uint32_t fade_blocks, fade_left;
    uint32_t next_path[SG_STAGES], next_loop; /* whose turn it is to move */
    phasor angles[SG_PATHS];
    phasor turns[SG_PATHS]; /* in a block */
    uint32_t quiet;         /* frames */
    lines lines;
    size_t floats;
    _Alignas(64) float memory[];
} reverb;

typedef struct paths {
    _Alignas(64) float blocks[SG_PATHS][SG_BLOCK];
} paths;

/* Returns the floats that they take. */
static size_t make_lines(const sg_effect_setup *setup, float *memory, lines *made) {
    static const float largest[SG_EFFECT_NUMBERS] = {
        [SG_REVERB_DECAY_S] = 1000, [SG_REVERB_SIZE] = 1, [SG_REVERB_PREDELAY_MS] = SG_LONGEST_PREDELAY_MS};
    const sg_room_delays longest = sg_room_delays_of(setup, largest);
    size_t used = 0;
    for (uint32_t side = 0; side < SIDES; side++) {
        made->inputs[side] = sg_make_line(longest.stages[0][SG_PATHS - 1], memory, &used);
    }
    for (uint32_t stage = 1; stage < SG_STAGES; stage++) {
        for (uint32_t path = 0; path < SG_PATHS; path++) {
            made->stages[stage - 1][path] = sg_make_line(longest.stages[stage][path], memory, &used);
        }
    }
    for (uint32_t loop = 0; loop < SG_LOOPS; loop++) {
        made->loops[loop] = sg_make_line(longest.loops[loop] - SG_BLOCK, memory, &used);
    }
    return used;
}

static size_t size(const sg_effect_setup *setup) {
    lines counted;
    return sizeof(reverb) + sizeof(float) * make_lines(setup, NULL, &counted);
}

static void init(void *state, const sg_effect_setup *setup) {
    reverb *self = state;
    self->setup = *setup;
    self->kernels = &setup->dsp->kernels.effects;
    self->floats = make_lines(setup, self->memory, &self->lines);
    self->fade_blocks = sg_frames_of(setup, FADE_MS) / SG_BLOCK + 1;
    for (uint32_t path = 0; path < SG_PATHS; path++) {
        double angle = 2 * SG_PI * TURNS_A_SECOND[path] * SG_BLOCK / setup->rate;
        self->turns[path] = (phasor){sg_cos(angle), sg_sin(angle)};
    }
}

/* Makes all but the lines as they were at first, so that a sound after silence always gets the same reverb. */
static void rest(reverb *self) {
    self->room = (sg_room){.delays = sg_room_delays_of(&self->setup, self->numbers)};
    sg_tune_room(&self->room, &self->setup, self->numbers);
    self->changed = false;
    self->fade_left = self->quiet = 0;
    for (uint32_t path = 0; path < SG_PATHS; path++) {
        self->angles[path] = (phasor){sg_cos(path + 0.5), sg_sin(path + 0.5)};
    }
}

static void set(void *state, const float *numbers, bool at_once) {
    reverb *self = state;
    for (uint32_t i = SG_REVERB_DECAY_S; i <= SG_REVERB_PREDELAY_MS; i++) {
        self->changed |= self->numbers[i] != numbers[i];
        self->numbers[i] = numbers[i];
    }
    /* Each path has the mean power of the two sides, and the speakers share that of both. */
    sg_aim(&self->wet, numbers[SG_REVERB_WET] * sqrt(2.0 / sg_without_lfe(self->setup.channels)), at_once);
    sg_aim(&self->dry, numbers[SG_REVERB_DRY], at_once);
    if (at_once) {
        rest(self);
    }
}

/* Changes. */

/* Moves the next delay that is not as wanted, and returns whether there was one. */
static bool move_one(uint32_t *delays, const uint32_t *wanted, uint32_t count, uint32_t *turn) {
    for (uint32_t tried = 0; tried < count; tried++) {
        *turn = (*turn + 1) % count;
        if (delays[*turn] != wanted[*turn]) {
            delays[*turn] = wanted[*turn];
            return true;
        }
    }
    return false;
}

/* A change is a crossfade to another room. A crossfade between two delays loses energy, and for all of them at once
 * that would be heard as a tremolo and would cut the tail short. So each crossfade moves only one loop, and one path of
 * each stage. */
static void begin_fade(reverb *self) {
    const sg_room_delays wanted = sg_room_delays_of(&self->setup, self->numbers);
    sg_room_delays *delays = &self->next.delays;
    self->next = self->room;
    self->changed = move_one(delays->loops, wanted.loops, SG_LOOPS, &self->next_loop);
    for (uint32_t stage = 0; stage < SG_STAGES; stage++) {
        self->changed |= move_one(delays->stages[stage], wanted.stages[stage], SG_PATHS, &self->next_path[stage]);
    }
    sg_tune_room(&self->next, &self->setup, self->numbers);
    self->fade_left = self->fade_blocks;
}

static void crossfade(const reverb *self, const float *from, float from_gain, const float *to, float to_gain,
                      float *out) {
    float before = (float)self->fade_left / (float)self->fade_blocks;
    float after = (float)(self->fade_left - 1) / (float)self->fade_blocks;
    self->kernels->blend(from, (sg_slope){from_gain * before, from_gain * after}, to,
                         (sg_slope){to_gain * (1 - before), to_gain * (1 - after)}, out);
}

/* The signal's way. */

static void add(const reverb *self, const float *a, const float *b, float b_gain, float *out) {
    self->kernels->blend(a, sg_steady(1), b, sg_steady(b_gain), out);
}

static void scatter(const reverb *self, const paths *from, const float *gains, paths *to) {
    const float *in[SG_PATHS];
    float *out[SG_PATHS];
    for (uint32_t path = 0; path < SG_PATHS; path++) {
        in[path] = from->blocks[path];
        out[path] = to->blocks[path];
    }
    self->kernels->scatter(in, gains, out);
}

/* Folds the speakers down to two sides. */
static void take_input(reverb *self, const sg_planes *audio) {
    for (uint32_t side = 0; side < SIDES; side++) {
        float *head = sg_delay_line_head(&self->lines.inputs[side]);
        self->kernels->copy(audio->channels[side], head);
        if (self->setup.channels > SG_CENTRE) {
            add(self, head, audio->channels[SG_CENTRE], ROOT_HALF, head);
        }
        for (uint32_t channel = SG_BACK_LEFT + side; channel < self->setup.channels; channel += SIDES) {
            add(self, head, audio->channels[channel], 1, head);
        }
        sg_delay_line_advance(&self->lines.inputs[side], self->kernels);
    }
}

static void shelve(const reverb *self, sg_shelves *shelves, float **blocks, paths *out) {
    float *to[SG_PATHS];
    for (uint32_t path = 0; path < SG_PATHS; path++) {
        to[path] = out->blocks[path];
    }
    self->kernels->shelve(shelves, blocks, to);
    memcpy(blocks, to, sizeof to);
}

/* Points `blocks` at what comes out of a stage's delays: in the lines, or in `scratch`. */
static void read_stage(const reverb *self, sg_room *room, uint32_t stage, float **blocks, paths *scratch) {
    for (uint32_t path = 0; path < SG_PATHS; path++) {
        const sg_delay_line *line =
            stage == 0 ? &self->lines.inputs[path % SIDES] : &self->lines.stages[stage - 1][path];
        blocks[path] = sg_delay_line_read(line, room->delays.stages[stage][path]);
    }
    if (stage == 0) {
        shelve(self, &room->first_shelves, blocks, scratch);
    }
}

static void run_stage(reverb *self, uint32_t stage, paths *diffused) {
    static const float ONES[SG_PATHS] = {1, 1, 1, 1, 1, 1, 1, 1};
    const bool last = stage == SG_STAGES - 1;
    paths scratch;
    float *in[SG_PATHS];
    read_stage(self, &self->room, stage, in, &scratch);
    if (self->fade_left > 0) {
        paths next_scratch;
        float *next[SG_PATHS];
        read_stage(self, &self->next, stage, next, &next_scratch);
        for (uint32_t path = 0; path < SG_PATHS; path++) {
            crossfade(self, in[path], self->room.gains[stage][path], next[path], self->next.gains[stage][path],
                      scratch.blocks[path]);
            in[path] = scratch.blocks[path];
        }
    }
    float *out[SG_PATHS];
    for (uint32_t path = 0; path < SG_PATHS; path++) {
        out[path] = last ? diffused->blocks[path] : sg_delay_line_head(&self->lines.stages[stage][path]);
    }
    self->kernels->scatter((const float *const *)in, self->fade_left > 0 ? ONES : self->room.gains[stage], out);
    for (uint32_t path = 0; !last && path < SG_PATHS; path++) {
        sg_delay_line_advance(&self->lines.stages[stage][path], self->kernels);
    }
}

static void damp_loops(const reverb *self, sg_room *room, uint32_t first, paths *damped) {
    float *blocks[SG_PATHS];
    for (uint32_t path = 0; path < SG_PATHS; path++) {
        blocks[path] =
            sg_delay_line_read(&self->lines.loops[first + path], room->delays.loops[first + path] - SG_BLOCK);
    }
    shelve(self, &room->shelves[first / SG_PATHS], blocks, damped);
}

/* What returns from the eight loops from `first` on, scattered. */
static void read_loops(reverb *self, uint32_t first, paths *returned) {
    static const float GAINS[SG_PATHS] = {ROOT_EIGHTH, -ROOT_EIGHTH, ROOT_EIGHTH, ROOT_EIGHTH,
                                          ROOT_EIGHTH, ROOT_EIGHTH,  ROOT_EIGHTH, ROOT_EIGHTH};
    paths damped;
    damp_loops(self, &self->room, first, &damped);
    if (self->fade_left > 0) {
        paths next;
        damp_loops(self, &self->next, first, &next);
        for (uint32_t path = 0; path < SG_PATHS; path++) {
            crossfade(self, damped.blocks[path], 1, next.blocks[path], 1, damped.blocks[path]);
        }
    }
    scatter(self, &damped, GAINS, returned);
}

/* Also draws it back to the unit circle, so that rounding cannot add up to a gain. */
static phasor turned(phasor angle, phasor by) {
    double scale = 1.5 - (angle.cosine * angle.cosine + angle.sine * angle.sine) / 2;
    return (phasor){(angle.cosine * by.cosine - angle.sine * by.sine) * scale,
                    (angle.sine * by.cosine + angle.cosine * by.sine) * scale};
}

/* Feeds `sound` to the loops, and adds to it what they return. Each pair goes on to neighbouring loops, so that both
 * halves of the network feed both. */
static void run_loops(reverb *self, paths *sound) {
    paths first;
    paths second;
    read_loops(self, 0, &first);
    read_loops(self, SG_PATHS, &second);
    for (uint32_t path = 0; path < SG_PATHS; path++) {
        sg_delay_line *pair = &self->lines.loops[2 * path];
        float *heads[] = {sg_delay_line_head(&pair[0]), sg_delay_line_head(&pair[1])};
        phasor from = self->angles[path];
        phasor to = self->angles[path] = turned(from, self->turns[path]);
        self->kernels->rotate(sound->blocks[path], first.blocks[path], second.blocks[path],
                              (sg_slope){(float)from.cosine, (float)to.cosine},
                              (sg_slope){(float)from.sine, (float)to.sine}, heads);
        sg_delay_line_advance(&pair[0], self->kernels);
        sg_delay_line_advance(&pair[1], self->kernels);
    }
}

/* A speaker that played one path would play it again one loop later, as a flutter. So each plays them all, with signs
 * that do not undo the scatter before. */
static void spread(const reverb *self, const paths *sound, paths *speakers) {
    static const float GAINS[SG_PATHS] = {ROOT_EIGHTH, ROOT_EIGHTH, ROOT_EIGHTH, -ROOT_EIGHTH,
                                          ROOT_EIGHTH, ROOT_EIGHTH, ROOT_EIGHTH, -ROOT_EIGHTH};
    scatter(self, sound, GAINS, speakers);
}

/* The tail has ended once nothing came in or went out for longer than any way through the lines. */
static bool has_tail(reverb *self, bool quiet) {
    self->quiet = quiet ? self->quiet + SG_BLOCK : 0;
    if (self->quiet < 2 * self->lines.inputs[0].length) {
        return true;
    }
    memset(self->memory, 0, self->floats * sizeof(float));
    rest(self);
    return false;
}

static bool process(void *state, sg_planes *audio, const sg_planes *key) {
    (void)key;
    reverb *self = state;
    bool quiet = sg_is_silent(&self->setup, audio);
    if (self->changed && self->fade_left == 0) {
        begin_fade(self);
    }
    paths sound;
    paths speakers;
    take_input(self, audio);
    for (uint32_t stage = 0; stage < SG_STAGES; stage++) {
        run_stage(self, stage, &sound);
    }
    run_loops(self, &sound);
    spread(self, &sound, &speakers);

    const sg_slope wet = sg_take(&self->wet);
    const sg_slope dry = sg_take(&self->dry);
    for (uint32_t channel = 0; channel < self->setup.channels; channel = sg_next_channel(channel)) {
        const float *heard = speakers.blocks[channel];
        quiet = quiet && sg_peak(&self->setup, heard) < SG_INAUDIBLE;
        self->kernels->blend(audio->channels[channel], dry, heard, wet, audio->channels[channel]);
    }
    if (self->fade_left > 0 && --self->fade_left == 0) {
        self->room = self->next;
    }
    return has_tail(self, quiet);
}

const sg_effect_class sg_reverb_class = {size, init, set, process};
