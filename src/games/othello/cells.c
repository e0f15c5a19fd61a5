/* What a network sees of Othello: the discs, and who could move to each empty square. */
#include "games/board/bit_cells.h"
#include "games/othello/bitboard.h"

enum { PLAYABLE = 4 };

static const unsigned char *read_cells(const saddle_game *game, const void *state,
                                       unsigned char *room) {
    const othello_state *now = state;
    const uint64_t discs[] = {now->own, now->other};
    const uint64_t playable[] = {now->playable,
                                 othello_legal_moves(othello_of(game), now->other, now->own)};
    for (int row = 0; row < 8; row++) {
        uint64_t cells = cells_of_byte(discs[now->player], row) +
                         2 * cells_of_byte(discs[!now->player], row) +
                         PLAYABLE * (cells_of_byte(playable[now->player], row) +
                                     2 * cells_of_byte(playable[!now->player], row));
        memcpy(room + sizeof cells * (size_t)row, &cells, sizeof cells);
    }
    return room;
}

/* A small letter is a square that only that player could move to, and + one that both could. */
static void name_content(const saddle_game *game, int cell, int content, saddle_text *name) {
    (void)game;
    (void)cell;
    saddle_text_add(name, "%c", ".XO?x???o???+?"[int_min(content, 3 * PLAYABLE + 1)]);
}

void saddle_othello_set_cells(othello_game *game) {
    saddle_cells *cells = &game->grid.base.cells;
    saddle_grid_set_cells(&game->grid);
    cells->read = read_cells;
    cells->name_content = name_content;
    cells->symmetries.exchanges = true;
}
