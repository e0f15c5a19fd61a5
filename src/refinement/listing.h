/* From the equilibria of a tree's reduced table to those of the tree. */
#ifndef SADDLE_REFINEMENT_LISTING_H
#define SADDLE_REFINEMENT_LISTING_H

#include "matrix/equilibrium_list.h"
#include "refinement/perfection.h"
#include "sequence/reduced_table.h"

typedef ARRAY(tree_equilibrium) tree_equilibrium_list;

/* Those that pay everyone the same against every rival strategy count as one. The subgame-perfect
 * ones come first. Such an equilibrium need not be extreme, so any that is found with payoffs of
 * its own is added. */
saddle_status saddle_list_tree_equilibria(tree_equilibrium_list *found, perfecter *job,
                                          const reduced_table *table, const equilibrium_list *list,
                                          saddle_error *error);

/* Gives it the mixes of the table's strategies that match its behaviour. */
void saddle_add_strategies(tree_equilibrium *found, const reduced_table *table,
                           const decision_map *map);

#endif
