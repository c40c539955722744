/* Decodes files for the tests, and checks what must hold for every format. */
#ifndef TESTS_SOURCE_DECODING_H
#define TESTS_SOURCE_DECODING_H

#include "source/decoder.h"
#include "support/bytes.h"
#include "support/test.h"

/* `samples` is to be freed. */
typedef struct decoded {
    segue_status opening;
    segue_status status; /* of the first call that failed */
    segue_error error;
    segue_audio_info info;
    float *samples;
    size_t frames;
    size_t heap_bytes; /* held by the open decoder */
} decoded;

decoded decode_path(const segue_files *files, const char *path, bool lenient);

/* Seeks to seeded places, and to both ends, and compares with a straight decode. */
void assert_path_seeks(const segue_files *files, const char *path, const decoded *straight, double tolerance);

/* These use up the file, and call it "a.snd". */
decoded decode(bytes file, bool lenient);
segue_audio_info assert_decodes(bytes file, const float *expected, size_t frames, double tolerance);
void assert_refused(bytes file, segue_status status, const char *cause);
void assert_seeks(bytes file, double tolerance);

/* Fails each allocation, read and seek in turn. */
void assert_reports_faults(bytes file);

#endif
