#include "matrix/dominance.h"

#include "exact/stoppable.h"
#include "linear/exact/program.h"

/* One player's round of elimination. */
typedef struct elimination_round {
    const saddle_matrix *matrix;
    dominance *found;
    saddle_watch *watch;
    int player;
    ARRAY(slong) profiles; /* the others' remaining ones, as cells of the first strategy */
    bool *undominated;     /* strategies that their best responses prove undominated */
} elimination_round;

static const fmpq *payoff_of(const elimination_round *turn, slong strategy, size_t profile) {
    slong cell =
        turn->profiles.items[profile] + strategy * turn->matrix->players[turn->player].stride;
    return matrix_cell(turn->matrix, cell) + turn->player;
}

static bool is_left(const elimination_round *turn, slong strategy) {
    return turn->found->removed_at[turn->player][strategy] == 0;
}

static void list_profiles(elimination_round *turn, int other, slong cell) {
    if (other == turn->matrix->player_count) {
        array_xpush(turn->profiles, cell);
        return;
    }
    const matrix_player *each = turn->matrix->players + other;
    for (slong i = 0; i < (other == turn->player ? 1 : each->count); i++)
        if (other == turn->player || !turn->found->removed_at[other][i])
            list_profiles(turn, other + 1, cell + i * each->stride);
}

static void mark_best_responses(elimination_round *turn) {
    slong count = turn->matrix->players[turn->player].count;
    for (size_t at = 0; at < turn->profiles.count && !turn->watch->stopped; at++) {
        const fmpq *best = NULL;
        slong ties = 0;
        for (slong i = 0; i < count && keeps_going(turn->watch, at * (size_t)count + (size_t)i);
             i++) {
            int sign = !is_left(turn, i) ? -1
                       : best            ? payoff_compare(payoff_of(turn, i, at), best)
                                         : 1;
            best = sign > 0 ? payoff_of(turn, i, at) : best;
            ties = sign > 0 ? 0 : ties + (sign == 0);
        }
        for (slong i = 0; best && i < count && (ties == 0 || turn->found->kind != WEAK_BY_ANY); i++)
            turn->undominated[i] |=
                is_left(turn, i) && payoff_compare(payoff_of(turn, i, at), best) == 0;
    }
    watch_spend(turn->watch, 4 * turn->profiles.count * (uint64_t)count);
}

static int compare_with_mix(const elimination_round *turn, const elimination *step,
                            size_t profile) {
    LOCAL_RATIONAL(sum);
    LOCAL_RATIONAL(term);
    const mix *rival = &step->mixed_dominator;
    saddle_guard_poll(8 * (uint64_t)rival->count);
    for (slong i = 0; i < rival->count; i++) {
        fmpq_mul_fmpz(term, payoff_of(turn, i, profile), rival->weights + i);
        fmpq_add(sum, sum, term);
    }
    fmpq_mul_fmpz(term, payoff_of(turn, step->strategy, profile), &rival->total);
    return fmpq_cmp(sum, term);
}

/* Checks a proposed step in every profile, and notes whether it is strict. */
static bool holds(const elimination_round *turn, elimination *step) {
    int least = turn->found->kind == WEAK_BY_ANY ? 0 : 1;
    size_t better = 0;
    size_t at = 0;
    for (; at < turn->profiles.count; at++) {
        int sign = step->dominator < 0 ? compare_with_mix(turn, step, at)
                                       : payoff_compare(payoff_of(turn, step->dominator, at),
                                                        payoff_of(turn, step->strategy, at));
        if (sign < least)
            break;
        better += sign > 0;
    }
    saddle_guard_poll(2 * at + 2);
    watch_spend(turn->watch, 2 * at + 2);
    step->strict = better == at;
    return at == turn->profiles.count && better > 0;
}

/* Prefers strict dominance, as it says more. */
static bool find_pure_dominator(const elimination_round *turn, elimination *step) {
    elimination tried = *step;
    for (tried.dominator = 0;
         tried.dominator < turn->matrix->players[turn->player].count && !step->strict;
         tried.dominator++)
        if (is_left(turn, tried.dominator) && tried.dominator != step->strategy &&
            holds(turn, &tried) && (step->dominator < 0 || tried.strict))
            *step = tried;
    return step->dominator >= 0;
}

/* The linear program for a mixed dominator. The columns are the other strategies' probabilities,
 * and a margin that their mix must gain in every profile. The objective is the margin; for weak
 * dominance, the sum of the gains. */
static void pose_mixing(const elimination_round *turn, slong strategy, const slong *others,
                        slong count, linear_program *program) {
    slong profiles = (slong)turn->profiles.count;
    bool weak = turn->found->kind == WEAK_BY_ANY;
    saddle_program_init(program, profiles + 1, count + 1);
    fmpq *row = rationals_new(count + 2);
    fmpq *objective = rationals_new(count + 2);
    fmpq_one(row + count);
    fmpq_set_si(objective + count, !weak, 1);
    for (slong at = 0; at < profiles; at++) {
        for (slong k = 0; k < count; k++) {
            fmpq_sub(row + k, payoff_of(turn, strategy, (size_t)at),
                     payoff_of(turn, others[k], (size_t)at));
            if (weak)
                fmpq_sub(objective + k, objective + k, row + k);
        }
        saddle_program_set_row(program, at, row);
    }
    for (slong k = 0; k < count + 2; k++)
        fmpq_set_si(row + k, k != count, 1);
    saddle_program_set_row(program, profiles, row);
    saddle_program_set_row(program, profiles + 1, objective);
    rationals_free(row, count + 2);
    rationals_free(objective, count + 2);
    watch_spend(turn->watch, (uint64_t)(32 * profiles * count));
}

static bool find_mixed_dominator(const elimination_round *turn, elimination *step) {
    slong strategies = turn->matrix->players[turn->player].count;
    slong *others = saddle_xcalloc(strategies, sizeof *others);
    slong count = 0;
    for (slong i = 0; i < strategies; i++)
        if (is_left(turn, i) && i != step->strategy)
            others[count++] = i;
    linear_program program;
    program_solution solution;
    pose_mixing(turn, step->strategy, others, count, &program);
    saddle_program_solve(&program, METHOD_NONE, turn->watch, &solution);
    step->mixed_dominator = saddle_mix_new(strategies);
    for (slong k = 0; k < count && is_exact_solution(&solution); k++)
        fmpz_swap(step->mixed_dominator.weights + others[k], solution.primal + k);
    saddle_program_solution_release(&program, &solution);
    saddle_program_release(&program);
    free(others);
    if (saddle_mix_normalise(&step->mixed_dominator) && holds(turn, step))
        return true;
    saddle_mix_release(&step->mixed_dominator);
    return false;
}

/* Returns whether anything was removed. */
static bool take_turn(elimination_round turn, bool mixing) {
    dominance *found = turn.found;
    slong count = turn.matrix->players[turn.player].count;
    size_t before = found->steps.count;
    turn.undominated = saddle_xcalloc(count, sizeof *turn.undominated);
    list_profiles(&turn, 0, 0);
    mark_best_responses(&turn);
    for (slong i = 0; i < count && watch_allows(turn.watch); i++) {
        elimination step = {.player = turn.player, .strategy = i, .dominator = -1};
        if (!is_left(&turn, i) || turn.undominated[i] || (mixing && found->left[turn.player] < 3) ||
            !(mixing ? find_mixed_dominator(&turn, &step) : find_pure_dominator(&turn, &step)))
            continue;
        array_xpush(found->steps, step);
        found->removed_at[turn.player][i] = (slong)found->steps.count;
        found->left[turn.player]--;
    }
    free(turn.profiles.items);
    free(turn.undominated);
    return found->steps.count > before;
}

void saddle_dominance_find(dominance *found, const saddle_matrix *matrix, dominance_kind kind,
                           saddle_watch *watch) {
    *found = (dominance){.kind = kind};
    int players = matrix->player_count;
    for (int player = 0; player < players; player++) {
        found->left[player] = matrix->players[player].count;
        found->removed_at[player] = saddle_xcalloc(found->left[player], sizeof(slong));
    }
    elimination_round turn = {.matrix = matrix, .found = found, .watch = watch};
    /* Mixed dominators are tried once pure ones have failed for every player. */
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
