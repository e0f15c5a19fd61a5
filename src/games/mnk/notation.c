#include "games/board/stones.h"
#include "games/mnk/mnk.h"

_Static_assert((int)MNK_MAX_STATE_SIZE <= (int)STONES_MAX_STATE_SIZE,
               "reading a board needs a spare state");

static saddle_grid grid_of(const saddle_game *game) {
    return (saddle_grid){mnk_of(game)->width, mnk_of(game)->height, "abcdefghijklmnopqrs",
                         .numbered_rows = true, .owner = mnk_of(game)->build->owner};
}

static void name_move(const saddle_game *game, const void *state, saddle_move move,
                      saddle_text *name) {
    (void)state;
    int width = mnk_of(game)->width;
    saddle_text_add(name, "%c%d", 'a' + (int)move % width, 1 + (int)move / width);
}

static saddle_reading read_move(const saddle_game *game, const void *state, const char *text,
                                size_t *length, saddle_move *move, saddle_error *error) {
    saddle_grid grid = grid_of(game);
    int column = 0;
    int row = 0;
    saddle_reading reading =
        saddle_grid_read_empty_square(&grid, game, state, text, length, &column, &row, error);
    if (reading == SADDLE_READ_OK)
        *move = (saddle_move)(row * grid.width + column);
    return reading;
}

static void draw(const saddle_game *game, const void *state, saddle_text *drawing) {
    saddle_grid grid = grid_of(game);
    saddle_grid_draw(&grid, game, state, drawing);
}

static void sketch(const saddle_game *game, const void *state, saddle_text *text) {
    saddle_grid grid = grid_of(game);
    for (int row = 0; row < grid.height && text->length < text->size; row++)
        for (int column = 0; column < grid.width; column++)
            saddle_text_add(text, "%c%s", ".XO"[grid.owner(game, state, column, row) + 1],
                            column + 1 == grid.width ? "\n" : "");
}

static saddle_move move_at(const saddle_game *game, int column, int row) {
    return (saddle_move)(row * mnk_of(game)->width + column);
}

static saddle_reading read_board(const saddle_game *game, saddle_board_text *board, void *state,
                                 saddle_error *error) {
    stone_board shape = {grid_of(game), .move_at = move_at};
    return saddle_stones_read(&shape, game, board, state, error);
}

static void write_board(const saddle_game *game, const void *state, saddle_text *text) {
    saddle_grid grid = grid_of(game);
    saddle_stones_write(&grid, game, state, text);
}

const saddle_notation saddle_mnk_notation = {
    .players = {"X", "O"},
    .move_form = "a square such as b2",
    .name_move = name_move,
    .read_move = read_move,
    .draw = draw,
    .sketch = sketch,
    .read_board = read_board,
    .write_board = write_board,
    .numbered_moves = true,
};
