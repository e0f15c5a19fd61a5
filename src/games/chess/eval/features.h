/* The static evaluation of chess: a tapered sum, as in Fruit (Letouzey). The choice of terms owes
 * much to Stockfish's classical evaluation; here they rest on counts of attackers and defenders. */
#ifndef SADDLE_GAMES_CHESS_EVAL_FEATURES_H
#define SADDLE_GAMES_CHESS_EVAL_FEATURES_H

#include "games/chess/eval/king_safety.h"
#include "games/chess/eval/pawns.h"
#include "games/chess/eval/pieces.h"
#include "games/chess/eval/textbook.h"
#include "games/chess/eval/threats.h"
#include <stdlib.h>

/* In the textbook's points, without the pawns. */
SADDLE_INLINE int chess_piece_material(const chess_state *now, int side) {
    return 3 * bits_count(now->sides[side] &
                          (now->pieces[CHESS_KNIGHT] | now->pieces[CHESS_BISHOP])) +
           5 * bits_count(chess_men(now, side, CHESS_ROOK)) +
           9 * bits_count(chess_men(now, side, CHESS_QUEEN));
}

/* Mop-up evaluation (Slate and Atkin): against a bare king a lead counts for more as the mate
 * nears, which results cannot teach, since all such games are won. A lone bishop mates only in the
 * corners of its colour. */
SADDLE_INLINE double chess_mop_up_scale(const chess_game *game, const chess_state *now,
                                        int strong) {
    int hunted = chess_king(now, !strong);
    int cornered = 6 - chess_from_edge(hunted & 7) - chess_from_edge(hunted >> 3);
    uint64_t bishops = now->pieces[CHESS_BISHOP];
    if (bishops && !chess_several(bishops) && !chess_straight_sliders(now))
        cornered = 2 * abs((bishops & CHESS_DARK ? 7 - (hunted & 7) : hunted & 7) - (hunted >> 3));
    return 1.25 + 0.03 * cornered - 0.02 * game->distance[hunted][chess_king(now, strong)];
}

/* How much of a lead can be turned into a win. The figures were fitted, and rounded, on the
 * positions that the weights are learned from. */
SADDLE_INLINE double chess_endgame_scale(const chess_game *game, const chess_state *now) {
    static const double by_pawns[] = {0.6, 0.52, 0.68, 0.86, 0.96, 1};
    int forces[2] = {chess_piece_material(now, 0), chess_piece_material(now, 1)};
    int pawns[2] = {bits_count(chess_men(now, 0, CHESS_PAWN)),
                    bits_count(chess_men(now, 1, CHESS_PAWN))};
    int lead = forces[0] + pawns[0] - forces[1] - pawns[1];
    int strong = lead < 0 || (lead == 0 && pawns[1] > pawns[0]);
    bool only_knights = forces[strong] == 6 && chess_several(chess_men(now, strong, CHESS_KNIGHT));
    if (!pawns[strong] && (forces[strong] - forces[!strong] <= 3 || only_knights))
        return 0.13;
    if (forces[strong] > 3 && !chess_several(now->sides[!strong]))
        return chess_mop_up_scale(game, now, strong);
    uint64_t bishops = now->pieces[CHESS_BISHOP];
    bool opposite_bishops =
        forces[0] == 3 && forces[1] == 3 && bishops & CHESS_DARK && bishops & ~CHESS_DARK;
    return by_pawns[int_min(pawns[strong], 5)] * (opposite_bishops ? 0.3 : 1);
}

SADDLE_INLINE void chess_eval_begin(chess_eval *eval, int side) {
    chess_eval_side *own = &eval->sides[side];
    uint64_t ahead = chess_ahead(side, chess_men(eval->now, side, CHESS_PAWN));
    own->king = chess_king(eval->now, side);
    own->king_zone = chess_king_zone(eval->game, side, own->king);
    chess_add_attacks(own, CHESS_PAWN, chess_east(ahead));
    chess_add_attacks(own, CHESS_PAWN, chess_west(ahead));
    chess_add_attacks(own, CHESS_KING, eval->game->king[own->king]);
}

SADDLE_INLINE void chess_eval_material(chess_eval *eval, int side) {
    const chess_state *now = eval->now;
    int pawns = bits_count(chess_men(now, side, CHESS_PAWN));
    chess_score(eval, side, TERM_MATERIAL, pawns);
    chess_score(eval, side, TERM_NO_PAWNS, pawns == 0);
    for (int kind = CHESS_KNIGHT; kind <= CHESS_QUEEN; kind++)
        chess_score_each(eval, side, TERM_MATERIAL + kind - CHESS_PAWN, chess_men(now, side, kind));
    chess_score(eval, side, TERM_CROWDED,
                (pawns - 5) * (bits_count(chess_men(now, side, CHESS_KNIGHT)) -
                               bits_count(chess_men(now, side, CHESS_ROOK))));
    chess_score(eval, side, TERM_BISHOP_PAIR, chess_several(chess_men(now, side, CHESS_BISHOP)));
    chess_score(eval, side, TERM_SECOND_ROOK, chess_several(chess_men(now, side, CHESS_ROOK)));
    chess_score(eval, side, TERM_TO_MOVE, side == now->side);
}

/* Once the attack maps are complete. */
SADDLE_INLINE void chess_eval_terms(chess_eval *eval, int side) {
    chess_eval_material(eval, side);
    chess_eval_pawns(eval, side);
    chess_eval_space(eval, side);
    chess_eval_placement(eval, side);
    chess_eval_king_safety(eval, side);
    chess_eval_threats(eval, side);
}

/* The phase goes by the pieces left. A lead fades as the fifty-move rule nears, slowly at first,
 * while there is still time to manoeuvre. */
SADDLE_INLINE void chess_measure(const saddle_game *game, const chess_state *now,
                                 saddle_measure *measure, double *amounts) {
    enum { FULL_MATERIAL = 62 };
    chess_eval eval = {.game = chess_of(game), .now = now, .features = measure->features};
    eval.amounts = amounts;
    int material = chess_piece_material(now, 0) + chess_piece_material(now, 1);
    double phase = int_min(FULL_MATERIAL, material) * (1.0 / FULL_MATERIAL);
    int clock = int_min(now->halfmove_clock, CHESS_FIFTY_MOVES);
    double fading = 1 - clock * clock * (0.6 / (CHESS_FIFTY_MOVES * CHESS_FIFTY_MOVES));
    double scale = chess_endgame_scale(eval.game, now);
    eval.shares[0] = fading * phase * (scale < 0.5 ? scale : 1);
    eval.shares[1] = fading * (1 - phase) * scale;
    chess_eval_begin(&eval, 0);
    chess_eval_begin(&eval, 1);
    chess_eval_pieces(&eval);
    chess_eval_terms(&eval, 0);
    chess_eval_terms(&eval, 1);
    for (int side = 0; side < 2; side++)
        measure->sums[side] +=
            eval.shares[0] * eval.sides[side].sum[0] + eval.shares[1] * eval.sides[side].sum[1];
}

/* A search gets a copy with no amounts to fill in. */
SADDLE_OUTLINE void chess_features(const saddle_game *game, const void *state,
                                   saddle_measure *measure) {
    if (chess_of(game)->is_textbook)
        chess_textbook_features(game, state, measure);
    else if (measure->amounts)
        chess_measure(game, state, measure, measure->amounts);
    else
        chess_measure(game, state, measure, NULL);
}

#endif
