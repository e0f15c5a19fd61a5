#include "games/board/grid.h"

#include <ctype.h>

void saddle_grid_draw(const saddle_game *game, const void *state, saddle_text *drawing) {
    const grid_game *grid = grid_of(game);
    saddle_text_add(drawing, "%s", grid->numbered_rows ? "  " : " ");
    for (int column = 0; column < grid->width; column++)
        saddle_text_add(drawing, " %c", grid->column_labels[column]);
    for (int row = 0; row < grid->height; row++) {
        if (grid->numbered_rows)
            saddle_text_add(drawing, "\n%2d", row + 1);
        else
            saddle_text_add(drawing, "\n ");
        for (int column = 0; column < grid->width; column++)
            saddle_text_add(drawing, " %c", grid_mark(game, state, column, row));
    }
    saddle_text_add(drawing, "\n");
}

saddle_reading saddle_grid_read_empty_square(const saddle_game *game, const void *state,
                                             const char *text, size_t *length, int *column,
                                             int *row, saddle_error *error) {
    const grid_game *grid = grid_of(game);
    if (!isalpha((unsigned char)text[0]) || !isdigit((unsigned char)text[1]))
        return SADDLE_READ_UNKNOWN;
    *length = 1 + saddle_read_number(text + 1, row);
    *column = tolower((unsigned char)text[0]) - 'a';
    *row -= 1;
    if (*column < 0 || *column >= grid->width || *row < 0 || *row >= grid->height)
        return SADDLE_REFUSE_READING(
            error, "that square is off the board, which runs from %c1 to %c%d",
            grid->column_labels[0], grid->column_labels[grid->width - 1], grid->height);
    if (grid->owner(game, state, *column, *row) != GRID_EMPTY)
        return SADDLE_REFUSE_READING(error, "that square is taken");
    return SADDLE_READ_OK;
}
