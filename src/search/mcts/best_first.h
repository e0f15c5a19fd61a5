/* MCTS with a network in place of playouts. Every new child is evaluated, and values are backed up
 * by minimax, so it is best-first minimax search (Korf and Chickering, 1996) with UCT's
 * exploration.
 */
#ifndef SADDLE_SEARCH_MCTS_BEST_FIRST_H
#define SADDLE_SEARCH_MCTS_BEST_FIRST_H

#include "game/rules_of.h"
#include "search/mcts/mcts.h"
#include <string.h>

/* Of the spare state, which follows the path. */
SADDLE_INLINE bool mcts_is_repetition(const mcts_tree *tree, const saddle_rules *rules) {
    uint64_t hash = game_hash(tree->game, rules, tree->spare);
    for (int depth = tree->depth; depth >= 0; depth--) {
        if (tree->path[depth]->turn == SADDLE_CHANCE)
            return false;
        if (tree->hashes[depth] == hash)
            return true;
    }
    for (int i = 0; i < tree->past_count; i++)
        if (tree->past[i] == hash)
            return true;
    return false;
}

/* No estimate is as good as the best that can be proven. */
SADDLE_INLINE double mcts_estimate(const saddle_game *game, const saddle_rules *rules,
                                   const double *sums, int player) {
    double most = game_payoff_limit(game, rules) - (1 - SADDLE_SHORT_OF_A_WIN);
    double estimate = evaluation_estimate(rules, sums, player) * game->payoff_denominator;
    return estimate > -most ? estimate < most ? estimate : most : -most;
}

/* The child's state is the spare one. A repetition counts as a draw, but proves nothing. */
SADDLE_INLINE void mcts_evaluate(mcts_tree *tree, mcts_node *child) {
    const saddle_rules *rules = rules_of(tree->game);
    double sums[SADDLE_MAX_PLAYERS] = {0};
    if (rules->repeats && mcts_is_repetition(tree, rules)) {
        *child = (mcts_node){.move = child->move,
                             .count = MCTS_REPEATED,
                             .weight = child->weight,
                             .visits = 1,
                             .turn = child->turn};
        memset(child->payoffs, 0, (size_t)rules_players(rules) * sizeof(double));
    } else if (child->visits == 0) {
        tree->evaluator->measure(tree->evaluator, tree->spare, child->turn, sums);
        for (int player = 0; player < rules_players(rules); player++)
            child->payoffs[player] = player == 1 && rules_are_zero_sum(rules)
                                         ? -child->payoffs[0]
                                         : mcts_estimate(tree->game, rules, sums, player);
        child->visits = 1;
        child->shared_mean = (float)child->payoffs[int_max(0, tree->turn)];
    }
}

/* Minimax follows the network's worst errors, so the mean of the leaves counts as much (implicit
 * minimax backups: Lanctot, Winands, Pepels and Sturtevant, 2014). */
SADDLE_INLINE float mcts_promise(const mcts_node *child, int player) {
    return ((float)child->payoffs[player] + child->shared_mean) / 2;
}

SADDLE_INLINE void mcts_note_leaf(mcts_node *node, double payoff) {
    node->shared_mean += ((float)payoff - node->shared_mean) / (float)node->visits;
}

/* The mover's best child, or at chance their mean. */
SADDLE_INLINE void mcts_back_up_values(const mcts_tree *tree, mcts_node *node) {
    const saddle_rules *rules = rules_of(tree->game);
    if (rules->chance && node->turn == SADDLE_CHANCE) {
        mcts_average_outcomes(tree, node, rules_players(rules));
        return;
    }
    const mcts_node *best = mcts_child(tree, node, 0);
    for (int i = 1; i < node->count; i++) {
        const mcts_node *child = mcts_child(tree, node, i);
        best = child->payoffs[node->turn] > best->payoffs[node->turn] ? child : best;
    }
    for (int player = 0; player < rules_players(rules); player++)
        node->payoffs[player] = mcts_discount(rules) * best->payoffs[player];
}

#endif
