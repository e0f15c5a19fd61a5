#include "search/opponent/thread_pool.h"

#include "base/platform/threads.h"
#include "eval/network/network.h"
#include "search/mcts/pruning.h"
#include <math.h>

enum { BATCH_NODES = 1024, MCTS_SHARE = 9 };

bool saddle_play_pool_init(play_pool *pool, const saddle_weights *weights,
                           const saddle_feature *features, size_t memory) {
    const saddle_game *game = pool->game;
    pool->evaluates = features != NULL;
    bool has_network = saddle_weights_are_network(weights);
    pool->has_trees = has_network ? !network_plays_selectively(weights) : !pool->evaluates;
    pool->evaluates |= has_network;
    size_t for_trees = pool->has_trees ? memory / 4 * 3 : 0;
    if (!saddle_play_tt_init(&pool->tt, memory - for_trees))
        return false;
    for (int i = 0; i < pool->count; i++) {
        play_thread *thread = pool->threads[i] = calloc(1, sizeof *thread);
        if (!thread || !saddle_play_root_init(&thread->root, game, &pool->tt, weights) ||
            !saddle_evaluator_for(weights, &thread->evaluator) ||
            (pool->has_trees &&
             !saddle_mcts_init(&thread->tree, game, for_trees / (size_t)pool->count)))
            return false;
        thread->tree.evaluator = thread->evaluator;
        play_stack *stack = &thread->root.stack;
        stack->features = features;
        stack->busy_moves =
            pool->count > 1 && rules_have_hash(game->rules) ? pool->busy_moves : NULL;
    }
    return true;
}

void saddle_play_pool_release(play_pool *pool) {
    for (int i = 0; i < pool->count && pool->threads[i]; i++) {
        saddle_play_root_release(&pool->threads[i]->root);
        saddle_mcts_release(&pool->threads[i]->tree);
        saddle_evaluator_free(pool->threads[i]->evaluator);
        free(pool->threads[i]);
    }
    saddle_play_tt_release(&pool->tt);
}

/* Once MCTS has proven a win or a loss, alpha-beta may still find a better way to it. */
static bool is_done(const play_pool *pool, const play_thread *thread) {
    const play_root *root = &thread->root;
    if (!pool->uses_mcts || root->concluded || root->out_of_memory)
        return root->finished;
    const mcts_node *top = thread->tree.path[0];
    return top->proven && (root->finished || !rules_score_distance(pool->game->rules) ||
                           top->payoffs[top->turn] == 0 || root->choice.depth >= top->plies);
}

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static void start_batch(play_pool *pool, play_thread *thread) {
    const play_root *root = &thread->root;
    uint64_t nodes = least(pool->most_nodes / (MCTS_SHARE + 1) + 1,
                           pool->uses_mcts ? BATCH_NODES / 4 : BATCH_NODES);
    bool alpha_beta_is_due = thread->nodes == 0 || thread->batch_is_mcts ||
                             (play_is_decisive(root->choice.score) && root->current == 0);
    thread->batch_is_mcts =
        pool->uses_mcts && !thread->tree.path[0]->proven && (root->finished || !alpha_beta_is_due);
    thread->batch_end = thread->nodes + (thread->batch_is_mcts ? MCTS_SHARE * nodes : nodes);
    for (int i = 0; thread->batch_is_mcts && i < root->count; i++)
        if (root->moves[i].lost_in)
            saddle_mcts_mark_loss(&thread->tree, root->moves[i].listed, root->moves[i].lost_in);
    if (thread->batch_is_mcts)
        saddle_mcts_make_room(&thread->tree);
    if (thread == pool->threads[0])
        saddle_play_tt_grow(&pool->tt, root->stack.stores * (uint64_t)pool->count);
}

static void search(play_pool *pool, play_thread *thread, uint64_t fuel) {
    play_stack *stack = &thread->root.stack;
    stack->nodes = thread->tree.nodes = 0;
    stack->fuel = thread->tree.fuel = (int64_t)fuel;
    if (thread->batch_is_mcts)
        pool->game->engine->mcts(&thread->tree);
    else
        saddle_play_root_deepen(&thread->root);
    thread->nodes += stack->nodes + thread->tree.nodes;
    pool->nodes += stack->nodes + thread->tree.nodes;
    if (thread->batch_is_mcts ? thread->tree.path[0]->proven : thread->root.finished)
        thread->batch_end = thread->nodes;
}

/* Searches in portions of about 0.1 ms, and reads the clock in between. */
static void run_thread(void *context, int index) {
    const double between_readings = 100e-6;
    play_pool *pool = context;
    play_thread *thread = pool->threads[index];
    saddle_timer timer = pool->slice;
    uint64_t portion = 1;
    while (!pool->paused && !pool->stopped) {
        uint64_t spent = pool->nodes;
        bool done = thread->nodes >= thread->batch_end && is_done(pool, thread);
        if (done && index > 0)
            return;
        if (done || spent >= pool->most_nodes || game_is_broken(pool->game)) {
            pool->stopped = true;
            return;
        }
        if (thread->nodes >= thread->batch_end)
            start_batch(pool, thread);
        double before = timer.elapsed;
        int depth = thread->root.choice.depth;
        search(pool, thread,
               least(portion, least(thread->batch_end - thread->nodes, pool->most_nodes - spent)));
        bool quick = saddle_timer_read(&timer) - before < between_readings;
        portion = quick ? least(2 * portion, BATCH_NODES) : (portion + 3) / 4;
        if (index == 0 && thread->root.choice.depth > depth)
            pool->on_iteration(pool, timer.elapsed);
        if (saddle_timer_expired(&timer))
            pool->paused = true;
    }
}

void saddle_play_pool_run(play_pool *pool) {
    pool->paused = false;
    saddle_run_in_parallel(pool->count, run_thread, pool);
}
