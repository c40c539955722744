/* The kernels that gain from AVX-512, with its word permutes and its multiply-adds of 16 bits. The rest are AVX2's. */
#include "dsp/kernels/x86.h"

#include "dsp/kernels/pragmas.h"

enum { WIDTH = 16, MOST_PERIODS_AT_ONCE = 11 };

typedef __m512 floats;
typedef __m512i pairs;
typedef int32_t words __attribute__((vector_size(64))); /* as __m512i, GCC would copy each sum in a loop */

static inline __m512i splat_pair(const int16_t *pair) {
    return _mm512_set1_epi32((int32_t)sg_pair_bits(pair));
}

static inline __m512i lane_numbers(int mask) {
    return _mm512_and_si512(_mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15),
                            _mm512_set1_epi32(mask));
}

/* Gains. A vector holds two rounds of SG_LANES, so it rises in two steps, as those would. */

typedef struct ramp {
    __m512 gains;
    __m512 rise;
} ramp;

static inline ramp start_ramp(const sg_cursor *cursor, int side) {
    const __m512 slope = _mm512_set1_ps(cursor->slope[side]);
    const __m512 rise = slope * SG_LANES;
    const __m512 gains = _mm512_set1_ps(cursor->gain[side]) + slope * _mm512_cvtepi32_ps(lane_numbers(SG_LANES - 1));
    return (ramp){_mm512_mask_add_ps(gains, 0xFF00, gains, rise), rise};
}

SPECIALISED void add_ramped(float *to, __m512 samples, ramp *gain, bool sloped) {
    _mm512_storeu_ps(to, _mm512_loadu_ps(to) + samples * gain->gains);
    if (sloped) {
        gain->gains = gain->gains + gain->rise + gain->rise;
    }
}

/* Pitched voices. The taps of a vector's frames lie within two vectors of samples, and are picked by permutes. */

typedef struct taps {
    __m512i early; /* 0 and 1 */
    __m512i late;  /* 3 and 2 */
} taps;

static inline __m512i horner(const int16_t *coefficients, __m512i square, __m512i higher) {
    return _mm512_add_epi16(splat_pair(coefficients), _mm512_mulhrs_epi16(square, higher));
}

/* Of each frame's phase less one half. */
static inline taps weigh_taps(__m512i phases) {
    const __m512i u = _mm512_shuffle_epi8(phases, _mm512_broadcast_i32x4(SG_HIGH_HALVES));
    const __m512i square = _mm512_mulhi_epi16(u, u);
    const __m512i even = horner(SG_EVEN[0], square, horner(SG_EVEN[1], square, splat_pair(SG_EVEN[2])));
    const __m512i odd = _mm512_mulhrs_epi16(u, horner(SG_ODD[0], square, splat_pair(SG_ODD[1])));
    return (taps){_mm512_sub_epi16(even, odd), _mm512_add_epi16(even, odd)};
}

static inline __m512 weigh(taps samples, taps weights) {
    const __m512i early = _mm512_madd_epi16(samples.early, weights.early);
    return _mm512_cvtepi32_ps(_mm512_dpwssd_epi32(early, samples.late, weights.late));
}

static inline __m512i splat_fraction(uint64_t position) {
    return _mm512_set1_epi32((int32_t)(uint32_t)position);
}

/* How far each lane's frame is from the first's. Fractions and phases are kept less one half, so a signed comparison
 * tells where their sum has wrapped. */
typedef struct distances {
    __m512i wholes;
    __m512i fractions;
} distances;

static inline distances distances_of(__m512i lanes, uint64_t step) {
    const __m512i even = _mm512_mul_epu32(lanes, splat_fraction(step));
    const __m512i odd = _mm512_mul_epu32(_mm512_srli_epi64(lanes, 32), splat_fraction(step));
    const __m512i carried = _mm512_mask_shuffle_epi32(odd, 0x5555, even, _MM_PERM_CDAB);
    const __m512i fractions = _mm512_mask_shuffle_epi32(even, 0xAAAA, odd, _MM_PERM_CDAB);
    return (distances){_mm512_dpwssd_epi32(carried, lanes, splat_fraction(step >> 32)),
                       _mm512_xor_si512(fractions, _mm512_set1_epi32(INT32_MIN))};
}

#define LOW_HALVES _mm_setr_epi8(0, 1, 0, 1, 4, 5, 4, 5, 8, 9, 8, 9, 12, 13, 12, 13)

/* Where a voice stands. */
typedef struct course {
    const int16_t *samples;
    uint64_t position;
    uint64_t step;
    __m512i phases;
    __m512i wrapped_below;
    __m512i firsts; /* the places of the first taps to pick, where a phase has not wrapped */
} course;

/* A mono voice picks 16-bit samples, so it has each whole distance in both halves of its word. */
SPECIALISED distances distances_to_pick(uint64_t step, bool stereo) {
    distances apart = distances_of(lane_numbers(stereo ? SG_LANES - 1 : WIDTH - 1), step);
    apart.wholes = stereo ? apart.wholes : _mm512_shuffle_epi8(apart.wholes, _mm512_broadcast_i32x4(LOW_HALVES));
    return apart;
}

SPECIALISED __m512i one_place(bool stereo) {
    return stereo ? _mm512_set1_epi32(1) : splat_pair((const int16_t[]){1, 1});
}

SPECIALISED course start_course(const sg_cursor *cursor, bool stereo) {
    const distances apart = distances_to_pick(cursor->step, stereo);
    const __m512i taps_of_lanes = stereo ? _mm512_maskz_set1_epi32(0xFF00, 3) : splat_pair((const int16_t[]){0, 1});
    return (course){.samples = cursor->samples[0],
                    .position = cursor->phase,
                    .step = cursor->step,
                    .phases = _mm512_add_epi32(apart.fractions, splat_fraction(cursor->phase)),
                    .wrapped_below = apart.fractions,
                    .firsts = _mm512_add_epi16(apart.wholes, taps_of_lanes)};
}

/* Distances grow with the step, so those of its change are added. Only the low half of a stereo voice's words counts.
 */
SPECIALISED void change_step(course *way, int64_t change, distances more, bool stereo) {
    const __m512i fractions = _mm512_add_epi32(way->wrapped_below, more.fractions ^ _mm512_set1_epi32(INT32_MIN));
    const __m512i firsts = _mm512_add_epi16(way->firsts, more.wholes);
    const __mmask16 carried = _mm512_cmplt_epi32_mask(fractions, way->wrapped_below);
    way->step += (uint64_t)change;
    way->wrapped_below = fractions;
    way->phases = _mm512_add_epi32(fractions, splat_fraction(way->position));
    way->firsts = _mm512_mask_mov_epi32(firsts, carried, _mm512_add_epi16(firsts, one_place(stereo)));
}

SPECIALISED __m512i take_places(course *way, bool stereo) {
    const uint64_t frames = stereo ? SG_LANES : WIDTH;
    const __mmask16 wrapped = _mm512_cmplt_epi32_mask(way->phases, way->wrapped_below);
    way->position += way->step * frames;
    way->phases = _mm512_add_epi32(way->phases, splat_fraction(way->step * frames));
    return _mm512_mask_add_epi32(way->firsts, wrapped, way->firsts, one_place(stereo));
}

SPECIALISED void prefetch_twice(const char **wanted, size_t stride, bool filtered) {
    sg_prefetch_for(filtered, *wanted);
    sg_prefetch_for(filtered, *wanted + stride);
    *wanted += 2 * stride;
}

SPECIALISED __m512 next_mono(course *way) {
    const __m512i low = _mm512_loadu_si512(way->samples + (way->position >> 32));
    const __m512i high = _mm512_loadu_si512(way->samples + (way->position >> 32) + 2 * WIDTH);
    const taps weights = weigh_taps(way->phases);
    const __m512i early = take_places(way, false);
    const __m512i late = _mm512_add_epi16(early, splat_pair((const int16_t[]){3, 1}));
    return weigh((taps){_mm512_permutex2var_epi16(low, early, high), _mm512_permutex2var_epi16(low, late, high)},
                 weights);
}

/* Of eight frames, each twice in `places`: both sides' early pairs in the low half, and late ones in the high. */
static inline void pick_stereo(const int16_t *samples, __m512i places, __m512i *left, __m512i *right) {
    const __m512i low = _mm512_loadu_si512(samples);
    const __m512i high = _mm512_loadu_si512(samples + 2 * WIDTH);
    const __m512i inward = _mm512_mask_set1_epi32(_mm512_set1_epi32(1), 0xFF00, -1);
    const __m512i outer = _mm512_permutex2var_epi32(low, places, high);
    const __m512i inner = _mm512_permutex2var_epi32(low, _mm512_add_epi32(places, inward), high);
    *left = _mm512_mask_blend_epi16(0xAAAAAAAA, outer, _mm512_slli_epi32(inner, 16));
    *right = _mm512_mask_blend_epi16(0xAAAAAAAA, _mm512_srli_epi32(outer, 16), inner);
}

static inline taps join_halves(const __m512i *halves) {
    return (taps){_mm512_shuffle_i64x2(halves[0], halves[1], _MM_SHUFFLE(1, 0, 1, 0)),
                  _mm512_shuffle_i64x2(halves[0], halves[1], _MM_SHUFFLE(3, 2, 3, 2))};
}

SPECIALISED void next_stereo(course *way, __m512 *sides) {
    const taps weights =
        weigh_taps(_mm512_mask_add_epi32(way->phases, 0xFF00, way->phases, splat_fraction(way->step * SG_LANES)));
    __m512i left[2];
    __m512i right[2];
    UNROLLED for (size_t half = 0; half < 2; half++) {
        const int16_t *samples = way->samples + 2 * (way->position >> 32);
        pick_stereo(samples, take_places(way, true), &left[half], &right[half]);
    }
    sides[SG_LEFT] = weigh(join_halves(left), weights);
    sides[SG_RIGHT] = weigh(join_halves(right), weights);
}

SPECIALISED void mix_pitched(const sg_cursor *cursor, const sg_cursor *upcoming, sg_block *out, size_t at,
                             size_t frames, sg_pitched_case is) {
    const char *wanted[] = {upcoming->samples[SG_LEFT], upcoming->samples[SG_RIGHT]};
    const size_t stride = upcoming->stride;
    const bool filtered = upcoming->filtered;
    const distances more = distances_to_pick((uint64_t)is.bend.change, is.stereo);
    course way = start_course(cursor, is.stereo);
    ramp left_gain = start_ramp(cursor, SG_LEFT);
    ramp right_gain = start_ramp(cursor, SG_RIGHT);
    for (size_t i = at; i < at + frames; i += WIDTH) {
        __m512 sides[SG_SIDES];
        prefetch_twice(&wanted[SG_LEFT], stride, filtered);
        if (is.stereo) {
            prefetch_twice(&wanted[SG_RIGHT], stride, filtered);
            next_stereo(&way, sides);
        } else {
            sides[SG_LEFT] = sides[SG_RIGHT] = next_mono(&way);
        }
        add_ramped(out->left + i, sides[SG_LEFT], &left_gain, is.sloped);
        add_ramped(out->right + i, sides[SG_RIGHT], &right_gain, is.sloped);
        if (is.bent && i / SG_PIECE < is.bend.count) {
            change_step(&way, is.bend.change, more, is.stereo);
        }
    }
    SG_PREFETCH(wanted[SG_LEFT] + stride / 4);
}

#include "dsp/kernels/pitched_kernels.h"

/* Oversampling, with a whole period in each vector. */

static inline floats splat(float value) {
    return _mm512_set1_ps(value);
}

static inline floats multiply(floats a, floats b) {
    return a * b;
}

static inline words splat_word(int32_t value) {
    return (words)_mm512_set1_epi32(value);
}

static inline words shift_down(words value, int bits) {
    return value >> bits;
}

static inline floats to_floats(words value) {
    return _mm512_cvtepi32_ps((__m512i)value);
}

static inline pairs load_pairs(const int16_t *from) {
    return _mm512_loadu_si512(from);
}

static inline pairs splat_quarters(const int16_t *from) {
    return _mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)from));
}

static inline words add_weighed(words sums, pairs a, pairs b) {
    return (words)_mm512_dpwssd_epi32((__m512i)sums, a, b);
}

static inline void store_period(int16_t *to, const floats *row) {
    const __m256i order = _mm256_setr_epi16(0, 16, 8, 24, 2, 18, 10, 26, 4, 20, 12, 28, 6, 22, 14, 30);
    const __m512i packed = _mm512_permutexvar_epi16(_mm512_zextsi256_si512(order), _mm512_cvtps_epi32(*row));
    _mm256_storeu_si256((__m256i *)to, _mm512_castsi512_si256(packed));
}

#define QUARTERS_BETWEEN(before, after)                                                                                \
    ((pairs)_mm512_shuffle_ps((floats)(before), (floats)(after), _MM_SHUFFLE(2, 1, 2, 1)))

#include "dsp/kernels/oversample_loops.h"

static int32_t peak_of_samples(const int16_t *samples, size_t count) {
    __m512i most = _mm512_abs_epi16(_mm512_zextsi256_si512(_mm256_loadu_si256((const __m256i *)samples)));
    for (size_t i = count % (2 * WIDTH); i < count; i += 2 * WIDTH) {
        most = _mm512_max_epu16(most, _mm512_abs_epi16(_mm512_loadu_si512(samples + i)));
    }
    const __m256i half = _mm256_max_epu16(_mm512_castsi512_si256(most), _mm512_extracti64x4_epi64(most, 1));
    const __m128i quarter = _mm_max_epu16(_mm256_castsi256_si128(half), _mm256_extracti128_si256(half, 1));
    return UINT16_MAX - _mm_extract_epi16(_mm_minpos_epu16(~quarter), 0);
}

sg_kernels sg_avx512_kernels(void) {
    sg_kernels kernels = sg_avx2_kernels;
    kernels.name = "avx512";
    kernels.mix_pitched_mono = mix_pitched_mono;
    kernels.mix_pitched_stereo = mix_pitched_stereo;
    kernels.mix_bent_mono = mix_bent_mono;
    kernels.mix_bent_stereo = mix_bent_stereo;
    kernels.oversample = oversample;
    kernels.peak_of_samples = peak_of_samples;
    return kernels;
}
