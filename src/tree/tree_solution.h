/* A subgame-perfect equilibrium: saddle_tree_solution, and what else its reports need. */
#ifndef SADDLE_TREE_TREE_SOLUTION_H
#define SADDLE_TREE_TREE_SOLUTION_H

#include "exact/number_list.h"
#include "tree/equilibrium_payoffs.h"

typedef struct solved_tree {
    saddle_tree_solution public;
    const saddle_tree *tree;
    fmpq *payoffs;
    number_list numbers;
    int *choices;
    bool *ties;
    ARRAY(size_t) path;
    size_t decisions, tied_decisions;
    payoff_list all_payoffs; /* of every pure equilibrium; empty if they are too many */
} solved_tree;

/* The child that the mover chooses; NO_NODE at leaves and chance nodes. */
node_id saddle_solved_child(const solved_tree *solved, node_id node);

/* Refuses a tree in which a player cannot see all that has happened. */
saddle_status saddle_require_perfect_information(const saddle_tree *tree, saddle_error *error);

#endif
