/* Strategies as `solve` prints them, in words or as JSON. */
#ifndef SADDLE_ANALYSIS_PROFILE_PRINTED_H
#define SADDLE_ANALYSIS_PROFILE_PRINTED_H

#include "matrix/matrix.h"
#include "tree/tree.h"

/* Gives the first profile in the text as it would be typed, with ';' between players, and for a
 * tree's behaviour '|' after each set. Other text stays as it is. One of the games is NULL. The
 * caller frees the result. */
char *saddle_profile_as_typed(const char *text, const saddle_matrix *matrix,
                              const saddle_tree *tree);

/* Refuses an answer of `solve` that is no whole profile. */
saddle_status saddle_profile_check_whole(const char *text, bool is_continuous, saddle_error *error);

/* Whether it gives behaviour, and not mixes of the tree's reduced strategies. */
saddle_status saddle_profile_is_behaviour(const char *text, const saddle_tree *tree,
                                          bool *is_behaviour, saddle_error *error);

#endif
