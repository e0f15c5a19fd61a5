/* The sequence form as Koller, Megiddo and von Stengel (1994) give it. The columns are the first
 * player's realisation plan x, and a value q for the root and for each of the second player's sets.
 * The program maximises q at the root, where
 *  - a set's q is no more than any of its actions yields: at leaves, and from the next sets, and
 *  - the x of a set's actions add up to that of its parent sequence.
 * The multipliers of the first kind of row are the second player's plan. Each q is raised by more
 * than it can be below zero, since Clp would leave a free column off the basis at any value.
 *
 * From nothing, the simplex method would take a step for every row. But regret minimisation soon
 * shows which actions are played, and those nearly make the best basis. */
#include "linear/sparse/sparse_program.h"
#include "exact/stoppable.h"
#include "linear/floats/float_program.h"
#include "sequence/programs.h"
#include <math.h>

static int by_column(const void *left, const void *right) {
    const sparse_entry *a = left;
    const sparse_entry *b = right;
    return a->column != b->column ? a->column - b->column : a->row - b->row;
}

/* Gives the leaves' entries as whole numbers. False if their denominator is too long. `raise` gets
 * what is added to each q. */
static bool add_leaves(sparse_program *program, const posed_game *game, fmpz *raise) {
    enum { MOST_BITS = 4096 };
    const sequence_form *form = posed_form(game);
    LOCAL_RATIONAL(term);
    LOCAL_INTEGER(denominator);
    const fmpq *least = &(fmpq){0, 1};
    fmpz_one(denominator);
    for (size_t leaf = 0; leaf < form->chances.count && keeps_going(NULL, leaf); leaf++) {
        fmpq_mul(term, game->chances + leaf, game->payoffs + leaf);
        fmpz_lcm(denominator, denominator, fmpq_denref(term));
        if (fmpz_bits(denominator) > MOST_BITS)
            return false;
    }
    for (size_t leaf = 0; leaf < form->chances.count && keeps_going(NULL, leaf); leaf++) {
        fmpq_mul(term, game->chances + leaf, game->payoffs + leaf);
        if (fmpq_is_zero(term))
            continue;
        array_xpush(program->entries, (sparse_entry){(int)second_sequence(form, leaf),
                                                     (int)*form_sequences(form, leaf), 0});
        fmpz *value = &array_last(program->entries).value;
        fmpz_divexact(value, denominator, fmpq_denref(term));
        fmpz_mul(value, value, fmpq_numref(term));
        fmpz_neg(value, value);
        program->exponent = FLINT_MAX(program->exponent, (slong)fmpz_bits(value));
        least = fmpq_cmp(game->payoffs + leaf, least) < 0 ? game->payoffs + leaf : least;
    }
    fmpq_mul_fmpz(term, least, denominator);
    fmpq_div_2exp(term, term, (ulong)program->exponent);
    fmpz_fdiv_q(raise, fmpq_numref(term), fmpq_denref(term));
    fmpz_sub_ui(raise, raise, 1);
    fmpz_neg(raise, raise);
    return true;
}

static void add_unit(sparse_program *program, uint32_t row, uint32_t column, int sign) {
    array_xpush(program->entries, (sparse_entry){(int)row, (int)column, sign});
    fmpz *value = &array_last(program->entries).value;
    fmpz_mul_2exp(value, value, (ulong)program->exponent);
}

/* The first player's sets are rows, and the second's are columns. */
static void add_sets(sparse_program *program, const posed_game *game, int player) {
    decision_list own = saddle_posed_sets(game, player);
    uint32_t root = saddle_posed_sets(game, !player).sequence_count;
    add_unit(program, player ? 0 : root, player ? root : 0, 1);
    for (uint32_t i = 0, line = root + 1; i < own.sets.count; i++, line++) {
        const decision *set = own.sets.items + i;
        for (uint32_t action = 0; action <= set->action_count; action++) {
            bool is_parent = action == set->action_count;
            uint32_t sequence = is_parent ? set->parent_sequence : set->first_sequence + action;
            add_unit(program, player ? sequence : line, player ? line : sequence,
                     is_parent ? -1 : 1);
        }
    }
    fmpz_setbit((player ? program->objective : program->right) + root, (ulong)program->exponent);
}

static void merge_entries(sparse_program *program) {
    array_sort(program->entries, by_column);
    sparse_entry *entries = program->entries.items;
    size_t kept = 0;
    for (size_t i = 1; i < program->entries.count; i++) {
        if (by_column(entries + kept, entries + i) != 0) {
            entries[++kept] = entries[i];
            continue;
        }
        fmpz_add(&entries[kept].value, &entries[kept].value, &entries[i].value);
        fmpz_clear(&entries[i].value);
    }
    program->entries.count = kept + 1;
}

/* At each set, the actions that are clearly played; or where there is none, the best response. */
static void guess_support(const sequence_form *form, const float_profile *near, int player,
                          bool *used) {
    const double clearly = 0.01;
    decision_list own = form->own[player];
    double *plan = saddle_xcalloc(own.sequence_count, sizeof *plan);
    prospects ahead;
    bool has_room = saddle_profile_prospects(near, form, player, 0, &ahead);
    plan[0] = 1;
    for (size_t i = 0; has_room && i < own.sets.count; i++) {
        const decision *set = own.sets.items + i;
        uint32_t best = set->first_sequence;
        bool has_any = false;
        for (uint32_t at = best; at < set->first_sequence + set->action_count; at++) {
            plan[at] = plan[set->parent_sequence] * near->behaviour[player][at];
            has_any |= used[at] = plan[at] > clearly;
            best = ahead.best[at] > ahead.best[best] ? at : best;
        }
        used[best] |= !has_any;
    }
    saddle_prospects_release(&ahead);
    free(plan);
    xalloc_check(has_room);
}

/* A feasible point: the first player's behaviour on that support, and what it guarantees. */
static void guess_point(sparse_program *program, const posed_game *game, const double *behaviour,
                        double raise) {
    decision_list first = saddle_posed_sets(game, 0);
    decision_list second = saddle_posed_sets(game, 1);
    double *plan = program->guess;
    plan[0] = 1;
    for (size_t i = 0; i < first.sets.count; i++) {
        const decision *set = first.sets.items + i;
        double total = 0;
        for (uint32_t at = set->first_sequence; at < set->first_sequence + set->action_count; at++)
            total += plan[at] = program->is_used[at] ? behaviour[at] + 1e-30 : 0;
        for (uint32_t at = set->first_sequence; at < set->first_sequence + set->action_count; at++)
            plan[at] *= plan[set->parent_sequence] / total;
    }
    double *yields = saddle_xcalloc(second.sequence_count, sizeof *yields);
    for (size_t i = 0; i < program->entries.count; i++) {
        const sparse_entry *entry = program->entries.items + i;
        if (entry->row < program->inequalities && (uint32_t)entry->column < first.sequence_count)
            yields[entry->row] -=
                plan[entry->column] * saddle_scaled_double(&entry->value, program->exponent);
    }
    double *values = program->guess + first.sequence_count;
    for (size_t i = second.sets.count; i-- > 0;) {
        const decision *set = second.sets.items + i;
        values[1 + i] = INFINITY;
        for (uint32_t at = set->first_sequence; at < set->first_sequence + set->action_count; at++)
            values[1 + i] = fmin(values[1 + i], yields[at]);
        yields[set->parent_sequence] += values[1 + i];
    }
    values[0] = yields[0];
    for (size_t i = 0; i <= second.sets.count; i++)
        values[i] += raise;
    free(yields);
}

static void guess(sparse_program *program, const posed_game *game, const float_profile *near,
                  double raise) {
    for (int j = 0; j < program->columns; j++)
        program->is_used[j] = j == 0 || (uint32_t)j >= posed_form(game)->own->sequence_count;
    for (int i = 0; i < program->rows; i++)
        program->is_tight[i] = i == 0 || i >= program->inequalities;
    for (int player = 0; player < near->players; player++)
        guess_support(posed_form(game), near, player,
                      player ? program->is_tight : program->is_used);
    guess_point(program, game, near->behaviour[0], raise);
}

static bool solve(exact_profile *solved, const posed_game *game, sparse_program *program,
                  bool strictly, saddle_watch *watch) {
    slong lines = (slong)program->columns + program->rows;
    fmpz *primal = integers_new(lines);
    bool is_found =
        saddle_sparse_solve(program, strictly, watch, primal, primal + program->columns);
    saddle_exact_profile_clear(solved);
    for (int player = 0; player < solved->players; player++)
        is_found = is_found && saddle_exact_profile_take_plan(
                                   solved, game, player, primal + (player ? program->columns : 0));
    integers_free(primal, lines);
    return is_found && saddle_exact_profile_evaluate(solved, game);
}

program_result saddle_solve_sparsely(exact_profile *solved, const posed_game *game,
                                     const float_profile *near, saddle_watch *watch) {
    decision_list first = saddle_posed_sets(game, 0);
    decision_list second = saddle_posed_sets(game, 1);
    int rows = (int)(second.sequence_count + first.sets.count + 1);
    int columns = (int)(first.sequence_count + second.sets.count + 1);
    sparse_program program = {rows,
                              columns,
                              (int)second.sequence_count,
                              .right = integers_new(rows),
                              .objective = integers_new(columns),
                              .guess = saddle_xcalloc(columns, sizeof(double)),
                              .is_used = saddle_xcalloc(columns, sizeof(bool)),
                              .is_tight = saddle_xcalloc(rows, sizeof(bool))};
    LOCAL_INTEGER(raise);
    watch->stage = "solving the sequence form";
    bool is_solved = add_leaves(&program, game, raise);
    if (is_solved) {
        add_sets(&program, game, 0);
        size_t first_value = program.entries.count;
        add_sets(&program, game, 1);
        for (size_t i = first_value; i < program.entries.count; i++)
            fmpz_addmul(program.right + program.entries.items[i].row,
                        &program.entries.items[i].value, raise);
        merge_entries(&program);
        guess(&program, game, near, fmpz_get_d(raise));
        is_solved = solve(solved, game, &program, false, watch) ||
                    (watch_allows(watch) && solve(solved, game, &program, true, watch));
    }
    for (size_t i = 0; i < program.entries.count; i++)
        fmpz_clear(&program.entries.items[i].value);
    free(program.entries.items);
    integers_free(program.right, rows);
    integers_free(program.objective, columns);
    free(program.guess);
    free(program.is_used);
    free(program.is_tight);
    return is_solved ? PROGRAM_EXACT : PROGRAM_FAILED;
}
