#include "eval/network/network.h"

#include "base/error.h"
#include "base/platform/pages.h"

saddle_status saddle_network_new(const saddle_game *game, const char *inputs, size_t length,
                                 int slot_count, network **made, saddle_error *error) {
    enum { ALIGNMENT = 32 };
    const saddle_rules *rules = game->rules;
    network *net = calloc(1, sizeof *net);
    if (!net)
        return SADDLE_OUT_OF_MEMORY(error);
    const saddle_symmetries *symmetries = &game->cells.symmetries;
    int turns = rules_players(rules) + rules->chance;
    *net = (network){game,
                     .faces_mover = symmetries->exchanges,
                     .view_count = symmetries->orient ? game_symmetry_count(game) : turns,
                     .head_count = symmetries->exchanges ? 1 : turns,
                     .output_count = rules_are_zero_sum(rules) ? 1 : rules_players(rules),
                     .slot_count = slot_count,
                     .spread = 1};
    saddle_status status = saddle_inputs_bind(&net->inputs, game, inputs, length, error);
    net->row_count = network_bias_row(net, net->head_count);
    size_t bytes = net->row_count * sizeof(network_row) +
                   (size_t)slot_count * sizeof(network_move_row) +
                   (size_t)net->head_count * sizeof(network_head);
    if (status == SADDLE_OK && !(net->rows = saddle_aligned_allocate(ALIGNMENT, bytes)))
        status = SADDLE_OUT_OF_MEMORY(error);
    if (status != SADDLE_OK) {
        saddle_network_free(net);
        return status;
    }
    memset(net->rows, 0, bytes);
    net->size = bytes / sizeof(int16_t);
    net->move_rows = (network_move_row *)(void *)(net->rows + net->row_count);
    net->heads = (network_head *)(void *)(net->move_rows + slot_count);
    *made = net;
    return SADDLE_OK;
}

void saddle_network_free(network *net) {
    if (!net)
        return;
    saddle_inputs_release(&net->inputs);
    saddle_aligned_free(net->rows);
    free(net);
}
