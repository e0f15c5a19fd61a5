/* What a probe has proven on its way, so that a job that is stopped short can report it.
 *
 * A subtree's proof is kept if it took a fair share of the work so far, and it replaces the proofs
 * of its own parts. What is left at any moment is the larger finished siblings of the current line.
 */
#ifndef SADDLE_SEARCH_PROOF_PARTIAL_PROOFS_H
#define SADDLE_SEARCH_PROOF_PARTIAL_PROOFS_H

#include "base/array.h"
#include "search/proof/search_stack.h"

typedef struct proof_of_subtree {
    size_t first_move; /* of those that lead to it from the root */
    int plies;
    int score;
    uint64_t finished_at; /* in the thread's nodes */
} proof_of_subtree;

typedef struct partial_proofs {
    ARRAY(proof_of_subtree) proofs;
    ARRAY(saddle_move) moves;
} partial_proofs;

/* Keeps the score of the node at `ply`, which was searched between those two counts of nodes. */
void saddle_partial_proofs_add(partial_proofs *kept, const proof_stack *stack, int ply, int score,
                               uint64_t begun_at, uint64_t finished_at);

#endif
