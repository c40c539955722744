# The live link, a library of its own so that a game ships without it. Of the core it sees only the public headers.
add_library(segue_live STATIC buffer.c catcher.c client.c drafts.c observer.c open.c reloader.c report.c request.c
                              $<IF:$<BOOL:${WIN32}>,os_windows.c,os_posix.c> server.c sockets.c
                              $<IF:$<BOOL:${WIN32}>,threads_windows.c,threads_posix.c>)
add_library(Segue::live ALIAS segue_live)
segue_compile(segue_live)
target_link_libraries(segue_live PUBLIC segue PRIVATE Threads::Threads)
if(WIN32)
    target_link_libraries(segue_live PRIVATE ws2_32 bcrypt advapi32)
endif()
