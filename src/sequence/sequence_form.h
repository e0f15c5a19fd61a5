/* Solving a two-player constant-sum game with perfect recall, by one linear program of the size of
 * its tree. */
#ifndef SADDLE_SEQUENCE_SEQUENCE_FORM_H
#define SADDLE_SEQUENCE_SEQUENCE_FORM_H

#include "base/limits/watch.h"
#include "matrix/mix.h"
#include "sequence/decisions.h"

/* A zeroed one may be released. */
typedef struct sequence_solution {
    bool found, exact, unique;
    ARRAY(mix) behaviours[2]; /* at each of the player's sets */
    fmpq payoffs[2], gains[2];
} sequence_solution;

saddle_status saddle_sequence_form_solve(sequence_solution *solved, const decision_map *map,
                                         bool approximate, saddle_watch *watch,
                                         saddle_error *error);
void saddle_sequence_solution_release(sequence_solution *solved);

#endif
