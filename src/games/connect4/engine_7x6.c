#define CONNECT4_STANDARD
#define CONNECT4_BUILD THIS_EDITION(saddle_connect4_7x6)
#include "games/connect4/engine.h"
