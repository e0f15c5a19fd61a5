/* What to call a tree's nodes. Inner nodes without a name are lettered as textbooks do it: A, then
 * B and C, level by level, passing over letters that are taken. */
#ifndef SADDLE_RENDER_TREE_TITLES_H
#define SADDLE_RENDER_TREE_TITLES_H

#include "text/json.h"
#include "text/phrase.h"
#include "tree/tree.h"

typedef struct node_titles {
    const saddle_tree *tree;
    uint32_t *ranks;       /* each node's place among those that need letters */
    ARRAY(uint32_t) taken; /* the places in A, B, ..., AA of the names given, in order */
} node_titles;

node_titles saddle_titles_make(const saddle_tree *tree);
void saddle_titles_release(node_titles *titles);

/* Empty for a leaf without a name. */
phrase saddle_title(const node_titles *titles, node_id node);
/* The name of the move that leads to the node; else its title; else a leaf's payoffs. */
phrase saddle_move_title(const node_titles *titles, node_id node, int width);
/* A player's name, or "Player 2" if it is empty or only a number. */
phrase saddle_player_title(const saddle_tree *tree, int player);

/* The members "title" and "players", and "note" if the reader left one. */
void saddle_json_tree_names(json_writer *json, const saddle_tree *tree);
/* The whole name of the move that leads to the node; else the node's; else the move's index. */
void saddle_json_move(json_writer *json, const char *key, const saddle_tree *tree, node_id node);
/* The members "node" and "name", which is its whole name or else its letters. */
void saddle_json_node(json_writer *json, const node_titles *titles, node_id node);

/* "3" for one number, and "(3, 1/2)" for more. */
phrase saddle_phrase_vector(const fmpq *numbers, int count, bool decimal);
/* "Value", "Expected payoffs" and the like. */
phrase saddle_value_title(bool estimated, bool expected, bool several);

#endif
