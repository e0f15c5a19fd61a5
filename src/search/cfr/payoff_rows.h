/* What the leaves pay one player, as a sparse matrix with a row for each of their sequences. Its
 * product with the others' plans gives the counterfactual values. */
#ifndef SADDLE_SEARCH_CFR_PAYOFF_ROWS_H
#define SADDLE_SEARCH_CFR_PAYOFF_ROWS_H

#include "search/cfr/treeplex.h"

/* Rows with the same number of entries, which are interleaved in fours for vector instructions; or
 * one row that is left over. */
typedef struct row_run {
    uint32_t length, first_row, row_count;
    size_t first_entry;
} row_run;

/* A zeroed one may be released. */
typedef struct payoff_rows {
    size_t entry_count;
    int factors; /* of each entry: one for each other player, and at least one */
    ARRAY(row_run) runs;
    uint32_t *slots;   /* of the rows that have entries */
    uint32_t *columns; /* for each factor, its place in all the players' plans */
    double *payoffs;   /* times chance's probability, and the scale */
} payoff_rows;

/* The players' plans lie in one array, from the first's. False if there is no memory. */
bool saddle_rows_init(payoff_rows *rows, const sequence_form *form, const treeplex *players,
                      int player, double scale);
void saddle_rows_release(payoff_rows *rows);

void saddle_rows_multiply(const payoff_rows *rows, const double *plans, const treeplex *own,
                          int threads);

#endif
