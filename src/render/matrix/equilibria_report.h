/* The parts of a report on equilibria, which a lesson shares. */
#ifndef SADDLE_RENDER_MATRIX_EQUILIBRIA_REPORT_H
#define SADDLE_RENDER_MATRIX_EQUILIBRIA_REPORT_H

#include "analysis/solved_game.h"
#include "render/matrix/table_view.h"

/* Maximin, minimax and saddle points, or else the pure equilibria. */
void saddle_report_pure(document *page, const solved_game *solved);
void saddle_report_pareto(document *page, const solved_game *solved);
/* With `reasons`, each step has the payoffs that it compares. */
void saddle_report_dominance(document *page, const solved_game *solved, bool reasons);
void saddle_report_equilibria(document *page, const solved_game *solved);

/* For two rows or two columns, if there are so few, at the start or after strict dominance. */
void saddle_report_graph(document *page, const solved_game *solved);

/* How many things of a list to name. */
static inline size_t most_named(const solved_game *solved) {
    enum { MOST = 24 };
    return solved->options.wanted == SADDLE_WANTED_ALL ? SIZE_MAX : MOST;
}

#endif
