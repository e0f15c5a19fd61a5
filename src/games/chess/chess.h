/* Chess and Chess960. Squares count from a1 along the ranks; White is player 0. */
#ifndef SADDLE_GAMES_CHESS_H
#define SADDLE_GAMES_CHESS_H

#include "game/game.h"
#include "games/chess/eval/terms.h"
#include "games/cpu_dispatch.h"

typedef enum chess_kind {
    CHESS_NONE,
    CHESS_PAWN,
    CHESS_KNIGHT,
    CHESS_BISHOP,
    CHESS_ROOK,
    CHESS_QUEEN,
    CHESS_KING,
    CHESS_KINDS,
} chess_kind;

typedef enum chess_line { CHESS_RANK, CHESS_DIAGONAL, CHESS_ANTIDIAGONAL, CHESS_FILE } chess_line;

/* In UCI, castling is written as the king's move; for Chess960, as the king taking its rook. */
typedef enum chess_style { CHESS_SAN, CHESS_UCI, CHESS_UCI_960 } chess_style;

enum {
    CHESS_USUAL_START = 518,
    CHESS_FIFTY_MOVES = 100,
    /* Any number of pieces may be set up: n of them have 27 moves each at most, and each of the
     * other squares is reached 16 ways at most. Promotions add 72. */
    CHESS_MAX_MOVES = 720,
    CHESS_KEY_BITS = 4 * 64 + 1 + 6 + 16 + 1,
    CHESS_VALUE_KEY_BITS = CHESS_KEY_BITS + 7,
};

typedef struct chess_state {
    uint8_t board[64];            /* the kind on each square */
    uint64_t pieces[CHESS_KINDS]; /* CHESS_NONE's is scratch */
    uint64_t sides[2];
    uint64_t castling; /* the rooks that still may */
    uint64_t checkers;
    uint64_t pinned; /* of the mover's pieces */
    uint64_t hash;   /* the Zobrist key of the pieces */
    uint32_t move_number;
    uint16_t halfmove_clock; /* plies since a capture or a pawn's move */
    uint8_t en_passant;      /* the square to capture on, if that is legal; else 0 */
    uint8_t side;
} chess_state;

typedef struct chess_game {
    saddle_game base;
    chess_style style;
    bool is_textbook; /* in its evaluation */
    chess_state start;

    uint64_t lines[64][4]; /* through a square, and without it */
    uint64_t knight[64], king[64];
    /* Kindergarten tables, by the slider's place on its line and the line's occupancy. Those of a
     * rank are repeated on every rank, so that they serve for diagonals too. */
    uint64_t rank_attacks[8][64], file_attacks[8][64];
    uint64_t between[64][64];
    uint8_t distance[64][64]; /* in a king's moves */
    uint64_t zobrist[2][CHESS_KINDS][64];

    saddle_feature features[CHESS_FEATURES];
    char feature_names[CHESS_FEATURES][CHESS_FEATURE_NAME_SIZE];
} chess_game;

/* A move's fields, from the low bits up: destination, piece, origin, promotion and captured piece.
 * Castling has the rook's square as its destination. */
enum {
    CHESS_PIECE_SHIFT = 6,
    CHESS_FROM_SHIFT = 9,
    CHESS_PROMOTION_SHIFT = 15,
    CHESS_CAPTURED_SHIFT = 18,
    CHESS_CASTLES = 1 << 21,
    CHESS_EN_PASSANT = 1 << 22,
};

SADDLE_INLINE saddle_move chess_move(int kind, int from, int to, int taken) {
    return (saddle_move)(to | kind << CHESS_PIECE_SHIFT | from << CHESS_FROM_SHIFT |
                         taken << CHESS_CAPTURED_SHIFT);
}

SADDLE_INLINE int chess_to(saddle_move move) {
    return (int)(move & 63);
}

SADDLE_INLINE int chess_from(saddle_move move) {
    return (int)(move >> CHESS_FROM_SHIFT & 63);
}

SADDLE_INLINE int chess_piece(saddle_move move) {
    return (int)(move >> CHESS_PIECE_SHIFT & 7);
}

SADDLE_INLINE int chess_promotion(saddle_move move) {
    return (int)(move >> CHESS_PROMOTION_SHIFT & 7);
}

SADDLE_INLINE int chess_captured(saddle_move move) {
    return (int)(move >> CHESS_CAPTURED_SHIFT & 7);
}

/* Where castling puts the king; the rook goes on the other side of it. */
SADDLE_INLINE int chess_castled_king(int king, int rook) {
    return (king & 56) + (rook > king ? 6 : 2);
}

SADDLE_INLINE int chess_castled_rook(int king, int rook) {
    return (king & 56) + (rook > king ? 5 : 3);
}

SADDLE_INLINE const chess_game *chess_of(const saddle_game *game) {
    return (const chess_game *)game;
}

DISPATCH_DECLARE(saddle_engine, saddle_chess_engine);
extern const saddle_notation saddle_chess_notation;
extern const saddle_cells saddle_chess_cells;

/* tables.c */
void saddle_chess_fill_tables(chess_game *game);

/* fen.c */
/* With `as_960`, KQkq name the outermost rooks wherever they stand. */
saddle_reading saddle_chess_read_fen(const saddle_game *game, saddle_board_text *board, bool as_960,
                                     void *state, saddle_error *error);
void saddle_chess_write_fen(const saddle_game *game, const void *state, saddle_text *text);
/* Of the piece on a square; White's are capitals. */
char saddle_chess_letter(const chess_state *now, int square);
/* Whether the rights to castle could not have come from the usual start. */
bool saddle_chess_is_960(const chess_state *now);

/* epd.c: reads the operations that end a line of EPD, of which only the counters bear on the
 * position. Returns their length, or 0 if the text is not of that form. */
size_t saddle_chess_read_operations(const char *text, int *halfmove_clock, int *move_number);

/* diagram.c */
saddle_reading saddle_chess_read_diagram(const saddle_game *game, saddle_board_text *board,
                                         void *state, saddle_error *error);

/* pgn_tags.c */
saddle_reading saddle_chess_read_tags(const saddle_game *game, saddle_board_text *head, void *state,
                                      saddle_error *error);

/* san.c */
void saddle_chess_write_move(const saddle_game *game, const chess_state *now, saddle_move move,
                             chess_style style, saddle_text *name);
saddle_reading saddle_chess_read_move(const saddle_game *game, const void *state, const char *text,
                                      size_t *length, saddle_move *move, saddle_error *error);

#endif
