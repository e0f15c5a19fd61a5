/* Game trees given node by node: building, writing and solving them. Not part of saddle::core.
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

/* Collects nodes, in any order that has each after its parent. It copies all that it is given, and
 * a call that fails leaves it as it was. Texts are UTF-8, of a million bytes at most; NULL is none.
 */
typedef struct saddle_tree_builder saddle_tree_builder;

typedef struct saddle_tree_header {
    size_t size;
    int player_count; /* 2 by default, and 256 at most */
    bool zero_sum;    /* a node gives only the first of two players' payoff or estimate */
    /* A name for each. By default Max and Min with `zero_sum`, and else Player 1, Player 2... */
    const char *const *players;
    const char *title, *comment;
} saddle_tree_header;

typedef enum saddle_node_kind {
    SADDLE_NODE_LEAF = 0,
    SADDLE_NODE_DECISION = 1,
    SADDLE_NODE_CHANCE = 2,
} saddle_node_kind;

/* Each number is its `text`, such as "-1/3", "0.1" or "25%". If that is NULL, it is the shortest
 * decimal that reads back as its `value`, so that 0.1 is a tenth. */
typedef struct saddle_tree_node {
    size_t size;
    saddle_node_kind kind;
    int player; /* from 0, at a decision node */
    const char *label;

    /* Of the move that leads here. Give all of a chance node's moves a probability, or none to make
     * them equal. They must sum to 1; as in a file, 0.333333 and longer is taken for 1/3. */
    const char *move;
    const saddle_number *probability;

    /* A leaf's. Those of any other node are added to every leaf below it. */
    const saddle_number *payoffs;
    size_t payoff_count; /* one for each player, or 1 with `zero_sum`; 0 for none */
    const char *outcome; /* a name for those payoffs */
    /* For a search that stops here. A leaf with these and no payoffs is an unfinished game. */
    const saddle_number *estimates;
    size_t estimate_count;

    /* One player's nodes share an information set if they have the same number, or with a number of
     * 0, the same name. They must have the same moves, which only the first need name. */
    size_t information_set;
    const char *information_set_name;
} saddle_tree_node;

/* The parent of the root. */
#define SADDLE_NO_PARENT ((size_t)-1)

SADDLE_API saddle_status saddle_tree_builder_new(const saddle_tree_header *header,
                                                 saddle_tree_builder **builder,
                                                 saddle_error *error);
/* Adds a node as the last child of `parent`. Its `id`, which may be NULL, is the count of the nodes
 * before it, and is what messages call it. That is also its number in the tree, if the nodes are
 * added depth first. There may be 100 million. */
SADDLE_API saddle_status saddle_tree_builder_add(saddle_tree_builder *builder, size_t parent,
                                                 const saddle_tree_node *node, size_t *id,
                                                 saddle_error *error);
/* Makes a tree of the nodes so far. The builder can then be freed, or be given more. */
SADDLE_API saddle_status saddle_tree_builder_finish(const saddle_tree_builder *builder,
                                                    saddle_tree **tree, saddle_error *error);
SADDLE_API void saddle_tree_builder_free(saddle_tree_builder *builder);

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
