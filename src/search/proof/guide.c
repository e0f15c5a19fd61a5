#include "search/proof/guide.h"

#include "search/play/iterative_deepening.h"

typedef struct proof_guide {
    saddle_evaluator *evaluator;
    saddle_move *moves;
    double *worths;    /* of a node's queued children, as the search's scores */
    double rank_range; /* a moving average, between the best and the worst of a node's */
    play_tt tt;
    play_root root;
} proof_guide;

/* Between a bad score and a good one. */
static double spread_of(const proof_guide *guide) {
    return guide->evaluator->spread * (double)guide->root.stack.unit;
}

static double static_worth(const proof_guide *guide, const void *state, int turn, int player) {
    const play_stack *stack = &guide->root.stack;
    double sums[SADDLE_MAX_PLAYERS];
    guide->evaluator->measure(guide->evaluator, state, turn, sums);
    return (double)play_eval_score(stack, stack->game->rules, sums, player);
}

/* Deepens the search that has been begun, while the next iteration is likely to fit. */
static void search(proof_thread *thread, int ply, uint64_t nodes) {
    enum { PORTION = 512 };
    play_root *root = &thread->guide->root;
    play_stack *stack = &root->stack;
    root->most_depth = SADDLE_MAX_THINKING_DEPTH;
    uint64_t start = stack->nodes;
    for (bool has_enough = false; !has_enough && !root->finished;) {
        uint64_t before = stack->nodes;
        int depth = root->depth;
        stack->fuel = game_is_slow_now(thread->game) ? 1 : PORTION;
        saddle_play_root_deepen(root);
        thread->nodes += stack->nodes - before;
        if (thread->nodes >= thread->next_poll || game_is_slow_now(thread->game))
            thread->poll(thread, ply);
        has_enough = thread->unwind_to != PROOF_NOT_UNWINDING ||
                     stack->nodes - start >= (root->depth > depth ? nodes / 2 : 2 * nodes);
    }
    saddle_play_tt_grow(stack->tt, stack->stores);
}

static proof_node *queued_child(const proof_thread *thread, int ply, int place) {
    const proof_frame *frame = thread->stack.frames + ply;
    return proof_child(&thread->stack, frame, proof_queue_index(frame->queue[place]));
}

/* The best move need not be the cheapest to prove, so the ranks so far count too. A game's are
 * in its own units, which their usual range takes out. */
static void weigh_ranks(const proof_thread *thread, int ply, int count) {
    const double memory = 64;
    const double share = 0.2;
    proof_guide *guide = thread->guide;
    int lowest = INT_MAX;
    int highest = INT_MIN;
    for (int i = 0; i < count; i++) {
        lowest = int_min(lowest, queued_child(thread, ply, i)->rank);
        highest = int_max(highest, queued_child(thread, ply, i)->rank);
    }
    double range = (double)highest - lowest;
    guide->rank_range += (range - guide->rank_range) / (guide->rank_range > 0 ? memory : 1);
    double unit = spread_of(guide) * (thread->game->rules->rank ? share / (guide->rank_range + 1)
                                                                : 1.0 / HISTORY_LIMIT);
    for (int i = 0; i < count; i++)
        guide->worths[i] = unit * ((double)queued_child(thread, ply, i)->rank - lowest);
}

/* The search adds some of each move's worth so far to its score, as it does a level's noise.
 * Returns how many moves it has put in order. */
static int look_ahead(proof_thread *thread, int ply, const proof_node *node, int count,
                      uint64_t nodes) {
    enum { LINES = 2 };
    proof_guide *guide = thread->guide;
    play_root *root = &guide->root;
    if (!saddle_play_root_begin(root, node->state, node->player, guide->moves, count, LINES))
        return 0;
    for (int i = 0; i < count; i++)
        root->moves[i].noise = (play_score)fmin(guide->worths[i] / 2, (double)PLAY_MAX_EVAL / 4);
    search(thread, ply, nodes);
    return root->choice.depth > 1 ? root->multi_pv : 0;
}

/* Every move is judged by the position that follows, and above a large subtree the best are found
 * by a search. */
static void order(proof_thread *thread, int ply, const proof_node *node, int count) {
    enum { SHARE = 400, FEWEST_NODES_A_MOVE = 30 };
    const double hopeless = 0.25;
    const double share_past_goal = 0.4;
    const double most = 1 << 30;
    proof_guide *guide = thread->guide;
    const proof_frame *frame = thread->stack.frames + ply;
    const saddle_rules *rules = thread->game->rules;
    double needed = rules->win_draw_loss ? 0 : (double)(node->goal * guide->root.stack.unit);
    /* Where every move will fail, their order does not matter. */
    if (!rules->win_draw_loss && static_worth(guide, node->state, node->player, node->player) <
                                     needed - hopeless * spread_of(guide))
        return;
    weigh_ranks(thread, ply, count);
    for (int i = 0; i < count; i++)
        guide->moves[i] = queued_child(thread, ply, i)->move;
    double nodes = frame->usual_nodes / SHARE;
    int searched = nodes >= FEWEST_NODES_A_MOVE * count
                       ? look_ahead(thread, ply, node, count, (uint64_t)nodes)
                       : 0;
    for (int i = 0; i < count; i++) {
        const proof_node *child = queued_child(thread, ply, i);
        double lead = static_worth(guide, child->state, child->player, node->player) - needed;
        double worth = guide->worths[i] + (lead > 0 ? share_past_goal * lead : lead);
        double rank = EVALUATOR_UNIT * worth / spread_of(guide);
        frame->queue[i] = proof_queue_entry((int)(rank < -most  ? -most
                                                  : rank < most ? rank
                                                                : most),
                                            proof_queue_index(frame->queue[i]));
    }
    for (int i = 0; i < searched; i++) {
        int64_t *entry = frame->queue + guide->root.moves[i].listed;
        *entry = proof_queue_entry(INT_MAX - i, proof_queue_index(*entry));
    }
}

int saddle_guide_guess(proof_thread *thread, const void *state, uint64_t nodes) {
    const saddle_game *game = thread->game;
    proof_guide *guide = thread->guide;
    play_root *root = &guide->root;
    int turn = game_turn(game, game->rules, state);
    int count = nodes ? game_check_count(game, game->rules->moves(game, state, guide->moves)) : 0;
    double worth = static_worth(guide, state, turn, turn);
    if (count > 0 && saddle_play_root_begin(root, state, turn, guide->moves, count, 1)) {
        search(thread, 0, nodes);
        worth = root->choice.depth > 0 ? (double)root->choice.score : worth;
    }
    return (int)floor(worth / (double)root->stack.unit);
}

bool saddle_guide_attach(proof_thread *thread, const saddle_weights *weights, size_t memory) {
    if (!saddle_weights_are_network(weights))
        return true;
    proof_guide *guide = thread->guide = calloc(1, sizeof *guide);
    if (!guide)
        return false;
    size_t most = (size_t)thread->game->shape.max_moves;
    guide->moves = malloc(most * sizeof *guide->moves);
    guide->worths = malloc(most * sizeof *guide->worths);
    if (!guide->moves || !guide->worths || !saddle_evaluator_for(weights, &guide->evaluator) ||
        !saddle_play_tt_init(&guide->tt, memory) ||
        !saddle_play_root_init(&guide->root, thread->game, &guide->tt, weights))
        return false;
    guide->root.stack.evaluator = guide->evaluator;
    guide->root.stack.techniques = TECHNIQUE_SELECTIVE;
    guide->root.stack.uses_knowledge = true;
    thread->order_by_guide = order;
    return true;
}

void saddle_guide_detach(proof_thread *thread) {
    proof_guide *guide = thread->guide;
    if (!guide)
        return;
    saddle_play_root_release(&guide->root);
    saddle_play_tt_release(&guide->tt);
    saddle_evaluator_free(guide->evaluator);
    free(guide->moves);
    free(guide->worths);
    free(guide);
}
