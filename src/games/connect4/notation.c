#include "games/connect4/connect4.h"
#include <ctype.h>
#include <string.h>

static void name_move(const saddle_game *game, const void *state, saddle_move move,
                      saddle_text *name) {
    (void)state;
    const grid_game *grid = grid_of(game);
    saddle_text_add(name, "%c", grid->column_labels[(int)move / (grid->height + 1)]);
}

static saddle_reading read_move(const saddle_game *game, const void *state, const char *text,
                                size_t *length, saddle_move *move, saddle_error *error) {
    const grid_game *grid = grid_of(game);
    const char *name =
        memchr(grid->column_labels, toupper((unsigned char)*text), (size_t)grid->width);
    if (!name && !isdigit((unsigned char)*text))
        return SADDLE_READ_UNKNOWN;
    *length = 1;
    if (!name)
        return SADDLE_REFUSE_READING(error, "there is no such column, as they run from 1 to %c",
                                     grid->column_labels[grid->width - 1]);
    int column = (int)(name - grid->column_labels);
    for (int row = grid->height - 1; row >= 0; row--) {
        if (grid->owner(game, state, column, row) == GRID_EMPTY) {
            *move = (saddle_move)grid_cell(grid, column, row);
            return SADDLE_READ_OK;
        }
    }
    return SADDLE_REFUSE_READING(error, "that column is full");
}

/* Pascal Pons's scale: 1 for a win with the winner's last stone, and 1 more for each to spare. */
static int win_score(const saddle_game *game, const void *state, int plies) {
    const grid_game *grid = grid_of(game);
    int empty = 0;
    for (int column = 0; column < grid->width; column++)
        for (int row = 0; row < grid->height; row++)
            empty += grid->owner(game, state, column, row) == GRID_EMPTY;
    return int_max(1, (empty - plies) / 2 + 1);
}

const saddle_notation saddle_connect4_notation = {
    .players = {"X", "O"},
    .move_form = "a column, counted from 1 on the left",
    .name_move = name_move,
    .read_move = read_move,
    .draw = saddle_grid_draw,
    .read_board = saddle_stones_read,
    .write_board = saddle_stones_write,
    .win_score = win_score,
};
