#define CONNECT4_ENGINE DISPATCH_NAME(saddle_connect4_64)
#include "games/connect4/engine.h"
