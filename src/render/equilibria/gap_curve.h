/* How the gap fell while regret was minimised. */
#ifndef SADDLE_RENDER_EQUILIBRIA_GAP_CURVE_H
#define SADDLE_RENDER_EQUILIBRIA_GAP_CURVE_H

#include "analysis/solved_game.h"
#include "render/document/document.h"

/* A few of its points. */
void saddle_report_gap_curve(document *page, const solved_game *solved);
/* As SVG. */
void saddle_write_gap_curve(const solved_game *solved, FILE *out);

#endif
