/* What pure strategies tell of a table, in words. */
#ifndef SADDLE_PURE_REPORT_H
#define SADDLE_PURE_REPORT_H

#include "analysis/solved_game.h"
#include "render/matrix/table_view.h"

/* Maximin, minimax and saddle points, or else the pure equilibria. */
void saddle_report_pure(document *page, const solved_game *solved);
void saddle_report_pareto(document *page, const solved_game *solved);
/* With `reasons`, each step has the payoffs that it compares, and the table that it leaves. */
void saddle_report_dominance(document *page, const solved_game *solved, bool reasons);

/* How many things of a list to name. */
static inline size_t most_named(const solved_game *solved) {
    enum { MOST = 24 };
    return solved->options.wanted == SADDLE_WANTED_ALL ? SIZE_MAX : MOST;
}

#endif
