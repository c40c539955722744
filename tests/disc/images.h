/* Builds disc images, and lists folders in memory. */
#ifndef TESTS_DISC_IMAGES_H
#define TESTS_DISC_IMAGES_H

#include "support/bytes.h"

enum { ISO_SECTOR = 2048, RAW_SECTOR = 2352 };

/* Where the two directories and the files begin. */
enum { ISO_ROOT_SECTOR = 19, ISO_MUSIC_SECTOR = 21, ISO_FILES_SECTOR = 25 };

typedef struct iso_file {
    const char *name;
    bytes content;
    const uint16_t *joliet_name; /* may be null, and so may the next */
    const char *rock_ridge_name;
} iso_file;

/* An image whose folder MUSIC holds the files. Uses up their contents. */
bytes iso_image(const iso_file *files, size_t count);

/* Wraps each sector in `before` bytes and as many after as make `stride`. Uses up the image. */
bytes in_raw_sectors(bytes image, size_t before, size_t stride);

/* Memory files with a `list`, in which a folder is whatever comes before a slash. */
memory_files *listed_memory_files(void);

#endif
