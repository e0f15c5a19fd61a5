/* Solving a game of simultaneous moves position by position, in floating point: each is a table
 * whose entries are the values of the next. Where positions repeat, that is done over and over
 * (Shapley, 1953). */
#ifndef SADDLE_SEARCH_STAGES_STAGES_H
#define SADDLE_SEARCH_STAGES_STAGES_H

#include "search/cfr/float_profile.h"
#include "search/hidden/unroll.h"
#include "search/stages/stage_table.h"

/* Fill in the first two, and zero the rest. */
typedef struct stage_solver {
    const unrolled_game *game;
    float_profile *profile;
    /* For the first player: each node's value; then what the profile pays there. */
    double *values;
    stage_table table;
    ARRAY(double) found;
    size_t next;   /* of the graph's closed nodes */
    double change; /* the most in this sweep */
    bool is_settled;
} stage_solver;

/* Each is false if there is no memory. The first may be run again, if the watch stopped it before
 * it settled. The second finds the profile's payoffs and gains. */
bool saddle_stages_solve(stage_solver *solver, saddle_watch *watch);
bool saddle_stages_evaluate(stage_solver *solver);
void saddle_stages_release(stage_solver *solver);

/* A position's table: a player who does not move there has one line, and no set. */
typedef struct stage_shape {
    uint32_t counts[2];
    const decision *sets[2];
} stage_shape;

stage_shape saddle_stage_shape(const unrolled_game *game, uint32_t node);

#endif
