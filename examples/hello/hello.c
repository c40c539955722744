/* Plays a sound from the folder "content" on the speakers. */
#include <segue/segue.h>
#include <stdio.h>
#include <time.h>

int main(void) {
    segue_config config = segue_default_config();
    config.output = segue_device_output();
    segue_error error = SEGUE_INIT(segue_error);
    segue_engine *engine;

    if (segue_open(&config, &engine, &error) != SEGUE_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    if (segue_load_all(engine) != SEGUE_OK || segue_play(engine, "sound/discovery", NULL, NULL) != SEGUE_OK) {
        fprintf(stderr, "%s\n", segue_last_error(engine));
        segue_close(engine);
        return 1;
    }
    for (int frame = 0; frame < 300; frame++) { /* your game's loop */
        segue_update(engine, 0);
        nanosleep(&(struct timespec){.tv_nsec = 16000000}, NULL);
    }
    segue_close(engine);
    return 0;
}
