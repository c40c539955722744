/* A content folder called "content" in the scratch folder, and questions about it. */
#ifndef TESTS_AUTHORING_FIXTURES_H
#define TESTS_AUTHORING_FIXTURES_H

#include "authoring/catalog.h"
#include "authoring/folder.h"
#include "authoring/import.h"
#include "cli/run.h"

/* A scratch_test that begins with an empty content folder. */
#define content_test(name) cmocka_unit_test_setup_teardown(name, enter_content, leave_scratch)
int enter_content(void **state);

#define STRINGS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* For a call that is given `&error`. */
#define assert_done(call) assert_that(call, "%s", error->message)

/* Checks the error's code and a part of its message, and clears it. */
void assert_refused(GError **error, authoring_error code, const char *part);

/* A digest of the name and bytes of every file under a folder, hidden ones too. */
char *snapshot(const char *folder);

void assert_unchanged(const char *folder, const char *before);
void assert_same_file(const char *left, const char *right);
void assert_validates(const char *folder);

/* The IDs of a folder's catalog, joined by spaces. */
void assert_ids(const char *folder, const char *expected);

/* The compact JSON text of one top-level field of a file, with ' for ". */
void assert_field(const char *file, const char *field, const char *expected);

/* Rewrites a file with the first `old` replaced. */
void edit_text(const char *file, const char *old, const char *replacement);

/* Adds a `smpl` chunk to a WAV file; its `last` frame is part of the loop. */
void add_loop(const char *file, uint32_t first, uint32_t last);

#endif
