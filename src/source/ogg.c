#include "source/ogg.h"

#include "base/numbers.h"
#include "source/comments.h"

#include <string.h>

enum {
    FLAGS_AT = 5,
    GRANULE_AT = 6,
    SERIAL_AT = 14,
    SEQUENCE_AT = 18,
    CHECKSUM_AT = 22,
    SEGMENTS_AT = 26,
    HEADER = 27
};
enum { FIRST_PAGE = 2, LAST_PAGE = 4, FULL_SEGMENT = 255, LARGEST_PAGE = HEADER + 255 + 255 * FULL_SEGMENT };
enum { MOST_STREAMS = 16, HEADER_LIMIT_MIB = 32, MOST_HEADER_PAGES = 20000, TAIL_LIMIT = 1 << 20, OPUS_RATE = 48000 };

/* A page's header, with its table of segments. */
typedef struct page {
    uint8_t header[HEADER + 255];
    bool is_whole;
    size_t header_bytes;
    size_t body_bytes;
    uint64_t end;
} page;

/* Follows one stream through the file's first pages. */
typedef struct reader {
    sg_audio *audio;
    uint32_t serial;
    uint32_t sequence;
    uint32_t page_count;
    uint32_t checksums[256];
    page page;
    uint8_t body[LARGEST_PAGE];
} reader;

/* How each codec's comment packet looks when it is empty. */
static const uint8_t no_vorbis_comments[] = {3, 'v', 'o', 'r', 'b', 'i', 's', 0, 0, 0, 0, 0, 0, 0, 0, 1};
static const uint8_t no_opus_comments[] = {'O', 'p', 'u', 's', 'T', 'a', 'g', 's', 0, 0, 0, 0, 0, 0, 0, 0};

static void put_little_32(uint8_t *bytes, uint32_t value) {
    for (int at = 0; at < 4; at++) {
        bytes[at] = (uint8_t)(value >> 8 * at);
    }
}

static void make_checksums(uint32_t table[256]) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        table[byte] = byte << 24;
        for (int bit = 0; bit < 8; bit++) {
            table[byte] = table[byte] << 1 ^ (table[byte] >> 31 ? 0x04C11DB7 : 0);
        }
    }
}

static uint32_t add_checksum(const reader *ogg, uint32_t sum, const uint8_t *bytes, size_t count) {
    for (size_t at = 0; at < count; at++) {
        sum = sum << 8 ^ ogg->checksums[sum >> 24 ^ bytes[at]];
    }
    return sum;
}

/* Gives the page the checksum that it should have, and tells whether it had that one. */
static bool seal(const reader *ogg, page *sealed, const uint8_t *body) {
    uint8_t *field = sealed->header + CHECKSUM_AT;
    uint32_t stated = sg_little_32(field);
    put_little_32(field, 0);
    uint32_t sum = add_checksum(ogg, 0, sealed->header, sealed->header_bytes);
    sum = add_checksum(ogg, sum, body, sealed->body_bytes);
    put_little_32(field, sum);
    return sum == stated;
}

static segue_status read_page_header(sg_input *input, uint64_t offset, page *found) {
    size_t got = 0;
    *found = (page){0};
    SG_TRY(sg_input_read(input, offset, found->header, HEADER, &got));
    size_t segments = found->header[SEGMENTS_AT];
    SG_TRY(sg_input_read(input, offset + HEADER, found->header + HEADER, segments, &got));
    found->header_bytes = HEADER + segments;
    for (size_t at = HEADER; at < found->header_bytes; at++) {
        found->body_bytes += found->header[at];
    }
    found->end = offset + found->header_bytes + found->body_bytes;
    found->is_whole = memcmp(found->header, "OggS", 4) == 0 && found->end <= input->file->length;
    return SEGUE_OK;
}

static segue_status read_page(reader *ogg, uint64_t offset, bool *is_sound) {
    page *found = &ogg->page;
    *is_sound = false;
    SG_TRY(read_page_header(&ogg->audio->input, offset, found));
    if (found->is_whole) {
        SG_TRY(sg_input_need(&ogg->audio->input, offset + found->header_bytes, ogg->body, found->body_bytes));
        *is_sound = seal(ogg, found, ogg->body);
    }
    return SEGUE_OK;
}

/* Each stream of a file has a first page, and these come before all others. */
static segue_status find_audio_stream(sg_audio *audio, uint64_t *offset, const sg_codec **codec) {
    *offset = audio->start;
    for (int count = 0; count < MOST_STREAMS; count++) {
        page found;
        uint8_t signature[8] = {0};
        SG_TRY(read_page_header(&audio->input, *offset, &found));
        if (!(found.header[FLAGS_AT] & FIRST_PAGE)) {
            break;
        }
        SG_TRY(sg_input_need(&audio->input, *offset + found.header_bytes, signature, sizeof signature));
        bool is_opus = memcmp(signature, "OpusHead", 8) == 0;
        if (is_opus || memcmp(signature, "\1vorbis", 7) == 0) {
            *codec = is_opus ? &sg_opus_codec : &sg_vorbis_codec;
            return SEGUE_OK;
        }
        *offset = found.end;
    }
    return sg_bad_audio(&audio->input, "not audio that Segue plays: an Ogg file with neither Vorbis nor Opus in it");
}

segue_status sg_ogg_identify(sg_audio *audio, const sg_codec **codec) {
    uint64_t offset = 0;
    return find_audio_stream(audio, &offset, codec);
}

/* Moves on to our stream's next page, which must be sound and in its turn. */
static segue_status next_page(reader *ogg) {
    sg_input *input = &ogg->audio->input;
    do {
        bool is_sound = false;
        if (ogg->page.end > (uint64_t)HEADER_LIMIT_MIB << 20 || ogg->page_count++ > MOST_HEADER_PAGES) {
            return sg_input_fail(input, SEGUE_TOO_LARGE, "has headers past the limit of %d MiB or %d Ogg pages",
                                 HEADER_LIMIT_MIB, MOST_HEADER_PAGES);
        }
        SG_TRY(read_page(ogg, ogg->page.end, &is_sound));
        if (ogg->page.end > input->file->length) {
            return sg_input_fail(input, SEGUE_ENDS_EARLY, "ends early, before its first whole page of audio");
        }
        if (!is_sound) {
            return sg_damaged(ogg->audio, "an Ogg page fails its checksum");
        }
    } while (sg_little_32(ogg->page.header + SERIAL_AT) != ogg->serial);
    bool in_turn = sg_little_32(ogg->page.header + SEQUENCE_AT) == ogg->sequence++;
    return in_turn ? SEGUE_OK : sg_damaged(ogg->audio, "an Ogg page is missing");
}

/* Reads up to the page where the comments end, and leaves that page with `empty` in their place. */
static segue_status replace_comments(reader *ogg, sg_comments *comments, const uint8_t *empty, size_t empty_bytes) {
    page *last = &ogg->page;
    size_t segments = 0;
    size_t bytes = 0;
    for (bool ended = false; !ended;) {
        SG_TRY(next_page(ogg));
        for (segments = bytes = 0; !ended && HEADER + segments < last->header_bytes; segments++) {
            bytes += last->header[HEADER + segments];
            ended = last->header[HEADER + segments] < FULL_SEGMENT;
        }
        sg_comments_feed(comments, ogg->body, bytes);
    }
    memmove(ogg->body + empty_bytes, ogg->body + bytes, last->body_bytes - bytes);
    memcpy(ogg->body, empty, empty_bytes);
    last->body_bytes = last->body_bytes - bytes + empty_bytes;
    last->header_bytes -= segments - 1;
    memmove(last->header + HEADER + 1, last->header + HEADER + segments, last->header_bytes - HEADER - 1);
    last->header[HEADER] = (uint8_t)empty_bytes;
    last->header[SEGMENTS_AT] = (uint8_t)(last->header_bytes - HEADER);
    last->header[FLAGS_AT] &= LAST_PAGE;
    return SEGUE_OK;
}

static segue_status append_page(const reader *ogg, sg_splice *splice, page *added, const uint8_t *body) {
    size_t bytes = splice->head_bytes + added->header_bytes + added->body_bytes;
    uint8_t *head = sg_resize(ogg->audio->input.heap, (void *)splice->head, bytes, 1);
    if (!head) {
        return sg_input_no_memory(&ogg->audio->input);
    }
    seal(ogg, added, body);
    memcpy(head + splice->head_bytes, added->header, added->header_bytes);
    memcpy(head + splice->head_bytes + added->header_bytes, body, added->body_bytes);
    splice->head = head;
    splice->head_bytes = bytes;
    return SEGUE_OK;
}

static segue_status read_first_page(reader *ogg, uint64_t offset) {
    SG_TRY(read_page_header(&ogg->audio->input, offset, &ogg->page));
    ogg->serial = sg_little_32(ogg->page.header + SERIAL_AT);
    ogg->sequence = sg_little_32(ogg->page.header + SEQUENCE_AT);
    ogg->page.end = offset;
    return next_page(ogg);
}

static segue_status read_headers(reader *ogg, sg_splice *splice) {
    sg_audio *audio = ogg->audio;
    const sg_codec *codec = NULL;
    uint64_t first = 0;
    SG_TRY(find_audio_stream(audio, &first, &codec));
    SG_TRY(read_first_page(ogg, first));
    bool is_opus = codec == &sg_opus_codec;
    SG_TRY(sg_audio_set_format(audio, ogg->body[is_opus ? 9 : 11], is_opus ? OPUS_RATE : sg_little_32(ogg->body + 12)));
    page first_page = ogg->page;
    uint8_t identification[FULL_SEGMENT];
    if (first_page.body_bytes >= sizeof identification) {
        return sg_damaged(audio, "its first Ogg page holds more than a header");
    }
    memcpy(identification, ogg->body, first_page.body_bytes);

    sg_comments comments = sg_comments_begin(audio->info.rate, is_opus ? 8 : 7);
    SG_TRY(replace_comments(ogg, &comments, is_opus ? no_opus_comments : no_vorbis_comments, sizeof no_opus_comments));
    sg_comments_give_loop(&comments, &audio->info);
    splice->from = ogg->page.end;
    /* The first page is numbered anew, so that no gap shows where the pages of comments were. */
    put_little_32(first_page.header + SEQUENCE_AT, ogg->sequence - 2);
    SG_TRY(append_page(ogg, splice, &first_page, identification));
    return append_page(ogg, splice, &ogg->page, ogg->body);
}

/* The libraries would take a stream whose first page of audio is lost for one that begins later. */
static segue_status check_first_audio(reader *ogg) {
    while (!(ogg->page.header[FLAGS_AT] & LAST_PAGE) && (int64_t)sg_little_64(ogg->page.header + GRANULE_AT) <= 0) {
        SG_TRY(next_page(ogg));
    }
    return SEGUE_OK;
}

/* Searches back from the file's end, past a tag or a torn page, for a sound page. */
static segue_status find_last_page(reader *ogg, bool *found) {
    enum { WINDOW = 4096, MOST_TRIES = 64 };
    uint8_t window[WINDOW + 3];
    uint64_t length = ogg->audio->input.file->length;
    int tries = 0;
    for (uint64_t end = length; end > 0 && length - end < TAIL_LIMIT && !*found;) {
        uint64_t begin = end - SG_MIN(end, WINDOW);
        size_t got = 0;
        SG_TRY(sg_input_read(&ogg->audio->input, begin, window, (size_t)(end - begin) + 3, &got));
        for (size_t at = got; at >= 4 && !*found; at--) {
            if (memcmp(window + at - 4, "OggS", 4) == 0 && tries++ < MOST_TRIES) {
                SG_TRY(read_page(ogg, begin + at - 4, found));
            }
        }
        end = begin;
    }
    return SEGUE_OK;
}

static segue_status refuse_chain(sg_audio *audio) {
    return sg_bad_audio(&audio->input, "is a chained Ogg file, with several streams in it; export it as one");
}

static segue_status check_last_page(reader *ogg, sg_splice *splice) {
    bool found = false;
    SG_TRY(find_last_page(ogg, &found));
    if (found && sg_little_32(ogg->page.header + SERIAL_AT) != ogg->serial) {
        return refuse_chain(ogg->audio);
    }
    if (!found || !(ogg->page.header[FLAGS_AT] & LAST_PAGE)) {
        ogg->audio->cut_off = "the last page of its Ogg stream is missing or damaged";
    }
    splice->to = found ? SG_MAX(ogg->page.end, splice->from) : ogg->audio->input.file->length;
    return SEGUE_OK;
}

static segue_status examine(reader *ogg, sg_splice *splice) {
    make_checksums(ogg->checksums);
    SG_TRY(read_headers(ogg, splice));
    SG_TRY(check_first_audio(ogg));
    return check_last_page(ogg, splice);
}

segue_status sg_ogg_open(sg_audio *audio, sg_splice *splice) {
    splice->input = &audio->input;
    reader *ogg = SG_NEW(audio->input.heap, reader, 1);
    if (!ogg) {
        return sg_input_no_memory(&audio->input);
    }
    ogg->audio = audio;
    segue_status status = examine(ogg, splice);
    sg_free(audio->input.heap, ogg);
    return status;
}

segue_status sg_ogg_set_length(sg_audio *audio, int64_t frames) {
    enum { MOST_FRAMES_A_BYTE = 4096 };
    if (frames < 0 || (uint64_t)frames / MOST_FRAMES_A_BYTE > audio->input.file->length) {
        return sg_bad_audio(&audio->input, "damaged: it states a length that it cannot hold");
    }
    audio->info.frames = (uint64_t)frames;
    return SEGUE_OK;
}

/* A chain whose streams share one serial number looks like damage until its pages are walked. */
segue_status sg_ogg_failure(sg_audio *audio, sg_splice *splice) {
    SG_TRY(sg_splice_check(splice));
    page found = {.is_whole = true, .end = splice->from};
    while (found.is_whole) {
        SG_TRY(read_page_header(&audio->input, found.end, &found));
        if (found.is_whole && (found.header[FLAGS_AT] & FIRST_PAGE)) {
            return refuse_chain(audio);
        }
    }
    return sg_damaged(audio, "an Ogg page is missing or cannot be decoded");
}

segue_status sg_ogg_check_read(sg_audio *audio, sg_splice *splice, long frames) {
    bool at_end = audio->position == audio->info.frames;
    bool as_stated = frames > 0 ? !at_end : frames == 0 && (at_end || audio->cut_off);
    return as_stated ? sg_splice_check(splice) : sg_ogg_failure(audio, splice);
}

void sg_ogg_close(sg_audio *audio, sg_splice *splice) {
    sg_free(audio->input.heap, splice->head);
}
