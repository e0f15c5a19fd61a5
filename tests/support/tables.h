/* Shorthands for tests of payoff tables. Each fails the test if the library refuses. */
#ifndef SADDLE_TESTS_TABLES_H
#define SADDLE_TESTS_TABLES_H

#include "matrix/matrix.h"
#include "support/program.h"

/* NULL, with the reason in `error`, if the text is refused. */
saddle_matrix *try_matrix(const char *text, saddle_comma comma, saddle_error *error);
saddle_matrix *try_matrix_laid_out(const char *text, saddle_comma comma, unsigned layout,
                                   saddle_error *error);
saddle_matrix *read_matrix(const char *text);

/* The caller frees it. */
char *matrix_as(const saddle_matrix *matrix, saddle_format format);

/* Of the table, or else of the tree. */
json_t *equilibria_json(const saddle_matrix *matrix, const saddle_tree *tree,
                        saddle_equilibria_options options);
/* Each equilibrium's strategies, as a list. */
json_t *strategies_in(const json_t *solution);
void require_member(const json_t *actual, const json_t *expected, const char *key);

void require_same_payoffs(const saddle_matrix *a, const saddle_matrix *b);
/* Checks that both texts give tables that are written alike in that format. */
void require_tables_alike(const char *typed, const char *clean, saddle_format format);
/* Checks that the text is refused with that message. */
void require_bad_table(const char *text, const char *message);

/* Whole payoffs from 0 to `most`. */
saddle_matrix *random_matrix(int players, const slong *counts, slong most, bool zero_sum,
                             uint64_t seed);

#endif
