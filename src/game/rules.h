/* What follows from a game's rules. These take the table itself, so that they fold away in a kernel
 * that is compiled for it. */
#ifndef SADDLE_GAME_RULES_H
#define SADDLE_GAME_RULES_H

#include "base/compiler.h"
#include <saddle/rules.h>

enum {
    SADDLE_STATE_ALIGNMENT = 16,
    SADDLE_MAX_DEPTH = 4096, /* plies that a search may follow, which bounds its use of the stack */
};

SADDLE_INLINE int rules_players(const saddle_rules *rules) {
    return rules->players ? rules->players : 2;
}

/* What one of two players wins, the other loses. */
SADDLE_INLINE bool rules_are_zero_sum(const saddle_rules *rules) {
    return rules_players(rules) == 2 && !rules->general_sum;
}

/* Zero-sum for two, without chance: a position has one whole number for its score. */
SADDLE_INLINE bool rules_are_combinatorial(const saddle_rules *rules) {
    return rules_are_zero_sum(rules) && !rules->chance;
}

/* A score counts the plies to a win. Such scores are never averaged. */
SADDLE_INLINE bool rules_score_distance(const saddle_rules *rules) {
    return rules_are_combinatorial(rules) && rules->win_draw_loss;
}

/* Proofs go by iterative deepening on the length of a win, and never list the positions. */
SADDLE_INLINE bool rules_prove_by_depth(const saddle_rules *rules) {
    return rules->intractable && rules_score_distance(rules);
}

SADDLE_INLINE bool rules_have_hash(const saddle_rules *rules) {
    return rules->hash || rules->key;
}

SADDLE_INLINE bool rules_are_selective(const saddle_rules *rules) {
    return rules->selective && rules_are_combinatorial(rules) && rules->features &&
           rules_have_hash(rules);
}

#define DRAWS_NEED_OPEN_TURNS                                                                      \
    "threefold_repetition and claimable_draws cannot go with hidden or simultaneous moves"

/* For a game with hidden or simultaneous moves: those hooks serve only searches that see all. */
void saddle_rules_drop_search_hooks(saddle_rules *rules);

/* NULL, or why the members of the table do not fit together. */
const char *saddle_rules_fault(const saddle_rules *rules);

#endif
