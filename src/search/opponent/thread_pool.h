/* An opponent's search threads.
 *
 * With weighted features, or a network that plays selectively, they all run the same iterative
 * deepening, and divide the work through the transposition table and ABDADA. Otherwise each grows
 * its own Monte Carlo tree (root parallelisation) and spends a tenth of its nodes on alpha-beta,
 * which finds the short wins and traps that playouts miss. All such choices go by the count of
 * nodes; only pauses go by the clock. */
#ifndef SADDLE_SEARCH_OPPONENT_THREAD_POOL_H
#define SADDLE_SEARCH_OPPONENT_THREAD_POOL_H

#include "base/limits/timer.h"
#include "search/mcts/mcts.h"
#include "search/play/iterative_deepening.h"

typedef struct play_thread {
    uint64_t nodes; /* in this search */
    /* It works in batches of nodes, each of MCTS or of alpha-beta. */
    uint64_t batch_end;
    bool batch_is_mcts;
    mcts_tree tree;
    saddle_evaluator *evaluator; /* NULL without a network */
    play_root root;
} play_thread;

typedef struct play_pool {
    const saddle_game *game;
    bool evaluates, has_trees;
    play_tt tt;
    table_word busy_moves[PLAY_BUSY_SLOTS];
    int count;
    play_thread *threads[SADDLE_MAX_THREADS]; /* the first is the main one */
    /* The main thread calls this after each iteration, with the seconds of the slice so far. */
    void (*on_iteration)(struct play_pool *pool, double seconds);

    /* The search that was last begun. */
    bool uses_mcts;
    uint64_t most_nodes;
    saddle_timer slice;
    _Atomic uint64_t nodes;
    atomic_bool stopped; /* for good */
    atomic_bool paused;  /* until the next slice */
} play_pool;

/* These start from a zeroed pool with its game and count. */
bool saddle_play_pool_init(play_pool *pool, const saddle_weights *weights,
                           const saddle_feature *features, size_t memory);
void saddle_play_pool_release(play_pool *pool);

/* Searches until the slice or the search ends. */
void saddle_play_pool_run(play_pool *pool);

#endif
