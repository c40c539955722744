/* Ogg Vorbis, through libvorbisfile. */
#include "source/ogg.h"

#if SEGUE_WITH_VORBIS

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <errno.h>
#include <string.h>
#include <vorbis/vorbisfile.h>

typedef struct vorbis {
    sg_ogg ogg;
    OggVorbis_File library;
    bool is_open;
} vorbis;

static size_t on_read(void *buffer, size_t size, size_t count, void *splice) {
    size_t got = sg_splice_read(splice, buffer, size * count) / size;
    errno = 0; /* the library looks at it whenever it gets nothing */
    return got;
}

static int on_seek(void *splice, ogg_int64_t offset, int whence) {
    return sg_splice_seek(splice, offset, whence);
}

static long on_tell(void *splice) {
    return (long)((sg_splice *)splice)->position;
}

typedef struct block_sizes {
    vorbis_info *setup;
    long previous;
} block_sizes;

/* Blocks overlap by half, so a packet completes a quarter of its own block and a quarter of the one before. */
static int64_t packet_frames(void *user, const uint8_t *packet, size_t bytes) {
    block_sizes *sizes = user;
    long size = vorbis_packet_blocksize(sizes->setup, &(ogg_packet){.packet = (uint8_t *)packet, .bytes = (long)bytes});
    if (size <= 0) {
        return -1;
    }
    long frames = sizes->previous > 0 ? (sizes->previous + size) / 4 : 0;
    sizes->previous = size;
    return frames;
}

static const ov_callbacks callbacks = {.read_func = on_read, .seek_func = on_seek, .tell_func = on_tell};

/* Counting needs the codec's setup, for which the library reads only the headers. */
static segue_status recount(vorbis *file, sg_audio *audio) {
    if (ov_test_callbacks(&file->ogg.splice, &file->library, NULL, 0, callbacks) != 0) {
        return sg_ogg_failure(audio, &file->ogg);
    }
    block_sizes sizes = {.setup = ov_info(&file->library, 0)};
    segue_status status = sg_ogg_recount(audio, &file->ogg, &(sg_packet_counter){packet_frames, &sizes, true});
    ov_clear(&file->library);
    file->ogg.splice.position = 0;
    return status;
}

static segue_status open_vorbis(void *state, sg_audio *audio) {
    vorbis *file = state;
    SG_TRY(sg_ogg_open(audio, &file->ogg));
    if (file->ogg.needs_recount) {
        SG_TRY(recount(file, audio));
    }
    file->is_open = ov_open_callbacks(&file->ogg.splice, &file->library, NULL, 0, callbacks) == 0;
    /* The first read, even of nothing, builds the codebooks. If that fails, a later call would divide by zero. */
    if (!file->is_open || ov_streams(&file->library) != 1 || ov_read_float(&file->library, NULL, 0, NULL) < 0) {
        return sg_ogg_failure(audio, &file->ogg);
    }
    SG_TRY(sg_splice_check(&file->ogg.splice));
    return sg_ogg_set_length(audio, ov_pcm_total(&file->library, 0));
}

static void interleave(const float *left, const float *right, size_t frames, float *restrict samples) {
    for (size_t at = 0; at < frames; at++) {
        samples[2 * at] = left[at];
        samples[2 * at + 1] = right[at];
    }
}

static segue_status read_vorbis(void *state, sg_audio *audio, float *samples, size_t frames, size_t *got) {
    vorbis *file = state;
    float **channels = NULL;
    long count = ov_read_float(&file->library, &channels, (int)frames, NULL);
    SG_TRY(sg_ogg_check_read(audio, &file->ogg, count));
    *got = (size_t)count;
    if (count > 0 && audio->info.channels == 1) {
        memcpy(samples, channels[0], *got * sizeof *samples);
    } else if (count > 0) {
        interleave(channels[0], channels[1], *got, samples);
    }
    return SEGUE_OK;
}

static segue_status seek_vorbis(void *state, sg_audio *audio, uint64_t frame) {
    vorbis *file = state;
    audio->position = frame;
    if (ov_pcm_seek(&file->library, (ogg_int64_t)frame) != 0 || ov_pcm_tell(&file->library) != (ogg_int64_t)frame) {
        return sg_ogg_failure(audio, &file->ogg);
    }
    return sg_splice_check(&file->ogg.splice);
}

static void close_vorbis(void *state, sg_audio *audio) {
    vorbis *file = state;
    if (file->is_open) {
        ov_clear(&file->library);
    }
    sg_ogg_close(audio, &file->ogg);
}

const sg_codec sg_vorbis_codec = {"vorbis",    "Ogg Vorbis", sizeof(vorbis), open_vorbis,
                                  read_vorbis, seek_vorbis,  close_vorbis};

#else

const sg_codec sg_vorbis_codec = {.name = "vorbis", .title = "Ogg Vorbis"};

#endif
