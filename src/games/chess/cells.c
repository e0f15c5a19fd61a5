/* What a network sees of chess: the pieces, from the mover's side, with the mover's king on the
 * right half. It is told nothing of castling or of en passant, so a mirror changes nothing. */
#include "games/board/bit_cells.h"
#include "games/chess/attacks.h"

enum { BLACK_PIECE = 8 };

static const unsigned char *read_cells(const saddle_game *game, const void *state,
                                       unsigned char *room) {
    const chess_state *now = state;
    (void)game;
    for (size_t rank = 0; rank < 8; rank++) {
        uint64_t cells = 0;
        memcpy(&cells, now->board + 8 * rank, sizeof cells);
        cells += BLACK_PIECE * cells_of_byte(now->sides[1], (int)rank);
        memcpy(room + 8 * rank, &cells, sizeof cells);
    }
    return room;
}

/* From a8, as the board is drawn. */
static void name_cell(const saddle_game *game, int cell, saddle_text *name) {
    (void)game;
    saddle_text_add(name, "board[%d][%d]", 8 - cell / 8, cell % 8 + 1);
}

static void name_content(const saddle_game *game, int cell, int content, saddle_text *name) {
    (void)game;
    (void)cell;
    saddle_text_add(name, "%c", ".PNBRQK??pnbrqk?"[int_min(content, 2 * BLACK_PIECE - 1)]);
}

/* What takes a square to its image, by exclusive or. */
static int flip_of(int symmetry) {
    return (symmetry % 2 ? 56 : 0) | (symmetry / 2 ? 7 : 0);
}

static void map_cell(const saddle_game *game, int symmetry, int *cell, int *content) {
    (void)game;
    *cell ^= flip_of(symmetry);
    *content ^= symmetry % 2 && *content % BLACK_PIECE ? BLACK_PIECE : 0;
}

/* The origin is left out, so that what is learned of a destination is shared. */
static saddle_move map_move(const saddle_game *game, int symmetry, saddle_move move) {
    (void)game;
    return (move ^ (saddle_move)flip_of(symmetry)) & ~(UINT32_C(63) << CHESS_FROM_SHIFT);
}

static int orient(const void *state) {
    const chess_state *now = state;
    return chess_king(now, now->side) % 8 < 4;
}

const saddle_cells saddle_chess_cells = {64, read_cells, name_cell, name_content,
                                         .symmetries = {2, true, map_cell, map_move, orient}};
