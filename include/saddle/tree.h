/* Game trees given node by node: reading, writing and solving them. Not part of saddle::core.
 *
 * Arithmetic is exact. Nodes are numbered from 0 in the order in which they are written: each node
 * before its children. */
#ifndef SADDLE_TREE_H
#define SADDLE_TREE_H

#include <saddle/evaluate.h>
#include <saddle/format.h>
#include <saddle/number.h>
#include <stdio.h>

/* It never changes, so threads may share it. It must outlive its solutions. */
typedef struct saddle_tree saddle_tree;

/* Who moves first. Max is the first player, whose payoff a tree's single numbers give. */
typedef enum saddle_root {
    SADDLE_ROOT_AS_GIVEN = 0, /* Max, where nothing says otherwise */
    SADDLE_ROOT_MAX = 1,
    SADDLE_ROOT_MIN = 2,
} saddle_root;

typedef struct saddle_unfold_options {
    size_t size;
    /* With `limit_depth`, positions `depth` plies away get the game's evaluation, and no moves. */
    bool limit_depth;
    int depth;
    bool up_to_symmetry; /* of the moves that lead to symmetric positions, keep the first */
    saddle_root root;    /* which side the player to move is */
    const saddle_weights *weights; /* for the evaluation; the game's own by default */
    /* Limits on building the tree, which then ends with SADDLE_STOPPED. None by default. */
    double seconds;
    size_t memory;                                      /* bytes */
    bool (*on_progress)(void *context, double seconds); /* returns false to stop */
    void *context;
} saddle_unfold_options;

/* Writes out the moves from a position as a tree, of two million nodes at most. */
SADDLE_API saddle_status saddle_unfold(const saddle_position *position,
                                       const saddle_unfold_options *options, saddle_tree **tree,
                                       saddle_error *error);

/* Makes the tree that remains after a list of moves. A move is its own name, the name of the node
 * that it leads to, or its index from 0. */
SADDLE_API saddle_status saddle_tree_after(const saddle_tree *tree, const char *moves,
                                           saddle_tree **rest, saddle_error *error);
SADDLE_API void saddle_tree_free(saddle_tree *tree);

/* Whether every player sees all that has happened. If not, see saddle_tree_equilibria. */
SADDLE_API bool saddle_tree_has_perfect_information(const saddle_tree *tree);

/* Writes the tree as TREE, JSON or EFG. Each reads back as the same tree. */
SADDLE_API saddle_status saddle_tree_write(const saddle_tree *tree, saddle_format format, FILE *out,
                                           saddle_error *error);

/* A subgame-perfect equilibrium. Where moves tie, it takes the first. */
typedef struct saddle_tree_solution {
    const saddle_number *payoffs; /* one for each player; with chance, what they can expect */
    int player_count;
    bool exact; /* false if some of the leaves are estimates */
    /* The index of each move played, from the root until the game ends or chance moves. */
    const size_t *path;
    size_t path_length;
    /* For each node, the index of the move chosen there; -1 at leaves and chance nodes. */
    const int *choices;
    /* For each node, whether the move that leads to it is as good as the one chosen instead. */
    const bool *ties;
    size_t node_count;
} saddle_tree_solution;

/* Solves a tree with perfect information by backward induction. */
SADDLE_API saddle_status saddle_tree_solve(const saddle_tree *tree, saddle_tree_solution **solution,
                                           saddle_error *error);

typedef struct saddle_tree_solve_options {
    size_t size;
    size_t memory; /* the most bytes for the tree and its solution; no limit by default */
} saddle_tree_solve_options;

/* The same, but past a limit it returns SADDLE_STOPPED. */
SADDLE_API saddle_status saddle_tree_solve_within(const saddle_tree *tree,
                                                  const saddle_tree_solve_options *options,
                                                  saddle_tree_solution **solution,
                                                  saddle_error *error);
SADDLE_API void saddle_tree_solution_free(saddle_tree_solution *solution);

/* Writes a solution as TEXT or JSON. Without `all`, long lists are left out or cut short. */
SADDLE_API saddle_status saddle_tree_solution_write(const saddle_tree_solution *solution,
                                                    saddle_format format, bool all, FILE *out,
                                                    saddle_error *error);

#endif
