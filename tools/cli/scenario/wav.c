#include "cli/scenario/wav.h"

#include <glib.h>
#include <stdbool.h>

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

enum { CHANNELS = 2, FRAME_BYTES = CHANNELS * sizeof(float), FLOAT_FORMAT = 3 };
enum { CHUNK_HEAD = 8, DS64_BYTES = 28, FMT_BYTES = 18, FACT_BYTES = 4 };

static void write_number(FILE *file, uint64_t value, size_t bytes) {
    fwrite(&value, 1, bytes, file);
}

static void write_chunk_head(FILE *file, const char *name, uint64_t bytes) {
    fputs(name, file);
    write_number(file, bytes, 4);
}

void wav_write_header(FILE *file, uint64_t frames, uint32_t rate) {
    uint64_t data_bytes = frames * FRAME_BYTES;
    uint64_t riff_bytes = 4 + CHUNK_HEAD + FMT_BYTES + CHUNK_HEAD + FACT_BYTES + CHUNK_HEAD + data_bytes;
    bool is_large = riff_bytes >= UINT32_MAX;
    write_chunk_head(file, is_large ? "RF64" : "RIFF", is_large ? UINT32_MAX : riff_bytes);
    fputs("WAVE", file);
    if (is_large) {
        write_chunk_head(file, "ds64", DS64_BYTES);
        write_number(file, riff_bytes + CHUNK_HEAD + DS64_BYTES, 8);
        write_number(file, data_bytes, 8);
        write_number(file, frames, 8);
        write_number(file, 0, 4); /* no other chunk is large */
    }
    write_chunk_head(file, "fmt ", FMT_BYTES);
    write_number(file, FLOAT_FORMAT, 2);
    write_number(file, CHANNELS, 2);
    write_number(file, rate, 4);
    write_number(file, (uint64_t)rate * FRAME_BYTES, 4);
    write_number(file, FRAME_BYTES, 2);
    write_number(file, 8 * sizeof(float), 2);
    write_number(file, 0, 2); /* no extension */
    write_chunk_head(file, "fact", FACT_BYTES);
    write_number(file, is_large ? UINT32_MAX : frames, 4);
    write_chunk_head(file, "data", is_large ? UINT32_MAX : data_bytes);
}

void wav_write_frames(FILE *file, const float *samples, size_t frames) {
    fwrite(samples, FRAME_BYTES, frames, file);
}
