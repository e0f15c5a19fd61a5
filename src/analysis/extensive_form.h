/* Choosing among the methods for a tree, or for rules with information sets. */
#ifndef SADDLE_ANALYSIS_EXTENSIVE_FORM_H
#define SADDLE_ANALYSIS_EXTENSIVE_FORM_H

#include "analysis/solved_game.h"

saddle_status saddle_solve_tree(solved_game *solved, const saddle_tree *tree, saddle_watch *watch,
                                saddle_error *error);
saddle_status saddle_solve_rules(solved_game *solved, const saddle_position *position,
                                 saddle_watch *watch, saddle_error *error);

#endif
