#include "search/proof/partial_proofs.h"

/* Without the memory to keep a proof, that work is only done again. */
void saddle_partial_proofs_add(partial_proofs *kept, const proof_stack *stack, int ply, int score,
                               uint64_t begun_at, uint64_t finished_at) {
    while (kept->proofs.count && array_last(kept->proofs).finished_at > begun_at)
        kept->moves.count = kept->proofs.items[--kept->proofs.count].first_move;
    if (ply == 0 || !array_reserve(kept->moves, (size_t)ply) ||
        !array_push(kept->proofs, (proof_of_subtree){kept->moves.count, ply, score, finished_at}))
        return;
    for (int step = 1; step <= ply; step++)
        kept->moves.items[kept->moves.count++] = stack->frames[step].node->move;
}
