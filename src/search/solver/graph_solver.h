/* Solving a position through its graph, and reading the solution off it. */
#ifndef SADDLE_SEARCH_SOLVER_GRAPH_SOLVER_H
#define SADDLE_SEARCH_SOLVER_GRAPH_SOLVER_H

#include "search/solver/graph_verdicts.h"

typedef struct graph_reader {
    saddle_graph *graph;
    const saddle_solve_options *options;
    solution_draft *result;
    saddle_move *moves;    /* room for a position's */
    unsigned char *states; /* room for two */

    /* Where it stands, on a line from the position. */
    graph_node node;
    const void *state;
    size_t ply;
} graph_reader;

/* Fills in the result, all but its nodes and seconds. Adds the nodes that it expands to `nodes`. */
saddle_status saddle_solve_by_graph(graph_reader *reader, const saddle_position *position,
                                    uint64_t *nodes, saddle_error *error);

#endif
