#include "source/ogg.h"

#include "base/numbers.h"
#include "source/ogg_page.h"
#include "source/restorer.h"

#include <string.h>

enum { MOST_STREAMS = 16, HEADER_LIMIT_MIB = 32, MOST_HEADER_PAGES = 20000, TAIL_LIMIT = 1 << 20, OPUS_RATE = 48000 };

/* A recount reads the whole file before its first frame plays. Past this size it is kept for what FFmpeg wrote. */
enum { ALWAYS_RECOUNTED_BYTES = 256 << 10 };

/* Follows one stream through the file's first pages. */
typedef struct opening {
    sg_audio *audio;
    sg_ogg *ogg;
    sg_ogg_reader *reader;
    uint32_t sequence;
    uint32_t page_count;
} opening;

/* How each codec's comment packet looks when it is empty. */
static const uint8_t no_vorbis_comments[] = {3, 'v', 'o', 'r', 'b', 'i', 's', 0, 0, 0, 0, 0, 0, 0, 0, 1};
static const uint8_t no_opus_comments[] = {'O', 'p', 'u', 's', 'T', 'a', 'g', 's', 0, 0, 0, 0, 0, 0, 0, 0};

static segue_status read_checked_page(sg_ogg_reader *reader, uint64_t offset, bool *is_sound) {
    SG_TRY(sg_ogg_read_page(reader, offset));
    *is_sound = reader->page.is_whole && sg_ogg_set_checksum(reader, &reader->page, reader->body);
    return SEGUE_OK;
}

/* Each stream of a file has a first page, and these come before all others. */
static segue_status find_audio_stream(sg_audio *audio, uint64_t *offset, const sg_codec **codec) {
    *offset = audio->start;
    for (int count = 0; count < MOST_STREAMS; count++) {
        sg_ogg_page found;
        uint8_t signature[8] = {0};
        SG_TRY(sg_ogg_read_page_header(&audio->input, *offset, &found));
        if (!sg_ogg_has_flag(&found, SG_OGG_FIRST_PAGE)) {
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
    return sg_foreign(audio, "not audio that Segue plays: an Ogg file with neither Vorbis nor Opus in it");
}

segue_status sg_ogg_identify(sg_audio *audio, const sg_codec **codec) {
    uint64_t offset = 0;
    return find_audio_stream(audio, &offset, codec);
}

/* Moves on to our stream's next page, which must be sound and in its turn. */
static segue_status next_page(opening *file) {
    sg_input *input = &file->audio->input;
    const sg_ogg_page *page = &file->reader->page;
    do {
        bool is_sound = false;
        if (page->end > (uint64_t)HEADER_LIMIT_MIB << 20 || file->page_count++ > MOST_HEADER_PAGES) {
            return sg_input_fail(input, SEGUE_TOO_LARGE, "has headers past the limit of %d MiB or %d Ogg pages",
                                 HEADER_LIMIT_MIB, MOST_HEADER_PAGES);
        }
        SG_TRY(read_checked_page(file->reader, page->end, &is_sound));
        if (page->end > input->file->length) {
            return sg_input_fail(input, SEGUE_ENDS_EARLY, "ends early, before its first whole page of audio");
        }
        if (!is_sound) {
            return sg_damaged(file->audio, "an Ogg page fails its checksum");
        }
    } while (sg_ogg_serial(page) != file->ogg->serial);
    return sg_ogg_sequence(page) == file->sequence++ ? SEGUE_OK : sg_damaged(file->audio, "an Ogg page is missing");
}

/* Reads up to the page where the comments end, and leaves that page with `empty` in their place. */
static segue_status replace_comments(opening *file, const uint8_t *empty, size_t empty_bytes) {
    sg_ogg_page *last = &file->reader->page;
    uint8_t *table = last->header + SG_OGG_HEADER;
    uint8_t *body = file->reader->body;
    size_t segments = 0;
    size_t bytes = 0;
    for (bool ended = false; !ended;) {
        SG_TRY(next_page(file));
        for (segments = bytes = 0; !ended && SG_OGG_HEADER + segments < last->header_bytes; segments++) {
            bytes += table[segments];
            ended = table[segments] < SG_OGG_FULL_SEGMENT;
        }
        size_t beyond = sg_comments_feed(&file->ogg->comments, body, bytes);
        SG_TRY(sg_collect_notes(file->audio, body + bytes - beyond, beyond));
    }
    memmove(body + empty_bytes, body + bytes, last->body_bytes - bytes);
    memcpy(body, empty, empty_bytes);
    last->body_bytes = last->body_bytes - bytes + empty_bytes;
    last->header_bytes -= segments - 1;
    memmove(table + 1, table + segments, last->header_bytes - SG_OGG_HEADER - 1);
    table[0] = (uint8_t)empty_bytes;
    last->header[SG_OGG_SEGMENTS_AT] = (uint8_t)(last->header_bytes - SG_OGG_HEADER);
    last->header[SG_OGG_FLAGS_AT] &= SG_OGG_LAST_PAGE;
    return SEGUE_OK;
}

static segue_status append_page(const opening *file, sg_ogg_page *added, const uint8_t *body) {
    sg_splice *splice = &file->ogg->splice;
    size_t bytes = splice->head_bytes + added->header_bytes + added->body_bytes;
    uint8_t *head = sg_resize(file->audio->input.heap, (void *)splice->head, bytes, 1);
    if (!head) {
        return sg_input_no_memory(&file->audio->input);
    }
    sg_ogg_set_checksum(file->reader, added, body);
    memcpy(head + splice->head_bytes, added->header, added->header_bytes);
    memcpy(head + splice->head_bytes + added->header_bytes, body, added->body_bytes);
    splice->head = head;
    splice->head_bytes = bytes;
    return SEGUE_OK;
}

static segue_status read_first_page(opening *file, uint64_t offset) {
    sg_ogg_page *page = &file->reader->page;
    SG_TRY(sg_ogg_read_page_header(&file->audio->input, offset, page));
    file->ogg->serial = sg_ogg_serial(page);
    file->sequence = sg_ogg_sequence(page);
    page->end = offset;
    return next_page(file);
}

static segue_status read_headers(opening *file) {
    sg_audio *audio = file->audio;
    sg_ogg *ogg = file->ogg;
    const uint8_t *body = file->reader->body;
    const sg_codec *codec = NULL;
    uint64_t first = 0;
    SG_TRY(find_audio_stream(audio, &first, &codec));
    SG_TRY(read_first_page(file, first));
    bool is_opus = codec == &sg_opus_codec;
    ogg->input_rate = sg_little_32(body + 12);
    SG_TRY(sg_audio_set_format(audio, body[is_opus ? 9 : 11], is_opus ? OPUS_RATE : ogg->input_rate));
    sg_ogg_page first_page = file->reader->page;
    uint8_t identification[SG_OGG_FULL_SEGMENT];
    if (first_page.body_bytes >= sizeof identification) {
        return sg_damaged(audio, "its first Ogg page holds more than a header");
    }
    memcpy(identification, body, first_page.body_bytes);

    ogg->comments = sg_comments_begin(audio->info.rate, is_opus ? 8 : 7);
    SG_TRY(replace_comments(file, is_opus ? no_opus_comments : no_vorbis_comments, sizeof no_opus_comments));
    sg_comments_give_loop(&ogg->comments, &audio->info);
    ogg->splice.from = file->reader->page.end;
    ogg->sequence = file->sequence;
    /* The first page is numbered anew, so that no gap shows where the pages of comments were. */
    sg_put_little(first_page.header + SG_OGG_SEQUENCE_AT, file->sequence - 2, 4);
    SG_TRY(append_page(file, &first_page, identification));
    return append_page(file, &file->reader->page, body);
}

/* The libraries would take a stream whose first page of audio is lost for one that begins later. */
static segue_status check_first_audio(opening *file) {
    const sg_ogg_page *page = &file->reader->page;
    while (!sg_ogg_has_flag(page, SG_OGG_LAST_PAGE) && sg_ogg_granule(page) <= 0) {
        SG_TRY(next_page(file));
    }
    return SEGUE_OK;
}

/* Searches back from the file's end, past a tag or a torn page, for a sound page. */
static segue_status find_last_page(sg_ogg_reader *reader, bool *found) {
    enum { WINDOW = 4096, MOST_TRIES = 64 };
    uint8_t window[WINDOW + 3];
    uint64_t length = reader->input->file->length;
    int tries = 0;
    for (uint64_t end = length; end > 0 && length - end < TAIL_LIMIT && !*found;) {
        uint64_t begin = end - SG_MIN(end, WINDOW);
        size_t got = 0;
        SG_TRY(sg_input_read(reader->input, begin, window, (size_t)(end - begin) + 3, &got));
        for (size_t at = got; at >= 4 && !*found; at--) {
            if (memcmp(window + at - 4, "OggS", 4) == 0 && tries++ < MOST_TRIES) {
                SG_TRY(read_checked_page(reader, begin + at - 4, found));
            }
        }
        end = begin;
    }
    return SEGUE_OK;
}

segue_status sg_ogg_refuse_chain(sg_audio *audio) {
    return sg_foreign(audio, "is a chained or multiplexed Ogg file, with several streams in it; import converts it");
}

static segue_status check_last_page(opening *file) {
    const sg_ogg_page *page = &file->reader->page;
    sg_splice *splice = &file->ogg->splice;
    bool found = false;
    SG_TRY(find_last_page(file->reader, &found));
    if (found && sg_ogg_serial(page) != file->ogg->serial) {
        return sg_ogg_refuse_chain(file->audio);
    }
    if (!found || !sg_ogg_has_flag(page, SG_OGG_LAST_PAGE)) {
        file->audio->cut_off = "the last page of its Ogg stream is missing or damaged";
    }
    splice->to = found ? SG_MAX(page->end, splice->from) : file->audio->input.file->length;
    return SEGUE_OK;
}

static segue_status examine(opening *file) {
    sg_ogg *ogg = file->ogg;
    SG_TRY(read_headers(file));
    SG_TRY(check_first_audio(file));
    SG_TRY(check_last_page(file));
    ogg->needs_recount = ogg->comments.is_from_ffmpeg || ogg->splice.to - ogg->splice.from <= ALWAYS_RECOUNTED_BYTES;
    return SEGUE_OK;
}

segue_status sg_ogg_open(sg_audio *audio, sg_ogg *ogg) {
    ogg->splice.input = &audio->input;
    opening file = {.audio = audio, .ogg = ogg, .reader = sg_ogg_reader_new(&audio->input)};
    if (!file.reader) {
        return sg_input_no_memory(&audio->input);
    }
    segue_status status = examine(&file);
    sg_free(audio->input.heap, file.reader);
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

/* A chain whose streams share one serial number looks like any other failure until its pages are walked. */
static segue_status check_for_chain(sg_audio *audio, sg_ogg *ogg) {
    SG_TRY(sg_splice_check(&ogg->splice));
    sg_ogg_page found = {.is_whole = true, .end = ogg->splice.from};
    while (found.is_whole) {
        SG_TRY(sg_ogg_read_page_header(&audio->input, found.end, &found));
        if (found.is_whole && sg_ogg_has_flag(&found, SG_OGG_FIRST_PAGE)) {
            return sg_ogg_refuse_chain(audio);
        }
    }
    return SEGUE_OK;
}

segue_status sg_ogg_failure(sg_audio *audio, sg_ogg *ogg) {
    SG_TRY(check_for_chain(audio, ogg));
    return sg_damaged(audio, "an Ogg page is missing or cannot be decoded");
}

segue_status sg_ogg_check_read(sg_audio *audio, sg_ogg *ogg, long frames) {
    bool at_end = audio->position == audio->info.frames;
    if (frames > 0 ? !at_end : frames == 0 && (at_end || audio->cut_off)) {
        return sg_splice_check(&ogg->splice);
    }
    if (frames < 0 || ogg->needs_recount) {
        return sg_ogg_failure(audio, ogg);
    }
    SG_TRY(check_for_chain(audio, ogg));
    return sg_foreign(audio, "its Ogg pages state another length than their packets hold; import converts it");
}

void sg_ogg_close(sg_audio *audio, sg_ogg *ogg) {
    sg_free(audio->input.heap, ogg->splice.head);
    sg_free(audio->input.heap, ogg->splice.patches);
}
