#include "support/plain_chess.h"

plain_board plain_board_of(const chess_state *state) {
    plain_board board = {.crossed = state->en_passant ? state->en_passant : -1,
                         .sign = state->side ? -1 : 1};
    for (int square = 0; square < 64; square++) {
        board.men[square] = state->board[square] * (state->sides[1] >> square & 1 ? -1 : 1);
        board.rights[square] = state->castling >> square & 1;
    }
    return board;
}

bool plain_attacks(const plain_board *board, int from, int to) {
    int east = to % 8 - from % 8;
    int north = to / 8 - from / 8;
    int kind = abs(board->men[from]);
    if (from == to || kind == CHESS_NONE)
        return false;
    if (kind == CHESS_PAWN)
        return abs(east) == 1 && north == int_sign(board->men[from]);
    if (kind == CHESS_KNIGHT || kind == CHESS_KING)
        return kind == CHESS_KNIGHT ? abs(east * north) == 2 : abs(east) <= 1 && abs(north) <= 1;
    if (!(kind != CHESS_BISHOP && east * north == 0) &&
        !(kind != CHESS_ROOK && abs(east) == abs(north)))
        return false;
    int step = int_sign(east) + 8 * int_sign(north);
    for (int square = from + step; square != to; square += step)
        if (board->men[square])
            return false;
    return true;
}

static bool is_attacked(const plain_board *board, int square, int by) {
    for (int from = 0; from < 64; from++)
        if (board->men[from] * by > 0 && plain_attacks(board, from, square))
            return true;
    return false;
}

static bool is_in_check(const plain_board *board, int sign) {
    for (int square = 0; square < 64; square++)
        if (board->men[square] == sign * CHESS_KING)
            return is_attacked(board, square, -sign);
    return false;
}

plain_board plain_play(const plain_board *board, plain_move move) {
    plain_board next = *board;
    int sign = board->sign;
    int kind = abs(board->men[move.from]);
    int home = move.from / 8 * 8;
    next.men[move.from] = next.men[move.to] = 0;
    if (board->men[move.to] == sign * CHESS_ROOK) {
        next.men[home + (move.to > move.from ? 6 : 2)] = sign * CHESS_KING;
        next.men[home + (move.to > move.from ? 5 : 3)] = sign * CHESS_ROOK;
    } else {
        next.men[move.to] = sign * (move.promotion ? move.promotion : kind);
    }
    if (kind == CHESS_PAWN && move.to == board->crossed)
        next.men[move.to - 8 * sign] = 0;
    next.rights[move.from] = next.rights[move.to] = false;
    for (int file = 0; kind == CHESS_KING && file < 8; file++)
        next.rights[(sign > 0 ? 0 : 56) + file] = false;
    next.crossed = kind == CHESS_PAWN && abs(move.to - move.from) == 16 ? move.to - 8 * sign : -1;
    next.sign = -sign;
    return next;
}

static bool may_castle(const plain_board *board, int king, int rook) {
    int ends[2][2] = {{king, king / 8 * 8 + (rook > king ? 6 : 2)},
                      {rook, king / 8 * 8 + (rook > king ? 5 : 3)}};
    for (int piece = 0; piece < 2; piece++)
        for (int square = int_min(ends[piece][0], ends[piece][1]);
             square <= int_max(ends[piece][0], ends[piece][1]); square++)
            if ((board->men[square] && square != king && square != rook) ||
                (piece == 0 && is_attacked(board, square, -board->sign)))
                return false;
    return true;
}

static bool may_go(const plain_board *board, int from, int to) {
    int sign = board->sign;
    int kind = board->men[from] * sign;
    if (board->men[to] * sign > 0)
        return kind == CHESS_KING && board->rights[to] && may_castle(board, from, to);
    if (kind != CHESS_PAWN || board->men[to] || to == board->crossed)
        return plain_attacks(board, from, to);
    return to == from + 8 * sign ||
           (to == from + 16 * sign && from / 8 == (sign > 0 ? 1 : 6) && !board->men[to - 8 * sign]);
}

int plain_moves(const plain_board *board, plain_move *moves) {
    int count = 0;
    for (int pair = 0; pair < 64 * 64; pair++) {
        plain_move move = {pair / 64, pair % 64, 0};
        if (board->men[move.from] * board->sign <= 0 || !may_go(board, move.from, move.to))
            continue;
        plain_board next = plain_play(board, move);
        if (is_in_check(&next, board->sign))
            continue;
        bool promotes = abs(board->men[move.from]) == CHESS_PAWN && move.to / 8 % 7 == 0;
        for (int i = 0; i < (promotes ? 4 : 1); i++)
            moves[count++] = (plain_move){move.from, move.to, promotes ? CHESS_KNIGHT + i : 0};
    }
    return count;
}

void visit_random_chess(int games, void (*visit)(const saddle_position *position)) {
    for (int number = 0; number < games; number++) {
        uint64_t seed = (uint64_t)number;
        char name[32];
        snprintf(name, sizeof name, "chess:%d",
                 number % 2 ? random_below(&seed, 960) : CHESS_USUAL_START);
        saddle_game *game = open_game(name);
        saddle_position *position = open_position(game, NULL);
        for (int ply = 0; ply < (number % 4 ? 80 : 400) && !saddle_position_is_over(position);
             ply++) {
            play_random_move(position, &seed);
            visit(position);
        }
        saddle_position_free(position);
        saddle_game_free(game);
    }
}
