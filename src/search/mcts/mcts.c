#include "search/mcts/mcts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool saddle_sampler_init(saddle_sampler *sampler, const saddle_game *game, size_t memory) {
    sampler->game = game;
    sampler->node_size = sizeof(sample_node) + (size_t)rules_players(game->rules) * sizeof(double);
    /* The root and its children always fit. */
    size_t nodes = memory / sampler->node_size + 1 + (size_t)game->shape.max_moves;
    sampler->capacity = nodes < INT32_MAX ? (uint32_t)nodes : INT32_MAX;
    sampler->pages = saddle_pages_map(sampler->capacity * sampler->node_size);
    sampler->moves = malloc((size_t)game->shape.max_moves * sizeof *sampler->moves);
    sampler->states = malloc(3 * saddle_state_stride(game));
    return sampler->pages.start && sampler->moves && sampler->states;
}

void saddle_sampler_release(saddle_sampler *sampler) {
    saddle_pages_unmap(&sampler->pages);
    free(sampler->moves);
    free(sampler->states);
}

void saddle_sampler_begin(saddle_sampler *sampler, const void *state, const saddle_move *moves,
                          int count, uint64_t seed) {
    const saddle_game *game = sampler->game;
    sampler->seed = seed;
    sampler->lowest = game->rules->win_draw_loss ? -1 : INFINITY;
    sampler->highest = -sampler->lowest;
    sampler->state = memcpy(sampler->states, state, game->shape.state_size);
    sampler->spare = sampler->states + saddle_state_stride(game);
    sampler->turn = game->rules->turn(game, state);
    sampler->depth = 0;
    sampler->used = 1;
    sampler->path[0] = sample_at(sampler, 0);
    *sampler->path[0] = (sample_node){.turn = (int8_t)sampler->turn};
    sample_add_children(sampler, sampler->path[0], moves, count);
}

void saddle_sampler_refute(saddle_sampler *sampler, int index, int plies) {
    const sample_node *root = sampler->path[0];
    sample_node *child = sample_child(sampler, root, index);
    child->settled = true;
    child->plies = (int16_t)(int_min(plies - 1, SAMPLE_UNDATED));
    child->payoffs[root->turn] = -1;
    child->payoffs[!root->turn] = 1;
}

static double merge(const saddle_sampler *const *samplers, int count, const sample_node *node,
                    int index, sample_node *merged) {
    double sum = 0;
    double visits = 0;
    for (int i = 0; i < count; i++) {
        const sample_node *child = sample_child(samplers[i], node, index);
        *merged = *child;
        if (child->settled)
            return child->payoffs[node->turn];
        sum += child->visits ? child->visits * child->payoffs[node->turn] : 0;
        visits += child->visits;
    }
    merged->visits = visits < UINT32_MAX ? (uint32_t)visits : UINT32_MAX;
    return visits > 0 ? sum / visits : 0;
}

/* What to expect of a child before it is tried, and how many visits that expectation is worth. */
typedef struct sample_prior {
    double mean, weight;
    /* Few trials in all say little even of the mean, which is trusted this far, from 0 to 1, over
     * the payoff of an even game. */
    double trust, even;
} sample_prior;

static double even_payoff(const saddle_rules *rules, const sample_node *node) {
    double sum = 0;
    for (int player = 0; player < rules_players(rules) && node->visits && !rules->win_draw_loss;
         player++)
        sum += node->payoffs[player];
    return sum / rules_players(rules);
}

/* Among many moves, some win their first few trials by luck. So each one's mean is drawn towards
 * that of them all, and the more so the less they differ beyond what luck would explain. */
static sample_prior prior_for(const saddle_sampler *const *samplers, int count,
                              const sample_node *node) {
    const double least_weight = 2;
    sample_node child = {0};
    double visits = 0;
    double sum = 0;
    for (int i = 0; i < node->count; i++) {
        double pays = merge(samplers, count, node, i, &child);
        visits += child.settled ? 0 : child.visits;
        sum += child.settled ? 0 : child.visits * pays;
    }
    double mean = sum / fmax(1, visits);
    double spread = 0;
    double squares = 0;
    for (int i = 0; i < node->count; i++) {
        double pays = merge(samplers, count, node, i, &child);
        double tries = child.settled ? 0 : child.visits;
        spread += tries * tries * (pays - mean) * (pays - mean);
        squares += tries * tries;
    }
    /* The most variance that one trial can have, and the variance that is left for the moves. */
    double luck = fmax(0, (samplers[0]->highest - mean) * (mean - samplers[0]->lowest));
    double merit = (spread - luck * visits) / fmax(1, squares);
    double weight = merit > 0 ? fmin(luck / merit, node->count) : node->count;
    return (sample_prior){mean, fmax(least_weight, weight), visits / (visits + least_weight),
                          even_payoff(samplers[0]->game->rules, node)};
}

static double estimate(sample_prior prior, const sample_node *child, double mean) {
    if (child->settled)
        return mean;
    double drawn_in =
        (child->visits * mean + prior.weight * prior.mean) / (child->visits + prior.weight);
    return prior.even + prior.trust * (drawn_in - prior.even);
}

/* The most visited of the open children, unless a settled one pays as much. A handful of visits
 * counts for nothing beside the estimate. A certain loss is never better than a likely one. */
int saddle_sampler_choose(const saddle_sampler *const *samplers, int count, const sample_node *node,
                          sample_node *merged, double *payoff) {
    enum { HANDFUL = 8 };
    sample_prior prior = prior_for(samplers, count, node);
    int best[2] = {-1, -1}; /* open, and settled */
    double payoffs[2] = {0};
    int64_t most_visits = -1;
    int plies = 0;
    for (int i = 0; i < node->count; i++) {
        double mean = merge(samplers, count, node, i, merged);
        double pays = estimate(prior, merged, mean);
        int64_t visits = merged->visits > HANDFUL ? merged->visits : 0;
        if (merged->settled
                ? best[1] < 0 || sample_prefers(pays, merged->plies, payoffs[1], plies)
                : visits > most_visits || (visits == most_visits && pays > payoffs[0])) {
            best[merged->settled] = i;
            payoffs[merged->settled] = pays;
            plies = merged->settled ? merged->plies : plies;
            most_visits = merged->settled ? most_visits : visits;
        }
    }
    bool settled = best[0] < 0 || (best[1] >= 0 && payoffs[1] >= payoffs[0] &&
                                   (payoffs[1] > samplers[0]->lowest || node->settled));
    merge(samplers, count, node, best[settled], merged);
    *payoff = payoffs[settled];
    return best[settled];
}
