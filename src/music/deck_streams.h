/* The streams of one deck, on the control thread: opened together, ready together, and lent to the renderer together.
 */
#ifndef SG_MUSIC_DECK_STREAMS_H
#define SG_MUSIC_DECK_STREAMS_H

#include "control/control.h"
#include "mixer/deck.h"
#include "music/stems.h"

/* What a deck is for, in the order in which decks get streams. */
typedef enum sg_deck_use {
    SG_USE_PLAYING,    /* the play starts with it, or has entered it */
    SG_USE_TAIL,       /* of the section before that, for a play that starts while it rings */
    SG_USE_SUCCESSOR,  /* to follow the end of the section that is playing */
    SG_USE_CHANGE,     /* for the pending change: its section, or its bridge */
    SG_USE_DESTINATION /* to follow that bridge */
} sg_deck_use;

typedef struct sg_deck_streams {
    sg_deck deck; /* first, so that the renderer's notifications lead back here */
    struct sg_deck_streams *next;
    sg_deck_use use;
    uint32_t count;            /* of its streams that are open */
    uint32_t reloads_finished; /* the loader's count when they were opened */
    bool is_bridge;
    bool lent;
    bool logged;
} sg_deck_streams;

/* A deck that a play should have. */
typedef struct sg_deck_spec {
    sg_deck_use use;
    uint32_t section;
    uint32_t turn;
    bool is_bridge;
    uint64_t cursor; /* of its entry; see sg_cursor_of_entry */

    /* In place of that, for a visit that is under way. */
    const sg_visit *visit;
    uint64_t last_pass;
    uint64_t transport;
} sg_deck_spec;

static inline sg_deck_streams *sg_streams_of(sg_deck *deck) {
    return (sg_deck_streams *)deck;
}

/* How many streams it takes to open a deck with these stems. */
uint32_t sg_streams_for(const sg_stems *stems, const sg_deck_spec *spec);

/* For each of these the deck is all zero but for its `next`, and enough streams are idle. */
void sg_deck_streams_open_track(sg_deck_streams *streams, sg_control *control, const sg_stream_order *order);
void sg_deck_streams_open_section(sg_deck_streams *streams, sg_control *control, const sg_revision *cue,
                                  const sg_deck_spec *spec, uint64_t seed);

/* Moves them on to a later entry, while the renderer does not have them. */
void sg_deck_streams_aim(sg_deck_streams *streams, const sg_section_def *section, uint32_t rate, uint64_t cursor);

/* SEGUE_OK once all are prefilled, SEGUE_NOT_READY before, or the first failure. It logs what the workers have found.
 */
segue_status sg_deck_streams_poll(sg_deck_streams *streams, const sg_log *log, segue_error *error);

/* Closes the streams of the lanes that have a bit in `lanes`. */
void sg_deck_streams_close(sg_deck_streams *streams, sg_control *control, uint64_t lanes);

#endif
