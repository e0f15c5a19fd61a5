/* Why a mixed equilibrium of two players is one. */
#ifndef SADDLE_RENDER_MATRIX_INDIFFERENCE_H
#define SADDLE_RENDER_MATRIX_INDIFFERENCE_H

#include "analysis/solved_game.h"
#include "render/document/document.h"

/* For the first equilibrium that mixes: the equations that give it, and that nothing beats it. */
void saddle_report_indifference(document *page, const solved_game *solved);

#endif
