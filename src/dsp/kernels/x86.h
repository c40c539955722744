/* What the x86 sets share. */
#ifndef SG_DSP_KERNELS_X86_H
#define SG_DSP_KERNELS_X86_H

#include "dsp/kernels/kernels.h"

#include <immintrin.h>

extern const sg_kernels sg_ssse3_kernels;
extern const sg_kernels sg_avx2_kernels;
sg_kernels sg_avx512_kernels(void);

static inline __m128i sg_load_stereo_taps(const int16_t *samples, uint64_t position) {
    return _mm_loadu_si128((const __m128i *)(samples + 2 * (position >> 32)));
}

/* Byte shuffles: each word's high half twice, and four stereo taps as the left side's
 * early and late pair, then the right's. */
#define SG_HIGH_HALVES _mm_setr_epi8(2, 3, 2, 3, 6, 7, 6, 7, 10, 11, 10, 11, 14, 15, 14, 15)
#define SG_STEREO_PAIRS _mm_setr_epi8(0, 1, 4, 5, 12, 13, 8, 9, 2, 3, 6, 7, 14, 15, 10, 11)

#endif
