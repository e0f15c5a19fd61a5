/* The words for a graph's moves and views. The graph keeps no states, so a witness plays its way to
 * one that it needs, and remembers what it found there. */
#ifndef SADDLE_SEARCH_HIDDEN_WITNESS_H
#define SADDLE_SEARCH_HIDDEN_WITNESS_H

#include "game/information/text_store.h"
#include "search/hidden/turn_graph.h"

/* Fill in the first, and zero the rest. */
typedef struct witness {
    const turn_graph *graph;
    unsigned char *states; /* that of `node`, and three spare */
    uint32_t node;
    ARRAY(uint32_t) path;
    hash_table first_names; /* by node and rank */
    text_store move_names, drawings;
} witness;

/* Each lasts until the next call, and is NULL if there is no memory. */
const char *saddle_witness_move(witness *seer, uint32_t node, int rank, uint32_t index);
const char *saddle_witness_view(witness *seer, uint32_t view, int player);
/* Adds the moves that first led to the node, for a message. */
void saddle_witness_line(witness *seer, uint32_t node, saddle_text *text);
void saddle_witness_release(witness *seer);

#endif
