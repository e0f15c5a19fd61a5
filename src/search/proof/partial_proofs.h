/* What a search has proven on its way, for when it is stopped short of its answer.
 *
 * A proof is noted if it took a fair share of the work so far, and it replaces the notes of its own
 * parts. What is left at any moment is the larger finished siblings of the line being searched. */
#ifndef SADDLE_SEARCH_PROOF_PARTIAL_PROOFS_H
#define SADDLE_SEARCH_PROOF_PARTIAL_PROOFS_H

#include "base/array.h"
#include "game/rules.h"

struct saddle_proof_thread;

typedef struct noted_proof {
    size_t first_move; /* of those that lead to it from the root */
    int plies;
    int score;
    uint64_t finished_at; /* in the worker's nodes */
} noted_proof;

typedef struct saddle_notes {
    ARRAY(noted_proof) proofs;
    ARRAY(saddle_move) moves;
    uint64_t begun_at, fewest_nodes;
} saddle_notes;

/* Before each question. */
void saddle_notes_begin(struct saddle_proof_thread *worker);
/* Now and then: sets how much work makes a proof notable. */
void saddle_notes_aim(struct saddle_proof_thread *worker);
void saddle_notes_take(struct saddle_proof_thread *worker, int ply, int score, uint64_t nodes);

#endif
