#include "base/error.h"
#include "eval/network/network.h"
#include <stdlib.h>

size_t saddle_game_feature_count(const saddle_game *game) {
    return (size_t)game->evaluation.count;
}

const char *saddle_game_feature_name(const saddle_game *game, size_t feature) {
    return feature < saddle_game_feature_count(game) ? game->evaluation.features[feature].name
                                                     : NULL;
}

saddle_status saddle_weights_new(const saddle_game *game, const double *values,
                                 saddle_weights **weights, saddle_error *error) {
    size_t count = saddle_game_feature_count(game);
    *weights = NULL;
    for (size_t i = 0; values && i < count; i++)
        if (!isfinite(values[i]))
            return SADDLE_REFUSE(error, "the weight of '%s' is not a finite number",
                                 saddle_game_feature_name(game, i));
    saddle_weights *made = *weights = malloc(sizeof *made + count * sizeof(saddle_feature));
    if (!made)
        return SADDLE_OUT_OF_MEMORY(error);
    made->game = game;
    made->network = NULL;
    for (size_t i = 0; i < count; i++)
        made->features[i] =
            (saddle_feature){saddle_game_feature_name(game, i), values ? values[i] : 0};
    return SADDLE_OK;
}

saddle_status saddle_weights_of_features(const saddle_game *game, saddle_weights **weights,
                                         saddle_error *error) {
    saddle_status status = saddle_weights_new(game, NULL, weights, error);
    for (int i = 0; status == SADDLE_OK && i < game->evaluation.count; i++)
        (*weights)->features[i] = game->evaluation.features[i];
    return status;
}

saddle_status saddle_network_weights_new(const saddle_game *game, const char *inputs, size_t length,
                                         int slot_count, saddle_weights **weights,
                                         saddle_error *error) {
    network *net = NULL;
    saddle_status status = saddle_network_new(game, inputs, length, slot_count, &net, error);
    if (status == SADDLE_OK)
        status = saddle_weights_new(game, NULL, weights, error);
    if (status == SADDLE_OK)
        (*weights)->network = net;
    else
        saddle_network_free(net);
    return status;
}

void saddle_weights_free(saddle_weights *weights) {
    if (weights)
        saddle_network_free(weights->network);
    free(weights);
}

bool saddle_weights_are_network(const saddle_weights *weights) {
    return weights && weights->network;
}

double saddle_weights_value(const saddle_weights *weights, size_t feature) {
    return feature < saddle_game_feature_count(weights->game) ? weights->features[feature].weight
                                                              : 0;
}

saddle_status saddle_weights_check(const saddle_game *game, const saddle_weights *weights,
                                   saddle_error *error) {
    if (weights && weights->game != game)
        return SADDLE_REFUSE(error, "the weights belong to another game");
    return SADDLE_OK;
}

saddle_status saddle_weights_choose(const saddle_game *game, const saddle_weights *weights,
                                    const saddle_feature **features, saddle_error *error) {
    *features = weights ? weights->features : game->evaluation.features;
    return saddle_weights_check(game, weights, error);
}

const saddle_feature *saddle_weights_features(const saddle_game *game,
                                              const saddle_weights *weights) {
    const saddle_feature *features = weights ? weights->features : game->evaluation.features;
    for (int i = 0; game->rules->features && i < game->evaluation.count; i++)
        if (features[i].weight != 0)
            return features;
    return NULL;
}
