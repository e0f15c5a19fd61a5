/* What chess is judged by at a depth limit. */
#ifndef SADDLE_GAMES_CHESS_EVAL_FEATURES_H
#define SADDLE_GAMES_CHESS_EVAL_FEATURES_H

#include "games/chess/eval/king_features.h"
#include "games/chess/eval/pawn_features.h"
#include "games/chess/eval/piece_features.h"

/* In the textbook's points, without the pawns. */
SADDLE_INLINE int chess_force(const chess_state *now, int side) {
    return 3 * bits_count(now->sides[side] &
                          (now->pieces[CHESS_KNIGHT] | now->pieces[CHESS_BISHOP])) +
           5 * bits_count(chess_men(now, side, CHESS_ROOK)) +
           9 * bits_count(chess_men(now, side, CHESS_QUEEN));
}

/* Against a bare king a lead counts for more as the mate nears, which results alone cannot teach,
 * since all such games are won. A lone bishop mates only in the corners of its colour. */
SADDLE_INLINE double chess_mating_scale(const chess_game *game, const chess_state *now,
                                        int strong) {
    int hunted = chess_king(now, !strong);
    int cornered = 6 - chess_from_edge(hunted & 7) - chess_from_edge(hunted >> 3);
    uint64_t bishops = now->pieces[CHESS_BISHOP];
    if (bishops && !chess_several(bishops) && !chess_straight_sliders(now))
        cornered = 2 * abs((bishops & CHESS_DARK ? 7 - (hunted & 7) : hunted & 7) - (hunted >> 3));
    return 1.25 + 0.03 * cornered - 0.02 * game->distance[hunted][chess_king(now, strong)];
}

/* How much of a lead is worth having, by what the books say of the army that is left. */
SADDLE_INLINE double chess_winnability(const chess_game *game, const chess_state *now) {
    int forces[2] = {chess_force(now, 0), chess_force(now, 1)};
    int pawns[2] = {bits_count(chess_men(now, 0, CHESS_PAWN)),
                    bits_count(chess_men(now, 1, CHESS_PAWN))};
    int lead = forces[0] + pawns[0] - forces[1] - pawns[1];
    int strong = lead < 0 || (lead == 0 && pawns[1] > pawns[0]);
    bool only_knights = forces[strong] == 6 && chess_several(chess_men(now, strong, CHESS_KNIGHT));
    if (!pawns[strong] && (forces[strong] - forces[!strong] <= 3 || only_knights))
        return pawns[!strong] ? 0.3 : 0.15;
    if (forces[strong] > 3 && !chess_several(now->sides[!strong]))
        return chess_mating_scale(game, now, strong);
    uint64_t bishops = now->pieces[CHESS_BISHOP];
    bool opposite = bits_count(bishops) == 2 && bishops & now->sides[0] &&
                    bishops & now->sides[1] && bishops & CHESS_DARK && bishops & ~CHESS_DARK;
    if (opposite && forces[0] + forces[1] == 6)
        return 0.25 + 0.08 * int_min(pawns[strong], 8);
    return (opposite ? 0.85 : 1) * (0.6 + 0.08 * int_min(pawns[strong], 5));
}

SADDLE_INLINE void chess_set_up_camp(chess_survey *survey, int side) {
    const chess_state *now = survey->now;
    chess_camp *camp = &survey->camps[side];
    uint64_t ahead = chess_ahead(side, chess_men(now, side, CHESS_PAWN));
    camp->king = chess_king(now, side);
    int middle =
        int_max(1, int_min(6, camp->king & 7)) + 8 * int_max(1, int_min(6, camp->king >> 3));
    camp->zone = survey->game->king[middle] | chess_bit(middle);
    camp->attacks[CHESS_PAWN] = chess_beside(ahead);
    camp->attacks[CHESS_KING] = survey->game->king[camp->king];
    camp->all = camp->attacks[CHESS_PAWN] | camp->attacks[CHESS_KING];
    camp->twice = (chess_east(ahead) & chess_west(ahead)) |
                  (camp->attacks[CHESS_PAWN] & camp->attacks[CHESS_KING]);
}

SADDLE_INLINE void chess_note_army(chess_survey *survey, int side) {
    const chess_state *now = survey->now;
    int pawns = bits_count(chess_men(now, side, CHESS_PAWN));
    chess_note(survey, side, TERM_MATERIAL, pawns);
    chess_note(survey, side, TERM_NO_PAWNS, pawns == 0);
    for (int kind = CHESS_KNIGHT; kind <= CHESS_QUEEN; kind++)
        chess_note_each(survey, side, TERM_MATERIAL + kind - CHESS_PAWN,
                        chess_men(now, side, kind));
    chess_note(survey, side, TERM_CROWDED,
               (pawns - 5) * (bits_count(chess_men(now, side, CHESS_KNIGHT)) -
                              bits_count(chess_men(now, side, CHESS_ROOK))));
    chess_note(survey, side, TERM_BISHOP_PAIR, chess_several(chess_men(now, side, CHESS_BISHOP)));
    chess_note(survey, side, TERM_SECOND_ROOK, chess_several(chess_men(now, side, CHESS_ROOK)));
    chess_note(survey, side, TERM_TO_MOVE, side == now->side);
}

SADDLE_INLINE void chess_note_rest(chess_survey *survey, int side) {
    chess_note_army(survey, side);
    chess_note_pawns(survey, side);
    chess_note_king(survey, side);
    chess_note_threats(survey, side);
}

/* The phase goes by the pieces left, and every lead fades as the fifty-move rule nears. */
SADDLE_INLINE void chess_measure(const saddle_game *game, const chess_state *now,
                                 saddle_measure *measure, double *amounts) {
    enum { FULL_FORCE = 62 };
    chess_survey survey = {.game = chess_of(game), .now = now, .features = measure->features};
    survey.amounts = amounts;
    double phase =
        int_min(FULL_FORCE, chess_force(now, 0) + chess_force(now, 1)) * (1.0 / FULL_FORCE);
    double fading = 1 - 0.005 * int_min(now->halfmove_clock, CHESS_FIFTY_MOVES);
    double winnability = chess_winnability(survey.game, now);
    survey.shares[0] = fading * phase * (winnability < 0.5 ? winnability : 1);
    survey.shares[1] = fading * (1 - phase) * winnability;
    chess_set_up_camp(&survey, 0);
    chess_set_up_camp(&survey, 1);
    chess_note_pieces(&survey, 0);
    chess_note_pieces(&survey, 1);
    chess_note_rest(&survey, 0);
    chess_note_rest(&survey, 1);
    for (int side = 0; side < 2; side++)
        measure->sums[side] += survey.shares[0] * survey.camps[side].middlegame +
                               survey.shares[1] * survey.camps[side].endgame;
}

/* A search gets a copy with no amounts to fill in. */
SADDLE_OUTLINE void chess_features(const saddle_game *game, const void *state,
                                   saddle_measure *measure) {
    if (measure->amounts)
        chess_measure(game, state, measure, measure->amounts);
    else
        chess_measure(game, state, measure, NULL);
}

#endif
