/* Solving in floating point by the method that suits the game: position by position, or by regret
 * minimisation. */
#ifndef SADDLE_SEARCH_STRATEGY_FLOAT_SOLVER_H
#define SADDLE_SEARCH_STRATEGY_FLOAT_SOLVER_H

#include "search/cfr/cfr.h"
#include "search/stages/stages.h"

/* A zeroed one may be released. It must stay where it is. */
typedef struct float_solver {
    const sequence_form *form;
    int threads;
    float_profile profile;
    cfr_solver *regrets;
    stage_solver stages; /* with no game, unless it goes by them */
    bool has_arrived;    /* at the gap that was last asked for, or as near as it can */
} float_solver;

/* The work after which a solve that has no limit of its own is left as it is. */
#define USUAL_SOLVING_WORK UINT64_C(5000000000)

/* For when none is given. A player who is waiting for a move makes do with less. */
cfr_goal saddle_usual_goal(const sequence_form *form, bool is_for_a_move);

static inline cfr_goal goal_of(double gap) {
    return (cfr_goal){gap, gap, 0};
}

/* These are false if there is no memory. `rules` is NULL for the form of a tree. */
bool saddle_float_solver_init(float_solver *solver, const sequence_form *form,
                              const unrolled_game *rules, int threads);
/* It may be run again. */
bool saddle_float_solver_run(float_solver *solver, cfr_goal goal, saddle_watch *watch);
/* Finds the payoffs and gains of the profile as it stands. */
bool saddle_float_solver_evaluate(float_solver *solver);
/* Frees what only further running would need. */
void saddle_float_solver_retire(float_solver *solver);
void saddle_float_solver_release(void *solver);

#endif
