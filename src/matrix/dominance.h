/* Iterated elimination of dominated strategies. */
#ifndef SADDLE_MATRIX_DOMINANCE_H
#define SADDLE_MATRIX_DOMINANCE_H

#include "base/limits/watch.h"
#include "matrix/mix.h"

typedef enum dominance_kind {
    STRICT_BY_PURE,
    STRICT_BY_ANY, /* by mixed strategies too */
    WEAK_BY_ANY,
} dominance_kind;

typedef struct elimination {
    int player;
    slong strategy;
    slong dominator; /* a pure strategy, or -1 for the mixed one */
    mix mixed_dominator;
    bool strict;
} elimination;

/* A zeroed one may be released. */
typedef struct dominance {
    dominance_kind kind;
    ARRAY(elimination) steps;
    bool finished; /* nothing that is left is dominated */
    /* For each player and strategy, the step from 1 that removed it, or 0. */
    slong *removed_at[MATRIX_MAX_PLAYERS];
    slong left[MATRIX_MAX_PLAYERS];
} dominance;

/* The players take turns, each losing every dominated strategy, one by one. Mixed dominators
 * are tried only when no pure one dominates anything. */
void saddle_dominance_find(dominance *found, const saddle_matrix *matrix, dominance_kind kind,
                           saddle_watch *watch);
void saddle_dominance_release(dominance *found);

#endif
