#include "matrix/dominance.h"

#include "linear/program.h"
#include <string.h>

/* One player's turn. */
typedef struct trial {
    const saddle_matrix *matrix;
    dominance *found;
    saddle_watch *watch;
    int player;
    ARRAY(slong) situations; /* what the others can still do, as cells of the first strategy */
    bool *safe;              /* strategies that their best responses prove undominated */
} trial;

static const fmpq *payoff_of(const trial *turn, slong strategy, size_t situation) {
    slong cell =
        turn->situations.items[situation] + strategy * turn->matrix->players[turn->player].stride;
    return matrix_cell(turn->matrix, cell) + turn->player;
}

static bool is_left(const trial *turn, slong strategy) {
    return turn->found->removed_at[turn->player][strategy] == 0;
}

static void list_situations(trial *turn, int other, slong cell) {
    if (other == turn->matrix->player_count) {
        room_push(turn->situations, cell);
        return;
    }
    const matrix_player *each = turn->matrix->players + other;
    for (slong i = 0; i < (other == turn->player ? 1 : each->count); i++)
        if (other == turn->player || !turn->found->removed_at[other][i])
            list_situations(turn, other + 1, cell + i * each->stride);
}

static void mark_safe(trial *turn) {
    slong count = turn->matrix->players[turn->player].count;
    for (size_t at = 0; at < turn->situations.count; at++) {
        const fmpq *best = NULL;
        slong ties = 0;
        for (slong i = 0; i < count; i++) {
            int sign = !is_left(turn, i) ? -1
                       : best            ? payoff_compare(payoff_of(turn, i, at), best)
                                         : 1;
            best = sign > 0 ? payoff_of(turn, i, at) : best;
            ties = sign > 0 ? 0 : ties + (sign == 0);
        }
        for (slong i = 0; best && i < count && (ties == 0 || turn->found->kind != WEAK_BY_ANY); i++)
            turn->safe[i] |= is_left(turn, i) && payoff_compare(payoff_of(turn, i, at), best) == 0;
    }
    watch_spend(turn->watch, 4 * turn->situations.count * (uint64_t)count);
}

static int compare_with_mix(const trial *turn, const elimination *step, size_t situation) {
    fmpq *sums = rationals_new(2);
    for (slong i = 0; i < step->mixed_dominator.count; i++) {
        fmpq_mul_fmpz(sums + 1, payoff_of(turn, i, situation), step->mixed_dominator.weights + i);
        fmpq_add(sums, sums, sums + 1);
    }
    fmpq_mul_fmpz(sums + 1, payoff_of(turn, step->strategy, situation),
                  &step->mixed_dominator.total);
    int sign = fmpq_cmp(sums, sums + 1);
    rationals_free(sums, 2);
    return sign;
}

/* Checks a proposed step in every situation, and notes whether it is strict. */
static bool holds(const trial *turn, elimination *step) {
    int least = turn->found->kind == WEAK_BY_ANY ? 0 : 1;
    size_t better = 0;
    size_t at = 0;
    for (; at < turn->situations.count; at++) {
        int sign = step->dominator < 0 ? compare_with_mix(turn, step, at)
                                       : payoff_compare(payoff_of(turn, step->dominator, at),
                                                        payoff_of(turn, step->strategy, at));
        if (sign < least)
            break;
        better += sign > 0;
    }
    watch_spend(turn->watch, 2 * at + 2);
    step->strict = better == at;
    return at == turn->situations.count && better > 0;
}

/* Prefers a strict rival, as it says more. */
static bool find_pure_rival(const trial *turn, elimination *step) {
    elimination tried = *step;
    for (tried.dominator = 0;
         tried.dominator < turn->matrix->players[turn->player].count && !step->strict;
         tried.dominator++)
        if (is_left(turn, tried.dominator) && tried.dominator != step->strategy &&
            holds(turn, &tried) && (step->dominator < 0 || tried.strict))
            *step = tried;
    return step->dominator >= 0;
}

/* The columns are the rivals' probabilities, and a margin that their mix must gain in every
 * situation. The objective is the margin; for weak dominance, the sum of the gains. */
static void pose_mixing(const trial *turn, slong strategy, const slong *rivals, slong count,
                        linear_program *program) {
    slong situations = (slong)turn->situations.count;
    bool weak = turn->found->kind == WEAK_BY_ANY;
    saddle_program_init(program, situations + 1, count + 1);
    fmpq *row = rationals_new(count + 2);
    fmpq *objective = rationals_new(count + 2);
    fmpq_one(row + count);
    fmpq_set_si(objective + count, !weak, 1);
    for (slong at = 0; at < situations; at++) {
        for (slong k = 0; k < count; k++) {
            fmpq_sub(row + k, payoff_of(turn, strategy, (size_t)at),
                     payoff_of(turn, rivals[k], (size_t)at));
            if (weak)
                fmpq_sub(objective + k, objective + k, row + k);
        }
        saddle_program_set_row(program, at, row);
    }
    for (slong k = 0; k < count + 2; k++)
        fmpq_set_si(row + k, k != count, 1);
    saddle_program_set_row(program, situations, row);
    saddle_program_set_row(program, situations + 1, objective);
    rationals_free(row, count + 2);
    rationals_free(objective, count + 2);
    watch_spend(turn->watch, (uint64_t)(32 * situations * count));
}

static bool find_mixed_rival(const trial *turn, elimination *step) {
    slong strategies = turn->matrix->players[turn->player].count;
    slong *rivals = saddle_room_for(strategies, sizeof *rivals);
    slong count = 0;
    for (slong i = 0; i < strategies; i++)
        if (is_left(turn, i) && i != step->strategy)
            rivals[count++] = i;
    linear_program program;
    program_solution solution;
    pose_mixing(turn, step->strategy, rivals, count, &program);
    saddle_program_solve(&program, METHOD_NONE, turn->watch, &solution);
    step->mixed_dominator = saddle_mix_new(strategies);
    for (slong k = 0; k < count && is_exact_solution(&solution); k++)
        fmpz_swap(step->mixed_dominator.weights + rivals[k], solution.primal + k);
    saddle_program_solution_release(&program, &solution);
    saddle_program_release(&program);
    free(rivals);
    if (saddle_mix_normalise(&step->mixed_dominator) && holds(turn, step))
        return true;
    saddle_mix_release(&step->mixed_dominator);
    return false;
}

/* Returns whether anything was removed. */
static bool take_turn(trial turn, bool mixing) {
    dominance *found = turn.found;
    slong count = turn.matrix->players[turn.player].count;
    size_t before = found->steps.count;
    turn.safe = saddle_room_for(count, sizeof *turn.safe);
    list_situations(&turn, 0, 0);
    mark_safe(&turn);
    for (slong i = 0; i < count && watch_allows(turn.watch); i++) {
        elimination step = {.player = turn.player, .strategy = i, .dominator = -1};
        if (!is_left(&turn, i) || turn.safe[i] || (mixing && found->left[turn.player] < 3) ||
            !(mixing ? find_mixed_rival(&turn, &step) : find_pure_rival(&turn, &step)))
            continue;
        room_push(found->steps, step);
        found->removed_at[turn.player][i] = (slong)found->steps.count;
        found->left[turn.player]--;
    }
    free(turn.situations.items);
    free(turn.safe);
    return found->steps.count > before;
}

void saddle_dominance_find(dominance *found, const saddle_matrix *matrix, dominance_kind kind,
                           saddle_watch *watch) {
    *found = (dominance){.kind = kind};
    int players = matrix->player_count;
    for (int player = 0; player < players; player++) {
        found->left[player] = matrix->players[player].count;
        found->removed_at[player] = saddle_room_for(found->left[player], sizeof(slong));
    }
    trial turn = {.matrix = matrix, .found = found, .watch = watch};
    /* A round in vain with pure rivals is followed by one with mixed ones. */
    int patience = kind == STRICT_BY_PURE ? players : 2 * players;
    for (int idle = 0; idle < patience && watch_allows(watch);) {
        idle = take_turn(turn, idle >= players) ? 0 : idle + 1;
        turn.player = (turn.player + 1) % players;
    }
    found->finished = watch_allows(watch);
}

void saddle_dominance_release(dominance *found) {
    for (size_t i = 0; i < found->steps.count; i++)
        saddle_mix_release(&found->steps.items[i].mixed_dominator);
    free(found->steps.items);
    for (int player = 0; player < MATRIX_MAX_PLAYERS; player++)
        free(found->removed_at[player]);
}
