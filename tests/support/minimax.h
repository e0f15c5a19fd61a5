/* Plain minimax: the oracle for the solve kernel. It uses the required rules and the plain key, and
 * shares no code with the kernel. */
#ifndef SADDLE_TESTS_MINIMAX_H
#define SADDLE_TESTS_MINIMAX_H

#include "support/harness.h"

typedef struct minimax minimax;

/* Goes by the game's rules as they are now, whatever is done to them later. */
minimax *minimax_new(const saddle_game *game);
void minimax_free(minimax *oracle);

/* The score for `player`, on the scale of saddle_bounds. */
int minimax_score(minimax *oracle, const void *state, int player);
/* The same for the mover, after making a move. */
int minimax_move_score(minimax *oracle, const void *state, saddle_move move);
/* Whether the score can be had by looking at no more than so many new positions. */
bool minimax_is_affordable(minimax *oracle, const void *state, long positions);

/* Checks every claim of a solution: its verdicts, its best move and its line. */
void minimax_check(minimax *oracle, const saddle_position *position,
                   const saddle_solve_options *asked, const saddle_solution *solution);

#endif
