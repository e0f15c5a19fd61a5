/* Pawn structure, in the textbooks' terms: see Kmoch, Pawn Power in Chess. */
#ifndef SADDLE_GAMES_CHESS_EVAL_PAWNS_H
#define SADDLE_GAMES_CHESS_EVAL_PAWNS_H

#include "games/chess/eval/context.h"

/* The rule of the square, where only the enemy king could stop the pawn. */
SADDLE_INLINE bool chess_outruns_king(const chess_eval *eval, int side, int square) {
    const chess_state *now = eval->now;
    int promotion = chess_relative_square(side, 56 + (square & 7));
    return !(now->sides[!side] & ~(now->pieces[CHESS_PAWN] | now->pieces[CHESS_KING])) &&
           int_min(5, 7 - chess_relative_rank(side, square)) <
               eval->game->distance[eval->sides[!side].king][promotion] - (now->side != side);
}

/* A square on the way is safe if the enemy neither holds nor controls it. */
SADDLE_INLINE void chess_eval_passed_pawn(chess_eval *eval, int side, int square) {
    const chess_state *now = eval->now;
    const chess_eval_side *enemy = &eval->sides[!side];
    int rank = chess_relative_rank(side, square) - 1;
    int stop = square + chess_step(side);
    uint64_t path = chess_front_span(side, chess_bit(square));
    uint64_t behind =
        chess_line_attacks(eval->game, square, CHESS_FILE, chess_occupied(now)) & ~path;
    chess_score(eval, side, TERM_PASSED + rank, 1);
    chess_score(eval, side, TERM_PASSER_FILE, chess_from_edge(square & 7));
    chess_score(eval, side, TERM_PASSER_ESCORT + rank,
                chess_nearness(eval->game, eval->sides[side].king, stop));
    chess_score(eval, side, TERM_PASSER_CHASE + rank,
                chess_nearness(eval->game, enemy->king, stop));
    chess_score_each(eval, side, TERM_PASSER_ROOK, behind & chess_men(now, side, CHESS_ROOK));
    if (now->board[stop]) {
        chess_score(eval, side, TERM_PASSER_BLOCKED + rank, 1);
        return;
    }
    uint64_t unsafe = path & (now->sides[!side] | enemy->control);
    chess_score(eval, side, TERM_PASSER_SAFE + rank, !(unsafe >> stop & 1));
    chess_score(eval, side, TERM_PASSER_FREE + rank, !unsafe);
    chess_score(eval, side, TERM_UNSTOPPABLE, chess_outruns_king(eval, side, square));
}

SADDLE_INLINE void chess_eval_pawns(chess_eval *eval, int side) {
    const chess_state *now = eval->now;
    uint64_t pawns = chess_men(now, side, CHESS_PAWN);
    uint64_t enemies = chess_men(now, !side, CHESS_PAWN);
    int mirror = (eval->sides[side].king & 7) < 4 ? 7 : 0;
    for (uint64_t rest = pawns; rest; rest &= rest - 1)
        chess_score(eval, side,
                    TERM_PAWN_SQUARE + (chess_relative_square(side, bits_first(rest)) ^ mirror) - 8,
                    1);

    uint64_t guarded = eval->sides[side].attacks[CHESS_PAWN];
    uint64_t opposed = chess_front_span(!side, enemies);
    uint64_t has_pawn_ahead = chess_front_span(!side, pawns);
    uint64_t supportable = chess_beside(pawns | chess_front_span(side, pawns));
    uint64_t isolated = pawns & ~chess_beside(chess_file_fill(pawns));
    uint64_t backward = pawns & ~supportable & ~isolated &
                        chess_ahead(!side, enemies | eval->sides[!side].attacks[CHESS_PAWN]);
    chess_score_each(eval, side, TERM_DOUBLED, pawns & has_pawn_ahead);
    chess_score_each(eval, side, TERM_ISOLATED, isolated);
    chess_score_each(eval, side, TERM_BACKWARD, backward);
    chess_score_each(eval, side, TERM_EXPOSED, (isolated | backward) & ~opposed);
    chess_score_by_rank(eval, side, TERM_ABREAST, 1, pawns & chess_east(pawns));
    chess_score_by_rank(eval, side, TERM_SUPPORTED, 2, pawns & guarded);

    /* A candidate has enemy pawns on only one side of its path, and a pawn to help it past. */
    uint64_t leaders = pawns & ~opposed & ~has_pawn_ahead;
    chess_score_by_rank(eval, side, TERM_CANDIDATE, 1,
                        leaders & supportable & (chess_east(opposed) ^ chess_west(opposed)));
    for (uint64_t passed = leaders & ~chess_beside(opposed); passed; passed &= passed - 1)
        chess_eval_passed_pawn(eval, side, bits_first(passed));
}

#endif
