/* Opens the tracks of a cue sheet. */
#ifndef SG_DISC_TRACK_H
#define SG_DISC_TRACK_H

#include "folder.h"
#include "sheet.h"

/* Opens the whole file that holds a track. A missing one is SEGUE_BAD_CONTENT, since the sheet promised it. */
segue_status sg_track_open_file(const segue_files *files, const char *sheet_path, const sg_sheet_track *track,
                                sg_disc_hit *hit, segue_error *error);

/* Narrows that file to an audio track. Raw sectors become a WAV. */
segue_status sg_track_narrow(const sg_sheet_track *track, sg_view *view, segue_error *error);

#endif
