/* The rules of chess a square at a time, sharing no code with the bitboards. */
#ifndef SADDLE_TESTS_PLAIN_CHESS_H
#define SADDLE_TESTS_PLAIN_CHESS_H

#include "games/chess/chess.h"
#include "support/harness.h"

typedef struct plain_board {
    int men[64];     /* a kind; negative for Black */
    bool rights[64]; /* rooks that may castle */
    int crossed;     /* by a pawn's double step just now; else -1 */
    int sign;        /* of the mover's men */
} plain_board;

/* Castling goes to the rook's square. */
typedef struct plain_move {
    int from, to, promotion;
} plain_move;

plain_board plain_board_of(const chess_state *state);
int plain_moves(const plain_board *board, plain_move *moves);
plain_board plain_play(const plain_board *board, plain_move move);
bool plain_attacks(const plain_board *board, int from, int to);

/* Calls `visit` on each position of so many random games, of which half are Chess960. */
void visit_random_chess(int games, void (*visit)(const saddle_position *position));

#endif
