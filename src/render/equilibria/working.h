/* The working behind an equilibrium with information sets: at each, what every move is worth. */
#ifndef SADDLE_RENDER_EQUILIBRIA_WORKING_H
#define SADDLE_RENDER_EQUILIBRIA_WORKING_H

#include "analysis/solved_game.h"
#include <saddle/explain.h>

saddle_status saddle_explain_equilibrium(const saddle_equilibria *equilibria,
                                         const saddle_explain_options *options, FILE *out,
                                         saddle_error *error);

#endif
