/* One thread's share of a proof: its stack of frames, and what it has learned about move order. */
#ifndef SADDLE_SEARCH_PROOF_SEARCH_THREAD_H
#define SADDLE_SEARCH_PROOF_SEARCH_THREAD_H

#include "game/score.h"
#include "search/history_heuristic.h"
#include "search/proof/partial_proofs.h"
#include "search/proof/transposition.h"
#include <limits.h>

/* A position that is waiting to be searched. Its state follows, and then its key. */
typedef struct solve_node {
    proof_tt *table; /* NULL if none keeps it */
    proof_tt_place place;
    saddle_move move; /* that led here */
    int player;
    int goal;
    int banked;
    int rank;
    bool tiny;
    bool put_off; /* once already, because another thread was searching it */
    _Alignas(SADDLE_STATE_ALIGNMENT) unsigned char state[];
} solve_node;

/* Room for searching the position at one ply. It is allocated when the search first gets there. */
typedef struct solve_frame {
    const solve_node *node; /* NULL in a light search */
    saddle_move *moves;
    unsigned char *children;
    int64_t *queue;
    int capacity; /* of `children` and `queue` */
} solve_frame;

/* The hashes of positions that the game has seen twice, so that to reach one is a draw. */
typedef struct drawn_positions {
    uint64_t *hashes;
    size_t count;
} drawn_positions;

SADDLE_INLINE bool is_drawn(drawn_positions drawn, const saddle_game *game,
                            const saddle_rules *rules, const void *state) {
    if (!rules->repeats || drawn.count == 0)
        return false;
    uint64_t hash = game_hash(game, rules, state);
    for (size_t i = 0; i < drawn.count; i++)
        if (drawn.hashes[i] == hash)
            return true;
    return false;
}

enum { WORKER_CLAIM_BITS = 12, WORKER_RUNNING = INT_MAX };

typedef struct saddle_proof_thread {
    const saddle_game *game;
    /* Makes room at `ply` for the move list and so many children. On failure the search unwinds. */
    bool (*reserve)(struct saddle_proof_thread *worker, int ply, int children);
    /* Catches up with the clock and the other threads. The frames below `ply` must be current. */
    void (*poll)(struct saddle_proof_thread *worker, int ply);
    /* Told of each proof that took `notable` nodes or more. The frames up to `ply` are current. */
    void (*note)(struct saddle_proof_thread *worker, int ply, int score, uint64_t nodes);
    uint64_t notable;
    proof_tt shared; /* a copy of the team's handle */
    proof_tt local;  /* this thread's own, for small searches; it fits in the cache */
    size_t node_size;
    size_t key_offset;
    uint64_t nodes;
    uint64_t reported_nodes;
    uint64_t next_poll;
    uint64_t grain;
    /* The search unwinds to this ply, where another thread has proven `borrowed_score`. At 0 it
     * gives up altogether. */
    int unwind_to;
    int borrowed_score;
    saddle_move cutting_move; /* the last move that reached its goal */
    /* Hashes of the positions that threads have claimed; NULL when working alone. */
    table_word *claims;
    struct proof_pool *pool;
    solve_node *root;
    drawn_positions drawn;
    saddle_notes notes;
    move_history history;
    solve_frame frames[SADDLE_MAX_DEPTH + 1];
} saddle_proof_thread;

saddle_proof_thread *saddle_worker_new(const saddle_game *game, struct proof_pool *pool,
                                       size_t local_memory);
void saddle_worker_free(saddle_proof_thread *worker);
/* Frees its frames, between searches. */
void saddle_worker_clear_path(saddle_proof_thread *worker);

SADDLE_INLINE solve_node *worker_child(const saddle_proof_thread *worker, const solve_frame *frame,
                                       int index) {
    return (solve_node *)(frame->children + (size_t)index * worker->node_size);
}

SADDLE_INLINE solve_node *worker_next_node(const saddle_proof_thread *worker, solve_node *node) {
    return (solve_node *)((unsigned char *)node + worker->node_size);
}

SADDLE_INLINE uint64_t *worker_key(const saddle_proof_thread *worker, const solve_node *node) {
    return (uint64_t *)((const unsigned char *)node + worker->key_offset);
}

/* Whether a table says if the node reaches its goal. If so, `score` gets the bound that says it. */
SADDLE_INLINE bool worker_recalls(const saddle_proof_thread *worker, const solve_node *node,
                                  int *score) {
    if (!node->table)
        return false;
    saddle_bounds bounds =
        proof_tt_probe(node->table, &node->place, worker_key(worker, node)).bounds;
    bounds.lower += node->banked;
    bounds.upper += node->banked;
    return bounds_settle(bounds, node->goal, score);
}

/* What a table keeps of a search that returned `score` after so many nodes. */
SADDLE_INLINE proof_tt_entry worker_entry(const solve_node *node, int score, uint64_t nodes) {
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

/* A collision between claims only changes the order of the search. */
SADDLE_INLINE table_word *worker_claim_slot(const saddle_proof_thread *worker,
                                            const solve_node *node) {
    return &worker->claims[node->place.hash >> (64 - WORKER_CLAIM_BITS)];
}

SADDLE_INLINE bool worker_finds_claimed(const saddle_proof_thread *worker, const solve_node *node) {
    return table_load(worker_claim_slot(worker, node)) == (node->place.hash | 1);
}

SADDLE_INLINE void worker_claim(const saddle_proof_thread *worker, const solve_node *node) {
    table_save(worker_claim_slot(worker, node), node->place.hash | 1);
}

SADDLE_INLINE void worker_release(const saddle_proof_thread *worker, const solve_node *node) {
    table_save(worker_claim_slot(worker, node), 0);
}

#endif
