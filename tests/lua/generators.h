/* The scripts in this folder that write random games. They run in the stock interpreter. */
#ifndef SADDLE_TESTS_GENERATORS_H
#define SADDLE_TESTS_GENERATORS_H

#include "support/program.h"

/* If not, it says so. */
static inline bool has_stock_lua(void) {
    bool is_installed = shell_run("", "command -v lua5.4", "")->status == 0;
    if (!is_installed)
        puts("Skipped: lua5.4 is not installed.");
    return is_installed;
}

/* Writes game.lua. Returns the arguments that would write it again, until the next call. */
static inline const char *generate_game(const char *generator, int seed, const char *option) {
    static char arguments[64];
    snprintf(arguments, sizeof arguments, "%s %d %s", generator, seed, option);
    output_of(shell_run("", "lua5.4 \"" SOURCE_FOLDER "/tests/lua/\"$1 >game.lua", arguments), 0);
    return arguments;
}

#endif
