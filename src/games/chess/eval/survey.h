/* What the parts of the evaluation share: the running sums, and who attacks what. */
#ifndef SADDLE_GAMES_CHESS_EVAL_SURVEY_H
#define SADDLE_GAMES_CHESS_EVAL_SURVEY_H

#include "games/chess/attacks.h"
#include <stdlib.h>

typedef struct chess_camp {
    int king;
    uint64_t zone;                 /* around the king */
    uint64_t attacks[CHESS_KINDS]; /* by each kind */
    uint64_t all, twice;
    int attackers; /* of the enemy's zone */
    int zone_attacks[CHESS_KINDS];
    double middlegame, endgame;
} chess_camp;

typedef struct chess_survey {
    const chess_game *game;
    const chess_state *now;
    const saddle_feature *features;
    double *amounts;
    double shares[2]; /* of a term's amount, for its two features */
    chess_camp camps[2];
} chess_survey;

/* It does the work of saddle_measure_add, but leaves the shares until the sums are complete. */
SADDLE_INLINE void chess_note(chess_survey *survey, int side, int term, int amount) {
    ptrdiff_t feature = 2 * (ptrdiff_t)term;
    survey->camps[side].middlegame += survey->features[feature].weight * amount;
    survey->camps[side].endgame += survey->features[feature + 1].weight * amount;
    for (int phase = 0; survey->amounts && phase < 2; phase++)
        survey->amounts[(feature + phase) * SADDLE_MAX_PLAYERS + side] +=
            survey->shares[phase] * amount;
}

SADDLE_INLINE void chess_note_each(chess_survey *survey, int side, int term, uint64_t squares) {
    chess_note(survey, side, term, bits_count(squares));
}

/* It is 0 at a usual distance, so that the army's weights stay the worth of a usual piece. */
SADDLE_INLINE int chess_nearness(const chess_game *game, int from, int to) {
    return 4 - game->distance[from][to];
}

SADDLE_INLINE int chess_from_edge(int place) {
    return int_min(place, 7 - place);
}

SADDLE_INLINE int chess_rank_for(int side, int square) {
    return chess_relative_square(side, square) >> 3;
}

/* The squares in front of these, to the far end. */
SADDLE_INLINE uint64_t chess_front(int side, uint64_t squares) {
    squares = chess_ahead(side, squares);
    squares |= side ? squares >> 8 : squares << 8;
    squares |= side ? squares >> 16 : squares << 16;
    return squares | (side ? squares >> 32 : squares << 32);
}

SADDLE_INLINE uint64_t chess_files_of(uint64_t squares) {
    return squares | chess_front(0, squares) | chess_front(1, squares);
}

#endif
