/* The kernels for rules that are only known at run time: they call through `game->rules`. */
#ifndef SADDLE_SEARCH_RUNTIME_ENGINE_H
#define SADDLE_SEARCH_RUNTIME_ENGINE_H

#include "game/game.h"

extern const saddle_engine saddle_runtime_engine;

#endif
