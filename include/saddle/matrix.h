/* Payoff tables, for any number of players. Not part of saddle::core.
 *
 * Players and strategies are numbered from 0. With two players, the first picks the row. */
#ifndef SADDLE_MATRIX_H
#define SADDLE_MATRIX_H

#include <saddle/base.h>
#include <saddle/format.h>
#include <saddle/number.h>
#include <stdbool.h>
#include <stdio.h>

/* It never changes, so threads may share it. It must outlive what is worked out from it. */
typedef struct saddle_matrix saddle_matrix;

typedef struct saddle_matrix_data {
    size_t size;
    int player_count; /* 2 by default */
    const size_t *strategy_counts;
    bool zero_sum; /* a cell has only the row player's payoff, and not one for each player */
    /* Give one of these, cell by cell, with the last player's strategy changing fastest. A double
     * that is a short decimal, such as 0.1, stands for that decimal. A text is like "-1/3". */
    const double *payoffs;
    const char *const *payoff_texts;
    /* Optional, in UTF-8: a name for each player; a label for each strategy of the first player,
     * and then of the second, and so on. "" is none. */
    const char *title, *const *players, *const *labels;
} saddle_matrix_data;

/* Copies the data. saddle_open and saddle_read make tables from files. */
SADDLE_API saddle_status saddle_matrix_new(const saddle_matrix_data *data, saddle_matrix **matrix,
                                           saddle_error *error);
SADDLE_API void saddle_matrix_free(saddle_matrix *matrix);

SADDLE_API int saddle_matrix_player_count(const saddle_matrix *matrix);
SADDLE_API size_t saddle_matrix_strategy_count(const saddle_matrix *matrix, int player);
/* Empty if the table gives none. */
SADDLE_API const char *saddle_matrix_label(const saddle_matrix *matrix, int player,
                                           size_t strategy);
/* What a player gets when each plays the strategy given. NaN if there is no such player or
 * strategy. */
SADDLE_API double saddle_matrix_payoff(const saddle_matrix *matrix, int player,
                                       const size_t *strategies);

/* Writes the table as CSV, JSON, NFG, MARKDOWN or LATEX. CSV takes two players. */
SADDLE_API saddle_status saddle_matrix_write(const saddle_matrix *matrix, saddle_format format,
                                             FILE *out, saddle_error *error);

/* What each player gets from a strategy profile, and could get by leaving it alone. */
typedef struct saddle_profile_test {
    bool is_equilibrium;
    const saddle_number *payoffs, *gains; /* one for each player */
    const size_t *best_responses;         /* the first strategy that gives that gain */
    /* In a continuous game, the actions that give those gains, and `best_responses` are the nearest
     * points of the grid. An action from a list is its index. NULL in any other game. */
    const double *deviations;
} saddle_profile_test;

/* `profile` has a strategy for each player, with ';' between them. A strategy is a label, a list of
 * probabilities ("1/2, 1/2"), or labels with their probabilities ("up=1/3, down=2/3"). For a
 * player with an interval of actions, any number in it serves as a label. */
SADDLE_API saddle_status saddle_matrix_test_profile(const saddle_matrix *matrix,
                                                    const char *profile, saddle_profile_test **test,
                                                    saddle_error *error);
/* The same, where a gain of up to `tolerance` counts as none. Either also takes a profile as
 * saddle_equilibria_write gives it, and allows for digits that were plainly rounded. */
SADDLE_API saddle_status saddle_matrix_test_profile_within(const saddle_matrix *matrix,
                                                           const char *profile, double tolerance,
                                                           saddle_profile_test **test,
                                                           saddle_error *error);
SADDLE_API void saddle_profile_test_free(saddle_profile_test *test);
/* Writes it as TEXT or JSON. */
SADDLE_API saddle_status saddle_profile_test_write(const saddle_profile_test *test,
                                                   saddle_format format, FILE *out,
                                                   saddle_error *error);

#endif
