/* The list of built-in games. */
#ifndef SADDLE_GAMES_CATALOGUE_H
#define SADDLE_GAMES_CATALOGUE_H

#include "games/builtin.h"

/* The name may have parameters, as "nim:3,4" has. */
const builtin_game *saddle_builtin_find(const char *name);

#endif
