/* The evaluation of chess:textbook: army + mobility + king safety, all countable by hand. The loss
 * of the king is checkmate, which ends the game, and so has no weight. */
#ifndef SADDLE_GAMES_CHESS_EVAL_TEXTBOOK_H
#define SADDLE_GAMES_CHESS_EVAL_TEXTBOOK_H

#include "games/chess/rules.h"

/* After the five of the army. */
enum { TEXTBOOK_MOBILITY = 5, TEXTBOOK_KING_SAFETY, TEXTBOOK_FEATURES };

/* The side that is not to move is counted as if it were. It is never in check. */
SADDLE_OUTLINE void chess_textbook_features(const saddle_game *game, const chess_state *now,
                                            saddle_measure *measure) {
    for (int side = 0; side < 2; side++) {
        chess_state turn = *now;
        if (side != now->side)
            chess_set_side_to_move(chess_of(game), &turn, side);
        for (int kind = CHESS_PAWN; kind <= CHESS_QUEEN; kind++)
            saddle_measure_add(measure, side, kind - CHESS_PAWN,
                               bits_count(chess_men(now, side, kind)));
        saddle_measure_add(measure, side, TEXTBOOK_MOBILITY, chess_count_moves(game, &turn));
        saddle_measure_add(measure, side, TEXTBOOK_KING_SAFETY,
                           bits_count(chess_of(game)->king[chess_king(now, side)] &
                                      chess_men(now, side, CHESS_PAWN)));
    }
}

#endif
