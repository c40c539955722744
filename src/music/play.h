/* One play of a track or cue, on the control thread: from its request, through loading and prefilling, to the renderer
 * and back. A parked play gives up its streams and keeps its place, so it can go round again. */
#ifndef SG_MUSIC_PLAY_H
#define SG_MUSIC_PLAY_H

#include "music/deck_streams.h"
#include "music/history.h"

enum { SG_EARLY_STINGERS = 4 };

/* What a request names: a definition, or a file of a track table. Its strings last as long as the engine. */
typedef struct sg_music_item {
    sg_resource *resource; /* null for a file */
    sg_track_def entry;
    segue_files files;
    const char *table;
    const char *layout;
    int32_t number; /* -1 unless asked for by number */
} sg_music_item;

typedef enum sg_play_phase {
    SG_PLAY_IDLE,     /* the renderer does not have it */
    SG_PLAY_QUEUED,   /* the renderer will start it in its turn */
    SG_PLAY_SOUNDING, /* or paused in place */
    SG_PLAY_LEAVING   /* stopped or withdrawn; its streams are the renderer's until it says so */
} sg_play_phase;

/* What the game wants of a cue, and how far the renderer has been told. */
typedef struct sg_direction {
    uint32_t state;
    float intensity;
    uint64_t state_sequence;
    uint64_t intensity_sequence;
    uint16_t muted[SG_MAX_SECTIONS];

    uint32_t sent_state;
    float sent_intensity;
    uint16_t sent_muted[SG_MAX_SECTIONS];
    uint32_t plans; /* these two are the control thread's counts; see sg_lead */
    uint32_t entries;
    uint32_t planned; /* the section of the latest plan */

    /* Asked for by name while the definition was loading. */
    char early_state[SG_MAX_NAME + 1];
    char early_stingers[SG_EARLY_STINGERS][SG_MAX_NAME + 1];
    uint32_t early_stinger_count;
} sg_direction;

typedef struct sg_play {
    uint32_t slot;
    segue_music handle;
    uint64_t track; /* equal for plays of the same music */
    sg_music_item item;
    uint32_t fade;     /* as the game gave it */
    segue_boundary on; /* of the cue that it follows */
    uint64_t from_frame;
    uint64_t not_before; /* the end of its window in the queue, on the mixer's clock */

    uint64_t made_after; /* so many updates */
    sg_play_phase phase;
    sg_lease *lease;
    sg_revision *revision;      /* held once loaded; a file has none */
    sg_music_position position; /* where it starts, or last was known to be */
    bool has_played;
    bool is_exact; /* it goes on from the frame of a saved game */
    bool paused;
    bool gap_reported;
    bool cut_short;         /* it is leaving, and has been told to be quick */
    uint64_t found_loop[2]; /* a mounted file's loop, as it turned out */
    sg_track_setup setup;
    sg_deck_streams **spare_decks; /* the list that all plays take theirs from */
    sg_deck_streams *decks;
    sg_deck_streams *current; /* the one of those that it starts with or has entered last; or null */
    sg_cue_history history;
    sg_direction direction;
    segue_status failure; /* of a section's streams, for which it is being stopped */
    segue_error error;

    /* See tuning.h. Each revision is held, or null. */
    struct {
        sg_revision *latest;
        sg_revision *earlier;
        uint32_t sent_until; /* the count of commands that includes the one with the latest */
        bool is_outdated;    /* the latest is a cue that differs in more than numbers */
    } tuning;

    /* See redirect.h. */
    struct {
        bool has_goals;      /* the recording gives the cue's course, and the game's requests */
        bool is_in_doubt;    /* the recording may not fit, though the course does not say so */
        bool is_redirected;  /* the director has taken over from the recording */
        bool has_first_deck; /* of the pending change, as is the next; without a bridge they are one */
        bool has_last_deck;
        uint64_t follows;     /* the play behind which it was left waiting, or 0 */
        uint64_t supplied_on; /* the frame on which it had both, or SG_NEVER */
    } replay;

    /* See recovery.h. */
    bool renews; /* it has been stopped in order to begin again on the latest revision */
    struct {
        uint64_t at; /* render frames, as is the next */
        uint64_t until;
        bool reported;
    } retry;
} sg_play;

static inline const sg_music_def *sg_play_cue(const sg_play *play) {
    const sg_music_def *music = play->revision ? &play->revision->document->music : NULL;
    return music && music->section_count > 0 ? music : NULL;
}

static inline bool sg_play_loaded(const sg_play *play) {
    return play->revision || !play->item.resource;
}

/* The section that the game wants a cue in. */
static inline uint32_t sg_play_goal(const sg_play *play) {
    return sg_play_cue(play)->states[play->direction.state].section_index;
}

/* The state that a cue is in, until the change to its goal has come. */
uint32_t sg_play_held_state(const sg_play *play);

uint32_t sg_play_stream_count(const sg_play *play);

/* Its ID, or its file's path. */
const char *sg_music_item_name(const sg_music_item *item);

/* Equal for items that are the same music. */
uint64_t sg_music_item_key(const sg_music_item *item);

void sg_play_init(sg_play *play, uint32_t slot, segue_music handle, const sg_music_item *item,
                  sg_deck_streams **spare_decks);

/* Lets go of its definition; its streams are closed. */
void sg_play_free(sg_play *play, sg_control *control);

segue_event sg_play_event(const sg_play *play, segue_event_type type, uint64_t frame);

/* Moves its loading on: SEGUE_OK, SEGUE_NOT_READY, or the failure, whose message is the play's `error`. */
segue_status sg_play_load(sg_play *play, sg_control *control);

/* The same, but it blocks, and the message is the control thread's. */
segue_status sg_play_load_now(sg_play *play, sg_control *control);

/* Puts a cue that has not started at the start of a section. */
void sg_play_begin_in(sg_play *play, uint32_t section);

/* Opens a deck, if there are the streams for it; else null. */
sg_deck_streams *sg_play_open_deck(sg_play *play, sg_control *control, const sg_deck_spec *spec);
void sg_play_close_deck(sg_play *play, sg_control *control, sg_deck_streams *deck);

/* How many more streams a loaded play needs before it can start. */
uint32_t sg_play_streams_needed(sg_play *play, const sg_control *control);

/* Opens its streams as soon as there are streams, and answers as sg_play_load. */
segue_status sg_play_prefill(sg_play *play, sg_control *control);

/* The frames over which it fades in, or out, when the game has given `fade`: with 0, its definition's. For the second,
 * `play` may be null. */
uint32_t sg_play_fade_in(const sg_play *play, const sg_control *control, uint32_t fade);
uint32_t sg_play_fade_out(const sg_play *play, const sg_control *control, uint32_t fade);

/* Hands its first deck to the renderer, prefilled, with SG_START_TRACK or SG_QUEUE_TRACK. `fade_out` is that of the
 * music that it takes over from. */
void sg_play_send(sg_play *play, sg_control *control, sg_command_type type, uint32_t fade_in, uint32_t fade_out);

/* Returns the command, which may yet be given a boundary. */
sg_command *sg_play_stop(sg_play *play, sg_control *control, uint32_t fade, segue_reason reason);
void sg_play_close_streams(sg_play *play, sg_control *control);

/* The source frame at a place, while its streams are open. */
uint64_t sg_play_source_frame(const sg_play *play, const sg_control *control, const sg_music_position *position);

#endif
