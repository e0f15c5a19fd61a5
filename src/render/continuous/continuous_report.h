/* What was found in a continuous game, in words. */
#ifndef SADDLE_RENDER_CONTINUOUS_CONTINUOUS_REPORT_H
#define SADDLE_RENDER_CONTINUOUS_CONTINUOUS_REPORT_H

#include "matrix/continuous/solution.h"
#include "render/matrix/table_view.h"

/* Says who chooses from what. */
void saddle_continuous_introduce(document *page, const continuous_solution *solved);
/* It names at most `most` things of a list. */
void saddle_continuous_report(document *page, const continuous_solution *solved, size_t most);

/* An action, to the digits that the search finds. */
phrase saddle_action_words(const saddle_matrix *matrix, int player, double action);
/* The same, but "just below 2" is told from "2", since the payoff may jump there. */
phrase saddle_deviation_words(const saddle_matrix *matrix, int player, double action);
/* "1/3" if that is the number, and else empty. */
phrase saddle_fraction_words(double number);

#endif
