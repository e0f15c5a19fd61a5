#include "base/error.h"
#include "game/game.h"
#include "game/move_list.h"
#include <stdlib.h>
#include <string.h>

static size_t position_size(const saddle_game *game) {
    return sizeof(saddle_position) + saddle_state_stride(game);
}

static saddle_status read_position(saddle_position *position, const char *text, size_t *length,
                                   saddle_error *error) {
    const saddle_game *game = position->game;
    size_t used = 0;
    saddle_reading board = SADDLE_READ_UNKNOWN;
    if (game->notation->read_board)
        board = game->notation->read_board(game, text, &used, position->state, &position->player,
                                           error);
    if (board == SADDLE_READ_REFUSED)
        return SADDLE_BAD_INPUT;
    if (board == SADDLE_READ_UNKNOWN) {
        game->rules->start(game, position->state);
        int turn = game->rules->turn(game, position->state);
        position->player = turn == SADDLE_GAME_OVER ? 0 : turn;
        return saddle_move_list_play(position, text, length, error);
    }
    const char *rest = text + used + strspn(text + used, " \t\r\n");
    if (length)
        *length = used;
    else if (*rest && *rest != ';')
        return SADDLE_REFUSE(error, "unexpected '%.*s' after the side to move",
                             saddle_quotable(rest, strlen(rest)), rest);
    return SADDLE_OK;
}

saddle_status saddle_position_new(const saddle_game *game, const char *text, size_t *length,
                                  saddle_position **position, saddle_error *error) {
    *position = NULL;
    saddle_position *made = calloc(1, position_size(game));
    if (!made)
        return SADDLE_OUT_OF_MEMORY(error);
    made->game = game;
    saddle_status status = read_position(made, text ? text : "", length, error);
    if (status == SADDLE_OK)
        *position = made;
    else
        free(made);
    return status;
}

void saddle_position_free(saddle_position *position) {
    free(position);
}

saddle_status saddle_position_play(saddle_position *position, const char *moves,
                                   saddle_error *error) {
    size_t size = position_size(position->game);
    saddle_position *trial = malloc(size);
    if (!trial)
        return SADDLE_OUT_OF_MEMORY(error);
    memcpy(trial, position, size);
    saddle_status status = saddle_move_list_play(trial, moves, NULL, error);
    if (status == SADDLE_OK)
        memcpy(position, trial, size);
    free(trial);
    return status;
}

bool saddle_position_is_over(const saddle_position *position) {
    return position->game->rules->turn(position->game, position->state) == SADDLE_GAME_OVER;
}

int saddle_position_player(const saddle_position *position) {
    return position->player;
}

size_t saddle_position_draw(const saddle_position *position, char *buffer, size_t size) {
    saddle_text drawing = {.size = size};
    drawing.buffer = buffer;
    position->game->notation->draw(position->game, position->state, &drawing);
    return drawing.length;
}
