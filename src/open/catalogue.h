/* The catalogue of names: the built-in games, and then the random tree, which the core lacks. */
#ifndef SADDLE_OPEN_CATALOGUE_H
#define SADDLE_OPEN_CATALOGUE_H

#include "base/limits/allowance.h"
#include <saddle/open.h>

/* Both take a name with its parameters, such as "random-tree:3,4". */
bool saddle_names_random_tree(const char *name);
saddle_status saddle_random_tree_open(const char *name, saddle_root root, uint64_t seed,
                                      saddle_allowance *allowance, saddle_tree **tree,
                                      saddle_error *error);

#endif
