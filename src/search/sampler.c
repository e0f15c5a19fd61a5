#include "search/sampler.h"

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

/* The most visited of the open children, unless a settled one pays as much. A certain loss is never
 * better than a likely one. */
int saddle_sampler_choose(const saddle_sampler *const *samplers, int count, const sample_node *node,
                          sample_node *merged, double *payoff) {
    int best[2] = {-1, -1}; /* open, and settled */
    double payoffs[2] = {0};
    int64_t most_visits = -1;
    int plies = 0;
    for (int i = 0; i < node->count; i++) {
        double pays = merge(samplers, count, node, i, merged);
        if (merged->settled ? best[1] < 0 || sample_prefers(pays, merged->plies, payoffs[1], plies)
                            : merged->visits > most_visits ||
                                  (merged->visits == most_visits && pays > payoffs[0])) {
            best[merged->settled] = i;
            payoffs[merged->settled] = pays;
            plies = merged->settled ? merged->plies : plies;
            most_visits = merged->settled ? most_visits : merged->visits;
        }
    }
    bool settled = best[0] < 0 || (best[1] >= 0 && payoffs[1] >= payoffs[0] &&
                                   (payoffs[1] > samplers[0]->lowest || node->settled));
    *payoff = merge(samplers, count, node, best[settled], merged);
    return best[settled];
}
