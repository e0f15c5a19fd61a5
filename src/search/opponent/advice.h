/* From what the search threads have found to the public saddle_advice. */
#ifndef SADDLE_SEARCH_OPPONENT_ADVICE_H
#define SADDLE_SEARCH_OPPONENT_ADVICE_H

#include "game/notation/name_list.h"
#include "search/opponent/thread_pool.h"

/* The advice, and all that it points to. */
typedef struct play_result {
    saddle_advice advice;
    name_list names; /* of the advice's line, and then of each alternative's */
    ARRAY(saddle_advice) alternatives;
    ARRAY(const saddle_advice *) alternative_list;
} play_result;

/* Fills in all but `done`, `nodes` and `seconds`. Returns false when out of memory. */
bool saddle_advise(play_result *result, const play_pool *pool);

#endif
