/* Statuses, errors and the conventions that every other header follows.
 *
 * A struct that the caller allocates begins with its own `size`, so that a later release can add fields. Make one with
 * its defaults function or, where it has none, with SEGUE_INIT. Handles are small structs in which zero means none.
 * Text and paths are UTF-8. Times are seconds, rounded to the nearest frame.
 *
 * Each function's comment ends with the thread that may call it and whether it may block. "Control thread" means any
 * thread of the game's, one at a time for each engine. */
#ifndef SEGUE_BASE_H
#define SEGUE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SEGUE_VERSION "0.2.0"

#if defined(_WIN32) && defined(SEGUE_BUILDING_SHARED)
#define SEGUE_VISIBLE __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SEGUE_VISIBLE __attribute__((visibility("default")))
#else
#define SEGUE_VISIBLE
#endif

/* SEGUE_INIT(type) is a value of that struct with its `size` set and every other field zero. */
#ifdef __cplusplus
#define SEGUE_API extern "C" SEGUE_VISIBLE
#define SEGUE_INIT(type)                                                                                               \
    ([] {                                                                                                              \
        type value{};                                                                                                  \
        value.size = sizeof value;                                                                                     \
        return value;                                                                                                  \
    }())
#else
#define SEGUE_API SEGUE_VISIBLE
#define SEGUE_INIT(type) ((type){.size = sizeof(type)})
#endif

/* What became of a call. Later releases add values at the end. */
typedef enum segue_status {
    SEGUE_OK,
    SEGUE_BAD_ARGUMENT, /* a null pointer, a number out of range or not finite, a call in the wrong mode */
    SEGUE_NO_MEMORY,
    SEGUE_NO_THREAD,
    SEGUE_NO_DEVICE,
    SEGUE_NOT_FOUND,   /* no such file, ID or name */
    SEGUE_FILE_ERROR,  /* a file exists but could not be read */
    SEGUE_BAD_CONTENT, /* a document, disc image or cue sheet is wrong */
    SEGUE_BAD_AUDIO,   /* an audio file is damaged, or is no audio that Segue plays */
    SEGUE_ENDS_EARLY,  /* an audio file is cut off */
    SEGUE_TOO_LARGE,   /* past a stated limit, or more than the caller's buffer holds */
    SEGUE_UNSUPPORTED, /* not in this build, or not on this processor */
    SEGUE_CANCELLED,
    SEGUE_NOT_READY, /* still loading */
    SEGUE_CHANGED,   /* done in part, since the content is no longer what was saved */
    SEGUE_STALE,     /* a handle that has ended or is not this engine's; a request from an earlier world */
    SEGUE_QUEUE_FULL,
    SEGUE_NOT_LOADED,
    SEGUE_VOICES_FULL,
    SEGUE_GROUP_FULL,
    SEGUE_COOLDOWN,
    SEGUE_ACTIVE,      /* the sound suppresses itself while it plays */
    SEGUE_NEEDS_OWNER, /* a loop that nobody could ever stop */
    SEGUE_OWNERS_FULL,
    SEGUE_PAUSED,
    SEGUE_DUPLICATE,
    SEGUE_OVERLAP, /* a stinger past its max_overlap */
    SEGUE_NO_MATCH /* no variation of the sound holds for the parameters' values */
} segue_status;

/* Why a call failed, from calls that have no engine to ask. Every such call also takes null. */
typedef struct segue_error {
    size_t size;
    char message[2048];
} segue_error;

/* Memory for Segue's own use; the codecs and the JSON parser use malloc. Both functions are called from several
 * threads at once, never from the render thread. `allocate` aligns as malloc does, and returns null on failure. */
typedef struct segue_allocator {
    size_t size;
    void *user;
    void *(*allocate)(void *user, size_t bytes);
    void (*release)(void *user, void *memory);
} segue_allocator;

/* Receives text in one piece, which is valid until the function returns and ends with a zero byte. */
typedef void (*segue_text_fn)(void *user, const char *text, size_t length);

/* One engine: its content, voices, music and output. Two engines share nothing. */
typedef struct segue_engine segue_engine;

/* The status as one lower-case word, such as "group_full". Any thread; never blocks. */
SEGUE_API const char *segue_status_name(segue_status status);

/* The version of the library in use, which may be later than SEGUE_VERSION. Any thread; never blocks. */
SEGUE_API const char *segue_version(void);

#endif
