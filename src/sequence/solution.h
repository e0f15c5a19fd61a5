/* One profile of behaviour strategies for a game with perfect recall, by the method that suits it:
 * exact where that is quick, and else in floating point with true bounds. */
#ifndef SADDLE_SEQUENCE_SOLUTION_H
#define SADDLE_SEQUENCE_SOLUTION_H

#include "logit/limit.h"
#include "search/strategy/float_solver.h"
#include "sequence/exact_profile.h"
#include <saddle/equilibria.h>

/* Each is a later resort than the one before. */
typedef enum sequence_method {
    BY_NOTHING,
    BY_INDUCTION,
    BY_SEQUENCE_FORM,
    BY_STAGE_GAMES,
    BY_LEMKE,
    BY_LOGIT,
    BY_REGRET,
    BY_BRANCH_AND_BOUND,
    BY_GIVEN_STRATEGY,
} sequence_method;

/* A zeroed one may be released. Its `floats` are not in the guard's records: name them with
 * ON_UNWIND. */
typedef struct sequence_solution {
    sequence_method method;
    bool exact, unique, is_faulty;
    bool falls_short; /* of a gap that was asked for */
    /* The payoffs, and the most that each player gains by deviating. Unless it `is_in_floats`, the
     * behaviour too. */
    exact_profile profile;
    bool is_in_floats;
    float_solver floats;
    logit_limit limit;  /* after that path, or Lemke's */
    fmpq *stage_values; /* of each node, after solving by stages exactly */
    size_t stage_count;
} sequence_solution;

/* Whether it is one, or as near as its method comes. */
static inline bool sequence_is_equilibrium(const sequence_solution *solved,
                                           const posed_game *game) {
    return solved->exact || solved->limit.refined ||
           (posed_form(game)->is_opposed && solved->floats.has_arrived);
}

saddle_status saddle_sequence_solve(sequence_solution *solved, posed_game *game,
                                    const saddle_equilibria_options *options, saddle_watch *watch,
                                    saddle_error *error);
/* Makes it the profile that `floats` has, evaluated afresh. */
void saddle_sequence_take_floats(sequence_solution *solved, const posed_game *game);
void saddle_sequence_solution_release(sequence_solution *solved);

/* The caller releases it. */
mix saddle_sequence_behaviour(const sequence_solution *solved, const posed_game *game, int player,
                              size_t set);
/* One of the form's numbers, in the game's own units. */
void saddle_true_amount(const posed_game *game, double amount, fmpq *number);

#endif
