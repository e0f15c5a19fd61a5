#include "games/board/grid.h"

#include "base/error.h"
#include <ctype.h>

void saddle_grid_draw(const saddle_grid *grid, const saddle_game *game, const void *state,
                      saddle_text *drawing) {
    saddle_text_add(drawing, "%s", grid->numbered_rows ? "  " : " ");
    for (int column = 0; column < grid->width; column++)
        saddle_text_add(drawing, " %c", grid->column_labels[column]);
    for (int row = 0; row < grid->height; row++) {
        if (grid->numbered_rows)
            saddle_text_add(drawing, "\n%2d", row + 1);
        else
            saddle_text_add(drawing, "\n ");
        for (int column = 0; column < grid->width; column++)
            saddle_text_add(drawing, " %c", ".XO"[grid->owner(game, state, column, row) + 1]);
    }
    saddle_text_add(drawing, "\n");
}

saddle_reading saddle_grid_read_empty_square(const saddle_grid *grid, const saddle_game *game,
                                             const void *state, const char *text, size_t *length,
                                             int *column, int *row, saddle_error *error) {
    if (!isalpha((unsigned char)text[0]) || !isdigit((unsigned char)text[1]))
        return SADDLE_READ_UNKNOWN;
    *length = 1 + saddle_read_number(text + 1, row);
    *column = tolower((unsigned char)text[0]) - 'a';
    *row -= 1;
    if (*column < 0 || *column >= grid->width || *row < 0 || *row >= grid->height)
        saddle_error_set(error, "that square is off the board, which runs from %c1 to %c%d",
                         grid->column_labels[0], grid->column_labels[grid->width - 1],
                         grid->height);
    else if (grid->owner(game, state, *column, *row) != GRID_EMPTY)
        saddle_error_set(error, "that square is taken");
    else
        return SADDLE_READ_OK;
    return SADDLE_READ_REFUSED;
}
