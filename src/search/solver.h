/* The solver behind the public handle. */
#ifndef SADDLE_SEARCH_SOLVER_H
#define SADDLE_SEARCH_SOLVER_H

#include "game/position.h"
#include "search/graph.h"
#include "search/solution.h"
#include "search/team.h"

struct saddle_solver {
    const saddle_game *game;
    int threads;
    saddle_team *team; /* NULL until the game is first searched */
    bool needs_graph;  /* unless the depth is limited */
    saddle_graph graph;
    saddle_move *moves;
    unsigned char *states; /* room for two */
    /* The nodes that a question may take before easier ones get a turn. */
    uint64_t first_patience;

    /* The call in progress. */
    saddle_solve_options options;
    saddle_watch watch;
    bool searching; /* and not going through the graph */
    uint64_t nodes_before;
    uint64_t graph_nodes;
    solution_store store;
};

/* Fills in the store, all but its nodes and seconds (graph_solver.c). */
saddle_status saddle_solve_by_graph(saddle_solver *solver, const saddle_position *position,
                                    saddle_error *error);

#endif
