/* The working behind an equilibrium with information sets: at each, what every move is worth. */
#ifndef SADDLE_RENDER_EQUILIBRIA_WORKING_H
#define SADDLE_RENDER_EQUILIBRIA_WORKING_H

#include "analysis/solved_game.h"
#include <saddle/explain.h>

saddle_status saddle_explain_equilibrium(const saddle_equilibria *equilibria,
                                         const saddle_explain_options *options, FILE *out,
                                         saddle_error *error);

typedef enum tree_working { WORKING_BY_SETS, WORKING_BY_TABLE, WORKING_BY_BOTH } tree_working;

/* Players who forget have only their reduced table, and a large tree only its sets. */
saddle_status saddle_choose_working(const saddle_tree *tree, tree_working *chosen,
                                    saddle_error *error);
/* Whether the rules that were solved would fit a picture as a tree. */
bool saddle_is_worth_unfolding(const saddle_equilibria *equilibria);

#endif
