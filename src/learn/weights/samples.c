#include "learn/weights/samples.h"

#include "base/error.h"
#include "eval/evaluation.h"
#include <string.h>

double *saddle_samples_scratch(const saddle_game *game) {
    return calloc((size_t)game->evaluation.count, SADDLE_MAX_PLAYERS * sizeof(double));
}

/* The player's features less the rival's, which is -1 for none. */
static bool add_row(sample_set *set, int count, const double *amounts, int player, int rival,
                    double target) {
    if (!array_reserve(set->features, (size_t)count) || !array_reserve(set->amounts, (size_t)count))
        return false;
    size_t first = set->features.count;
    for (int feature = 0; feature < count; feature++, amounts += SADDLE_MAX_PLAYERS) {
        float amount = (float)(amounts[player] - (rival < 0 ? 0 : amounts[rival]));
        if (amount == 0)
            continue;
        set->features.items[set->features.count++] = (uint16_t)feature;
        set->amounts.items[set->amounts.count++] = amount;
    }
    return array_push(set->rows,
                      (sample_row){(uint32_t)(set->features.count - first), (float)target});
}

static bool add_rows(sample_set *set, const saddle_game *game, const double *amounts,
                     const double *payoffs) {
    const saddle_rules *rules = game->rules;
    int players = rules_players(rules);
    int count = game->evaluation.count;
    if (rules_are_zero_sum(rules) || players == 1)
        return add_row(set, count, amounts, 0, players == 1 ? -1 : 1,
                       rules->win_draw_loss ? (1 + payoffs[0]) / 2 : payoffs[0]);
    bool added = true;
    for (int player = 0; player < players; player++) {
        if (!rules->win_draw_loss)
            added = added && add_row(set, count, amounts, player, -1, payoffs[player]);
        for (int rival = 0; rules->win_draw_loss && rival < player; rival++)
            if (payoffs[player] >= 0 || payoffs[rival] >= 0)
                added = added && add_row(set, count, amounts, player, rival,
                                         0.5 + 0.5 * ((payoffs[player] > payoffs[rival]) -
                                                      (payoffs[player] < payoffs[rival])));
    }
    return added;
}

static saddle_status check_amounts(const saddle_game *game, const double *amounts,
                                   saddle_error *error) {
    const double largest = 1e30;
    int players = rules_players(game->rules);
    for (int feature = 0; feature < game->evaluation.count; feature++)
        for (int player = 0; player < players; player++)
            if (!(fabs(amounts[feature * SADDLE_MAX_PLAYERS + player]) < largest))
                return SADDLE_REFUSE(error, "the feature '%s' is not a finite number below 1e30",
                                     game->evaluation.features[feature].name);
    return saddle_game_status(game, error);
}

saddle_status saddle_samples_add(sample_set *set, const saddle_game *game, const void *state,
                                 const double *payoffs, double *scratch, saddle_error *error) {
    evaluation_measure(game, game->rules, game->evaluation.features, state, scratch);
    saddle_status status = check_amounts(game, scratch, error);
    if (status == SADDLE_OK && !add_rows(set, game, scratch, payoffs))
        status = SADDLE_OUT_OF_MEMORY(error);
    set->positions += status == SADDLE_OK;
    memset(scratch, 0, (size_t)game->evaluation.count * SADDLE_MAX_PLAYERS * sizeof *scratch);
    return status;
}

void saddle_samples_release(sample_set *set) {
    free(set->rows.items);
    free(set->features.items);
    free(set->amounts.items);
    *set = (sample_set){0};
}
