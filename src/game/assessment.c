#include "base/error.h"
#include "game/evaluation.h"
#include "game/position.h"
#include <saddle/evaluate.h>

typedef struct assessment_store {
    saddle_assessment public;
    saddle_measure measure;
    double estimates[SADDLE_MAX_PLAYERS];
    double *amounts;
    const saddle_term **list;
    saddle_term terms[];
} assessment_store;

static saddle_status assess(assessment_store *store, const saddle_position *position,
                            const saddle_weights *weights, size_t count, saddle_error *error) {
    const saddle_game *game = position->game;
    const saddle_feature *features = NULL;
    if (saddle_weights_choose(game, weights, &features, error) != SADDLE_OK)
        return SADDLE_BAD_INPUT;
    store->amounts = calloc(count + 1, SADDLE_MAX_PLAYERS * sizeof(double));
    store->list = calloc(count + 1, sizeof(const saddle_term *));
    if (!store->amounts || !store->list)
        return SADDLE_OUT_OF_MEMORY(error);
    if (count > 0)
        store->measure =
            evaluation_measure(game, game->rules, features, position->state, store->amounts);
    for (size_t i = 0; i < count; i++) {
        store->terms[i] = (saddle_term){features[i].name, features[i].weight,
                                        store->amounts + i * SADDLE_MAX_PLAYERS};
        store->list[i] = &store->terms[i];
    }
    for (int player = 0; player < rules_players(game->rules); player++) {
        if (!isfinite(store->measure.sums[player]))
            return SADDLE_REFUSE(error, "a feature of %s is not a finite number", game->name);
        store->estimates[player] =
            saddle_position_is_over(position)
                ? saddle_position_payoff(position, player)
                : evaluation_estimate(game->rules, store->measure.sums, player);
    }
    store->public = (saddle_assessment){store->list, count, store->measure.sums, store->estimates};
    return saddle_game_status(game, error);
}

saddle_status saddle_evaluate(const saddle_position *position, const saddle_weights *weights,
                              saddle_assessment **assessment, saddle_error *error) {
    *assessment = NULL;
    size_t count = saddle_position_is_over(position) ? 0 : (size_t)position->game->evaluation.count;
    assessment_store *store = calloc(1, sizeof *store + count * sizeof(saddle_term));
    if (!store)
        return SADDLE_OUT_OF_MEMORY(error);
    saddle_status status = assess(store, position, weights, count, error);
    if (status == SADDLE_OK)
        *assessment = &store->public;
    else
        saddle_assessment_free(&store->public);
    return status;
}

void saddle_assessment_free(saddle_assessment *assessment) {
    assessment_store *store = (assessment_store *)assessment;
    if (!store)
        return;
    free(store->amounts);
    free((void *)store->list);
    free(store);
}
