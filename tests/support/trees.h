/* Shorthands for tests of trees. Each fails the test if the library refuses. */
#ifndef SADDLE_TESTS_TREES_H
#define SADDLE_TESTS_TREES_H

#include "support/program.h"
#include "tree/tree.h"

/* NULL, with the reason in `error`, if the text is refused. */
saddle_tree *try_tree(const char *text, size_t length, saddle_error *error);
saddle_tree *read_tree(const char *text);
saddle_tree *open_tree(const char *name);

/* The caller frees these strings. */
char *tree_as(const saddle_tree *tree, saddle_format format);
char *explanation_of(const saddle_tree *tree, saddle_explain_options options);

json_t *explanation_json(const saddle_tree *tree, saddle_explain_options options);
json_t *solution_json(const saddle_tree *tree);

/* Compares every attribute of every node. */
void require_same_tree(const saddle_tree *a, const saddle_tree *b);
/* Checks that both texts give trees that are written alike in that format. */
void require_trees_alike(const char *typed, const char *clean, saddle_format format);
/* Checks that the text is refused with that message. */
void require_bad_tree(const char *text, const char *message);
/* Writes the tree in each format, and reads it back. */
void require_round_trips(const saddle_tree *tree);
/* Puts one of the marks somewhere in the text, and sometimes cuts it short. It must then be refused
 * by name, or be a sound tree, which it returns true for. Frees the text. */
bool survives_damage(char *text, const char *marks, uint64_t *seed);

typedef struct tree_recipe {
    int players; /* 0 for Max and Min, with a zero sum */
    int depth, most_moves, most_payoff;
    bool chance, inner_payoffs;
    bool estimates; /* on every inner node */
    bool labels;    /* awkward ones, and information sets */
} tree_recipe;

/* A ragged tree, in which a player may move twice running. */
saddle_tree *random_tree(tree_recipe recipe, uint64_t seed);

#endif
