#include "eval/network/attribution.h"

#include "eval/network/inference.h"

bool saddle_attribute(const saddle_weights *weights, const void *state, double *sums,
                      attribution *made) {
    const saddle_game *game = weights->game;
    const network_inputs *inputs = &weights->network->inputs;
    saddle_evaluator *evaluator = NULL;
    made->cells = calloc((size_t)inputs->cell_count, sizeof *made->cells);
    made->list = (const saddle_cell_worth **)calloc((size_t)inputs->cell_count, sizeof(void *));
    if (!made->cells || !made->list || !saddle_evaluator_for(weights, &evaluator))
        return false;
    unsigned char cells[MOST_CELLS];
    memmove(cells, game_read_cells(game, state, cells), (size_t)inputs->cell_count);
    int view = network_view_of(weights->network, state, game_turn(game, game->rules, state));
    saddle_evaluator_measure_cells(evaluator, cells, view, sums);
    for (int cell = 0; cell < inputs->cell_count; cell++) {
        unsigned char content = cells[cell];
        if (!inputs->cells[cell].is_used)
            continue;
        attributed_cell *own = made->cells + made->count;
        own->name = game_name_cell(game, cell);
        game_name_content(game, cell, content, &own->content);
        own->public = (saddle_cell_worth){own->name.text, own->content.text, own->worths,
                                          content == inputs->cells[cell].usual};
        made->list[made->count++] = &own->public;
        double without[SADDLE_MAX_PLAYERS] = {0};
        cells[cell] = inputs->cells[cell].usual;
        saddle_evaluator_measure_cells(evaluator, cells, view, without);
        cells[cell] = content;
        for (int player = 0; player < rules_players(game->rules); player++)
            own->worths[player] = evaluation_total(game->rules, sums, player) -
                                  evaluation_total(game->rules, without, player);
    }
    saddle_evaluator_free(evaluator);
    return true;
}
