/* The solver behind the public handle. */
#ifndef SADDLE_SEARCH_SOLVER_H
#define SADDLE_SEARCH_SOLVER_H

#include "base/timer.h"
#include "search/solution.h"
#include "search/team.h"

struct saddle_solver {
    const saddle_game *game;
    saddle_team *team;
    saddle_move *moves;
    unsigned char *states; /* room for two */
    /* The nodes that a question may take before easier ones get a turn. */
    uint64_t first_patience;

    /* The call in progress. */
    saddle_solve_options options;
    saddle_timer timer;
    uint64_t nodes_before;
    solution_store store;
};

#endif
