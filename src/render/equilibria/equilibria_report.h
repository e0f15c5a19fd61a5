/* Equilibria in words. */
#ifndef SADDLE_RENDER_EQUILIBRIA_EQUILIBRIA_REPORT_H
#define SADDLE_RENDER_EQUILIBRIA_EQUILIBRIA_REPORT_H

#include "analysis/solved_game.h"
#include "render/matrix/table_view.h"

void saddle_report_equilibria(document *page, const solved_game *solved, bool has_graph);

#endif
