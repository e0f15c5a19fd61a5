#define CONNECT4_BUILD saddle_connect4_64
#include "games/connect4/engine.h"
