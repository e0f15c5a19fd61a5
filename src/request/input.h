/* The game that a request names, and what is read along with it. */
#ifndef SADDLE_REQUEST_INPUT_H
#define SADDLE_REQUEST_INPUT_H

#include "request/run.h"
#include "text/spelling.h"

/* A record names its own game, so its file may stand for both the game and the position. */
void saddle_run_take_record(run *job);
/* Unless the time limit is for each of many moves or positions, what this takes comes out of it. */
saddle_status saddle_run_open_game(run *job, FILE *script_output, saddle_input **input);
/* The built-in game whose name is nearest to this one, whatever its parameters. */
guess saddle_guess_game(const char *name);

/* These two start from the position and play the moves. For a board, each may name a file. If
 * neither was given, `subtree` is left NULL. */
saddle_status saddle_run_subtree(run *job, const saddle_tree *tree, saddle_tree **subtree);
saddle_status saddle_run_position(run *job, saddle_position **position);

/* Gives the text of the file that `name` may be, or else leaves it NULL. The caller frees it. */
saddle_status saddle_run_read_if_file(run *job, const char *name, const char *what, char **text);

/* Leaves `weights` NULL if `path` is. The words features and network name the game's own. */
saddle_status saddle_run_weights(run *job, const char *path, saddle_weights **weights);
/* Leaves `strategy` NULL if `path` is. */
saddle_status saddle_run_strategy(run *job, const char *path, saddle_strategy **strategy);
/* The tree of a board game's moves from the position. */
saddle_status saddle_run_unfold(run *job, saddle_tree **tree);
/* The reduced table of a tree. */
saddle_status saddle_run_reduce(run *job, const saddle_tree *tree, saddle_matrix **matrix);

#endif
