#define MNK_WORDS MNK_MAX_WORDS
#define MNK_ENGINE DISPATCH_NAME(saddle_mnk_large)
#include "games/mnk/engine.h"
