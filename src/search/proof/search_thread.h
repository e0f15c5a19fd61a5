/* One thread of a proof, as the kernel sees it. The kernel links against nothing, so it reaches the
 * thread pool and the guide only through callbacks. */
#ifndef SADDLE_SEARCH_PROOF_SEARCH_THREAD_H
#define SADDLE_SEARCH_PROOF_SEARCH_THREAD_H

#include "eval/evaluation.h"
#include "search/history_heuristic.h"
#include "search/proof/search_stack.h"

enum { PROOF_NOT_UNWINDING = INT_MAX, ABDADA_BITS = 12 };

/* Where the rules do not say which subtrees are small, the usual size at a ply does. Those go to
 * the thread's own table, since they take less time than a wait for memory. But where
 * transpositions abound they are small only because the shared table holds so much. So a sample of
 * them goes there all the same, and if that finds clearly more, the rest follow. */
typedef struct small_subtrees {
    bool are_local;
    uint32_t look_ups[2], misses[2]; /* lately: in the thread's table, and in the shared one */
} small_subtrees;

SADDLE_INLINE bool proof_is_sampled(uint64_t hash) {
    return hash * SADDLE_GOLDEN_RATIO >> 60 == 0;
}

typedef struct saddle_proof_thread {
    const saddle_game *game;
    uint64_t nodes, next_poll;
    /* The search unwinds to this ply, where another thread has proven `borrowed_score`. At 0 it
     * gives up altogether. */
    int unwind_to;
    int borrowed_score;
    saddle_move cutoff_move; /* the last move that failed high */

    /* As saddle_proof_stack_reserve. On failure the search unwinds. */
    bool (*reserve)(struct saddle_proof_thread *thread, int ply, int children);
    /* Catches up with the clock and the other threads. The frames below `ply` must be current. */
    void (*poll)(struct saddle_proof_thread *thread, int ply);
    /* Told of each proof of `large_proof` nodes or more. The frames up to `ply` are current. */
    void (*on_large_proof)(struct saddle_proof_thread *thread, int ply, int score, uint64_t nodes);
    uint64_t large_proof;

    proof_tt shared; /* a copy of the pool's handle */
    proof_tt local;  /* this thread's own, for small subtrees; it fits in the cache */
    small_subtrees small;
    /* ABDADA: the hashes of the nodes that some thread is searching. NULL when working alone. */
    table_word *busy;
    uint64_t grain; /* the least work that threads divide among them */
    drawn_positions drawn;
    struct proof_guide *guide; /* NULL without a network */
    /* Ranks the first so many of the frame's queue again. The search may have to unwind after it.
     */
    void (*order_by_guide)(struct saddle_proof_thread *thread, int ply, const proof_node *node,
                           int count);
    move_history history;
    proof_stack stack;
} proof_thread;

/* A collision here only changes the order of the search. */
SADDLE_INLINE table_word *abdada_slot(const proof_thread *thread, const proof_node *node) {
    return &thread->busy[node->place.hash >> (64 - ABDADA_BITS)];
}

SADDLE_INLINE bool abdada_is_busy(const proof_thread *thread, const proof_node *node) {
    return table_load(abdada_slot(thread, node)) == (node->place.hash | 1);
}

SADDLE_INLINE void abdada_set_busy(const proof_thread *thread, const proof_node *node, bool busy) {
    table_save(abdada_slot(thread, node), busy ? node->place.hash | 1 : 0);
}

#endif
