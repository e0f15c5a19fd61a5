#define MNK_WORDS MNK_MAX_WORDS
#define MNK_BUILD THIS_EDITION(saddle_mnk_large)
#include "games/mnk/engine.h"
