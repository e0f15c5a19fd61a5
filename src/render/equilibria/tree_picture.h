/* A tree with its information sets, and an equilibrium's probabilities and beliefs. */
#ifndef SADDLE_RENDER_EQUILIBRIA_TREE_PICTURE_H
#define SADDLE_RENDER_EQUILIBRIA_TREE_PICTURE_H

#include "render/equilibria/behaviour_report.h"
#include <saddle/explain.h>

/* In SVG or DOT, it is written whole to `out`. In any other format it is added to the page. If it
 * is too large, `reason` says so. */
bool saddle_draw_equilibrium(const equilibria_page *at, const saddle_explain_options *options,
                             FILE *out, saddle_error *reason);

#endif
