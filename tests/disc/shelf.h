/* A player's files in memory, and their mounts. */
#ifndef TESTS_DISC_SHELF_H
#define TESTS_DISC_SHELF_H

#include "disc/images.h"
#include "segue/disc.h"
#include "source/decoding.h"

enum { SECTOR_FRAMES = 588 };

/* New for each test that is listed with shelf_test. */
extern memory_files *shelf;
extern segue_mounts *mounts;
extern segue_files mounted;

#define shelf_test(name) cmocka_unit_test_setup_teardown(name, fill_shelf, clear_shelf)
int fill_shelf(void **state);
int clear_shelf(void **state);

void must_mount(const char *path);
void unmount_all(void);

/* CD audio whose left channel counts the frames, and whose right one is `tag`. */
bytes cd_sectors(size_t sectors, int tag);
bytes cd_wav(size_t sectors, int tag);

void assert_plays(const char *path, size_t first_sector, size_t sectors, int tag);
void assert_origin(const char *path, const char *origin);
void assert_miss(const char *path, segue_status status, const char *message);

#endif
