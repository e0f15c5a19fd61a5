/* With perfect recall, an action's value at its set is the mean payoff of the leaves that follow
 * it, each weighed by all the probabilities on its path: those of the player's own way there
 * cancel. Its slope by another action's log is the covariance of the payoff with taking that
 * action. */
#include "sequence/general/sequence_agents.h"

#include "base/string_set.h"
#include <flint/fmpz_mat.h>
#include <math.h>

/* Those that chance rules out are left out. */
typedef struct agent_leaf {
    size_t number;     /* in the game */
    size_t first, end; /* of its path's actions */
    double log_chance;
    /* In the last evaluation. */
    double log, rate;
    slong order;
} agent_leaf;

typedef struct agent_action {
    int player;
    slong set;
    /* Of the leaves that follow it, in the last evaluation. */
    slong least_order;
    double top, total;
} agent_action;

typedef struct sequence_agents {
    agent_form form;
    const posed_game *game;
    int players;
    ARRAY(agent_leaf) leaves;
    ARRAY(slong) paths;
    agent_action *actions;
    fmpq *payoffs; /* of every player, at each of the game's leaves */
    payoff_scale *scales;
    double *values;  /* those, scaled */
    double *weights; /* of a leaf among those after an action, for each place in `paths` */
} sequence_agents;

// NOLINTBEGIN(bugprone-macro-parentheses): `leaf` and `at` are declared
#define FOR_LEAVES(game, leaf)                                                                     \
    for (agent_leaf *leaf = (game)->leaves.items;                                                  \
         (leaf) < (game)->leaves.items + (game)->leaves.count; (leaf)++)
#define FOR_PATH(leaf, at) for (size_t at = (leaf)->first; (at) < (leaf)->end; (at)++)
// NOLINTEND(bugprone-macro-parentheses)

static size_t payoff_index(const sequence_agents *game, const agent_leaf *leaf, slong action) {
    return leaf->number * (size_t)game->players + (size_t)game->actions[action].player;
}

/* Of the leaves after an action, only those of the least order count. `logs` may be NULL. */
static void rank_leaves(const sequence_agents *game, const double *logs, const slong *orders) {
    const slong *paths = game->paths.items;
    for (slong action = 0; action < game->form.action_count; action++) {
        game->actions[action].least_order = WORD_MAX;
        game->actions[action].total = 0;
    }
    FOR_LEAVES (game, leaf) {
        leaf->log = leaf->log_chance;
        leaf->order = 0;
        FOR_PATH (leaf, at) {
            leaf->log += logs ? logs[paths[at]] : 0;
            leaf->order += orders ? orders[paths[at]] : 0;
        }
        FOR_PATH (leaf, at) {
            agent_action *action = game->actions + paths[at];
            if (leaf->order < action->least_order ||
                (leaf->order == action->least_order && leaf->log > action->top)) {
                action->least_order = leaf->order;
                action->top = leaf->log;
            }
        }
    }
}

static void evaluate(const agent_form *form, const double *logs, const slong *orders,
                     double *values, double *slopes) {
    const double negligible = -80;
    const sequence_agents *game = (const sequence_agents *)form;
    const slong *paths = game->paths.items;
    slong count = form->action_count;
    rank_leaves(game, logs, orders);
    memset(values, 0, (size_t)count * sizeof *values);
    FOR_LEAVES (game, leaf) {
        FOR_PATH (leaf, at) {
            agent_action *action = game->actions + paths[at];
            bool counts =
                leaf->order == action->least_order && leaf->log - action->top > negligible;
            action->total += game->weights[at] = counts ? exp(leaf->log - action->top) : 0;
            values[paths[at]] +=
                game->weights[at] * game->values[payoff_index(game, leaf, paths[at])];
        }
    }
    for (slong action = 0; action < count; action++)
        values[action] /= fmax(1, game->actions[action].total);
    if (!slopes)
        return;
    memset(slopes, 0, (size_t)(count * count) * sizeof *slopes);
    FOR_LEAVES (game, leaf) {
        FOR_PATH (leaf, at) {
            slong action = paths[at];
            double excess = (game->values[payoff_index(game, leaf, action)] - values[action]) *
                            game->weights[at] / game->actions[action].total;
            for (size_t other = leaf->first; other < leaf->end && excess != 0; other++)
                slopes[action * count + paths[other]] += excess;
        }
    }
}

static void evaluate_exactly(const agent_form *form, const trembling_profile *profile,
                             fmpq *values) {
    const sequence_agents *game = (const sequence_agents *)form;
    const slong *paths = game->paths.items;
    fmpq *totals = rationals_new(form->action_count);
    LOCAL_RATIONAL(weight);
    rank_leaves(game, NULL, profile->orders);
    for (slong action = 0; action < form->action_count; action++)
        fmpq_zero(values + action);
    FOR_LEAVES (game, leaf) {
        fmpq_zero(weight);
        saddle_guard_poll(8 * (leaf->end - leaf->first));
        FOR_PATH (leaf, at) {
            if (leaf->order != game->actions[paths[at]].least_order)
                continue;
            if (fmpq_is_zero(weight)) {
                fmpq_set(weight, game->game->chances + leaf->number);
                FOR_PATH (leaf, step)
                    fmpq_mul(weight, weight, profile->weights + paths[step]);
            }
            fmpq_add(totals + paths[at], totals + paths[at], weight);
            fmpq_addmul(values + paths[at], weight,
                        game->payoffs + payoff_index(game, leaf, paths[at]));
        }
    }
    for (slong action = 0; action < form->action_count; action++) {
        fmpq_mul(weight, totals + action, &game->scales[game->actions[action].player].unit);
        if (!fmpq_is_zero(weight))
            fmpq_div(values + action, values + action, weight);
    }
    rationals_free(totals, form->action_count);
}

/* Finds the pairs of leaves after one set that die out slowest, and together. Each tie is a count
 * for each action: how much more often the one leaf has it as a tremble than the other. */
static void find_ties(const sequence_agents *game, const double *rates, string_set *ties) {
    const slong *paths = game->paths.items;
    slong count = game->form.action_count;
    const agent_leaf **slowest = saddle_xcalloc(game->form.set_count, sizeof(void *));
    double tolerance = 0.1;
    for (slong action = 0; action < count; action++)
        tolerance = rates[action] > 0 ? fmin(tolerance, rates[action] / 2) : tolerance;
    FOR_LEAVES (game, leaf) {
        leaf->rate = 0;
        FOR_PATH (leaf, at)
            leaf->rate += rates[paths[at]];
        FOR_PATH (leaf, at) {
            const agent_leaf **known = slowest + game->actions[paths[at]].set;
            *known = *known && (*known)->rate <= leaf->rate ? *known : leaf;
        }
    }
    signed char *tie = saddle_xcalloc(count, 1);
    FOR_LEAVES (game, leaf) {
        FOR_PATH (leaf, at) {
            const agent_leaf *other = slowest[game->actions[paths[at]].set];
            if (leaf == other || leaf->rate == 0 || leaf->rate > other->rate + tolerance)
                continue;
            memset(tie, 0, (size_t)count);
            FOR_PATH (leaf, step)
                tie[paths[step]] = (signed char)(rates[paths[step]] > 0);
            FOR_PATH (other, step)
                tie[paths[step]] = (signed char)(tie[paths[step]] - (rates[paths[step]] > 0));
            saddle_guard_poll((uint64_t)count);
            xalloc_check(string_set_add(ties, tie, (size_t)count) != STRING_SET_NONE);
        }
    }
    free(tie);
    free((void *)slowest);
}

/* The orders are the rates, rounded so as to keep those ties exactly. Only the ratios between tied
 * leaves matter, so each tremble that the ties leave free gets a weight of 1. */
static void fit_trembles(const agent_form *form, const double *rates, double *logs, slong *orders) {
    const double parts = 256;
    const double fastest = 1e9;
    slong count = form->action_count;
    string_set ties = {0};
    find_ties((const sequence_agents *)form, rates, &ties);
    fmpz_mat_t rows;
    fmpz_mat_init(rows, string_set_count(&ties), count);
    for (uint32_t i = 0; i < string_set_count(&ties); i++) {
        const signed char *tie = string_set_at(&ties, i, &(size_t){0});
        for (slong action = 0; action < count; action++)
            fmpz_set_si(fmpz_mat_entry(rows, i, action), tie[action]);
    }
    LOCAL_INTEGER(denominator);
    slong rank = fmpz_mat_is_zero(rows) ? 0 : fmpz_mat_rref(rows, denominator, rows);
    double common = rank ? fabs(fmpz_get_d(denominator)) : 1;
    double *tied_logs = saddle_xcalloc(count, sizeof *tied_logs);
    for (slong action = 0; action < count; action++)
        orders[action] = llround(fmin(1e15, round(fmin(rates[action], fastest) * parts) * common));
    for (slong i = 0, first = 0; i < rank; i++) {
        while (fmpz_is_zero(fmpz_mat_entry(rows, i, first)))
            first++;
        double order = 0;
        for (slong action = first; action < count; action++) {
            double share = fmpz_get_d(fmpz_mat_entry(rows, i, action)) / fmpz_get_d(denominator);
            tied_logs[first] += share * logs[action];
            order -= action > first ? share * (double)orders[action] : 0;
        }
        orders[first] = llround(fmax(1, fmin(1e15, order)));
    }
    for (slong action = 0; action < count; action++)
        logs[action] = orders[action] ? tied_logs[action] : logs[action];
    free(tied_logs);
    fmpz_mat_clear(rows);
    string_set_release(&ties);
}

static slong payoff_count(const sequence_agents *game) {
    return (slong)posed_form(game->game)->chances.count * game->players;
}

static void release(agent_form *form) {
    sequence_agents *game = (sequence_agents *)form;
    rationals_free(game->payoffs, payoff_count(game));
    rationals_free((fmpq *)game->scales, 2L * game->players);
    fmpq_clear(&form->unit);
    free(form->firsts);
    free(game->leaves.items);
    free(game->paths.items);
    free(game->actions);
    free(game->values);
    free(game->weights);
    free(game);
}

slong saddle_first_agent_action(const posed_game *game, int player) {
    slong first = 0;
    while (player-- > 0)
        first += saddle_posed_sets(game, player).sequence_count - 1;
    return first;
}

/* Gives the action before each among its player's own, or -1. */
static slong *number_actions(sequence_agents *game) {
    agent_form *form = &game->form;
    slong *parents = saddle_xcalloc(form->action_count, sizeof *parents);
    for (int player = 0; player < game->players; player++) {
        decision_list own = saddle_posed_sets(game->game, player);
        slong offset = form->firsts[form->set_count] - 1;
        for (size_t i = 0; i < own.sets.count; i++, form->set_count++) {
            const decision *set = own.sets.items + i;
            form->firsts[form->set_count + 1] = form->firsts[form->set_count] + set->action_count;
            FOR_ACTIONS (form, form->set_count, action) {
                game->actions[action] = (agent_action){player, form->set_count, 0, 0, 0};
                parents[action] = set->parent_sequence ? offset + set->parent_sequence : -1;
            }
        }
    }
    return parents;
}

static void list_leaves(sequence_agents *game) {
    const sequence_form *form = posed_form(game->game);
    slong *parents = number_actions(game);
    for (size_t number = 0; number < form->chances.count; number++) {
        const fmpq *chance = game->game->chances + number;
        agent_leaf leaf = {.number = number, .first = game->paths.count};
        slong offset = -1;
        for (int player = 0; player < game->players;
             offset += form->own[player++].sequence_count - 1) {
            uint32_t last = form_sequences(form, number)[player];
            saddle_posed_payoff(game->game, number, player,
                                game->payoffs + (slong)number * game->players + player);
            for (slong action = last ? offset + last : -1; action >= 0; action = parents[action])
                array_xpush(game->paths, action);
        }
        leaf.end = game->paths.count;
        if (fmpq_is_zero(chance))
            continue;
        leaf.log_chance = fmpz_dlog(&chance->num) - fmpz_dlog(&chance->den);
        array_xpush(game->leaves, leaf);
        game->form.work += (leaf.end - leaf.first) * (16 + leaf.end - leaf.first);
    }
    free(parents);
}

agent_form *saddle_sequence_agents(const posed_game *posed, bool shares_unit) {
    sequence_agents *game = saddle_xcalloc(1, sizeof *game);
    int players = game->players = posed_players(posed);
    slong count = saddle_first_agent_action(posed, players);
    game->form = (agent_form){0,
                              count,
                              saddle_xcalloc(count + 1, sizeof(slong)),
                              {0, 1},
                              0,
                              evaluate,
                              evaluate_exactly,
                              fit_trembles,
                              release};
    game->game = posed;
    game->actions = saddle_xcalloc(count, sizeof *game->actions);
    game->payoffs = rationals_new(payoff_count(game));
    list_leaves(game);
    game->scales =
        saddle_payoff_scales(game->payoffs, payoff_count(game) / players, players, shares_unit);
    fmpq_set(&game->form.unit, &game->scales->unit);
    game->values = saddle_xcalloc(payoff_count(game), sizeof(double));
    game->weights = saddle_xcalloc((slong)game->paths.count, sizeof(double));
    for (slong i = 0; i < payoff_count(game); i++)
        game->values[i] = saddle_scaled_payoff(game->scales + i % players, game->payoffs + i);
    return &game->form;
}
