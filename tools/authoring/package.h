/* Packages: just what a game ships, with a manifest of its files, as a content folder or as one file. */
#ifndef AUTHORING_PACKAGE_H
#define AUTHORING_PACKAGE_H

#include "authoring/job.h"

#define AUTHORING_PACKAGE_ENDING ".segue"

typedef struct authoring_package_size {
    size_t files; /* without the manifest */
    uint64_t bytes;
} authoring_package_size;

typedef enum authoring_codec { AUTHORING_COPY, AUTHORING_FLAC, AUTHORING_VORBIS, AUTHORING_OPUS } authoring_codec;

typedef struct authoring_encoding {
    authoring_codec codec;
    double level; /* Vorbis's quality, or Opus's kbit/s for stereo */
} authoring_encoding;

/* "vorbis", "vorbis:6.5", "opus", "opus:96" or "flac". */
bool authoring_parse_encoding(const char *text, authoring_encoding *encoding, GError **error);

/* All zero copies everything. Both lists end with null. */
typedef struct authoring_pack_options {
    const char *const *roots; /* IDs, or folders of them that end in "/"; null means every definition */
    const char *const *only;  /* null, or such as "language=de,fr": items for the other labels are left out */
    authoring_encoding encoding;
    bool encode_again; /* also encodes what import has converted from a lossy format */
    const char *cache; /* the folder that keeps what was encoded; null for the user's own */
} authoring_pack_options;

/* Some files of a package. */
typedef struct authoring_share {
    size_t files;
    uint64_t bytes;
    uint64_t bytes_before; /* in the content folder */
} authoring_share;

typedef struct authoring_large_source {
    char id[129];
    const char *format; /* as in segue_audio_info */
    uint64_t bytes;
    double seconds;
} authoring_large_source;

/* What takes the space in a package, and what was done to its audio. */
typedef struct authoring_account {
    authoring_share whole; /* its `bytes` are all that is shipped, with the manifest */
    authoring_share music;
    authoring_share sounds;
    authoring_share documents;
    size_t encoded;
    size_t from_cache; /* of those */
    size_t lossy;      /* copied for that reason */
    size_t lossless;   /* copied, since that was asked for or was no larger */
    authoring_large_source largest[5];
    size_t largest_count;
} authoring_account;

/* Validates the roots and all that they refer to, and writes them to `out`: as one file if that ends in ".segue". It
 * must be new, empty or a package, which stays whole until the new one takes its place in one step. `options` may be
 * null. */
bool authoring_pack(const char *folder, const char *out, const authoring_pack_options *options,
                    const authoring_job *job, authoring_account *account, GError **error);

/* Reports each file that is missing, altered or not in the manifest, and fails if there is any. */
bool authoring_verify(const char *package, const authoring_job *job, authoring_package_size *size, GError **error);

#endif
