/* What a script says of its game, and the game that it then makes. */
#ifndef SADDLE_LUA_DECLARATIONS_H
#define SADDLE_LUA_DECLARATIONS_H

#include "lua/script.h"

saddle_status saddle_script_read_properties(script *loaded, saddle_classification *declared,
                                            saddle_error *error);

bool saddle_script_has_rules(const script *loaded);
static inline bool script_is_table(const script *loaded) {
    return loaded->has[HOOK_ACTIONS] && !loaded->has[HOOK_PLAY];
}

/* A game that is made owns the script, and is to be freed even after a failure. */
saddle_status saddle_script_open_game(script *loaded, saddle_classification *declared,
                                      saddle_game **game, saddle_error *error);

#endif
