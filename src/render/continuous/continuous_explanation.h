/* The working for a continuous game: best responses, where they meet, and the solution. */
#ifndef SADDLE_CONTINUOUS_EXPLANATION_H
#define SADDLE_CONTINUOUS_EXPLANATION_H

#include "render/continuous/continuous_report.h"

/* It fails if the payoff function does. */
saddle_status saddle_continuous_explain(document *page, const continuous_solution *solved,
                                        saddle_error *error);

#endif
