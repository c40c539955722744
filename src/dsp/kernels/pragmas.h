/* What the inner loops ask of the compiler. */
#ifndef SG_DSP_KERNELS_PRAGMAS_H
#define SG_DSP_KERNELS_PRAGMAS_H

/* For a loop that is compiled once for each value of its flags. */
#if defined(__GNUC__)
#define SPECIALISED static inline __attribute__((always_inline))
#else
#define SPECIALISED static inline
#endif

#define UNROLLED _Pragma("GCC unroll 16")
#define NOT_UNROLLED _Pragma("GCC unroll 1")

/* Hides how a value came about, so that the compiler does not work it out again in a loop. */
#define KEEP_IN_REGISTER(value) __asm__("" : "+r"(value))

#endif
