#define CONNECT4_BUILD THIS_EDITION(saddle_connect4_64)
#include "games/connect4/engine.h"
