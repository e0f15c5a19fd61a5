/* The search for a continuous game's pure equilibria. */
#ifndef SADDLE_MATRIX_CONTINUOUS_MULTISTART_H
#define SADDLE_MATRIX_CONTINUOUS_MULTISTART_H

#include "matrix/continuous/finding.h"
#include "matrix/continuous/starts.h"

typedef struct near_miss {
    point actions;
    double regret;
} near_miss;

typedef struct multistart {
    payoff_oracle *game;
    bool wants_one;
    size_t *progress; /* kept at the count of `checked` */
    int patience;     /* a multiple of the usual work */

    ARRAY(region) regions;
    ARRAY(finding) checked;  /* the points at which they were entered */
    ARRAY(near_miss) misses; /* once it is over, the least regret first */
    bool has_found;          /* an equilibrium, and not just a limit */
    bool gave_up;            /* some starting points were left untried */

    grid_survey grid;
    uint64_t stage_ends; /* at so many calls */
} multistart;

void saddle_multistart_run(multistart *search);
void saddle_multistart_release(multistart *search);

/* Keeps the point if it passes the check, and returns whether it does. */
bool saddle_multistart_offer(multistart *search, const point *actions);

#endif
