/* Puts right the positions of an Ogg stream's pages.
 *
 * Each page states how many frames have gone by at its end. FFmpeg takes that number from timestamps, so it is off
 * wherever they were rounded, as in a video, or jump, as at a cut or a join. The libraries believe it: they give a
 * wrong length, seek to the wrong place and drop frames. So we add up what the packets hold, and show the libraries
 * each page with the position that it should have. */
#include "base/numbers.h"
#include "source/ogg.h"
#include "source/ogg_page.h"

#include <string.h>

typedef struct tally {
    sg_ogg *ogg;
    const sg_packet_counter *counter;
    sg_ogg_reader *reader;
    int64_t unfinished; /* the frames of the packet that was begun last; below 0 if it is no audio */
    bool has_begun;
    int64_t stated; /* at the end of the page before */
    int64_t counted;
    size_t patch_room;
} tally;

/* The packets of audio that end in one page. */
typedef struct packets {
    int count;
    int64_t frames;
    int64_t last_frames;
} packets;

static packets count_packets(tally *sum) {
    const sg_ogg_page *page = &sum->reader->page;
    const uint8_t *body = sum->reader->body;
    packets ended = {0};
    bool is_within = sg_ogg_has_flag(page, SG_OGG_CONTINUED);
    for (size_t at = SG_OGG_HEADER; at < page->header_bytes; body += page->header[at++]) {
        if (!is_within) {
            sum->unfinished = sum->counter->frames(sum->counter->user, body, page->header[at]);
        }
        is_within = page->header[at] == SG_OGG_FULL_SEGMENT;
        if (!is_within && sum->unfinished >= 0) {
            ended = (packets){ended.count + 1, ended.frames + sum->unfinished, sum->unfinished};
        }
    }
    return ended;
}

/* A stream may begin at any time after 0. Vorbis may also begin before 0, to trim its start, but only with a page of
 * two packets: of a longer one, the library would take the frames from the middle. */
static int64_t first_position(const tally *sum, int64_t stated, packets ended) {
    bool trims = sum->counter->is_vorbis && ended.count <= 2 && stated >= 0;
    bool is_last = sg_ogg_has_flag(&sum->reader->page, SG_OGG_LAST_PAGE);
    return stated >= ended.frames || (trims && !is_last) ? stated - ended.frames : 0;
}

/* The last page trims the end by stating less than it holds. Vorbis trims one packet at most. */
static int64_t true_position(tally *sum, packets ended) {
    const sg_ogg_page *page = &sum->reader->page;
    int64_t stated = SG_CLAMP(sg_ogg_granule(page), INT64_MIN / 4, INT64_MAX / 4);
    if (!sum->has_begun) {
        sum->stated = sum->counted = first_position(sum, stated, ended);
        sum->has_begun = true;
    }
    int64_t missing = sg_ogg_has_flag(page, SG_OGG_LAST_PAGE) ? sum->stated + ended.frames - stated : 0;
    sum->counted += ended.frames - SG_CLAMP(missing, 0, sum->counter->is_vorbis ? ended.last_frames : ended.frames);
    sum->stated = stated;
    return sum->counted;
}

/* A page that fails its checksum is left to fail it. */
static segue_status patch_page(tally *sum, uint64_t offset, int64_t position) {
    sg_ogg_reader *reader = sum->reader;
    sg_splice *splice = &sum->ogg->splice;
    if (!sg_ogg_set_checksum(reader, &reader->page, reader->body)) {
        return SEGUE_OK;
    }
    if (splice->patch_count == sum->patch_room) {
        sum->patch_room += sum->patch_room / 2 + 16;
        sg_patch *patches = sg_resize(reader->input->heap, splice->patches, sum->patch_room, sizeof *patches);
        if (!patches) {
            return sg_input_no_memory(reader->input);
        }
        splice->patches = patches;
    }
    sg_put_little(reader->page.header + SG_OGG_GRANULE_AT, (uint64_t)position, 8);
    sg_ogg_set_checksum(reader, &reader->page, reader->body);
    sg_patch *patch = &splice->patches[splice->patch_count++];
    patch->offset = offset + SG_OGG_GRANULE_AT;
    memcpy(patch->bytes, reader->page.header + SG_OGG_GRANULE_AT, sizeof patch->bytes);
    return SEGUE_OK;
}

/* It stops at damage, which decoding reports when it gets there. */
static segue_status walk_pages(tally *sum, sg_audio *audio) {
    const sg_ogg_page *page = &sum->reader->page;
    uint32_t sequence = sum->ogg->sequence;
    for (uint64_t offset = sum->ogg->splice.from; offset < sum->ogg->splice.to; offset = page->end) {
        SG_TRY(sg_ogg_read_page(sum->reader, offset));
        if (page->is_whole && sg_ogg_has_flag(page, SG_OGG_FIRST_PAGE)) {
            return sg_ogg_refuse_chain(audio);
        }
        bool is_ours = sg_ogg_serial(page) == sum->ogg->serial;
        if (!page->is_whole || (is_ours && sg_ogg_sequence(page) != sequence++)) {
            break;
        }
        packets ended = is_ours ? count_packets(sum) : (packets){0};
        if (ended.count > 0 && true_position(sum, ended) != sg_ogg_granule(page)) {
            SG_TRY(patch_page(sum, offset, sum->counted));
        }
    }
    return SEGUE_OK;
}

segue_status sg_ogg_recount(sg_audio *audio, sg_ogg *ogg, const sg_packet_counter *counter) {
    tally sum = {.ogg = ogg, .counter = counter, .reader = sg_ogg_reader_new(&audio->input), .unfinished = -1};
    if (!sum.reader) {
        return sg_input_no_memory(&audio->input);
    }
    segue_status status = walk_pages(&sum, audio);
    sg_free(audio->input.heap, sum.reader);
    return status;
}
