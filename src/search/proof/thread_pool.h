/* The threads that work on one probe, and the transposition table that they share.
 *
 * They work in rounds. A round ends with the answer, or early so that the table can grow or the
 * helper threads can join in; the next one finds in the table nearly all that was done before. */
#ifndef SADDLE_SEARCH_PROOF_THREAD_POOL_H
#define SADDLE_SEARCH_PROOF_THREAD_POOL_H

#include "base/platform/threads.h"
#include "search/proof/partial_proofs.h"
#include "search/proof/search_thread.h"

typedef struct proof_answer {
    int score;
    saddle_move move; /* earns the score, if that reaches the goal */
} proof_answer;

/* A thread, with what the kernel does not see of it. */
typedef struct pool_thread {
    struct proof_pool *pool;
    uint64_t nodes_reported, probe_begun_at;
    uint64_t worth_keeping; /* the nodes that make a proof one of the partial ones */
    partial_proofs partial;
    proof_thread search;
} pool_thread;

/* Asked at each poll, on the caller's thread. */
typedef struct proof_control {
    bool (*keep_going)(void *context); /* may be NULL */
    void *context;
    bool keeps_partial_proofs;
} proof_control;

typedef struct proof_pool {
    const saddle_game *game;
    proof_tt table;
    int thread_count;
    pool_thread *threads[SADDLE_MAX_THREADS]; /* the first is the main thread, and the caller's */

    /* For the caller to set, between probes. */
    proof_control control;
    drawn_positions drawn;
    bool stops_at_repeats; /* and not only once it can go no deeper */
    uint64_t grain;        /* the nodes between polls, and the least work that threads divide */
    uint64_t solo_nodes;   /* before the helpers are worth starting */
    /* While partial proofs are kept, any thread exports each entry that took so many nodes. */
    void (*export_entry)(void *context, const uint64_t *key, proof_tt_entry entry);
    void *export_context;
    uint64_t worth_exporting;
    bool has_imports; /* entries from outside, which the main thread has yet to look at */

    /* The stacks take memory from the table as they must. So do states that are too long for their
     * keys, but only once; after that they are forgotten each time, as a table's entries are. */
    size_t table_room, least_table_room, key_room;
    proof_stack_budget stacks;
    bool keys_want_room;
    bool stays_solo; /* the stacks have no room for helpers */

    /* The probe in progress. */
    const void *state;
    int goal;
    proof_answer answer;
    bool is_parallel; /* the helpers take part in this round */
    uint64_t give_up_at;
    uint64_t start_helpers_at; /* in the main thread's nodes */
    uint64_t stores_when_aged;
    _Atomic proof_halt halt;

    /* Totals over the pool's life, as of each thread's last poll. */
    _Atomic uint64_t nodes, stores;
    table_word busy[1 << ABDADA_BITS];
} proof_pool;

saddle_status saddle_proof_pool_new(const saddle_game *game, const saddle_weights *weights,
                                    size_t memory, int threads, proof_pool **pool,
                                    saddle_error *error);
void saddle_proof_pool_free(proof_pool *pool);

/* Before the probes of a new position. It ages the table if it has filled, so that earlier
 * positions do not clog it. */
void saddle_proof_pool_new_root(proof_pool *pool);

/* One null-window probe: can the player to move in an unfinished game reach `goal`? It spends so
 * many `nodes` at most, or any number for 0. Returns PROOF_ANSWERED, or why not. */
proof_halt saddle_proof_pool_probe(proof_pool *pool, const void *state, int goal, uint64_t nodes,
                                   proof_answer *answer);

/* As saddle_guide_guess, for a pool with a network. Returns PROOF_ANSWERED unless it is
 * interrupted. */
proof_halt saddle_proof_pool_guess(proof_pool *pool, const void *state, uint64_t nodes, int *score);

#endif
