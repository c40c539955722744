/* Hints that memory is about to be used. */
#ifndef SG_BASE_PREFETCH_H
#define SG_BASE_PREFETCH_H

/* Into the second cache, which can have more lines on their way; and into the first. */
#if defined(__GNUC__)
#define SG_PREFETCH(address) __builtin_prefetch(address, 0, 2)
#define SG_PREFETCH_NEAR(address) __builtin_prefetch(address)
#else
#define SG_PREFETCH(address) ((void)(address))
#define SG_PREFETCH_NEAR(address) ((void)(address))
#endif

#endif
