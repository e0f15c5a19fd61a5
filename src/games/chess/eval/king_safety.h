/* King safety. Danger grows faster than the number of attackers, so several terms are products with
 * that number. */
#ifndef SADDLE_GAMES_CHESS_EVAL_KING_SAFETY_H
#define SADDLE_GAMES_CHESS_EVAL_KING_SAFETY_H

#include "games/chess/eval/context.h"

/* The king's square and those around it; on the back rank, also those in front of its pawn shield.
 */
SADDLE_INLINE uint64_t chess_king_zone(const chess_game *game, int side, int king) {
    uint64_t zone = game->king[king] | chess_bit(king);
    return zone | (chess_ahead(side, zone) & chess_own_rank(side, 2));
}

/* The files within so many of the square's. */
SADDLE_INLINE uint64_t chess_files_near(int square, int reach) {
    return (bits_low(2 * reach + 1) << (square & 7) >> reach & 0xff) * CHESS_FILE_A;
}

/* One for each square, in a family with seven terms a file. The back rank, where no pawn can stand,
 * is for a pawn that is missing. */
SADDLE_INLINE void chess_score_by_square(chess_eval *eval, int side, int term, uint64_t squares) {
    for (; squares; squares &= squares - 1) {
        int square = bits_first(squares);
        chess_score(eval, side,
                    term + 7 * chess_from_edge(square & 7) + chess_relative_rank(side, square), 1);
    }
}

/* Pawn shield and pawn storm: every pawn on or beside the king's file that is not behind the king.
 */
SADDLE_INLINE void chess_eval_king_pawns(chess_eval *eval, int side) {
    int king = eval->sides[side].king;
    uint64_t files = chess_files_near(king, 1);
    uint64_t front = files & (side ? UINT64_MAX >> (56 - (king & 56)) : UINT64_MAX << (king & 56));
    uint64_t shield = front & chess_men(eval->now, side, CHESS_PAWN);
    uint64_t storm = front & chess_men(eval->now, !side, CHESS_PAWN);
    uint64_t blocked = storm & chess_ahead(side, shield);
    files &= chess_own_rank(side, 0);
    chess_score_by_square(eval, side, TERM_SHIELD,
                          shield | (files & ~chess_front_span(!side, shield)));
    chess_score_by_square(eval, side, TERM_STORM,
                          (storm ^ blocked) | (files & ~chess_front_span(!side, storm)));
    chess_score_by_rank(eval, side, TERM_BLOCKED_STORM, 2, blocked);
}

/* The flank, where an attack gathers, is the zone made a file wider and two ranks deeper. */
SADDLE_INLINE void chess_eval_king_flank(chess_eval *eval, int side) {
    const chess_eval_side *own = &eval->sides[side];
    const uint64_t *attacked = eval->sides[!side].attacked;
    uint64_t flank = own->king_zone | chess_beside(own->king_zone);
    flank |= chess_ahead(side, chess_ahead(side, flank));
    chess_score(eval, side, TERM_FLANK_ATTACKS,
                bits_count(flank & attacked[0]) + bits_count(flank & attacked[1]) +
                    bits_count(flank & attacked[2]));
    chess_score_each(eval, side, TERM_FLANK_GUARDS, flank & own->attacked[0]);
    chess_score(eval, side, TERM_PAWNLESS_FLANK,
                !(chess_files_near(own->king, 2) & eval->now->pieces[CHESS_PAWN]));
}

/* The squares from which the enemy can give check with its next move. */
typedef struct chess_checks {
    uint64_t all, safe;
} chess_checks;

/* The attack by one kind of piece, which would give check from any of `origins`. */
SADDLE_INLINE void chess_eval_king_attacker(chess_eval *eval, int side, int kind, uint64_t origins,
                                            int attackers, chess_checks *checks) {
    const chess_eval_side *enemy = &eval->sides[!side];
    int piece = kind - CHESS_KNIGHT;
    uint64_t safe = origins & chess_safe_targets(eval, !side, kind);
    chess_score(eval, side, TERM_ZONE_ATTACKS + piece, enemy->zone_attacks[kind]);
    chess_score(eval, side, TERM_MASSED_ATTACKS + piece,
                enemy->zone_attacks[kind] * (attackers - 1));
    chess_score_each(eval, side, TERM_SAFE_CHECKS + piece, safe);
    checks->all |= origins & enemy->attacks[kind] & ~eval->now->sides[!side];
    checks->safe |= safe;
}

/* A square of the zone is weak if the enemy controls it, and one on a line to the king is open
 * unless the king's side does. */
SADDLE_INLINE void chess_eval_king_attack(chess_eval *eval, int side) {
    const chess_game *game = eval->game;
    const chess_eval_side *own = &eval->sides[side];
    const chess_eval_side *enemy = &eval->sides[!side];
    int attackers = int_min(enemy->zone_attackers, TERM_ATTACKERS_LAST - TERM_ATTACKERS);
    chess_score(eval, side, TERM_ATTACKERS + attackers,
                chess_men(eval->now, !side, CHESS_QUEEN) != 0);
    chess_score_each(eval, side, int_min(TERM_WEAK_SQUARES + attackers, TERM_WEAK_SQUARES_LAST),
                     own->king_zone & enemy->control);

    uint64_t diagonal = chess_bishop_attacks(game, own->king, chess_occupied(eval->now));
    uint64_t straight = chess_rook_attacks(game, own->king, chess_occupied(eval->now));
    chess_score_each(eval, side, TERM_OPEN_KING, (diagonal | straight) & ~own->control);
    chess_checks checks = {0};
    chess_eval_king_attacker(eval, side, CHESS_KNIGHT, game->knight[own->king], attackers, &checks);
    chess_eval_king_attacker(eval, side, CHESS_BISHOP, diagonal, attackers, &checks);
    chess_eval_king_attacker(eval, side, CHESS_ROOK, straight, attackers, &checks);
    chess_eval_king_attacker(eval, side, CHESS_QUEEN, diagonal | straight, attackers, &checks);
    chess_score(eval, side, TERM_BACKED_CHECKS, bits_count(checks.safe) * attackers);
    chess_score_each(eval, side, TERM_UNSAFE_CHECKS, checks.all & ~checks.safe);
}

SADDLE_INLINE void chess_eval_king_safety(chess_eval *eval, int side) {
    const chess_state *now = eval->now;
    int to_move = side == now->side;
    chess_eval_king_pawns(eval, side);
    chess_eval_king_flank(eval, side);
    chess_eval_king_attack(eval, side);
    chess_score_each(eval, side, TERM_CASTLING, now->castling & now->sides[side]);
    uint64_t pinned =
        to_move ? now->pinned : chess_find_pins(eval->game, now, side, &(uint64_t){0});
    chess_score_each(eval, side, TERM_PINNED + to_move, pinned & ~now->pieces[CHESS_PAWN]);
}

#endif
