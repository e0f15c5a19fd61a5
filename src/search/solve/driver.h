/* The questions that make up a solution: those that find the score, follow the line and judge each
 * move. Who answers them is left open. */
#ifndef SADDLE_SEARCH_SOLVE_DRIVER_H
#define SADDLE_SEARCH_SOLVE_DRIVER_H

#include "search/solve/thread_pool.h"
#include "search/solver/solution.h"

/* What a solution is to hold; see saddle_solve_options. */
typedef struct inquiry_aim {
    int depth;
    bool outcome_only, skip_line, all_moves;
} inquiry_aim;

/* What is proven of one unfinished position, and a move that secures the lower bound. */
typedef struct inquiry_finding {
    saddle_bounds score;
    saddle_move move;
    int asked;
    int depth; /* the plies within which wins are sought; -1 for the whole game */
} inquiry_finding;

typedef struct saddle_inquiry {
    const saddle_game *game;
    /* As saddle_team_prove. */
    team_halt (*prove)(struct saddle_inquiry *inquiry, const void *state, int goal, uint64_t nodes,
                       team_answer *answer);
    /* Optional: narrows a new finding to what is already known. With it, each question depends on
     * the bounds alone, so an inquiry that is begun again comes back to the one that it left. */
    void (*recall)(struct saddle_inquiry *inquiry, const void *state, inquiry_finding *found);
    void *context;
    /* The nodes that a question may take before easier ones get a turn. */
    uint64_t first_patience;
    drawn_positions drawn; /* as `prove` has them */

    /* For those two: the moves to the state in question, and whether its move will be used. */
    ARRAY(saddle_move) path;
    bool needs_move;

    inquiry_aim aim;
    solution_draft *result;
    saddle_move *moves;
    unsigned char *states; /* room for two */
} saddle_inquiry;

/* Sets up all but the first three members after `game`. Release it either way. */
bool saddle_inquiry_init(saddle_inquiry *inquiry, const saddle_game *game);
void saddle_inquiry_release(saddle_inquiry *inquiry);

/* Fills in an empty result for an unfinished game, as far as the answers go. */
team_halt saddle_inquire(saddle_inquiry *inquiry, const void *state, inquiry_aim aim,
                         solution_draft *result);

#endif
