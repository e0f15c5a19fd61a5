/* Solving a game of simultaneous moves position by position, exactly. No position may repeat. */
#ifndef SADDLE_SEQUENCE_EXACT_STAGES_H
#define SADDLE_SEQUENCE_EXACT_STAGES_H

#include "base/limits/watch.h"
#include "sequence/exact_profile.h"

/* `values` gets each node's, for the first player. False if the watch says stop. */
bool saddle_solve_stages_exactly(exact_profile *solved, const posed_game *game, fmpq *values,
                                 saddle_watch *watch);

/* That of the position after an edge. */
void saddle_stage_value(const turn_graph *graph, const fmpq *values, uint32_t node, uint32_t edge,
                        fmpq *value);

#endif
