#define MNK_WORDS 1
#define MNK_BUILD THIS_EDITION(saddle_mnk_small)
#include "games/mnk/engine.h"
