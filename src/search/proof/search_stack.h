/* The search stack of a proof: for each ply, the node being searched and all of its children. */
#ifndef SADDLE_SEARCH_PROOF_SEARCH_STACK_H
#define SADDLE_SEARCH_PROOF_SEARCH_STACK_H

#include "game/score.h"
#include "search/proof/halt.h"
#include "search/proof/transposition.h"
#include <limits.h>

/* A position and the goal to test it against. Its state follows, and then its key. */
typedef struct proof_node {
    proof_tt *table; /* NULL if none keeps it */
    proof_tt_place place;
    saddle_move move; /* that led here */
    int player;
    int goal;
    int banked; /* the part of its score that the key, and so the table, leaves out */
    int rank;
    bool tiny;
    bool deferred; /* once already, because another thread was searching it */
    _Alignas(SADDLE_STATE_ALIGNMENT) unsigned char state[];
} proof_node;

/* It is allocated when the search first reaches its ply. */
typedef struct proof_frame {
    const proof_node *node; /* NULL in a shallow search */
    saddle_move *moves;
    unsigned char *children;
    int64_t *queue;    /* the children that are still to be searched */
    int capacity;      /* of `children` and `queue` */
    float usual_nodes; /* of a subtree from here, for ordering; 0 until one is done */
} proof_frame;

/* The memory that the stacks of all threads share. */
typedef struct proof_stack_budget {
    _Atomic(size_t) used;
    size_t limit;
} proof_stack_budget;

typedef struct proof_stack {
    size_t node_size, key_offset;
    proof_node *root; /* the node after it is scratch space for canonical images */
    proof_stack_budget *budget;
    proof_frame frames[SADDLE_MAX_DEPTH + 1];
} proof_stack;

/* For a zeroed stack. Release it either way. */
bool saddle_proof_stack_init(proof_stack *stack, const saddle_game *game, int key_words,
                             proof_stack_budget *budget);
void saddle_proof_stack_release(proof_stack *stack);
/* Frees the frames, between searches. */
void saddle_proof_stack_clear(proof_stack *stack);
/* Makes room at `ply` for the move list and so many children. Returns PROOF_RUNNING, or why not. */
proof_halt saddle_proof_stack_reserve(proof_stack *stack, const saddle_game *game, int ply,
                                      int children, bool stops_at_repeats);

SADDLE_INLINE proof_node *proof_child(const proof_stack *stack, const proof_frame *frame,
                                      int index) {
    return (proof_node *)(frame->children + (size_t)index * stack->node_size);
}

SADDLE_INLINE proof_node *proof_sibling(const proof_stack *stack, proof_node *node) {
    return (proof_node *)((unsigned char *)node + stack->node_size);
}

SADDLE_INLINE uint64_t *proof_key(const proof_stack *stack, const proof_node *node) {
    return (uint64_t *)((const unsigned char *)node + stack->key_offset);
}

/* A queue entry is a rank above a child's index, so that ties go to the move listed first. */
SADDLE_INLINE int64_t proof_queue_entry(int rank, int index) {
    return rank * (INT64_C(1) << 32) + (INT32_MAX - index);
}

SADDLE_INLINE int proof_queue_index(int64_t entry) {
    return INT32_MAX - (int)(entry & INT32_MAX);
}

/* Whether the node's table says if it reaches its goal. If so, `score` gets the bound. */
SADDLE_INLINE bool proof_look_up(const proof_stack *stack, const proof_node *node, int *score) {
    if (!node->table)
        return false;
    saddle_bounds bounds = proof_tt_probe(node->table, &node->place, proof_key(stack, node)).bounds;
    bounds.lower += node->banked;
    bounds.upper += node->banked;
    return bounds_settle(bounds, node->goal, score);
}

/* What a table keeps of a search that returned `score` after so many nodes. */
SADDLE_INLINE proof_tt_entry proof_entry(const proof_node *node, int score, uint64_t nodes) {
    SADDLE_ASSERT(nodes > 0); /* or the entry could pass for an empty slot */
    proof_tt_entry entry = {
        .bounds = {INT_MIN, INT_MAX},
        .work = (unsigned)int_min(bits_needed(nodes), PROOF_TT_WORK_MASK),
    };
    if (score >= node->goal)
        entry.bounds.lower = score - node->banked;
    else
        entry.bounds.upper = score - node->banked;
    return entry;
}

#endif
