/* The equilibria of a table or a tree, with all that reports need beyond the public struct. */
#ifndef SADDLE_ANALYSIS_SOLVED_GAME_H
#define SADDLE_ANALYSIS_SOLVED_GAME_H

#include "exact/number_list.h"
#include "matrix/matrix_solution.h"
#include "sequence/reduced_table.h"
#include "sequence/sequence_form.h"
#include <saddle/equilibria.h>
#include <saddle/rules.h>

/* What saddle_equilibria_at last gave, and the memory that it points to. */
typedef struct equilibrium_view {
    saddle_equilibrium public;
    number_list numbers; /* the payoffs, and then each player's probabilities */
    const saddle_number *strategies[MATRIX_MAX_PLAYERS];
    size_t lengths[MATRIX_MAX_PLAYERS];
    double *atoms; /* in a continuous game, each player's actions and then their probabilities */
    const double *actions[SADDLE_MAX_PLAYERS], *probabilities[SADDLE_MAX_PLAYERS];
    size_t action_counts[SADDLE_MAX_PLAYERS];
} equilibrium_view;

static inline void view_release(equilibrium_view *view) {
    saddle_numbers_release(&view->numbers);
    free(view->atoms);
    *view = (equilibrium_view){0};
}

typedef struct solved_game {
    saddle_equilibria public;
    saddle_equilibria_options options;
    int player_count;
    matrix_solution table; /* without a matrix after the sequence form, or an early stop */
    size_t *pure;
    fmpq gap; /* the sum of the players' regrets, which in a zero-sum game is the duality gap */

    struct continuous_solution *continuous; /* for such a game, in place of `table` */

    /* For a tree. */
    decision_map map;
    reduced_table reduced;
    sequence_solution sequence;

    equilibrium_view view;
} solved_game;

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

static inline bool solved_is_strictly_competitive(const solved_game *solved) {
    return solved->table.matrix
               ? matrix_is_strictly_competitive(solved->table.matrix)
               : solved->map.tree && tree_is_strictly_competitive(solved->map.tree);
}

/* Whether it has behaviour strategies, which with perfect recall match any mix (Kuhn's theorem). */
static inline bool has_behaviour(const solved_game *solved) {
    return solved->map.tree && solved->map.forgetful == NOBODY;
}

/* The caller releases it. */
mix saddle_solved_behaviour(const solved_game *solved, size_t index, int player, size_t set);

/* Bounds on the value of a strictly competitive game, rounded outwards to decimals. They hold
 * whether or not the solution is exact. False if there are none. */
bool saddle_solved_bounds(const solved_game *solved, fmpq bounds[2]);

#endif
