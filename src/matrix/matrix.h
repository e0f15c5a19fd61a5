/* A game in strategic form, as a payoff table. Cells are numbered with the last player's strategy
 * changing fastest. */
#ifndef SADDLE_MATRIX_MATRIX_H
#define SADDLE_MATRIX_MATRIX_H

#include "exact/xalloc.h"
#include <saddle/matrix.h>
#include <stdint.h>

enum {
    MATRIX_MAX_PLAYERS = 32,
    MATRIX_MAX_STRATEGIES = 1000 * 1000,
    MATRIX_MAX_PAYOFFS = 50 * 1000 * 1000,
};

/* How many draws `evaluate` averages. */
enum { MATRIX_EVALUATION_DRAWS = 256 };

enum { ROW_PLAYER, COLUMN_PLAYER };

typedef struct matrix_player {
    slong count;  /* of strategies */
    slong stride; /* between the cells of one strategy and the next */
    char *name;
    char **labels;
    /* If it has an interval of actions, its strategies are evenly spaced points of that. */
    bool has_interval;
    double from, to;
} matrix_player;

/* Any text, and any list of labels, may be NULL. */
struct saddle_matrix {
    int player_count;
    slong cell_count;
    fmpq *payoffs; /* each player's, cell by cell */
    char *title, *comment;
    const char *reading; /* a note on how ambiguous input was read; not owned */
    bool decimals;       /* its numbers were given as decimals, so are best shown that way */
    /* Of a table that only stands in for a script's game: how, in words, and why. */
    char *approximation;
    bool continuous, random;
    /* If it is random: draws a cell's payoffs afresh from `source`, which the table owns. */
    saddle_status (*draw)(const saddle_matrix *matrix, slong cell, double *payoffs,
                          saddle_error *error);
    /* If it is continuous: the payoffs of any actions, which need not be finite. An action from a
     * list is given by its index. Random payoffs are averaged over the same draws every time. */
    saddle_status (*evaluate)(const saddle_matrix *matrix, const double *actions, double *payoffs,
                              saddle_error *error);
    uint64_t evaluation_cost; /* in calls of a short function */
    void (*free_source)(void *source);
    void *source;

    /* Found by saddle_matrix_finish. */
    bool constant_sum;
    fmpq payoff_sum; /* of the first cell */

    matrix_player players[];
};

/* Makes a table of zeros, unless it is past a limit. */
saddle_status saddle_matrix_make(int player_count, const slong *counts, saddle_matrix **matrix,
                                 saddle_error *error);
/* Each copies the text. */
void saddle_matrix_set_text(char **field, const char *text);
void saddle_matrix_set_label(saddle_matrix *matrix, int player, slong strategy, const char *text);
/* Call it once the payoffs are in. With `zero_sum`, it fills in the second player's. */
void saddle_matrix_finish(saddle_matrix *matrix, bool zero_sum);

static inline fmpq *matrix_cell(const saddle_matrix *matrix, slong cell) {
    return matrix->payoffs + cell * matrix->player_count;
}

static inline slong matrix_strategy(const saddle_matrix *matrix, slong cell, int player) {
    return cell / matrix->players[player].stride % matrix->players[player].count;
}

/* A table for more than two players is shown in slices: one table of rows and columns for each
 * choice of strategies by the third and later players. */
static inline slong matrix_slice_count(const saddle_matrix *matrix) {
    return matrix->players[matrix->player_count > 1].stride;
}

static inline slong matrix_column_count(const saddle_matrix *matrix) {
    return matrix->player_count > 1 ? matrix->players[COLUMN_PLAYER].count : 1;
}

static inline slong matrix_slice_cell(const saddle_matrix *matrix, slong slice, slong row,
                                      slong column) {
    return row * matrix->players[ROW_PLAYER].stride + column * matrix_slice_count(matrix) + slice;
}

/* The cell in that place if the first player's strategy changes fastest, as in Gambit and Julia. */
static inline slong matrix_column_major_cell(const saddle_matrix *matrix, slong place) {
    slong cell = 0;
    for (int player = 0; player < matrix->player_count; place /= matrix->players[player++].count)
        cell += place % matrix->players[player].count * matrix->players[player].stride;
    return cell;
}

/* A strategy as `evaluate` takes it. */
static inline double matrix_action(const matrix_player *owner, slong strategy) {
    if (!owner->has_interval)
        return (double)strategy;
    slong steps = owner->count - 1;
    return strategy == steps
               ? owner->to
               : owner->from + (owner->to - owner->from) * (double)strategy / (double)steps;
}

/* With two players: the cell in which `player` plays `own`, and the other plays `other`. */
static inline slong matrix_meeting(const saddle_matrix *matrix, int player, slong own,
                                   slong other) {
    return own * matrix->players[player].stride + other * matrix->players[!player].stride;
}

/* Whether it has two players and a constant sum. */
static inline bool matrix_is_strictly_competitive(const saddle_matrix *matrix) {
    return matrix->player_count == 2 && matrix->constant_sum;
}

static inline bool matrix_is_zero_sum(const saddle_matrix *matrix) {
    return matrix_is_strictly_competitive(matrix) && fmpq_is_zero(&matrix->payoff_sum);
}

static inline int payoff_compare(const fmpq *a, const fmpq *b) {
    if (a->den == b->den && !COEFF_IS_MPZ(a->num) && !COEFF_IS_MPZ(b->num))
        return (a->num > b->num) - (a->num < b->num);
    return fmpq_cmp(a, b);
}

static inline bool payoff_equal(const fmpq *a, const fmpq *b) {
    return (a->num == b->num || COEFF_IS_MPZ(a->num)) && fmpq_equal(a, b);
}

static inline void payoff_add(fmpq *sum, const fmpq *a, const fmpq *b) {
    if (a->den == 1 && b->den == 1 && sum->den == 1 && !COEFF_IS_MPZ(a->num) &&
        !COEFF_IS_MPZ(b->num))
        fmpz_set_si(&sum->num, a->num + b->num);
    else
        fmpq_add(sum, a, b);
}

static inline void widen_range(const fmpq *payoff, const fmpq **least, const fmpq **greatest) {
    *least = payoff_compare(payoff, *least) < 0 ? payoff : *least;
    *greatest = payoff_compare(payoff, *greatest) > 0 ? payoff : *greatest;
}

/* What to add to payoffs in that range to make them positive: from its width to twice that. */
void saddle_positive_shift(fmpq *shift, const fmpq *least, const fmpq *greatest);

/* What a strategy without a label is called: R1 and C1 in a table for two, and else its number. */
typedef struct default_label {
    char text[24];
} default_label;
default_label saddle_default_label(const saddle_matrix *matrix, int player, slong strategy);
/* Row and Column, or Player 1. */
default_label saddle_default_player(const saddle_matrix *matrix, int player);

/* These last to the end of the statement. */
#define matrix_label(matrix, player, strategy)                                                     \
    (*saddle_matrix_label(matrix, player, (size_t)(strategy))                                      \
         ? saddle_matrix_label(matrix, player, (size_t)(strategy))                                 \
         : saddle_default_label(matrix, player, strategy).text)
#define matrix_player_name(matrix, player)                                                         \
    ((matrix)->players[player].name ? (const char *)(matrix)->players[player].name                 \
                                    : saddle_default_player(matrix, player).text)

#endif
