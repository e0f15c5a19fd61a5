#define CONNECT4_WIDE
#define CONNECT4_BUILD THIS_EDITION(saddle_connect4_128)
#include "games/connect4/engine.h"
