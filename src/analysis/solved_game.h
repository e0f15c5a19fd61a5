/* The equilibria of a table, a tree or rules, with all that reports need beyond the public struct.
 */
#ifndef SADDLE_ANALYSIS_SOLVED_GAME_H
#define SADDLE_ANALYSIS_SOLVED_GAME_H

#include "analysis/profile/profile.h"
#include "exact/number_list.h"
#include "matrix/matrix_solution.h"
#include "refinement/beliefs.h"
#include "refinement/listing.h"
#include <saddle/equilibria.h>
#include <saddle/rules.h>

_Static_assert((int)MATRIX_MAX_PLAYERS <= (int)TREE_MAX_PLAYERS, "a view has room for either");

/* What saddle_equilibria_at last gave, and the memory that it points to. */
typedef struct equilibrium_view {
    saddle_equilibrium public;
    number_list numbers; /* the payoffs, each player's probabilities, and the rest */
    const saddle_number *strategies[TREE_MAX_PLAYERS], *beliefs[TREE_MAX_PLAYERS];
    size_t lengths[TREE_MAX_PLAYERS], belief_counts[TREE_MAX_PLAYERS];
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
    /* The largest sum of the players' regrets, which in a zero-sum game is the duality gap. */
    fmpq gap;
    bool is_inexact; /* by its method, and not just by the payoffs that it was given */

    struct continuous_solution *continuous; /* for such a game, in place of `table` */

    /* For a tree, or for rules. */
    posed_game game;
    reduced_table reduced;
    subgame_list subgames;
    sequence_solution sequence; /* of the whole game at once */
    sequence_method method;     /* if one profile was found without the table */
    /* With perfect recall, unless regret was minimised. They stand in place of the others. */
    tree_equilibrium_list of_tree;
    unrolled_game rules;
    bool is_left_out[TREE_MAX_PLAYERS]; /* of a strategy that is tested */
    gain_allowance allowance;
    double seconds, unrolling_seconds;

    equilibrium_view view;
} solved_game;

/* NULL if there is none. */
static inline const tree_equilibrium *solved_of_tree(const solved_game *solved, size_t index) {
    return solved->of_tree.count > 0 ? solved->of_tree.items + index : NULL;
}

/* NULL if it is in the table's list. */
static inline const exact_profile *solved_profile(const solved_game *solved, size_t index) {
    return solved->of_tree.count > 0 ? &solved->of_tree.items[index].profile
           : solved->method          ? &solved->sequence.profile
                                     : NULL;
}

static inline const fmpq *solved_payoffs(const solved_game *solved, size_t index) {
    return solved_profile(solved, index) ? solved_profile(solved, index)->payoffs
                                         : list_payoffs(&solved->table.list, index);
}

/* What each player could gain by deviating. */
static inline const fmpq *solved_gains(const solved_game *solved, size_t index) {
    return solved_profile(solved, index) ? solved_profile(solved, index)->gains
                                         : list_gains(&solved->table.list, index);
}

/* Over the table's strategies; NULL if there is none. */
static inline const mix *solved_strategy(const solved_game *solved, size_t index, int player) {
    const tree_equilibrium *found = solved_of_tree(solved, index);
    if (found)
        return found->strategies ? found->strategies + player : NULL;
    return solved->method ? NULL : list_mix(&solved->table.list, index, player);
}

static inline size_t solved_component(const solved_game *solved, size_t index) {
    return solved->of_tree.count > 0 ? solved->of_tree.items[index].component
           : solved->method          ? 0
                                     : solved->table.list.equilibria.items[index].component;
}

/* Nothing is, if the payoffs are not. */
static inline bool solved_is_exact(const solved_game *solved, size_t index) {
    const saddle_tree *tree = solved->game.map.tree;
    if (!solved->is_inexact || (solved->method && solved->of_tree.count == 0) ||
        (tree ? tree->has_unfinished_leaves
              : solved->table.matrix && solved->table.matrix->approximation))
        return solved->public.exact;
    return solved->of_tree.count > 0 ? solved->of_tree.items[index].is_exact
                                     : solved->table.list.equilibria.items[index].is_exact;
}

static inline bool solved_is_strictly_competitive(const solved_game *solved) {
    return solved->table.matrix ? matrix_is_strictly_competitive(solved->table.matrix)
                                : posed_is_strictly_competitive(&solved->game);
}

/* Whether what was found are optimal strategies of a strictly competitive game. */
static inline bool solved_has_value(const solved_game *solved) {
    return solved_is_strictly_competitive(solved) &&
           solved->options.solution_concept < SADDLE_CONCEPT_CORRELATED;
}

static inline bool has_behaviour(const solved_game *solved) {
    return posed_has_perfect_recall(&solved->game) || solved->method == BY_BRANCH_AND_BOUND;
}

/* The one that was followed for its own sake; NULL if none was. */
static inline const logit_limit *solved_logit_path(const solved_game *solved) {
    const logit_limit *limit = solved->method ? &solved->sequence.limit : &solved->table.limit;
    return limit->path.count > 0 ? limit : NULL;
}

/* Without `lists`, it only surveys the table. */
saddle_status saddle_solve_table(solved_game *solved, const saddle_matrix *matrix, bool lists,
                                 saddle_watch *watch, saddle_error *error);

size_t saddle_solved_component_count(const solved_game *solved);
saddle_truth saddle_solved_is_perfect(const solved_game *solved, size_t index);
/* Zeroed where they are not given: in a large tree, only if they are asked for. */
belief_system saddle_solved_beliefs(const solved_game *solved, size_t index);
/* The most that any player gains. */
const fmpq *saddle_solved_regret(const solved_game *solved, size_t index);
/* The same, rounded up. */
rational_text saddle_solved_regret_text(const solved_game *solved, size_t index);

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
