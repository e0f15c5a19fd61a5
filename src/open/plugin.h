/* A game in a shared library. */
#ifndef SADDLE_OPEN_PLUGIN_H
#define SADDLE_OPEN_PLUGIN_H

#include <saddle/game.h>

saddle_status saddle_plugin_open(const char *path, saddle_game **game, saddle_error *error);

#endif
