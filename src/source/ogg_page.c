#include "source/ogg_page.h"

#include <string.h>

sg_ogg_reader *sg_ogg_reader_new(sg_input *input) {
    sg_ogg_reader *reader = SG_NEW(input->heap, sg_ogg_reader, 1);
    if (!reader) {
        return NULL;
    }
    reader->input = input;
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t sum = byte << 24;
        for (int bit = 0; bit < 8; bit++) {
            sum = sum << 1 ^ (sum >> 31 ? 0x04C11DB7 : 0);
        }
        reader->checksums[byte] = sum;
    }
    return reader;
}

static uint32_t add_checksum(const sg_ogg_reader *reader, uint32_t sum, const uint8_t *bytes, size_t count) {
    for (size_t at = 0; at < count; at++) {
        sum = sum << 8 ^ reader->checksums[sum >> 24 ^ bytes[at]];
    }
    return sum;
}

bool sg_ogg_set_checksum(const sg_ogg_reader *reader, sg_ogg_page *page, const uint8_t *body) {
    uint8_t *field = page->header + SG_OGG_CHECKSUM_AT;
    uint32_t stated = sg_little_32(field);
    sg_put_little(field, 0, 4);
    uint32_t sum = add_checksum(reader, 0, page->header, page->header_bytes);
    sum = add_checksum(reader, sum, body, page->body_bytes);
    sg_put_little(field, sum, 4);
    return sum == stated;
}

segue_status sg_ogg_read_page_header(sg_input *input, uint64_t offset, sg_ogg_page *page) {
    size_t got = 0;
    *page = (sg_ogg_page){0};
    SG_TRY(sg_input_read(input, offset, page->header, SG_OGG_HEADER, &got));
    size_t segments = page->header[SG_OGG_SEGMENTS_AT];
    SG_TRY(sg_input_read(input, offset + SG_OGG_HEADER, page->header + SG_OGG_HEADER, segments, &got));
    page->header_bytes = SG_OGG_HEADER + segments;
    for (size_t at = SG_OGG_HEADER; at < page->header_bytes; at++) {
        page->body_bytes += page->header[at];
    }
    page->end = offset + page->header_bytes + page->body_bytes;
    page->is_whole = memcmp(page->header, "OggS", 4) == 0 && page->end <= input->file->length;
    return SEGUE_OK;
}

segue_status sg_ogg_read_page(sg_ogg_reader *reader, uint64_t offset) {
    sg_ogg_page *page = &reader->page;
    SG_TRY(sg_ogg_read_page_header(reader->input, offset, page));
    return page->is_whole ? sg_input_need(reader->input, offset + page->header_bytes, reader->body, page->body_bytes)
                          : SEGUE_OK;
}
