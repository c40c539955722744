#include "encode.h"

#include <errno.h>
#include <stdio.h>
#include <vorbis/vorbisenc.h>

enum { STEP_FRAMES = 4096 };

static const float QUALITY = 0.5F;

struct encoder {
    FILE *file;
    vorbis_info info;
    vorbis_dsp_state dsp;
    vorbis_block block;
    ogg_stream_state stream;
};

static void write_pages(struct encoder *encoder, int (*next_page)(ogg_stream_state *, ogg_page *)) {
    ogg_page page;
    while (next_page(&encoder->stream, &page) != 0) {
        fwrite(page.header, 1, (size_t)page.header_len, encoder->file);
        fwrite(page.body, 1, (size_t)page.body_len, encoder->file);
    }
}

static void write_headers(struct encoder *encoder) {
    vorbis_comment comment;
    ogg_packet headers[3];
    vorbis_comment_init(&comment);
    vorbis_analysis_headerout(&encoder->dsp, &comment, &headers[0], &headers[1], &headers[2]);
    for (int i = 0; i < 3; i++) {
        ogg_stream_packetin(&encoder->stream, &headers[i]);
    }
    write_pages(encoder, ogg_stream_flush);
    vorbis_comment_clear(&comment);
}

/* No frames at all ends the stream. */
static void write_frames(struct encoder *encoder, const struct tape *tape, size_t first, size_t count) {
    float **channels = vorbis_analysis_buffer(&encoder->dsp, STEP_FRAMES);
    for (size_t i = 0; i < count; i++) {
        struct stereo frame = tape->frames[(first + i) % tape->length];
        if (encoder->info.channels == 1) {
            channels[0][i] = (frame.left + frame.right) * 0.7071F;
        } else {
            channels[0][i] = frame.left;
            channels[1][i] = frame.right;
        }
    }
    vorbis_analysis_wrote(&encoder->dsp, (int)count);
    while (vorbis_analysis_blockout(&encoder->dsp, &encoder->block) == 1) {
        ogg_packet packet;
        vorbis_analysis(&encoder->block, &packet);
        ogg_stream_packetin(&encoder->stream, &packet);
        write_pages(encoder, ogg_stream_pageout);
    }
}

static void write_stream(struct encoder *encoder, const struct tape *tape, size_t frames) {
    vorbis_analysis_init(&encoder->dsp, &encoder->info);
    vorbis_block_init(&encoder->dsp, &encoder->block);
    ogg_stream_init(&encoder->stream, 1);
    write_headers(encoder);
    for (size_t first = 0; first < frames; first += STEP_FRAMES) {
        write_frames(encoder, tape, first, frames - first < STEP_FRAMES ? frames - first : STEP_FRAMES);
    }
    write_frames(encoder, tape, frames, 0);
    ogg_stream_clear(&encoder->stream);
    vorbis_block_clear(&encoder->block);
    vorbis_dsp_clear(&encoder->dsp);
}

bool write_vorbis(const char *path, const struct tape *tape, size_t frames, bool mono) {
    struct encoder encoder = {.file = fopen(path, "wb")};
    if (encoder.file == NULL) {
        return false;
    }
    vorbis_info_init(&encoder.info);
    bool written = vorbis_encode_init_vbr(&encoder.info, mono ? 1 : 2, RATE, QUALITY) == 0;
    if (written) {
        write_stream(&encoder, tape, frames);
        written = ferror(encoder.file) == 0;
    } else {
        errno = EINVAL;
    }
    vorbis_info_clear(&encoder.info);
    return fclose(encoder.file) == 0 && written;
}
