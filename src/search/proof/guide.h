/* A network as a proof's guide. It orders moves, by a deeper search the larger their subtrees are
 * likely to be, as in Zebra and Edax; and it guesses the score, which says where to probe first.
 * Neither can change an answer. */
#ifndef SADDLE_SEARCH_PROOF_GUIDE_H
#define SADDLE_SEARCH_PROOF_GUIDE_H

#include "search/proof/search_thread.h"

/* Gives the thread a guide if the weights are a network. False if there is no memory. */
bool saddle_guide_attach(proof_thread *thread, const saddle_weights *weights, size_t memory);
void saddle_guide_detach(proof_thread *thread);

/* The mover's likely score in an unfinished game with a margin, after about so many nodes. */
int saddle_guide_guess(proof_thread *thread, const void *state, uint64_t nodes);

#endif
