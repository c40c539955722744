#include "dsp/oversampler.h"

#include "base/numbers.h"
#include "dsp/sinc.h"

#include <math.h>

/* Every filter is one of three impulse responses, stretched to its period. Each is a sum of cosines over `reach`
 * samples on either side: a minimax fit which, together with the interpolator, is flat to 0.01 dB up to 0.04 cycles a
 * sample and to 0.1 dB up to 0.12, and at most 1.4 dB down at 0.1415. From `stop` it is 89 dB down, and 94 dB from 0.06
 * higher. A Kaiser window would need more taps for that. */
typedef struct response {
    int reach;
    double stop;
    size_t terms;
    double cosines[29];
} response;

static const response GENTLE = {19,
                                0.232,
                                12,
                                {1.00000199, 2.00848218, 2.04937918, 2.08658973, 2.18604284, 2.18757030, 1.46130159,
                                 0.45273688, 0.03765236, -0.00009172, -0.00007869, 0.00005529}};
static const response STEEP = {27,
                               0.2025,
                               15,
                               {1.00000217, 2.00270561, 2.02392110, 2.04153622, 2.09269756, 2.14296394, 2.18403054,
                                2.26260785, 1.68062954, 0.59350075, 0.06059787, -0.00004118, -0.00006545, 0.00006980,
                                -0.00003874}};
static const response WALL = {71, 0.171, 29, {0.99999873, 2.00225229, 2.00153662, 2.00846704,  2.01081428, 2.02087249,
                                              2.02603183, 2.04071011, 2.04663922, 2.06703925,  2.07471999, 2.09848916,
                                              2.11221019, 2.13474304, 2.15945897, 2.17662950,  2.21578160, 2.22647825,
                                              2.27883147, 2.28727720, 2.33535114, 1.81404079,  0.70927725, 0.09395858,
                                              0.00112155, 0.00000610, 0.00002241, -0.00001537, 0.00000587}};

typedef struct design {
    const response *response;
    int frames;
} design;

/* The first keeps 90% of a source's band, the second 16.5 kHz of 44.1 kHz. Then come two ladders by falling cutoff. */
enum { WHOLE_BAND, CD_BAND, FIRST_STEEP, FIRST_GENTLE = 14, LADDER = 12 };

static const design DESIGNS[SG_OVERSAMPLERS] = {
    {&WALL, 5},    {&STEEP, 6},   {&STEEP, 7},   {&STEEP, 8},   {&STEEP, 9},   {&STEEP, 10},  {&STEEP, 11},
    {&STEEP, 12},  {&STEEP, 14},  {&STEEP, 16},  {&STEEP, 18},  {&STEEP, 20},  {&STEEP, 23},  {&STEEP, 26},
    {&GENTLE, 7},  {&GENTLE, 8},  {&GENTLE, 9},  {&GENTLE, 10}, {&GENTLE, 11}, {&GENTLE, 12}, {&GENTLE, 14},
    {&GENTLE, 16}, {&GENTLE, 18}, {&GENTLE, 20}, {&GENTLE, 23}, {&GENTLE, 26},
};

enum { CD_RATE = 44100, MOST_ROWS = 56 };

/* Aliases may land above 18 kHz: what comes out as high as 30 kHz of 48, or 26.1 of 44.1, need not be removed. */
static bool serves(const design *filter, uint32_t engine_rate, uint64_t step) {
    double highest = engine_rate >= SG_FULL_RATE ? 0.625 : 0.5918;
    return filter->response->stop * SG_PERIOD * (double)step <= highest * 0x1p32 * filter->frames;
}

sg_filter sg_choose_oversampler(uint32_t source_rate, uint32_t engine_rate, uint64_t step, bool steep) {
    sg_filter filter = {.kind = SG_FILTER_OVERSAMPLER, .index = source_rate < CD_RATE ? WHOLE_BAND : CD_BAND};
    if (source_rate < SG_FULL_RATE && serves(&DESIGNS[filter.index], engine_rate, step)) {
        return filter;
    }
    filter.index = steep || engine_rate < SG_FULL_RATE ? FIRST_STEEP : FIRST_GENTLE;
    while (!serves(&DESIGNS[filter.index + LADDER - 1], engine_rate, step >> filter.halvings)) {
        filter.halvings++;
    }
    while (!serves(&DESIGNS[filter.index], engine_rate, step >> filter.halvings)) {
        filter.index++;
    }
    return filter;
}

uint32_t sg_oversampler_frames(size_t index) {
    return (uint32_t)DESIGNS[index].frames;
}

/* Tables. */

/* Of a period's sample, counted from the one before its first frame. */
static double weight_of(const design *filter, int sample, int frame) {
    const response *shape = filter->response;
    double time = ((double)frame * SG_PERIOD / filter->frames - (sample - 1)) / shape->reach;
    if (fabs(time) >= 1) {
        return 0;
    }
    double cosine = sg_cos_pi(time);
    double sums[2] = {0, 0}; /* Clenshaw's recurrence */
    for (size_t k = shape->terms - 1; k > 0; k--) {
        double next = shape->cosines[k] - sums[1] + 2 * cosine * sums[0];
        sums[1] = sums[0];
        sums[0] = next;
    }
    return (shape->cosines[0] - sums[1] + cosine * sums[0]) * SG_PERIOD / (2 * shape->reach * filter->frames);
}

/* How much later than the first quarter's the frames are that a sample reads in a row. */
static int stagger_of(int sample) {
    return 2 * (sample / (SG_PERIOD / SG_QUARTERS));
}

/* The frames before a period at which its first row begins. */
static int lead_of(const design *filter) {
    int lead = 0;
    for (int sample = 0; sample < SG_PERIOD; sample++) {
        int before = ((filter->response->reach + 1 - sample) * filter->frames - 1) / SG_PERIOD;
        lead = SG_MAX(lead, before + stagger_of(sample));
    }
    return lead;
}

static size_t rows_of(const design *filter) {
    int last = 0;
    for (int sample = 0; sample < SG_PERIOD; sample++) {
        int after = ((filter->response->reach - 1 + sample) * filter->frames - 1) / SG_PERIOD;
        last = SG_MAX(last, after - stagger_of(sample));
    }
    return (size_t)(lead_of(filter) + last + 2) / 2;
}

size_t sg_oversampler_bytes(size_t index) {
    return rows_of(&DESIGNS[index]) * SG_ROW_WEIGHTS * sizeof(int16_t);
}

typedef float draft_row[SG_ROW_WEIGHTS]; /* before it is rounded */

/* Adds a row's magnitudes to `sums`. Returns the greatest factor by which the weights so far can be multiplied, such
 * that each fits 16 bits and no sum of their products with samples overflows 32. */
static float add_row(const float *row, float *sums, float factor) {
    for (size_t i = 0; i < SG_ROW_WEIGHTS; i++) {
        float *sum = &sums[i / 2];
        *sum += fabsf(row[i]);
        factor = fabsf(row[i]) * factor > INT16_MAX ? INT16_MAX / fabsf(row[i]) : factor;
        factor = *sum * factor > UINT16_MAX - MOST_ROWS ? (UINT16_MAX - MOST_ROWS) / *sum : factor;
    }
    return factor;
}

static void draft_rows(const design *filter, draft_row *rows, sg_oversampler *made) {
    float sums[SG_PERIOD] = {0};
    made->unit = UINT16_MAX;
    for (uint32_t row = 0; row < made->matrix.rows; row++) {
        for (uint32_t i = 0; i < SG_ROW_WEIGHTS; i++) {
            int sample = (int)sg_sample_in_lane(i / 2);
            int frame = (int)(2 * row + i % 2) + stagger_of(sample) - (int)made->lead;
            rows[row][i] = (float)weight_of(filter, sample, frame);
        }
        made->unit = add_row(rows[row], sums, made->unit);
    }
    for (size_t lane = 0; lane < SG_PERIOD; lane++) {
        made->bound = SG_MAX(made->bound, sums[lane] * made->unit + MOST_ROWS);
    }
}

/* Rows are fine from both ends inwards, for as long as they fit. */
static void round_rows(draft_row *rows, float unit, sg_matrix *matrix, int16_t *weights) {
    const float fine_unit = unit * (1 << SG_MATRIX_FINE_BITS);
    float sums[SG_PERIOD] = {0};
    float room = fine_unit;
    matrix->weights = weights;
    matrix->coarse_end = matrix->rows;
    for (size_t i = 0; i < matrix->rows; i++) {
        size_t row = i % 2 ? matrix->rows - 1 - i / 2 : i / 2;
        room = add_row(rows[row], sums, room);
        const bool fine = room == fine_unit;
        matrix->coarse_begin += fine && i % 2 == 0;
        matrix->coarse_end -= fine && i % 2 == 1;
        for (size_t k = 0; k < SG_ROW_WEIGHTS; k++) {
            weights[row * SG_ROW_WEIGHTS + k] = (int16_t)lrintf(rows[row][k] * (fine ? fine_unit : unit));
        }
    }
}

sg_oversampler sg_make_oversampler(size_t index, char *memory) {
    const design *filter = &DESIGNS[index];
    const uint32_t count = (uint32_t)rows_of(filter);
    sg_oversampler made = {.matrix = {.frames = (uint32_t)filter->frames, .rows = count},
                           .lead = (uint32_t)lead_of(filter),
                           .span = 2 * (count + SG_QUARTERS - 1)};
    draft_row rows[MOST_ROWS];
    draft_rows(filter, rows, &made);
    round_rows(rows, made.unit, &made.matrix, (int16_t *)(void *)memory);
    return made;
}
