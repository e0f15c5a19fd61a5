/* Mobility and placement of the pieces, and the attack maps that the other terms read. */
#ifndef SADDLE_GAMES_CHESS_EVAL_PIECES_H
#define SADDLE_GAMES_CHESS_EVAL_PIECES_H

#include "games/chess/eval/context.h"

#define CHESS_CENTRE UINT64_C(0x0000001818000000)

SADDLE_INLINE void chess_eval_piece_square(chess_eval *eval, int side, int kind, int square) {
    int table = TERM_KNIGHT_SQUARE + 32 * (kind - CHESS_KNIGHT);
    chess_score(eval, side,
                table + 4 * chess_relative_rank(side, square) + chess_from_edge(square & 7), 1);
}

SADDLE_INLINE void chess_eval_bishop(chess_eval *eval, int side, int square, uint64_t attacks) {
    const chess_state *now = eval->now;
    uint64_t pawns =
        chess_men(now, side, CHESS_PAWN) & (CHESS_DARK >> square & 1 ? CHESS_DARK : ~CHESS_DARK);
    chess_score_each(eval, side, TERM_BISHOP_PAWNS, pawns);
    chess_score_each(eval, side, TERM_BISHOP_FIXED_PAWNS,
                     pawns & chess_ahead(!side, chess_occupied(now)));
    chess_score(eval, side, TERM_CENTRAL_BISHOP,
                (attacks & CHESS_CENTRE & ~now->pieces[CHESS_PAWN]) != 0);
}

/* A move is safe if nothing cheaper attacks its square; own pieces can make way, but pawns seldom
 * can. A bishop or rook in a battery attacks through its partner, as it would in an exchange. */
SADDLE_INLINE void chess_eval_kind(chess_eval *eval, int side, int kind, int no_moves,
                                   int most_moves) {
    const chess_state *now = eval->now;
    chess_eval_side *own = &eval->sides[side];
    const chess_eval_side *enemy = &eval->sides[!side];
    uint64_t partners = kind == CHESS_BISHOP ? chess_diagonal_sliders(now)
                        : kind == CHESS_ROOK ? chess_straight_sliders(now)
                                             : 0;
    uint64_t blockers = chess_occupied(now) ^ (partners & now->sides[side]);
    uint64_t safe = ~(chess_cheaper_attacks(enemy, kind) | chess_men(now, side, CHESS_PAWN));
    uint64_t zone = enemy->king_zone & ~enemy->attacks[CHESS_PAWN];
    int near_own = 0;
    int near_enemy = 0;
    for (uint64_t men = chess_men(now, side, kind); men; men &= men - 1) {
        int square = bits_first(men);
        uint64_t attacks = chess_attacks(eval->game, kind, square, blockers);
        chess_eval_piece_square(eval, side, kind, square);
        chess_score(eval, side, int_min(most_moves, no_moves + bits_count(attacks & safe)), 1);
        if (kind == CHESS_BISHOP)
            chess_eval_bishop(eval, side, square, attacks);
        near_own += chess_nearness(eval->game, own->king, square);
        near_enemy += chess_nearness(eval->game, enemy->king, square);
        chess_add_attacks(own, kind, attacks);
        own->moves += bits_count(attacks & ~now->sides[side]);
        own->zone_attacks[kind] += bits_count(attacks & zone);
        own->zone_attackers += (attacks & zone) != 0;
    }
    chess_score(eval, side, TERM_NEAR_OWN_KING + kind - CHESS_KNIGHT, near_own);
    chess_score(eval, side, TERM_NEAR_ENEMY_KING + kind - CHESS_KNIGHT, near_enemy);
}

SADDLE_INLINE void chess_eval_both(chess_eval *eval, int kind, int no_moves, int most_moves) {
    chess_eval_kind(eval, 0, kind, no_moves, most_moves);
    chess_eval_kind(eval, 1, kind, no_moves, most_moves);
}

/* Cheapest first, since a piece's mobility depends on what the enemy's cheaper ones attack. */
SADDLE_INLINE void chess_eval_pieces(chess_eval *eval) {
    chess_eval_both(eval, CHESS_KNIGHT, TERM_KNIGHT_MOVES, TERM_KNIGHT_MOVES_LAST);
    chess_eval_both(eval, CHESS_BISHOP, TERM_BISHOP_MOVES, TERM_BISHOP_MOVES_LAST);
    chess_eval_both(eval, CHESS_ROOK, TERM_ROOK_MOVES, TERM_ROOK_MOVES_LAST);
    chess_eval_both(eval, CHESS_QUEEN, TERM_QUEEN_MOVES, TERM_QUEEN_MOVES_LAST);
    chess_find_control(&eval->sides[0], &eval->sides[1]);
    chess_find_control(&eval->sides[1], &eval->sides[0]);
}

/* A square is denied if an enemy piece reaches it and this side controls it. Space is the room
 * between the back rank and the pawns that the enemy does not control. */
SADDLE_INLINE void chess_eval_space(chess_eval *eval, int side) {
    const chess_state *now = eval->now;
    const chess_eval_side *own = &eval->sides[side];
    const chess_eval_side *enemy = &eval->sides[!side];
    uint64_t reached = enemy->attacks[CHESS_KNIGHT] | enemy->attacks[CHESS_BISHOP] |
                       enemy->attacks[CHESS_ROOK] | enemy->attacks[CHESS_QUEEN];
    uint64_t space = chess_front_span(!side, chess_men(now, side, CHESS_PAWN)) &
                     ~chess_own_rank(side, 0) & ~enemy->control;
    chess_score(eval, side, TERM_MOVES, own->moves);
    chess_score_each(eval, side, TERM_DENIED, reached & own->control);
    chess_score(eval, side, TERM_SPACE,
                bits_count(space) * bits_count(now->sides[side] & ~now->pieces[CHESS_PAWN]));
}

/* An outpost is a square off the rim that a pawn guards and that no enemy pawn can ever attack. A
 * developed minor piece is behind a pawn if one screens it from an attack down the file. */
SADDLE_INLINE void chess_eval_placement(chess_eval *eval, int side) {
    const chess_state *now = eval->now;
    const chess_eval_side *own = &eval->sides[side];
    uint64_t pawns = chess_men(now, side, CHESS_PAWN);
    uint64_t enemy_pawns = chess_men(now, !side, CHESS_PAWN);
    uint64_t knights = chess_men(now, side, CHESS_KNIGHT);
    uint64_t bishops = chess_men(now, side, CHESS_BISHOP);
    chess_eval_piece_square(eval, side, CHESS_KING, own->king);

    uint64_t outposts = own->attacks[CHESS_PAWN] & ~(CHESS_FILE_A | CHESS_FILE_H) &
                        ~chess_beside(chess_front_span(!side, enemy_pawns));
    chess_score_each(eval, side, TERM_OUTPOST, knights & outposts);
    chess_score_each(eval, side, TERM_OUTPOST + 1, bishops & outposts);
    chess_score_each(eval, side, TERM_NEAR_OUTPOST,
                     chess_safe_targets(eval, side, CHESS_KNIGHT) & outposts);
    uint64_t screened = chess_front_span(!side, pawns) | chess_ahead(!side, enemy_pawns);
    chess_score_each(eval, side, TERM_BEHIND_PAWN,
                     (knights | bishops) & screened & ~chess_own_rank(side, 0));
    uint64_t rooks = chess_men(now, side, CHESS_ROOK) & ~chess_file_fill(pawns);
    chess_score_each(eval, side, TERM_HALF_OPEN_FILE, rooks);
    chess_score_each(eval, side, TERM_OPEN_FILE, rooks & ~chess_file_fill(enemy_pawns));
}

#endif
