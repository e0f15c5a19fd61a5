/* All the kernels. A game's engine unit includes this, and names its rules with SADDLE_COMPILE_FOR.
 * The build joins it and all that it includes into <saddle/kernels.h>, for users' games. */
#ifndef SADDLE_SEARCH_KERNELS_H
#define SADDLE_SEARCH_KERNELS_H

#include "game/count/count_kernel.h"
#include "search/mcts/uct.h"
#include "search/play/alpha_beta.h"
#include "search/proof/kernel.h"

/* Compiles the kernels for a `static const` rules table. */
#define SADDLE_COMPILE_FOR(rules_table)                                                            \
    SADDLE_INLINE const saddle_rules *saddle_unit_rules(const saddle_game *game) {                 \
        (void)game;                                                                                \
        return &(rules_table);                                                                     \
    }

#define SADDLE_KERNELS                                                                             \
    .count = count_root, .prove = proof_search_root, .search = play_search, .mcts = mcts_search

/* Initialises a saddle_engine with this unit's copy of the kernels. */
#define SADDLE_ENGINE(rules_table)                                                                 \
    { .rules = (rules_table), SADDLE_KERNELS }

#endif
