#include "game/notation/movetext.h"
#include "games/chess/chess.h"

static void name_move(const saddle_game *game, const void *state, saddle_move move,
                      saddle_text *name) {
    saddle_chess_write_move(game, state, move, chess_of(game)->style, name);
}

static saddle_reading read_board(const saddle_game *game, saddle_board_text *board, void *state,
                                 saddle_error *error) {
    saddle_reading reading = saddle_chess_read_fen(game, board, false, state, error);
    return reading == SADDLE_READ_UNKNOWN ? saddle_chess_read_diagram(game, board, state, error)
                                          : reading;
}

static void draw(const saddle_game *game, const void *state, saddle_text *drawing) {
    const chess_state *now = state;
    for (int rank = 7; rank >= 0; rank--) {
        saddle_text_add(drawing, "  %d ", rank + 1);
        for (int square = 8 * rank; square < 8 * rank + 8; square++)
            saddle_text_add(drawing, " %c",
                            now->board[square] ? saddle_chess_letter(now, square) : '.');
        saddle_text_add(drawing, "\n");
    }
    saddle_text_add(drawing, "     a b c d e f g h\n\n  ");
    saddle_chess_write_fen(game, state, drawing);
    saddle_text_add(drawing, "\n");
}

const saddle_notation saddle_chess_notation = {
    .players = {"White", "Black"},
    .move_form = "written as Nf3, exd5, O-O or e8=Q, or as g1f3",
    .name_move = name_move,
    .read_move = saddle_chess_read_move,
    .draw = draw,
    .read_board = read_board,
    .write_board = saddle_chess_write_fen,
    .read_head = saddle_chess_read_tags,
    .filler_length = saddle_pgn_filler_length,
    .numbered_moves = true,
};
