#include "search/proof/thread_pool.h"

void saddle_notes_begin(saddle_proof_thread *worker) {
    saddle_notes *notes = &worker->notes;
    notes->proofs.count = notes->moves.count = 0;
    notes->begun_at = worker->nodes;
    saddle_notes_aim(worker);
}

void saddle_notes_aim(saddle_proof_thread *worker) {
    enum { SHARE = 64, FEWEST_NODES = 4 };
    const proof_pool *pool = worker->pool;
    uint64_t fewest = FEWEST_NODES + (worker->nodes - worker->notes.begun_at) / SHARE;
    worker->notes.fewest_nodes = fewest;
    worker->notable = !pool->noting                  ? UINT64_MAX
                      : fewest < pool->worth_telling ? fewest
                                                     : pool->worth_telling;
}

/* Without the memory for a note, that work is only done again. */
void saddle_notes_take(saddle_proof_thread *worker, int ply, int score, uint64_t nodes) {
    const proof_pool *pool = worker->pool;
    const solve_node *node = worker->frames[ply].node;
    saddle_notes *notes = &worker->notes;
    if (nodes >= pool->worth_telling && node->table == &worker->shared)
        pool->tell(pool->listener, worker_key(worker, node), worker_entry(node, score, nodes));
    if (nodes < notes->fewest_nodes)
        return;
    while (notes->proofs.count && array_last(notes->proofs).finished_at > worker->nodes - nodes)
        notes->moves.count = notes->proofs.items[--notes->proofs.count].first_move;
    if (ply == 0 || !array_reserve(notes->moves, (size_t)ply) ||
        !array_push(notes->proofs, (noted_proof){notes->moves.count, ply, score, worker->nodes}))
        return;
    for (int step = 1; step <= ply; step++)
        notes->moves.items[notes->moves.count++] = worker->frames[step].node->move;
}
