/* A DAW's MIDI file, and the cue that import makes of it. The first three bytes are the stem's length and the options.
 */
#include "authoring/midi.h"

#include "authoring/document.h"
#include "authoring/new_cue.h"
#include "fuzz/fuzz.h"

#include <glib/gstdio.h>
#include <string.h>

enum { OPTION_BYTES = 3 };

static authoring_midi *read_midi(const uint8_t *data, size_t size) {
    g_autofree char *path = NULL;
    g_autoptr(GError) error = NULL;
    fuzz_require(g_close(g_file_open_tmp("segue-XXXXXX.mid", &path, NULL), NULL));
    fuzz_require(
        g_file_set_contents_full(path, (const char *)data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    authoring_midi *midi = authoring_read_midi(path, &error);
    fuzz_require(midi ? !error : g_str_has_prefix(error->message, path));
    g_remove(path);
    return midi;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(authoring_midi) midi = size > OPTION_BYTES ? read_midi(data + OPTION_BYTES, size - OPTION_BYTES) : NULL;
    if (!midi) {
        return 0;
    }
    const authoring_source stem = {
        "audio/a", .info = {.rate = 8000, .channels = 1, .frames = 1 + 1000U * data[0] + data[1]}, .tempo_map = midi};
    const authoring_stems stems = {
        &stem, 1, .grid = {.intro_bars = data[2] % 2U, .bars = data[2] / 2U % 4, .pickup_beats = (data[2] >> 3) / 6.0}};
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) cue = authoring_new_cue("music/a", &stems, &error);
    fuzz_require(cue ? !error : g_utf8_validate(error->message, -1, NULL));
    /* A cue that comes of it is a right one, or else it is past a limit, and import says so. */
    g_autoptr(GBytes) text = cue ? authoring_format(cue, "music", "a.json", &error) : NULL;
    fuzz_require(!cue || text || strstr(error->message, "but it must be"));
    return 0;
}

#define SEED(text)                                                                                                     \
    { text, sizeof(text) - 1 }

void fuzz_seeds(seed_fn add) {
    static const struct {
        const char *data;
        size_t length;
    } tracks[] = {
        SEED("\0\xff\x51\3\7\x0a\xe2\0\xff\x58\4\4\2\30\10\x83\0\xff\x58\4\6\3\30\10\0\xff\x51\3\11\x27\xc0"),
        SEED("\0\xff\x58\4\1\2\30\10\x60\xff\x58\4\4\2\30\10\0\xff\6\4T\xfcr!\x30\xff\7\1x\x10\xff\x51\3\10\0\0"),
        SEED("\0\xf0\5\x7e\x7f\11\1\xf7\0\xff\0\0\x82\x20\x90\x3c\x40\x60\x3c\0\0\xff\6\3End")};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(tracks); i++) {
        bytes file = {0};
        bytes_add(&file, i % 2 ? "\x44\x10\x30" : "\x3f\xe7\0", OPTION_BYTES);
        bytes_add(&file, "MThd\0\0\0\6\0\0\0\1\0\x60MTrk\0\0\0", 21);
        bytes_add_number(&file, tracks[i / 2].length + 4, 1);
        bytes_add(&file, tracks[i / 2].data, tracks[i / 2].length);
        bytes_add(&file, "\0\xff\x2f\0", 4);
        add(file);
    }
}
