/* An unrolled game in words: the names of its sets and actions, and why it could not be unrolled.
 */
#ifndef SADDLE_SEARCH_HIDDEN_WORDING_H
#define SADDLE_SEARCH_HIDDEN_WORDING_H

#include "search/hidden/unroll.h"

/* Each lasts until the next call, and is NULL if there is no memory. */
const char *saddle_unrolled_set_name(unrolled_game *made, int player, size_t set);
const char *saddle_unrolled_action_name(unrolled_game *made, int player, size_t set,
                                        uint32_t action);

/* With a message that says what to try. */
saddle_status saddle_unroll_status(const unrolled_game *made, unroll_result result,
                                   saddle_error *error);

#endif
