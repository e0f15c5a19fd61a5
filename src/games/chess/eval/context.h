/* What the parts of the evaluation share: the running sums, and each side's attack maps. */
#ifndef SADDLE_GAMES_CHESS_EVAL_CONTEXT_H
#define SADDLE_GAMES_CHESS_EVAL_CONTEXT_H

#include "games/chess/attacks.h"

/* A middlegame and an endgame value. */
typedef double chess_tapered __attribute__((vector_size(16)));

typedef struct chess_eval_side {
    int king;
    uint64_t king_zone;
    uint64_t attacks[CHESS_KINDS]; /* by each kind */
    uint64_t attacked[3];          /* at least once, twice and three times */
    uint64_t control;              /* attacked more often than by the enemy */
    int moves;                     /* of all the pieces, safe or not */
    int zone_attackers;            /* pieces that attack the enemy king's zone */
    int zone_attacks[CHESS_KINDS];
    chess_tapered sum;
} chess_eval_side;

typedef struct chess_eval {
    const chess_game *game;
    const chess_state *now;
    const saddle_feature *features;
    double *amounts;
    double shares[2]; /* of a term's amount, for its middlegame and endgame features */
    chess_eval_side sides[2];
} chess_eval;

/* As saddle_measure_add, but the shares are applied once, when the sums are complete. */
SADDLE_INLINE void chess_score(chess_eval *eval, int side, int term, int amount) {
    ptrdiff_t feature = 2 * (ptrdiff_t)term;
    eval->sides[side].sum +=
        (chess_tapered){eval->features[feature].weight, eval->features[feature + 1].weight} *
        (double)amount;
    for (int phase = 0; eval->amounts && phase < 2; phase++)
        eval->amounts[(feature + phase) * SADDLE_MAX_PLAYERS + side] +=
            eval->shares[phase] * amount;
}

SADDLE_INLINE void chess_score_each(chess_eval *eval, int side, int term, uint64_t squares) {
    chess_score(eval, side, term, bits_count(squares));
}

/* Counts one more attacker of these squares. */
SADDLE_INLINE void chess_add_attacks(chess_eval_side *own, int kind, uint64_t squares) {
    own->attacks[kind] |= squares;
    own->attacked[2] |= own->attacked[1] & squares;
    own->attacked[1] |= own->attacked[0] & squares;
    own->attacked[0] |= squares;
}

SADDLE_INLINE void chess_find_control(chess_eval_side *own, const chess_eval_side *enemy) {
    for (int count = 0; count < 3; count++)
        own->control |= own->attacked[count] & ~enemy->attacked[count];
}

/* The squares that a side attacks with something worth less than that kind of piece. */
SADDLE_INLINE uint64_t chess_cheaper_attacks(const chess_eval_side *own, int kind) {
    return own->attacks[CHESS_PAWN] |
           (kind >= CHESS_ROOK ? own->attacks[CHESS_KNIGHT] | own->attacks[CHESS_BISHOP] : 0) |
           (kind == CHESS_QUEEN ? own->attacks[CHESS_ROOK] : 0);
}

/* Where a piece of that kind can go and not be lost: nothing cheaper can take it, and every capture
 * has a recapture. This estimates the static exchange on all squares at once. */
SADDLE_INLINE uint64_t chess_safe_targets(const chess_eval *eval, int side, int kind) {
    const chess_eval_side *own = &eval->sides[side];
    return own->attacks[kind] & own->control & ~eval->now->sides[side] &
           ~chess_cheaper_attacks(&eval->sides[!side], kind);
}

/* It is 0 at a usual distance, so that the material weights stay the worth of a usual piece. */
SADDLE_INLINE int chess_nearness(const chess_game *game, int from, int to) {
    return 4 - game->distance[from][to];
}

SADDLE_INLINE int chess_from_edge(int place) {
    return int_min(place, 7 - place);
}

SADDLE_INLINE int chess_relative_rank(int side, int square) {
    return chess_relative_square(side, square) >> 3;
}

/* The squares in front of these, to the far end. */
SADDLE_INLINE uint64_t chess_front_span(int side, uint64_t squares) {
    squares = chess_ahead(side, squares);
    squares |= side ? squares >> 8 : squares << 8;
    squares |= side ? squares >> 16 : squares << 16;
    return squares | (side ? squares >> 32 : squares << 32);
}

SADDLE_INLINE uint64_t chess_file_fill(uint64_t squares) {
    return squares | chess_front_span(0, squares) | chess_front_span(1, squares);
}

/* One for each pawn, in a family with a term for each rank from `first_rank`. */
SADDLE_INLINE void chess_score_by_rank(chess_eval *eval, int side, int term, int first_rank,
                                       uint64_t pawns) {
    for (; pawns; pawns &= pawns - 1)
        chess_score(eval, side, term + chess_relative_rank(side, bits_first(pawns)) - first_rank,
                    1);
}

#endif
