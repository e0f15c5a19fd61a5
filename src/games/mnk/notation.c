#include "games/mnk/mnk.h"

static void name_move(const saddle_game *game, const void *state, saddle_move move,
                      saddle_text *name) {
    (void)state;
    int width = grid_of(game)->width;
    saddle_text_add(name, "%c%d", 'a' + (int)move % width, 1 + (int)move / width);
}

static saddle_reading read_move(const saddle_game *game, const void *state, const char *text,
                                size_t *length, saddle_move *move, saddle_error *error) {
    int column = 0;
    int row = 0;
    saddle_reading reading =
        saddle_grid_read_empty_square(game, state, text, length, &column, &row, error);
    if (reading == SADDLE_READ_OK)
        *move = (saddle_move)grid_cell(grid_of(game), column, row);
    return reading;
}

static void sketch(const saddle_game *game, const void *state, saddle_text *text) {
    int width = grid_of(game)->width;
    for (int row = 0; row < grid_of(game)->height && text->length < text->size; row++)
        for (int column = 0; column < width; column++)
            saddle_text_add(text, "%c%s", grid_mark(game, state, column, row),
                            column + 1 == width ? "\n" : "");
}

const saddle_notation saddle_mnk_notation = {
    .players = {"X", "O"},
    .move_form = "a square such as b2",
    .name_move = name_move,
    .read_move = read_move,
    .draw = saddle_grid_draw,
    .sketch = sketch,
    .read_board = saddle_stones_read,
    .write_board = saddle_stones_write,
    .numbered_moves = true,
};
