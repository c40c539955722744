/* FLAC, Vorbis and Opus. */
#include "base/numbers.h"
#include "source/decoding.h"
#include "support/encoders.h"
#include "support/signals.h"

enum { RATE = 48000, FRAMES = 70001, FLAC_LENGTH_AT = 22 };

typedef bytes (*encoder)(const recording *audio);

static const encoder encoders[] = {encode_flac, encode_vorbis, encode_opus};
static const encoder ogg_encoders[] = {encode_vorbis, encode_opus};

static bytes noise(encoder encode, recording audio) {
    audio.channels = audio.channels ? audio.channels : 2;
    audio.rate = RATE;
    float *samples = noise_signal(audio.frames + 1, audio.channels, 1);
    audio.samples = samples;
    bytes file = encode(&audio);
    free(samples);
    return file;
}

static bytes long_noise(encoder encode) {
    return noise(encode, (recording){.frames = FRAMES});
}

static bytes without_length(bytes flac) {
    bytes_set_number(&flac, FLAC_LENGTH_AT, 0, 4);
    return flac;
}

/* Counts from 0; the file's end if there are not that many. */
static size_t find(const bytes *file, const char *mark, size_t length, size_t count) {
    for (size_t at = 0; at + length <= file->length; at++) {
        if (memcmp(file->data + at, mark, length) == 0 && count-- == 0) {
            return at;
        }
    }
    return file->length;
}

static size_t page(const bytes *file, size_t number) {
    return find(file, "OggS", 4, number);
}

TEST(flac_is_lossless_at_every_depth) {
    float *samples = noise_signal(3000, 2, 1);
    for (uint32_t bits = 8; bits <= 24; bits += 4) {
        recording audio = {samples, 3000, 2, 44100, .bits = bits};
        segue_audio_info info = assert_decodes(encode_flac(&audio), samples, 3000, ldexp(1, -(int)bits));
        assert_string_equal(info.format, "flac");
        assert_int_equal(info.bits, bits);
    }
    free(samples);
}

TEST(lossy_codecs_keep_length_and_timing) {
    float *tone = sine_signal(20001, 440, RATE, 0.5);
    for (size_t at = 0; at < 20001; at++) {
        tone[at] *= fminf(1, (float)SG_MIN(at, 20000 - at) / 2000);
    }
    recording audio = {tone, 20001, 1, RATE, .serial = 1};
    assert_string_equal(assert_decodes(encode_vorbis(&audio), tone, 20001, 0.025).format, "vorbis");
    assert_string_equal(assert_decodes(encode_opus(&audio), tone, 20001, 0.025).format, "opus");
    free(tone);
}

TEST(seeks_give_what_a_straight_decode_does) {
    assert_seeks(long_noise(encode_flac), 0);
    assert_seeks(without_length(long_noise(encode_flac)), 0);
    assert_seeks(long_noise(encode_vorbis), 0);
    assert_seeks(long_noise(encode_opus), 1e-6);
}

TEST(tags_before_and_after_change_nothing) {
    for (size_t at = 0; at <= SG_COUNT(encoders); at++) {
        bytes file = {0};
        bytes_add(&file, "ID3\4\0\0\0\0\1\2", 10);
        bytes_add(&file, NULL, 130);
        bytes audio = noise(encoders[at % SG_COUNT(encoders)], (recording){.frames = 5000});
        bytes_join(&file, at == SG_COUNT(encoders) ? without_length(audio) : audio);
        bytes_add_text(&file, "TAG");
        bytes_add(&file, NULL, 125);
        assert_decodes(file, NULL, 5000, 0);
    }
}

TEST(loop_comments_are_read_in_their_usual_spellings) {
    static const struct {
        const char *comments[3];
        uint64_t begin, end;
    } cases[] = {{{"LOOPSTART=100", "LOOPLENGTH=400"}, 100, 500},
                 {{"LoopEnd=500 ", "loop_start= 100"}, 100, 500},
                 {{"LOOP-START=0", "LOOP_LENGTH=1001"}, 0, 1000},
                 {{"LOOP_START=0:00.01", "LOOP_END=0.02"}, 480, 960},
                 {{"LOOPSTART=100"}, 100, 1000},
                 {{"LOOPSTART=100", "LOOPEND=1002"}, 0, 0},
                 {{"LOOPSTART=soon", "LOOPSTARTS=1"}, 0, 0},
                 {{"LOOPSTART=99999999999999999999999", "LOOPLENGTH=5"}, 0, 0}};
    for (size_t at = 0; at < SG_COUNT(cases) * SG_COUNT(encoders); at++) {
        size_t which = at / SG_COUNT(encoders);
        recording audio = {.frames = 1000, .comments = cases[which].comments};
        segue_audio_info info = assert_decodes(noise(encoders[at % SG_COUNT(encoders)], audio), NULL, 1000, 0);
        assert_int_equal(info.has_loop, cases[which].end > 0);
        assert_int_equal(info.loop_begin, cases[which].begin);
        assert_int_equal(info.loop_end, cases[which].end);
    }
}

TEST(cover_art_is_not_held) {
    char *art = memset(must_allocate(1000001), 'A', 1000000);
    art[7] = '=';
    const char *const comments[] = {"LOOPSTART=10", art, "LOOPEND=20", NULL};
    for (size_t at = 0; at < SG_COUNT(encoders); at++) {
        decoded result = decode(noise(encoders[at], (recording){.frames = 5000, .comments = comments}), false);
        assert_ok(result.status);
        assert_true(result.info.loop_begin == 10 && result.info.loop_end == 20);
        assert_in_range(result.heap_bytes, 1, 32768);
        free(result.samples);
    }
    free(art);
}

static bytes first_part(bytes file) {
    file.length = file.length * 2 / 3;
    return file;
}

TEST(a_cut_off_file_ends_early) {
    for (size_t at = 0; at < SG_COUNT(encoders); at++) {
        assert_refused(first_part(long_noise(encoders[at])), SEGUE_ENDS_EARLY, "ends early");
        decoded result = decode(first_part(long_noise(encoders[at])), true);
        assert_status(result.status, SEGUE_ENDS_EARLY);
        assert_true(result.frames < result.info.frames);
        assert_in_range(result.frames, FRAMES / 3, FRAMES * 3 / 4);
        free(result.samples);
        assert_seeks(first_part(long_noise(encoders[at])), 1e-6);
    }
    assert_refused(first_part(without_length(long_noise(encode_flac))), SEGUE_ENDS_EARLY, "not whole");
    for (size_t at = 0; at < SG_COUNT(ogg_encoders); at++) {
        bytes file = long_noise(ogg_encoders[at]);
        file.length = page(&file, 4);
        assert_refused(file, SEGUE_ENDS_EARLY, "last page");
    }
}

TEST(a_flac_files_stated_length_is_checked) {
    bytes file = noise(encode_flac, (recording){.frames = 5000});
    file.data[FLAC_LENGTH_AT] = 0x7F;
    decoded result = decode(file, false);
    assert_status(result.opening, SEGUE_ENDS_EARLY);
    file = noise(encode_flac, (recording){.frames = 5000});
    file.data[FLAC_LENGTH_AT + 2]--;
    assert_refused(file, SEGUE_BAD_AUDIO, "more frames than it states");
}

TEST(a_changed_byte_is_never_passed_over) {
    for (size_t at = 0; at < SG_COUNT(encoders); at++) {
        bytes whole = noise(encoders[at], (recording){.frames = 20000});
        for (size_t place = 200; place < whole.length; place += whole.length / 11) {
            bytes file = {0};
            bytes_add(&file, whole.data, whole.length);
            file.data[place] ^= 0x10;
            decoded result = decode(file, false);
            assert_true(result.status == SEGUE_BAD_AUDIO || result.status == SEGUE_ENDS_EARLY);
            free(result.samples);
        }
        free(whole.data);
    }
}

TEST(a_missing_page_or_frame_is_damage) {
    for (size_t at = 0; at < 2 * SG_COUNT(ogg_encoders); at++) {
        bytes file = long_noise(ogg_encoders[at / 2]);
        size_t lost = 2 + at % 2 * 2;
        bytes_remove(&file, page(&file, lost), page(&file, lost + 1) - page(&file, lost));
        assert_refused(file, SEGUE_BAD_AUDIO, "page is missing");
    }
    for (size_t lost = 0; lost < 3; lost++) {
        bytes file = noise(encode_flac, (recording){.frames = 5 * FLAC_BLOCK, .channels = 1});
        size_t begin = find(&file, "\xFF\xF8\xAA", 3, lost);
        bytes_remove(&file, begin, find(&file, "\xFF\xF8\xAA", 3, lost + 1) - begin);
        assert_refused(file, SEGUE_BAD_AUDIO, "frame is missing");
    }
}

TEST(a_chain_is_refused_whatever_its_serial_numbers_and_lengths) {
    const size_t lengths[] = {2000, 10000, 20000};
    for (size_t at = 0; at < 4 * SG_COUNT(lengths); at++) {
        encoder encode = ogg_encoders[at % 2];
        bytes file = noise(encode, (recording){.frames = 10000});
        bytes_join(&file, noise(encode, (recording){.frames = lengths[at / 4], .serial = (int)(at / 2 % 2)}));
        assert_refused(file, SEGUE_BAD_AUDIO, "chained");
    }
}

TEST(surround_and_empty_files_are_refused) {
    assert_refused(noise(encode_flac, (recording){.frames = 100, .channels = 3}), SEGUE_BAD_AUDIO, "3 channels");
    assert_refused(noise(encode_vorbis, (recording){.frames = 100, .channels = 4}), SEGUE_BAD_AUDIO, "4 channels");
    for (size_t at = 0; at < SG_COUNT(encoders); at++) {
        assert_refused(noise(encoders[at], (recording){.frames = 0}), SEGUE_BAD_AUDIO, "no frames");
    }
}

TEST(every_fault_is_reported) {
    const char *const comments[] = {"LOOPSTART=1", NULL};
    for (size_t at = 0; at < SG_COUNT(encoders); at++) {
        assert_reports_faults(noise(encoders[at], (recording){.frames = 6000, .comments = comments}));
    }
    assert_reports_faults(without_length(noise(encode_flac, (recording){.frames = 10000})));
}

TEST(an_encoded_master_reports_each_fault) {
    float *samples = noise_signal(4800, 1, 1);
    const recording audio = {samples, 4800, 1, 48000, .notes = master_notes(44100, 4410, 1)};
    assert_int_equal(assert_decodes(encode_opus(&audio), NULL, 4410, 0).rate, 44100);
    assert_reports_faults(encode_opus(&audio));
    assert_reports_faults(encode_vorbis(&audio));
    free(audio.notes.data);
    free(samples);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flac_is_lossless_at_every_depth),
        cmocka_unit_test(lossy_codecs_keep_length_and_timing),
        cmocka_unit_test(seeks_give_what_a_straight_decode_does),
        cmocka_unit_test(tags_before_and_after_change_nothing),
        cmocka_unit_test(loop_comments_are_read_in_their_usual_spellings),
        cmocka_unit_test(cover_art_is_not_held),
        cmocka_unit_test(a_cut_off_file_ends_early),
        cmocka_unit_test(a_flac_files_stated_length_is_checked),
        cmocka_unit_test(a_changed_byte_is_never_passed_over),
        cmocka_unit_test(a_missing_page_or_frame_is_damage),
        cmocka_unit_test(a_chain_is_refused_whatever_its_serial_numbers_and_lengths),
        cmocka_unit_test(surround_and_empty_files_are_refused),
        cmocka_unit_test(every_fault_is_reported),
        cmocka_unit_test(an_encoded_master_reports_each_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
