/* The threads that work on one question, and the table that they share.
 *
 * They work in rounds. A round ends with the answer, or early so that the table can grow or the
 * helpers can join in; the next one finds in the table nearly all that was done before. */
#ifndef SADDLE_SEARCH_PROOF_THREAD_POOL_H
#define SADDLE_SEARCH_PROOF_THREAD_POOL_H

#include "base/platform/threads.h"
#include "search/proof/search_thread.h"

typedef enum proof_halt {
    PROOF_RUNNING,
    PROOF_ANSWERED,
    PROOF_NEW_ROUND,
    PROOF_OUT_OF_NODES,
    PROOF_INTERRUPTED,
    PROOF_TOO_DEEP,
    PROOF_REPEATS, /* a position has come up again, though the rules did not say that one could */
    PROOF_STACK_FULL, /* the positions along the path outgrow the memory allowed */
    PROOF_OUT_OF_MEMORY,
} proof_halt;

typedef struct proof_answer {
    int score;
    saddle_move move; /* earns the score, if that reaches the goal */
} proof_answer;

typedef struct proof_pool {
    const saddle_game *game;
    proof_tt table;
    int threads;
    saddle_proof_thread *workers[SADDLE_MAX_THREADS];
    /* The bytes for the shared table, and for the workers' paths, which take from it as they must.
     */
    size_t table_room, path_room, least_table_room;
    _Atomic size_t path_bytes;
    /* For the states that are too long for their keys. Once these fill it, it too takes from the
     * table; after that they are forgotten each time, as a table's entries are. */
    size_t key_room;
    bool keys_want_room;
    bool crowded;          /* the paths have no room for helpers */
    bool stops_at_repeats; /* and not only once it can go no deeper */
    /* The nodes between polls, which is also the least work that threads divide among them. */
    uint64_t grain;
    /* The nodes before the helpers are worth starting. */
    uint64_t solo_nodes;
    /* Asked at each poll on the caller's thread. */
    bool (*keep_going)(void *context);
    void *context;
    bool noting; /* the workers keep notes of the question in hand */
    /* While they do, any of them tells of each entry for the table that took so many nodes. */
    void (*tell)(void *listener, const uint64_t *key, proof_tt_entry entry);
    void *listener;
    uint64_t worth_telling;
    bool was_told; /* the table has news from outside, which the first worker has yet to look at */

    const void *state;
    int goal;
    proof_answer answer;
    bool together; /* the helpers take part in this round */
    uint64_t give_up_at;
    uint64_t call_helpers_at; /* in the first worker's nodes */
    uint64_t stores_when_aged;

    _Atomic proof_halt halt;
    /* Totals over the team's life, as of each worker's last poll. */
    _Atomic uint64_t nodes;
    _Atomic uint64_t stores;
    table_word claims[1 << WORKER_CLAIM_BITS];
} proof_pool;

saddle_status saddle_proof_pool_new(const saddle_game *game, size_t memory, int threads,
                                    proof_pool **pool, saddle_error *error);
void saddle_proof_pool_free(proof_pool *pool);

/* Call before each new position, so that earlier ones do not clog the table. */
void saddle_proof_pool_new_root(proof_pool *pool);

/* Asks whether the player to move in an unfinished game can reach `goal`, spending so many `nodes`
 * at most, or any number for 0. Returns PROOF_ANSWERED, or why not. */
proof_halt saddle_proof_pool_probe(proof_pool *pool, const void *state, int goal, uint64_t nodes,
                                   proof_answer *answer);

/* The status that goes with a reason to halt. */
saddle_status saddle_proof_halt_status(proof_halt halt, saddle_error *error);

/* For workers. The first reason to halt is the one that stands; returns whether this was it. */
bool saddle_proof_pool_halt(proof_pool *pool, proof_halt reason);
/* For workers: reports their progress, and returns whether to go on. */
bool saddle_proof_pool_check_in(proof_pool *pool, saddle_proof_thread *worker);

#endif
