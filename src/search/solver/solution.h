/* Turning the search's scores and moves into the public saddle_solution, and keeping its memory. */
#ifndef SADDLE_SEARCH_SOLVER_SOLUTION_H
#define SADDLE_SEARCH_SOLVER_SOLUTION_H

#include "game/notation/name_list.h"
#include <saddle/solve.h>

typedef struct solution_draft {
    saddle_solution solution;
    saddle_verdict verdict;
    saddle_move best;
    char best_move[SADDLE_MOVE_NAME_SIZE];
    name_list line, judged_names;
    saddle_verdict *judged;
    const saddle_verdict **judged_list;
    saddle_amount *amounts;
    saddle_ties ties;
    name_list tie_line, tied_moves;
    ARRAY(char **) texts;
} solution_draft;

/* Frees what a zeroed or used result holds, and leaves it empty and ready. */
void saddle_solution_clear(solution_draft *result);

/* Fills in all of a verdict but its move. `state` is the position that it is about. */
void saddle_verdict_set(saddle_verdict *verdict, const saddle_game *game, const void *state,
                        saddle_bounds score, bool proven);

void saddle_solution_set_best_move(solution_draft *result, const saddle_game *game,
                                   const void *state, saddle_move move);

/* These return false when out of memory. */
bool saddle_solution_extend_line(solution_draft *result, const saddle_game *game, const void *state,
                                 saddle_move move);
/* Lists the moves in `judged`, with nothing yet proven. */
bool saddle_solution_list_moves(solution_draft *result, const saddle_game *game, const void *state,
                                const saddle_move *moves, int count);
/* Room for so many strings, to be filled in order, which the result frees. NULL when out of memory.
 */
char **saddle_solution_add_texts(solution_draft *result, size_t count);

#endif
