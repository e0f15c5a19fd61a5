/* One thread's Monte Carlo tree search, for a game with no evaluation. It works a ply at a time, so
 * it can be left after any of them. */
#ifndef SADDLE_SEARCH_MCTS_MCTS_H
#define SADDLE_SEARCH_MCTS_MCTS_H

#include "base/platform/pages.h"
#include "game/game.h"

enum { SAMPLE_MAX_PLIES = 1024, SAMPLE_UNDATED = 30000 /* plies, to a loss that has no date */ };

typedef struct sample_node {
    saddle_move move;  /* that leads here */
    uint32_t children; /* the index of the first; 0 until they are listed */
    int count;
    int weight; /* as an outcome of chance */
    uint32_t visits;
    int16_t plies; /* to the end, once it is settled */
    int8_t turn;
    bool settled;     /* its payoffs are those of best play, and no longer averages */
    double payoffs[]; /* one for each player */
} sample_node;

typedef enum sample_phase {
    SAMPLE_DESCENDING,
    SAMPLE_PEEKING, /* at new children, for those that end the game */
    SAMPLE_PLAYING_OUT,
} sample_phase;

typedef struct saddle_sampler {
    const saddle_game *game;
    saddle_pages pages; /* the nodes, with the root first */
    size_t node_size;
    uint32_t used, capacity;
    uint64_t seed;
    double lowest, highest; /* of the payoffs seen */
    saddle_move *moves;
    unsigned char *states; /* the root's, and two to play between */

    int64_t fuel;
    uint64_t nodes;
    sample_phase phase;
    int progress; /* through the children or the playout */
    void *state, *spare;
    int turn;
    int depth;
    sample_node *path[SAMPLE_MAX_PLIES + 1];
    const sample_node
        *sure_things[SAMPLE_MAX_PLIES + 1]; /* the best settled child of each, or NULL */
} saddle_sampler;

bool saddle_sampler_init(saddle_sampler *sampler, const saddle_game *game, size_t memory);
void saddle_sampler_release(saddle_sampler *sampler);

/* The root's children are these moves, in this order. */
void saddle_sampler_begin(saddle_sampler *sampler, const void *state, const saddle_move *moves,
                          int count, uint64_t seed);
/* Takes in what another search has found: that the root's child loses, in a duel. */
void saddle_sampler_refute(saddle_sampler *sampler, int index, int plies);
/* The index of the node's best child, by what all these samplers know of it. With more than one,
 * the node must be the root. `merged` gets the sum of that knowledge, but no payoffs; `payoff`
 * gets what the child pays the mover, or an estimate that allows for how few its visits are. */
int saddle_sampler_choose(const saddle_sampler *const *samplers, int count, const sample_node *node,
                          sample_node *merged, double *payoff);

SADDLE_INLINE sample_node *sample_at(const saddle_sampler *sampler, uint32_t index) {
    return (sample_node *)((unsigned char *)sampler->pages.start + index * sampler->node_size);
}

SADDLE_INLINE sample_node *sample_child(const saddle_sampler *sampler, const sample_node *node,
                                        int index) {
    return sample_at(sampler, node->children + (uint32_t)index);
}

SADDLE_INLINE void sample_add_children(saddle_sampler *sampler, sample_node *node,
                                       const saddle_move *moves, int count) {
    node->children = sampler->used;
    node->count = count;
    sampler->used += (uint32_t)count;
    for (int i = 0; i < count; i++)
        *sample_child(sampler, node, i) = (sample_node){.move = moves[i], .weight = 1};
    sampler->phase = SAMPLE_PEEKING;
    sampler->progress = 0;
}

/* Of two settled positions, the one that pays more; then the quicker gain, or the slower loss. */
SADDLE_INLINE bool sample_prefers(double payoff, int plies, double other, int other_plies) {
    if (payoff != other)
        return payoff > other;
    return payoff > 0 ? plies < other_plies : plies > other_plies;
}

#endif
