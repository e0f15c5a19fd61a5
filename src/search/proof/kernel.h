/* The proof kernel: fail-soft alpha-beta with a null window, compiled once for each game. This is
 * Pearl's Test (1980) with a transposition table. proof_search has the steps.
 *
 * A search asks whether the player to move can reach a score of `goal`, so its window is
 * (goal - 1, goal). It fails high with a lower bound, or low with an upper bound. There is no depth
 * limit and no evaluation, and all pruning is sound. */
#ifndef SADDLE_SEARCH_PROOF_KERNEL_H
#define SADDLE_SEARCH_PROOF_KERNEL_H

#include "search/proof/move_order.h"
#include <string.h>

/* Counts a node and lists the moves to try from it. Returns 0 if the search must unwind. */
SADDLE_INLINE int proof_list_moves(proof_thread *thread, int ply, const void *state) {
    const saddle_game *game = thread->game;
    const saddle_rules *rules = rules_of(game);
    SADDLE_ASSERT(0 <= ply && ply <= SADDLE_MAX_DEPTH);
    SADDLE_ASSERT(thread->unwind_to == PROOF_NOT_UNWINDING);
    proof_frame *frame = &thread->stack.frames[ply];
    if (SADDLE_UNLIKELY(++thread->nodes >= thread->next_poll)) {
        thread->poll(thread, ply);
        if (thread->unwind_to != PROOF_NOT_UNWINDING)
            return 0;
    }
    if (SADDLE_UNLIKELY(!frame->capacity) && !thread->reserve(thread, ply, 1))
        return 0;
    int count = rules->candidates ? rules->candidates(game, state, frame->moves)
                                  : rules->moves(game, state, frame->moves);
    if (SADDLE_UNLIKELY(!game_check_count(game, count))) {
        thread->unwind_to = 0;
        return 0;
    }
    return count;
}

/* Plays a move. Returns true, with its score for `player`, if that takes no search: the game is
 * over or drawn, or its own bounds lie outside the window. */
SADDLE_INLINE bool proof_make_move(const proof_thread *thread, const void *state, int player,
                                   int goal, saddle_move move, proof_node *child, int *score) {
    const saddle_game *game = thread->game;
    const saddle_rules *rules = rules_of(game);
    rules->play(game, state, move, child->state);
    int next_player = game_turn(game, rules, child->state);
    if (next_player == SADDLE_GAME_OVER) {
        *score =
            score_before_move(rules, score_when_over(game, rules, child->state, player), false);
        return true;
    }
    if (game_is_drawn(thread->drawn, game, rules, child->state)) {
        *score = 0;
        return true;
    }
    int next_goal = goal_after_move(rules, goal, next_player != player);
    saddle_bounds bounds =
        rules->bounds ? rules->bounds(game, child->state, next_goal) : widest_bounds(game, rules);
    if (bounds_settle(bounds, next_goal, score)) {
        *score = score_before_move(rules, *score, next_player != player);
        return true;
    }
    child->move = move;
    child->player = next_player;
    child->goal = next_goal;
    return false;
}

/* What a child's score is worth to its parent. The two windows ask the same question. */
SADDLE_INLINE int proof_back_up(const saddle_rules *rules, int player, int goal,
                                const proof_node *child, int score) {
    bool mover_changes = child->player != player;
    int backed_up = score_before_move(rules, score, mover_changes);
    SADDLE_ASSERT((backed_up >= goal) == ((score >= child->goal) != mover_changes));
    return backed_up;
}

/* Picks a node's table by the size of its subtree, writes its key, and prefetches its bucket. */
SADDLE_INLINE void proof_locate(proof_thread *thread, proof_node *node, saddle_effort effort) {
    const saddle_game *game = thread->game;
    const saddle_rules *rules = rules_of(game);
    node->tiny = effort == SADDLE_EFFORT_TINY;
    node->deferred = false;
    node->rank = 0;
    node->table = NULL;
    if (node->tiny || (!rules->value_key && !rules->key))
        return;
    node->table = effort == SADDLE_EFFORT_SMALL ? &thread->local : &thread->shared;

    uint64_t *key = proof_key(&thread->stack, node);
    if (rules->value_key) {
        rules->value_key(game, node->state, key);
    } else if (rules->canonical && !(rules->threefold_repetition && thread->drawn.count)) {
        void *image = proof_sibling(&thread->stack, thread->stack.root);
        rules->canonical(game, node->state, image);
        rules->key(game, image, key);
    } else if (rules->key) {
        rules->key(game, node->state, key);
    }
    node->banked = rules->value_key && rules->banked ? rules->banked(game, node->state) : 0;
    node->place = proof_tt_locate(node->table, key);
    if (!rules->effort && effort == SADDLE_EFFORT_SMALL && proof_is_sampled(node->place.hash)) {
        node->table = &thread->shared;
        node->place = proof_tt_locate(node->table, key);
    }
    __builtin_prefetch(node->place.bucket);
}

/* Near the leaves, ordering and a table cost more than they save, as Zebra and Edax have found. So
 * this takes the moves as they come. */
static int proof_search_shallow(proof_thread *thread, int ply, const proof_node *node) {
    const saddle_game *game = thread->game;
    proof_frame *frame = &thread->stack.frames[ply];
    int player = node->player;
    int goal = node->goal;
    frame->node = NULL;
    int count = proof_list_moves(thread, ply, node->state);
    proof_node *child = proof_child(&thread->stack, frame, 0);
    int best = INT_MIN;
    for (int i = 0; i < count && best < goal; i++) {
        int score = 0;
        if (!proof_make_move(thread, node->state, player, goal, frame->moves[i], child, &score)) {
            score = proof_search_shallow(thread, ply + 1, child);
            if (SADDLE_UNLIKELY(thread->unwind_to <= ply))
                return 0;
            score = proof_back_up(rules_of(game), player, goal, child, score);
        }
        best = int_max(best, score);
    }
    return best;
}

/* The search of one node's children, as it stands. */
typedef struct proof_progress {
    int best;    /* the highest score of the children judged so far */
    int waiting; /* how many are still in the frame's queue */
} proof_progress;

/* Takes in a child's score, and returns whether it causes a cutoff. */
SADDLE_INLINE bool proof_take_score(proof_thread *thread, proof_progress *progress, int goal,
                                    saddle_move move, int score) {
    progress->best = int_max(progress->best, score);
    if (score < goal)
        return false;
    thread->cutoff_move = move;
    return true;
}

/* Returns true on a cutoff, and also if the search must unwind. */
SADDLE_INLINE bool proof_expand(proof_thread *thread, int ply, const proof_frame *frame,
                                const proof_node *node, int count, proof_progress *progress) {
    const saddle_game *game = thread->game;
    const saddle_rules *rules = rules_of(game);
    const int player = node->player;
    const int goal = node->goal;
    proof_node *child = proof_child(&thread->stack, frame, 0);
    for (const saddle_move *move = frame->moves, *end = move + count; move < end; move++) {
        if (rules_are_slow(game) && move > frame->moves) {
            thread->poll(thread, ply);
            if (thread->unwind_to != PROOF_NOT_UNWINDING)
                return true;
        }
        int score = 0;
        if (!proof_make_move(thread, node->state, player, goal, *move, child, &score)) {
            if (rules->effort)
                proof_locate(thread, child, rules->effort(game, child->state, child->goal));
            child = proof_sibling(&thread->stack, child);
            progress->waiting++;
        } else if (proof_take_score(thread, progress, goal, *move, score)) {
            return true;
        }
    }
    /* Without the rules' knowledge, most nodes end above, so the keys wait until now. */
    child = proof_child(&thread->stack, frame, 0);
    for (int i = 0; !rules->effort && i < progress->waiting; i++) {
        proof_locate(thread, child, proof_usual_effort(thread, frame));
        child = proof_sibling(&thread->stack, child);
    }
    return false;
}

/* Returns true on a cutoff. Otherwise it queues the children that the table leaves open. */
SADDLE_INLINE bool proof_transposition_cutoff(proof_thread *thread, const proof_frame *frame,
                                              const proof_node *node, proof_progress *progress) {
    const saddle_rules *rules = rules_of(thread->game);
    int queued = 0;
    proof_node *child = proof_child(&thread->stack, frame, 0);
    for (int i = 0; i < progress->waiting; i++, child = proof_sibling(&thread->stack, child)) {
        int score = 0;
        bool is_settled = proof_look_up(&thread->stack, child, &score);
        if (!rules->effort && proof_usual_effort(thread, frame) == SADDLE_EFFORT_SMALL) {
            thread->small.look_ups[child->table == &thread->shared]++;
            thread->small.misses[child->table == &thread->shared] += !is_settled;
        }
        if (!is_settled)
            frame->queue[queued++] = proof_queue_entry(child->rank, i);
        else if (proof_take_score(thread, progress, node->goal, child->move,
                                  proof_back_up(rules, node->player, node->goal, child, score)))
            return true;
    }
    progress->waiting = queued;
    return false;
}

/* The moves that failed low, which the frame lists, give way to the one that caused the cutoff. */
SADDLE_INLINE void proof_update_history(proof_thread *thread, const proof_frame *frame, int player,
                                        int failures, saddle_move cutoff_move) {
    for (int i = 0; i < failures; i++)
        history_reward(&thread->history, player, frame->moves[i], -16);
    history_reward(&thread->history, player, cutoff_move, 16 * failures);
}

static int proof_search(proof_thread *thread, int ply, const proof_node *node);

SADDLE_INLINE int proof_search_child(proof_thread *thread, int ply, const proof_node *child,
                                     bool look_again) {
    int score = 0;
    if (rules_of(thread->game)->effort && child->tiny)
        return proof_search_shallow(thread, ply, child);
    if (look_again && proof_look_up(&thread->stack, child, &score))
        return score;
    return proof_search(thread, ply, child);
}

/* Searches the queued children, best first.
 *
 * Threads divide them by ABDADA (Weill, 1996): a thread marks the child that it enters as busy, and
 * the others defer that child until they have no other. As in Young Brothers Wait (Feldmann and
 * others, 1989), all take the eldest together, since it usually causes the cutoff; so marking
 * begins only once a grain of work has failed. Small subtrees are not worth the traffic between
 * cores. */
SADDLE_INLINE void proof_search_children(proof_thread *thread, int ply, const proof_node *node,
                                         proof_progress *progress) {
    const saddle_rules *rules = rules_of(thread->game);
    const proof_frame *frame = &thread->stack.frames[ply];
    uint64_t nodes_before = thread->nodes;
    bool dividing = false;
    for (int tried = 0; progress->waiting > 0;) {
        int index = proof_queue_pop(frame->queue, progress->waiting--);
        proof_node *child = proof_child(&thread->stack, frame, index);
        bool exclusive = false;
        if (thread->busy && child->table == &thread->shared && !child->deferred) {
            if (progress->waiting > 0 && abdada_is_busy(thread, child)) {
                child->deferred = dividing = true;
                frame->queue[progress->waiting] =
                    proof_queue_entry(INT_MIN + progress->waiting, index);
                progress->waiting++;
                continue;
            }
            exclusive = dividing || thread->nodes - nodes_before >= thread->grain;
        }
        if (exclusive)
            abdada_set_busy(thread, child, true);
        /* Searching its siblings may have settled a child since it was looked up. */
        int score = proof_search_child(thread, ply + 1, child, tried > 0);
        if (exclusive)
            abdada_set_busy(thread, child, false);
        if (SADDLE_UNLIKELY(thread->unwind_to <= ply))
            return;
        score = proof_back_up(rules, node->player, node->goal, child, score);
        if (proof_take_score(thread, progress, node->goal, child->move, score)) {
            if (!rules->rank)
                proof_update_history(thread, frame, node->player, tried, child->move);
            return;
        }
        frame->moves[tried++] = child->move;
    }
}

static int proof_search(proof_thread *thread, int ply, const proof_node *node) {
    proof_progress progress = {.best = INT_MIN};

    /* Step 1. Move generation. The parent has already looked this node up. */
    proof_frame *frame = &thread->stack.frames[ply];
    uint64_t nodes_before = thread->nodes;
    int count = proof_list_moves(thread, ply, node->state);
    if (count == 0 ||
        (SADDLE_UNLIKELY(count > frame->capacity) && !thread->reserve(thread, ply, count)))
        return 0;
    frame->node = node;

    /* Step 2. Static cutoffs. Play every move before searching any, as Steininger's solver does:
     * one may settle the node at once, and meanwhile the others' buckets are being prefetched. */
    if (!proof_expand(thread, ply, frame, node, count, &progress)) {
        /* Step 3. Move ordering. */
        if (progress.waiting > 1)
            proof_order_moves(thread, ply, node, progress.waiting);

        /* Step 4. Enhanced transposition cutoffs (Plaat, Schaeffer, Pijls and de Bruin, 1996): look
         * up every child, in case one is already known to reach the goal. */
        bool cutoff = proof_transposition_cutoff(thread, frame, node, &progress);

        /* Step 5. Order the rest by a network, if there is one, and search until one fails high. */
        if (!cutoff && progress.waiting > 1 && thread->unwind_to > ply &&
            proof_repays_guide(thread, frame))
            thread->order_by_guide(thread, ply, node, progress.waiting);
        if (!cutoff && thread->unwind_to > ply)
            proof_search_children(thread, ply, node, &progress);
    }

    /* Step 6. Unwinding. An interrupted search proves nothing, so it stores nothing. */
    if (SADDLE_UNLIKELY(thread->unwind_to <= ply)) {
        proof_note_unfinished_subtree(frame, thread->nodes - nodes_before);
        if (thread->unwind_to == ply && ply > 0)
            thread->unwind_to = PROOF_NOT_UNWINDING;
        return thread->borrowed_score;
    }

    /* Step 7. Store the bound. An upper bound holds only if every move has failed low. */
    SADDLE_ASSERT(progress.best >= node->goal || progress.waiting == 0);
    uint64_t nodes = thread->nodes - nodes_before;
    proof_note_subtree(thread, frame, nodes);
    if (node->table && (nodes > 1 || rules_of(thread->game)->effort || !thread->small.are_local))
        proof_tt_store(node->table, &node->place, proof_key(&thread->stack, node),
                       proof_entry(node, progress.best, nodes));
    if (SADDLE_UNLIKELY(nodes >= thread->large_proof))
        thread->on_large_proof(thread, ply, progress.best, nodes);
    return progress.best;
}

/* Searches an unfinished game. If the goal is reached, `move` gets a move that earns the score. */
static int proof_search_root(proof_thread *thread, const void *state, int goal, saddle_move *move) {
    const saddle_game *game = thread->game;
    proof_node *root = thread->stack.root;
    memcpy(root->state, state, game->shape.state_size);
    root->player = game_turn(game, rules_of(game), state);
    root->goal = goal;
    proof_locate(thread, root, SADDLE_EFFORT_LARGE);
    int score = proof_search(thread, 0, root);
    *move = thread->cutoff_move;
    return score;
}

#endif
