/* Ogg files whose pages or loop tags cannot be taken at their word. */
#include "base/numbers.h"
#include "source/decoding.h"
#include "support/encoders.h"
#include "support/signals.h"

#include <ogg/ogg.h>

enum { RATE = 48000, FRAMES = 150001 };
enum { GRANULE_AT = 6, SEGMENTS_AT = 26, HEADER = 27 };

typedef bytes (*encoder)(const recording *audio);

static const encoder encoders[] = {encode_vorbis, encode_opus};

static bytes noise(encoder encode, size_t frames, const char *const *comments) {
    float *samples = noise_signal(frames, 1, 1);
    bytes file = encode(&(recording){samples, frames, 1, RATE, .comments = comments});
    free(samples);
    return file;
}

static ogg_page page_at(const bytes *file, size_t offset) {
    ogg_page page = {.header = file->data + offset, .header_len = HEADER + file->data[offset + SEGMENTS_AT]};
    page.body = page.header + page.header_len;
    for (long at = HEADER; at < page.header_len; at++) {
        page.body_len += page.header[at];
    }
    return page;
}

/* Adds `shift` to the position of each page of audio from `first` on, or of that one alone. */
static bytes shifted(bytes file, int first, bool is_alone, int64_t shift) {
    int number = 0;
    for (size_t offset = 0; offset < file.length;) {
        ogg_page page = page_at(&file, offset);
        if (ogg_page_granulepos(&page) > 0 && (is_alone ? number++ == first : number++ >= first)) {
            bytes_set_number(&file, offset + GRANULE_AT, (uint64_t)(ogg_page_granulepos(&page) + shift), 8);
            ogg_page_checksum_set(&page);
        }
        offset += (size_t)(page.header_len + page.body_len);
    }
    assert_true(number > first + 1);
    return file;
}

TEST(every_packet_plays_whatever_the_pages_state) {
    static const struct {
        int first;
        bool is_alone;
        int64_t shift;
    } cases[] = {{1, true, 24},     {0, true, -24},  {0, true, 24},   {0, false, -1024},
                 {0, false, 90000}, {2, false, 700}, {2, false, -700}};
    for (size_t codec = 0; codec < SG_COUNT(encoders); codec++) {
        decoded exact = decode(noise(encoders[codec], FRAMES, NULL), false);
        for (size_t at = 0; at < SG_COUNT(cases); at++) {
            bytes file =
                shifted(noise(encoders[codec], FRAMES, NULL), cases[at].first, cases[at].is_alone, cases[at].shift);
            assert_decodes(file, exact.samples, FRAMES, 0);
        }
        free(exact.samples);
        assert_seeks(shifted(noise(encoders[codec], FRAMES, NULL), 1, false, 700), 1e-6);
    }
}

TEST(a_recount_hides_no_damage_and_reports_every_fault) {
    for (size_t codec = 0; codec < SG_COUNT(encoders); codec++) {
        bytes file = shifted(noise(encoders[codec], FRAMES, NULL), 1, false, 700);
        file.data[file.length * 2 / 3] ^= 1;
        assert_refused(file, SEGUE_BAD_AUDIO, "damaged near frame");
        assert_reports_faults(shifted(noise(encoders[codec], FRAMES / 2, NULL), 1, false, 700));
    }
}

static bytes opus_made_from(uint32_t rate, const char *start, const char *end) {
    enum { INPUT_RATE_AT = 12 };
    bytes file = noise(encode_opus, RATE / 2, (const char *const[]){start, end, NULL});
    ogg_page first = page_at(&file, 0);
    bytes_set_number(&file, (size_t)first.header_len + INPUT_RATE_AT, rate, 4);
    ogg_page_checksum_set(&first);
    return file;
}

/* The loader compares that much of a streamed sound's file to tell whether its head has changed. */
TEST(a_file_stands_just_past_what_has_been_decoded) {
    for (size_t i = 0; i < SG_COUNT(encoders); i++) {
        memory_files *folder = memory_files_create();
        sg_heap heap;
        sg_file file;
        sg_decoder *decoder = NULL;
        float samples[SG_DECODE_STEP];
        size_t got = 0;
        sg_heap_init(&heap, NULL);
        memory_files_take(folder, "a.ogg", noise(encoders[i], 4 * FRAMES, NULL));
        assert_ok(sg_file_open(&file, &folder->files, "a.ogg", NULL));
        assert_ok(sg_decoder_open(&heap, &file, false, &decoder, NULL));
        assert_ok(sg_decoder_read(decoder, samples, SG_DECODE_STEP, &got, NULL));
        assert_in_range(file.position, 1000, file.length / 2);
        sg_decoder_close(decoder);
        sg_file_close(&file);
        memory_files_destroy(folder);
    }
}

TEST(opus_loop_tags_may_count_the_frames_that_went_in) {
    static const struct {
        const char *start, *end;
        uint32_t rate, loop_begin, loop_end;
        bool is_doubtful;
    } cases[] = {{"LOOPSTART=4410", "LOOPLENGTH=17640", 44100, 4800, 24000, false},
                 {"LOOPSTART=4800", "LOOPEND=24000", 44100, 4800, 24000, false},
                 {"LOOPSTART=4800", "LOOPEND=23000", 44100, 4800, 23000, false},
                 {"LOOPSTART=0.1", "LOOPEND=0.2", 44100, 4800, 9600, false},
                 {"LOOPSTART=4410", "LOOPEND=8820", 44100, 4800, 9600, true},
                 {"LOOPSTART=4410", NULL, 44100, 4800, 24000, true},
                 {"LOOPSTART=9600", "LOOPEND=40000", 96000, 4800, 20000, false},
                 {"LOOPSTART=4410", "LOOPEND=8820", 48000, 4410, 8820, false}};
    for (size_t at = 0; at < SG_COUNT(cases); at++) {
        segue_audio_info info =
            assert_decodes(opus_made_from(cases[at].rate, cases[at].start, cases[at].end), NULL, RATE / 2, 0);
        assert_int_equal(info.loop_begin, cases[at].loop_begin);
        assert_int_equal(info.loop_end, cases[at].loop_end);
        assert_int_equal(info.warning != NULL, cases[at].is_doubtful);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_packet_plays_whatever_the_pages_state),
        cmocka_unit_test(a_recount_hides_no_damage_and_reports_every_fault),
        cmocka_unit_test(a_file_stands_just_past_what_has_been_decoded),
        cmocka_unit_test(opus_loop_tags_may_count_the_frames_that_went_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
