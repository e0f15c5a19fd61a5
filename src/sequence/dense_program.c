/* The sequence form (Koller, Megiddo and von Stengel, 1994), with inequalities only.
 *
 * The variables are the first player's realisation plan x, and a value q for each of the second
 * player's information sets and for the root. The program maximises q at the root, where
 *  - the x of a set's actions add up to no more than that of its parent sequence, and
 *  - a set's q is no more than any of its actions yields: at leaves, and from the next sets.
 * With the payoffs shifted to be positive, leaving weight unused only loses. The dual variables of
 * the second kind of row are the second player's realisation plan. */
#include "exact/stoppable.h"
#include "linear/exact/program.h"
#include "sequence/programs.h"

typedef struct placed_leaf {
    uint32_t row, leaf;
} placed_leaf;

static int by_row(const void *a, const void *b) {
    uint32_t left = ((const placed_leaf *)a)->row;
    uint32_t right = ((const placed_leaf *)b)->row;
    return (left > right) - (left < right);
}

static void find_shift(const posed_game *game, fmpq *shift) {
    const fmpq *least = game->payoffs;
    const fmpq *greatest = least;
    for (size_t i = 1; i < posed_form(game)->chances.count && keeps_going(NULL, i); i++)
        widen_range(game->payoffs + i, &least, &greatest);
    saddle_positive_shift(shift, least, greatest);
}

/* Leaves the row zeroed for the next. */
static void take_row(linear_program *program, slong index, fmpq *row) {
    saddle_program_set_row(program, index, row);
    for (slong j = 0; j <= program->columns; j++)
        fmpq_zero(row + j);
}

/* One row for each of the second player's sequences. The values q begin at column `root`. */
static void pose_values(const posed_game *game, linear_program *program, fmpq *row) {
    const sequence_form *form = posed_form(game);
    decision_list second = saddle_posed_sets(game, 1);
    slong root = form->own->sequence_count;
    LOCAL_RATIONAL(shift);
    LOCAL_RATIONAL(shifted);
    find_shift(game, shift);
    ARRAY(placed_leaf) leaves = {0};
    for (uint32_t leaf = 0; leaf < form->chances.count; leaf++)
        array_xpush(leaves, (placed_leaf){second_sequence(form, leaf), leaf});
    array_sort(leaves, by_row);
    size_t next = 0;
    for (uint32_t sequence = 0; sequence < second.sequence_count; sequence++) {
        fmpq_set_si(row + root, sequence == 0, 1);
        for (size_t set = 0; set < second.sets.count; set++) {
            const decision *choice = second.sets.items + set;
            fmpq_set_si(row + root + 1 + set,
                        (sequence - choice->first_sequence < choice->action_count) -
                            (choice->parent_sequence == sequence),
                        1);
        }
        for (; next < leaves.count && leaves.items[next].row == sequence; next++) {
            uint32_t leaf = leaves.items[next].leaf;
            fmpq_add(shifted, game->payoffs + leaf, shift);
            fmpq_submul(row + *form_sequences(form, leaf), game->chances + leaf, shifted);
        }
        take_row(program, sequence, row);
    }
    free(leaves.items);
}

static void pose(const posed_game *game, linear_program *program) {
    decision_list first = saddle_posed_sets(game, 0);
    slong at = saddle_posed_sets(game, 1).sequence_count;
    fmpq *row = rationals_new(program->columns + 1);
    pose_values(game, program, row);
    for (size_t set = 0; set < first.sets.count; set++) {
        const decision *choice = first.sets.items + set;
        fmpq_set_si(row + choice->parent_sequence, -1, 1);
        for (uint32_t action = 0; action < choice->action_count; action++)
            fmpq_one(row + choice->first_sequence + action);
        take_row(program, at++, row);
    }
    fmpq_one(row);
    fmpq_one(row + program->columns);
    take_row(program, at++, row);
    fmpq_one(row + first.sequence_count);
    take_row(program, at, row);
    rationals_free(row, program->columns + 1);
}

/* The player's sequences, and their rival's sets and root. */
static slong line_count(const posed_game *game, int player) {
    return saddle_posed_sets(game, player).sequence_count +
           (slong)saddle_posed_sets(game, !player).sets.count + 1;
}

double saddle_dense_entries(const posed_game *game) {
    return (double)line_count(game, 0) * (double)line_count(game, 1);
}

program_result saddle_solve_densely(exact_profile *solved, const posed_game *game, bool approximate,
                                    saddle_watch *watch) {
    linear_program program;
    program_solution solution;
    saddle_program_init(&program, line_count(game, 1), line_count(game, 0));
    pose(game, &program);
    watch->stage = "solving the sequence form";
    saddle_program_solve(&program, approximate ? METHOD_FLOATS : METHOD_NONE, watch, &solution);
    bool is_found = solution.method != METHOD_NONE;
    saddle_exact_profile_clear(solved);
    for (int player = 0; player < solved->players; player++)
        is_found &= saddle_exact_profile_take_plan(solved, game, player,
                                                   player ? solution.dual : solution.primal);
    bool is_exact = is_found && saddle_exact_profile_evaluate(solved, game) && !approximate &&
                    is_exact_solution(&solution);
    program_result result = !is_found         ? PROGRAM_FAILED
                            : !is_exact       ? PROGRAM_IN_FLOATS
                            : solution.unique ? PROGRAM_UNIQUE
                                              : PROGRAM_EXACT;
    saddle_program_solution_release(&program, &solution);
    saddle_program_release(&program);
    return result;
}
