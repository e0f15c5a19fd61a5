/* Monte Carlo tree search, compiled once for each game: UCT, with proven results backed up as in
 * Winands, Björnsson and Saito's MCTS-Solver. */
#ifndef SADDLE_SEARCH_MCTS_KERNEL_H
#define SADDLE_SEARCH_MCTS_KERNEL_H

#include "game/rules_of.h"
#include "search/mcts/mcts.h"
#include <math.h>
#include <string.h>

SADDLE_INLINE void sample_read_payoffs(saddle_sampler *sampler, const void *state,
                                       double *payoffs) {
    const saddle_rules *rules = rules_of(sampler->game);
    for (int player = 0; player < rules_players(rules); player++) {
        double payoff = game_payoff(sampler->game, rules, state, player);
        sampler->lowest = payoff < sampler->lowest ? payoff : sampler->lowest;
        sampler->highest = payoff > sampler->highest ? payoff : sampler->highest;
        payoffs[player] = payoff;
    }
}

/* Plays into the spare state, and returns whose turn it then is. */
SADDLE_INLINE int sample_play(saddle_sampler *sampler, saddle_move move) {
    const saddle_rules *rules = rules_of(sampler->game);
    sampler->nodes++;
    rules->play(sampler->game, sampler->state, move, sampler->spare);
    return game_turn(sampler->game, rules, sampler->spare);
}

SADDLE_INLINE void sample_step(saddle_sampler *sampler, int turn) {
    size_t stride = size_round_up(sampler->game->shape.state_size, SADDLE_STATE_ALIGNMENT);
    unsigned char *first = sampler->states + stride;
    sampler->state = sampler->spare;
    sampler->spare = sampler->state == first ? first + stride : first;
    sampler->turn = turn;
}

SADDLE_INLINE void sample_enter(saddle_sampler *sampler, sample_node *child) {
    child->turn = (int8_t)sample_play(sampler, child->move);
    if (child->turn == SADDLE_GAME_OVER) {
        sample_read_payoffs(sampler, sampler->spare, child->payoffs);
        child->settled = true;
    }
}

SADDLE_INLINE void sample_settle_chance(const saddle_sampler *sampler, sample_node *node) {
    int players = rules_players(rules_of(sampler->game));
    double sums[SADDLE_MAX_PLAYERS] = {0};
    double total = 0;
    for (int i = 0; i < node->count; i++) {
        const sample_node *child = sample_child(sampler, node, i);
        if (!child->settled)
            return;
        total += child->weight;
        for (int player = 0; player < players; player++)
            sums[player] += child->weight * child->payoffs[player];
    }
    for (int player = 0; player < players; player++)
        node->payoffs[player] = sums[player] / total;
    node->plies = 1;
    node->settled = true;
}

/* A node is settled once all its children are, or one that pays the mover the most there is. */
SADDLE_INLINE void sample_try_to_settle(const saddle_sampler *sampler, sample_node *node) {
    const saddle_rules *rules = rules_of(sampler->game);
    if (node->turn == SADDLE_CHANCE) {
        sample_settle_chance(sampler, node);
        return;
    }
    const sample_node *best = NULL;
    bool all = true;
    for (int i = 0; i < node->count; i++) {
        const sample_node *child = sample_child(sampler, node, i);
        all &= child->settled;
        if (child->settled && (!best || sample_prefers(child->payoffs[node->turn], child->plies,
                                                       best->payoffs[node->turn], best->plies)))
            best = child;
    }
    if (!best || (!all && best->payoffs[node->turn] < game_payoff_limit(sampler->game, rules)))
        return;
    memcpy(node->payoffs, best->payoffs, (size_t)rules_players(rules) * sizeof(double));
    node->plies = (int16_t)(best->plies + 1);
    node->settled = true;
}

/* Ends one trial, and goes back to the root for the next. A mover whose settled move looks better
 * than the one that was tried would take it, and so its payoffs go on up. */
SADDLE_INLINE void sample_back_up(saddle_sampler *sampler, const double *payoffs) {
    int players = rules_players(rules_of(sampler->game));
    for (int depth = sampler->depth; depth >= 0; depth--) {
        sample_node *node = sampler->path[depth];
        if (depth < sampler->depth && sampler->path[depth + 1]->settled)
            sample_try_to_settle(sampler, node);
        const sample_node *sure = depth < sampler->depth ? sampler->sure_things[depth] : NULL;
        if (sure && sure->payoffs[node->turn] > sampler->path[depth + 1]->payoffs[node->turn])
            payoffs = sure->payoffs;
        node->visits += node->visits < UINT32_MAX;
        for (int player = 0; player < players && !node->settled; player++) {
            double mean = node->visits > 1 ? node->payoffs[player] : 0;
            node->payoffs[player] = mean + (payoffs[player] - mean) / node->visits;
        }
    }
    sampler->phase = SAMPLE_DESCENDING;
    sampler->depth = 0;
    sampler->state = sampler->states;
    sampler->turn = (int)sampler->path[0]->turn;
}

SADDLE_INLINE sample_node *sample_select_outcome(saddle_sampler *sampler, const sample_node *node) {
    int64_t total = 0;
    for (int i = 0; i < node->count; i++)
        total += sample_child(sampler, node, i)->weight;
    int64_t left = (int64_t)(random_fraction(&sampler->seed) * (double)total);
    int index = 0;
    while (index < node->count - 1 && (left -= sample_child(sampler, node, index)->weight) >= 0)
        index++;
    return sample_child(sampler, node, index);
}

/* The open child with the highest upper confidence bound, if there is one. */
SADDLE_INLINE sample_node *sample_select(saddle_sampler *sampler, const sample_node *node) {
    const double exploration = 0.45;
    double spread = sampler->highest > sampler->lowest ? sampler->highest - sampler->lowest : 1;
    double reach = exploration * spread * sqrt(log(node->visits + 1.0));
    const sample_node **sure = &sampler->sure_things[sampler->depth];
    sample_node *best = sample_child(sampler, node, 0);
    double highest = -INFINITY;
    for (int i = 0; i < node->count; i++) {
        sample_node *child = sample_child(sampler, node, i);
        if (child->settled) {
            *sure =
                !*sure || child->payoffs[node->turn] > (*sure)->payoffs[node->turn] ? child : *sure;
            continue;
        }
        double bound =
            child->visits ? child->payoffs[node->turn] + reach / sqrt(child->visits) : INFINITY;
        best = bound > highest ? child : best;
        highest = bound > highest ? bound : highest;
    }
    return best;
}

/* The children are shuffled, so that the order of the rules' list favours none of them. */
SADDLE_INLINE void sample_expand(saddle_sampler *sampler, sample_node *node) {
    const saddle_game *game = sampler->game;
    const saddle_rules *rules = rules_of(game);
    int count = game_vet_count(game, rules->moves(game, sampler->state, sampler->moves));
    sampler->fuel -= count;
    if (count == 0) {
        sampler->phase = SAMPLE_PLAYING_OUT;
        return;
    }
    random_shuffle(&sampler->seed, sampler->moves, count);
    sample_add_children(sampler, node, sampler->moves, count);
    for (int i = 0; rules->weight && node->turn == SADDLE_CHANCE && i < count; i++)
        sample_child(sampler, node, i)->weight =
            int_max(1, rules->weight(game, sampler->state, sampler->moves[i]));
}

SADDLE_INLINE void sample_descend(saddle_sampler *sampler) {
    enum { SIBLINGS_A_VISIT = 16 };
    sample_node *node = sampler->path[sampler->depth];
    if (node->settled) {
        sample_back_up(sampler, node->payoffs);
    } else if (node->children) {
        sampler->sure_things[sampler->depth] = NULL;
        sample_node *child = node->turn == SADDLE_CHANCE ? sample_select_outcome(sampler, node)
                                                         : sample_select(sampler, node);
        sampler->fuel -= node->count >> 3;
        sampler->path[++sampler->depth] = child;
        sampler->nodes += child->settled;
        if (!child->settled) {
            sample_enter(sampler, child);
            sample_step(sampler, child->turn);
        }
    } else if (node->visits >
                   (uint32_t)sampler->path[sampler->depth - 1]->count / SIBLINGS_A_VISIT &&
               sampler->depth < SAMPLE_MAX_PLIES &&
               sampler->capacity - sampler->used >= (uint32_t)sampler->game->shape.max_moves) {
        sample_expand(sampler, node);
    } else {
        sampler->phase = SAMPLE_PLAYING_OUT;
        sampler->progress = 0;
    }
}

/* So a win in one is never missed, by either side. */
SADDLE_INLINE void sample_peek(saddle_sampler *sampler) {
    sample_node *node = sampler->path[sampler->depth];
    sample_node *child = sample_child(sampler, node, sampler->progress++);
    if (!child->settled)
        sample_enter(sampler, child);
    if (sampler->progress == node->count) {
        sample_try_to_settle(sampler, node);
        sampler->phase = SAMPLE_DESCENDING;
    }
}

/* A playout that does not end counts as endless. */
SADDLE_INLINE void sample_play_out(saddle_sampler *sampler) {
    const saddle_game *game = sampler->game;
    const saddle_rules *rules = rules_of(game);
    double payoffs[SADDLE_MAX_PLAYERS] = {0};
    int longest = rules->repeats ? SAMPLE_MAX_PLIES : SADDLE_MAX_DEPTH;
    if (sampler->turn == SADDLE_GAME_OVER) {
        sample_read_payoffs(sampler, sampler->state, payoffs);
    } else if (sampler->progress++ < longest) {
        int count = game_vet_count(game, rules->moves(game, sampler->state, sampler->moves));
        sampler->fuel -= count >> 3;
        if (count > 0) {
            int index = game_draw_move(game, rules, sampler->state, sampler->turn, sampler->moves,
                                       count, &sampler->seed);
            sample_step(sampler, sample_play(sampler, sampler->moves[index]));
            return;
        }
    }
    sample_back_up(sampler, payoffs);
}

/* Goes on until the fuel has run out, or the root is settled. */
static void sample_run(saddle_sampler *sampler) {
    for (; sampler->fuel > 0 && !sampler->path[0]->settled; sampler->fuel--) {
        if (sampler->phase == SAMPLE_PLAYING_OUT)
            sample_play_out(sampler);
        else if (sampler->phase == SAMPLE_DESCENDING)
            sample_descend(sampler);
        else
            sample_peek(sampler);
    }
}

#endif
