#include "game/game.h"

#include "base/bits.h"
#include <stdlib.h>

void *saddle_game_allocate(size_t size, const saddle_engine *engine,
                           const saddle_notation *notation) {
    saddle_game *game = calloc(1, size);
    if (game) {
        game->rules = engine->rules;
        game->engine = engine;
        game->notation = notation;
    }
    return game;
}

void saddle_game_free(saddle_game *game) {
    free(game);
}

const char *saddle_game_name(const saddle_game *game) {
    return game->name;
}

const char *saddle_game_player_name(const saddle_game *game, int player) {
    return player == 0 || player == 1 ? game->notation->players[player] : NULL;
}

bool saddle_game_is_win_draw_loss(const saddle_game *game) {
    return game->rules->win_draw_loss;
}

void saddle_name_move(const saddle_game *game, const void *state, saddle_move move, char *name) {
    saddle_text text = {.size = SADDLE_MOVE_NAME_SIZE};
    text.buffer = name;
    game->notation->name_move(game, state, move, &text);
}

size_t saddle_state_stride(const saddle_game *game) {
    return size_round_up(game->shape.state_size, SADDLE_STATE_ALIGNMENT);
}
