/* The features of a king's safety. Danger grows faster than the number of attackers, so several of
 * them are products with that number. */
#ifndef SADDLE_GAMES_CHESS_EVAL_KING_FEATURES_H
#define SADDLE_GAMES_CHESS_EVAL_KING_FEATURES_H

#include "games/chess/eval/survey.h"

/* The rank of the nearest of these pawns, as that side counts; 0 if there is none. */
SADDLE_INLINE int chess_nearest_rank(int side, uint64_t pawns) {
    return pawns ? bits_first(side ? __builtin_bswap64(pawns) : pawns) >> 3 : 0;
}

SADDLE_INLINE void chess_note_shelter(chess_survey *survey, int side) {
    const chess_state *now = survey->now;
    int king = survey->camps[side].king;
    uint64_t rank = UINT64_C(0xff) << (king & 56);
    uint64_t pawns = now->pieces[CHESS_PAWN] & (rank | chess_front(side, rank));
    int middle = int_max(1, int_min(6, king & 7));
    for (int file = middle - 1; file <= middle + 1; file++) {
        int own = chess_nearest_rank(side, pawns & now->sides[side] & CHESS_FILE_A << file);
        int enemy = chess_nearest_rank(side, pawns & now->sides[!side] & CHESS_FILE_A << file);
        chess_note(survey, side, TERM_SHIELD + 7 * chess_from_edge(file) + own, 1);
        chess_note(survey, side,
                   own && enemy == own + 1 ? TERM_BLOCKED_STORM + enemy - 2
                                           : TERM_STORM + 7 * chess_from_edge(file) + enemy,
                   1);
    }
}

SADDLE_INLINE void chess_note_flank(chess_survey *survey, int side) {
    const chess_camp *own = &survey->camps[side];
    const chess_camp *enemy = &survey->camps[!side];
    uint64_t flank = CHESS_FILE_A * 0xf << int_max(0, int_min(4, 2 * (own->king & 7) - 5));
    uint64_t home = flank & (side ? UINT64_MAX << 24 : UINT64_MAX >> 24);
    chess_note(survey, side, TERM_FLANK_ATTACKS,
               bits_count(home & enemy->all) + bits_count(home & enemy->twice));
    chess_note_each(survey, side, TERM_FLANK_GUARDS, home & own->all);
    chess_note(survey, side, TERM_PAWNLESS_FLANK, !(flank & survey->now->pieces[CHESS_PAWN]));
}

SADDLE_INLINE void chess_note_king(chess_survey *survey, int side) {
    const chess_game *game = survey->game;
    const chess_state *now = survey->now;
    const chess_camp *own = &survey->camps[side];
    const chess_camp *enemy = &survey->camps[!side];
    chess_note_shelter(survey, side);
    chess_note_flank(survey, side);

    uint64_t weak = enemy->all & ~own->twice &
                    (~own->all | own->attacks[CHESS_KING] | own->attacks[CHESS_QUEEN]);
    uint64_t safe = ~now->sides[!side] & (~own->all | (weak & enemy->twice));
    uint64_t diagonals = chess_bishop_attacks(game, own->king, chess_occupied(now));
    uint64_t straights = chess_rook_attacks(game, own->king, chess_occupied(now));
    const uint64_t checking[4] = {game->knight[own->king], diagonals, straights,
                                  diagonals | straights};
    int attackers = int_min(enemy->attackers, 4);
    int safe_checks = 0;
    uint64_t unsafe_checks = 0;
    for (int piece = 0; piece < 4; piece++) {
        uint64_t checks = checking[piece] & enemy->attacks[CHESS_KNIGHT + piece];
        int hits = enemy->zone_attacks[CHESS_KNIGHT + piece];
        chess_note(survey, side, TERM_ZONE_ATTACKS + piece, hits);
        chess_note(survey, side, TERM_MASSED_ATTACKS + piece, hits * (attackers - 1));
        chess_note_each(survey, side, TERM_SAFE_CHECKS + piece, checks & safe);
        safe_checks += (checks & safe) != 0;
        unsafe_checks |= piece < 3 ? checks & ~safe & ~now->sides[!side] : 0;
    }
    chess_note(survey, side, TERM_BACKED_CHECKS, safe_checks * attackers);
    chess_note_each(survey, side, TERM_UNSAFE_CHECKS, unsafe_checks);
    chess_note_each(survey, side, TERM_WEAK_SQUARES + int_min(attackers, 3), weak & own->zone);
    chess_note(survey, side, TERM_ATTACKERS + attackers, chess_men(now, !side, CHESS_QUEEN) != 0);
    chess_note_each(survey, side, TERM_OPEN_KING, (diagonals | straights) & ~now->sides[side]);
    chess_note_each(survey, side, TERM_CASTLING, now->castling & now->sides[side]);
    uint64_t checkers = 0;
    uint64_t pinned = side == now->side ? now->pinned : chess_find_pins(game, now, side, &checkers);
    chess_note_each(survey, side, TERM_PINNED + (side == now->side),
                    pinned & ~now->pieces[CHESS_PAWN]);
}

#endif
