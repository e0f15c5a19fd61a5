/* The incentive constraints have no constant term, and the objective is shifted to be positive. So
 * weights that sum to at most 1 sum to 1 at the optimum, unless there are none that obey. */
#include "matrix/incentives.h"

#include "base/error.h"
#include "linear/exact/program.h"

enum { MOST_ENTRIES = 25 * 1000 * 1000 };

/* Sets the last two rows, from the objective in `row`, and solves the program. */
static mix maximise(linear_program *program, fmpq *row, saddle_watch *watch) {
    slong columns = program->columns;
    const fmpq *least = row;
    const fmpq *greatest = row;
    for (slong j = 0; j < columns; j++)
        widen_range(row + j, &least, &greatest);
    LOCAL_RATIONAL(shift);
    saddle_positive_shift(shift, least, greatest);
    for (slong j = 0; j < columns; j++)
        fmpq_add(row + j, row + j, shift);
    saddle_program_set_row(program, program->rows, row);
    for (slong j = 0; j <= columns; j++)
        fmpq_one(row + j);
    saddle_program_set_row(program, program->rows - 1, row);
    program_solution solution;
    saddle_program_solve(program, METHOD_NONE, watch, &solution);
    mix best = is_exact_solution(&solution) ? saddle_mix_of(solution.primal, columns) : (mix){0};
    saddle_program_solution_release(program, &solution);
    saddle_program_release(program);
    rationals_free(row, columns + 1);
    return best;
}

static double constraint_count(const saddle_matrix *matrix) {
    double count = 0;
    for (int player = 0; player < matrix->player_count; player++)
        count +=
            (double)matrix->players[player].count * (double)(matrix->players[player].count - 1);
    return count;
}

/* What the player gains in that cell by playing `instead`. */
static void gain_in(const saddle_matrix *matrix, slong cell, int player, slong instead,
                    fmpq *gain) {
    slong other =
        cell + (instead - matrix_strategy(matrix, cell, player)) * matrix->players[player].stride;
    fmpq_sub(gain, matrix_cell(matrix, other) + player, matrix_cell(matrix, cell) + player);
}

/* It is empty if the watch says stop. */
static mix best_lottery(const saddle_matrix *matrix, saddle_watch *watch) {
    slong cells = matrix->cell_count;
    linear_program program;
    saddle_program_init(&program, (slong)constraint_count(matrix) + 1, cells);
    fmpq *row = rationals_new(cells + 1);
    slong next = 0;
    watch->stage = "solving a linear program";
    for (int player = 0; player < matrix->player_count; player++) {
        slong count = matrix->players[player].count;
        for (slong pair = 0; pair < count * count; pair++) {
            if (pair / count == pair % count)
                continue;
            saddle_guard_poll(4 * (uint64_t)cells);
            for (slong cell = 0; cell < cells; cell++) {
                fmpq_zero(row + cell);
                if (matrix_strategy(matrix, cell, player) == pair / count)
                    gain_in(matrix, cell, player, pair % count, row + cell);
            }
            saddle_program_set_row(&program, next++, row);
        }
    }
    for (slong cell = 0; cell < cells; cell++)
        rationals_sum(row + cell, matrix_cell(matrix, cell), matrix->player_count);
    return maximise(&program, row, watch);
}

/* A second check, from the table itself. */
static bool is_obeyed(const saddle_matrix *matrix, const mix *lottery) {
    bool holds = lottery->support > 0;
    LOCAL_RATIONAL(gain);
    for (int player = 0; player < matrix->player_count; player++) {
        slong count = matrix->players[player].count;
        fmpq *gains = rationals_new(count * count);
        for (slong cell = 0; cell < lottery->count; cell++) {
            for (slong instead = 0; instead < count && mix_uses(lottery, cell); instead++) {
                fmpq *sum = gains + matrix_strategy(matrix, cell, player) * count + instead;
                gain_in(matrix, cell, player, instead, gain);
                fmpq_mul_fmpz(gain, gain, lottery->weights + cell);
                fmpq_add(sum, sum, gain);
            }
        }
        for (slong pair = 0; pair < count * count; pair++)
            holds &= fmpq_sgn(gains + pair) <= 0;
        rationals_free(gains, count * count);
    }
    return holds;
}

/* The leader's best mix among those to which `reply` is a best response. */
static mix induce(const saddle_matrix *matrix, slong reply, saddle_watch *watch) {
    slong rows = matrix->players[ROW_PLAYER].count;
    slong replies = matrix->players[COLUMN_PLAYER].count;
    linear_program program;
    saddle_program_init(&program, replies, rows);
    fmpq *row = rationals_new(rows + 1);
    for (slong instead = 0; instead < replies; instead++) {
        saddle_guard_poll(4 * (uint64_t)rows);
        for (slong i = 0; i < rows && instead != reply; i++)
            gain_in(matrix, i * replies + reply, COLUMN_PLAYER, instead, row + i);
        if (instead != reply)
            saddle_program_set_row(&program, instead - (instead > reply), row);
    }
    for (slong i = 0; i < rows; i++)
        fmpq_set(row + i, matrix_cell(matrix, i * replies + reply));
    return maximise(&program, row, watch);
}

static bool best_commitment(const saddle_matrix *matrix, saddle_watch *watch, mix found[2]) {
    slong replies = matrix->players[COLUMN_PLAYER].count;
    LOCAL_RATIONAL(best);
    watch->stage = "solving a linear program for each reply";
    for (slong reply = 0; reply < replies && !watch->stopped; reply++) {
        bool may_be_better = !found->count;
        for (slong cell = reply; cell < matrix->cell_count && !may_be_better; cell += replies)
            may_be_better = payoff_compare(matrix_cell(matrix, cell), best) > 0;
        if (!may_be_better)
            continue;
        mix tried[] = {induce(matrix, reply, watch), saddle_mix_pure(replies, reply)};
        player_regret leader = {{0, 1}, {0, 1}, 0};
        if (tried->support > 0)
            leader = saddle_regret_of(matrix, (const mix *[]){tried, tried + 1}, ROW_PLAYER, NULL);
        bool is_better =
            tried->support > 0 && (!found->count || fmpq_cmp(&leader.payoff, best) > 0);
        if (is_better)
            fmpq_swap(best, &leader.payoff);
        for (int player = 0; player < 2; player++) {
            saddle_mix_release((is_better ? found : tried) + player);
            found[player] = is_better ? tried[player] : found[player];
        }
        saddle_regret_release(&leader);
    }
    return !watch->stopped;
}

static saddle_status correlate(equilibrium_list *list, mix *lottery, saddle_watch *watch,
                               saddle_error *error) {
    const saddle_matrix *matrix = list->matrix;
    if (constraint_count(matrix) * (double)matrix->cell_count > MOST_ENTRIES)
        return SADDLE_REFUSE(
            error,
            "a correlated equilibrium is found in tables up to about 59 x 59, or 24 x 24 x 24");
    *lottery = best_lottery(matrix, watch);
    if (lottery->count == 0)
        return SADDLE_OK;
    size_t members[MATRIX_MAX_PLAYERS];
    for (int player = 0; player < matrix->player_count; player++) {
        mix margin = saddle_mix_new(matrix->players[player].count);
        for (slong cell = 0; cell < lottery->count; cell++) {
            fmpz *weight = margin.weights + matrix_strategy(matrix, cell, player);
            fmpz_add(weight, weight, lottery->weights + cell);
        }
        saddle_mix_normalise_or_first(&margin);
        members[player] = saddle_list_strategy(list, player, margin);
    }
    saddle_list_add(list, members, false);
    LOCAL_RATIONAL(share);
    for (int player = 0; player < matrix->player_count; player++) {
        fmpq_zero(list->payoffs.items + player);
        for (slong cell = 0; cell < lottery->count; cell++) {
            mix_probability(lottery, cell, share);
            fmpq_addmul(list->payoffs.items + player, share, matrix_cell(matrix, cell) + player);
        }
    }
    list->faulty = !is_obeyed(matrix, lottery);
    return SADDLE_OK;
}

static saddle_status commit(equilibrium_list *list, saddle_watch *watch, saddle_error *error) {
    if (list->matrix->player_count != 2)
        return SADDLE_REFUSE(error, "commitment needs two players: a leader and a follower");
    mix found[2] = {0};
    if (best_commitment(list->matrix, watch, found)) {
        const size_t members[] = {saddle_list_strategy(list, 0, found[0]),
                                  saddle_list_strategy(list, 1, found[1])};
        saddle_list_add(list, members, false);
        list->faulty = !fmpq_is_zero(list_gains(list, 0) + COLUMN_PLAYER);
    } else {
        saddle_mix_release(found);
        saddle_mix_release(found + 1);
    }
    return SADDLE_OK;
}

/* These are exact, but no Nash equilibria, so the list's own check does not apply. */
saddle_status saddle_solve_by_incentives(equilibrium_list *list, mix *lottery, saddle_watch *watch,
                                         saddle_error *error) {
    saddle_status status =
        lottery ? correlate(list, lottery, watch, error) : commit(list, watch, error);
    for (size_t i = 0; i < list->gains.count; i++) {
        fmpq_zero(list->gains.items + i);
        list->equilibria.items->is_exact = true;
    }
    return status;
}
