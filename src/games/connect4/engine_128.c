#define CONNECT4_WIDE
#define CONNECT4_ENGINE DISPATCH_NAME(saddle_connect4_128)
#include "games/connect4/engine.h"
