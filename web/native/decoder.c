/* The Worker's side of the module: the engine's own decoders, for segue/decoder.js. A failure replies with its status
 * and cause.
 */
#include "host.h"

#include "source/decoder.h"

#include <stdlib.h>
#include <string.h>

typedef struct web_decoder {
    sg_heap heap;
    segue_files files;
    sg_file file;
    sg_decoder *decoder;
    uint64_t next_frame;
    char path[];
} web_decoder;

typedef struct web_format {
    double rate, channels, frames;
} web_format;

bool EXPORT(web_probe)(const char *path, web_format *format);
web_decoder *EXPORT(web_open_decoder)(const char *path);
int EXPORT(web_decode)(web_decoder *source, double first, size_t frames, float *samples);
void EXPORT(web_close_decoder)(web_decoder *source);

static bool succeeded(segue_status status, const segue_error *error) {
    if (status != SEGUE_OK) {
        host_reply_format("%s %s", segue_status_name(status), error->message);
    }
    return status == SEGUE_OK;
}

bool web_probe(const char *path, web_format *format) {
    segue_files files = host_files();
    segue_audio_info info = SEGUE_INIT(segue_audio_info);
    segue_error error = SEGUE_INIT(segue_error);
    segue_status status = segue_probe_audio(&files, path, &info, &error);
    *format = (web_format){info.rate, info.channels, (double)info.frames};
    return succeeded(status, &error);
}

web_decoder *web_open_decoder(const char *path) {
    size_t path_bytes = strlen(path) + 1;
    web_decoder *source = calloc(1, sizeof *source + path_bytes);
    if (source == NULL) {
        succeeded(SEGUE_NO_MEMORY, &(segue_error){.message = "out of memory"});
        return NULL;
    }
    memcpy(source->path, path, path_bytes);
    sg_heap_init(&source->heap, NULL);
    source->files = host_files();

    segue_error error = SEGUE_INIT(segue_error);
    segue_status status = sg_file_open(&source->file, &source->files, source->path, &error);
    if (status == SEGUE_OK) {
        status = sg_decoder_open(&source->heap, &source->file, false, &source->decoder, &error);
    }
    if (!succeeded(status, &error)) {
        web_close_decoder(source);
        return NULL;
    }
    return source;
}

/* Decodes from frame `first` on. Returns the count of frames, which falls short only at the end, or -1. */
int web_decode(web_decoder *source, double first, size_t frames, float *samples) {
    segue_error error = SEGUE_INIT(segue_error);
    segue_status status = SEGUE_OK;
    if (source->next_frame != (uint64_t)first) {
        status = sg_decoder_seek(source->decoder, (uint64_t)first, &error);
    }
    size_t channels = sg_decoder_info(source->decoder)->channels;
    size_t done = 0;
    for (size_t got = 1; status == SEGUE_OK && got > 0 && done < frames; done += got) {
        size_t step = frames - done < SG_DECODE_STEP ? frames - done : SG_DECODE_STEP;
        status = sg_decoder_read(source->decoder, samples + done * channels, step, &got, &error);
    }
    source->next_frame = status == SEGUE_OK ? (uint64_t)first + done : UINT64_MAX;
    return succeeded(status, &error) ? (int)done : -1;
}

void web_close_decoder(web_decoder *source) {
    sg_decoder_close(source->decoder);
    sg_file_close(&source->file);
    free(source);
}
