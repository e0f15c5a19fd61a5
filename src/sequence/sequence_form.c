/* The sequence form (Koller, Megiddo and von Stengel, 1994), with inequalities only.
 *
 * The variables are the first player's realisation plan x, and a value q for each of the second
 * player's information sets and for the root. The program maximises q at the root, where
 *  - the x of a set's actions add up to no more than that of its parent sequence, and
 *  - a set's q is no more than any of its actions yields: at leaves, and from the next sets.
 * With the payoffs shifted to be positive, leaving weight unused only loses. The dual variables of
 * the second kind of row are the second player's realisation plan. */
#include "sequence/sequence_form.h"

#include "base/error.h"
#include "exact/stoppable.h"
#include "linear/program.h"

enum { MOST_ENTRIES = 25 * 1000 * 1000 };

typedef struct outcome {
    uint32_t sequences[2];
    fmpq chance, payoff; /* the first player's */
} outcome;

typedef struct sequence_form {
    const decision_map *map;
    ARRAY(outcome) outcomes;
} sequence_form;

static void note_outcome(void *context, const leaf_visit *leaf) {
    sequence_form *form = context;
    array_xpush(form->outcomes,
                (outcome){{leaf->sequences[0], leaf->sequences[1]}, {0, 1}, {0, 1}});
    fmpq_set(&array_last(form->outcomes).chance, leaf->chance);
    fmpq_set(&array_last(form->outcomes).payoff, leaf->payoffs);
}

static int by_second_sequence(const void *a, const void *b) {
    uint32_t left = ((const outcome *)a)->sequences[1];
    uint32_t right = ((const outcome *)b)->sequences[1];
    return (left > right) - (left < right);
}

static void find_shift(const sequence_form *form, fmpq *shift) {
    const fmpq *least = &form->outcomes.items[0].payoff;
    const fmpq *greatest = least;
    for (size_t i = 1; i < form->outcomes.count && keeps_going(NULL, i); i++)
        widen_range(&form->outcomes.items[i].payoff, &least, &greatest);
    saddle_positive_shift(shift, least, greatest);
}

/* Leaves the row zeroed for the next. */
static void take_row(linear_program *program, slong index, fmpq *row) {
    saddle_program_set_row(program, index, row);
    for (slong j = 0; j <= program->columns; j++)
        fmpq_zero(row + j);
}

/* One row for each of the second player's sequences. The values q begin at column `root`. */
static void pose_values(const sequence_form *form, linear_program *program, fmpq *row) {
    const player_view *second = form->map->players + 1;
    slong root = form->map->players[0].sequence_count;
    LOCAL_RATIONAL(shift);
    LOCAL_RATIONAL(shifted);
    find_shift(form, shift);
    const outcome *next = form->outcomes.items;
    const outcome *end = next + form->outcomes.count;
    for (uint32_t sequence = 0; sequence < second->sequence_count; sequence++) {
        fmpq_set_si(row + root, sequence == 0, 1);
        for (size_t set = 0; set < second->decisions.count; set++) {
            const decision *choice = second->decisions.items + set;
            fmpq_set_si(row + root + 1 + set,
                        (sequence - choice->first_sequence < choice->action_count) -
                            (choice->parent_sequence == sequence),
                        1);
        }
        for (; next < end && next->sequences[1] == sequence; next++) {
            fmpq_add(shifted, &next->payoff, shift);
            fmpq_submul(row + next->sequences[0], &next->chance, shifted);
        }
        take_row(program, sequence, row);
    }
}

static void pose(const sequence_form *form, linear_program *program) {
    const player_view *first = form->map->players;
    slong at = first[1].sequence_count;
    fmpq *row = rationals_new(program->columns + 1);
    pose_values(form, program, row);
    for (size_t set = 0; set < first->decisions.count; set++) {
        const decision *choice = first->decisions.items + set;
        fmpq_set_si(row + choice->parent_sequence, -1, 1);
        for (uint32_t action = 0; action < choice->action_count; action++)
            fmpq_one(row + choice->first_sequence + action);
        take_row(program, at++, row);
    }
    fmpq_one(row);
    fmpq_one(row + program->columns);
    take_row(program, at++, row);
    fmpq_one(row + first->sequence_count);
    take_row(program, at, row);
    rationals_free(row, program->columns + 1);
}

static void read_behaviour(sequence_solution *solved, const player_view *view, int player,
                           const fmpz *weights) {
    for (size_t set = 0; set < view->decisions.count; set++) {
        const decision *choice = view->decisions.items + set;
        array_xpush(solved->behaviours[player],
                    saddle_mix_of(weights + choice->first_sequence, choice->action_count));
        saddle_mix_normalise_or_first(&array_last(solved->behaviours[player]));
    }
}

/* The realisation plan: the probability that the player's own actions follow each sequence. */
static fmpq *realisation_plan(const player_view *view, const mix *behaviour) {
    fmpq *reach = rationals_new(view->sequence_count);
    fmpq_one(reach);
    for (size_t set = 0; set < view->decisions.count; set++) {
        const decision *choice = view->decisions.items + set;
        for (uint32_t action = 0; action < choice->action_count; action++) {
            fmpq *own = reach + choice->first_sequence + action;
            mix_probability(behaviour + set, action, own);
            fmpq_mul(own, own, reach + choice->parent_sequence);
        }
    }
    return reach;
}

/* Finds the player's payoff, and their regret by backward induction over their own sets. */
static void find_regret(sequence_solution *solved, const sequence_form *form, int player,
                        fmpq *const reach[2]) {
    const player_view *view = form->map->players + player;
    fmpq *best = rationals_new(view->sequence_count + 1);
    fmpq *term = best + view->sequence_count;
    for (size_t i = 0; i < form->outcomes.count; i++) {
        const outcome *leaf = form->outcomes.items + i;
        fmpq_set(term, &leaf->payoff);
        if (player == 1)
            fmpq_sub(term, &form->map->tree->payoff_sum, term);
        fmpq_mul(term, term, &leaf->chance);
        fmpq_addmul(best + leaf->sequences[player], term,
                    reach[!player] + leaf->sequences[!player]);
    }
    for (uint32_t sequence = 0; sequence < view->sequence_count; sequence++)
        fmpq_addmul(solved->payoffs + player, best + sequence, reach[player] + sequence);
    for (size_t set = view->decisions.count; set-- > 0;) {
        const decision *choice = view->decisions.items + set;
        const fmpq *least = best + choice->first_sequence;
        const fmpq *greatest = least;
        for (uint32_t action = 1; action < choice->action_count; action++)
            widen_range(best + choice->first_sequence + action, &least, &greatest);
        fmpq_add(best + choice->parent_sequence, best + choice->parent_sequence, greatest);
    }
    fmpq_sub(solved->gains + player, best, solved->payoffs + player);
    rationals_free(best, view->sequence_count + 1);
}

static void solve_form(sequence_solution *solved, const sequence_form *form,
                       linear_program *program, bool approximate, saddle_watch *watch) {
    program_solution solution;
    pose(form, program);
    watch->stage = "solving the sequence form";
    saddle_program_solve(program, approximate ? METHOD_FLOATS : METHOD_NONE, watch, &solution);
    solved->found = solution.method != METHOD_NONE;
    solved->exact = !approximate && is_exact_solution(&solution);
    solved->unique = solved->exact && solution.unique;
    fmpq *reach[2];
    for (int player = 0; player < 2; player++) {
        read_behaviour(solved, form->map->players + player, player,
                       player == 0 ? solution.primal : solution.dual);
        reach[player] =
            realisation_plan(form->map->players + player, solved->behaviours[player].items);
    }
    for (int player = 0; player < 2; player++)
        find_regret(solved, form, player, reach);
    for (int player = 0; player < 2; player++)
        rationals_free(reach[player], form->map->players[player].sequence_count);
    saddle_program_solution_release(program, &solution);
}

saddle_status saddle_sequence_form_solve(sequence_solution *solved, const decision_map *map,
                                         bool approximate, saddle_watch *watch,
                                         saddle_error *error) {
    *solved = (sequence_solution){.payoffs = {{0, 1}, {0, 1}}, .gains = {{0, 1}, {0, 1}}};
    const player_view *views = map->players;
    slong rows = views[1].sequence_count + (slong)views[0].decisions.count + 1;
    slong columns = views[0].sequence_count + (slong)views[1].decisions.count + 1;
    if (rows * columns > MOST_ENTRIES)
        return SADDLE_REFUSE(error,
                             "the tree's sequence form is %ld x %ld, which is past the limit of 25 "
                             "million entries",
                             rows, columns);
    sequence_form form = {.map = map};
    saddle_visit_leaves(map, note_outcome, &form);
    array_sort(form.outcomes, by_second_sequence);
    linear_program program;
    saddle_program_init(&program, rows, columns);
    solve_form(solved, &form, &program, approximate, watch);
    saddle_program_release(&program);
    for (size_t i = 0; i < form.outcomes.count; i++) {
        fmpq_clear(&form.outcomes.items[i].chance);
        fmpq_clear(&form.outcomes.items[i].payoff);
    }
    free(form.outcomes.items);
    if (solved->exact && !(fmpq_is_zero(solved->gains) && fmpq_is_zero(solved->gains + 1)))
        return SADDLE_FAIL(error, FAILED_CHECK);
    return SADDLE_OK;
}

void saddle_sequence_solution_release(sequence_solution *solved) {
    for (int player = 0; player < 2; player++) {
        for (size_t set = 0; set < solved->behaviours[player].count; set++)
            saddle_mix_release(solved->behaviours[player].items + set);
        free(solved->behaviours[player].items);
        fmpq_clear(solved->payoffs + player);
        fmpq_clear(solved->gains + player);
    }
}
