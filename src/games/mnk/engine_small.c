#define MNK_WORDS 1
#define MNK_ENGINE DISPATCH_NAME(saddle_mnk_small)
#include "games/mnk/engine.h"
