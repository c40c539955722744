# Mounted folders, disc images and cue sheets. Of the core it sees only the public headers.
add_library(segue_disc STATIC folder.c iso.c mounts.c names.c search.c sheet.c support.c track.c view.c)
segue_compile(segue_disc)
target_link_libraries(segue_disc PUBLIC segue)
