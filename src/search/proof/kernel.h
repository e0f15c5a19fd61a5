/* The solve kernel: alpha-beta with null windows, compiled once for each game.
 *
 * Each search asks one question: can the player to move reach a score of `goal`? The answer is a
 * lower bound if it is at least the goal, and an upper bound if not. All pruning is sound. */
#ifndef SADDLE_SEARCH_PROOF_KERNEL_H
#define SADDLE_SEARCH_PROOF_KERNEL_H

#include "game/rules_of.h"
#include "search/proof/search_thread.h"
#include <string.h>

/* Counts a node and lists the moves to try from it. Returns 0 if the search must unwind. */
SADDLE_INLINE int solve_list_moves(saddle_proof_thread *worker, int ply, const void *state) {
    const saddle_game *game = worker->game;
    const saddle_rules *rules = rules_of(game);
    solve_frame *frame = &worker->frames[ply];
    if (SADDLE_UNLIKELY(++worker->nodes >= worker->next_poll)) {
        worker->poll(worker, ply);
        if (worker->unwind_to != WORKER_RUNNING)
            return 0;
    }
    if (SADDLE_UNLIKELY(!frame->capacity) && !worker->reserve(worker, ply, 1))
        return 0;
    int count = rules->candidates ? rules->candidates(game, state, frame->moves)
                                  : rules->moves(game, state, frame->moves);
    if (SADDLE_UNLIKELY(!game_vet_count(game, count))) {
        worker->unwind_to = 0;
        return 0;
    }
    return count;
}

/* Plays a move. Returns true, with its score for `player`, if that takes no search to judge. */
SADDLE_INLINE bool solve_play(const saddle_proof_thread *worker, const void *state, int player,
                              int goal, saddle_move move, solve_node *child, int *score) {
    const saddle_game *game = worker->game;
    const saddle_rules *rules = rules_of(game);
    rules->play(game, state, move, child->state);
    int next_player = game_turn(game, rules, child->state);
    if (next_player == SADDLE_GAME_OVER) {
        *score =
            score_before_move(rules, score_when_over(game, rules, child->state, player), false);
        return true;
    }
    if (is_drawn(worker->drawn, game, rules, child->state)) {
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

/* Works out where the table keeps a node, if it does, and starts fetching that memory. */
SADDLE_INLINE void solve_locate(saddle_proof_thread *worker, solve_node *node, bool is_root) {
    const saddle_game *game = worker->game;
    const saddle_rules *rules = rules_of(game);
    saddle_effort effort = rules->effort && !is_root ? rules->effort(game, node->state, node->goal)
                                                     : SADDLE_EFFORT_LARGE;
    node->tiny = effort == SADDLE_EFFORT_TINY;
    node->put_off = false;
    node->rank = 0;
    node->table = NULL;
    if (node->tiny || (!rules->value_key && !rules->key))
        return;
    node->table = effort == SADDLE_EFFORT_SMALL ? &worker->local : &worker->shared;

    uint64_t *key = worker_key(worker, node);
    if (rules->value_key) {
        rules->value_key(game, node->state, key);
    } else if (rules->canonical) {
        void *image = worker_next_node(worker, worker->root);
        rules->canonical(game, node->state, image);
        rules->key(game, image, key);
    } else if (rules->key) {
        rules->key(game, node->state, key);
    }
    node->banked = rules->value_key && rules->banked ? rules->banked(game, node->state) : 0;
    node->place = proof_tt_locate(node->table, key);
    __builtin_prefetch(node->place.bucket);
}

/* Near the end of the game: the moves as they come, one at a time, with no table. */
static int solve_lightly(saddle_proof_thread *worker, int ply, const solve_node *node) {
    const saddle_game *game = worker->game;
    solve_frame *frame = &worker->frames[ply];
    int player = node->player;
    int goal = node->goal;
    frame->node = NULL;
    int count = solve_list_moves(worker, ply, node->state);
    solve_node *child = worker_child(worker, frame, 0);
    int best = INT_MIN;
    for (int i = 0; i < count && best < goal; i++) {
        int score = 0;
        if (!solve_play(worker, node->state, player, goal, frame->moves[i], child, &score)) {
            score = solve_lightly(worker, ply + 1, child);
            if (SADDLE_UNLIKELY(worker->unwind_to <= ply))
                return 0;
            score = score_before_move(rules_of(game), score, child->player != player);
        }
        best = int_max(best, score);
    }
    return best;
}

/* The search of one node's children, as it stands. */
typedef struct solve_progress {
    int best;    /* the highest score of the children judged so far */
    int waiting; /* how many are still in the frame's queue */
} solve_progress;

/* A queue entry is a rank above a child's index, so that ties go to the move listed first. */
SADDLE_INLINE int64_t solve_queue_entry(int rank, int index) {
    return rank * (INT64_C(1) << 32) + (INT32_MAX - index);
}

SADDLE_INLINE int solve_queue_index(int64_t entry) {
    return INT32_MAX - (int)(entry & INT32_MAX);
}

/* Most nodes stop after one child, so picking the best each time beats sorting. */
SADDLE_INLINE int solve_queue_pop(int64_t *queue, int count) {
    int64_t top = queue[count - 1];
    for (int i = 0; i < count - 1; i++) {
        int64_t other = queue[i];
        queue[i] = other < top ? other : top;
        top = other < top ? top : other;
    }
    return solve_queue_index(top);
}

/* Takes in a child's score, and returns whether it reaches the goal. */
SADDLE_INLINE bool solve_take_score(saddle_proof_thread *worker, solve_progress *progress, int goal,
                                    saddle_move move, int score) {
    progress->best = int_max(progress->best, score);
    if (score < goal)
        return false;
    worker->cutting_move = move;
    return true;
}

/* Plays every move before any is searched: one may settle the node outright, and the table's
 * memory for all the others is on its way meanwhile. Also true if the search must unwind. */
SADDLE_INLINE bool solve_expand(saddle_proof_thread *worker, int ply, const solve_frame *frame,
                                const solve_node *node, int count, solve_progress *progress) {
    const saddle_game *game = worker->game;
    const int player = node->player;
    const int goal = node->goal;
    solve_node *child = worker_child(worker, frame, 0);
    for (const saddle_move *move = frame->moves, *end = move + count; move < end; move++) {
        if (rules_are_slow(game) && move > frame->moves) {
            worker->poll(worker, ply);
            if (worker->unwind_to != WORKER_RUNNING)
                return true;
        }
        int score = 0;
        if (!solve_play(worker, node->state, player, goal, *move, child, &score)) {
            solve_locate(worker, child, false);
            child = worker_next_node(worker, child);
            progress->waiting++;
        } else if (solve_take_score(worker, progress, goal, *move, score)) {
            return true;
        }
    }
    return false;
}

SADDLE_INLINE void solve_rank(saddle_proof_thread *worker, const solve_frame *frame,
                              const solve_node *node, int count) {
    const saddle_game *game = worker->game;
    const saddle_rules *rules = rules_of(game);
    solve_node *child = worker_child(worker, frame, 0);
    for (int i = 0; i < count; i++, child = worker_next_node(worker, child))
        child->rank = rules->rank
                          ? rules->rank(game, node->state, child->move, child->state, node->goal)
                          : *history_merit(&worker->history, node->player, child->move);
}

/* Looks every child up in the table, in case one of them is already known to reach the goal, and
 * queues those that are still open. */
SADDLE_INLINE bool solve_recall(saddle_proof_thread *worker, const solve_frame *frame,
                                const solve_node *node, solve_progress *progress) {
    const saddle_rules *rules = rules_of(worker->game);
    int queued = 0;
    solve_node *child = worker_child(worker, frame, 0);
    for (int i = 0; i < progress->waiting; i++, child = worker_next_node(worker, child)) {
        int score = 0;
        if (!worker_recalls(worker, child, &score))
            frame->queue[queued++] = solve_queue_entry(child->rank, i);
        else if (solve_take_score(worker, progress, node->goal, child->move,
                                  score_before_move(rules, score, child->player != node->player)))
            return true;
    }
    progress->waiting = queued;
    return false;
}

/* The moves that were tried in vain, which the frame lists, give way to the one that cut. */
SADDLE_INLINE void solve_learn(saddle_proof_thread *worker, const solve_frame *frame, int player,
                               int failures, saddle_move cutting_move) {
    for (int i = 0; i < failures; i++)
        history_reward(&worker->history, player, frame->moves[i], -16);
    history_reward(&worker->history, player, cutting_move, 16 * failures);
}

static int solve_search(saddle_proof_thread *worker, int ply, const solve_node *node);

SADDLE_INLINE int solve_child(saddle_proof_thread *worker, int ply, const solve_node *child,
                              bool look_again) {
    int score = 0;
    if (rules_of(worker->game)->effort && child->tiny)
        return solve_lightly(worker, ply, child);
    if (look_again && worker_recalls(worker, child, &score))
        return score;
    return solve_search(worker, ply, child);
}

/* Searches the waiting children, best first.
 *
 * Threads all take a node's first child together, since it usually settles the node. Once it has
 * failed, the rest will probably all be needed: a thread then claims the child that it enters, and
 * the others put that child off until they have nothing else to do. Small subtrees are not worth
 * the traffic between cores. */
SADDLE_INLINE void solve_descend(saddle_proof_thread *worker, int ply, const solve_node *node,
                                 solve_progress *progress) {
    const saddle_rules *rules = rules_of(worker->game);
    const solve_frame *frame = &worker->frames[ply];
    uint64_t nodes_before = worker->nodes;
    bool dividing = false;
    for (int tried = 0; progress->waiting > 0;) {
        int index = solve_queue_pop(frame->queue, progress->waiting--);
        solve_node *child = worker_child(worker, frame, index);
        bool claim = false;
        if (worker->claims && child->table == &worker->shared && !child->put_off) {
            if (progress->waiting > 0 && worker_finds_claimed(worker, child)) {
                child->put_off = dividing = true;
                frame->queue[progress->waiting] =
                    solve_queue_entry(INT_MIN + progress->waiting, index);
                progress->waiting++;
                continue;
            }
            claim = dividing || worker->nodes - nodes_before >= worker->grain;
        }
        if (claim)
            worker_claim(worker, child);
        /* Searching its siblings may have settled a child since it was looked up. */
        int score = solve_child(worker, ply + 1, child, tried > 0);
        if (claim)
            worker_release(worker, child);
        if (SADDLE_UNLIKELY(worker->unwind_to <= ply))
            return;
        score = score_before_move(rules, score, child->player != node->player);
        if (solve_take_score(worker, progress, node->goal, child->move, score)) {
            if (!rules->rank)
                solve_learn(worker, frame, node->player, tried, child->move);
            return;
        }
        frame->moves[tried++] = child->move;
    }
}

static int solve_search(saddle_proof_thread *worker, int ply, const solve_node *node) {
    solve_progress progress = {.best = INT_MIN};

    /* 1. List the moves. */
    solve_frame *frame = &worker->frames[ply];
    uint64_t nodes_before = worker->nodes;
    int count = solve_list_moves(worker, ply, node->state);
    if (count == 0 ||
        (SADDLE_UNLIKELY(count > frame->capacity) && !worker->reserve(worker, ply, count)))
        return 0;
    frame->node = node;

    /* 2. Judge them: by the game's own bounds, then by the table, and only then by searching. */
    if (!solve_expand(worker, ply, frame, node, count, &progress)) {
        if (progress.waiting > 1)
            solve_rank(worker, frame, node, progress.waiting);
        if (!solve_recall(worker, frame, node, &progress))
            solve_descend(worker, ply, node, &progress);
    }

    /* 3. An interrupted search proves nothing. */
    if (SADDLE_UNLIKELY(worker->unwind_to <= ply)) {
        if (worker->unwind_to == ply && ply > 0)
            worker->unwind_to = WORKER_RUNNING;
        return worker->borrowed_score;
    }

    /* 4. Keep the proof. */
    uint64_t nodes = worker->nodes - nodes_before;
    if (node->table)
        proof_tt_store(node->table, &node->place, worker_key(worker, node),
                       worker_entry(node, progress.best, nodes));
    if (SADDLE_UNLIKELY(nodes >= worker->notable))
        worker->note(worker, ply, progress.best, nodes);
    return progress.best;
}

/* Searches an unfinished game. If the goal is reached, `move` gets a move that earns the score. */
static int proof_search_root(saddle_proof_thread *worker, const void *state, int goal,
                             saddle_move *move) {
    const saddle_game *game = worker->game;
    solve_node *root = worker->root;
    memcpy(root->state, state, game->shape.state_size);
    root->player = game_turn(game, rules_of(game), state);
    root->goal = goal;
    solve_locate(worker, root, true);
    int score = solve_search(worker, 0, root);
    *move = worker->cutting_move;
    return score;
}

#endif
