/* The equilibria of a table, a tree or rules, with all that reports need beyond the public struct.
 */
#ifndef SADDLE_ANALYSIS_SOLVED_GAME_H
#define SADDLE_ANALYSIS_SOLVED_GAME_H

#include "exact/number_list.h"
#include "matrix/matrix_solution.h"
#include "sequence/reduced_table.h"
#include "sequence/solution.h"
#include <saddle/equilibria.h>
#include <saddle/rules.h>

_Static_assert((int)MATRIX_MAX_PLAYERS <= (int)TREE_MAX_PLAYERS, "a view has room for either");

/* What saddle_equilibria_at last gave, and the memory that it points to. */
typedef struct equilibrium_view {
    saddle_equilibrium public;
    number_list numbers; /* the payoffs, and then each player's probabilities */
    const saddle_number *strategies[TREE_MAX_PLAYERS];
    size_t lengths[TREE_MAX_PLAYERS];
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

    /* For a tree, or for rules. */
    posed_game game;
    reduced_table reduced;
    sequence_solution sequence;
    unrolled_game rules;
    bool is_left_out[TREE_MAX_PLAYERS]; /* of a strategy that is tested */
    double seconds, unrolling_seconds;

    equilibrium_view view;
} solved_game;

static inline const fmpq *solved_payoffs(const solved_game *solved, size_t index) {
    return solved->table.matrix ? list_payoffs(&solved->table.list, index)
                                : solved->sequence.profile.payoffs;
}

/* What each player could gain by deviating from an equilibrium that is not exact. */
static inline const fmpq *solved_gains(const solved_game *solved) {
    return solved->table.matrix ? solved->table.gains : solved->sequence.profile.gains;
}

static inline size_t solved_component(const solved_game *solved, size_t index) {
    return solved->table.matrix ? solved->table.list.equilibria.items[index].component : 0;
}

/* Whether the method was inexact, and not just the payoffs that it was given. */
static inline bool solved_in_floats(const solved_game *solved) {
    return solved->table.matrix ? !solved->table.exact
                                : solved->sequence.method && !solved->sequence.exact;
}

static inline bool solved_is_strictly_competitive(const solved_game *solved) {
    return solved->table.matrix ? matrix_is_strictly_competitive(solved->table.matrix)
                                : posed_is_strictly_competitive(&solved->game);
}

static inline bool has_behaviour(const solved_game *solved) {
    return posed_has_perfect_recall(&solved->game);
}

/* The caller releases it. */
mix saddle_solved_behaviour(const solved_game *solved, size_t index, int player, size_t set);

enum { BOUND_DIGITS = 13 };

/* Bounds on the value of a strictly competitive game, rounded outwards to about so many digits.
 * They hold whether or not the solution is exact. False if there are none. */
bool saddle_solved_bounds(const solved_game *solved, int digits, fmpq bounds[2]);
/* The gap as it is reported: to three digits, and never less than it is, or than those bounds are
 * apart. */
rational_text saddle_solved_gap(const solved_game *solved);

#endif
