#include "search/proof/thread_pool.h"

#include "base/error.h"
#include "search/proof/guide.h"
#include <stdlib.h>

enum { GRAIN = 256, SOLO_NODES = 4096, LOCAL_TABLE = 256 << 10, GUIDE_TABLE = 4 << 20 };
/* Stacks of an ordinary depth fit in this, and then take nothing from the table. */
enum { FIRST_STACK_ROOM = 4 << 20, STACK_ROOM_A_THREAD = 128 << 10, FIRST_KEY_ROOM = 1 << 20 };

static pool_thread *owner_of(proof_thread *search) {
    return (pool_thread *)((char *)search - offsetof(pool_thread, search));
}

/* The first reason is the one that stands. Returns whether this was it. */
static bool halt_all(proof_pool *pool, proof_halt reason) {
    proof_halt running = PROOF_RUNNING;
    return atomic_compare_exchange_strong(&pool->halt, &running, reason);
}

static bool table_wants_to_grow(const proof_pool *pool) {
    return pool->table.buckets < pool->table.most_buckets &&
           pool->stores > proof_tt_capacity(&pool->table) / 2;
}

static bool table_can_shrink(const proof_pool *pool) {
    return pool->table_room / 2 > pool->least_table_room;
}

static bool reserve(proof_thread *search, int ply, int children) {
    proof_pool *pool = owner_of(search)->pool;
    proof_halt halt = saddle_proof_stack_reserve(&search->stack, pool->game, ply, children,
                                                 pool->stops_at_repeats);
    if (halt != PROOF_RUNNING) {
        halt_all(pool, halt);
        search->unwind_to = 0;
    }
    return halt == PROOF_RUNNING;
}

static void rescale_large_proofs(pool_thread *thread) {
    enum { SHARE = 64, FEWEST_NODES = 4 };
    const proof_pool *pool = thread->pool;
    uint64_t kept = FEWEST_NODES + (thread->search.nodes - thread->probe_begun_at) / SHARE;
    thread->worth_keeping = kept;
    thread->search.large_proof = !pool->control.keeps_partial_proofs ? UINT64_MAX
                                 : kept < pool->worth_exporting      ? kept
                                                                     : pool->worth_exporting;
}

static void on_large_proof(proof_thread *search, int ply, int score, uint64_t nodes) {
    pool_thread *thread = owner_of(search);
    const proof_pool *pool = thread->pool;
    const proof_node *node = search->stack.frames[ply].node;
    if (nodes >= pool->worth_exporting && node->table == &search->shared)
        pool->export_entry(pool->export_context, proof_key(&search->stack, node),
                           proof_entry(node, score, nodes));
    if (nodes >= thread->worth_keeping)
        saddle_partial_proofs_add(&thread->partial, &search->stack, ply, score,
                                  search->nodes - nodes, search->nodes);
}

static void report_work(pool_thread *thread) {
    thread->pool->nodes += thread->search.nodes - thread->nodes_reported;
    thread->pool->stores += thread->search.shared.stores;
    thread->nodes_reported = thread->search.nodes;
    thread->search.shared.stores = 0;
}

/* The main thread alone decides when a round ends early. */
static void check_limits(proof_pool *pool) {
    const saddle_game *game = pool->game;
    if (game->forget_long_keys && game->forget_long_keys(game, pool->key_room))
        pool->keys_want_room = pool->key_room == FIRST_KEY_ROOM && table_can_shrink(pool);
    if (pool->control.keep_going && !pool->control.keep_going(pool->control.context))
        halt_all(pool, PROOF_INTERRUPTED);
    else if (pool->nodes >= pool->give_up_at)
        halt_all(pool, PROOF_OUT_OF_NODES);
    else if (table_wants_to_grow(pool) || pool->keys_want_room ||
             pool->threads[0]->search.nodes >= pool->start_helpers_at)
        halt_all(pool, PROOF_NEW_ROUND);
}

/* The cutoff check: leaves the first node on this thread's line that another has settled. */
static void check_for_cutoffs(proof_thread *search, int depth) {
    for (int ply = 1; ply < depth && search->unwind_to == PROOF_NOT_UNWINDING; ply++) {
        const proof_node *node = search->stack.frames[ply].node;
        if (node && node->table == &search->shared &&
            proof_look_up(&search->stack, node, &search->borrowed_score))
            search->unwind_to = ply;
    }
}

static void judge_small_subtrees(small_subtrees *small) {
    enum { SAMPLE = 1 << 13 };
    const double most_misses = 1.2;
    if (small->look_ups[1] < SAMPLE)
        return;
    *small = (small_subtrees){.are_local = (double)small->misses[0] * small->look_ups[1] <=
                                           most_misses * small->misses[1] * small->look_ups[0]};
}

static void poll_pool(proof_thread *search, int ply) {
    pool_thread *thread = owner_of(search);
    proof_pool *pool = thread->pool;
    bool is_main = thread == pool->threads[0];
    search->next_poll = search->nodes + pool->grain;
    if (search->local.stores > proof_tt_capacity(&search->local)) {
        saddle_proof_tt_age(&search->local);
        search->local.stores = 0;
    }
    judge_small_subtrees(&search->small);
    rescale_large_proofs(thread);
    report_work(thread);
    if (is_main)
        check_limits(pool);
    if (pool->halt != PROOF_RUNNING)
        search->unwind_to = 0;
    else if (search->busy || (is_main && pool->has_imports))
        check_for_cutoffs(search, ply);
    if (is_main)
        pool->has_imports = false;
}

static bool make_table(proof_pool *pool) {
    const saddle_game *game = pool->game;
    int key_bits = game->rules->value_key ? game->shape.value_key_bits : game->shape.key_bits;
    return (!game->rules->value_key && !game->rules->key) ||
           saddle_proof_tt_init(&pool->table, key_bits, game->shape.score_limit, pool->table_room);
}

static bool add_thread(proof_pool *pool, size_t local_memory) {
    pool_thread *thread = calloc(1, sizeof *thread);
    if (!thread)
        return false;
    pool->threads[pool->thread_count++] = thread;
    thread->pool = pool;
    proof_thread *search = &thread->search;
    search->game = pool->game;
    search->reserve = reserve;
    search->poll = poll_pool;
    search->on_large_proof = on_large_proof;
    const proof_tt *shared = &pool->table;
    if (shared->words &&
        !saddle_proof_tt_init(&search->local, shared->key_bits, shared->score_limit, local_memory))
        return false;
    while (search->local.buckets < search->local.most_buckets)
        saddle_proof_tt_grow(&search->local, 1);
    return saddle_proof_stack_init(&search->stack, pool->game, shared->key_words, &pool->stacks);
}

saddle_status saddle_proof_pool_new(const saddle_game *game, const saddle_weights *weights,
                                    size_t memory, int threads, proof_pool **pool,
                                    saddle_error *error) {
    proof_pool *made = calloc(1, sizeof *made);
    if (!made)
        return SADDLE_OUT_OF_MEMORY(error);
    made->game = game;
    /* A node with hundreds of moves is slow, and the clock must still be read often. */
    made->grain = game->shape.max_moves <= 64
                      ? GRAIN
                      : (uint64_t)int_max(1, 8 * GRAIN / game->shape.max_moves);
    made->solo_nodes = SOLO_NODES;
    made->worth_exporting = UINT64_MAX;
    /* The threads' own tables come out of the same memory as the shared one. */
    size_t share = memory / 4 / (size_t)threads;
    size_t local_memory = share < LOCAL_TABLE ? share : LOCAL_TABLE;
    size_t guide_memory = !saddle_weights_are_network(weights) ? 0
                          : share / 4 < GUIDE_TABLE            ? share / 4
                                                               : GUIDE_TABLE;
    made->table_room = memory - (size_t)threads * (local_memory + guide_memory);
    made->least_table_room = made->table_room / 16;
    made->stacks.limit = FIRST_STACK_ROOM + (size_t)threads * STACK_ROOM_A_THREAD;
    made->key_room = FIRST_KEY_ROOM;
    saddle_status status = SADDLE_OK;
    if (!make_table(made))
        status = SADDLE_FAIL(error, "cannot reserve %zu MiB for the table; ask for less memory",
                             memory >> 20);
    /* Threads can only help each other through the table. */
    while (status == SADDLE_OK && made->thread_count < (made->table.words ? threads : 1))
        status = add_thread(made, local_memory) ? SADDLE_OK : SADDLE_OUT_OF_MEMORY(error);
    for (int i = 0; status == SADDLE_OK && i < made->thread_count; i++)
        if (!saddle_guide_attach(&made->threads[i]->search, weights, guide_memory))
            status = SADDLE_OUT_OF_MEMORY(error);
    if (status == SADDLE_OK)
        *pool = made;
    else
        saddle_proof_pool_free(made);
    return status;
}

void saddle_proof_pool_free(proof_pool *pool) {
    if (!pool)
        return;
    for (int i = 0; i < pool->thread_count; i++) {
        pool_thread *thread = pool->threads[i];
        saddle_proof_stack_release(&thread->search.stack);
        saddle_proof_tt_release(&thread->search.local);
        saddle_guide_detach(&thread->search);
        free(thread->partial.proofs.items);
        free(thread->partial.moves.items);
        free(thread);
    }
    saddle_proof_tt_release(&pool->table);
    free(pool);
}

void saddle_proof_pool_new_root(proof_pool *pool) {
    /* A wait for memory matters only beside a cheap node: a few moves, on a small state. */
    enum { CHEAP_NODE_BYTES = 256 };
    const saddle_shape *shape = &pool->game->shape;
    bool are_cheap =
        !pool->game->slow && shape->state_size * (size_t)shape->max_moves <= CHEAP_NODE_BYTES;
    for (int i = 0; i < pool->thread_count; i++)
        pool->threads[i]->search.small.are_local = are_cheap;
    if (pool->stores - pool->stores_when_aged > proof_tt_capacity(&pool->table)) {
        saddle_proof_tt_age(&pool->table);
        pool->stores_when_aged = pool->stores;
    }
}

/* Every thread searches from the root, and the first to finish gives the answer. */
static void run_thread(void *context, int index) {
    proof_pool *pool = context;
    proof_thread *search = &pool->threads[index]->search;
    if (pool->halt != PROOF_RUNNING)
        return;
    search->shared = pool->table;
    search->shared.locking = pool->is_parallel;
    search->busy = pool->is_parallel ? pool->busy : NULL;
    search->grain = pool->grain;
    search->drawn = pool->drawn;
    search->unwind_to = PROOF_NOT_UNWINDING;
    proof_answer answer;
    answer.score = pool->game->engine->prove(search, pool->state, pool->goal, &answer.move);
    if (game_is_broken(pool->game))
        halt_all(pool, PROOF_INTERRUPTED);
    else if (search->unwind_to == PROOF_NOT_UNWINDING && halt_all(pool, PROOF_ANSWERED))
        pool->answer = answer;
    report_work(pool->threads[index]);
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
static proof_halt make_room_for_stacks(proof_pool *pool) {
    if (table_can_shrink(pool))
        return take_from_table(pool, &pool->stacks.limit);
    for (int i = 0; i < pool->thread_count; i++)
        saddle_proof_stack_clear(&pool->threads[i]->search.stack);
    if (pool->stays_solo || pool->thread_count == 1)
        return PROOF_STACK_FULL;
    pool->stays_solo = true;
    pool->is_parallel = false;
    pool->start_helpers_at = UINT64_MAX;
    return PROOF_NEW_ROUND;
}

proof_halt saddle_proof_pool_probe(proof_pool *pool, const void *state, int goal, uint64_t nodes,
                                   proof_answer *answer) {
    const proof_thread *main_thread = &pool->threads[0]->search;
    pool->state = state;
    pool->goal = goal;
    pool->give_up_at = nodes ? pool->nodes + nodes : UINT64_MAX;
    pool->start_helpers_at = pool->thread_count > 1 && !pool->stays_solo
                                 ? main_thread->nodes + pool->solo_nodes
                                 : UINT64_MAX;
    pool->is_parallel = false;
    for (int i = 0; i < pool->thread_count; i++) {
        pool_thread *thread = pool->threads[i];
        thread->partial.proofs.count = thread->partial.moves.count = 0;
        thread->probe_begun_at = thread->search.nodes;
        rescale_large_proofs(thread);
    }
    do {
        /* Step 1. Grow the table, while no thread is using it. */
        while (table_wants_to_grow(pool))
            saddle_proof_tt_grow(&pool->table, pool->thread_count);

        /* Step 2. Start the helpers, once the probe has proved long enough to repay that. */
        if (main_thread->nodes >= pool->start_helpers_at) {
            pool->is_parallel = true;
            pool->start_helpers_at = UINT64_MAX;
        }

        /* Step 3. Search, until some thread has a reason to halt them all. */
        pool->halt = PROOF_RUNNING;
        saddle_run_in_parallel(pool->is_parallel ? pool->thread_count : 1, run_thread, pool);
        SADDLE_ASSERT(pool->halt != PROOF_RUNNING);

        /* Step 4. Move memory to where it ran short. */
        if (pool->halt == PROOF_STACK_FULL)
            pool->halt = make_room_for_stacks(pool);
        else if (pool->halt == PROOF_NEW_ROUND && pool->keys_want_room)
            pool->halt = take_from_table(pool, &pool->key_room);
        pool->keys_want_room = false;
    } while (pool->halt == PROOF_NEW_ROUND);
    *answer = pool->answer;
    return pool->halt;
}

proof_halt saddle_proof_pool_guess(proof_pool *pool, const void *state, uint64_t nodes,
                                   int *score) {
    proof_thread *search = &pool->threads[0]->search;
    pool->give_up_at = pool->start_helpers_at = UINT64_MAX;
    while (table_wants_to_grow(pool))
        saddle_proof_tt_grow(&pool->table, pool->thread_count);
    pool->halt = PROOF_RUNNING;
    search->unwind_to = PROOF_NOT_UNWINDING;
    *score = saddle_guide_guess(search, state, nodes);
    report_work(pool->threads[0]);
    return pool->halt == PROOF_INTERRUPTED ? PROOF_INTERRUPTED : PROOF_ANSWERED;
}
