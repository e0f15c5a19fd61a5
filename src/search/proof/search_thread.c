#include "search/proof/search_thread.h"

#include "game/identity.h"
#include "search/proof/thread_pool.h"
#include <stdlib.h>

static bool make_local_table(saddle_proof_thread *worker, const proof_tt *shared, size_t memory) {
    if (!shared->words || !worker->game->rules->effort)
        return true;
    if (!saddle_proof_tt_init(&worker->local, shared->key_bits, shared->score_limit, memory))
        return false;
    while (worker->local.buckets < worker->local.most_buckets)
        saddle_proof_tt_grow(&worker->local, 1);
    return true;
}

static void give_up(saddle_proof_thread *worker, proof_halt reason) {
    saddle_proof_pool_halt(worker->pool, reason);
    worker->unwind_to = 0;
}

static const void *state_at(const void *worker, int ply) {
    const solve_node *node = ((const saddle_proof_thread *)worker)->frames[ply].node;
    return node ? node->state : NULL;
}

static bool path_repeats(const saddle_proof_thread *worker, int ply) {
    const saddle_game *game = worker->game;
    return ply > 0 && !game->rules->repeats && state_at(worker, ply - 1) &&
           saddle_state_repeats(game, state_at(worker, ply - 1), ply - 1, state_at, worker);
}

/* A short proof needs no graph, even if positions repeat, so the first plies are left alone. */
static bool is_time_to_look(const saddle_proof_thread *worker, int ply) {
    enum { FIRST_LOOK = 32, BETWEEN_LOOKS = 8 };
    const saddle_game *game = worker->game;
    return worker->pool->stops_at_repeats && !worker->frames[ply].moves &&
           ((ply >= FIRST_LOOK && ply % BETWEEN_LOOKS == 0) ||
            (game->rules->win_draw_loss && ply + 2 == game->shape.score_limit));
}

static size_t child_bytes(const saddle_proof_thread *worker, int children) {
    return (size_t)children * (worker->node_size + sizeof(int64_t) + sizeof(saddle_move));
}

/* Whether the team has room for the frame to grow to so many children. */
static bool has_room(saddle_proof_thread *worker, const solve_frame *frame, size_t capacity) {
    proof_pool *pool = worker->pool;
    size_t more = child_bytes(worker, (int)capacity - frame->capacity);
    if (atomic_fetch_add(&pool->path_bytes, more) + more <= pool->path_room)
        return true;
    pool->path_bytes -= more;
    return false;
}

static bool reserve(saddle_proof_thread *worker, int ply, int children) {
    solve_frame *frame = &worker->frames[ply];
    int max_moves = worker->game->shape.max_moves;
    size_t capacity = (size_t)int_min(max_moves, children + children / 4 + 1);
    bool is_last = ply == SADDLE_MAX_DEPTH;
    proof_halt halt = (is_last || is_time_to_look(worker, ply)) && path_repeats(worker, ply)
                          ? PROOF_REPEATS
                      : is_last                           ? PROOF_TOO_DEEP
                      : has_room(worker, frame, capacity) ? PROOF_RUNNING
                                                          : PROOF_STACK_FULL;
    if (halt != PROOF_RUNNING) {
        give_up(worker, halt);
        return false;
    }
    if (!frame->moves)
        frame->moves = malloc((size_t)max_moves * sizeof *frame->moves);
    free(frame->children);
    frame->children =
        frame->moves ? malloc(capacity * (worker->node_size + sizeof(int64_t))) : NULL;
    frame->capacity = frame->children ? (int)capacity : 0;
    if (!frame->children) {
        give_up(worker, PROOF_OUT_OF_MEMORY);
        return false;
    }
    frame->queue = (int64_t *)(frame->children + capacity * worker->node_size);
    return true;
}

/* Leaves the first position on this thread's path that another thread has settled. */
static void catch_up(saddle_proof_thread *worker, int depth) {
    for (int ply = 1; ply < depth; ply++) {
        const solve_node *node = worker->frames[ply].node;
        if (node && node->table == &worker->shared &&
            worker_recalls(worker, node, &worker->borrowed_score)) {
            worker->unwind_to = ply;
            return;
        }
    }
}

static void poll_team(saddle_proof_thread *worker, int ply) {
    if (worker->local.stores > proof_tt_capacity(&worker->local)) {
        saddle_proof_tt_age(&worker->local);
        worker->local.stores = 0;
    }
    proof_pool *pool = worker->pool;
    saddle_notes_aim(worker);
    bool is_first = worker == pool->workers[0];
    if (!saddle_proof_pool_check_in(pool, worker))
        worker->unwind_to = 0;
    else if (worker->claims || (is_first && pool->was_told))
        catch_up(worker, ply);
    if (is_first)
        pool->was_told = false;
}

saddle_proof_thread *saddle_worker_new(const saddle_game *game, struct proof_pool *pool,
                                       size_t local_memory) {
    saddle_proof_thread *worker = calloc(1, sizeof *worker);
    if (!worker)
        return NULL;
    worker->game = game;
    worker->reserve = reserve;
    worker->poll = poll_team;
    worker->note = saddle_notes_take;
    worker->notable = UINT64_MAX;
    worker->pool = pool;
    worker->key_offset = sizeof(solve_node) + saddle_state_stride(game);
    size_t key_size = (size_t)pool->table.key_words * sizeof(uint64_t);
    worker->node_size = size_round_up(worker->key_offset + key_size, SADDLE_STATE_ALIGNMENT);
    /* The second node is scratch space for canonical images. */
    worker->root = calloc(2, worker->node_size);
    if (worker->root && make_local_table(worker, &pool->table, local_memory))
        return worker;
    saddle_worker_free(worker);
    return NULL;
}

void saddle_worker_clear_path(saddle_proof_thread *worker) {
    for (solve_frame *frame = worker->frames; frame->moves; frame++) {
        worker->pool->path_bytes -= child_bytes(worker, frame->capacity);
        free(frame->moves);
        free(frame->children);
        *frame = (solve_frame){0};
    }
}

void saddle_worker_free(saddle_proof_thread *worker) {
    if (!worker)
        return;
    saddle_worker_clear_path(worker);
    saddle_proof_tt_release(&worker->local);
    free(worker->notes.proofs.items);
    free(worker->notes.moves.items);
    free(worker->root);
    free(worker);
}
