/* The current document as something in time: its sources, loop and bars, all in source frames. */
#ifndef EDITOR_MODEL_TIMELINE_H
#define EDITOR_MODEL_TIMELINE_H

#include "authoring/positions.h"
#include "model/model.h"

typedef struct ed_row {
    const char *name;
    ed_document *source; /* null where the ID names none */
    double gain;         /* as the controls stand; 0 when it is muted, or its conditions do not hold */
    bool is_sound;       /* an item that is a sound, whose first source stands for it */
    size_t takes, take;  /* of a layer that has several: how many, and which is shown */

    /* Of a sound's item. Frames are at the timeline's rate. */
    const json_t *item;
    ed_document *unread; /* a sound that has to be read before its source is known */
    double stretch;      /* such frames in one of the source's */
    double offset;       /* where its source's first frame lies */
    double begin, end;   /* the part that is played, from there */
    double length, delay;
} ed_row;

/* Valid until the model changes. */
typedef struct ed_timeline {
    ed_row rows[ED_MOST_LAYERS];
    size_t count;
    uint32_t rate;      /* of the first source that is known, else 0 */
    double frames;      /* of the longest, at that rate */
    double left, right; /* all that there is to show */
    double zero;        /* where a play starts, which in a sound is before a delay and after a trim */
    size_t first_item;  /* a sound with more items than there are rows is shown a page at a time */
    bool can_loop, loops;
    double loop_begin, loop_end; /* without a loop, the ends */
    double fade_in, blend;       /* the lengths of a sound's or a track's, and of the seam's */
    double repeats[2];           /* the soonest and the latest that a sound starts again after `zero`; or 0 */
    double frames_a_millisecond; /* of a fade and a repeat, which go by the clock whatever the speed */
    const json_t *section;       /* null where there is no grid, and then the next is unset */
    authoring_position first_beat;
} ed_timeline;

ed_timeline ed_timeline_of(const ed_model *model);

/* The rate of the frames in a field of the current document, or 0. A sound's item counts those of its own source. */
uint32_t ed_rate_of_field(const ed_model *model, const char *field);

/* These three need a grid: the frame of a beat, the beat that a frame lies in, and the bar line nearest to a frame. */
double ed_timeline_frame(const ed_timeline *timeline, double bar, double beat);
authoring_position ed_timeline_beat(const ed_timeline *timeline, double frame);
uint32_t ed_timeline_nearest_bar(const ed_timeline *timeline, double frame);

/* These two as well: the nearest beat before the loop's end, and the frame of a marker or a change. */
authoring_position ed_nearest_beat(const ed_timeline *timeline, double frame);
double ed_timeline_place(const ed_timeline *timeline, const json_t *place);

/* The row of the item that is being heard, or null. */
const ed_row *ed_timeline_sounding(const ed_model *model, const ed_timeline *timeline);

/* The frame that is being heard, or a negative one if none of this timeline is. */
double ed_timeline_playhead(const ed_model *model, const ed_timeline *timeline);

/* The shown section of the current cue, or null. */
json_t *ed_shown_section(const ed_model *model);

/* The gain of a layer's curve at an intensity. */
double ed_curve_gain(const json_t *curve, double intensity);

/* items.c: what the conditions and the curves on gain of an item or a layer make of it, as the parameters stand. */
double ed_present_gain(const ed_model *model, const json_t *owner);
void ed_lay_out_items(ed_timeline *timeline, const ed_model *model);

/* The most milliseconds from one start of a whole sound to the next; 0 if it does not repeat. */
double ed_latest_repeat(const json_t *sound);

/* The index of the cue's stinger that is shown, and its sound as a row, whose frames are those of its source. */
size_t ed_shown_stinger(const ed_model *model);
ed_row ed_stinger_row(const ed_model *model);

#endif
