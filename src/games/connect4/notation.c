#include "base/error.h"
#include "games/board/stones.h"
#include "games/connect4/connect4.h"
#include <ctype.h>
#include <string.h>

static const char column_names[] = "123456789ABCDEF";

static const connect4_game *board_of(const saddle_game *game) {
    return (const connect4_game *)game;
}

static int cell_at(const connect4_game *board, int column, int row_from_top) {
    return column * (board->height + 1) + board->height - 1 - row_from_top;
}

static int owner(const saddle_game *game, const void *state, int column, int row) {
    return board_of(game)->build->owner(state, cell_at(board_of(game), column, row));
}

static void name_move(const saddle_game *game, const void *state, saddle_move move,
                      saddle_text *name) {
    (void)state;
    saddle_text_add(name, "%c", column_names[(int)move / (board_of(game)->height + 1)]);
}

static saddle_reading read_move(const saddle_game *game, const void *state, const char *text,
                                size_t *length, saddle_move *move, saddle_error *error) {
    const connect4_game *board = board_of(game);
    const char *name = memchr(column_names, toupper((unsigned char)*text), (size_t)board->width);
    if (!name && !isdigit((unsigned char)*text))
        return SADDLE_READ_UNKNOWN;
    *length = 1;
    if (!name) {
        saddle_error_set(error, "there is no such column, as they run from 1 to %c",
                         column_names[board->width - 1]);
        return SADDLE_READ_REFUSED;
    }
    int column = (int)(name - column_names);
    for (int row = board->height - 1; row >= 0; row--) {
        if (owner(game, state, column, row) == GRID_EMPTY) {
            *move = (saddle_move)cell_at(board, column, row);
            return SADDLE_READ_OK;
        }
    }
    saddle_error_set(error, "that column is full");
    return SADDLE_READ_REFUSED;
}

static saddle_grid grid_of(const saddle_game *game) {
    return (saddle_grid){board_of(game)->width, board_of(game)->height, column_names,
                         .owner = owner};
}

static void draw(const saddle_game *game, const void *state, saddle_text *drawing) {
    saddle_grid grid = grid_of(game);
    saddle_grid_draw(&grid, game, state, drawing);
}

static saddle_move move_at(const saddle_game *game, int column, int row) {
    return (saddle_move)cell_at(board_of(game), column, row);
}

static saddle_reading read_board(const saddle_game *game, saddle_board_text *board, void *state,
                                 saddle_error *error) {
    stone_board shape = {grid_of(game), .has_gravity = true, .move_at = move_at};
    return saddle_stones_read(&shape, game, board, state, error);
}

static void write_board(const saddle_game *game, const void *state, saddle_text *text) {
    saddle_grid grid = grid_of(game);
    saddle_stones_write(&grid, game, state, text);
}

/* Pascal Pons's scale: 1 for a win with the winner's last stone, and 1 more for each to spare. */
static int win_score(const saddle_game *game, const void *state, int plies) {
    const connect4_game *board = board_of(game);
    int empty = 0;
    for (int column = 0; column < board->width; column++)
        for (int row = 0; row < board->height; row++)
            empty += owner(game, state, column, row) == GRID_EMPTY;
    return int_max(1, (empty - plies) / 2 + 1);
}

const saddle_notation saddle_connect4_notation = {
    .players = {"X", "O"},
    .move_form = "a column, counted from 1 on the left",
    .name_move = name_move,
    .read_move = read_move,
    .draw = draw,
    .read_board = read_board,
    .write_board = write_board,
    .win_score = win_score,
};
