/* The equilibria of a table or a tree, with what their public face leaves out. */
#ifndef SADDLE_ANALYSIS_SOLVED_GAME_H
#define SADDLE_ANALYSIS_SOLVED_GAME_H

#include "exact/number_list.h"
#include "matrix/matrix_solution.h"
#include "sequence/reduced_table.h"
#include "sequence/sequence_form.h"
#include <saddle/equilibria.h>
#include <saddle/rules.h>

typedef struct solved_game {
    saddle_equilibria public;
    saddle_equilibria_options options;
    int player_count;
    matrix_solution table; /* without a matrix after the sequence form, or an early stop */
    size_t *pure;
    fmpq gap;

    struct continuous_solution *continuous; /* for such a game, in place of `table` */

    /* For a tree. */
    decision_map map;
    reduced_table reduced;
    sequence_solution sequence;

    /* What saddle_equilibria_at last gave. */
    saddle_equilibrium shown;
    number_list numbers;
    const saddle_number *strategies[MATRIX_MAX_PLAYERS];
    size_t lengths[MATRIX_MAX_PLAYERS];
    double *shown_atoms;
    const double *actions[SADDLE_MAX_PLAYERS], *probabilities[SADDLE_MAX_PLAYERS];
    size_t action_counts[SADDLE_MAX_PLAYERS];
} solved_game;

/* These two are in solved_continuous.c. The index counts equilibria, and then the other findings.
 */
saddle_status saddle_solve_continuous_game(solved_game *solved, const saddle_matrix *matrix,
                                           saddle_watch *watch, saddle_error *error);
const saddle_equilibrium *saddle_show_finding(solved_game *solved, size_t index);

static inline const fmpq *solved_payoffs(const solved_game *solved, size_t index) {
    return solved->table.matrix ? list_payoffs(&solved->table.list, index)
                                : solved->sequence.payoffs;
}

/* What each of two players could gain by deviating from an equilibrium that is not exact. */
static inline const fmpq *solved_gains(const solved_game *solved) {
    return solved->table.matrix ? solved->table.gains : solved->sequence.gains;
}

static inline size_t solved_component(const solved_game *solved, size_t index) {
    return solved->table.matrix ? solved->table.list.equilibria.items[index].component : 0;
}

/* Whether the method was inexact, and not just the payoffs that it was given. */
static inline bool solved_in_floats(const solved_game *solved) {
    return solved->table.matrix ? !solved->table.exact
                                : solved->sequence.found && !solved->sequence.exact;
}

static inline bool solved_is_duel(const solved_game *solved) {
    return solved->table.matrix
               ? matrix_is_strictly_competitive(solved->table.matrix)
               : solved->map.tree && tree_is_strictly_competitive(solved->map.tree);
}

/* Whether it has a probability for each action at each information set. */
static inline bool has_behaviour(const solved_game *solved) {
    return solved->map.tree && solved->map.forgetful == NOBODY;
}

/* The caller releases it. */
mix saddle_solved_behaviour(const solved_game *solved, size_t index, int player, size_t set);

/* Bounds on a duel's value that hold whether or not it is exact, rounded outwards to decimals.
 * False if there are none. */
bool saddle_solved_bounds(const solved_game *solved, fmpq bounds[2]);

#endif
