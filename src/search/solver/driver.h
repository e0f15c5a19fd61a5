/* The solve driver: the null-window probes that make up a solution. It does not search. A thread
 * pool answers its probes, or else a store does. */
#ifndef SADDLE_SEARCH_SOLVER_DRIVER_H
#define SADDLE_SEARCH_SOLVER_DRIVER_H

#include "search/proof/thread_pool.h"
#include "search/solver/solution.h"

/* What a solution is to hold; see saddle_solve_options. */
typedef struct solve_scope {
    int depth;
    bool outcome_only, skip_line, all_moves;
} solve_scope;

/* What is proven of one unfinished position, and a move that secures the lower bound. */
typedef struct proven_bounds {
    saddle_bounds score;
    saddle_move move;
    int probes; /* answered so far */
    int guess;  /* of a margin; a draw, where most games lie, unless there is a network */
    int depth;  /* the plies within which wins are sought; -1 for the whole game */
} proven_bounds;

typedef struct solve_driver {
    const saddle_game *game;
    /* As saddle_proof_pool_probe. */
    proof_halt (*probe)(struct solve_driver *driver, const void *state, int goal, uint64_t nodes,
                        proof_answer *answer);
    /* Optional: narrows new bounds to what is already known. With it, each goal depends on the
     * bounds alone, so a driver that is run again comes back to the probe that it left. */
    void (*recall)(struct solve_driver *driver, const void *state, proven_bounds *known);
    /* Optional: as saddle_proof_pool_guess. */
    proof_halt (*guess)(struct solve_driver *driver, const void *state, uint64_t nodes, int *score);
    void *context;
    /* The nodes that a probe may take before easier ones get a turn. */
    uint64_t first_node_limit;
    bool leaves_long_games; /* to a graph, by halting as too deep */
    drawn_positions drawn;  /* as `probe` has them */

    /* For the callbacks: the moves to the state being probed, and whether its move will be used. */
    ARRAY(saddle_move) path;
    bool needs_move;

    solve_scope scope;
    solution_draft *result;
    saddle_move *moves;
    unsigned char *states; /* room for two */
} solve_driver;

/* Sets up all but the callbacks and their context. Release it either way. */
bool saddle_driver_init(solve_driver *driver, const saddle_game *game);
void saddle_driver_release(solve_driver *driver);

/* Fills in an empty result for an unfinished game, as far as the answers go. */
proof_halt saddle_driver_run(solve_driver *driver, const void *state, solve_scope scope,
                             solution_draft *result);

#endif
