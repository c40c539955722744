/* All of Segue. The functions of device.h, disc.h and live.h are in libraries of their own. */
#ifndef SEGUE_SEGUE_H
#define SEGUE_SEGUE_H

#include "segue/analysis.h"
#include "segue/base.h"
#include "segue/bus.h"
#include "segue/clip.h"
#include "segue/content.h"
#include "segue/device.h"
#include "segue/disc.h"
#include "segue/effect.h"
#include "segue/engine.h"
#include "segue/events.h"
#include "segue/feed.h"
#include "segue/files.h"
#include "segue/game.h"
#include "segue/inspect.h"
#include "segue/lines.h"
#include "segue/live.h"
#include "segue/load.h"
#include "segue/log.h"
#include "segue/music.h"
#include "segue/output.h"
#include "segue/packages.h"
#include "segue/parameter.h"
#include "segue/replay.h"
#include "segue/save.h"
#include "segue/sound.h"
#include "segue/space.h"

#endif
