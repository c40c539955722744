/* Test signals. Each is interleaved, comes from malloc, and is the same on every platform unless it says otherwise. */
#ifndef TESTS_SUPPORT_SIGNALS_H
#define TESTS_SUPPORT_SIGNALS_H

#include <stddef.h>
#include <stdint.h>

/* Zeroed; aborts when there is no memory. */
void *must_allocate(size_t bytes);

/* The next number below `bound` of a seeded sequence. */
uint32_t random_below(uint64_t *seed, uint32_t bound);

/* Uniform within a quarter of full scale. */
float *noise_signal(size_t frames, uint32_t channels, uint64_t seed);

/* Mono, from the platform's own sin. */
float *sine_signal(size_t frames, double hertz, uint32_t rate, double amplitude);

/* Stereo: the left channel counts the frames exactly, and the right is `tag` throughout. */
float *tagged_signal(size_t frames, float tag);

/* The frame that a left sample of tagged_signal came from; -1 for silence. */
long tagged_frame(float left);

/* The bytes of a 32-bit float WAV file. */
char *float_wav(const float *samples, size_t frames, uint32_t channels, uint32_t rate, size_t *length);

#endif
