/* The graphical solution of a table in which one player, the mixer, has two strategies. Each of the
 * other's strategies is a line over p, the probability of the mixer's first. */
#ifndef SADDLE_GRAPHICAL_SOLUTION_H
#define SADDLE_GRAPHICAL_SOLUTION_H

#include "analysis/solved_game.h"
#include "render/matrix/table_view.h"

/* Adds nothing unless a player has two, at the start or after strict dominance. */
void saddle_report_graph(document *page, const solved_game *solved);

#endif
