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

static const unsigned char *read_cells(const saddle_game *game, const void *state,
                                       unsigned char *room) {
    const grid_game *grid = grid_of(game);
    memset(room, 0, (size_t)game->cells.count);
    for (int row = 0; row < grid->height; row++)
        for (int column = 0; column < grid->width; column++)
            room[grid_cell(grid, column, row)] =
                (unsigned char)(grid->owner(game, state, column, row) + 1);
    return room;
}

/* A spare cell is named as a square just off the board. */
static void name_cell(const saddle_game *game, int cell, saddle_text *name) {
    const grid_game *grid = grid_of(game);
    int stride = grid->has_gravity ? grid->height + 1 : grid->width + grid->spare_columns;
    saddle_text_add(name, "board[%d][%d]",
                    grid->has_gravity ? grid->height - cell % stride : cell / stride + 1,
                    (grid->has_gravity ? cell / stride : cell % stride) + 1);
}

static void name_content(const saddle_game *game, int cell, int content, saddle_text *name) {
    (void)game;
    (void)cell;
    saddle_text_add(name, "%c", ".XO?"[int_min(content, 3)]);
}

static void map_cell(const saddle_game *game, int symmetry, int *cell, int *content) {
    *cell = grid_of(game)->images[symmetry / 2][*cell];
    *content = symmetry % 2 ? (*content & 0x55) << 1 | (*content >> 1 & 0x55) : *content;
}

static saddle_move map_move(const saddle_game *game, int symmetry, saddle_move move) {
    return move < GRID_MOST_CELLS ? grid_of(game)->images[symmetry / 2][move] : move;
}

static void list_images(grid_game *grid, int reflection) {
    uint16_t *images = grid->images[reflection];
    for (int cell = 0; cell < GRID_MOST_CELLS; cell++)
        images[cell] = (uint16_t)cell;
    for (int row = 0; row < grid->height; row++) {
        for (int column = 0; column < grid->width; column++) {
            int x = reflection & 1 ? grid->width - 1 - column : column;
            int y = reflection & 2 ? grid->height - 1 - row : row;
            images[grid_cell(grid, column, row)] =
                (uint16_t)(reflection & 4 ? grid_cell(grid, y, x) : grid_cell(grid, x, y));
        }
    }
}

void saddle_grid_set_cells(grid_game *grid) {
    int reflections = grid->has_gravity ? 2 : grid->width == grid->height ? GRID_REFLECTIONS : 4;
    for (int reflection = 0; reflection < reflections; reflection++)
        list_images(grid, reflection);
    int last = grid_cell(grid, grid->width - 1, grid->has_gravity ? 0 : grid->height - 1);
    grid->base.cells =
        (saddle_cells){last + 1, read_cells, name_cell, name_content,
                       .symmetries = {reflections, .map_cell = map_cell, .map_move = map_move}};
}
