#ifndef TESTS_CROSS_FOLDER_H
#define TESTS_CROSS_FOLDER_H

/* Where the listener leaves the player's content: a name that no Windows code page can spell. */
#define CONTENT_FOLDER "музыка 音楽 🎵"

#endif
