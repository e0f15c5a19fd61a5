#include "matrix/multiplayer/table_agents.h"

#include "linear/dense/product.h"
#include <math.h>

typedef struct table_agents {
    agent_form form;
    const saddle_matrix *matrix;
    payoff_scale *scales;
    double *tensors; /* each player's values, with their own strategy changing fastest */
    double *probabilities, *folded, *joint, *pair;
} table_agents;

static slong count_of(const table_agents *game, int player) {
    return game->matrix->players[player].count;
}

/* Sums out the other players one at a time, from the first. Then, from the last, it weighs what was
 * left at each stage by the joint play of those who come after, which gives the player's values
 * against each strategy of that stage's rival. All that takes about two passes over the table. */
static void evaluate_player(const table_agents *game, int player, double *values, double *slopes) {
    const agent_form *form = &game->form;
    int players = game->matrix->player_count;
    slong own = count_of(game, player);
    const double *stages[MATRIX_MAX_PLAYERS] = {0};
    const double *left = game->tensors + player * game->matrix->cell_count;
    slong size = game->matrix->cell_count;
    double *room = game->folded;
    for (int other = 0; other < players; other++) {
        stages[other] = left;
        if (other == player || count_of(game, other) == 1)
            continue;
        size /= count_of(game, other);
        memset(room, 0, (size_t)size * sizeof *room);
        saddle_add_product(room, 1, left, count_of(game, other), size, true,
                           game->probabilities + form->firsts[other]);
        left = room;
        room += size;
    }
    memcpy(values, left, (size_t)own * sizeof *values);
    slong later = 1;
    game->joint[0] = 1;
    for (int other = players - 1; slopes && other >= 0; other--) {
        if (other == player || count_of(game, other) == 1)
            continue;
        for (slong k = 0, action = form->firsts[other]; k < count_of(game, other); k++, action++) {
            double probability = game->probabilities[action];
            if (probability == 0)
                continue;
            memset(game->pair, 0, (size_t)own * sizeof *game->pair);
            saddle_add_product(game->pair, 1, stages[other] + k * later * own, later, own, true,
                               game->joint);
            for (slong i = 0; i < own; i++)
                slopes[i * form->action_count + action] = probability * (game->pair[i] - values[i]);
        }
        for (slong k = count_of(game, other) - 1; k >= 0; k--)
            for (slong j = 0; j < later; j++)
                game->joint[k * later + j] =
                    game->joint[j] * game->probabilities[form->firsts[other] + k];
        later *= count_of(game, other);
    }
}

static void evaluate(const agent_form *form, const double *logs, const slong *orders,
                     double *values, double *slopes) {
    const double negligible = -80;
    const table_agents *game = (const table_agents *)form;
    slong count = form->action_count;
    for (slong action = 0; action < count; action++)
        game->probabilities[action] =
            (orders && orders[action]) || logs[action] < negligible ? 0 : exp(logs[action]);
    if (slopes)
        memset(slopes, 0, (size_t)(count * count) * sizeof *slopes);
    for (int player = 0; player < form->set_count; player++)
        evaluate_player(game, player, values + form->firsts[player],
                        slopes ? slopes + form->firsts[player] * count : NULL);
}

mix saddle_agent_mix(const agent_form *form, const trembling_profile *profile, slong set,
                     bool is_exact) {
    slong first = form->firsts[set];
    slong count = form->firsts[set + 1] - first;
    fmpq *shares = rationals_new(count);
    for (slong i = 0; i < count; i++)
        if (profile->orders[first + i] == 0)
            fmpq_set(shares + i, profile->weights + first + i);
    mix played = saddle_mix_of_fractions(shares, count);
    rationals_free(shares, count);
    if (!is_exact)
        saddle_mix_round(&played);
    return played;
}

static void evaluate_exactly(const agent_form *form, const trembling_profile *profile,
                             fmpq *values) {
    const table_agents *game = (const table_agents *)form;
    mix mixes[MATRIX_MAX_PLAYERS];
    const mix *played[MATRIX_MAX_PLAYERS];
    for (int player = 0; player < form->set_count; player++) {
        mixes[player] = saddle_agent_mix(form, profile, player, true);
        played[player] = mixes + player;
    }
    for (int player = 0; player < form->set_count; player++) {
        player_regret regret =
            saddle_regret_of(game->matrix, played, player, values + form->firsts[player]);
        saddle_regret_release(&regret);
        FOR_ACTIONS (form, player, action)
            fmpq_div(values + action, values + action, &game->scales[player].unit);
    }
    for (int player = 0; player < form->set_count; player++)
        saddle_mix_release(mixes + player);
}

static void release(agent_form *form) {
    table_agents *game = (table_agents *)form;
    rationals_free((fmpq *)game->scales, 2 * form->set_count);
    fmpq_clear(&form->unit);
    free(form->firsts);
    free(game->tensors);
    free(game);
}

agent_form *saddle_table_agents(const saddle_matrix *matrix, bool shares_unit) {
    int players = matrix->player_count;
    slong cells = matrix->cell_count;
    table_agents *game = saddle_xcalloc(1, sizeof *game);
    agent_form *form = &game->form;
    *form = (agent_form){players,
                         0,
                         saddle_xcalloc(players + 1, sizeof(slong)),
                         {0, 1},
                         (uint64_t)(players * cells),
                         evaluate,
                         evaluate_exactly,
                         NULL,
                         release};
    for (int player = 0; player < players; player++)
        form->action_count = form->firsts[player + 1] =
            form->firsts[player] + matrix->players[player].count;
    game->matrix = matrix;
    game->scales = saddle_payoff_scales(matrix->payoffs, cells, players, shares_unit);
    fmpq_set(&form->unit, &game->scales->unit);
    game->tensors = saddle_xcalloc((players + 2) * cells + 2 * form->action_count, sizeof(double));
    game->folded = game->tensors + players * cells;
    game->joint = game->folded + cells;
    game->probabilities = game->joint + cells;
    game->pair = game->probabilities + form->action_count;
    for (int player = 0; player < players; player++) {
        slong count = matrix->players[player].count;
        slong stride = matrix->players[player].stride;
        double *to = game->tensors + player * cells;
        for (slong block = 0; block < cells; block += count * stride) {
            for (slong cell = block; cell < block + stride; cell++) {
                saddle_guard_poll(8 * (uint64_t)count);
                for (slong own = 0; own < count; own++)
                    *to++ = saddle_scaled_payoff(game->scales + player,
                                                 matrix_cell(matrix, cell + own * stride) + player);
            }
        }
    }
    return form;
}

void saddle_list_agents(equilibrium_list *list, const agent_form *form,
                        const trembling_profile *profile, bool is_exact) {
    size_t members[MATRIX_MAX_PLAYERS];
    for (int player = 0; player < form->set_count; player++)
        members[player] =
            saddle_list_strategy(list, player, saddle_agent_mix(form, profile, player, is_exact));
    saddle_list_add(list, members, is_exact);
}
