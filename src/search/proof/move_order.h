/* Ordering a node's children in a proof. A dear way of ranking them pays only above a large
 * subtree, and the last subtrees at the same ply show what to expect. No order can change an
 * answer. */
#ifndef SADDLE_SEARCH_PROOF_MOVE_ORDER_H
#define SADDLE_SEARCH_PROOF_MOVE_ORDER_H

#include "game/rules_of.h"
#include "search/proof/search_thread.h"

/* Most nodes stop after one child, so picking the best each time beats sorting. */
SADDLE_INLINE int proof_queue_pop(int64_t *queue, int count) {
    SADDLE_ASSERT(count > 0);
    int64_t top = queue[count - 1];
    for (int i = 0; i < count - 1; i++) {
        int64_t other = queue[i];
        queue[i] = other < top ? other : top;
        top = other < top ? top : other;
    }
    return proof_queue_index(top);
}

/* A moving average, which forgets sooner among large subtrees, as there are few. */
SADDLE_INLINE void proof_note_subtree(const proof_thread *thread, proof_frame *frame,
                                      uint64_t nodes) {
    const float memory = nodes > 1 << 16 || frame->usual_nodes > 1 << 16 ? 8 : 64;
    if ((!rules_of(thread->game)->rank || !rules_of(thread->game)->effort ||
         SADDLE_UNLIKELY(thread->guide)) &&
        nodes > 1)
        frame->usual_nodes +=
            ((float)nodes - frame->usual_nodes) / (frame->usual_nodes > 0 ? memory : 1);
}

/* It will be searched again, and is at least this large. */
SADDLE_INLINE void proof_note_unfinished_subtree(proof_frame *frame, uint64_t nodes) {
    frame->usual_nodes = (float)nodes > frame->usual_nodes ? (float)nodes : frame->usual_nodes;
}

/* For the children, where the rules do not say. */
SADDLE_INLINE saddle_effort proof_usual_effort(const proof_thread *thread,
                                               const proof_frame *frame) {
    const float small_nodes = 300;
    return thread->small.are_local && frame->usual_nodes > 0 && frame->usual_nodes < small_nodes
               ? SADDLE_EFFORT_SMALL
               : SADDLE_EFFORT_LARGE;
}

SADDLE_INLINE bool proof_repays_guide(const proof_thread *thread, const proof_frame *frame) {
    const float fewest_nodes = 500;
    return SADDLE_UNLIKELY(thread->guide) &&
           (frame->usual_nodes == 0 || frame->usual_nodes >= fewest_nodes);
}

enum { PROOF_MOST_REPLIES = 48, PROOF_REFUTED = -1 };

/* These two borrow the frames below the node's, which are not in use. Each lists moves, and so
 * counts as a node. */
SADDLE_INLINE bool proof_wins_at_once(proof_thread *thread, const proof_frame *spare,
                                      const void *state, int player) {
    const saddle_game *game = thread->game;
    const saddle_rules *rules = rules_of(game);
    void *next = proof_child(&thread->stack, spare, 0)->state;
    thread->nodes++;
    int count = int_min(PROOF_MOST_REPLIES, rules->moves(game, state, spare->moves));
    for (int i = 0; i < count; i++) {
        rules->play(game, state, spare->moves[i], next);
        if (rules->turn(game, next) == SADDLE_GAME_OVER && rules->payoff(game, next, player) > 0)
            return true;
    }
    return false;
}

/* With `seeks_threats`, a reply that loses at once does not count, and one that wins gives
 * PROOF_REFUTED. */
SADDLE_INLINE int proof_count_replies(proof_thread *thread, const proof_frame *spare,
                                      const proof_node *child, bool seeks_threats) {
    const saddle_game *game = thread->game;
    const saddle_rules *rules = rules_of(game);
    void *next = proof_child(&thread->stack, spare, 0)->state;
    int count = rules->moves(game, child->state, spare->moves);
    thread->nodes++;
    int safe = count;
    for (int i = 0; seeks_threats && count <= PROOF_MOST_REPLIES && i < count; i++) {
        rules->play(game, child->state, spare->moves[i], next);
        int turn = rules->turn(game, next);
        int payoff = turn == SADDLE_GAME_OVER ? rules->payoff(game, next, child->player) : 0;
        if (payoff > 0)
            return PROOF_REFUTED;
        safe -= payoff < 0 ||
                (turn == !child->player && proof_wins_at_once(thread, spare + 1, next, turn));
    }
    return safe;
}

/* Fastest first, as in Othello programs: the fewer replies a move leaves, the less there is to
 * prove. So forcing moves and extra turns go first. A few replies more or less mean little, so the
 * ranks so far decide among the rest. */
static SADDLE_NOINLINE void proof_order_by_replies(proof_thread *thread, int ply,
                                                   const proof_node *node, int count) {
    enum { NODES_A_PAIR = 12, MOST_COUNTED = 1000 };
    const proof_frame *frame = thread->stack.frames + ply;
    if (ply + 2 > SADDLE_MAX_DEPTH || !frame[1].capacity || !frame[2].capacity)
        return;
    bool seeks_threats = rules_of(thread->game)->win_draw_loss && count <= PROOF_MOST_REPLIES &&
                         frame->usual_nodes >= (float)(NODES_A_PAIR * count * count);
    int most = 0;
    for (int i = 0; i < count; i++) {
        const proof_node *child = proof_child(&thread->stack, frame, i);
        frame->queue[i] = child->player == node->player
                              ? 0
                              : int_min(MOST_COUNTED, proof_count_replies(thread, frame + 1, child,
                                                                          seeks_threats));
        most = int_max(most, (int)frame->queue[i]);
        if (rules_are_slow(thread->game))
            thread->poll(thread, ply);
        if (thread->unwind_to != PROOF_NOT_UNWINDING)
            return;
    }
    for (int i = 0; i < count; i++) {
        proof_node *child = proof_child(&thread->stack, frame, i);
        int saved = frame->queue[i] == PROOF_REFUTED
                        ? -MOST_COUNTED
                        : int_max(0, (2 * most + 2) / 3 - (int)frame->queue[i]);
        child->rank = child->rank / 2 + saved * HISTORY_LIMIT;
    }
}

/* By the game's ranks, or else by history and by replies. */
SADDLE_INLINE void proof_order_moves(proof_thread *thread, int ply, const proof_node *node,
                                     int count) {
    enum { NODES_A_CHILD = 12 };
    const saddle_game *game = thread->game;
    const saddle_rules *rules = rules_of(game);
    const proof_frame *frame = thread->stack.frames + ply;
    proof_node *child = proof_child(&thread->stack, frame, 0);
    for (int i = 0; i < count; i++, child = proof_sibling(&thread->stack, child))
        child->rank = rules->rank
                          ? rules->rank(game, node->state, child->move, child->state, node->goal)
                          : *history_merit(&thread->history, node->player, child->move);
    if (!rules->rank &&
        (frame->usual_nodes == 0 ? count <= PROOF_MOST_REPLIES
                                 : frame->usual_nodes >= (float)(NODES_A_CHILD * count)))
        proof_order_by_replies(thread, ply, node, count);
}

#endif
