/* Turns a copy of the recorder's journal into a scenario. */
#include "engine/engine.h"

#include "engine/recording/copy.h"
#include "engine/recording/restore.h"

#include <inttypes.h>

/* Just within what a scenario may have, so that every recording can be replayed. */
enum { MOST_RECORDS = 3900000, MOST_BYTES = 255 << 20, MOST_SECONDS = 23 * 3600 };

static uint64_t count_records(const sg_journal *journal) {
    return journal->end.records - journal->oldest.records;
}

static bool starts_well(const segue_recording *recording, uint64_t most_records) {
    const sg_summary *summary = &recording->summary;
    uint64_t first_frame = summary->types[SG_CHECKPOINT].entries->frame;
    return sg_summary_order(summary, SG_CHECKPOINT, 0) == summary->count && first_frame >= recording->begin &&
           count_records(&recording->journal) <= most_records &&
           recording->end <= first_frame + (uint64_t)MOST_SECONDS * recording->rate;
}

/* Drops records until the rest begin with the run or at a checkpoint, and are within the limits. False if none do. */
static bool find_start(segue_recording *recording, uint64_t most_records) {
    for (; !starts_well(recording, most_records); sg_journal_drop(&recording->journal, &recording->summary, 1)) {
        if (count_records(&recording->journal) == 0) {
            return false;
        }
    }
    return true;
}

static sg_transcript transcribe(segue_recording *recording, uint64_t most_records) {
    sg_heap *heap = recording->heap;
    sg_transcript transcript = sg_transcript_begin(heap, &recording->profile, recording->end);
    if (!find_start(recording, most_records)) {
        transcript.first_frame = recording->end;
        return transcript;
    }
    if (recording->summary.count > 0) {
        sg_write_restoration(&recording->summary, &transcript);
    }
    sg_journal_cursor cursor = sg_journal_begin(&recording->journal, heap);
    transcript.lines.failed |= !cursor.trends;
    for (sg_record record; !transcript.lines.failed && sg_journal_read(&recording->journal, &cursor, &record);) {
        sg_transcript_add(&transcript, &record);
    }
    sg_free(heap, cursor.trends);
    return transcript;
}

/* What the caller and the reader are both told. */
static segue_status warn(const segue_recording *recording, const sg_transcript *transcript, uint64_t length,
                         segue_error *error) {
    sg_phrase doubts = recording->doubts;
    if (transcript->lacks_game_audio) {
        sg_phrase_add(&doubts, "%sit played audio from the game's memory, which is left out", *doubts.text ? "; " : "");
    }
    uint64_t tenths = length * 10 / recording->rate;
    if (recording->summary.count > 0) {
        return sg_fail(error, SEGUE_CHANGED,
                       "the recording has lost its start: its commands are exact for the last %" PRIu64 ".%" PRIu64
                       " s, from frame %" PRIu64 " of the run, but it cannot promise the same samples for what was "
                       "sounding by then%s%s",
                       tenths / 10, tenths % 10, transcript->first_frame, *doubts.text ? ", and " : "", doubts.text);
    }
    return *doubts.text
               ? sg_fail(error, SEGUE_CHANGED, "the recording cannot promise the same samples: %s", doubts.text)
               : SEGUE_OK;
}

static segue_status deliver(const segue_recording *recording, const sg_transcript *transcript, segue_text_fn write,
                            void *user, segue_error *error) {
    uint64_t length = transcript->last_frame - SG_MIN(transcript->last_frame, transcript->first_frame);
    segue_status status = warn(recording, transcript, length, error);
    sg_text text = {.heap = recording->heap, .failed = transcript->lines.failed};
    sg_text_print(&text, "# A Segue recording, for `segue render`.\n# rate: %u\n", recording->rate);
    if (recording->speakers != SEGUE_SPEAKERS_STEREO) {
        sg_text_print(&text, "# speakers: %s\n", sg_speakers_name(recording->speakers));
    }
    if (status != SEGUE_OK) {
        sg_text_print(&text, "# warning: %s.\n", error->message);
    }
    if (recording->own_profile) {
        sg_text_print(&text, "# It needs the profile that the game gave its engine as profile.json.\n");
    }
    if (transcript->table) {
        sg_text_print(&text, "# Its numbered tracks need the game's mounts, as `0f mount PATH` lines.\n");
    }
    if (transcript->lines.length > 0) {
        sg_text_append(&text, transcript->lines.bytes, transcript->lines.length);
    }
    sg_text_print(&text, "%" PRIu64 "f end\n", length);
    SG_TRY(sg_text_deliver(&text, write, user, error));
    return status;
}

segue_status segue_write_recording(segue_recording *recording, segue_text_fn write, void *user, segue_error *error) {
    if (!recording || !write) {
        return sg_fail(error, SEGUE_BAD_ARGUMENT, "it needs a recording, and somewhere to write");
    }
    sg_transcript transcript = transcribe(recording, MOST_RECORDS);
    while (transcript.lines.length > MOST_BYTES) {
        sg_transcript_free(&transcript);
        transcript = transcribe(recording, count_records(&recording->journal) / 4 * 3);
    }
    segue_error cause = SEGUE_INIT(segue_error);
    segue_status status = deliver(recording, &transcript, write, user, &cause);
    sg_transcript_free(&transcript);
    return status == SEGUE_OK ? SEGUE_OK : sg_fail(error, status, "%s", cause.message);
}

segue_status segue_save_recording(segue_engine *engine, segue_text_fn write, void *user) {
    SG_REQUIRE(engine, write, "there is nowhere to write");
    segue_recording *recording = NULL;
    SG_TRY(segue_copy_recording(engine, 0, &recording));
    segue_status status = segue_write_recording(recording, write, user, &engine->control.error);
    segue_destroy_recording(recording);
    return status;
}
