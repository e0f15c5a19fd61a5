/* The features of knights, bishops, rooks and queens, and of threats. */
#ifndef SADDLE_GAMES_CHESS_EVAL_PIECE_FEATURES_H
#define SADDLE_GAMES_CHESS_EVAL_PIECE_FEATURES_H

#include "games/chess/eval/survey.h"

#define CHESS_CENTRE UINT64_C(0x0000001818000000)

SADDLE_INLINE void chess_note_square(chess_survey *survey, int side, int kind, int square) {
    chess_note(survey, side,
               TERM_KNIGHT_SQUARE + 32 * (kind - CHESS_KNIGHT) + 4 * chess_rank_for(side, square) +
                   chess_from_edge(square & 7),
               1);
}

SADDLE_INLINE void chess_note_bishop(chess_survey *survey, int side, int square) {
    const chess_state *now = survey->now;
    uint64_t pawns =
        chess_men(now, side, CHESS_PAWN) & (CHESS_DARK >> square & 1 ? CHESS_DARK : ~CHESS_DARK);
    chess_note_each(survey, side, TERM_BISHOP_PAWNS, pawns);
    chess_note_each(survey, side, TERM_BISHOP_FIXED_PAWNS,
                    pawns & chess_ahead(!side, chess_occupied(now)));
    chess_note(survey, side, TERM_CENTRAL_BISHOP,
               chess_several(CHESS_CENTRE &
                             chess_bishop_attacks(survey->game, square, now->pieces[CHESS_PAWN])));
}

/* Pieces see through queens, and rooks through their fellows. Returns the squares reached. */
SADDLE_INLINE int chess_note_kind(chess_survey *survey, int side, int kind, int first_term,
                                  int last_term) {
    const chess_state *now = survey->now;
    chess_camp *own = &survey->camps[side];
    const chess_camp *enemy = &survey->camps[!side];
    uint64_t occupied = chess_occupied(now);
    uint64_t stuck =
        chess_men(now, side, CHESS_PAWN) & (chess_ahead(!side, occupied) | chess_own_rank(side, 1));
    uint64_t safe = ~(enemy->attacks[CHESS_PAWN] | stuck | chess_bit(own->king));
    occupied ^= kind == CHESS_QUEEN ? 0 : now->pieces[CHESS_QUEEN];
    occupied ^= kind == CHESS_ROOK ? chess_men(now, side, CHESS_ROOK) : 0;
    int reached = 0;
    int near_own = 0;
    int near_enemy = 0;
    for (uint64_t men = chess_men(now, side, kind); men; men &= men - 1) {
        int square = bits_first(men);
        uint64_t attacks = chess_attacks(survey->game, kind, square, occupied);
        own->attacks[kind] |= attacks;
        own->twice |= own->all & attacks;
        own->all |= attacks;
        own->attackers += (attacks & enemy->zone) != 0;
        own->zone_attacks[kind] += bits_count(attacks & enemy->zone);
        reached += bits_count(attacks & ~now->sides[side]);
        near_own += chess_nearness(survey->game, own->king, square);
        near_enemy += chess_nearness(survey->game, enemy->king, square);
        chess_note_square(survey, side, kind, square);
        chess_note(survey, side, int_min(last_term, first_term + bits_count(attacks & safe)), 1);
        if (kind == CHESS_BISHOP)
            chess_note_bishop(survey, side, square);
    }
    chess_note(survey, side, TERM_NEAR_OWN_KING + kind - CHESS_KNIGHT, near_own);
    chess_note(survey, side, TERM_NEAR_ENEMY_KING + kind - CHESS_KNIGHT, near_enemy);
    return reached;
}

/* This also completes the side's attacks. */
SADDLE_INLINE void chess_note_pieces(chess_survey *survey, int side) {
    const chess_state *now = survey->now;
    const chess_camp *own = &survey->camps[side];
    int reached =
        chess_note_kind(survey, side, CHESS_KNIGHT, TERM_KNIGHT_MOVES, TERM_KNIGHT_MOVES_LAST);
    reached +=
        chess_note_kind(survey, side, CHESS_BISHOP, TERM_BISHOP_MOVES, TERM_BISHOP_MOVES_LAST);
    reached += chess_note_kind(survey, side, CHESS_ROOK, TERM_ROOK_MOVES, TERM_ROOK_MOVES_LAST);
    reached += chess_note_kind(survey, side, CHESS_QUEEN, TERM_QUEEN_MOVES, TERM_QUEEN_MOVES_LAST);
    chess_note(survey, side, TERM_MOVES, reached);
    chess_note_square(survey, side, CHESS_KING, own->king);

    uint64_t knights = chess_men(now, side, CHESS_KNIGHT);
    uint64_t bishops = chess_men(now, side, CHESS_BISHOP);
    uint64_t outposts =
        own->attacks[CHESS_PAWN] &
        ~chess_beside(chess_front(!side, chess_men(now, !side, CHESS_PAWN))) &
        (chess_own_rank(side, 3) | chess_own_rank(side, 4) | chess_own_rank(side, 5));
    chess_note_each(survey, side, TERM_OUTPOST, knights & outposts);
    chess_note_each(survey, side, TERM_OUTPOST + 1, bishops & outposts);
    chess_note_each(survey, side, TERM_NEAR_OUTPOST,
                    own->attacks[CHESS_KNIGHT] & outposts & ~now->sides[side]);
    chess_note_each(survey, side, TERM_BEHIND_PAWN,
                    (knights | bishops) & chess_ahead(!side, now->pieces[CHESS_PAWN]));
    uint64_t rooks =
        chess_men(now, side, CHESS_ROOK) & ~chess_files_of(chess_men(now, side, CHESS_PAWN));
    chess_note_each(survey, side, TERM_HALF_OPEN_FILE, rooks);
    chess_note_each(survey, side, TERM_OPEN_FILE,
                    rooks & ~chess_files_of(chess_men(now, !side, CHESS_PAWN)));
}

SADDLE_INLINE void chess_note_victims(chess_survey *survey, int side, int term, uint64_t victims) {
    const chess_state *now = survey->now;
    for (; victims; victims &= victims - 1)
        chess_note(survey, side,
                   term + 5 * (side == now->side) + now->board[bits_first(victims)] - CHESS_PAWN,
                   1);
}

/* The safe moves of lesser pieces that would attack that enemy queen. */
SADDLE_INLINE uint64_t chess_queen_hunters(const chess_survey *survey, int side, int queen) {
    const chess_camp *own = &survey->camps[side];
    uint64_t occupied = chess_occupied(survey->now);
    return (survey->game->knight[queen] & own->attacks[CHESS_KNIGHT]) |
           (own->twice &
            ((chess_bishop_attacks(survey->game, queen, occupied) & own->attacks[CHESS_BISHOP]) |
             (chess_rook_attacks(survey->game, queen, occupied) & own->attacks[CHESS_ROOK])));
}

SADDLE_INLINE void chess_note_threats(chess_survey *survey, int side) {
    const chess_state *now = survey->now;
    const chess_camp *own = &survey->camps[side];
    const chess_camp *enemy = &survey->camps[!side];
    int to_move = side == now->side;
    uint64_t targets = now->sides[!side] & ~now->pieces[CHESS_KING];
    uint64_t pieces = targets & ~now->pieces[CHESS_PAWN];
    uint64_t held = enemy->attacks[CHESS_PAWN] | (enemy->twice & ~own->twice);
    uint64_t loose = targets & ~held;
    chess_note_victims(survey, side, TERM_BY_PAWN, targets & own->attacks[CHESS_PAWN]);
    chess_note_victims(survey, side, TERM_BY_KNIGHT, (pieces | loose) & own->attacks[CHESS_KNIGHT]);
    chess_note_victims(survey, side, TERM_BY_BISHOP, (pieces | loose) & own->attacks[CHESS_BISHOP]);
    chess_note_victims(survey, side, TERM_BY_ROOK,
                       (loose | (targets & now->pieces[CHESS_QUEEN])) & own->attacks[CHESS_ROOK]);
    chess_note_each(survey, side, TERM_BY_KING + to_move, loose & own->attacks[CHESS_KING]);
    uint64_t hanging = targets & own->all & ~enemy->all;
    chess_note_each(survey, side, TERM_HANGING_PAWN + to_move, hanging & ~pieces);
    chess_note_each(survey, side, TERM_HANGING_PIECE + to_move, hanging & pieces);

    uint64_t empty = ~chess_occupied(now);
    uint64_t pushes = chess_ahead(side, chess_men(now, side, CHESS_PAWN)) & empty;
    pushes |= chess_ahead(side, pushes & chess_own_rank(side, 2)) & empty;
    pushes &= ~enemy->attacks[CHESS_PAWN] & (own->all | ~enemy->all);
    chess_note_each(survey, side, TERM_BY_PUSH + to_move,
                    pieces & chess_pawn_attacks(side, pushes));
    uint64_t hunts = 0;
    for (uint64_t queens = chess_men(now, !side, CHESS_QUEEN); queens; queens &= queens - 1)
        hunts |= chess_queen_hunters(survey, side, bits_first(queens));
    chess_note_each(survey, side, TERM_ON_QUEEN + to_move, hunts & ~held & ~now->sides[side]);

    chess_note_each(survey, side, TERM_DENIED, enemy->all & own->all & ~held);
    uint64_t space = (side ? UINT64_C(0x003c3c3c00000000) : UINT64_C(0x000000003c3c3c00)) &
                     ~now->pieces[CHESS_PAWN] & ~enemy->attacks[CHESS_PAWN];
    space &= chess_front(!side, chess_men(now, side, CHESS_PAWN));
    chess_note(survey, side, TERM_SPACE,
               bits_count(space) * bits_count(now->sides[side] & ~now->pieces[CHESS_PAWN]));
}

#endif
