#include "search/worker.h"

void saddle_notes_begin(saddle_worker *worker, bool noting) {
    saddle_notes *notes = &worker->notes;
    notes->proofs.count = notes->moves.count = 0;
    notes->begun_at = worker->nodes;
    worker->notable = noting ? notes_threshold(notes, worker->nodes) : UINT64_MAX;
}

/* Without the memory for a note, that work is only done again. */
void saddle_notes_take(saddle_worker *worker, int ply, int score, uint64_t nodes) {
    saddle_notes *notes = &worker->notes;
    while (notes->proofs.count && array_last(notes->proofs).finished_at > worker->nodes - nodes)
        notes->moves.count = notes->proofs.items[--notes->proofs.count].first_move;
    if (ply == 0 || !array_reserve(notes->moves, (size_t)ply) ||
        !array_push(notes->proofs, (noted_proof){notes->moves.count, ply, score, worker->nodes}))
        return;
    for (int step = 1; step <= ply; step++)
        notes->moves.items[notes->moves.count++] = worker->frames[step].node->move;
}
