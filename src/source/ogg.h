/* The Ogg container, for what libvorbisfile and opusfile pass over in silence: damage at either end, a missing last
 * page, a chain. It also keeps the comments, which may hold megabytes of cover art, away from them. */
#ifndef SG_SOURCE_OGG_H
#define SG_SOURCE_OGG_H

#include "source/codec.h"

segue_status sg_ogg_identify(sg_audio *audio, const sg_codec **codec);

/* Reads the format and the loop, checks both ends of the file, and makes what the library is to read. */
segue_status sg_ogg_open(sg_audio *audio, sg_splice *splice);

/* Takes the length that the library found, unless the file is too small for it. */
segue_status sg_ogg_set_length(sg_audio *audio, int64_t frames);

/* The failure to report when the library has failed, or has given another length than it stated. */
segue_status sg_ogg_failure(sg_audio *audio, sg_splice *splice);

/* Makes a library's result of a read, in frames or below 0, a status. */
segue_status sg_ogg_check_read(sg_audio *audio, sg_splice *splice, long frames);

void sg_ogg_close(sg_audio *audio, sg_splice *splice);

#endif
