/* Rules in Lua, for a program that holds their text. With saddle::core, this is all of saddle::lua,
 * which needs no FLINT or SQLite. */
#ifndef SADDLE_SCRIPT_H
#define SADDLE_SCRIPT_H

#include <saddle/open.h>

/* Only `source` is needed. Texts are UTF-8, and are copied. */
typedef struct saddle_script {
    size_t size;
    const char *source;
    const char *name; /* for messages; also the game's, unless the script gives it one */
    /* For `require`: the text of a file such as "lib/board.lua", or NULL if there is none. */
    const char *(*find_module)(void *context, const char *file);
    void *context;
    uint64_t seed; /* for what it draws as it is loaded */
    saddle_compile compile;
    FILE *output; /* for its print, while the game lasts; nowhere by default */
} saddle_script;

/* For a game with turns. The script runs in a sandbox, in a Lua of its own. */
SADDLE_API saddle_status saddle_game_new_script(const saddle_script *given, saddle_game **game,
                                                saddle_error *error);

#endif
