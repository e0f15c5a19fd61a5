#include "base/error.h"
#include "eval/network/attribution.h"
#include "game/information/view.h"
#include "game/payoff.h"
#include "game/position.h"
#include <saddle/evaluate.h>
#include <string.h>

typedef struct group_store {
    saddle_group public;
    double sums[SADDLE_MAX_PLAYERS];
    char name[];
} group_store;

typedef struct assessment_store {
    saddle_assessment public;
    saddle_measure measure;
    double estimates[SADDLE_MAX_PLAYERS];
    double *amounts;
    const saddle_term **list;
    ARRAY(group_store *) groups;
    attribution cells;
    saddle_term terms[];
} assessment_store;

/* Returns false when out of memory. */
static bool add_up_groups(assessment_store *store, int players) {
    group_store *group = NULL;
    for (size_t i = 0; i < store->public.term_count; i++) {
        const saddle_term *term = &store->terms[i];
        const char *end = strstr(term->name, ": ");
        if (!end)
            return true;
        size_t length = (size_t)(end - term->name);
        if (!group || strncmp(group->name, term->name, length) != 0 || group->name[length]) {
            group = calloc(1, sizeof *group + length + 1);
            if (!group || !array_push(store->groups, group)) {
                free(group);
                return false;
            }
            group->public = (saddle_group){memcpy(group->name, term->name, length), group->sums};
        }
        for (int player = 0; player < players; player++)
            group->sums[player] += term->weight * term->amounts[player];
    }
    store->public.groups = (const saddle_group *const *)store->groups.items;
    store->public.group_count = store->groups.count;
    return true;
}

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
    bool by_network = saddle_weights_are_network(weights);
    if (by_network && !saddle_position_is_over(position) &&
        !saddle_attribute(weights, position->state, store->measure.sums, &store->cells))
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
                ? payoff_real(game, saddle_position_payoff(position, player))
                : evaluation_estimate(game->rules, store->measure.sums, player);
    }
    store->public = (saddle_assessment){store->list,
                                        count,
                                        store->measure.sums,
                                        store->estimates,
                                        .cells = store->cells.list,
                                        .cell_count = store->cells.count,
                                        .by_network = by_network};
    if (!add_up_groups(store, rules_players(game->rules)))
        return SADDLE_OUT_OF_MEMORY(error);
    return saddle_game_status(game, error);
}

saddle_status saddle_evaluate(const saddle_position *position, const saddle_weights *weights,
                              saddle_assessment **assessment, saddle_error *error) {
    *assessment = NULL;
    if (saddle_require_open_game(position->game, "an evaluation", error) != SADDLE_OK)
        return SADDLE_BAD_INPUT;
    size_t count = saddle_position_is_over(position) || saddle_weights_are_network(weights)
                       ? 0
                       : (size_t)position->game->evaluation.count;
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
    for (size_t i = 0; i < store->groups.count; i++)
        free(store->groups.items[i]);
    free((void *)store->groups.items);
    free(store->cells.cells);
    free((void *)store->cells.list);
    free(store->amounts);
    free((void *)store->list);
    free(store);
}
