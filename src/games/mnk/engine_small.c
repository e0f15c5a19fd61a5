#define MNK_WORDS 1
#define MNK_BUILD saddle_mnk_small
#include "games/mnk/engine.h"
