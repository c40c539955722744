/* A private home and content folder for the editor's tests, and a model with no window. */
#ifndef TESTS_EDITOR_WORKSHOP_H
#define TESTS_EDITOR_WORKSHOP_H

#include "model/model.h"
#include "support/test.h"

enum { RATE = 48000, BAR = RATE / 2 };

/* Runs the main loop until the condition holds. */
#define WAIT_UNTIL(condition)                                                                                          \
    do {                                                                                                               \
        gint64 deadline = patience();                                                                                  \
        while (!(condition)) {                                                                                         \
            take_a_turn(deadline, #condition " at line " G_STRINGIFY(__LINE__));                                       \
        }                                                                                                              \
    } while (0)

/* A deadline: 90 seconds from now, or as many as SEGUE_PATIENCE says. */
gint64 patience(void);
void take_a_turn(gint64 deadline, const char *awaited);

/* Points the user's settings, cache and state at a new temporary folder, which also becomes the current one. */
int enter_private_home(void **state);
int leave_private_home(void **state);

/* A stereo WAV of tagged_signal, and one that holds `level` throughout. Folders are made as needed. */
void write_tagged(const char *path, size_t frames, float tag);
void write_level(const char *path, size_t frames, float level);
void write_text(const char *path, const char *text);
void write_bytes(const char *path, const char *contents, size_t length);
void write_wav(const char *path, float *samples, size_t frames); /* takes the stereo samples */

/* A number in a document's file, or its default, and a change to one as another program would make it. */
double number_in_file(const char *path, const char *field);
void change_file(const char *path, const char *field, double number);

/* Makes a content folder with audio/door (`frames` long), sound/door and sound/bell, and music/ruins: a cue of two bars
 * of BAR frames, whose sections calm (drums and pads) and fight (band) have states of the same names. */
void make_folder(const char *folder, size_t frames);

/* cmocka fixtures. They empty the home, make the folder "content", and open it in `model` on sound/door. */
int open_workshop(void **state);
int close_workshop(void **state);
#define WORKSHOP_TEST(name) cmocka_unit_test_setup_teardown(name, open_workshop, close_workshop)

extern ed_model *model;
extern GString *news;     /* all that the model has told */
extern GString *failures; /* and the failures among it, with their causes */

/* Replaces `model` by one on this output, with `folder` open. Any drafts of the earlier one are discarded. */
void start_model(const segue_output *output, const char *folder);

/* Waits until nothing is under way. */
void settle(void);

/* Each acts and settles. */
#define DO(...) (ED_ACT(model, __VA_ARGS__), settle())
#define IMPORT(type, ...) DO(type, .list = (const char *[]){__VA_ARGS__, NULL})
#define SELECT(...) DO(ED_SELECT, .list = (const char *[]){__VA_ARGS__, NULL})

/* Sets a field of the current draft to a JSON value, without settling. */
void set_field(const char *field, const char *json);
double draft_number(const char *field);
const char *draft_text(const char *field);

#endif
