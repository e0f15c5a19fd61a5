/* Reading a chess board that is drawn with White at the bottom, and any FEN under it. */
#include "game/notation/movetext.h"
#include "games/board/drawing.h"
#include "games/board/turn.h"
#include "games/chess/rules.h"

enum { FEN_SIZE = 128 };

static const drawn_mark marks[] = {{'K', {"K", "♔"}},
                                   {'Q', {"Q", "♕"}},
                                   {'R', {"R", "♖"}},
                                   {'B', {"B", "♗"}},
                                   {'N', {"N", "♘"}},
                                   {'P', {"P", "♙"}},
                                   {'k', {"k", "♚"}},
                                   {'q', {"q", "♛"}},
                                   {'r', {"r", "♜"}},
                                   {'b', {"b", "♝"}},
                                   {'n', {"n", "♞"}},
                                   {'p', {"p", "♟"}},
                                   {DRAWN_EMPTY, {".", "-", "_", "·"}},
                                   {0}};

static bool shows(const saddle_drawing *drawing, const chess_state *now) {
    for (int place = 0; place < 64; place++) {
        int square = chess_relative_square(1, place);
        if (drawing->cells[place] !=
            (now->board[square] ? saddle_chess_letter(now, square) : DRAWN_EMPTY))
            return false;
    }
    return true;
}

/* With every right that the pieces allow, and `en_passant` as its field. */
static saddle_reading set_up(const saddle_game *game, const saddle_drawing *drawing, int player,
                             const char *en_passant, void *state, saddle_error *error) {
    char fen[FEN_SIZE];
    saddle_text text = {fen, sizeof fen, 0};
    for (int place = 0; place < 64; place++)
        saddle_text_add(&text, "%s%c", place && place % 8 == 0 ? "/" : "",
                        drawing->cells[place] == DRAWN_EMPTY ? '1' : drawing->cells[place]);
    saddle_text_add(&text, " %c KQkq %s", "wb"[player], en_passant);
    return saddle_chess_read_fen(game, &(saddle_board_text){.text = fen, .whole = true}, false,
                                 state, error);
}

/* A drawing does not show the rights to castle or to take en passant, so it must leave no room for
 * them. */
static saddle_reading set_up_alone(const saddle_game *game, const saddle_drawing *drawing,
                                   saddle_board_text *board, chess_state *now,
                                   saddle_error *error) {
    for (char square[] = {'a', "63"[board->player], '\0'}; *square <= 'h'; ++*square) {
        if (set_up(game, drawing, board->player, square, now, error) != SADDLE_READ_OK)
            return SADDLE_READ_REFUSED;
        if (now->castling || now->en_passant) {
            saddle_error_set(error, "the board does not show whether %s is allowed; give its FEN",
                             now->castling ? "castling" : "taking en passant");
            board->unfinished = !*skip_spaces(board->text + board->length);
            return SADDLE_READ_REFUSED;
        }
    }
    return SADDLE_READ_OK;
}

saddle_reading saddle_chess_read_diagram(const saddle_game *game, saddle_board_text *board,
                                         void *state, saddle_error *error) {
    saddle_drawing drawing = {8, 8, .marks = marks};
    turn_reader turn = {{"White|w", "Black|b"}, .player = TURN_UNSAID};
    if (!saddle_turn_read(&turn, board, error))
        return SADDLE_READ_REFUSED;
    saddle_reading reading = saddle_drawing_read(&drawing, board, error);
    if (reading != SADDLE_READ_OK)
        return reading;
    if (drawing.first_label == 1)
        return SADDLE_REFUSE_READING(
            error, "the board must be drawn from White's side, with rank 8 at the top");
    reading = saddle_chess_read_fen(game, board, false, state, error);
    if (reading == SADDLE_READ_REFUSED)
        return reading;
    bool has_fen = reading == SADDLE_READ_OK;
    if (has_fen && (!shows(&drawing, state) || turn.player == !board->player))
        return SADDLE_REFUSE_READING(
            error, "the FEN under the board is of another position; give only one of them");
    turn.player = has_fen ? board->player : turn.player;
    turn.takes_bare_name = !has_fen;
    if (!saddle_turn_read(&turn, board, error))
        return SADDLE_READ_REFUSED;
    board->player = turn.player == 1;
    if (has_fen)
        return SADDLE_READ_OK;
    chess_start(game, state);
    if (board->player == 0 && shows(&drawing, state))
        return SADDLE_READ_OK;
    return turn.player == TURN_UNSAID ? saddle_turn_ask(&turn, board, error)
                                      : set_up_alone(game, &drawing, board, state, error);
}
