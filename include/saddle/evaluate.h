/* A position's evaluation, feature by feature. */
#ifndef SADDLE_EVALUATE_H
#define SADDLE_EVALUATE_H

#include <saddle/game.h>

typedef struct saddle_term {
    const char *name;
    double weight;
    const double *amounts; /* how much of the feature each player has */
} saddle_term;

/* Each list of numbers has one for each player. */
typedef struct saddle_assessment {
    /* None in a finished game, or in a game that has no features. */
    const saddle_term *const *terms;
    size_t term_count;
    const double *sums;      /* of the weights times the amounts */
    const double *estimates; /* of the payoffs; in a finished game, the payoffs themselves */
} saddle_assessment;

SADDLE_API saddle_status saddle_evaluate(const saddle_position *position,
                                         saddle_assessment **assessment, saddle_error *error);
SADDLE_API void saddle_assessment_free(saddle_assessment *assessment);

#endif
