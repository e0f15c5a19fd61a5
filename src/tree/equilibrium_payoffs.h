/* The payoffs of all pure subgame-perfect equilibria, over every way of breaking ties. */
#ifndef SADDLE_TREE_EQUILIBRIUM_PAYOFFS_H
#define SADDLE_TREE_EQUILIBRIUM_PAYOFFS_H

#include "tree/tree.h"

/* Vectors of payoffs, one after another. */
typedef ARRAY(fmpq) payoff_list;

/* Lists them in ascending order. Chance can make them exponentially many, so this gives up, and
 * returns false, after work in proportion to the tree's size. Release the list either way. */
bool saddle_equilibrium_payoffs(const saddle_tree *tree, payoff_list *list);
void saddle_payoff_list_release(payoff_list *list);

#endif
