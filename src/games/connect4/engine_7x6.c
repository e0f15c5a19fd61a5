#define CONNECT4_STANDARD
#define CONNECT4_ENGINE DISPATCH_NAME(saddle_connect4_7x6)
#include "games/connect4/engine.h"
