# The tools' end of the live link, for the command and the editor. Its headers are included as "link/NAME.h".
add_library(segue_link STATIC client.c games.c history.c loudness.c tables.c)
segue_compile(segue_link)
target_link_libraries(segue_link PUBLIC segue_authoring PRIVATE m)
