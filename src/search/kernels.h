/* All the kernels. A game's engine unit includes this and defines rules_of. */
#ifndef SADDLE_SEARCH_KERNELS_H
#define SADDLE_SEARCH_KERNELS_H

#include "game/count_kernel.h"
#include "search/solve_kernel.h"

/* Defines rules_of for a `static const` rules table. */
#define SADDLE_COMPILE_FOR(rules_table)                                                            \
    SADDLE_INLINE const saddle_rules *rules_of(const saddle_game *game) {                          \
        (void)game;                                                                                \
        return &(rules_table);                                                                     \
    }

/* Initialises a saddle_engine with this unit's copy of the kernels. */
#define SADDLE_ENGINE(rules_table)                                                                 \
    { .rules = (rules_table), .count = count_root, .prove = solve_root }

#endif
