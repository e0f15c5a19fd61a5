/* The double oracle method (McMahan, Gordon and Blum, 2003): solve the table of a few actions, add
 * each player's best response over the whole interval, and repeat. It reaches an equilibrium that
 * mixes only a few actions. */
#include "matrix/continuous/double_oracle.h"

#include "exact/stoppable.h"
#include "matrix/continuous/best_response.h"
#include "matrix/matrix_solution.h"
#include "matrix/rounding.h"

enum { MOST_MIXED = 12, MOST_KEPT = 2 * MOST_MIXED, MOST_ROUNDS = 80 };

static void release_pair(mixture pair[2]) {
    for (int player = 0; player < 2; player++)
        free(pair[player].items);
}

static int by_action(const void *a, const void *b) {
    double left = ((const atom *)a)->action;
    double right = ((const atom *)b)->action;
    return (left > right) - (left < right);
}

/* Copies the actions that are in use, in order. */
static void copy_pair(const mixture from[2], mixture to[2]) {
    for (int player = 0; player < 2; player++) {
        to[player].count = 0;
        for (size_t i = 0; i < from[player].count; i++)
            if (from[player].items[i].probability > 1e-14)
                array_xpush(to[player], from[player].items[i]);
        array_sort(to[player], by_action);
    }
}

/* `pools` has an atom for each of the table's strategies, and gets their probabilities. */
static bool solve_table(payoff_oracle *game, const saddle_matrix *table, bool roughly,
                        mixture pools[2]) {
    matrix_solution solved;
    saddle_equilibria_options options = {.wanted = SADDLE_WANTED_ONE, .approximate = roughly};
    saddle_status status = saddle_matrix_solve(&solved, table, options, game->watch, NULL);
    bool found = status == SADDLE_OK && solved.list.equilibria.count > 0 && oracle_is_live(game);
    LOCAL_RATIONAL(share);
    for (int player = 0; player < 2 && found; player++) {
        for (size_t i = 0; i < pools[player].count; i++) {
            mix_probability(list_mix(&solved.list, 0, player), (slong)i, share);
            pools[player].items[i].probability = rational_to_double(share);
        }
    }
    saddle_matrix_solution_release(&solved);
    return found;
}

static bool solve_grid(payoff_oracle *game, mixture mixed[2]) {
    mixture pools[2] = {0};
    for (int player = 0; player < 2; player++)
        for (slong i = 0; i < oracle_player(game, player)->count; i++)
            array_xpush(pools[player],
                        (atom){.action = matrix_action(oracle_player(game, player), i)});
    bool found = solve_table(game, game->matrix, true, pools) ||
                 (oracle_is_live(game) && solve_table(game, game->matrix, false, pools));
    copy_pair(pools, mixed);
    release_pair(pools);
    return found;
}

static bool solve_pools(payoff_oracle *game, mixture pools[2]) {
    const slong counts[2] = {(slong)pools[0].count, (slong)pools[1].count};
    saddle_matrix *table = NULL;
    if (saddle_matrix_make(2, counts, &table, NULL) != SADDLE_OK)
        return false;
    bool finite = true;
    for (slong cell = 0; cell < table->cell_count && finite; cell++) {
        point actions = {
            {pools[0].items[cell / counts[1]].action, pools[1].items[cell % counts[1]].action}};
        double payoffs[SADDLE_MAX_PLAYERS];
        saddle_oracle_payoffs(game, &actions, payoffs);
        finite = isfinite(payoffs[0] + payoffs[1]);
        for (int player = 0; player < 2 && finite; player++)
            saddle_round_to_digits(matrix_cell(table, cell) + player, payoffs[player],
                                   DBL_DECIMAL_DIG);
    }
    saddle_matrix_finish(table, false);
    bool found = finite && solve_table(game, table, false, pools);
    saddle_matrix_free(table);
    return found;
}

/* A full pool loses its oldest unused action. False if the action is there already. */
static bool admit(const matrix_player *owner, mixture *pool, double action) {
    size_t unused = pool->count;
    for (size_t i = pool->count; i-- > 0;) {
        if (fabs(pool->items[i].action - action) <= 1e-12 * action_scale(owner, action))
            return false;
        unused = pool->items[i].probability == 0 ? i : unused;
    }
    if (pool->count >= MOST_KEPT && unused < pool->count) {
        pool->count--;
        memmove(pool->items + unused, pool->items + unused + 1,
                (pool->count - unused) * sizeof(atom));
    }
    array_xpush(*pool, (atom){.action = action});
    return true;
}

static bool is_small(const mixture pair[2]) {
    return pair[0].count <= MOST_MIXED && pair[1].count <= MOST_MIXED;
}

static void improve(payoff_oracle *game, const double *units, mixture best[2]) {
    mixture pools[2] = {0};
    mixture latest[2] = {0};
    copy_pair(best, pools);
    copy_pair(best, latest);
    double least = INFINITY;
    for (int round = 0; round < MOST_ROUNDS && is_small(latest); round++) {
        bool grew = false;
        double regret = 0;
        for (int player = 0; player < 2; player++) {
            regret_check found = saddle_check_player(game, &(strategy_profile){.mixed = latest},
                                                     player, round == 0 ? THOROUGH : QUICK);
            regret += found.gain / units[player];
            grew |= admit(oracle_player(game, player), pools + player, found.deviation);
        }
        if (regret < least)
            copy_pair(latest, best);
        least = fmin(least, regret);
        if ((!grew && round > 0) || !solve_pools(game, pools))
            break;
        copy_pair(pools, latest);
    }
    release_pair(pools);
    release_pair(latest);
}

/* The method closes in on an action from both sides, and mixes the two. */
static void merge_neighbours(const matrix_player *owner, mixture *strategy) {
    size_t kept = 0;
    for (size_t i = 0; i < strategy->count; i++) {
        atom each = strategy->items[i];
        atom *last = strategy->items + (kept ? kept - 1 : 0);
        if (kept > 0 && each.action - last->action <= 1e-3 * action_scale(owner, each.action)) {
            last->probability += each.probability;
            last->action += (each.action - last->action) * each.probability / last->probability;
        } else if (each.probability > 1e-9) {
            strategy->items[kept++] = each;
        }
    }
    strategy->count = kept;
}

static void shorten(const matrix_player *owner, mixture *strategy, double radius) {
    static const matrix_player probabilities = {.has_interval = true, .to = 1};
    double sum = 0;
    for (atom *each = strategy->items; each < strategy->items + strategy->count; each++) {
        each->action = action_snapped(owner, each->action, radius);
        each->probability = saddle_short_action(&probabilities, each->probability,
                                                radius * fmin(1, 1e3 * each->probability));
        sum += each->probability;
    }
    for (size_t i = 0; i < strategy->count && fabs(sum - 1) > payoff_noise(1); i++)
        strategy->items[i].probability /= sum;
}

static void simplify(payoff_oracle *game, mixture mixed[2]) {
    static const double radii[] = {1e-5, 1e-7, 0};
    mixture simpler[2] = {0};
    for (size_t i = 0; i < SADDLE_LENGTH(radii); i++) {
        copy_pair(mixed, simpler);
        for (int player = 0; player < 2; player++) {
            merge_neighbours(oracle_player(game, player), simpler + player);
            shorten(oracle_player(game, player), simpler + player, radii[i]);
        }
        bool passes = true;
        for (int player = 0; player < 2 && passes; player++) {
            regret_check found =
                saddle_check_player(game, &(strategy_profile){.mixed = simpler}, player, QUICK);
            passes = is_best_responding(&found);
        }
        if (passes) {
            copy_pair(simpler, mixed);
            break;
        }
    }
    release_pair(simpler);
}

bool saddle_find_mixed(payoff_oracle *game, const double *units, mixture mixed[2]) {
    if (!solve_grid(game, mixed))
        return false;
    game->watch->stage = "refining a mixed equilibrium";
    if (is_small(mixed)) {
        improve(game, units, mixed);
        simplify(game, mixed);
    }
    return oracle_is_live(game);
}
