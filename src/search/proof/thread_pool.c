#include "search/proof/thread_pool.h"

#include "base/error.h"
#include <stdlib.h>

enum { GRAIN = 256, SOLO_NODES = 4096, LOCAL_TABLE = 256 << 10 };
/* Paths of an ordinary length fit in this, and then take nothing from the table. */
enum { FIRST_PATH_ROOM = 4 << 20, PATH_ROOM_A_THREAD = 128 << 10, FIRST_KEY_ROOM = 1 << 20 };

/* The workers' own tables come out of the same allowance as the shared one. */
static size_t local_memory(size_t memory, int threads) {
    size_t share = memory / 4 / (size_t)threads;
    return share < LOCAL_TABLE ? share : LOCAL_TABLE;
}

static bool make_table(proof_pool *pool) {
    const saddle_game *game = pool->game;
    int key_bits = game->rules->value_key ? game->shape.value_key_bits : game->shape.key_bits;
    return (!game->rules->value_key && !game->rules->key) ||
           saddle_proof_tt_init(&pool->table, key_bits, game->shape.score_limit, pool->table_room);
}

saddle_status saddle_proof_pool_new(const saddle_game *game, size_t memory, int threads,
                                    proof_pool **pool, saddle_error *error) {
    proof_pool *made = calloc(1, sizeof *made);
    if (!made)
        return SADDLE_OUT_OF_MEMORY(error);
    made->game = game;
    /* A node with hundreds of moves is slow, and the clock must still be read often. */
    made->grain = game->shape.max_moves <= 64
                      ? GRAIN
                      : (uint64_t)int_max(1, 8 * GRAIN / game->shape.max_moves);
    made->solo_nodes = SOLO_NODES;
    made->worth_telling = UINT64_MAX;
    made->table_room = memory - (size_t)threads * local_memory(memory, threads);
    made->least_table_room = made->table_room / 16;
    made->path_room = FIRST_PATH_ROOM + (size_t)threads * PATH_ROOM_A_THREAD;
    made->key_room = FIRST_KEY_ROOM;
    saddle_status status = SADDLE_OK;
    if (!make_table(made))
        status = SADDLE_FAIL(error, "cannot reserve %zu MiB for the table; ask for less memory",
                             memory >> 20);
    /* Threads can only help each other through the table. */
    made->threads = made->table.words ? threads : 1;
    for (int i = 0; i < made->threads && status == SADDLE_OK; i++) {
        made->workers[i] = saddle_worker_new(game, made, local_memory(memory, threads));
        if (!made->workers[i])
            status = SADDLE_OUT_OF_MEMORY(error);
    }
    if (status == SADDLE_OK)
        *pool = made;
    else
        saddle_proof_pool_free(made);
    return status;
}

void saddle_proof_pool_free(proof_pool *pool) {
    if (!pool)
        return;
    for (int i = 0; i < pool->threads; i++)
        saddle_worker_free(pool->workers[i]);
    saddle_proof_tt_release(&pool->table);
    free(pool);
}

void saddle_proof_pool_new_root(proof_pool *pool) {
    if (pool->stores - pool->stores_when_aged > proof_tt_capacity(&pool->table)) {
        saddle_proof_tt_age(&pool->table);
        pool->stores_when_aged = pool->stores;
    }
}

bool saddle_proof_pool_halt(proof_pool *pool, proof_halt reason) {
    proof_halt running = PROOF_RUNNING;
    return atomic_compare_exchange_strong(&pool->halt, &running, reason);
}

static bool table_is_crowded(const proof_pool *pool) {
    return pool->table.buckets < pool->table.most_buckets &&
           pool->stores > proof_tt_capacity(&pool->table) / 2;
}

static bool table_can_give(const proof_pool *pool) {
    return pool->table_room / 2 > pool->least_table_room;
}

static void report_work(proof_pool *pool, saddle_proof_thread *worker) {
    pool->nodes += worker->nodes - worker->reported_nodes;
    pool->stores += worker->shared.stores;
    worker->reported_nodes = worker->nodes;
    worker->shared.stores = 0;
}

bool saddle_proof_pool_check_in(proof_pool *pool, saddle_proof_thread *worker) {
    worker->next_poll = worker->nodes + pool->grain;
    report_work(pool, worker);
    if (worker == pool->workers[0]) {
        const saddle_game *game = pool->game;
        if (game->forget_long_keys && game->forget_long_keys(game, pool->key_room))
            pool->keys_want_room = pool->key_room == FIRST_KEY_ROOM && table_can_give(pool);
        if (!pool->keep_going(pool->context))
            saddle_proof_pool_halt(pool, PROOF_INTERRUPTED);
        else if (pool->nodes >= pool->give_up_at)
            saddle_proof_pool_halt(pool, PROOF_OUT_OF_NODES);
        else if (table_is_crowded(pool) || pool->keys_want_room ||
                 worker->nodes >= pool->call_helpers_at)
            saddle_proof_pool_halt(pool, PROOF_NEW_ROUND);
    }
    return pool->halt == PROOF_RUNNING;
}

static void work(void *context, int index) {
    proof_pool *pool = context;
    saddle_proof_thread *worker = pool->workers[index];
    if (pool->halt != PROOF_RUNNING)
        return;
    worker->shared = pool->table;
    worker->shared.locking = pool->together;
    worker->claims = pool->together ? pool->claims : NULL;
    worker->grain = pool->grain;
    worker->unwind_to = WORKER_RUNNING;
    proof_answer answer;
    answer.score = pool->game->engine->prove(worker, pool->state, pool->goal, &answer.move);
    if (game_is_broken(pool->game))
        saddle_proof_pool_halt(pool, PROOF_INTERRUPTED);
    else if (worker->unwind_to == WORKER_RUNNING && saddle_proof_pool_halt(pool, PROOF_ANSWERED))
        pool->answer = answer;
    report_work(pool, worker);
}

/* Adds half of the table's memory to `room`. */
static proof_halt take_from_table(proof_pool *pool, size_t *room) {
    proof_tt *table = &pool->table;
    pool->table_room /= 2;
    *room += pool->table_room;
    if (table->buckets < table->most_buckets) {
        table->most_buckets /= 2;
        return PROOF_NEW_ROUND;
    }
    proof_tt outgrown = *table;
    if (!make_table(pool)) {
        *table = outgrown;
        return PROOF_OUT_OF_MEMORY;
    }
    saddle_proof_tt_release(&outgrown);
    pool->stores = pool->stores_when_aged = 0;
    return PROOF_NEW_ROUND;
}

/* Takes it from the table, or failing that, does without the helpers. */
static proof_halt make_room_for_paths(proof_pool *pool) {
    if (table_can_give(pool))
        return take_from_table(pool, &pool->path_room);
    for (int i = 0; i < pool->threads; i++)
        saddle_worker_clear_path(pool->workers[i]);
    if (pool->crowded || pool->threads == 1)
        return PROOF_STACK_FULL;
    pool->crowded = true;
    pool->together = false;
    pool->call_helpers_at = UINT64_MAX;
    return PROOF_NEW_ROUND;
}

proof_halt saddle_proof_pool_probe(proof_pool *pool, const void *state, int goal, uint64_t nodes,
                                   proof_answer *answer) {
    saddle_proof_thread *first = pool->workers[0];
    pool->state = state;
    pool->goal = goal;
    pool->give_up_at = nodes ? pool->nodes + nodes : UINT64_MAX;
    pool->call_helpers_at =
        pool->threads > 1 && !pool->crowded ? first->nodes + pool->solo_nodes : UINT64_MAX;
    pool->together = false;
    for (int i = 0; i < pool->threads; i++)
        saddle_notes_begin(pool->workers[i]);
    do {
        while (table_is_crowded(pool))
            saddle_proof_tt_grow(&pool->table, pool->threads);
        if (first->nodes >= pool->call_helpers_at) {
            pool->together = true;
            pool->call_helpers_at = UINT64_MAX;
        }
        pool->halt = PROOF_RUNNING;
        saddle_run_in_parallel(pool->together ? pool->threads : 1, work, pool);
        if (pool->halt == PROOF_STACK_FULL)
            pool->halt = make_room_for_paths(pool);
        else if (pool->halt == PROOF_NEW_ROUND && pool->keys_want_room)
            pool->halt = take_from_table(pool, &pool->key_room);
        pool->keys_want_room = false;
    } while (pool->halt == PROOF_NEW_ROUND);
    *answer = pool->answer;
    return pool->halt;
}

saddle_status saddle_proof_halt_status(proof_halt halt, saddle_error *error) {
    if (halt == PROOF_TOO_DEEP)
        return SADDLE_REFUSE(error, "a game runs past %d plies, the most that can be followed",
                             SADDLE_MAX_DEPTH);
    if (halt == PROOF_REPEATS)
        return SADDLE_REFUSE(error,
                             "the game repeats positions, so it is solved as one graph, which "
                             "cannot be split into jobs; only a search to a depth can");
    if (halt == PROOF_STACK_FULL) {
        saddle_error_set(error, "the positions along one line of play need more memory than is "
                                "allowed: the game is very long, or repeats positions");
        return SADDLE_STOPPED;
    }
    return halt == PROOF_OUT_OF_MEMORY ? SADDLE_OUT_OF_MEMORY(error) : SADDLE_OK;
}
