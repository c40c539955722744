#include "support/encoders.h"

#include "base/numbers.h"
#include "support/signals.h"

#include <FLAC/metadata.h>
#include <FLAC/stream_encoder.h>
#include <math.h>
#include <opus.h>
#include <stdlib.h>
#include <string.h>
#include <vorbis/vorbisenc.h>

static void must(bool condition) {
    if (!condition) {
        abort();
    }
}

static size_t count_comments(const recording *audio) {
    size_t count = 0;
    while (audio->comments && audio->comments[count]) {
        count++;
    }
    return count;
}

static FLAC__StreamEncoderWriteStatus write_flac(const FLAC__StreamEncoder *encoder, const FLAC__byte buffer[],
                                                 size_t length, uint32_t frames, uint32_t block, void *file) {
    (void)encoder;
    (void)frames;
    (void)block;
    bytes_add(file, buffer, length);
    return FLAC__STREAM_ENCODER_WRITE_STATUS_OK;
}

bytes encode_flac(const recording *audio) {
    uint32_t bits = audio->bits ? audio->bits : 16;
    FLAC__StreamMetadata *comments = FLAC__metadata_object_new(FLAC__METADATA_TYPE_VORBIS_COMMENT);
    for (size_t at = 0; at < count_comments(audio); at++) {
        FLAC__StreamMetadata_VorbisComment_Entry entry = {(uint32_t)strlen(audio->comments[at]),
                                                          (FLAC__byte *)audio->comments[at]};
        must(FLAC__metadata_object_vorbiscomment_append_comment(comments, entry, true));
    }
    bytes file = {0};
    FLAC__StreamEncoder *encoder = FLAC__stream_encoder_new();
    FLAC__stream_encoder_set_channels(encoder, audio->channels);
    FLAC__stream_encoder_set_sample_rate(encoder, audio->rate);
    FLAC__stream_encoder_set_bits_per_sample(encoder, bits);
    FLAC__stream_encoder_set_blocksize(encoder, FLAC_BLOCK);
    FLAC__stream_encoder_set_total_samples_estimate(encoder, audio->frames);
    FLAC__stream_encoder_set_metadata(encoder, &comments, 1);
    must(FLAC__stream_encoder_init_stream(encoder, write_flac, NULL, NULL, NULL, &file) ==
         FLAC__STREAM_ENCODER_INIT_STATUS_OK);
    size_t count = audio->frames * audio->channels;
    FLAC__int32 *samples = must_allocate(count * sizeof *samples + 1);
    for (size_t at = 0; at < count; at++) {
        samples[at] = (FLAC__int32)lround(ldexp(audio->samples[at], (int)bits - 1));
    }
    must(FLAC__stream_encoder_process_interleaved(encoder, samples, (uint32_t)audio->frames));
    must(FLAC__stream_encoder_finish(encoder));
    FLAC__stream_encoder_delete(encoder);
    FLAC__metadata_object_delete(comments);
    free(samples);
    return file;
}

bytes master_notes(uint32_t rate, uint32_t frames, uint32_t channels) {
    bytes notes = {0};
    bytes_add(&notes, "\1SEGUE\0\1", 8);
    bytes_add_number(&notes, rate, 4);
    bytes_add_number(&notes, frames, 8);
    bytes_add_number(&notes, 1, 4);
    bytes_add_number(&notes, frames / 3, 8);
    bytes_add(&notes, NULL, 1 + (size_t)rate / 200 * 4 * channels);
    return notes;
}

static void add_packet(ogg_stream_state *stream, ogg_packet *packet, bool ends_page, bytes *file) {
    must(ogg_stream_packetin(stream, packet) == 0);
    ogg_page page;
    while ((ends_page ? ogg_stream_flush : ogg_stream_pageout)(stream, &page)) {
        bytes_add(file, page.header, (size_t)page.header_len);
        bytes_add(file, page.body, (size_t)page.body_len);
    }
}

static void add_vorbis_headers(const recording *audio, vorbis_dsp_state *encoder, ogg_stream_state *stream,
                               bytes *file) {
    vorbis_comment comments;
    vorbis_comment_init(&comments);
    for (size_t at = 0; at < count_comments(audio); at++) {
        vorbis_comment_add(&comments, audio->comments[at]);
    }
    ogg_packet headers[3];
    must(vorbis_analysis_headerout(encoder, &comments, &headers[0], &headers[1], &headers[2]) == 0);
    bytes tags = {0};
    bytes_add(&tags, headers[1].packet, (size_t)headers[1].bytes);
    bytes_add(&tags, audio->notes.data, audio->notes.length);
    headers[1].packet = tags.data;
    headers[1].bytes = (long)tags.length;
    for (size_t at = 0; at < SG_COUNT(headers); at++) {
        add_packet(stream, &headers[at], at != 1, file);
    }
    free(tags.data);
    vorbis_comment_clear(&comments);
}

bytes encode_vorbis(const recording *audio) {
    enum { STEP = 1024 };
    vorbis_info format;
    vorbis_dsp_state encoder;
    vorbis_block block;
    ogg_stream_state stream;
    bytes file = {0};
    vorbis_info_init(&format);
    must(vorbis_encode_init_vbr(&format, (long)audio->channels, (long)audio->rate, 0.5F) == 0);
    must(vorbis_analysis_init(&encoder, &format) == 0 && vorbis_block_init(&encoder, &block) == 0);
    must(ogg_stream_init(&stream, audio->serial) == 0);
    add_vorbis_headers(audio, &encoder, &stream, &file);
    for (size_t done = 0, frames = 1; frames > 0; done += frames) {
        frames = SG_MIN(STEP, audio->frames - done);
        float **channels = vorbis_analysis_buffer(&encoder, STEP);
        for (size_t at = 0; at < frames * audio->channels; at++) {
            channels[at % audio->channels][at / audio->channels] = audio->samples[done * audio->channels + at];
        }
        vorbis_analysis_wrote(&encoder, (int)frames);
        while (vorbis_analysis_blockout(&encoder, &block) == 1) {
            ogg_packet packet;
            must(vorbis_analysis(&block, &packet) == 0);
            add_packet(&stream, &packet, false, &file);
        }
    }
    ogg_stream_clear(&stream);
    vorbis_block_clear(&block);
    vorbis_dsp_clear(&encoder);
    vorbis_info_clear(&format);
    return file;
}

static void add_opus_header(ogg_stream_state *stream, bytes header, bytes *file) {
    add_packet(stream, &(ogg_packet){.packet = header.data, .bytes = (long)header.length}, true, file);
    free(header.data);
}

static void add_opus_headers(const recording *audio, size_t delay, ogg_stream_state *stream, bytes *file) {
    bytes head = {0};
    bytes_add_text(&head, "OpusHead\1");
    bytes_add_number(&head, audio->channels, 1);
    bytes_add_number(&head, delay, 2);
    bytes_add_number(&head, audio->rate, 7);
    add_opus_header(stream, head, file);
    bytes tags = {0};
    bytes_add_text(&tags, "OpusTags");
    bytes_add_number(&tags, 0, 4);
    bytes_add_number(&tags, count_comments(audio), 4);
    for (size_t at = 0; at < count_comments(audio); at++) {
        bytes_add_number(&tags, strlen(audio->comments[at]), 4);
        bytes_add_text(&tags, audio->comments[at]);
    }
    bytes_add(&tags, audio->notes.data, audio->notes.length);
    add_opus_header(stream, tags, file);
}

bytes encode_opus(const recording *audio) {
    enum { STEP = 960 };
    OpusEncoder *encoder = opus_encoder_create(48000, (int)audio->channels, OPUS_APPLICATION_AUDIO, NULL);
    opus_int32 delay = 0;
    must(encoder && opus_encoder_ctl(encoder, OPUS_GET_LOOKAHEAD(&delay)) == OPUS_OK);
    ogg_stream_state stream;
    bytes file = {0};
    must(ogg_stream_init(&stream, audio->serial) == 0);
    add_opus_headers(audio, (size_t)delay, &stream, &file);
    size_t end = audio->frames + (size_t)delay;
    for (size_t done = 0; done < end; done += STEP) {
        float samples[2 * STEP] = {0};
        size_t first = SG_MIN(done, audio->frames);
        memcpy(samples, audio->samples + first * audio->channels,
               SG_MIN(STEP, audio->frames - first) * audio->channels * sizeof(float));
        unsigned char data[4000];
        ogg_packet packet = {.packet = data,
                             .bytes = opus_encode_float(encoder, samples, STEP, data, sizeof data),
                             .e_o_s = done + STEP >= end,
                             .granulepos = (ogg_int64_t)SG_MIN(done + STEP, end)};
        must(packet.bytes > 0);
        add_packet(&stream, &packet, false, &file);
    }
    ogg_stream_clear(&stream);
    opus_encoder_destroy(encoder);
    return file;
}
