/* The audio that sounds keep of their sources. Sounds that play a source in the same way share it. */
#ifndef SG_LOADER_SOURCES_H
#define SG_LOADER_SOURCES_H

#include "content/residency.h"
#include "loader/fingerprint.h"
#include "loader/store.h"

struct sg_loaded_source {
    /* A file of many sounds has thousands. So those of one resource form a tree, in which the bits of the scrambled
     * first frame pick the branches, and those that share a first frame form a list, newest first. */
    sg_loaded_source *branches[2]; /* of the newest alone */
    sg_loaded_source *next;
    sg_resource *resource;
    sg_residency residency;
    sg_clip *clip;        /* null for a streamed one */
    sg_streamed streamed; /* its path, its header and its file's size are set for a clip too */
    void *head;
    sg_fingerprint fingerprint; /* of the bytes that the clip or the head was made from */
    uint32_t users;             /* 0 while it is being made */
    uint32_t epoch;             /* the reload since which it is known to match its file */
};

/* The newest that would serve this usage if its file has not changed. May be null. */
sg_loaded_source *sg_loaded_source_find(const sg_store *store, const sg_source_use *use, const sg_usage *usage);

/* An empty one for a source whose `info` is known, with its room in the budget taken. Null when there is no memory. */
sg_loaded_source *sg_loaded_source_create(sg_store *store, const sg_source_use *use, const sg_residency *residency,
                                          uint64_t file_bytes);

/* Makes a finished one `use`'s, and notes that it matches its file. */
void sg_loaded_source_share(const sg_store *store, sg_loaded_source *loaded, sg_source_use *use);

/* Frees it with its last user, or if it has had none. Null is ignored. */
void sg_loaded_source_release(sg_store *store, sg_loaded_source *loaded);

#endif
