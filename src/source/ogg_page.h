/* One page of an Ogg file: reading it, and its checksum. */
#ifndef SG_SOURCE_OGG_PAGE_H
#define SG_SOURCE_OGG_PAGE_H

#include "source/input.h"

enum {
    SG_OGG_FLAGS_AT = 5,
    SG_OGG_GRANULE_AT = 6,
    SG_OGG_SERIAL_AT = 14,
    SG_OGG_SEQUENCE_AT = 18,
    SG_OGG_CHECKSUM_AT = 22,
    SG_OGG_SEGMENTS_AT = 26,
    SG_OGG_HEADER = 27
};
enum { SG_OGG_CONTINUED = 1, SG_OGG_FIRST_PAGE = 2, SG_OGG_LAST_PAGE = 4 };
enum { SG_OGG_FULL_SEGMENT = 255, SG_OGG_LARGEST_BODY = 255 * SG_OGG_FULL_SEGMENT };

/* A page's header, with its table of segments. */
typedef struct sg_ogg_page {
    uint8_t header[SG_OGG_HEADER + 255];
    bool is_whole;
    size_t header_bytes;
    size_t body_bytes;
    uint64_t end;
} sg_ogg_page;

/* Holds one page at a time. It is too large for the stack. */
typedef struct sg_ogg_reader {
    sg_input *input;
    uint32_t checksums[256];
    sg_ogg_page page;
    uint8_t body[SG_OGG_LARGEST_BODY + 255];
} sg_ogg_reader;

/* Null without memory. Freed with sg_free. */
sg_ogg_reader *sg_ogg_reader_new(sg_input *input);

segue_status sg_ogg_read_page_header(sg_input *input, uint64_t offset, sg_ogg_page *page);

/* Reads the body too, if the page is whole. */
segue_status sg_ogg_read_page(sg_ogg_reader *reader, uint64_t offset);

/* Gives a page the checksum that it should have, and tells whether it had that one. */
bool sg_ogg_set_checksum(const sg_ogg_reader *reader, sg_ogg_page *page, const uint8_t *body);

static inline uint32_t sg_ogg_serial(const sg_ogg_page *page) {
    return sg_little_32(page->header + SG_OGG_SERIAL_AT);
}

static inline uint32_t sg_ogg_sequence(const sg_ogg_page *page) {
    return sg_little_32(page->header + SG_OGG_SEQUENCE_AT);
}

/* The position of the last frame that the page completes. */
static inline int64_t sg_ogg_granule(const sg_ogg_page *page) {
    return (int64_t)sg_little_64(page->header + SG_OGG_GRANULE_AT);
}

static inline bool sg_ogg_has_flag(const sg_ogg_page *page, int flag) {
    return (page->header[SG_OGG_FLAGS_AT] & flag) != 0;
}

#endif
