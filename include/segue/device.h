/* The system's audio device. Link Segue::device for it. */
#ifndef SEGUE_DEVICE_H
#define SEGUE_DEVICE_H

#include "segue/output.h"

/* The default device, for segue_config's `output`. Opening it fails with SEGUE_NO_DEVICE where there is none, and
 * closing it waits until what has been rendered is heard. Any thread; never blocks. */
SEGUE_API const segue_output *segue_device_output(void);

#endif
