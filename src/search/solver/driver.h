/* The questions that make up a solution: those that find the score, follow the line and judge each
 * move. Who answers them is left open. */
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
    int asked;
    int depth; /* the plies within which wins are sought; -1 for the whole game */
} proven_bounds;

typedef struct solve_driver {
    const saddle_game *game;
    /* As saddle_proof_pool_probe. */
    proof_halt (*prove)(struct solve_driver *driver, const void *state, int goal, uint64_t nodes,
                        proof_answer *answer);
    /* Optional: narrows a new finding to what is already known. With it, each question depends on
     * the bounds alone, so an inquiry that is begun again comes back to the one that it left. */
    void (*recall)(struct solve_driver *driver, const void *state, proven_bounds *found);
    void *context;
    /* The nodes that a question may take before easier ones get a turn. */
    uint64_t first_node_limit;
    drawn_positions drawn; /* as `prove` has them */

    /* For those two: the moves to the state in question, and whether its move will be used. */
    ARRAY(saddle_move) path;
    bool needs_move;

    solve_scope scope;
    solution_draft *result;
    saddle_move *moves;
    unsigned char *states; /* room for two */
} solve_driver;

/* Sets up all but the first three members after `game`. Release it either way. */
bool saddle_driver_init(solve_driver *driver, const saddle_game *game);
void saddle_driver_release(solve_driver *driver);

/* Fills in an empty result for an unfinished game, as far as the answers go. */
proof_halt saddle_driver_run(solve_driver *driver, const void *state, solve_scope scope,
                             solution_draft *result);

#endif
