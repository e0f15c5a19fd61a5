/* The features of pawns. */
#ifndef SADDLE_GAMES_CHESS_EVAL_PAWN_FEATURES_H
#define SADDLE_GAMES_CHESS_EVAL_PAWN_FEATURES_H

#include "games/chess/eval/survey.h"

SADDLE_INLINE void chess_note_by_rank(chess_survey *survey, int side, int term, int first_rank,
                                      uint64_t pawns) {
    for (; pawns; pawns &= pawns - 1)
        chess_note(survey, side, term + chess_rank_for(side, bits_first(pawns)) - first_rank, 1);
}

SADDLE_INLINE void chess_note_passer(chess_survey *survey, int side, int square) {
    const chess_state *now = survey->now;
    const chess_camp *own = &survey->camps[side];
    const chess_camp *enemy = &survey->camps[!side];
    int rank = chess_rank_for(side, square);
    int stop = square + chess_step(side);
    uint64_t path = chess_front(side, chess_bit(square));
    uint64_t behind =
        chess_line_attacks(survey->game, square, CHESS_FILE, chess_occupied(now)) & ~path;
    uint64_t barred =
        behind & now->sides[!side] & chess_straight_sliders(now) ? path : path & enemy->all;
    chess_note(survey, side, TERM_PASSED + rank - 1, 1);
    chess_note(survey, side, TERM_PASSER_FILE, chess_from_edge(square & 7));
    chess_note(survey, side, TERM_PASSER_ESCORT + rank - 1,
               chess_nearness(survey->game, own->king, stop));
    chess_note(survey, side, TERM_PASSER_CHASE + rank - 1,
               chess_nearness(survey->game, enemy->king, stop));
    chess_note_each(survey, side, TERM_PASSER_ROOK, behind & chess_men(now, side, CHESS_ROOK));
    if (now->board[stop]) {
        chess_note(survey, side, TERM_PASSER_BLOCKED + rank - 1, 1);
        return;
    }
    chess_note(survey, side, TERM_PASSER_SAFE + rank - 1, !(barred >> stop & 1));
    chess_note(survey, side, TERM_PASSER_FREE + rank - 1, !(barred | (path & now->sides[!side])));
    int chase = survey->game->distance[enemy->king][chess_relative_square(side, 56 + (square & 7))];
    if (!(now->sides[!side] & ~(now->pieces[CHESS_PAWN] | now->pieces[CHESS_KING])))
        chess_note(survey, side, TERM_UNSTOPPABLE,
                   int_min(5, 7 - rank) < chase - (now->side != side));
}

SADDLE_INLINE void chess_note_pawns(chess_survey *survey, int side) {
    const chess_state *now = survey->now;
    uint64_t pawns = chess_men(now, side, CHESS_PAWN);
    uint64_t enemies = chess_men(now, !side, CHESS_PAWN);
    int mirror = (survey->camps[side].king & 7) < 4 ? 7 : 0;
    for (uint64_t rest = pawns; rest; rest &= rest - 1)
        chess_note(survey, side,
                   TERM_PAWN_SQUARE + (chess_relative_square(side, bits_first(rest)) ^ mirror) - 8,
                   1);

    uint64_t guarded = survey->camps[side].attacks[CHESS_PAWN];
    uint64_t opposed = chess_front(!side, enemies);
    uint64_t has_pawn_ahead = chess_front(!side, pawns);
    uint64_t supportable = chess_beside(pawns | chess_front(side, pawns));
    uint64_t isolated = pawns & ~chess_beside(chess_files_of(pawns));
    uint64_t backward = pawns & ~supportable & ~isolated &
                        chess_ahead(!side, enemies | survey->camps[!side].attacks[CHESS_PAWN]);
    chess_note_each(survey, side, TERM_DOUBLED, pawns & has_pawn_ahead);
    chess_note_each(survey, side, TERM_ISOLATED, isolated);
    chess_note_each(survey, side, TERM_BACKWARD, backward);
    chess_note_each(survey, side, TERM_EXPOSED, (isolated | backward) & ~opposed);
    chess_note_by_rank(survey, side, TERM_ABREAST, 1, pawns & chess_east(pawns));
    chess_note_by_rank(survey, side, TERM_SUPPORTED, 2, pawns & guarded);

    /* A candidate has enemy pawns on only one side of its path, and a pawn to help it past. */
    uint64_t leaders = pawns & ~opposed & ~has_pawn_ahead;
    chess_note_by_rank(survey, side, TERM_CANDIDATE, 1,
                       leaders & supportable & (chess_east(opposed) ^ chess_west(opposed)));
    for (uint64_t passed = leaders & ~chess_beside(opposed); passed; passed &= passed - 1)
        chess_note_passer(survey, side, bits_first(passed));
}

#endif
