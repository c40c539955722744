/* Plays sound/hum on the device, through the shared libraries, until its standard input is closed. */
#include "folder.h"

#include "segue/device.h"
#include "segue/segue.h"

#include <stdio.h>

static bool start_humming(segue_engine *engine) {
    segue_lease lease;
    segue_voice voice;
    return segue_load(engine, (const char *[]){"sound/hum"}, 1, &lease) == SEGUE_OK &&
           segue_wait_lease(engine, lease) == SEGUE_OK && segue_play(engine, "sound/hum", NULL, &voice) == SEGUE_OK &&
           segue_update(engine, 0) == SEGUE_OK;
}

int main(void) {
    segue_config config = segue_default_config();
    config.content = CONTENT_FOLDER;
    config.output = segue_device_output();
    segue_engine *engine = NULL;
    segue_error error = SEGUE_INIT(segue_error);
    if (segue_open(&config, &engine, &error) != SEGUE_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    bool humming = start_humming(engine);
    if (humming) {
        getchar();
    } else {
        fprintf(stderr, "%s\n", segue_last_error(engine));
    }
    segue_close(engine);
    return humming ? 0 : 1;
}
