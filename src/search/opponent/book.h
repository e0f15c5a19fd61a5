/* An opponent's use of a book: a proof from the store, or from a search that goes on from it. */
#ifndef SADDLE_SEARCH_OPPONENT_BOOK_H
#define SADDLE_SEARCH_OPPONENT_BOOK_H

#include "search/opponent/advice.h"

typedef struct play_book {
    saddle_solver *solver;     /* NULL if there is no book */
    saddle_position *position; /* while the proof is being sought; else NULL */
    double seconds;            /* for that, in all */
    double shortest_slice;     /* with less, a proof does not get to its first node */
    uint64_t nodes;
} play_book;

/* Takes the position if there is a book and the budget is for the best play. `seconds` is the time
 * for the whole move. */
saddle_status saddle_play_book_begin(play_book *book, const saddle_position *position,
                                     const saddle_budget *budget, double seconds, uint64_t seed,
                                     saddle_error *error);
/* Seeks a proof within the pool's slice. If one comes, the advice is done. */
saddle_status saddle_play_book_probe(play_book *book, play_pool *pool, play_result *result,
                                     saddle_error *error);

#endif
